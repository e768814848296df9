"""How much one seat wants each other player gone, from its own view."""

import zlib
from collections import Counter

from rules.games.mafia.content import role_of
from rules.games.mafia.keys import Fate, Side
from rules.games.mafia.rules import chats, votes
from rules.games.mafia.rules.abilities import ABILITIES, VANILLA, Stage
from rules.games.mafia.state import Deed, MafiaGame
from rules.kit import SeatId

CERTAIN = 100
LIKELY = 20
_FOR_VOTING_OUT = {Side.MAFIA.value: -4, Side.TOWN.value: 2}


def hunch(g: MafiaGame, seat: SeatId, about: str, most: int = 4) -> int:
    """From 0 to `most`. It holds for a day or a night, so a stand-in does not dither."""
    mixed = f"{about} {g.state.players[seat].hunch} {g.round} {g.state.night}"
    return (zlib.crc32(mixed.encode()) >> 8) % (most + 1)


def _died_that_night(g: MafiaGame, seat: SeatId, deed: Deed) -> bool:
    player = g.state.players[seat]
    return player.fate is Fate.KILLED and player.died == 2 * deed.night


def evidence(g: MafiaGame, seat: SeatId) -> Counter[SeatId]:
    """What its own nights have shown."""
    found = Counter[SeatId]()
    for deed in (deed for deed in g.state.deeds if deed.actor == seat and not deed.blocked):
        if deed.ability == "inspect":
            found[deed.target] = CERTAIN if deed.finding == Side.MAFIA else -LIKELY
        elif deed.ability == "identify":
            found[deed.target] = 0 if deed.finding in (VANILLA, "jester") else LIKELY
        elif deed.ability == "track" and any(_died_that_night(g, host, deed) for host in deed.seen):
            found[deed.target] += LIKELY
        elif deed.ability == "watch" and _died_that_night(g, deed.target, deed):
            found.update(dict.fromkeys(deed.seen, LIKELY))
        elif ABILITIES[deed.ability].stage is Stage.KILL and g.state.night and deed.night == g.round - 1:
            found[deed.target] -= LIKELY  # If they live, someone is guarding them.
    return found


def record(g: MafiaGame, other: SeatId) -> int:
    """How bad their last vote of each day looks, now that some sides are known."""
    players = g.state.players
    last = (cast[-1] for cast in players[other].votes if cast)
    return sum(_FOR_VOTING_OUT.get(players[target].shown_side, 0) for target in last if target in players)


def scores(g: MafiaGame, seat: SeatId) -> dict[SeatId, int]:
    """For the other living players. By night a killer fears most those who have voted well."""
    known, partners = evidence(g, seat), chats.partners(g, seat)
    sign = -1 if g.state.night and role_of(g, seat).side is not Side.TOWN else 1
    return {
        other: -CERTAIN
        if other in partners
        else known[other]
        + sign * record(g, other)
        + (votes.history(g, other, g.round)[-1:] == [seat])
        + hunch(g, seat, other)
        for other in g.state.living
        if other != seat
    }
