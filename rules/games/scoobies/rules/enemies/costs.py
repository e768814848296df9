"""The health that a choice costs whatever the dice say, so that a player is told first."""

from collections.abc import Iterable

from rules.games.scoobies.rules.enemies.foes import Foe
from rules.games.scoobies.rules.enemies.hooks import behaviour
from rules.games.scoobies.state import Scooby, TownGame


def of_targeting(g: TownGame, scooby: Scooby, foes: Iterable[Foe]) -> int:
    return sum(behaviour(foe.name).targeting_cost(g, foe.monster, scooby) for foe in foes if foe.monster)


def priced(note: str, scooby: Scooby, cost: int) -> str:
    """Reads "2 dice, 75%, costs 3 health"."""
    if not cost:
        return note
    return f"{note}, costs {cost} health{' and kills you' if cost >= scooby.health else ''}"
