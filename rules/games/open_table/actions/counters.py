"""Counters and clocks that the whole table shares."""

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import parsing
from rules.games.open_table.rules.edits.editing import Editor
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.state import COUNTERS, Character, Field, TabletopGame, TabletopMove, Visibility
from rules.kit import GM, Kind, Param, SeatId, UserText, action
from rules.kit.guards import only_if


def _as_sheet(t: TabletopMove) -> Character:
    return Character(COUNTERS, UserText.builtin("Counters"), GM, t.state.counters)


def _counters(g: TabletopGame, seat: SeatId) -> dict[str, Field]:
    return parsing.by_name((c.name, c) for c in g.state.counters if seat == GM or c.visibility == "public")


@action(
    "counter set",
    "Start or change a shared counter or clock",
    Param("change", "Such as Doom +1, or Alarm 0/6 for a clock", ("Doom +1", "Alarm 0/6"), kind=Kind.TEXT),
    Param(
        "visibility",
        "A GM with no seat may keep it private",
        lambda g, seat, _: fields.VISIBILITIES[::2] if seat == GM else (),
        required=False,
    ),
    label="Counter or clock",
    aliases=("counter", "clock"),
    anytime=True,
    seatless=True,
    lobby=True,
)
def set_counter(
    t: TabletopMove, seat: SeatId, change: UserText, visibility: Visibility | None = None
) -> None:
    full = [counter.name for counter in t.state.counters if counter.amount == counter.most]
    Editor(t, seat).edit([_as_sheet(t)], change, visibility)
    for counter in t.state.counters:
        if counter.amount == counter.most and counter.visibility == "public" and counter.name not in full:
            t.log(
                "**{}** is full.",
                counter.name,
                topic=EventTopic.CLOCK_FULL,
                subject=COUNTERS,
                weight="major",
                facts={"field": counter.name, "face": ""},
            )


@action(
    "counter remove",
    "Remove a counter or clock",
    Param("counter", "Which", lambda g, seat, _: _counters(g, seat)),
    blocked_reason=only_if(_counters, "There is no counter. /table counter set starts one."),
    label="Remove a counter",
    anytime=True,
    gm=True,
    lobby=True,
)
def remove_counter(t: TabletopMove, seat: SeatId, counter: str) -> None:
    Editor(t, seat).put(_as_sheet(t), _counters(t, seat)[counter], None)
