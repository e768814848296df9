"""The top of `/turn`: all that someone who was last here three days ago has forgotten."""

from collections.abc import Iterator

from rules.games.mafia.content import role_of
from rules.games.mafia.keys import Side
from rules.games.mafia.rules import ending, votes, wording
from rules.games.mafia.rules.abilities import ability_of
from rules.games.mafia.state import MafiaGame
from rules.games.mafia.views import count, status
from rules.kit import SeatId, Text, text


def _tonight(g: MafiaGame, seat: SeatId) -> Iterator[Text]:
    player, kill, ability = g.state.players[seat], g.state.kill, ability_of(g, seat)
    if ability:
        yield wording.order_for_tonight(g, seat)
    if kill:
        yield text("🗡️ The kill: {} goes after **{}**.", g.seat(kill.by), g.seat(kill.target))
    elif role_of(g, seat).side is Side.MAFIA:
        yield wording.NO_KILL
    if player.ready:
        yield wording.READY
        yield text("Dawn comes once everyone is ready, or at the deadline.")
    else:
        yield text("Tap **Ready** (`/mafia ready`) when you need no more of the night. Nobody sees who has.")
    if player.target or kill:
        yield text("Orders can be changed until dawn.")


def _today(g: MafiaGame, seat: SeatId) -> Iterator[Text]:
    vote = votes.vote_of(g.state, seat)
    yield text("🗳️ You vote for **{}**.", wording.name(g, vote)) if vote else text("🗳️ You are not voting.")
    yield from count.wagons(g)


def panel(g: MafiaGame, seat: SeatId) -> list[Text]:
    lines = [*wording.role_lines(g, seat), *status.findings(g, seat)]
    if g.state.players[seat].alive:
        return [*lines, *(_tonight if g.state.night else _today)(g, seat)]
    won = [wording.WON_EARLY] if ending.has_won_early(g, seat) else []
    dead = text("🪦 You are dead: {}. **Team chat** reaches the other dead.", status.fate(g, seat))
    return [dead, *won, *lines]
