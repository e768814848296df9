"""Saves, loads and copies positions, checking every type on the way in."""

import operator
from collections.abc import Callable, Iterator
from functools import cache, reduce
from typing import Any

import msgspec

from rules.engine.errors import RuleError
from rules.engine.game import AnyGame, Game
from rules.engine.position import AnyPosition, Position, SeatId
from rules.engine.ruleset import AnyRuleset
from rules.engine.steps import Ask, Step
from rules.engine.text import Words

DecodeHook = Callable[[type, Any], Any]


class NewerSave(Exception):
    """The position was saved by a later release."""


class _Versioned(msgspec.Struct):
    version: int


def inline_words(words: Any) -> str:
    """An encoding hook for where nothing needs erasing: exports, tests and simulations."""
    if not isinstance(words, Words):
        raise TypeError(f"{type(words).__name__} cannot be saved")
    return str(words)


def read_inline_words(kind: type, value: Any) -> Words:
    if not isinstance(value, str):
        raise TypeError(f"Expected `str`, got `{type(value).__name__}`")
    return Words.builtin(value)


@cache
def position_type(ruleset: AnyRuleset) -> Any:
    package = type(ruleset).__module__.rpartition(".")[0] + "."
    steps, asks = (
        reduce(
            operator.or_, [kind for kind in _family(base) if kind.__module__.startswith(package)] or [base]
        )
        for base in (Step, Ask)
    )
    return operator.getitem(Position, (ruleset.state_type, steps, asks))  # type: ignore[call-overload]


def encode(position: AnyPosition) -> bytes:
    return msgspec.json.encode(position, enc_hook=inline_words)


def decode(ruleset: AnyRuleset, data: bytes, hook: DecodeHook = read_inline_words) -> AnyPosition:
    version = msgspec.json.decode(data, type=_Versioned).version
    if version > ruleset.version:
        raise NewerSave(f"{ruleset.name} format {version}")
    if version < ruleset.version:
        raw = msgspec.json.decode(data)
        for step in range(version, ruleset.version):
            ruleset.migrate(raw, step)
        data = msgspec.json.encode(raw | {"version": ruleset.version})
    position: AnyPosition = msgspec.json.decode(data, type=position_type(ruleset), dec_hook=hook)
    return position


def copy(ruleset: AnyRuleset, position: AnyPosition) -> AnyPosition:
    words: list[Words] = []

    def set_aside(value: Any) -> int:
        inline_words(value)
        words.append(value)
        return len(words) - 1

    def take_back(kind: type, value: Any) -> Words:
        return words[value] if isinstance(value, int) else read_inline_words(kind, value)

    data = msgspec.msgpack.encode(position, enc_hook=set_aside)
    try:
        copied: AnyPosition = msgspec.msgpack.decode(data, type=position_type(ruleset), dec_hook=take_back)
    except msgspec.ValidationError as error:
        raise RuleError(f"The state does not match its types: {error}") from error
    return copied


def seen_by(g: AnyGame, viewer: SeatId | None) -> AnyGame:
    """The one exit for secrets: a copy of the game that holds only what `viewer` may know."""
    position = copy(g.ruleset, g.position)
    position.agenda = []
    position.pending = [pending for pending in position.pending if pending.seat == viewer]
    for question in position.questions:
        for seat, answer in question.answers.items():
            if seat != viewer:
                answer.plain, answer.typed = {}, {}
    public = [kind.name for kind in g.ruleset.standing_orders if kind.public]
    orders = {
        seat: {name: value for name, value in own.items() if seat == viewer or name in public}
        for seat, own in g.orders.items()
    }
    seen = Game(g.ruleset, position, g.content, orders, g.gm_seats)
    g.ruleset.conceal(seen, viewer)
    return seen


def _family(base: type[object]) -> Iterator[type]:
    for kind in base.__subclasses__():
        yield kind
        yield from _family(kind)
