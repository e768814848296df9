"""The top of the private panel."""

from collections.abc import Iterator

from rules.games.buffy.content.basics import EVIL, other
from rules.games.buffy.hooks import BuffyGame, scenario_of
from rules.games.buffy.rules import moon, pawns, turns
from rules.games.buffy.rules.movement import routes
from rules.games.buffy.rules.seats import seat_of, side_of
from rules.games.buffy.state import Pawn
from rules.games.buffy.views.status import card_list, moon_line, whereabouts
from rules.kit import GM, HIDDEN, SeatId, Text, join, plural, series, text


def panel(g: BuffyGame, seat: SeatId) -> Iterator[Text]:
    side = side_of(g, seat)
    yield text("{}", moon_line(g))
    if not side or seat == GM:
        return
    yield text("**Your goal** {}", scenario_of(g).goal_text(side))
    active = g.state.alive(g.state.active.pawn) if g.state.active and seat in turns.turn_of(g) else None
    if active:
        yield from _activation(g, active)
    if side == EVIL and g.state.hand:
        yield text("**Evil's hand** {}", join(card_list(g, g.state.hand, True), "; "))
    own = [pawn for pawn in g.state.living(side) if pawn is not active and seat_of(g, pawn) == seat]
    for title, listed in (("Yours", own), ("Enemies", g.state.living(other(side)))):
        if listed:
            yield text("**{}** {}", title, series(_brief(g, pawn) for pawn in listed))
    for line in scenario_of(g).status(g):
        yield text("{}", line)


def _activation(g: BuffyGame, pawn: Pawn) -> Iterator[Text]:
    who, active = pawns.profile(g, pawn), pawns.activation(g)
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
    if warning := moon.sun_warning(g, pawn, pawn.cell):
        yield text("⚠ {}. Each step to shelter would cost 1 life.", warning)
    elif not active.moved and moon.sun_risk(g, pawn):
        yield text(
            "⚠ Sunrise is {} away. A vampire is safe only indoors.", plural(moon.to_sunrise(g), "moon")
        )
    if cards := pawn.cards + ([pawn.artifact] if pawn.artifact else []):
        yield text("**Holding** {}", join(card_list(g, cards, True), "; "))


def _brief(g: BuffyGame, pawn: Pawn) -> str:
    place = "unseen" if pawn.cell == HIDDEN else pawn.cell
    facts = (place, f"{pawn.life} life", "an Artifact" if pawn.artifact == HIDDEN else pawn.artifact)
    return f"{pawns.name(g, pawn)} ({', '.join(filter(None, facts))})"
