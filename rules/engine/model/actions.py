"""An action is declared once. Its slash command, menus, `/do` words and help all derive from that."""

import inspect
import keyword
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from functools import cached_property
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from rules.engine.errors import Refusal, RuleError
from rules.engine.model.files import Download, FileReader
from rules.engine.model.game import AnyGame
from rules.engine.model.position import GM, SeatId
from rules.engine.names import Option, as_options
from rules.engine.text import UserText

Args = Mapping[str, Any]  # The parameters settled so far, as the effect would get them.
Options = Callable[[AnyGame, SeatId, Args], Iterable[Option | str]]  # As `(g, seat, args)`.
Effect = Callable[..., None]


def python_name(name: str) -> str:
    """An option's name as a function takes it: `as` arrives as `as_`."""
    return f"{name}_" if keyword.iskeyword(name) else name.replace("-", "_")


class Kind(Enum):
    """What a `Param` takes, and so what its effect gets."""

    CHOICE = "choice"  # One option's value.
    MANY = "many"  # A list of values, typed with commas. Repeats are let through.
    NUMBER = "number"  # An int within `low` and `high`, and among the options if there are any.
    TEXT = "text"  # Any `UserText`. Options only suggest.
    FLAG = "flag"  # A bool.


@dataclass(frozen=True)
class Param:
    """One parameter of an action. `options` are its legal values: a list, or a function of the seat's view.

    `names` gives every public name that could ever be legal: option values, labels or aliases. With it
    `/do` checks a later order before the earlier ones have run, and a refusal can tell an illegal name
    from an unknown one. Leave it out only if the options cannot grow within a turn.

    `parse` gets the typed text first. It returns a value, or None to go on to the options, or
    refuses with a better reason than "not possible now".

    With `upload` it takes a file, which only its slash command can bring: no panel asks for it, and no
    line can spell it. So an action that requires one is never among the offered moves.

    Not promised: `unless`, `key`, `noun`, `is_typed`.
    """

    name: str
    help: str
    options: Options | Sequence[Option | str] = ()
    _: KW_ONLY
    kind: Kind = Kind.CHOICE
    required: bool = True
    names: Callable[[AnyGame], Iterable[Option | str]] | Sequence[Option | str] | None = None
    parse: Callable[[AnyGame, SeatId, Args, str], str | None] | None = None
    free_form: bool = False  # People name these as they go, so a later order is judged only in its turn.
    low: int = 0
    high: int = 1_000_000
    longest: int = 200  # Past 200 characters, the pop-up form has room for paragraphs.
    in_panel: bool = True  # False keeps a rare optional parameter from costing everyone a tap.
    on_board: bool = False  # It is a place, so the panel shows the game's picture while it is chosen.
    upload: FileReader | None = None
    unless: str = ""  # A typed command that gives this other parameter may leave it out.

    @property
    def key(self) -> str:
        """Its name in an order. An upload's is one that nobody can type, so nobody can forge what was read."""
        return f"@{self.name}" if self.upload else self.name

    def each_option(self, g: AnyGame, seat: SeatId, args: Args) -> Iterable[Option | str]:
        """Its options now, as they were declared."""
        if self.kind is Kind.FLAG and not self.options:
            return ("yes", "no")
        return self.options(g, seat, args) if callable(self.options) else self.options

    def legal(self, g: AnyGame, seat: SeatId, args: Args) -> list[Option]:
        """Its options now, each as an `Option`."""
        return as_options(self.each_option(g, seat, args))

    def vocabulary(self, g: AnyGame) -> list[Option]:
        """Its `names`, each as an `Option`."""
        return as_options(self.names(g) if callable(self.names) else self.names or ())

    @property
    def noun(self) -> str:
        """What a refusal calls it."""
        return "name" if self.name in ("who", "to", "for", "from", "with", "by", "on") else self.name

    @property
    def is_typed(self) -> bool:
        """Whether a panel needs a pop-up form for it, rather than a menu."""
        return self.kind is Kind.TEXT or (self.kind is Kind.NUMBER and not self.options)


@dataclass(frozen=True, slots=True)
class Forecast:
    """What to expect of a move, with the choices made so far. Each is a short sentence, or empty."""

    odds: str = ""
    warning: str = ""  # Only if it can kill, trap or throw away a win. The panel then asks again.


Forecaster = Callable[[AnyGame, SeatId, Args], Forecast]


@dataclass(frozen=True)
class Action:
    """What `action` makes, and a ruleset lists in `actions`. Its fields are that function's arguments.

    Not promised: `makes_file`, `shows_card`, `needs_command`.
    """

    name: str  # One word, or a group and a word: "deck draw".
    help: str
    effect: Effect
    params: Sequence[Param] = ()
    _: KW_ONLY
    blocked_reason: Callable[[AnyGame, SeatId], str | None] | None = None
    note: Callable[[AnyGame, SeatId], str] | None = None
    forecast: Forecaster | None = None
    label: str = ""
    aliases: Sequence[str] = ()
    off_turn: bool = False
    anytime: bool = False
    lobby: bool = False
    gm: bool = False
    seatless: bool = False
    by_bots: bool = True
    makes_file: Callable[..., Download] | None = None  # Set by `download`.
    shows_card: bool = False  # Set by `show_card`.

    @cached_property
    def needs_command(self) -> bool:
        """Whether only its own slash command can give it, since it is no move or takes a file."""
        takes_file = any(param.upload and param.required for param in self.params)
        return bool(self.makes_file) or self.shows_card or takes_file

    @property
    def title(self) -> str:
        """What its button says."""
        return self.label or self.name.replace("-", " ").capitalize()


def action(
    name: str,
    help: str,  # noqa: A002
    *params: Param,
    blocked_reason: Callable[[AnyGame, SeatId], str | None] | None = None,
    note: Callable[[AnyGame, SeatId], str] | None = None,
    forecast: Forecaster | None = None,
    label: str = "",
    aliases: Sequence[str] = (),
    off_turn: bool = False,
    anytime: bool = False,
    lobby: bool = False,
    gm: bool = False,
    seatless: bool = False,
    by_bots: bool = True,
) -> Callable[[Effect], Action]:
    """Declares `effect(t, seat, **params)`. Optional parameters that were left out are not passed.

    A parameter named after a Python keyword arrives with an underscore: `with_`. The effect may
    raise `Refusal`, and then nothing has happened.

    blocked_reason: why the seat cannot do this now, as a sentence, or None.
    note:     odds or a price, shown beside the action in the panel.
    forecast: the odds and any warning, once every required parameter is chosen.
    off_turn: also open to seats whose turn it is not.
    anytime:  off-turn, and also while a question holds up the game.
    lobby:    also open before the start.
    gm:       for GMs alone, seated or not.
    seatless: also open to a GM with no seat, who acts as `GM`.
    by_bots:  False keeps it from random play, as for conceding.
    """

    def declare(effect: Effect) -> Action:
        declared = Action(
            name,
            help,
            effect,
            params,
            blocked_reason=blocked_reason,
            note=note,
            forecast=forecast,
            label=label,
            aliases=aliases,
            off_turn=off_turn or anytime,
            anytime=anytime,
            lobby=lobby,
            gm=gm,
            seatless=seatless or gm,
            by_bots=by_bots,
        )
        check_effect(declared)
        return declared

    return declare


def download(name: str, help: str, *params: Param) -> Callable[[Callable[..., Download]], Action]:  # noqa: A002
    """Declares `make(g, seat, **params)`, which gives its caller a private file and is no move.

    It gets the caller's view, and works in the lobby and after the end too.
    """

    def declare(make: Callable[..., Download]) -> Action:
        declared = Action(name, help, lambda *_, **__: None, params, seatless=True, makes_file=make)
        check_effect(declared)
        return declared

    return declare


def show_card(name: str, help: str) -> Action:  # noqa: A002
    """Declares a command that shows anyone the ruleset's `live_card`. It is no move."""
    return Action(name, help, lambda *_: None, seatless=True, shows_card=True)


_PASSED_AS: dict[Kind, type] = {
    Kind.CHOICE: str,
    Kind.MANY: list,
    Kind.NUMBER: int,
    Kind.TEXT: UserText,
    Kind.FLAG: bool,
}


def _passed_as(param: Param) -> type:
    return UserText if param.upload and param.upload.read else _PASSED_AS[param.kind]


def check_effect(declared: Action) -> None:
    """Finds, as the game loads, a mismatch that would otherwise fault in the middle of a move."""
    if problem := next(_mismatches(declared), None):
        raise RuleError(f"The action “{declared.name}” does not fit its function: {problem}.")


def _signature(effect: Callable[..., object]) -> inspect.Signature:
    try:
        return inspect.signature(effect, eval_str=True)
    except NameError:  # An annotation names something that only a type checker imports.
        return inspect.signature(effect)


def _mismatches(declared: Action) -> Iterator[str]:
    signature = _signature(declared.makes_file or declared.effect)
    try:
        leading = signature.bind_partial(None, None).arguments
    except TypeError:
        yield "it must take the game and the seat first"
        return
    names = [python_name(param.name) for param in declared.params]
    yield from (f"`{name}` would be given twice" for name in names if [*leading, *names].count(name) > 1)
    rest = [each for each in signature.parameters.values() if each.name not in leading]
    takes_any = any(each.kind is each.VAR_KEYWORD for each in rest)
    by_name = {each.name: each for each in rest if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)}
    for param in declared.params:
        found = by_name.pop(python_name(param.name), None)
        if not found or found.kind is found.POSITIONAL_ONLY:
            if found or not takes_any:
                yield f"it takes no `{python_name(param.name)}`"
        elif not param.required and found.default is found.empty:
            yield f"`{found.name}` is optional, so it needs a default"
        elif not _accepts(found.annotation, passed := _passed_as(param)):
            yield f"`{found.name}` arrives as {passed.__name__}, which its annotation rules out"
    for name, left in by_name.items():
        if left.default is left.empty:
            yield f"no Param gives it `{name}`"


def _accepts(annotation: Any, passed: type) -> bool:
    origin = get_origin(annotation) or annotation
    if origin in (Union, UnionType):
        return any(_accepts(each, passed) for each in get_args(annotation))
    if origin is Annotated:
        return _accepts(get_args(annotation)[0], passed)
    if origin is Literal:
        return all(isinstance(value, passed) for value in get_args(annotation))
    if origin in (Any, inspect.Parameter.empty) or not isinstance(origin, type):
        return True
    if not (items := get_args(annotation)):
        return issubclass(passed, origin)
    # Only a list has items: a str is a sequence too, but not of the names that `Sequence[str]` means.
    return passed is list and issubclass(list, origin) and _accepts(items[0], str)


@dataclass(frozen=True)
class Preset:
    """What players call a standing order, under `/orders`. Rules read it with `preset` or `preset_list`.

    Not promised: `param`.
    """

    name: str
    help: str  # Say what happens when it is not set.
    options: Options | Sequence[Option | str]
    _: KW_ONLY
    many: bool = False  # It takes several of its options.
    one_round: bool = False  # `next_round` clears it.
    public: bool = False  # Setting it is announced, and every view may read it.

    @property
    def param(self) -> Param:
        """A ruleset's `options` are never asked about a GM with no seat."""
        kind = Kind.MANY if self.many else Kind.CHOICE
        return Param("value", self.help, self._options_of_seat, kind=kind, parse=_refuse_seatless)

    def _options_of_seat(self, g: AnyGame, seat: SeatId, args: Args) -> Iterable[Option | str]:
        if seat == GM:
            return ()
        return self.options(g, seat, args) if callable(self.options) else self.options


def _refuse_seatless(g: AnyGame, seat: SeatId, args: Args, typed: str) -> None:
    if seat == GM:
        raise Refusal("Standing orders belong to a seat, and you hold none.")


@dataclass(frozen=True)
class Offer:
    """A value that the lobby recommends, with a button for the GM."""

    value: str
    label: str  # The button's: "Faster game".
    why: str  # One sentence.


@dataclass(frozen=True)
class GameOption:
    """A rule variant for `/game new options:`. The first value is the default.

    read:    lets it take any text. It gives the value to store, or raises `Refusal`. `values` then only suggest.
    private: the bot shows its value to nobody. The ruleset may, and `g.hide_option` keeps it from a view.
    """

    name: str
    help: str
    values: Sequence[str] = ("off", "on")
    offer: Offer | None = None
    _: KW_ONLY
    read: Callable[[str], str] | None = None
    private: bool = False
