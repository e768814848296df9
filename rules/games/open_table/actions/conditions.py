"""Conditions, which may run out as rounds end."""

from collections.abc import Mapping, Sequence

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import condition_words, facts, parsing, people, questions
from rules.games.open_table.rules.params import who_param
from rules.games.open_table.state import Character, Condition, TabletopGame, TabletopMove
from rules.kit import (
    Args,
    Kind,
    Meaning,
    Param,
    Refusal,
    SeatId,
    Text,
    UserText,
    action,
    plural,
    text,
)
from rules.kit.guards import only_if

LONGEST_CONDITION = 40
MOST_CONDITIONS = 20


def _say(
    t: TabletopMove,
    seat: SeatId,
    sheets: Sequence[Character],
    news: Text,
    meaning: Meaning,
    own: Mapping[str, str],
) -> None:
    if seen := [sheet for sheet in sheets if not sheet.hidden]:
        told = {**own, **facts.of_sheets(seen), "is": "are" if seen[1:] else "is"}
        t.log(
            "**{}** {}",
            people.names(seen),
            news,
            **meaning | {"subject": people.subject(seen), "facts": told},
        )
    if unseen := [sheet for sheet in sheets if sheet.hidden]:
        t.tell(seat, "**{}** {}", people.names(unseen), news, **meaning | {"subject": people.subject(unseen)})


@action(
    "condition add",
    "Add a condition. Dead or Out also skips turns and votes",
    Param("name", "Such as Poisoned", ("Poisoned", "Prone"), kind=Kind.TEXT),
    who_param("Who has it; you if left out", people.editable),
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
    t: TabletopMove, seat: SeatId, name: UserText, who: Sequence[str] = (), rounds: int | None = None
) -> None:
    if not (who or t.is_old_move):
        name, who, rounds = condition_words.read(t, seat, name, rounds)
    name, sheets = parsing.name_of(name, LONGEST_CONDITION), people.own_unless(t, seat, who)
    for sheet in sheets:
        others = [each for each in sheet.conditions if each.name.casefold() != name.casefold()]
        if len(others) >= MOST_CONDITIONS:
            raise Refusal(f"A sheet holds {MOST_CONDITIONS} conditions. /table condition remove ends one.")
        sheet.conditions = [*others, Condition(name, rounds)]
    lasting = f", for {plural(rounds, 'round')}" if rounds else ""
    meaning = Meaning(topic=EventTopic.CONDITION_ADDED)
    told = {"condition": name, "lasting": lasting}
    if out := people.out_of_play(name):
        meaning = Meaning(topic=EventTopic.OUT_OF_PLAY, outcome="failure", weight="major")
        told["condition"] = out
    _say(t, seat, sheets, text("{}{}.", name, lasting), meaning, told)
    if out and not t.is_old_move:
        questions.leave_out(t, [sheet.id for sheet in sheets])


def _conditions(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    held = (each.name for sheet in people.editable(g, seat) for each in sheet.conditions)
    return list({name.casefold(): name for name in held}.values())


def _having(g: TabletopGame, seat: SeatId, name: str) -> list[Character]:
    sheets = people.editable(g, seat)
    return [s for s in sheets if any(name.casefold() in ("", each.name.casefold()) for each in s.conditions)]


@action(
    "condition remove",
    "End a condition",
    Param("name", "Which", _conditions, free_form=True),
    Param(
        "who",
        "Whose; all that you may edit if left out",
        lambda g, seat, args: people.options(_having(g, seat, args.get("name", "")), seat),
        kind=Kind.MANY,
        required=False,
    ),
    blocked_reason=only_if(
        lambda g, seat: _conditions(g, seat, {}), "There is no condition that you can end."
    ),
    label="End a condition",
    anytime=True,
    seatless=True,
)
def remove(t: TabletopMove, seat: SeatId, name: str, who: Sequence[str] = ()) -> None:
    having = _having(t, seat, name)
    sheets = people.picked(having, who) or having
    for sheet in sheets:
        sheet.conditions = [each for each in sheet.conditions if each.name.casefold() != name.casefold()]
    _say(
        t,
        seat,
        sheets,
        text("no longer {}.", name),
        Meaning(topic=EventTopic.CONDITION_ENDED),
        {"condition": name},
    )
