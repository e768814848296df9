"""Starting and ending ordered play, turns and rounds."""

from collections.abc import Sequence

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import guards, rolling, stages, systems, turns
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.state import (
    Character,
    SequenceKind,
    TabletopGame,
    TabletopMove,
    TurnSequence,
)
from rules.kit import Args, Forecast, Kind, Option, Param, SeatId, UserText, action, series
from rules.kit.guards import only_if, requires

KINDS = (
    Option("initiative", "Initiative", "Everyone rolls. Allies next to each other go in any order"),
    Option("fixed", "Fixed order", "One at a time, in the order named"),
    Option("once", "Everyone once", "Each acts once a round, in any order", aliases=("any", "round")),
)
_USUAL_INITIATIVE = {
    systems.NONE: "1d20 + Init, or the roll saved as Init",
    systems.FIFTH_EDITION: "1d20 + Init, or else Dex",
    systems.PATHFINDER: "1d20 + Init, or else Perception",
}


def _anyone_in_play(g: TabletopGame, seat: SeatId) -> str | None:
    if any(map(people.in_play, people.cast(g, seat))):
        return None
    return "Nobody is in play. /game join takes a seat, and /table npc add makes an NPC."


def _what_it_replaces(g: TabletopGame, seat: SeatId, args: Args) -> Forecast:
    return Forecast(
        warning="Turns are running. This ends them, and starts afresh." if stages.here(g).sequence else ""
    )


@action(
    "order start",
    "Start ordered play",
    Param("kind", "How turns go", KINDS),
    who_param("Who takes part; everyone if left out", people.cast),
    Param(
        "dice",
        "Initiative for all; else 1d20 and each sheet's Init",
        ("1d20+@Dex",),
        kind=Kind.TEXT,
        required=False,
        in_panel=False,
    ),
    blocked_reason=_anyone_in_play,
    forecast=_what_it_replaces,
    label="Start turns",
    aliases=("order",),
    anytime=True,
    gm=True,
)
def start(
    t: TabletopMove, seat: SeatId, kind: SequenceKind, who: Sequence[str] = (), dice: UserText | None = None
) -> None:
    if dice:
        rolling.check_for_sheets(t, dice, 1)
    if running := stages.here(t).sequence:
        was = turns.listed(t, running)
        t.log(
            "**New order** It replaces the one that was running: {}.",
            was,
            topic=EventTopic.SEQUENCE,
            beat="replaced",
            facts={"order": was},
        )
    else:
        turns.forget_changes(t)
    sequence = stages.here(t).sequence = TurnSequence(t.state.new_id("o"), kind, [], dice, t.round)
    chosen = next(option for option in KINDS if option.value == kind)
    rolls = dice or _USUAL_INITIATIVE[systems.of(t)]
    t.log(
        "**{}** {}",
        chosen.name,
        rolls if kind == "initiative" else f"{chosen.detail}.",
        topic=EventTopic.TURNS_START,
        beat=kind,
        facts={},
    )
    turns.add_to_sequence(t, sequence, people.picked_or_in_play(people.cast(t, seat), who))
    listed, first = turns.listed(t, sequence), [turns.title(t, place) for place in turns.due(t)]
    told = {"order": listed, "first": facts.few(first or ["nobody"])}
    beat = "start-on-map" if stages.here(t).battle_map else "start"
    t.log("**Order** {}", listed, topic=EventTopic.SEQUENCE, beat=beat, facts=told)
    t.post()


@action(
    "order end",
    "Go back to free play",
    blocked_reason=guards.taking_turns,
    label="End turns",
    aliases=("end",),
    anytime=True,
    gm=True,
)
def end(t: TabletopMove, seat: SeatId) -> None:
    stages.here(t).sequence = None
    t.log("**Free play** Anyone may post at any time.", topic=EventTopic.FREE_PLAY, facts={})
    t.post()


def _inside(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [g.state.sheet(member) for place in turns.places(g) for member in place.members]


def _outside(g: TabletopGame, seat: SeatId) -> list[Character]:
    inside = [sheet.id for sheet in _inside(g, seat)]
    return [sheet for sheet in people.cast(g, seat) if sheet.id not in inside]


@action(
    "order add",
    "Add to the turn order",
    who_param("Who joins", _outside, required=True),
    blocked_reason=requires(guards.taking_turns, only_if(_outside, "Everyone is in it already.")),
    label="Add to the order",
    anytime=True,
    gm=True,
)
def add(t: TabletopMove, seat: SeatId, who: Sequence[str]) -> None:
    turns.add_latecomers(t, people.picked(_outside(t, seat), who))
    t.post()


@action(
    "order remove",
    "Take out of the turn order",
    who_param("Who leaves", _inside, required=True),
    blocked_reason=guards.taking_turns,
    label="Take out of the order",
    anytime=True,
    gm=True,
)
def remove(t: TabletopMove, seat: SeatId, who: Sequence[str]) -> None:
    sheets = people.picked(_inside(t, seat), who)
    turns.remove_from_sequence(t, sheets)
    t.log(
        "**Out of the order** {}.",
        people.names(sheets),
        topic=EventTopic.SEQUENCE,
        subject=people.subject(sheets),
        beat="out",
        facts=facts.of_sheets(sheets),
    )
    t.post()


def _is_due(g: TabletopGame, seat: SeatId) -> str | None:
    if turns.own_places(g, seat):
        return None
    waiting = series((turns.title(g, place) for place in turns.due(g)), "or")
    way_out = " /gm skip moves on." if g.is_gm(seat) else ""
    return f"It is not your turn. The game is waiting for {waiting}.{way_out}"


@action(
    "done",
    "End your turn",
    blocked_reason=requires(guards.taking_turns, _is_due),
    anytime=True,
    seatless=True,
)
def done(t: TabletopMove, seat: SeatId) -> None:
    places = turns.own_places(t, seat)
    for place in places:
        place.done = True
    who = series(turns.title(t, place) for place in places)
    face = "" if places[1:] else facts.face(t.state.sheet(places[0].members[0]))
    t.log(
        "**Done** {}.",
        who,
        topic=EventTopic.TURN_END,
        subject=seat,
        weight="routine",
        facts={"who": who, "face": face},
    )
    t.end_turn(seat)


@action("round", "End the round now; conditions count down", label="End the round", anytime=True, gm=True)
def next_round(t: TabletopMove, seat: SeatId) -> None:
    turns.end_round(t)
