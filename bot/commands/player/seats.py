"""The option that names a player, shared by several commands."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands.framework.context import Context
from bot.commands.framework.declaration import Opt
from bot.referee import seating
from rules.engine import Option
from rules.engine.names import suggest


async def complete_player(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    return suggest(typed, seating.seat_options(await ctx.look()))


PLAYER = Opt("player", "A character or player in this game", required=True, complete=complete_player)
ANY_PLAYER = Opt("player", "A character or player in this game", complete=complete_player)
