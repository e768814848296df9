"""Starting and ending ordered play, turns and rounds."""

from collections.abc import Sequence

from rules.games.open_table import people, rolling, turns
from rules.games.open_table.state import Character, OpenGame, OpenTable, OrderKind, Place, TurnOrder
from rules.kit import Kind, Option, Param, SeatId, UserText, action, series

KINDS = (
    Option("initiative", "Initiative", "Everyone rolls. Allies next to each other go in any order"),
    Option("fixed", "Fixed order", "One at a time, in the order named"),
    Option("once", "Everyone once", "Each acts once a round, in any order", aliases=("any", "round")),
)


def _free_play(g: OpenGame, seat: SeatId) -> str | None:
    return None if g.state.order else "Play is free, with no turns. A GM starts them with /table order start."


def _nobody(g: OpenGame, seat: SeatId) -> str | None:
    if any(map(people.in_play, people.cast(g, seat))):
        return None
    return "Nobody is in play. /game join takes a seat, and /table npc add makes an NPC."


@action(
    "order start",
    "Start ordered play",
    Param("kind", "How turns go", KINDS),
    people.who_param("Who takes part; everyone if left out", people.cast),
    Param(
        "dice",
        "Initiative for all; else 1d20 and each sheet's Init",
        ("1d20+@Dex",),
        kind=Kind.TEXT,
        required=False,
        in_panel=False,
    ),
    blocked_reason=_nobody,
    label="Start turns",
    aliases=("order",),
    anytime=True,
    gm=True,
)
def start(
    t: OpenTable, seat: SeatId, kind: OrderKind, who: Sequence[str] = (), dice: UserText | None = None
) -> None:
    if dice:
        rolling.check_single(dice)
    if not t.state.order:
        turns.forget_changes(t)
    order = t.state.order = TurnOrder(t.state.new_id("o"), kind, [], dice, t.round)
    chosen = next(option for option in KINDS if option.value == kind)
    rolls = dice or "1d20 + Init, or the roll saved as Init"
    t.log("**{}** {}", chosen.name, rolls if kind == "initiative" else f"{chosen.detail}.")
    turns.put_in(t, order, people.picked_or_in_play(people.cast(t, seat), who))
    t.log("**Order** {}", turns.listed(t, order))
    t.post()


@action(
    "order end", "Go back to free play", blocked_reason=_free_play, label="End turns", anytime=True, gm=True
)
def end(t: OpenTable, seat: SeatId) -> None:
    t.state.order = None
    t.log("**Free play** Anyone may post at any time.")
    t.post()


def _inside(g: OpenGame, seat: SeatId) -> list[Character]:
    places = g.state.order.places if g.state.order else []
    return [g.state.sheet(member) for place in places for member in place.members]


def _outside(g: OpenGame, seat: SeatId) -> list[Character]:
    inside = [sheet.id for sheet in _inside(g, seat)]
    return [sheet for sheet in people.cast(g, seat) if sheet.id not in inside]


@action(
    "order add",
    "Add to the turn order",
    people.who_param("Who joins", _outside, required=True),
    blocked_reason=lambda g, seat: (
        _free_play(g, seat) or (None if _outside(g, seat) else "Everyone is in it already.")
    ),
    label="Add to the order",
    anytime=True,
    gm=True,
)
def add(t: OpenTable, seat: SeatId, who: Sequence[str]) -> None:
    order, now = t.state.order, turns.block(t)
    assert order
    turns.put_in(t, order, people.picked(_outside(t, seat), who))
    # A newcomer whose count has passed waits for the next round, and takes nobody's turn away.
    for place in order.places[: order.places.index(now[0])] if now else ():
        place.done = True
    t.log("**Order** {}", turns.listed(t, order))
    t.post()


@action(
    "order remove",
    "Take out of the turn order",
    people.who_param("Who leaves", _inside, required=True),
    blocked_reason=_free_play,
    label="Take out of the order",
    anytime=True,
    gm=True,
)
def remove(t: OpenTable, seat: SeatId, who: Sequence[str]) -> None:
    sheets = people.picked(_inside(t, seat), who)
    turns.take_out(t, sheets)
    t.log("**Out of the order** {}.", series(sheet.name for sheet in sheets))
    t.post()


def _own_places(g: OpenGame, seat: SeatId) -> list[Place]:
    """Any GM may end the NPCs' turn, whoever added them."""
    due = turns.due(g)
    own = [place for place in due if turns.runner(g, place) == seat]
    return own or [place for place in due if g.is_gm(seat) and g.state.sheet(place.members[0]).is_npc]


def _not_my_turn(g: OpenGame, seat: SeatId) -> str | None:
    if not g.state.order or _own_places(g, seat):
        return _free_play(g, seat)
    waiting = series((turns.title(g, place) for place in turns.due(g)), "or")
    return f"It is not your turn. The game is waiting for {waiting}." + " /gm skip moves on." * g.is_gm(seat)


@action("done", "End your turn", blocked_reason=_not_my_turn, anytime=True, seatless=True)
def done(t: OpenTable, seat: SeatId) -> None:
    places = _own_places(t, seat)
    for place in places:
        place.done = True
    t.log("**Done** {}.", series(turns.title(t, place) for place in places))
    t.end_turn(seat)


@action("round", "End the round now; conditions count down", label="End the round", anytime=True, gm=True)
def next_round(t: OpenTable, seat: SeatId) -> None:
    turns.end_round(t)
