"""What the lobby's own buttons and menus do, and Rematch."""

from collections.abc import Mapping, Sequence

from bot.commands.framework.context import Context
from bot.commands.framework.reply import Reply
from bot.commands.lobby import opening, rematch, seats, set_up
from bot.documents.tokens import Token
from bot.workers import leave_loop
from rules.engine import Refusal

VERBS = ("new", "rematch", "seat", "setup", "offer", "how")


async def handle(
    ctx: Context, token: Token, values: Sequence[str], fields: Mapping[str, str] | None
) -> Reply:
    await leave_loop()
    picked = next(iter(values), "")
    if token.verb == "new":
        return await opening.pick_game(ctx, token, picked)
    if token.verb == "rematch":
        return await rematch.rematch(ctx, token.game_id)
    game = await ctx.look()
    if token.game_id != game.id:
        raise Refusal("That lobby belongs to an earlier game. /status shows the one here now.")
    if token.verb == "seat":
        return await seats.pick(ctx, picked)
    if token.verb == "setup" and fields is not None:
        return await set_up.typed(ctx, token, fields.get("value", ""))
    if token.verb == "setup":
        return await set_up.tapped(ctx, game, token, values)
    if token.verb == "offer":
        return await set_up.take_offer(ctx, game, token)
    if token.verb == "how":
        return seats.how_to_play(game)
    raise Refusal("That button is out of date. /status shows the game.")
