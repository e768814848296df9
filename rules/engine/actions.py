"""An action is declared once. Its slash command, menus, `/do` words and help all derive from that."""

import keyword
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import Any

from rules.engine.game import AnyGame
from rules.engine.names import Option, as_options
from rules.engine.position import SeatId

Args = Mapping[str, Any]  # The parameters settled so far, as the effect would get them.
Options = Callable[[AnyGame, SeatId, Args], Iterable[Option | str]]
Effect = Callable[..., None]


def python_name(name: str) -> str:
    """An option's name as a function takes it: `as` arrives as `as_`."""
    return name.replace("-", "_") + "_" * keyword.iskeyword(name)


class Kind(Enum):
    CHOICE = "choice"  # One option's value.
    MANY = "many"  # A list of values, typed with commas. Repeats are let through.
    NUMBER = "number"  # An int within `low` and `high`, and among the options if there are any.
    TEXT = "text"  # Any `Words`. Options only suggest.
    FLAG = "flag"  # A bool.


@dataclass(frozen=True)
class Param:
    """`names` gives every public name that could ever be legal: option values, labels or aliases.

    With it `/do` checks a later order before the earlier ones have run, and a refusal can tell an
    illegal name from an unknown one. Leave it out only if the options cannot grow within a turn.

    `parse` gets the typed text first. It returns a value, or None to go on to the options, or
    refuses with a better reason than "not possible now".
    """

    name: str
    help: str
    options: Options | Sequence[Option | str] = ()
    _: KW_ONLY
    kind: Kind = Kind.CHOICE
    required: bool = True
    names: Callable[[AnyGame], Iterable[Option | str]] | Sequence[Option | str] | None = None
    parse: Callable[[AnyGame, SeatId, Args, str], str | None] | None = None
    made_up: bool = False  # People name these as they go, so a later order is judged only in its turn.
    low: int = 0
    high: int = 1_000_000
    longest: int = 200  # Past 200 characters, the pop-up form has room for paragraphs.
    in_panel: bool = True  # False keeps a rare optional parameter from costing everyone a tap.

    def each_option(self, g: AnyGame, seat: SeatId, args: Args) -> Iterable[Option | str]:
        if self.kind is Kind.FLAG and not self.options:
            return ("yes", "no")
        return self.options(g, seat, args) if callable(self.options) else self.options

    def legal(self, g: AnyGame, seat: SeatId, args: Args) -> list[Option]:
        return as_options(self.each_option(g, seat, args))

    def vocabulary(self, g: AnyGame) -> list[Option]:
        return as_options(self.names(g) if callable(self.names) else self.names or ())

    @property
    def noun(self) -> str:
        """What a refusal calls it."""
        return "name" if self.name in ("who", "to", "for", "from", "with", "by", "on") else self.name

    @property
    def is_typed(self) -> bool:
        """Whether a panel needs a pop-up form for it, rather than a menu."""
        return self.kind is Kind.TEXT or (self.kind is Kind.NUMBER and not self.options)


@dataclass(frozen=True)
class Action:
    name: str  # One word, or a group and a word: "deck draw".
    help: str
    effect: Effect
    params: Sequence[Param] = ()
    _: KW_ONLY
    barred: Callable[[AnyGame, SeatId], str | None] | None = None
    note: Callable[[AnyGame, SeatId], str] | None = None
    label: str = ""
    aliases: Sequence[str] = ()
    off_turn: bool = False
    anytime: bool = False
    lobby: bool = False
    gm: bool = False
    seatless: bool = False
    by_bots: bool = True

    @property
    def title(self) -> str:
        return self.label or self.name.replace("-", " ").capitalize()


def action(
    name: str,
    help: str,  # noqa: A002
    *params: Param,
    barred: Callable[[AnyGame, SeatId], str | None] | None = None,
    note: Callable[[AnyGame, SeatId], str] | None = None,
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

    barred:   why the seat cannot do this now, as a sentence, or None.
    note:     odds or a price, shown beside the action in the panel.
    off_turn: also open to seats whose turn it is not.
    anytime:  off-turn, and also while a question holds up the game.
    lobby:    also open before the start.
    gm:       for GMs alone, seated or not.
    seatless: also open to a GM with no seat, who acts as `GM`.
    by_bots:  False keeps it from random play, as for conceding.
    """

    def declare(effect: Effect) -> Action:
        return Action(
            name,
            help,
            effect,
            params,
            barred=barred,
            note=note,
            label=label,
            aliases=aliases,
            off_turn=off_turn or anytime,
            anytime=anytime,
            lobby=lobby,
            gm=gm,
            seatless=seatless or gm,
            by_bots=by_bots,
        )

    return declare


@dataclass(frozen=True)
class StandingOrder:
    """A private instruction under `/orders`. Rules read it with `standing` or `standing_list`."""

    name: str
    help: str  # Say what happens when it is not set.
    options: Options | Sequence[Option | str]
    _: KW_ONLY
    many: bool = False
    one_round: bool = False
    public: bool = False  # Setting it is announced, and every view may read it.

    @property
    def param(self) -> Param:
        return Param("value", self.help, self.options, kind=Kind.MANY if self.many else Kind.CHOICE)


@dataclass(frozen=True)
class GameOption:
    """A rule variant for `/game new options:`. The first value is the default."""

    name: str
    help: str
    values: Sequence[str] = ("off", "on")
