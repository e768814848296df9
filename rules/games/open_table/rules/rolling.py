"""Dice that draw on a sheet."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.games.open_table.keys import EventTopic, RollKey
from rules.games.open_table.rules import facts, fields, people
from rules.games.open_table.state import Character, Field, TabletopGame, TabletopMove
from rules.kit import GM, Piece, Refusal, SeatId, Text, find, notation, quote, series, text

ROOM_FOR_A_ROLL = 700
_ERASED = "[erased"  # How the store begins what it leaves of erased words.
_BONUS = re.compile(r"\(([-+−][0-9]{1,3}|0)\)")
_ROLL = re.compile(r"(?:\[roll[^\]]*\])?[-+(0-9x ]*(?:d[0-9%f]|@)", re.IGNORECASE)


def as_dice(field: Field) -> str | None:
    if field.amount is not None:
        # "Dex: 14 (+2)" is a score, and the bonus that rolls use.
        bonus = _BONUS.fullmatch(field.items[0]) if field.items and not field.signed else None
        return str(int(bonus[1].replace("−", "-")) if bonus else field.amount)
    # "1d20+5, reach 10 feet" is a roll with a remark.
    return field.items[0] if field.items and _ROLL.match(field.items[0]) else None


def rollable(viewer: SeatId, sheet: Character) -> list[Field]:
    return [field for field in people.readable(viewer, sheet) if as_dice(field)]


def read_field(g: TabletopGame, seat: SeatId, name: str, others: Sequence[Character] = ()) -> str:
    """From the seat's own sheet, else from one of `others`. `Goblin.Attack` names the sheet."""
    sheets = [g.state.sheet(seat), *others]
    if "." in name and not fields.named(sheets[0].fields, name):
        who, _, name = name.rpartition(".")
        cast = people.cast(g, seat)
        sheets = people.picked(cast, [find(who, people.options(cast, seat), "sheet")])[:1]
    for sheet in sheets:
        if field := fields.named(people.readable(seat, sheet), name) or fields.meant(
            rollable(seat, sheet), name
        ):
            if dice := as_dice(field):
                return dice
            raise Refusal(f"{field.name} holds words, not a number or dice. Type the number instead.")
    known = [field.name for sheet in sheets for field in rollable(seat, sheet)][:12]
    hint = f"Choose from {series(known, 'or')}." if known else f"Add it with /table sheet set {name}: 3"
    raise Refusal(f"{quote('@' + name)} matches no number or saved roll of {sheets[-1].name}. {hint}")


def _any_field(name: str) -> str:
    return "d20"


def is_single(dice: str) -> bool:
    try:
        return notation.count_totals(dice, _any_field) == 1
    except Refusal:
        return False


def read_single(t: TabletopMove, dice: str, field: Callable[[str], str] | None) -> notation.ReadLine:
    if (line := notation.read_line(t, dice, field)).totals != 1:
        raise Refusal(f"{quote(dice)} is several rolls. Give one, such as 1d20+2.")
    return line


def check_for_sheets(t: TabletopMove, dice: str, sheets: int) -> None:
    """A call is rolled by its last answer, which must not be refused. So the GM's command pays for it too."""
    for _ in range(max(1, sheets)):
        t.spend(read_single(t, dice, _any_field).steps)


def unless_erased(dice: str | None) -> str | None:
    """Dice that were checked when typed can only have gone bad by their author's `/me forget`."""
    return dice if dice and not dice.startswith(_ERASED) else None


@dataclass
class Rolled:
    total: int | None  # None if the sheet's own saved roll could not be rolled.
    line: Text
    notes: Sequence[Text] = ()
    brief: Text | None = None  # For a card, if the line says more than it needs.


def _rollable_named(t: TabletopMove, sheet: Character, name: str) -> Field | None:
    if (exact := fields.named(sheet.fields, name)) and as_dice(exact):
        return exact
    t.spend(fields.steps_to_search(sheet.fields))
    return fields.meant(rollable(GM, sheet), name)


def roll_for(
    t: TabletopMove,
    sheet: Character,
    dice: str,
    key: RollKey,
    label: Piece,
    *,
    blind_for: SeatId | None = None,
) -> Rolled:
    """A GM's dice, with this sheet's fields. If one of them is not public, only the total is.

    `blind_for` is the GM who alone gets the result. A sheet's bad saved roll refuses nobody, but a
    command that has run out of budget raises `OverBudget`.
    """
    used: list[Field] = []
    lacking: list[str] = []
    audience: list[SeatId] | None

    def read(name: str) -> str:
        field = _rollable_named(t, sheet, name)
        used.extend([field] if field else [])
        lacking.extend([] if field else [name])
        return (field and as_dice(field)) or "0"

    try:
        ready = read_single(t, dice, read)
        hidden = any(field.visibility != "public" for field in used)
        if blind_for:
            hidden = hidden and not people.knows(blind_for, sheet)
            audience = list(dict.fromkeys([GM if hidden else blind_for, GM]))
        else:
            audience = list(dict.fromkeys([sheet.keeper, GM])) if hidden else None
        outcome = notation.roll_line(
            t,
            ready,
            key=key,
            by=people.controller(t, sheet),
            audience=audience,
            label=text("{}, {}", label, sheet.name),
            subject=sheet.id,
            room=ROOM_FOR_A_ROLL,
            bare=True,
        )
    except notation.OverBudget:
        raise
    except Refusal:
        return Rolled(None, text("cannot roll that: look at the saved roll on the sheet."))
    line = outcome.results[0]
    if hidden:
        t.tell(audience or (), "**{}** {}", sheet.name, line, topic=EventTopic.PRIVATE_ROLL, subject=sheet.id)
        return Rolled(outcome.totals[0], text("**{}**, from a private field", outcome.totals[0]))
    brief = facts.total(outcome)
    if lacking:
        line, brief = (text("{} (a missing field counts as 0)", each) for each in (line, brief))
    return Rolled(outcome.totals[0], line, outcome.notes, brief)
