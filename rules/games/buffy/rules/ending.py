"""Who has won."""

from collections.abc import Sequence

from rules.games.buffy.content.basics import EVIL, GOOD, Side
from rules.games.buffy.hooks import BuffyGame, BuffyMove, Win, scenario_of
from rules.games.buffy.rules import pawns
from rules.games.buffy.rules.seats import seats_of
from rules.kit import series, text


def _wins(g: BuffyGame) -> list[Win]:
    """Asked after every effect, so it is kept cheap."""
    scenario = scenario_of(g)
    wins = list(scenario.wins(g))
    standing = {pawn.side for pawn in g.state.pawns.values() if pawn.cell}
    contests: tuple[tuple[Side, Side, Sequence[str]], ...] = (
        (GOOD, EVIL, scenario.good_targets),
        (EVIL, GOOD, scenario.evil_targets),
    )
    for side, foe, targets in contests:
        if _all_destroyed(g, targets, foe):
            names = series(pawns.name(g, g.state.pawns[target]) for target in targets)
            wins.append(Win(side, f"{names} {'has' if len(targets) == 1 else 'have'} fallen."))
        elif foe not in standing and foe != scenario.pawnless:
            wins.append(Win(side, f"No {foe} character is left."))
    return wins


def _all_destroyed(g: BuffyGame, targets: Sequence[str], side: Side) -> bool:
    for target in targets:
        if not pawns.is_destroyed(g, target, side):
            return False
    return bool(targets)


def check_for_win(t: BuffyMove) -> None:
    """Ends the game if it is won. A tie goes to the acting side."""
    if wins := _wins(t):
        side, how = next((win for win in wins if win.side == t.state.acting), wins[0])
        t.finish(side.lower(), text("**{} wins.** {}", side, how), seats_of(t, side))
