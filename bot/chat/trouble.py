"""What Discord's refusals mean, and how the GM hears of those that only a person can mend."""

import discord

from bot.referee import automatic, posting
from bot.referee.referee import Referee
from bot.store.match import Match
from rules.engine import text

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005

CANNOT_POST = (
    "Turnpost cannot post in the game's channel. Grant it View Channel and Send Messages "
    "(in a thread, Send Messages in Threads). The posts are kept, and go out with the next command."
)
LOCKED = "The game's thread is locked. Unlock it; the posts are kept, and go out with the next command."
CANNOT_PIN = "Turnpost cannot pin the status block. Grant it Pin Messages in the game's channel."
NO_ROOM_TO_PIN = "Turnpost cannot pin the status block. The channel may be out of pins: unpin something."
CANNOT_ATTACH = "Turnpost cannot post pictures. Grant it Attach Files and Embed Links in the game's channel."


def cannot_post(interaction: discord.Interaction) -> bool:
    granted = interaction.app_permissions
    may_send = (
        granted.send_messages_in_threads
        if isinstance(interaction.channel, discord.Thread)
        else granted.send_messages
    )
    return bool(interaction.guild_id and granted.value and not (granted.administrator or may_send))


async def tell_gm_once(
    referee: Referee, channel: str, game: int, advice: str, *, pause: bool = False
) -> None:
    known = await referee.load(channel, game)
    if not known or advice in known.desk.told:
        return
    async with referee.change(channel, game=game) as m:
        if advice in m.desk.told:
            return
        m.desk.told.append(advice)
        if pause and m.game.started and not m.desk.paused:
            # Nobody can be told that it is their turn, so nobody may miss it.
            m.desk.paused, m.changes.status = "blocked", True
        for gm in m.desk.gms[:1]:
            m.send_mail(gm, 0, text("⚠ {}", advice))
            posting.direct(m, gm, [text("{}", advice)], fallback=text("{}", advice))


async def unblocked(referee: Referee, m: Match) -> None:
    """Posts get through again: the clocks restart, and a second outage will be reported too."""
    if m.desk.paused == "blocked" or CANNOT_POST in m.desk.told or LOCKED in m.desk.told:
        async with referee.change(m.channel, game=m.id) as m:
            m.desk.told = [advice for advice in m.desk.told if advice not in (CANNOT_POST, LOCKED)]
            if m.desk.paused == "blocked":
                automatic.resume(m)
                m.changes.status = True


async def channel_gone(referee: Referee, channel: str, game: int) -> None:
    advice = (
        f"The game's channel was deleted, so the game is paused. /game export game:{game} gives its record."
    )
    await tell_gm_once(referee, channel, game, advice, pause=True)
    await referee.store.outbox.abandon(channel)
