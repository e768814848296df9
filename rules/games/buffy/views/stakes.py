"""What presses now, and how near each side is to winning. All of it is read from a spectator's copy."""

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import EVIL, GOOD, SUNRISE, Side, other
from rules.games.buffy.hooks import BuffyGame, Progress, scenario_of
from rules.games.buffy.rules import facts, moon, pawns
from rules.games.buffy.state import Pawn
from rules.games.buffy.views.status import moon_line
from rules.kit import HIDDEN, SeatId, meter, plural

SUNRISE_IS_NEAR = 2  # One roll can bring this many moons.
_SIDES: tuple[Side, Side] = (EVIL, GOOD)


def _quarry(g: BuffyGame, side: Side) -> Pawn | None:
    """The one pawn whose fall would win the game for this side."""
    targets = scenario_of(g).targets(side)
    pawn = g.state.pawns.get(targets[0]) if len(targets) == 1 else None
    return pawn if pawn and pawn.side != side else None


def _near_defeat(g: BuffyGame) -> str:
    for side in _SIDES:
        pawn = _quarry(g, side)
        if pawn and pawns.is_wounded(g, pawn) and not scenario_of(g).unkillable(g, pawn):
            return f"{pawns.name(g, pawn)} is down to {pawn.life} life. At 0, {side} wins."
    return ""


def _sun(g: BuffyGame) -> str:
    moons = moon.to_sunrise(g)
    if moons > SUNRISE_IS_NEAR or not any(pawns.is_vampire(g, pawn) for pawn in g.state.living()):
        return ""
    if g.state.phase == SUNRISE:
        return "The sun is up, and vampires must keep indoors."
    return f"Sunrise is {plural(moons, 'moon')} away, and burns vampires outdoors."


def _nearest_danger(g: BuffyGame) -> str:
    """Counted on an empty board, and by the sewers, which Evil may use."""
    seen = [pawn for pawn in g.state.living() if pawn.cell != HIDDEN]
    quarry, hunters = _quarry(g, EVIL), [pawn for pawn in seen if pawn.side == EVIL]
    if quarry and quarry not in seen:
        return f"Evil hunts {facts.name(g, quarry)}, who is nowhere to be seen."
    gaps = [
        (board.distances(board.only(prey.cell), True, False)[hunter.cell], prey.life, hunter, prey)
        for prey in ([quarry] if quarry else [pawn for pawn in seen if pawn.side == GOOD])
        for hunter in hunters
    ]
    if not gaps:
        return ""
    steps, life, hunter, prey = min(gaps, key=lambda gap: gap[:2])
    if prey.cell in board.BESIDE[hunter.cell]:
        return f"{pawns.name(g, hunter)} is beside {facts.name(g, prey)}, who has {life} life."
    return f"{pawns.name(g, hunter)} is {plural(steps, 'step')} from {facts.name(g, prey)}."


def threat(g: BuffyGame) -> str:
    if g.ending or not g.state.phases:
        return ""
    return _near_defeat(g) or _sun(g) or scenario_of(g).threat(g) or _nearest_danger(g)


def _progress(g: BuffyGame, side: Side) -> Progress:
    if own := scenario_of(g).progress(g, side):
        return own
    if pawn := _quarry(g, side):
        return Progress(pawns.name(g, pawn).removeprefix("The "), pawn.life, pawns.profile(g, pawn).life)
    foes = [pawn for pawn in g.state.pawns.values() if pawn.side != side]
    most = sum(pawns.profile(g, pawn).life for pawn in foes)
    return Progress(other(side), sum(pawn.life for pawn in foes), most)


def gauges(g: BuffyGame) -> str:
    found = (_progress(g, side) for side in _SIDES)
    return " · ".join(f"{label} {meter(value, most, 4)}" for label, value, most in found)


def meters(g: BuffyGame, seat: SeatId | None) -> list[str]:
    """The table's own are shown under the headline, which has the moon."""
    return [gauges(g), moon_line(g)] if seat else [gauges(g)]
