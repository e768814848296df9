"""What Discord's refusals mean, and how the GM hears of those that only a person can mend."""

import discord

from bot.protocol import Address
from bot.referee import autoplay, posting
from bot.referee.referee import Referee
from bot.store.loaded_game import LoadedGame
from rules.engine import text

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005

# Each is stored once the GM has been told.
CANNOT_POST = "cannot-post"
LOCKED = "locked"
CANNOT_PIN = "cannot-pin"
NO_ROOM_TO_PIN = "no-room-to-pin"
CANNOT_ATTACH = "cannot-attach"
CHANNEL_GONE = "channel-gone"

ADVICE = {
    CANNOT_POST: (
        "Turnpost cannot post in the game's channel. Grant it View Channel and Send Messages "
        "(in a thread, Send Messages in Threads). The posts are kept, and go out with the next command."
    ),
    LOCKED: "The game's thread is locked. Unlock it; the posts are kept, and go out with the next command.",
    CANNOT_PIN: "Turnpost cannot pin the status block. Grant it Pin Messages in the game's channel.",
    NO_ROOM_TO_PIN: "Turnpost cannot pin the status block. The channel may be out of pins: unpin something.",
    CANNOT_ATTACH: "Turnpost cannot post pictures. Grant it Attach Files and Embed Links in the game's channel.",
    CHANNEL_GONE: "The game's channel was deleted, so the game is paused. /game export game:{game} gives its record.",
}
# Schema 1 stored the advice itself. These find the key, and stay as they are whatever is reworded above.
_STORED_SENTENCES = {
    "post in the game": CANNOT_POST,
    "thread is locked": LOCKED,
    "Grant it Pin": CANNOT_PIN,
    "out of pins": NO_ROOM_TO_PIN,
    "post pictures": CANNOT_ATTACH,
    "was deleted": CHANNEL_GONE,
}


def cannot_post(interaction: discord.Interaction) -> bool:
    granted = interaction.app_permissions
    may_send = (
        granted.send_messages_in_threads
        if isinstance(interaction.channel, discord.Thread)
        else granted.send_messages
    )
    return bool(interaction.guild_id and granted.value and not (granted.administrator or may_send))


def _told(game: LoadedGame) -> list[str]:
    return [
        next((key for part, key in _STORED_SENTENCES.items() if part in old), old) for old in game.meta.told
    ]


async def tell_gm_once(referee: Referee, game_id: int, key: str, *, pause: bool = False) -> None:
    known = await referee.load(game_id)
    if not known or key in _told(known):
        return
    async with referee.change(game_id) as game:
        if key in _told(game):
            return
        game.meta.told.append(key)
        if pause and game.current.started and not game.meta.paused:
            # Nobody can be told that it is their turn, so nobody may miss it.
            game.meta.paused, game.changes.status = "blocked", True
        advice = ADVICE[key].format(game=game_id)
        for gm in game.meta.gms[:1]:
            game.send_mail(gm, 0, text("⚠ {}", advice))
            posting.direct(game, gm, [text("{}", advice)], fallback=text("{}", advice))


async def unblocked(referee: Referee, game: LoadedGame) -> None:
    """Posts get through again: the clocks restart, and a second outage will be reported too."""
    if game.meta.paused == "blocked" or {CANNOT_POST, LOCKED}.intersection(_told(game)):
        async with referee.change(game.id) as game:
            game.meta.told = [key for key in _told(game) if key not in (CANNOT_POST, LOCKED)]
            if game.meta.paused == "blocked":
                autoplay.resume(game)
                game.changes.status = True


async def channel_gone(referee: Referee, address: Address, game_id: int) -> None:
    await tell_gm_once(referee, game_id, CHANNEL_GONE, pause=True)
    await referee.store.outbox.abandon(address)
