"""A stand-in's moves.

By day every role moves at the same moments: at dawn, and again once everyone has voted. Until then none
casts a hammer. By night each gives its orders and is ready at once.
"""

from rules.games.mafia.actions import targets
from rules.games.mafia.ai import suspicion
from rules.games.mafia.content import role_of, theme_of
from rules.games.mafia.keys import NOBODY, Side
from rules.games.mafia.rules import chats, votes
from rules.games.mafia.rules.abilities import ability_of
from rules.games.mafia.state import MafiaGame
from rules.kit import Order, SeatId, Stream, order

_FIRST_PULL, _LAST_PULL = 1, 5  # How much each vote on a wagon draws another.


def _aimed(g: MafiaGame, action: str, target: str) -> Order:
    return order(action, target=targets.values(g)[target])


def _first_vote(g: MafiaGame, seat: SeatId) -> str:
    town = g.state
    is_last = votes.not_voting(town) == [seat]
    wishes = {
        target: score + _FIRST_PULL * votes.count(town, target)
        for target, score in suspicion.scores(g, seat).items()
    }
    wishes |= {NOBODY: -suspicion.LIKELY // 2, seat: -2 * suspicion.CERTAIN}
    allowed = [target for target in wishes if is_last or not votes.would_hammer(town, target)]
    return max(allowed, key=wishes.__getitem__)


def _second_vote(g: MafiaGame, seat: SeatId) -> str:
    """A wagon at least as large that it can live with, a player who is likely guilty, or the same again."""
    town, own = g.state, votes.vote_of(g.state, seat)
    wishes = {
        target: score + _LAST_PULL * (votes.count(town, target) - (target == own))
        for target, score in suspicion.scores(g, seat).items()
        if score >= suspicion.LIKELY
        or (score > -suspicion.LIKELY // 2 and votes.count(town, target) >= votes.count(town, own))
    }
    return max(wishes, key=wishes.__getitem__, default=own)


def _night_target(g: MafiaGame, seat: SeatId) -> SeatId | None:
    scores, role = suspicion.scores(g, seat), role_of(g, seat)
    if role.ability == "kill" and role.side is Side.TOWN and g.round == 1:
        return None  # A shot in the dark mostly hits a friend.
    if role.ability in ("protect", "watch"):
        return min(scores, key=scores.__getitem__)
    known = [deed.target for deed in g.state.deeds if deed.actor == seat and deed.finding]
    spared = [*chats.partners(g, seat), *([g.state.kill.target] if g.state.kill else [])]
    return max(
        (each for each in scores if each not in (*known, *spared)), key=scores.__getitem__, default=None
    )


def _night_move(g: MafiaGame, seat: SeatId) -> Order:
    if role_of(g, seat).side is Side.MAFIA and not g.state.kill:
        scores = suspicion.scores(g, seat)
        return _aimed(g, "kill", max(scores, key=scores.__getitem__))
    if ability_of(g, seat) and not g.state.players[seat].target and (target := _night_target(g, seat)):
        return _aimed(g, "act", target)
    return order("ready")


def wants_to_move(g: MafiaGame, seat: SeatId) -> bool:
    """It reads no role."""
    town, player = g.state, g.state.players[seat]
    if town.night or not player.alive:
        return player.alive and not player.ready
    if not votes.vote_of(town, seat):
        return True
    return not player.reconsidered and not votes.not_voting(town)


def sensible(g: MafiaGame, seat: SeatId) -> Order:
    if g.state.night:
        return _night_move(g, seat)
    return _aimed(g, "vote", (_second_vote if votes.vote_of(g.state, seat) else _first_vote)(g, seat))


def abstain(g: MafiaGame, seat: SeatId) -> Order:
    """A vote that has been cast stands."""
    return order("ready") if g.state.night else _aimed(g, "vote", votes.vote_of(g.state, seat) or NOBODY)


def at_random(g: MafiaGame, seat: SeatId, luck: Stream) -> Order:
    """Votes that favour no role, and a kill each night outside the team: the play whose odds are known exactly."""
    town = g.state
    others = [other for other in town.living if other != seat]
    if not town.night:
        return _aimed(g, "vote", luck.choice(town.living))
    if role_of(g, seat).side is Side.MAFIA and not town.kill:
        return _aimed(
            g, "kill", luck.choice([each for each in others if each not in chats.partners(g, seat)])
        )
    if ability_of(g, seat) and not town.players[seat].target and luck.below(4):
        return _aimed(g, "act", luck.choice(others))
    return order("ready")


def remark(g: MafiaGame, seat: SeatId, move: Order) -> str:
    """The same lines for every role, each in its turn."""
    target = targets.meant(g, move.args["target"]) if move.action == "vote" else NOBODY
    remarks = theme_of(g).remarks
    return (
        ""
        if target in (NOBODY, seat, votes.vote_of(g.state, seat))
        else remarks[g.state.ballots % len(remarks)]
    )
