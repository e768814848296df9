"""Conditions, which may run out as rounds or turns end."""

from collections.abc import Mapping, Sequence

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import parsing, questions
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.statuses import condition_names, condition_words, durations
from rules.games.open_table.state import Character, Condition, TabletopGame, TabletopMove
from rules.games.open_table.upkeep import conditions
from rules.kit import (
    Args,
    Kind,
    Meaning,
    Param,
    Piece,
    Refusal,
    SeatId,
    Text,
    UserText,
    action,
    text,
)
from rules.kit.guards import only_if


def _say(
    t: TabletopMove,
    seat: SeatId,
    sheets: Sequence[Character],
    news: Text,
    meaning: Meaning,
    own: Mapping[str, Piece],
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
        "How many it lasts, counting this one",
        kind=Kind.NUMBER,
        required=False,
        low=1,
        high=999,
    ),
    Param(
        "until",
        "Such as end of Mira's next turn",
        durations.options,
        required=False,
        free_form=True,
        parse=durations.parse,
    ),
    label="Add a condition",
    aliases=("condition",),
    anytime=True,
    seatless=True,
)
def add(
    t: TabletopMove,
    seat: SeatId,
    name: UserText,
    who: Sequence[str] = (),
    rounds: int | None = None,
    until: str = "",
) -> None:
    if not (until or t.is_old_move):
        name, until = condition_words.split_until(t, seat, name)
    if not (who or t.is_old_move):
        name, who, rounds = condition_words.read(t, seat, name, rounds)
    name, sheets = parsing.name_of(name, conditions.LONGEST), people.own_unless(t, seat, who)
    ends = durations.read(t, seat, until) if until else None
    if condition_names.valued_kind(name) and not condition_names.value(name) and not t.is_old_move:
        raise Refusal("A value of 0 is no condition. /table condition remove ends one.")
    for sheet in sheets:
        made = Condition(name, rounds)
        if ends:
            made.until = conditions.expiry(t, ends.edge, ends.whose or sheet, this_turn=not ends.is_next)
        if t.is_old_move:
            sheet.conditions = [*(c for c in sheet.conditions if c.name.casefold() != name.casefold()), made]
        else:
            conditions.put(sheet, made)
        if len(sheet.conditions) > conditions.MOST:
            raise Refusal(f"A sheet holds {conditions.MOST} conditions. /table condition remove ends one.")
    lasting = durations.lasting(t, made)
    if ends and not ends.whose and sheets[1:]:
        lasting = f", until the {ends.edge} of their {'next ' if ends.is_next else ''}turn"
    meaning = Meaning(topic=EventTopic.CONDITION_ADDED)
    told: dict[str, Piece] = {"condition": name, "lasting": lasting}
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
