"""The top of `/turn`: all that someone who was last here three days ago has forgotten."""

from collections.abc import Iterator

from rules.games.mafia.content import role_of
from rules.games.mafia.keys import Side
from rules.games.mafia.rules import ending, votes, wording
from rules.games.mafia.rules.abilities import ability_of
from rules.games.mafia.state import MafiaGame
from rules.games.mafia.views import count, status
from rules.kit import GM, Piece, SeatId, Text, join, text


def _tonight(g: MafiaGame, seat: SeatId) -> Iterator[Text]:
    player, kill, ability = g.state.players[seat], g.state.kill, ability_of(g, seat)
    if ability and player.target:
        yield text("🌙 Tonight you {} **{}**.", ability.verb, g.seat(player.target))
    elif ability:
        yield text("🌙 You have **no order** yet. Tap **Use ability** to {} someone.", ability.verb)
    if kill:
        yield text("🗡️ The kill: {} goes after **{}**.", g.seat(kill.by), g.seat(kill.target))
    elif role_of(g, seat).side is Side.MAFIA:
        yield text("🗡️ Your team has ordered **no kill** yet.")
    if player.ready:
        yield text("✅ You are ready. Dawn comes once everyone is, or at the deadline.")
    else:
        yield text("Tap **Ready** when you need no more of the night. Nobody sees who has.")


def _today(g: MafiaGame, seat: SeatId) -> Iterator[Text]:
    vote = votes.vote_of(g.state, seat)
    yield text("🗳️ You vote for **{}**.", wording.name(g, vote)) if vote else text("🗳️ You are not voting.")
    yield from count.wagons(g)


def _for_the_gm(g: MafiaGame) -> Iterator[Text]:
    for seat in g.state.living:
        player, kill, ability = g.state.players[seat], g.state.kill, ability_of(g, seat)
        parts: list[Piece] = [wording.identity(g, seat)]
        if ability and player.target:
            parts.append(text("to {} {}", ability.verb, g.seat(player.target)))
        if kill and kill.by == seat:
            parts.append(text("to kill {}", g.seat(kill.target)))
        yield text("**{}** {}{}", g.seat(seat), join(parts, " · "), " · ready" if player.ready else "")
    yield from count.wagons(g)
    yield text("You hold no seat. `/gm skip` ends the phase, and `/gm remove` puts a player out.")


def panel(g: MafiaGame, seat: SeatId) -> list[Text]:
    if seat == GM:
        return list(_for_the_gm(g))
    lines = [*wording.role_lines(g, seat), *status.findings(g, seat)]
    if g.state.players[seat].alive:
        return [*lines, *(_tonight if g.state.night else _today)(g, seat)]
    won = [text("🏆 **You have won.**")] if ending.has_won_early(g, seat) else []
    dead = text("🪦 You are dead: {}. **Team chat** reaches the other dead.", status.fate(g, seat))
    return [dead, *won, *lines]
