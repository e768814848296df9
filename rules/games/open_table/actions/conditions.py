"""Conditions, which may run out as rounds end."""

from collections.abc import Sequence

from rules.games.open_table import people, typed
from rules.games.open_table.state import Character, Condition, OpenGame, OpenTable
from rules.kit import Args, Kind, Param, Refusal, SeatId, Text, UserText, action, plural, series, text

LONGEST_CONDITION = 40
MOST_CONDITIONS = 20


def _say(t: OpenTable, seat: SeatId, sheets: Sequence[Character], news: Text) -> None:
    if seen := [sheet.name for sheet in sheets if not sheet.hidden]:
        t.log("**{}** {}", series(seen), news)
    if unseen := [sheet.name for sheet in sheets if sheet.hidden]:
        t.tell(seat, "**{}** {}", series(unseen), news)


@action(
    "condition add",
    "Add a condition. Dead or Out also skips turns and votes",
    Param("name", "Such as Poisoned", ("Poisoned", "Prone"), kind=Kind.TEXT, longest=LONGEST_CONDITION),
    people.who_param("Who has it; you if left out", people.editable),
    Param(
        "rounds",
        "It runs out after this many, counting this one",
        kind=Kind.NUMBER,
        required=False,
        low=1,
        high=999,
    ),
    label="Add a condition",
    aliases=("condition",),
    anytime=True,
    seatless=True,
)
def add(
    t: OpenTable, seat: SeatId, name: UserText, who: Sequence[str] = (), rounds: int | None = None
) -> None:
    name, sheets = typed.name_of(name, LONGEST_CONDITION), people.own_unless(t, seat, who)
    for sheet in sheets:
        others = [each for each in sheet.conditions if each.name.casefold() != name.casefold()]
        if len(others) >= MOST_CONDITIONS:
            raise Refusal(f"A sheet holds {MOST_CONDITIONS} conditions. /table condition remove ends one.")
        sheet.conditions = [*others, Condition(name, rounds)]
    _say(t, seat, sheets, text("{}{}.", name, f", for {plural(rounds, 'round')}" if rounds else ""))


def _conditions(g: OpenGame, seat: SeatId, args: Args) -> list[str]:
    held = (each.name for sheet in people.editable(g, seat) for each in sheet.conditions)
    return list({name.casefold(): name for name in held}.values())


def _suffering(g: OpenGame, seat: SeatId, name: str) -> list[Character]:
    sheets = people.editable(g, seat)
    return [s for s in sheets if any(name.casefold() in ("", each.name.casefold()) for each in s.conditions)]


@action(
    "condition remove",
    "End a condition",
    Param("name", "Which", _conditions, free_form=True),
    Param(
        "who",
        "Whose; all that you may edit if left out",
        lambda g, seat, args: people.options(_suffering(g, seat, args.get("name", "")), seat),
        kind=Kind.MANY,
        required=False,
    ),
    blocked_reason=lambda g, seat: (
        None if _conditions(g, seat, {}) else "There is no condition that you can end."
    ),
    label="End a condition",
    anytime=True,
    seatless=True,
)
def remove(t: OpenTable, seat: SeatId, name: str, who: Sequence[str] = ()) -> None:
    suffering = _suffering(t, seat, name)
    sheets = people.picked(suffering, who) or suffering
    for sheet in sheets:
        sheet.conditions = [each for each in sheet.conditions if each.name.casefold() != name.casefold()]
    _say(t, seat, sheets, text("no longer {}.", name))
