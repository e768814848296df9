"""What a command declares, what it is given, and what it answers."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from rules.engine import Option, Picture

if TYPE_CHECKING:
    from bot.commands.framework.context import Context

LONGEST_WORDS = 4000
MOST_IN_MENU = 25


@dataclass(frozen=True)
class Caller:
    account: str
    name: str
    channel: str
    parent: str = ""  # A thread's channel.
    server: str = ""
    manager: bool = False
    receipt: int = 0  # The same for a request that is delivered twice.


@dataclass(frozen=True)
class Account:
    key: str
    name: str


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


Completer = Callable[["Context", str, Mapping[str, Any]], Awaitable[Sequence[Option]]]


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


SAY = Opt("say", "Your words, in character, quoted with the move", longest=LONGEST_WORDS, rest=True)
PUBLIC = Opt("public", "Post the spectator's version in the channel", "flag")
CONFIRM = Opt("confirm", "Go ahead without being asked", "flag")


@dataclass(frozen=True)
class Button:
    label: str
    token: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


@dataclass(frozen=True)
class Menu:
    token: str
    prompt: str
    options: Sequence[Option]
    most: int = 1
    fewest: int = 1


Row = Menu | Sequence[Button]


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    longest: int
    required: bool = True
    value: str = ""
    hint: str = ""


@dataclass(frozen=True)
class Form:
    token: str
    title: str
    fields: Sequence[Field]


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str = ""


@dataclass
class Reply:
    text: str = ""
    _: KW_ONLY
    ok: bool = True
    public: bool = False
    rows: list[Row] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    picture: Picture | None = None
    form: Form | None = None
    in_place: bool = False  # It takes the place of the private panel that was tapped.
    extras: dict[str, object] = field(default_factory=dict)  # For the local table's JSON.


Run = Callable[..., Awaitable[Reply]]


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    opts: Sequence[Opt]
    run: Run
    reads_loose_words: bool = False  # `run` shares out unnamed words itself.


def command(name: str, summary: str, *opts: Opt) -> Callable[[Run], Command]:
    return lambda run: Command(name, summary, opts, run)
