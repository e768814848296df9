"""Saves, loads and copies positions, checking every type on the way in."""

import operator
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

import msgspec

from rules.engine.errors import RuleError
from rules.engine.model.game import AnyGame, Game
from rules.engine.model.position import AnyPosition, Position, SeatId
from rules.engine.model.ruleset import AnyRuleset, rules_of
from rules.engine.model.steps import Ask, Step, tag_of
from rules.engine.text import UserText

DecodeHook = Callable[[type, Any], Any]


class NewerSave(Exception):
    """The position was saved by a later release."""


class _Versioned(msgspec.Struct):
    version: int


def inline_text(value: Any) -> str:
    """An encoding hook for where nothing needs erasing: exports, tests and simulations."""
    if not isinstance(value, UserText):
        raise TypeError(f"{type(value).__name__} cannot be saved")
    return str(value)


def read_inline_text(kind: type, value: Any) -> UserText:
    if not isinstance(value, str):
        raise TypeError(f"Expected `str`, got `{type(value).__name__}`")
    return UserText.builtin(value)


@cache
def position_type(ruleset: AnyRuleset) -> Any:
    steps, asks = (_tagged_union(ruleset, base) for base in (Step, Ask))
    return operator.getitem(Position, (ruleset.state_type, steps, asks))  # type: ignore[call-overload]


def encode(position: AnyPosition) -> bytes:
    return msgspec.json.encode(position, enc_hook=inline_text)


def decode(ruleset: AnyRuleset, data: bytes, hook: DecodeHook = read_inline_text) -> AnyPosition:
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
    return snapshot(ruleset, position)()


def snapshot(ruleset: AnyRuleset, position: AnyPosition) -> Callable[[], AnyPosition]:
    """Call the result for a copy of the position as it is now. That is the dearer half of copying."""
    data, texts = packed(position)

    def take_back(kind: type, value: Any) -> UserText:
        return texts[value] if isinstance(value, int) else read_inline_text(kind, value)

    def restore() -> AnyPosition:
        try:
            copied: AnyPosition = msgspec.msgpack.decode(
                data, type=position_type(ruleset), dec_hook=take_back
            )
        except msgspec.ValidationError as error:
            raise RuleError(f"The state does not match its types: {error}") from error
        return copied

    return restore


def packed(saved: object) -> tuple[bytes, list[UserText]]:
    """With each typed text set aside, and its index in its place."""
    texts: list[UserText] = []

    def set_aside(value: Any) -> int:
        if not isinstance(value, UserText):
            raise TypeError(f"{type(value).__name__} cannot be saved")
        texts.append(value)
        return len(texts) - 1

    return msgspec.msgpack.encode(saved, enc_hook=set_aside), texts


def seen_by(g: AnyGame, viewer: SeatId | None) -> AnyGame:
    """The one exit for secrets: a copy of the game that holds only what `viewer` may know."""
    return concealed(g, _copy_sharing_items(rules_of(g), g.position), viewer)


def _copy_sharing_items(ruleset: AnyRuleset, position: AnyPosition) -> AnyPosition:
    lists = ruleset.long_lists(position.state)
    items = [list(each) for each in lists]
    for each in lists:
        each.clear()
    try:
        copied = copy(ruleset, position)
    finally:
        for each, kept in zip(lists, items, strict=True):
            each += kept
    for each, kept in zip(ruleset.long_lists(copied.state), items, strict=True):
        each += kept
    return copied


def concealed(g: AnyGame, position: AnyPosition, viewer: SeatId | None) -> AnyGame:
    """`seen_by`, for a caller that already has a copy of the position to give away."""
    position.agenda = []
    position.pending = [pending for pending in position.pending if pending.seat == viewer]
    for question in position.questions:
        for seat, answer in question.answers.items():
            if seat != viewer:
                answer.plain, answer.typed = {}, {}
    public = [kind.name for kind in rules_of(g).preset_kinds if kind.public]
    presets = {
        seat: {name: value for name, value in own.items() if seat == viewer or name in public}
        for seat, own in g.presets.items()
    }
    seen = Game(rules_of(g), position, g.content, presets, g.gm_seats)
    seen.room = g.room
    rules_of(g).conceal(seen, viewer)
    return seen


def _tagged_union(ruleset: AnyRuleset, base: type[Step | Ask]) -> Any:
    by_tag: dict[str, type[Step | Ask]] = {}
    for kind in (kind for kind in ruleset.steps if issubclass(kind, base)):
        if not tag_of(kind) or by_tag.setdefault(tag_of(kind), kind) is not kind:
            raise RuleError(
                f'{kind.__name__} needs a tag of its own, as in: class {kind.__name__}(..., tag="x")'
            )
    return reduce(operator.or_, by_tag.values()) if by_tag else base
