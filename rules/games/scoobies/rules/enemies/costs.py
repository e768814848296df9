"""The health that a choice costs whatever the dice say, so that a player is told first."""

from collections.abc import Iterable

from rules.games.scoobies.rules import bonds, checks
from rules.games.scoobies.rules.enemies.foes import Foe
from rules.games.scoobies.rules.enemies.hooks import behaviour, in_play
from rules.games.scoobies.state import Scooby, TownGame


def of_targeting(g: TownGame, scooby: Scooby, foes: Iterable[Foe]) -> int:
    return sum(behaviour(foe.name).targeting_cost(g, foe.monster, scooby) for foe in foes if foe.monster)


def of_any_action(g: TownGame, scooby: Scooby, aimed_at: str = "") -> dict[str, int]:
    """By the quality that takes it. The monster `aimed_at` takes its targeting cost instead, if it has one."""
    return {
        quality: cost
        for hooks, monster in in_play(g)
        if not (monster.kind == aimed_at and hooks.targeting_cost(g, monster, scooby))
        for quality, cost in hooks.action_cost(g, monster, scooby).items()
    }


def of_action(g: TownGame, scooby: Scooby, aimed_at: str = "") -> int:
    target = g.state.monster(aimed_at)
    targeting = behaviour(aimed_at).targeting_cost(g, target, scooby) if target else 0
    return targeting + sum(of_any_action(g, scooby, aimed_at).values())


def of_fight(g: TownGame, scooby: Scooby, aimed_at: str = "") -> int:
    """A fighter who cannot pay for blood also takes a failure token."""
    who = checks.character(g, scooby)
    hunger = scooby.tokens < who.fight_cost and bonds.breaking_hurts(g, scooby, who.unfailing_bonds)
    return hunger + of_action(g, scooby, aimed_at)


def priced(note: str, scooby: Scooby, cost: int) -> str:
    """Reads "2 dice, 75%, costs 3 health"."""
    if not cost:
        return note
    return f"{note}, costs {cost} health{' and kills you' if cost >= scooby.health else ''}"
