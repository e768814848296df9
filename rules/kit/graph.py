"""Path-finding over any map: places are hashable values, and a function lists each one's neighbours.

Ties always go to the way found first, trying starts and neighbours in the order given. So give them in
a fixed order, never as a set, and a seeded game repeats exactly.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

__all__ = ["Paths", "cheapest_paths", "shortest_paths"]

Place = TypeVar("Place", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Paths(Generic[Place]):
    """The best way to each place that a search reached."""

    cost: Mapping[Place, int]  # Lowest first, so it opens with the starts, at 0.
    previous: Mapping[Place, Place]

    def to(self, end: Place) -> list[Place]:
        """The places entered on the way, so without the start. A place not in `cost` is a KeyError."""
        if end not in self.cost:
            raise KeyError(end)
        path = []
        while end in self.previous:
            path.append(end)
            end = self.previous[end]
        return path[::-1]


def shortest_paths(
    starts: Iterable[Place],
    neighbours: Callable[[Place], Iterable[Place]],
    *,
    limit: int | None = None,
    closed: Container[Place] = frozenset(),
    dead_ends: Container[Place] = frozenset(),
) -> Paths[Place]:
    """Every place within `limit` steps of the nearest start.

    A `closed` place is never entered, and one of the `dead_ends` is entered but not left. A start may
    be left whatever it is.
    """
    cost = dict.fromkeys(starts, 0)
    previous: dict[Place, Place] = {}
    edge, steps = list(cost), 0
    while edge and (limit is None or steps < limit):
        steps += 1
        reached = []
        for place in edge:
            for near in neighbours(place):
                if near not in cost and near not in closed:
                    cost[near] = steps
                    previous[near] = place
                    if near not in dead_ends:
                        reached.append(near)
        edge = reached
    return Paths(cost, previous)


def cheapest_paths(
    starts: Iterable[Place],
    neighbours: Callable[[Place], Iterable[Place]],
    step_cost: Callable[[Place, Place], int],
) -> Paths[Place]:
    """Every place, by the lowest sum of `step_cost(here, next)`, then the fewest steps. No cost is below 0."""
    cost: dict[Place, int] = {}
    previous: dict[Place, Place] = {}
    found = count()
    queue = [(0, 0, next(found), start, start) for start in starts]
    while queue:
        paid, steps, _, place, before = heappop(queue)
        if place in cost:
            continue
        cost[place] = paid
        if steps:
            previous[place] = before
        for near in neighbours(place):
            if near not in cost:
                heappush(queue, (paid + step_cost(place, near), steps + 1, next(found), near, place))
    return Paths(cost, previous)
