"""Feeds the local table from a script, a pipe or a person at a terminal."""

import sys
import time
from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.commands import registry
from bot.frontends.terminal import lines, output
from bot.frontends.terminal.guide import Guide, OwnCommands
from bot.frontends.terminal.session import TerminalSession
from bot.runtime.runtime import Runtime
from rules.engine import Refusal
from rules.engine.decoding import decode_lines
from rules.engine.orders import split_named


class _Completer(Completer):
    def __init__(self, session: TerminalSession) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = lines.split_speaker(document.text_before_cursor)[1]
        for name, command in registry.commands().items():
            if typed and f"/{name}".startswith(typed):
                yield Completion(f"/{name} ", -len(typed), display_meta=command.help)

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        for completion in self.get_completions(document, complete_event):
            yield completion
        speaker, typed = lines.split_speaker(document.text_before_cursor)
        with suppress(Refusal):
            command, rest = lines.find_command(typed)
            named = split_named(rest, [opt.name for opt in command.opts])[1]
            word = document.get_word_before_cursor(WORD=True)
            for opt in command.opts:
                if opt.name not in named and opt.name.startswith(word) and typed != f"/{command.name}" + word:
                    yield Completion(f"{opt.name}:", -len(word), display_meta=opt.help)
                if [opt.name] == list(named)[-1:] and document.text_before_cursor.endswith(
                    value := named[opt.name]
                ):
                    caller = self._session.caller(speaker or self._session.speaker or "?")
                    for choice in (choice for choice in opt.choices if choice.startswith(value)):
                        yield Completion(choice, -len(value))
                    for option in await self._session.dispatcher.complete(caller, opt, value, named):
                        yield Completion(option.value, -len(value), option.name, option.detail)


def _script_lines(script: Path) -> Iterator[str]:
    return decode_lines(script.read_bytes().splitlines(keepends=True))


async def _converse(session: TerminalSession, *, newcomer: bool) -> None:
    prompt = PromptSession[str](completer=_Completer(session)) if sys.stdin.isatty() else None
    piped = decode_lines(sys.stdin.buffer)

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
