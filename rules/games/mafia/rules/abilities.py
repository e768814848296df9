"""What each night action does. A role names one of these in its data."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

from rules.games.mafia.content import ROLES, role_of
from rules.games.mafia.keys import Side
from rules.games.mafia.state import Deed, MafiaGame
from rules.kit import SeatId

TEAM_KILL = "team-kill"
VANILLA = "vanilla"


class Stage(IntEnum):
    """The order of resolution. In a loop of blocks, too, the lower goes first."""

    BLOCK = 0
    JAIL = 1
    PROTECT = 2
    KILL = 3
    INVESTIGATE = 4


@dataclass
class Night:
    """What has been settled so far."""

    g: MafiaGame
    deeds: list[Deed]
    blocked: set[SeatId] = field(default_factory=set)
    jailed: set[SeatId] = field(default_factory=set)
    guards: Counter[SeatId] = field(default_factory=Counter)
    dying: set[SeatId] = field(default_factory=set)

    def visited(self, visitor: SeatId, host: SeatId) -> bool:
        tried = any((deed.actor, deed.target) == (visitor, host) for deed in self.deeds)
        return tried and visitor not in self.blocked


@dataclass(frozen=True)
class Ability:
    verb: str  # "Tonight you protect Ann."
    past: str
    stage: Stage
    resolve: Callable[[Night, Deed], None]


def _block(night: Night, deed: Deed) -> None:
    night.blocked.add(deed.target)


def _jail(night: Night, deed: Deed) -> None:
    night.blocked.add(deed.target)
    night.jailed.add(deed.target)


def _protect(night: Night, deed: Deed) -> None:
    night.guards[deed.target] += 1


def _kill(night: Night, deed: Deed) -> None:
    victim = night.g.state.players[deed.target]
    if deed.target in night.jailed:
        return
    if night.guards[deed.target]:
        night.guards[deed.target] -= 1
    elif victim.used < ROLES[victim.role].survives:
        victim.used += 1
    else:
        night.dying.add(deed.target)


def _inspect(night: Night, deed: Deed) -> None:
    role = role_of(night.g, deed.target)
    deed.finding = (Side.MAFIA if (role.reads_as or role.side) is Side.MAFIA else Side.TOWN).value


def _identify(night: Night, deed: Deed) -> None:
    role = night.g.state.players[deed.target].role
    deed.finding = VANILLA if ROLES[role].plain else role


def _track(night: Night, deed: Deed) -> None:
    deed.seen = [seat for seat in night.g.state.players if night.visited(deed.target, seat)]


def _watch(night: Night, deed: Deed) -> None:
    others = (seat for seat in night.g.state.players if seat != deed.actor)
    deed.seen = [seat for seat in others if night.visited(seat, deed.target)]


ABILITIES = {
    "block": Ability("block", "blocked", Stage.BLOCK, _block),
    "jail": Ability("jail", "jailed", Stage.JAIL, _jail),
    "protect": Ability("protect", "protected", Stage.PROTECT, _protect),
    "kill": Ability("attack", "attacked", Stage.KILL, _kill),
    TEAM_KILL: Ability("attack", "attacked", Stage.KILL, _kill),
    "inspect": Ability("investigate", "investigated", Stage.INVESTIGATE, _inspect),
    "identify": Ability("study", "studied", Stage.INVESTIGATE, _identify),
    "track": Ability("follow", "followed", Stage.INVESTIGATE, _track),
    "watch": Ability("watch", "watched", Stage.INVESTIGATE, _watch),
}


def ability_of(g: MafiaGame, seat: SeatId) -> Ability | None:
    """None once its shots are spent."""
    player = g.state.players[seat]
    return None if player.shots and player.used >= player.shots else ABILITIES.get(role_of(g, seat).ability)


def investigates(deed: Deed) -> bool:
    return ABILITIES[deed.ability].stage is Stage.INVESTIGATE
