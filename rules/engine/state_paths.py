"""Reads and edits the state by dotted path, for `/gm show` and `/gm set`."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import astuple

from rules.engine import codec
from rules.engine.errors import Refusal
from rules.engine.legal import has_a_move
from rules.engine.model.game import AnyGame
from rules.engine.model.position import AnyPosition, SeatId
from rules.engine.model.ruleset import rules_of
from rules.engine.names import Fit, as_options, closest, find, quote
from rules.engine.state_ranges import out_of_range
from rules.engine.text import UserText

_SCALARS = frozenset({str, int, bool, float, type(None)})


class _Fields(dict[str, Any]):
    """A struct's fields, to which no key can be added."""


def tree(g: AnyGame) -> Any:
    """The state as dicts, lists and scalars. For one part of it, `locate` in `g.state` is far quicker."""
    return _expand(g.state)


def _opened(value: Any) -> Any:
    """One level of its JSON, as a new dict or list, with the fields that saving leaves out at their default."""
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, msgspec.Struct):
        config, parts = value.__struct_config__, astuple(value)
        if config.array_like:
            return list(parts) if config.tag is None else [config.tag, *parts]
        fields = _Fields({config.tag_field: config.tag} if config.tag_field else ())
        fields.update(zip(value.__struct_encode_fields__, parts, strict=True))
        return fields
    if isinstance(value, dict):
        return type(value)((str(msgspec.to_builtins(key)), part) for key, part in value.items())
    return value


def _expand(value: Any) -> Any:
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is UserText:
        return str(value)
    opened = _opened(value)
    if isinstance(opened, list):
        return list(map(_expand, opened))
    if not isinstance(opened, dict):
        return msgspec.to_builtins(value)
    for key, part in opened.items():
        if type(part) not in _SCALARS:
            opened[key] = _expand(part)
    return opened


def children(node: Any) -> dict[str, Any]:
    node = _opened(node)
    if isinstance(node, list):
        return {str(index): item for index, item in enumerate(node)}
    return node if isinstance(node, dict) else {}


def locate(root: Any, path: str, *, adding: bool = False) -> tuple[str, Any]:
    """The path as the state spells it, and its value. With `adding`, it may end in a table's new key.

    `root` is a state, or its `tree`.
    """
    node, spelt, rest = root, list[str](), path.strip(". ")
    while rest:
        below = children(node)
        is_table = isinstance(node, dict) and not isinstance(node, _Fields)
        is_new = is_table and "." not in rest and closest(rest, as_options(below))[0] is not Fit.EXACT
        if adding and is_new:
            return ".".join([*spelt, rest]), None
        if not below:
            raise Refusal(f"{'.'.join(spelt)} has no parts, so {quote(rest)} names nothing.")
        # A key may itself hold a dot, as in "Mr. Trick".
        whole = max((key for key in below if f"{rest}.".startswith(f"{key}.")), key=len, default=None)
        typed = whole or rest.partition(".")[0]
        key = whole or find(typed, below, f"part of {'.'.join(spelt) or 'the state'}")
        node, rest = below[key], rest[len(typed) + 1 :]
        spelt.append(key)
    return ".".join(spelt), _expand(node)


def paths(node: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every path, the shallow ones first. Each is made only when it is asked for."""
    level = [(prefix, node)]
    while level:
        above, level = level, []
        for path, item in above:
            for key, child in children(item).items():
                found = f"{path}.{key}".lstrip("."), child
                yield found
                if type(child) not in _SCALARS:
                    level.append(found)


def holds_new_text(g: AnyGame) -> bool:
    return any(each.id is None for each in codec.packed(g.state)[1])


def is_secret(g: AnyGame, path: str, viewer: SeatId | None = None) -> bool:
    try:
        seen = codec.seen_by(g, viewer).state
        return locate(seen, path, adding=True) != locate(g.state, path, adding=True)
    except Refusal:
        return True


def edited(g: AnyGame, path: str, typed: str) -> AnyPosition:
    """A copy of the position with one value changed. Refused unless the game can go on from it."""
    path, old = locate(g.state, path, adding=True)
    if not path:
        raise Refusal("Name one part of the state. /gm show lists them.")
    texts: list[UserText] = []

    def set_aside(value: UserText) -> dict[str, int]:
        texts.append(value)
        return {"$words": len(texts) - 1}

    def take_back(kind: type, value: Any) -> UserText:
        if isinstance(value, dict) and "$words" in value:
            return texts[int(value["$words"])]
        return UserText(codec.read_inline_text(kind, value))

    raw = _opened(g.position)
    raw["state"] = _with_value(g.state, path, _read_value(typed, old))
    try:
        position = codec.decode(rules_of(g), msgspec.json.encode(raw, enc_hook=set_aside), take_back)
    except msgspec.ValidationError as error:
        if problem := out_of_range(rules_of(g).state_type, raw["state"]):
            raise Refusal(f"That would break the game: {problem}") from None
        reason = str(error).partition(" - at ")[0].replace("`", "")
        raise Refusal(f"{quote(typed)} does not fit {path}. {reason}.") from None
    if problem := _first_problem(g.with_position(position)):
        raise Refusal(f"That would break the game: {problem}")
    return position


def _with_value(node: Any, path: str, value: Any) -> Any:
    """Only what lies along the path is opened. The rest is shared."""
    node = _opened(node)
    key = max((key for key in children(node) if f"{path}.".startswith(f"{key}.")), key=len, default=path)
    slot = int(key) if isinstance(node, list) else key
    node[slot] = value if key == path else _with_value(node[slot], path[len(key) + 1 :], value)
    return node


def _read_value(typed: str, old: Any) -> Any:
    if isinstance(old, bool):
        return {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}.get(
            typed.casefold(), str(typed)
        )
    try:
        value = msgspec.json.decode(str(typed))
    except (msgspec.DecodeError, RecursionError):
        is_list = isinstance(old, list)
        return [part.strip() for part in typed.split(",") if part.strip()] if is_list else str(typed)
    return str(typed) if isinstance(old, str) and not isinstance(value, str | None) else value


def _first_problem(g: AnyGame) -> str | None:
    try:
        if problem := next(iter(rules_of(g).problems(g)), None):
            return problem
        public = codec.seen_by(g, None)
        rules_of(g).headline(public)
        rules_of(g).sheets(public, None)
        rules_of(g).picture(public, None)
        stuck = [seat for seat in g.waiting() if not has_a_move(g, seat)]
    except Exception:
        # A GM may type anything, and whatever the views cannot show, the rules cannot run on.
        return "the rules know no such value there. /gm show gives examples of ones that they do."
    if stuck:
        return f"{g.seat(stuck[0]).character} would have no legal move."
    return None if g.waiting() or g.ending or rules_of(g).is_endless(g) else "nobody would have a turn."
