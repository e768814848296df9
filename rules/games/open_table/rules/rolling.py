"""Dice that draw on a sheet."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.games.open_table.keys import EventTopic, RollKey
from rules.games.open_table.rules import systems
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.sheet import abilities, fields, lookup
from rules.games.open_table.state import Character, Field, TabletopGame, TabletopMove
from rules.kit import GM, Piece, Refusal, SeatId, Text, find, notation, quote, series, text

ROOM_FOR_A_ROLL = 700
_ERASED = "[erased"  # How the store begins what it leaves of erased words.
_DC = re.compile(r"^DC ?([0-9]{1,2}),? |,? (?:vs\.? )?DC ?([0-9]{1,2})$", re.IGNORECASE)


def check_named(g: TabletopGame, seat: SeatId, sheets: Sequence[Character], words: str) -> str | None:
    """The dice that `Perception` or `DC 12 Dex save` stands for, on the first sheet that has that field."""
    if "@" in words:
        return None
    dc = _DC.search(words)
    name = _DC.sub("", words, count=1)
    found = (lookup.by_usual_name(people.readable(seat, sheet), name) for sheet in sheets)
    if field := next(filter(None, found), None):
        dice = lookup.check_with(field, name)
    elif abilities.is_check(systems.of(g), name):
        dice = f"1d20+{lookup.reference(name)}"
    else:
        return None
    if not dc:
        return dice
    return f"{dice}>={int(dc[1] or dc[2])}" if dice.startswith("1d20+") else None


def read_field(g: TabletopGame, seat: SeatId, name: str, others: Sequence[Character] = ()) -> str:
    """From the seat's own sheet, else from one of `others`. `Goblin.Attack` names the sheet."""
    sheets, system = [g.state.sheet(seat), *others], systems.of(g)
    if "." in name and not fields.named(sheets[0].fields, name):
        who, _, name = name.rpartition(".")
        cast = people.cast(g, seat)
        sheets = people.picked(cast, [find(who, people.options(cast, seat), "sheet")])[:1]
    for sheet in sheets:
        held = people.readable(seat, sheet)
        exact = abilities.as_rolled(system, lookup.by_usual_name(held, name)) or fields.named(held, name)
        if field := exact or abilities.for_roll(system, held, name):
            if dice := lookup.as_dice(field):
                return dice
            raise Refusal(f"{field.name} holds words, not a number or dice. Type the number instead.")
    known = [
        field.name for sheet in sheets for field in people.readable(seat, sheet) if lookup.as_dice(field)
    ][:12]
    hint = f"Choose from {series(known, 'or')}." if known else f"Add it with /table sheet set {name}: 3"
    raise Refusal(f"{quote('@' + name)} matches no number or saved roll of {sheets[-1].name}. {hint}")


def is_single(dice: str) -> bool:
    try:
        return notation.count_totals(dice, notation.any_field) == 1
    except Refusal:
        return False


def read_single(t: TabletopMove, dice: str, field: Callable[[str], str] | None) -> notation.ReadLine:
    if (line := notation.read_line(t, dice, field)).totals != 1:
        raise Refusal(f"{quote(dice)} is several rolls. Give one, such as 1d20+2.")
    return line


def check_for_sheets(t: TabletopMove, dice: str, sheets: int) -> None:
    """A call is rolled by its last answer, which must not be refused. So the GM's command pays for it too."""
    for _ in range(max(1, sheets)):
        t.spend(read_single(t, dice, notation.any_field).steps)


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
    if (exact := fields.named(sheet.fields, name)) and lookup.as_dice(exact):
        return abilities.as_rolled(systems.of(t), exact)
    t.spend(lookup.steps_to_search(sheet.fields))
    return abilities.for_roll(systems.of(t), sheet.fields, name)


def roll_for(
    t: TabletopMove,
    sheet: Character,
    dice: str,
    key: RollKey,
    label: Piece,
    *,
    blind_for: SeatId | None = None,
    lacks: str = "",
) -> Rolled:
    """A GM's dice, with this sheet's fields. If one of them is not public, only the total is.

    `blind_for` is the GM who alone gets the result. `lacks` names a field that the dice would have
    used, had the sheet one. A sheet's bad saved roll refuses nobody, but a
    command that has run out of budget raises `OverBudget`.
    """
    used: list[Field] = []
    lacking: list[str] = []
    audience: list[SeatId] | None

    def read(name: str) -> str:
        field = _rollable_named(t, sheet, name)
        used.extend([field] if field else [])
        lacking.extend([] if field else [name])
        return (field and lookup.as_dice(field)) or "0"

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
    brief = facts.total(outcome)
    if lacking or lacks:
        which = f"no {lacks}: " if lacks else ""
        line, brief = (text("{} ({}a missing field counts as 0)", each, which) for each in (line, brief))
    if hidden:
        t.tell(audience or (), "**{}** {}", sheet.name, line, topic=EventTopic.PRIVATE_ROLL, subject=sheet.id)
        return Rolled(outcome.totals[0], text("**{}**, from a private field", outcome.totals[0]))
    return Rolled(outcome.totals[0], line, outcome.notes, brief)
