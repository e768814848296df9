"""Describes the ranges that a state's types declare. msgspec's own error names one bound, and no table's key."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import inspect


def out_of_range(state_type: type, state: Any) -> str | None:
    """The first number in `state`, given as dicts and lists, that its type does not allow."""
    return next(_problems(inspect.type_info(state_type), state, ""), None)


def _problems(kind: inspect.Type, value: Any, path: str) -> Iterator[str]:
    match kind:
        case inspect.Metadata():
            yield from _problems(kind.type, value, path)
        case inspect.UnionType():
            for member in kind.types:
                yield from _problems(member, value, path)
        case inspect.IntType() if type(value) is int:
            low = kind.ge if kind.gt is None else kind.gt + 1
            high = kind.le if kind.lt is None else kind.lt - 1
            if (low is not None and value < low) or (high is not None and value > high):
                yield f"{path} {_range(low, high)}."
        case _:
            for key, part_kind, part in _parts(kind, value):
                yield from _problems(part_kind, part, f"{path}.{key}".lstrip("."))


def _parts(kind: inspect.Type, value: Any) -> Iterable[tuple[str | int, inspect.Type, Any]]:
    match kind, value:
        case inspect.StructType(array_like=False), dict() if value.get(kind.tag_field) == kind.tag:
            return [(field.encode_name, field.type, value.get(field.encode_name)) for field in kind.fields]
        case inspect.StructType(array_like=True), list() if kind.tag is None or value[:1] == [kind.tag]:
            first = 0 if kind.tag is None else 1
            return zip(range(first, len(value)), (f.type for f in kind.fields), value[first:], strict=False)
        case inspect.DictType(), dict():
            return [(key, kind.value_type, part) for key, part in value.items()]
        case inspect.CollectionType(), list():
            return [(index, kind.item_type, part) for index, part in enumerate(value)]
        case inspect.TupleType(), list():
            return zip(range(len(value)), kind.item_types, value, strict=False)
    return ()


def _range(low: int | None, high: int | None) -> str:
    if high is None:
        return f"must be {low:,} or more"
    return f"must be {high:,} or less" if low is None else f"runs from {low:,} to {high:,}"
