"""Which game's rules the table plays by."""

from rules.games.open_table.state import TabletopGame
from rules.kit import GameOption

NONE, FIFTH_EDITION, PATHFINDER = "none", "5e", "pf2e"
OPTION = GameOption(
    "system",
    "Whose rules settle fights: D&D's 5e, Pathfinder's pf2e, or none",
    (NONE, FIFTH_EDITION, PATHFINDER),
)


def of(g: TabletopGame) -> str:
    return g.state.fight_rules.system or g.option(OPTION.name)
