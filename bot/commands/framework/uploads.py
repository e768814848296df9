"""Fetches a file that came with a command, and makes an action's files ready for its order."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager

from bot.commands.framework.context import Context
from bot.commands.framework.request import Upload
from bot.render.escape import clean
from bot.render.images import LONGEST_JPEG_SIDE, LONGEST_SIDE, image_name, shrunk
from bot.store.loaded_game import LoadedGame
from bot.workers import leave_loop, on_loop
from rules.engine import Action, Order, Refusal, UserText, order
from rules.engine.model.files import FileReader

Attach = Callable[[LoadedGame, Order], Order]


async def read_upload(upload: Upload, largest: int, what: str) -> bytes:
    if upload.size > largest:
        raise Refusal(
            f"A {what} holds at most {largest // 1_000_000} MB, and that file has {upload.size:,} bytes."
        )
    return await on_loop(upload.read)()


@asynccontextmanager
async def received(ctx: Context, action: Action, sent: Mapping[str, Upload]) -> AsyncIterator[Attach]:
    """Around the move: reads its files under the quotas, and gives what puts them into its order."""
    async with ctx.counted_as_heavy(for_server=True):
        await leave_loop(long=True)
        kept = {
            param.key: await _to_keep(ctx, param.upload, sent[param.name])
            for param in action.params
            if param.upload and param.name in sent
        }

        def attach(game: LoadedGame, move: Order) -> Order:
            stored = {
                key: game.keep_file(each, game.actor) if isinstance(each, bytes) else each
                for key, each in kept.items()
            }
            game.changes.read_bytes = sum(len(each) for each in kept.values() if isinstance(each, str))
            files = order(action.name, **stored)
            return Order(move.action, move.plain | files.plain, move.typed | files.typed)

        async with ctx.within_quota(max(sum(map(len, kept.values())), 1)):
            yield attach


async def _to_keep(ctx: Context, reader: FileReader, upload: Upload) -> UserText | bytes:
    data = await read_upload(upload, reader.largest, reader.noun)
    if reader.read:
        return UserText(clean(reader.read(data)))
    image_name(data)
    async with ctx.referee.one_at_a_time("portraits"):  # The largest picture takes 270 MB to decode.
        if not shrunk(data, 16):
            raise Refusal(
                f"That picture is damaged, or larger than {LONGEST_SIDE:,} pixels a side "
                f"({LONGEST_JPEG_SIDE:,} as a JPEG). Save it again or shrink it, and send the new file."
            )
    return data
