"""`/gm scene`: which scene a GM means by the commands that they give outside its thread."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands.framework import rooms
from bot.commands.framework.context import Context, need_gm, need_seat
from bot.commands.framework.declaration import Opt, command
from bot.commands.framework.reply import Reply
from bot.store.loaded_game import LoadedGame
from rules.engine import Option, Refusal
from rules.engine.names import find, suggest


def _scenes(game: LoadedGame) -> dict[str, str]:
    """Each name with its key."""
    seat = game.seat_of(game.actor)
    open_to = (room for room in game.rooms if room.players is not None and seat in room.audience)
    return {rooms.MAIN: ""} | {room.name: room.key for room in open_to}


async def _complete(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    need_gm(game := await ctx.look())
    return suggest(typed, [Option(name) for name in _scenes(game)])


def _pick(game: LoadedGame, key: str) -> None:
    game.meta.focus[game.actor] = key
    assignment = game.meta.seats[need_seat(game)]
    assignment.stamp = -abs(assignment.stamp) - 1  # A panel of the last scene must not act in this one.


@command(
    "gm scene",
    "Say which scene you mean, where it has no thread",
    Opt("name", "A scene, or Main", required=True, rest=True, complete=_complete),
)
async def scene(ctx: Context, name: str) -> Reply:
    async with ctx.change(gm=True) as game:
        if len(scenes := _scenes(game)) == 1:
            raise Refusal("This game has no scene but the main one, so there is none to pick.")
        _pick(game, scenes[name := find(name, scenes, "scene")])
    return ctx.reply("Your commands in the game's channel are now for **{}**.", name)


async def follow_button(ctx: Context, seen: LoadedGame, key: str) -> None:
    """A GM who taps the turn button of a post in the game's channel means that post's scene."""
    is_other = seen.actor in seen.meta.gms and key != seen.room and key in _scenes(seen).values()
    if is_other and ctx.caller.address == seen.address:
        async with ctx.change(gm=True) as game:
            _pick(game, key)


COMMANDS = [scene]
