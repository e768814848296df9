"""What an action costs, and at which level it is cast."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.games.open_table.combat.keys import FightTopic
from rules.games.open_table.combat.sheets import standing
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import fields, hit_points
from rules.games.open_table.state import Character, Field, TabletopMove
from rules.kit import Refusal, SeatId, text

HIGHEST_LEVEL = 10
PACT_SLOTS = "Pact Slots"
_SLOT = re.compile(r"(?:spell )?slots? ([1-9]|10)", re.IGNORECASE)
_COUNTED = re.compile(r"([0-9]{1,6}) (.+)|(.+) ([0-9]{1,6})")


@dataclass(frozen=True, slots=True)
class Price:
    payments: tuple[tuple[Field, int], ...] = ()
    level: int = 0  # That it is cast at.
    above: int = 0  # How many levels that is above its own.


def own_level(line: Line) -> int:
    """0 for what is no spell, or a cantrip."""
    slots = (_SLOT.fullmatch(cost.words) for cost in line.action.costs)
    return next((int(slot[1]) for slot in slots if slot), line.action.level or 0)


def _store(held: Sequence[Field], name: str) -> Field | None:
    return next((field for field in fields.alike(held, name) if field.amount is not None), None)


def _pact_level(sheet: Character) -> int:
    found = standing.number(sheet, "Pact Level")
    return min(found.amount, HIGHEST_LEVEL) if found else 0


def _slot(sheet: Character, held: Sequence[Field], level: int) -> tuple[Field | None, int]:
    """A slot of that level, or else a Pact Slot that is as high."""
    own = _store(held, f"Slots {level}") or _store(held, f"Spell Slots {level}")
    pact = _store(held, PACT_SLOTS)
    if pact and _pact_level(sheet) >= level and not (own and (own.amount or not pact.amount)):
        return pact, _pact_level(sheet)
    return own, level


def price(seat: SeatId, sheet: Character, line: Line, level: int = 0) -> Price:
    """It refuses what the sheet has no field for. `check` says whether there is enough."""
    own = own_level(line)
    if level and not own:
        raise Refusal(f"{line.name} has no level to raise: its line costs no slot. Leave level out.")
    if 0 < level < own:
        raise Refusal(f"{line.name} is of level {own}, so it cannot be cast at level {level}.")
    held, cast_at, payments = people.readable(seat, sheet), level or own, []
    for cost in line.action.costs:
        wanted, count, store = cost.words, 1, None
        if _SLOT.fullmatch(wanted):
            wanted = f"Slots {cast_at}"
            store, cast_at = _slot(sheet, held, cast_at)
        store = store or _store(held, wanted)
        if not store and cast_at == own and (counted := _COUNTED.fullmatch(cost.words)):
            count, store = int(counted[1] or counted[4]), _store(held, counted[2] or counted[3])
        if not store:
            raise Refusal(
                f"{line.name} costs {wanted}, and {sheet.name} has none on the sheet. "
                f"/table sheet set adds a track, as in {wanted}: 2/2"
            )
        if own and store.name.casefold() == PACT_SLOTS.casefold():
            cast_at = max(own, _pact_level(sheet) or cast_at)
        payments.append((store, count))
    return Price(tuple(payments), cast_at, cast_at - own)


def _higher_slot(sheet: Character, spent: Field) -> int:
    """The lowest level above this one with a slot left, of those no more secret than it."""
    if not (own := _SLOT.fullmatch(spent.name)):
        return 0
    seen = (each for each in sheet.fields if each.amount and each.visibility in ("public", spent.visibility))
    levels = (int(slot[1]) for each in seen if (slot := _SLOT.fullmatch(each.name)))
    return min((level for level in levels if level > int(own[1])), default=0)


def check(sheet: Character, line: Line, prices: Sequence[Price]) -> None:
    payments = [payment for each in prices for payment in each.payments]
    for store, _ in payments:
        owed = sum(count for field, count in payments if field is store)
        if owed > (store.amount or 0):
            level = _higher_slot(sheet, store)
            higher = f" A higher slot will do: add level:{level}." if level else ""
            raise Refusal(
                f"{line.name} costs {owed} of {store.name}, and {sheet.name} has {fields.figure(store)}."
                f"{higher} /table rest refills a track."
            )


def pay(t: TabletopMove, sheet: Character, paid: Price) -> None:
    for store, count in paid.payments:
        hit_points.change(sheet, store, (store.amount or 0) - count)
        if store.visibility == "public":
            note = text("{}: {} left", store.name, fields.figure(store))
            t.aside("{}.", note, topic=FightTopic.NOTE, subject=sheet.id, facts={"note": note})
