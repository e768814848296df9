"""The day's wagons: who is on each, which one leads, and how many votes end the day."""

from rules.games.mafia.keys import NOBODY
from rules.games.mafia.state import MafiaGame, Town, Wagon
from rules.kit import SeatId

MOST_KEPT = 12  # Of one player's votes in one day. The log has them all.


def vote_of(town: Town, seat: SeatId) -> str:
    return next((target for target, wagon in town.wagons.items() if seat in wagon.voters), "")


def not_voting(town: Town) -> list[SeatId]:
    voting = {seat for wagon in town.wagons.values() for seat in wagon.voters}
    return [seat for seat in town.living if seat not in voting]


def count(town: Town, target: str) -> int:
    return len(town.wagons[target].voters) if target in town.wagons else 0


def needed(town: Town, target: str = "") -> int:
    """More than half of the living for a player, and half for nobody."""
    living = len(town.living)
    return (living + 1) // 2 if target == NOBODY else living // 2 + 1


def would_hammer(town: Town, target: str) -> bool:
    """Whether one more vote there ends the day."""
    return count(town, target) + 1 >= needed(town, target)


def ranked(town: Town) -> list[str]:
    """The targets by their votes. Of equals, the first is the one that has had that many for longest."""
    return sorted(town.wagons, key=lambda target: (-count(town, target), town.wagons[target].reached[-1]))


def doomed(g: MafiaGame) -> SeatId | None:
    """Who would go if the deadline fell now."""
    leader = next(iter(ranked(g.state)), NOBODY)
    return None if leader == NOBODY or g.option("deadline") == "majority" else leader


def cast(g: MafiaGame, seat: SeatId, target: str) -> None:
    """With no target, it takes the vote back."""
    town = g.state
    if old := vote_of(town, seat):
        town.wagons[old].voters.remove(seat)
        town.wagons[old].reached.pop()
        if not town.wagons[old].voters:
            del town.wagons[old]
    if target:
        town.ballots += 1
        wagon = town.wagons.setdefault(target, Wagon())
        wagon.voters.append(seat)
        wagon.reached.append(town.ballots)
    days = town.players[seat].votes
    days += [[] for _ in range(g.round - len(days))]
    days[-1] = [*days[-1], target][-MOST_KEPT:]


def lapse(g: MafiaGame, seat: SeatId) -> None:
    """Drops the votes by and on a player."""
    for voter in [voter for voter in g.state.players if vote_of(g.state, voter)]:
        if seat in (voter, vote_of(g.state, voter)):
            cast(g, voter, "")


def history(g: MafiaGame, seat: SeatId, day: int) -> list[str]:
    days = g.state.players[seat].votes
    return days[day - 1] if day <= len(days) else []
