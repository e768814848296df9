"""The headline, the status block and the private panel."""

from collections.abc import Iterator
from itertools import groupby

from rules.games.buffy import board, cast, moon, places, routes, turns
from rules.games.buffy.content import DECKS, EVIL, GOOD, SUNRISE, Side, deck_of, other
from rules.games.buffy.scenario import GOOD_SIDE, rules
from rules.games.buffy.seats import seat_of, seats_of, side_of
from rules.games.buffy.state import BuffyGame, Pawn
from rules.kit import GM, HIDDEN, Piece, SeatId, Sheet, Text, join, plural, series, text


def whereabouts(pawn: Pawn) -> str:
    return "somewhere unseen" if pawn.cell == HIDDEN else board.where(pawn.cell)


def _moon(g: BuffyGame) -> str:
    soon = "" if g.state.phase == SUNRISE else f", Sunrise in {plural(moon.to_sunrise(g), 'moon')}"
    return moon.describe(g) + soon


def _roster(g: BuffyGame, side: Side) -> str:
    return ", ".join(
        f"{cast.name(g, pawn).removeprefix('The ')} {pawn.life}" for pawn in g.state.living(side)
    )


def headline(g: BuffyGame) -> Text:
    return join(filter(None, (_moon(g), _roster(g, GOOD), _roster(g, EVIL))), " · ")


def _cards(g: BuffyGame, cards: list[str], explained: bool = False) -> list[str]:
    known = [card for card in cards if card != HIDDEN]
    shown = [f"{card} ({rules(g).explain(g, card)})" if explained else card for card in known]
    return shown + ([f"{len(cards) - len(known)} hidden"] if len(known) < len(cards) else [])


def overview(g: BuffyGame) -> Iterator[Text]:
    scenario, state = rules(g), g.state
    yield text("**{}** · for its rules, use /rules scenario {}", scenario.title, scenario.slug)
    yield text("**Good's goal** {}", scenario.good_goal)
    yield text("**Evil's goal** {}", scenario.evil_goal)
    for line in scenario.status(g):
        yield text("{}", line)
    if state.active and not g.ending:
        yield text("**Now playing** {}, with {} steps", cast.name(g, cast.active_pawn(g)), state.active.steps)
    corners = [
        board.area_name(corner) + ("" if state.corners[corner] == HIDDEN else f" ({state.corners[corner]})")
        for corner in board.CORNERS
        if corner in state.corners
    ]
    yield text("**Artifacts in corners** {}", join(corners or ["none"]))
    if state.hand:
        yield text("**Evil's hand** {}", join(_cards(g, state.hand)))


def sheet(g: BuffyGame, pawn: Pawn) -> Sheet:
    who = cast.profile(g, pawn)
    slots = [
        {"deck": deck, "room": room, "cards": _cards(g, [c for c in pawn.cards if deck_of(c) == deck], True)}
        for deck, room in zip(DECKS, (*who.tray, who.own_hand), strict=True)
        if room
    ]
    fields = {
        "side": pawn.side,
        "kind": who.kind,
        "place": whereabouts(pawn),
        "life": pawn.life,
        "most": who.life,
        "wounded": who.wounded,
        "fight": who.fight,
        "majik": who.majik,
        "marks": pawn.marks,
        "slots": slots,
        "artifact": "face down"
        if pawn.artifact == HIDDEN
        else "".join(_cards(g, [pawn.artifact] if pawn.artifact else [], True)),
    }
    return Sheet(who.name, fields, seat_of(g, pawn))


def sheets(g: BuffyGame) -> list[Sheet]:
    return [sheet(g, pawn) for pawn in (*cast.in_order(g, g.state.living(GOOD)), *g.state.living(EVIL))]


def turn_sequence(g: BuffyGame) -> list[tuple[Piece, SeatId | None]]:
    by_player = groupby(cast.in_order(g, g.state.living(GOOD)), lambda pawn: seat_of(g, pawn))
    good = [(", ".join(cast.name(g, pawn) for pawn in pawns), seat) for seat, pawns in by_player]
    evil = (EVIL, seats_of(g, EVIL)[0])
    return [*good, evil] if rules(g).phases[0] == GOOD_SIDE else [evil, *good]


def _activation(g: BuffyGame, pawn: Pawn) -> Iterator[Text]:
    who, active = cast.profile(g, pawn), cast.activation(g)
    yield text(
        "**{}** at {} · {} of {} life · Fight {} · Majik {}",
        *(who.name, whereabouts(pawn), pawn.life, who.life, who.fight, who.majik),
    )
    if active.moved:
        yield text("You have moved. Take one action, or tap Done.")
    elif len(routes.Reach(g, pawn).stops) < 2:
        yield text("There is nowhere to move to. Take one action, or tap Done.")
    else:
        steps = plural(routes.allowance(g, pawn), "step")
        yield text("Move up to **{}** if you wish, then take one action. Map marks where you can go.", steps)
    if warning := places.sun_warning(g, pawn, pawn.cell):
        yield text("{}. Each step to shelter would cost 1 life.", warning)
    elif not active.moved and moon.sun_risk(g, pawn):
        yield text(
            "⚠ Sunrise is {} away. A vampire is safe only indoors.", plural(moon.to_sunrise(g), "moon")
        )
    if cards := pawn.cards + ([pawn.artifact] if pawn.artifact else []):
        yield text("**Holding** {}", join(_cards(g, cards, True), "; "))


def panel(g: BuffyGame, seat: SeatId) -> Iterator[Text]:
    side = side_of(g, seat)
    yield text("{}", _moon(g))
    if not side or seat == GM:
        return
    yield text("**Your goal** {}", rules(g).goal(side))
    active = g.state.alive(g.state.active.pawn) if g.state.active and seat in turns.turn_of(g) else None
    if active:
        yield from _activation(g, active)
    if side == EVIL and g.state.hand:
        yield text("**Evil's hand** {}", join(_cards(g, g.state.hand, True), "; "))
    own = [pawn for pawn in g.state.living(side) if pawn is not active and seat_of(g, pawn) == seat]
    for title, pawns in (("Yours", own), ("Enemies", g.state.living(other(side)))):
        if pawns:
            yield text("**{}** {}", title, series(_brief(g, pawn) for pawn in pawns))
    for line in rules(g).status(g):
        yield text("{}", line)


def _brief(g: BuffyGame, pawn: Pawn) -> str:
    place = "unseen" if pawn.cell == HIDDEN else pawn.cell
    artifact = ", an Artifact" if pawn.artifact == HIDDEN else f", {pawn.artifact}" * bool(pawn.artifact)
    return f"{cast.name(g, pawn)} ({place}, {pawn.life} life{artifact})"
