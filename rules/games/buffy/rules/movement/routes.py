"""Where a pawn can go, as far as its own side can tell."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import EVIL, SUNRISE
from rules.games.buffy.content.board import ADJACENT, BLUE, FAR, INDOORS, NOWHERE, OUTDOORS, Cells
from rules.games.buffy.content.cards import CARDS, SEWER_MAP
from rules.games.buffy.hooks import BuffyGame, scenario_of
from rules.games.buffy.rules import pawns
from rules.games.buffy.rules.cards import hands
from rules.games.buffy.state import INVITED, Pawn
from rules.kit.graph import Paths, shortest_paths


class Mobility(NamedTuple):
    sewers: bool
    ghost: bool


def mobility(g: BuffyGame, pawn: Pawn) -> Mobility:
    return Mobility(pawn.side == EVIL or hands.has_working(g, pawn, SEWER_MAP), pawns.profile(g, pawn).ghost)


@lru_cache(maxsize=64)
def _either(some: Cells, more: Cells) -> Cells:
    return some | more


def off_limits(g: BuffyGame, pawn: Pawn) -> Cells:
    """Where the pawn may not step, by day or by night."""
    cells, who = scenario_of(g).closed_cells(g, pawn), pawns.profile(g, pawn)
    if who.kind != "vampire" or who.invited or INVITED in pawn.marks:
        return cells
    if pawn.cell not in BLUE:
        return _either(cells, BLUE)
    to_street, home = board.distances(OUTDOORS), board.AREAS[board.area_name(pawn.cell)]
    return cells | BLUE - {cell for cell in home if to_street[cell] < to_street[pawn.cell]}


def closed_cells(g: BuffyGame, pawn: Pawn) -> Cells:
    sunlit = g.state.phase == SUNRISE and pawns.fears_sun(g, pawn)
    return _either(off_limits(g, pawn), OUTDOORS) if sunlit else off_limits(g, pawn)


def unfit_cells(g: BuffyGame, pawn: Pawn) -> Cells:
    """Where the pawn may not be put. The Gem does not count, since it may be face down."""
    sunlit = g.state.phase == SUNRISE and pawns.is_vampire(g, pawn)
    return _either(scenario_of(g).closed_cells(g, pawn), OUTDOORS if sunlit else NOWHERE)


def nearest_free(g: BuffyGame, cell: str, closed: Cells) -> str:
    taken = [pawn.cell for pawn in g.state.living()]
    return next((near for near in board.outward(cell) if near not in taken and near not in closed), "")


def readied(g: BuffyGame, pawn: Pawn) -> list[str]:
    """The movement cards that were readied and are still in hand."""
    if not (wanted := pawns.activation(g).readied):
        return []
    held = hands.held(g, pawn)
    return [card for index, card in enumerate(wanted) if wanted[:index].count(card) < held.count(card)]


def allowance(g: BuffyGame, pawn: Pawn) -> int:
    return pawns.activation(g).steps + sum(CARDS[card].steps for card in readied(g, pawn))


@lru_cache(maxsize=64)
def _search(
    start: str, steps: int, how: Mobility, closed: Cells, foes: Cells, dead_ends: Cells
) -> Paths[str]:
    return shortest_paths(
        [start], board.links(*how).__getitem__, limit=steps, closed=closed | foes, dead_ends=dead_ends
    )


class Reach:
    """The active pawn's move."""

    def __init__(self, g: BuffyGame, pawn: Pawn) -> None:
        self.start, self.steps, self.mobility = pawn.cell, allowance(g, pawn), mobility(g, pawn)
        self._rolled, self._hazards = pawns.activation(g).steps, scenario_of(g).hazards()
        others = [near for near in pawns.visible(g, pawn.side) if near is not pawn]
        self._foes = frozenset(near.cell for near in others if near.side != pawn.side)
        self.closed = closed_cells(g, pawn)
        # A partner follows into the vacated cell, so a cell that it may not enter can only end the move.
        partner = scenario_of(g).companion(g, pawn)
        self._last_only = closed_cells(g, partner) if partner else NOWHERE
        if self.start in self._last_only:
            self.closed = _either(self.closed, self._last_only)
        self._taken = {near.cell for near in others if near is not partner}
        self._has_partner = partner is not None
        self.cost = self._from(self.start, self.steps).cost

    @cached_property
    def stops(self) -> list[str]:
        """The cells where it may end, nearest first."""
        taken = self._taken
        free = [cell for cell in self.cost if cell not in taken]
        if not self._has_partner:
            return free
        no_room = self._last_only | taken
        return [cell for cell in free if cell == self.start or not no_room.issuperset(ADJACENT[cell])]

    def _from(self, cell: str, steps: int, avoid: Cells = NOWHERE) -> Paths[str]:
        return _search(cell, steps, self.mobility, self.closed, self._foes, _either(avoid, self._last_only))

    def path(self, end: str, via: Sequence[str] = ()) -> list[str] | None:
        """The cells entered, or None if the waypoints take too many steps."""
        if not self._last_only.isdisjoint(via):
            return None
        direct = self._through((*via, end), self.steps)
        if not direct or not self._hazards:
            return direct
        # A detour is never worth a movement card that the direct way would not need.
        return self._through((*via, end), max(self._rolled, len(direct)), self._hazards) or direct

    def _through(self, goals: Sequence[str], steps: int, avoid: Cells = NOWHERE) -> list[str] | None:
        path: list[str] = []
        for goal in goals:
            paths = self._from(path[-1] if path else self.start, steps - len(path), avoid)
            if goal not in paths.cost:
                return None
            path += paths.to(goal)
        return path

    def waypoints(self, end: str) -> list[str]:
        if end in self.closed:
            return []
        back = self._from(end, self.steps).cost
        return [
            cell
            for cell, cost in self.cost.items()
            if cell != end and cell not in self._last_only and 0 < cost <= self.steps - back.get(cell, FAR)
        ]

    def toward(self, goal: Cells, prefer_indoors: bool = False) -> str:
        """The stop in or nearest to `goal`. Among equals, it may prefer one under a roof."""
        away: Mapping[str, int] = board.distances(goal, *self.mobility)
        if prefer_indoors:
            return min(self.stops, key=lambda cell: 2 * away[cell] + (cell in OUTDOORS))
        return min(self.stops, key=away.__getitem__)


class Run(NamedTuple):
    path: list[str]
    burn: int


def shelters(g: BuffyGame, pawn: Pawn) -> dict[str, Run]:
    """The shortest runs out of the sun, by the cell where each ends. Steps past the doorway are free."""
    others = pawns.visible(g, pawn.side)
    closed = off_limits(g, pawn) | {near.cell for near in others if near.side != pawn.side}
    taken = [near.cell for near in others]
    outside = shortest_paths([pawn.cell], ADJACENT.__getitem__, closed=closed, dead_ends=INDOORS)
    cost = outside.cost
    runs: dict[str, Run] = {}
    for doorway in (cell for cell in cost if cell in INDOORS):
        if runs and cost[doorway] > min(run.burn for run in runs.values()):
            break
        inside = shortest_paths([doorway], ADJACENT.__getitem__, closed=closed | OUTDOORS)
        if end := next((cell for cell in inside.cost if cell not in taken), None):
            runs.setdefault(end, Run(outside.to(doorway) + inside.to(end), cost[doorway]))
    return runs
