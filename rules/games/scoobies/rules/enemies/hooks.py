"""The points at which a monster's own rules plug in. Core rules call these, and name no monster."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from rules.games.scoobies.content.model import GearCard
from rules.games.scoobies.state import Monster, Scooby, TownGame, TownMove

Occasion = Literal["phase", "activation", "research"]


class Behaviour:
    """Every hook does nothing, unless a class in `monsters/` overrides it."""

    # The Forces of Evil

    def enter(self, t: TownMove, kind: str) -> None:
        """Its card was drawn."""

    def activate(self, t: TownMove, monster: Monster) -> None:
        """Its hood was activated."""

    def each_phase(self, t: TownMove, monster: Monster) -> bool:
        """Every Forces of Evil phase, whatever the player chose. False if it had nothing to do."""
        return False

    def after_feeding(self, t: TownMove, monster: Monster) -> None:
        """Once in each phase in which any hood was activated."""

    def claims_third_victim(self, g: TownGame, monster: Monster) -> bool:
        """Whether a full nest's third kill is tribute."""
        return False

    # After every step. These run again and again, so each must leave nothing more to do.

    def react(self, t: TownMove, monster: Monster) -> None:
        """Tests its thresholds."""

    def meet(self, t: TownMove, monster: Monster) -> None:
        """Deals with who now shares its place, once every monster has reacted."""

    # A scooby's turn

    def before_acting(self, t: TownMove, monster: Monster, scooby: Scooby) -> None:
        """The phase is over, and the scooby's own part of the turn begins."""

    def after_action(self, t: TownMove, monster: Monster, scooby: Scooby, *, targeted: bool) -> None:
        """Takes what any action costs while it is in play."""

    def on_evade(self, t: TownMove, monster: Monster, scooby: Scooby, *, success: bool) -> None:
        """A scooby tried to evade it."""

    def on_quality_removed(self, t: TownMove, monster: Monster, quality: str) -> None:
        """Research, or something like it, took a quality away."""

    # Fights

    def stat_bonus(self, g: TownGame, monster: Monster, stat: str, against: Scooby | None) -> int:
        return 0

    def ally_combat(self, g: TownGame, monster: Monster, ally: Monster) -> int:
        """What it adds to the Combat of another monster in its place."""
        return 0

    def attack_bonus(self, g: TownGame, monster: Monster) -> int:
        """Extra dice for whoever fights it."""
        return 0

    def cancels_bonus(self, g: TownGame, monster: Monster, weapon: GearCard) -> bool:
        return False

    def breaks_bond(self, g: TownGame, monster: Monster) -> bool:
        """Whether one of the bonds that it depletes is broken."""
        return False

    def on_attacked(self, t: TownMove, monster: Monster, scooby: Scooby) -> None:
        """A scooby fought it or its crew."""

    def on_kill(self, t: TownMove, monster: Monster, scooby: Scooby) -> None:
        """Its damage helped to kill a scooby."""

    def cheats_death(self, t: TownMove, monster: Monster) -> bool:
        """Its Health is gone. True keeps it in play."""
        return False

    def on_defeat(self, t: TownMove, monster: Monster) -> None:
        """It has just left play, by any means. Research on it has not yet expired."""

    # Views

    def is_dormant(self, g: TownGame, monster: Monster) -> bool:
        """Whether activating it would do nothing."""
        return False

    def prey(self, g: TownGame, monster: Monster, occasion: Occasion) -> Sequence[Scooby]:
        """The scoobies that it could equally pick on this occasion."""
        return ()

    def has_captives(self, g: TownGame, monster: Monster) -> bool:
        """Whether its death would free people."""
        return False

    def action_cost(self, g: TownGame, monster: Monster, scooby: Scooby) -> dict[str, int]:
        """The health that `after_action` would take for an action aimed elsewhere, by quality."""
        return {}

    def targeting_cost(self, g: TownGame, monster: Monster, scooby: Scooby) -> int:
        """The health that this scooby loses just by evading, fighting or researching it."""
        return 0

    def warning(self, g: TownGame, monster: Monster, scooby: Scooby) -> str:
        """What this scooby risks just by meeting it, with the odds."""
        return ""

    def status(self, g: TownGame, monster: Monster) -> Sequence[str]:
        """What players should know about it now, beyond its place and wounds."""
        return ()


_BEHAVIOURS: dict[str, Behaviour] = {}


def behaviour_of(*kinds: str) -> Callable[[type[Behaviour]], type[Behaviour]]:
    def register(rules: type[Behaviour]) -> type[Behaviour]:
        _BEHAVIOURS.update(dict.fromkeys(kinds, rules()))
        return rules

    return register


def behaviour(kind: str) -> Behaviour:
    return _BEHAVIOURS[kind]


def in_play(g: TownGame) -> Iterator[tuple[Behaviour, Monster]]:
    """The monsters in play now, in sequence, less any that leave before their turn comes."""
    listed = list(g.state.monsters)
    for monster in listed:
        if monster in g.state.monsters:
            yield _BEHAVIOURS[monster.kind], monster
