"""Who has won."""

from collections.abc import Iterator

from rules.games.buffy.content.basics import EVIL, GOOD, other
from rules.games.buffy.hooks import BuffyGame, BuffyMove, Win, scenario_of
from rules.games.buffy.rules import pawns
from rules.games.buffy.rules.seats import seats_of
from rules.kit import series, text


def _wins(g: BuffyGame) -> Iterator[Win]:
    scenario = scenario_of(g)
    yield from scenario.wins(g)
    for side in (GOOD, EVIL):
        foe, targets = other(side), scenario.targets(side)
        if targets and all(pawns.is_destroyed(g, target, foe) for target in targets):
            names = series(pawns.name(g, g.state.pawns[target]) for target in targets)
            yield Win(side, f"{names} {'has' if len(targets) == 1 else 'have'} fallen.")
        elif foe != scenario.pawnless and not g.state.living(foe):
            yield Win(side, f"No {foe} character is left.")


def check_for_win(t: BuffyMove) -> None:
    """Ends the game if it is won. A tie goes to the acting side."""
    if wins := list(_wins(t)):
        side, how = next((win for win in wins if win.side == t.state.acting), wins[0])
        t.finish(side.lower(), text("**{} wins.** {}", side, how), seats_of(t, side))
