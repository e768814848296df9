"""Finding a way across town, and the odds of getting there."""

from math import prod

from rules.games.scoobies.rules.enemies import costs
from rules.games.scoobies.rules.enemies.evasion import evade_check, has_evaded
from rules.games.scoobies.rules.enemies.foes import Foe, hostiles_at, nest_at
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.state import Scooby, TownGame
from rules.kit.graph import Paths, cheapest_paths


def lurking_nest(g: TownGame, place: str) -> str | None:
    """The nest that would come out at someone crossing these streets, if they are deserted."""
    hood = g.content.hoods.get(place)
    if not hood or board.people_in(g, hood):
        return None
    sizes = board.nests(g, hood)
    if any(site in g.state.ambushes for site in sizes):
        return None
    return max(sizes, key=sizes.__getitem__, default=None)


def blockers(g: TownGame, place: str) -> list[Foe]:
    """What must be evaded to leave or pass a place."""
    nest = lurking_nest(g, place)
    return hostiles_at(g, place) + (nest_at(g, nest) if nest else [])


class Routes:
    """One scooby's ways across the board as it stands."""

    def __init__(self, g: TownGame, scooby: Scooby) -> None:
        self._g, self._scooby = g, scooby
        self._blockers: dict[str, list[Foe]] = {}
        self._chances: dict[str, float] = {}
        self._paths: dict[str, Paths[str]] = {}

    def to(self, destination: str, via: str = "") -> list[str]:
        """Every place on the way, with both ends: past the fewest hostile places, then the shortest."""
        start = self._scooby.place
        if via:
            return self._between(start, via) + self._between(via, destination)[1:]
        return self._between(start, destination)

    def detours(self, destination: str) -> dict[str, list[str]]:
        """Routes by way of each junction. None visits a place twice, as nobody gets a second Evade."""
        junctions = (place.name for place in self._g.content.places.values() if len(place.exits) > 1)
        routes = {via: self.to(destination, via) for via in junctions}
        return {via: r for via, r in routes.items() if via in r[1:-1] and len(set(r)) == len(r)}

    def blockers(self, place: str) -> list[Foe]:
        if place not in self._blockers:
            foes = blockers(self._g, place)
            hidden = place == self._scooby.place and has_evaded(self._scooby, foes)
            self._blockers[place] = [] if hidden else foes
        return self._blockers[place]

    def evades(self, route: list[str]) -> list[tuple[str, float]]:
        """Each place that takes an Evade, and the chance of passing it."""
        return [(place, self._chance(place)) for place in route[:-1] if self.blockers(place)]

    def chance_along(self, route: list[str]) -> float:
        return prod(chance for _, chance in self.evades(route))

    def blocked_at(self, route: list[str]) -> str | None:
        """The first place on the way that no roll could pass."""
        return next((place for place in route[:-1] if not self.can_leave(place)), None)

    def can_leave(self, place: str) -> bool:
        return not self.blockers(place) or self._chance(place) > 0

    def cost(self, route: list[str]) -> int:
        """The health that its Evades take, pass or fail."""
        return sum(costs.of_targeting(self._g, self._scooby, self.blockers(place)) for place in route[:-1])

    def _chance(self, place: str) -> float:
        if place not in self._chances:
            self._chances[place] = evade_check(self._g, self._scooby, self.blockers(place), place).chance()
        return self._chances[place]

    def _between(self, start: str, end: str) -> list[str]:
        if start not in self._paths:
            self._paths[start] = self._search(start)
        paths = self._paths[start]
        if end in paths.cost:
            return [start, *paths.to(end)]
        return [start, *paths.to(self._g.content.places[end].exits[0]), end]

    def _search(self, start: str) -> Paths[str]:
        """Paths to every junction. All other places are dead ends, one step from a junction."""
        return cheapest_paths(
            [start], self._g.content.junctions.__getitem__, lambda here, _: 1 if self.blockers(here) else 0
        )
