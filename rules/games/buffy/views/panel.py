"""The top of the private panel."""

from collections.abc import Iterator

from rules.games.buffy.content.basics import EVIL, Side, other
from rules.games.buffy.hooks import BuffyGame, scenario_of
from rules.games.buffy.rules import facts, moon, pawns, turns
from rules.games.buffy.rules.movement import routes
from rules.games.buffy.rules.seats import seat_of, side_of
from rules.games.buffy.state import Pawn
from rules.games.buffy.views.status import card_list, moon_line, whereabouts
from rules.kit import GM, HIDDEN, SeatId, Text, join, meter, plural, text


def _active(g: BuffyGame, seat: SeatId) -> Pawn | None:
    return g.state.alive(g.state.active.pawn) if g.state.active and seat in turns.turn_of(g) else None


def playing(g: BuffyGame, seat: SeatId) -> str:
    """The pawn that is up, the side while it picks one, or else the seat's leading pawn."""
    if not g.state.active and seat in turns.turn_of(g):
        return g.seat(seat).side
    own = [pawn for pawn in g.state.living() if seat_of(g, pawn) == seat]
    if pawn := _active(g, seat) or next(reversed(pawns.in_sequence(g, own)), None):
        return facts.name(g, pawn)
    return g.seat(seat).side


def panel(g: BuffyGame, seat: SeatId) -> Iterator[Text]:
    side, scenario = side_of(g, seat), scenario_of(g)
    if not side or seat == GM:
        yield text("{}", moon_line(g))
        return
    if active := _active(g, seat):
        yield from _activation(g, active)
    if side == EVIL and g.state.hand:
        yield text("🃏 {}", join(card_list(g, g.state.hand, True), "; "))
    yield text("🎯 {}", scenario.goal_text(side))
    for line in scenario.status(g):
        yield text("📜 {}", line)
    if not active:  # On a turn, the buttons need the room.
        yield from _rosters(g, seat, side)
    yield text("{}", moon_line(g))
    if g.round == 1:
        yield text("Moons come up on movement dice.")


def _rosters(g: BuffyGame, seat: SeatId, side: Side) -> Iterator[Text]:
    own = [pawn for pawn in g.state.living(side) if seat_of(g, pawn) == seat]
    for title, listed in (("Yours", own), ("Enemies", g.state.living(other(side)))):
        if listed:
            yield text("**{}** {}", title, join((_brief(g, pawn) for pawn in listed), " · "))


def _activation(g: BuffyGame, pawn: Pawn) -> Iterator[Text]:
    who, active = pawns.profile(g, pawn), pawns.activation(g)
    yield text("**{}** ❤️ {}", who.name, meter(pawn.life, who.life, 6))
    yield text("📍 {}", whereabouts(pawn))
    yield text("🎲 {} to fight · {} for Majik", plural(who.fight, "die", "dice"), who.majik)
    if active.moved:
        yield text("👣 Moved. One action is left.")
    elif len(routes.Reach(g, pawn).stops) < 2:
        yield text("👣 Hemmed in. One action is left.")
    else:
        yield text("👣 **{}**, then one action.", plural(routes.allowance(g, pawn), "step"))
    if warning := moon.sun_warning(g, pawn, pawn.cell):
        yield text("☀️ {} is {}. Each step to shelter would cost 1 life.", who.name, warning)
    elif not active.moved and moon.sun_risk(g, pawn):
        yield text("☀️ Sunrise is near. A vampire is safe only indoors.")
    if cards := pawn.cards + ([pawn.artifact] if pawn.artifact else []):
        yield text("🎒 {}", join(card_list(g, cards, True), "; "))


def _brief(g: BuffyGame, pawn: Pawn) -> str:
    place = "unseen" if pawn.cell == HIDDEN else pawn.cell
    artifact = " 💎" + ("" if pawn.artifact == HIDDEN else pawn.artifact) if pawn.artifact else ""
    return f"{pawns.name(g, pawn)} {place} ❤️{pawn.life}{artifact}"
