"""What a command declares. Every front end builds its own form of it from this."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from bot.commands.framework.context import Context
from bot.commands.framework.reply import Reply
from rules.engine import Option

LONGEST_WORDS = 4000

Completer = Callable[[Context, str, Mapping[str, Any]], Awaitable[Sequence[Option]]]


@dataclass(frozen=True)
class Opt:
    name: str
    help: str
    kind: Literal["text", "number", "flag", "user", "channel", "file"] = "text"
    _: KW_ONLY
    required: bool = False
    choices: Sequence[str] = ()
    complete: Completer | None = None
    longest: int = 200
    rest: bool = False  # Typed without its name, it takes all the remaining words.


SAY = Opt("say", "Your words, in character", longest=LONGEST_WORDS, rest=True)
PUBLIC = Opt("public", "Post the spectator's version in the channel", "flag")
CONFIRM = Opt("confirm", "Go ahead without being asked", "flag")


Run = Callable[..., Awaitable[Reply]]
# A quick command stays on the event loop while its input and its game are small. A heavy one has a quota.
Cost = Literal["quick", "ordinary", "heavy"]


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    opts: Sequence[Opt]
    run: Run
    reads_loose_words: bool = False  # `run` shares out unnamed words itself.
    cost: Cost = "ordinary"


def command(name: str, summary: str, *opts: Opt, cost: Cost = "ordinary") -> Callable[[Run], Command]:
    return lambda run: Command(name, summary, opts, run, cost=cost)
