"""Where a pawn can go, as far as its own side can tell."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.games.buffy import board, cast, hands
from rules.games.buffy.board import ADJACENT, BLUE, FAR, INDOORS, NOWHERE, OUTDOORS, Cells
from rules.games.buffy.content import CARDS, EVIL, SEWER_MAP, SUNRISE
from rules.games.buffy.scenario import rules
from rules.games.buffy.state import INVITED, BuffyGame, Pawn


class Gait(NamedTuple):
    sewers: bool
    ghost: bool


def gait(g: BuffyGame, pawn: Pawn) -> Gait:
    return Gait(pawn.side == EVIL or hands.has_working(g, pawn, SEWER_MAP), cast.profile(g, pawn).ghost)


@lru_cache(maxsize=64)
def _either(some: Cells, more: Cells) -> Cells:
    return some | more


def off_limits(g: BuffyGame, pawn: Pawn) -> Cells:
    """Where the pawn may not step, by day or by night."""
    cells, who = rules(g).barred(g, pawn), cast.profile(g, pawn)
    if who.kind != "vampire" or who.invited or INVITED in pawn.marks:
        return cells
    if pawn.cell not in BLUE:
        return _either(cells, BLUE)
    to_street, home = board.distances(OUTDOORS), board.AREAS[board.area_name(pawn.cell)]
    return cells | BLUE - {cell for cell in home if to_street[cell] < to_street[pawn.cell]}


def barred(g: BuffyGame, pawn: Pawn) -> Cells:
    sunlit = g.state.phase == SUNRISE and cast.fears_sun(g, pawn)
    return _either(off_limits(g, pawn), OUTDOORS) if sunlit else off_limits(g, pawn)


def unfit(g: BuffyGame, pawn: Pawn) -> Cells:
    """Where the pawn may not be put. The Gem does not count, since it may be face down."""
    sunlit = g.state.phase == SUNRISE and cast.is_vampire(g, pawn)
    return _either(rules(g).barred(g, pawn), OUTDOORS if sunlit else NOWHERE)


def nearest_free(g: BuffyGame, cell: str, closed: Cells) -> str:
    taken = [pawn.cell for pawn in g.state.living()]
    return next((near for near in board.outward(cell) if near not in taken and near not in closed), "")


def readied(g: BuffyGame, pawn: Pawn) -> list[str]:
    """The movement cards that were readied and are still in hand."""
    if not (wanted := cast.activation(g).readied):
        return []
    held = hands.held(g, pawn)
    return [card for index, card in enumerate(wanted) if wanted[:index].count(card) < held.count(card)]


def allowance(g: BuffyGame, pawn: Pawn) -> int:
    return cast.activation(g).steps + sum(CARDS[card].steps for card in readied(g, pawn))


@lru_cache(maxsize=64)
def _spread(
    start: str, steps: int, how: Gait, closed: Cells, foes: Cells, dead_ends: Cells = NOWHERE
) -> tuple[dict[str, int], dict[str, str]]:
    return board.spread([start], steps, board.links(*how), closed | foes, dead_ends)


class Reach:
    """The active pawn's move. `stops` are the cells where it may end, nearest first."""

    def __init__(self, g: BuffyGame, pawn: Pawn) -> None:
        self.start, self.steps, self.gait = pawn.cell, allowance(g, pawn), gait(g, pawn)
        self._rolled, self._hazards = cast.activation(g).steps, rules(g).hazards()
        others = [near for near in cast.visible(g, pawn.side) if near is not pawn]
        self._foes = frozenset(near.cell for near in others if near.side != pawn.side)
        self.closed = barred(g, pawn)
        # A partner follows into the vacated cell, so a cell that it may not enter can only end the move.
        partner = rules(g).companion(g, pawn)
        self._last_only = barred(g, partner) if partner else NOWHERE
        if self.start in self._last_only:
            self.closed = _either(self.closed, self._last_only)
        taken = {near.cell for near in others if near is not partner}
        self.cost, self._came = self._from(self.start, self.steps)
        self.stops = [cell for cell in self.cost if cell not in taken]
        if partner:
            self.stops = [
                cell
                for cell in self.stops
                if cell == self.start
                or any(c not in taken and c not in self._last_only for c in ADJACENT[cell])
            ]

    def _from(self, cell: str, steps: int, skirt: Cells = NOWHERE) -> tuple[dict[str, int], dict[str, str]]:
        return _spread(cell, steps, self.gait, self.closed, self._foes, _either(skirt, self._last_only))

    def path(self, end: str, via: Sequence[str] = ()) -> list[str] | None:
        """The cells entered, or None if the waypoints take too many steps."""
        if not self._last_only.isdisjoint(via):
            return None
        direct = self._through((*via, end), self.steps)
        if not direct or not self._hazards:
            return direct
        # A detour is never worth a movement card that the direct way would not need.
        return self._through((*via, end), max(self._rolled, len(direct)), self._hazards) or direct

    def _through(self, goals: Sequence[str], steps: int, skirt: Cells = NOWHERE) -> list[str] | None:
        path: list[str] = []
        for goal in goals:
            cost, came = self._from(path[-1] if path else self.start, steps - len(path), skirt)
            if goal not in cost:
                return None
            path += board.trace(came, goal)
        return path

    def waypoints(self, end: str) -> list[str]:
        if end in self.closed:
            return []
        back = self._from(end, self.steps)[0]
        return [
            cell
            for cell, cost in self.cost.items()
            if cell != end and cell not in self._last_only and 0 < cost <= self.steps - back.get(cell, FAR)
        ]

    def toward(self, goal: Cells, shy: bool = False) -> str:
        """The stop in or nearest to `goal`. Among equals, a `shy` pawn keeps under a roof."""
        away: Mapping[str, int] = board.distances(goal, *self.gait)
        if shy:
            return min(self.stops, key=lambda cell: 2 * away[cell] + (cell in OUTDOORS))
        return min(self.stops, key=away.__getitem__)


class Run(NamedTuple):
    path: list[str]
    burn: int


def shelters(g: BuffyGame, pawn: Pawn) -> dict[str, Run]:
    """The shortest runs out of the sun, by the cell where each ends. Steps past the doorway are free."""
    others = cast.visible(g, pawn.side)
    closed = off_limits(g, pawn) | {near.cell for near in others if near.side != pawn.side}
    taken = [near.cell for near in others]
    cost, came = board.spread([pawn.cell], FAR, ADJACENT, closed, INDOORS)
    runs: dict[str, Run] = {}
    for doorway in (cell for cell in cost if cell in INDOORS):
        if runs and cost[doorway] > min(run.burn for run in runs.values()):
            break
        depth, inner = board.spread([doorway], FAR, ADJACENT, closed | OUTDOORS)
        if end := next((cell for cell in depth if cell not in taken), None):
            runs.setdefault(end, Run(board.trace(came, doorway) + board.trace(inner, end), cost[doorway]))
    return runs
