"""One table of rules for each system."""

from rules.games.open_table.combat.rulebooks import fifth_edition, pathfinder
from rules.games.open_table.combat.rulebooks.model import Rulebook
from rules.games.open_table.rules import systems
from rules.games.open_table.state import TabletopGame

_RULEBOOKS = {
    systems.NONE: Rulebook(),
    systems.FIFTH_EDITION: fifth_edition.RULEBOOK,
    systems.PATHFINDER: pathfinder.RULEBOOK,
}


def of(g: TabletopGame) -> Rulebook:
    return _RULEBOOKS[systems.of(g)]
