"""How people hear of the refusals that only they can mend."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.frontends.discord import codes
from bot.frontends.discord.frontend import address_of
from bot.protocol import Address, Blocked, Gone
from bot.referee import autoplay, posting
from bot.referee.referee import Referee
from bot.store.loaded_game import LoadedGame
from bot.workers import with_workers
from rules.engine import text

# Each is stored once the GM has been told.
CANNOT_POST = "cannot-post"
LOCKED = "locked"
CANNOT_PIN = "cannot-pin"
NO_ROOM_TO_PIN = "no-room-to-pin"
CANNOT_ATTACH = "cannot-attach"
CANNOT_MAKE_THREADS = "cannot-make-threads"
CHANNEL_GONE = "channel-gone"
POSTS_REFUSED = "posts-refused"
REMOVED = "removed"
_BLOCKING = {CANNOT_POST, LOCKED, POSTS_REFUSED, REMOVED}
_KEPT = "The posts are kept, and go out with the next command."

ADVICE = {
    CANNOT_POST: (
        "Turnpost cannot post in the game's channel. Grant it View Channel and Send Messages "
        f"(in a thread, Send Messages in Threads). To add it to a private thread, mention it there. {_KEPT}"
    ),
    LOCKED: f"The game's thread is locked. Unlock it. {_KEPT}",
    POSTS_REFUSED: (
        "Discord refuses even Turnpost's plainest posts in the game's channel, so the game is paused. "
        f"Check the server's AutoMod rules and its number of active threads. {_KEPT}"
    ),
    REMOVED: (
        "Turnpost was removed from the game's server, so the game is paused. Invite it again, and give any "
        "command in the game's channel. /game export game:{game} gives its record."
    ),
    CANNOT_PIN: "Turnpost cannot pin the status block. Grant it Pin Messages in the game's channel.",
    NO_ROOM_TO_PIN: "Turnpost cannot pin the status block. The channel may be out of pins: unpin something.",
    CANNOT_ATTACH: "Turnpost cannot post pictures. Grant it Attach Files and Embed Links in the game's channel.",
    CANNOT_MAKE_THREADS: (
        "Turnpost cannot make threads, so scenes and team chats do without. For later ones, grant it "
        "Create Public Threads, Create Private Threads and Send Messages in Threads in the game's channel."
    ),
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


async def warning_for(referee: Referee, interaction: discord.Interaction) -> str:
    """For a player whose command works in a channel where the game's posts will not."""
    granted, channel = interaction.app_permissions, interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    may_send = granted.send_messages_in_threads if thread else granted.send_messages
    if not interaction.guild_id or granted.administrator or (granted.view_channel and may_send):
        return ""

    async def has_game() -> bool:
        with suppress(Exception):  # The answer matters more than a warning on it.
            game = await referee.load_at(address_of(interaction.channel_id))
            return bool(game and not game.over)
        return False

    if not await with_workers(has_game()):
        return ""
    needed = f"View Channel and Send Messages{' in Threads' if thread else ''}"
    if thread and thread.is_private():
        advice = f"Add it by mentioning it here. It also needs {needed}."
        return f"⚠ Turnpost cannot post in this private thread. {advice} {_KEPT}"
    return f"⚠ Turnpost cannot post in the game's channel. Grant it {needed}. {_KEPT}"


def thread_warning(saved: Sequence[LoadedGame], interaction: discord.Interaction) -> str:
    """For a GM who has just opened a scene that will not get its thread."""
    granted = interaction.app_permissions
    rooms = (post.room for game in saved for post in game.changes.posts if post.room)
    for room in (room for room in rooms if room.errand == "open" and room.has_turns):
        may_create = granted.create_private_threads if room.private else granted.create_public_threads
        if not (granted.administrator or (may_create and granted.send_messages_in_threads)):
            return f"⚠ {ADVICE[CANNOT_MAKE_THREADS]}"
    return ""


def why_blocked(error: discord.HTTPException) -> str:
    if error.code == codes.THREAD_LOCKED:
        return LOCKED
    return CANNOT_POST if error.status == 403 else POSTS_REFUSED


def _told(game: LoadedGame) -> list[str]:
    return [
        next((key for part, key in _STORED_SENTENCES.items() if part in old), old) for old in game.meta.told
    ]


async def tell_gm_once(referee: Referee, game_id: int, key: str, *, pause: bool = False) -> None:
    await with_workers(_tell_gm_once(referee, game_id, key, pause))


async def _tell_gm_once(referee: Referee, game_id: int, key: str, pause: bool) -> None:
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


def is_blocked(game: LoadedGame) -> bool:
    told = _told(game)
    return CHANNEL_GONE not in told and (game.meta.paused == "blocked" or not _BLOCKING.isdisjoint(told))


async def unblocked(referee: Referee, game_id: int) -> None:
    """Posts get through again: the clocks restart, and a second outage will be reported too."""

    async def resume() -> None:
        async with referee.change(game_id) as game:
            game.meta.told = [key for key in _told(game) if key not in _BLOCKING]
            if game.meta.paused == "blocked":
                autoplay.resume(game)
                game.changes.status = True

    await with_workers(resume())


async def lost_channel(
    client: discord.Client, referee: Referee, address: Address, game_id: int, error: discord.HTTPException
) -> Blocked | None:
    """What to raise if the channel was deleted, which pauses its game, or its server has removed the bot."""
    if error.code == codes.UNKNOWN_CHANNEL:
        await tell_gm_once(referee, game_id, CHANNEL_GONE, pause=True)
        await referee.store.outbox.abandon(address)
        return Blocked()
    if error.code not in (codes.NO_ACCESS, codes.UNKNOWN_SERVER):
        return None
    # A server that is only down stays in the client's list.
    game = await with_workers(referee.load(game_id))
    has_left = client.is_ready() and game and game.server and not client.get_guild(int(game.server))
    return Gone() if has_left or error.code == codes.UNKNOWN_SERVER else None
