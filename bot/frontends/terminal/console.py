"""Feeds the local table from a script, a pipe or a person at a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bot.frontends.terminal import output
from bot.frontends.terminal.guide import Guide, OwnCommands
from bot.frontends.terminal.session import TerminalSession
from bot.runtime.runtime import Runtime
from rules.engine.decoding import decode_lines


def _script_lines(script: Path) -> Iterator[str]:
    return decode_lines(script.read_bytes().splitlines(keepends=True))


async def _converse(session: TerminalSession, *, newcomer: bool) -> None:
    prompt, piped = None, decode_lines(sys.stdin.buffer)
    if sys.stdin.isatty():
        from bot.frontends.terminal.completion import prompt_for  # Slow to import, so scripts do without.

        prompt = prompt_for(session)

    async def ask(question: str) -> str:
        if prompt:
            return await prompt.prompt_async(question)
        print(flush=True)
        if (line := next(piped, None)) is None:
            raise EOFError
        return line.strip()

    guide = Guide(session, ask)
    with suppress(EOFError, KeyboardInterrupt):
        try:
            if newcomer:
                await guide.deal_in()
            else:
                print("Type NAME: /command, such as ann: /help. Tab completes, and Ctrl-D leaves.")
        except OwnCommands as typed:
            await guide.line(str(typed))
        while (line := (await ask(f"{session.speaker or ''}> ")).strip()) not in ("quit", "exit"):
            if not line.startswith("#"):
                await guide.line(line)


async def play(
    database: Path, script: Path | None, channel: str, seed: int | None, style: str, *, newcomer: bool = False
) -> None:
    runtime = await Runtime.open(database, time.time, seed)
    try:
        session = TerminalSession(runtime, channel, style, database.parent / "turnpost-files")
        if newcomer or (not script and sys.stdin.isatty() and style != "json"):
            await _converse(session, newcomer=newcomer)
            return
        for line in _script_lines(script) if script else decode_lines(sys.stdin.buffer):
            if line.strip() and not line.lstrip().startswith("#"):
                output.show(await session.run(line), style)
    finally:
        await runtime.close()
