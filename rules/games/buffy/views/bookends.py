"""How a game opens and ends."""

from rules.games.buffy.content.basics import EVIL, GOOD, Side
from rules.games.buffy.content.story import plots
from rules.games.buffy.hooks import BuffyGame, scenario_of
from rules.games.buffy.rules import facts, pawns
from rules.games.buffy.rules.seats import seat_of
from rules.kit import Passage, SeatId, Text, passage, series, text


def opening(g: BuffyGame) -> Passage:
    plot = plots()[g.scenario]
    return passage(scenario_of(g).title, plot.premise, face=plot.face)


def goal(g: BuffyGame) -> Text:
    plot = plots()[g.scenario]
    return text("Good must {}. Evil must {}.", plot.good.goal, plot.evil.goal)


def _champion(g: BuffyGame, side: Side) -> str:
    """Whom the side had to protect, or else its leader."""
    wards = scenario_of(g).evil_targets if side == GOOD else scenario_of(g).good_targets
    team = pawns.in_sequence(g, g.state.living(side))
    if not team or side == scenario_of(g).pawnless:
        return plots()[g.scenario].face if side == EVIL else side
    return facts.name(g, max(reversed(team), key=lambda pawn: pawn.id in wards))


def finale(g: BuffyGame) -> Passage:
    plot, outcome = plots()[g.scenario], g.ending and g.ending.outcome
    if outcome not in (GOOD.lower(), EVIL.lower()):
        return passage(
            "The longest night",
            "Good and Evil are both still at it, and both would like to sit down.",
            face="Sunrise",
        )
    side: Side = GOOD if outcome == GOOD.lower() else EVIL
    won = plot.good if side == GOOD else plot.evil
    return passage(won.title, won.finale, face=_champion(g, side))


def why_won(g: BuffyGame, seat: SeatId) -> Text:
    state = g.state
    felled = [facts.name(g, state.pawns[who]) for who in state.felled.get(seat, ()) if who in state.pawns]
    standing = [facts.name(g, pawn) for pawn in state.living() if seat_of(g, pawn) == seat]
    if felled and standing:
        return text("brought down {}, and kept {} standing.", series(felled), series(standing))
    if felled:
        return text("brought down {}, and gave everything to do it.", series(felled))
    if standing:
        return text("kept {} standing to the end.", series(standing))
    return text("had nobody left standing, but the cause won.")
