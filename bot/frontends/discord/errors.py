"""What Discord's refusals mean, and how the GM hears of those that only a person can mend."""

import discord

from bot.referee import autoplay, posting
from bot.referee.referee import Referee
from bot.store.loaded_game import LoadedGame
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
    referee: Referee, channel: str, game_id: int, advice: str, *, pause: bool = False
) -> None:
    known = await referee.load(channel, game_id)
    if not known or advice in known.meta.told:
        return
    async with referee.change(channel, game_id=game_id) as game:
        if advice in game.meta.told:
            return
        game.meta.told.append(advice)
        if pause and game.current.started and not game.meta.paused:
            # Nobody can be told that it is their turn, so nobody may miss it.
            game.meta.paused, game.changes.status = "blocked", True
        for gm in game.meta.gms[:1]:
            game.send_mail(gm, 0, text("⚠ {}", advice))
            posting.direct(game, gm, [text("{}", advice)], fallback=text("{}", advice))


async def unblocked(referee: Referee, game: LoadedGame) -> None:
    """Posts get through again: the clocks restart, and a second outage will be reported too."""
    if game.meta.paused == "blocked" or CANNOT_POST in game.meta.told or LOCKED in game.meta.told:
        async with referee.change(game.channel, game_id=game.id) as game:
            game.meta.told = [advice for advice in game.meta.told if advice not in (CANNOT_POST, LOCKED)]
            if game.meta.paused == "blocked":
                autoplay.resume(game)
                game.changes.status = True


async def channel_gone(referee: Referee, channel: str, game: int) -> None:
    advice = (
        f"The game's channel was deleted, so the game is paused. /game export game:{game} gives its record."
    )
    await tell_gm_once(referee, channel, game, advice, pause=True)
    await referee.store.outbox.abandon(channel)
