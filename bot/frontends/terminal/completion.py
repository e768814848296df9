"""The prompt of a person at a terminal, where Tab completes commands, options and values."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.commands import registry
from bot.frontends.terminal import lines
from bot.frontends.terminal.session import TerminalSession
from bot.frontends.typed import find_command
from rules.engine import Refusal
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
            command, rest = find_command(typed)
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


def prompt_for(session: TerminalSession) -> PromptSession[str]:
    return PromptSession(completer=_Completer(session))
