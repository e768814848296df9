"""Picks a fighter's attack and its target, with any move that it needs first."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.games.open_table.action_lines.model import SheetAction
from rules.games.open_table.battle_map.geometry.cells import FEET, Cell
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.state import Character
from rules.games.open_table.views.suggestions import odds, places
from rules.games.open_table.views.suggestions.fighters import Fighter
from rules.games.open_table.views.suggestions.places import Walk

MOST_AREAS_TRIED = 3
FAR_OFF = 1000


@dataclass(frozen=True)
class Attack:
    fighter: Fighter
    line: Line | None  # None if it can only come closer.
    targets: Sequence[Character]  # The others are for when the first falls.
    walk: Walk | None = None

    @property
    def times(self) -> int:
        """Pathfinder gives three actions, and each that is left can be a Strike."""
        action = self.line and self.line.action
        if (
            not action
            or not action.to_hit
            or action.times > 1
            or not is_free(action)
            or lines.is_spell(action)
        ):
            return 1
        return max(1, self.fighter.actions_left - bool(self.walk))

    @property
    def chance(self) -> float | None:
        if not self.line:
            return None
        deed = self.fighter.ready(self.line).deeds[0]
        return odds.to_hit(self.fighter.g, deed, self.targets[0], closes_in=bool(self.walk))


def is_free(action: SheetAction) -> bool:
    return not (action.costs or action.recharge)


def ranked(fighter: Fighter, *, free: bool, bonus: bool = False) -> list[Line]:
    """Its ways to hurt one foe, the strongest first."""
    found = [
        line
        for line in fighter.usable
        if lines.is_harmful(action := line.action) and not (action.area or lines.is_extra_damage(action))
        if is_free(action) == free and ("bonus action" in action.traits) == bonus
    ]
    powers = {line.name: odds.power(fighter.ready(line).deeds) for line in found}
    return sorted((line for line in found if powers[line.name] > 0), key=lambda line: -powers[line.name])


def _carries(action: SheetAction) -> int:
    """A multiattack must be near enough for its shortest part."""
    return action.range or action.reach or (FEET if action.to_hit else FAR_OFF)


def best(
    fighter: Fighter, ways: Sequence[Line], foes: Sequence[Character], taken: set[Cell]
) -> Attack | None:
    """The first of these ways that reaches a foe, from here or after a walk. Else the walk alone."""
    shortest = [min((part.action for part in lines.parts(fighter.held, line)), key=_carries) for line in ways]
    walks: dict[int, Walk | None] = {}
    for line, action in zip(ways, shortest, strict=True):
        if near := places.in_reach(fighter, action, foes):
            return Attack(fighter, line, near)
        if (reach := places.reach_of(action)) not in walks:
            walks[reach] = places.walk(fighter, reach, foes, taken)
        if (walk := walks[reach]) and walk.arrives and lines.is_melee(action):
            return Attack(fighter, line, [walk.target], walk)
    walk = next(filter(None, walks.values()), None)
    return Attack(fighter, None, [walk.target], walk) if walk else None


@dataclass(frozen=True)
class Blast:
    fighter: Fighter
    line: Line
    cell: str
    caught: Sequence[Character]


def best_blast(fighter: Fighter) -> Blast | None:
    """An area that catches no friend, and does more than its usual attack would."""
    areas = [
        (line, line.action.area)
        for line in fighter.usable
        if line.action.area and lines.is_harmful(line.action)
    ]
    powers = {line.name: odds.power(fighter.ready(line).deeds) for line, _ in areas}
    usual = max((odds.power(fighter.ready(line).deeds) for line in ranked(fighter, free=True)[:1]), default=0)
    for line, area in sorted(areas, key=lambda each: -powers[each[0].name])[:MOST_AREAS_TRIED]:
        cell, caught = places.best_aim(fighter, line.action, area)
        if powers[line.name] * len(caught) > usual and (caught[1:] or not line.action.costs):
            return Blast(fighter, line, cell, caught)
    return None
