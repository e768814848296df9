"""Fetches a file that came with a command."""

from bot.commands.framework.request import Upload
from bot.workers import on_loop
from rules.engine import Refusal


async def read_upload(upload: Upload, largest: int, what: str) -> bytes:
    if upload.size > largest:
        raise Refusal(
            f"A {what} holds at most {largest // 1_000_000} MB, and that file has {upload.size:,} bytes."
        )
    return await on_loop(upload.read)()
