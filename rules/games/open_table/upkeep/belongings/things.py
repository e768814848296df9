"""Finds what a sheet carries: entries of its lists, counted numbers such as `Arrows 20`, and weapons."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.games.open_table.rules.sheet import field_names, fields, lists, sheet_actions, values
from rules.games.open_table.state import Field
from rules.games.open_table.upkeep.belongings import coins
from rules.kit import UserText

_BAG = re.compile(
    r"\b(?:gear|items?|loot|inventory|inv|equipment|pack|backpack|bag|pouch|pockets?|weapons|potions|scrolls"
    r"|treasure|possessions|belongings|carried|carrying|stuff|supplies|consumables|valuables|stash|tools)\b",
    re.IGNORECASE,
)
_NO_THING = re.compile(
    r"\b(?:name|class|race|ancestry|species|heritage|background|traits|features|size|type|age|height|weight"
    r"|spells?|cantrips|slots?|uses|dc|save|level|dice|focus|ki|points|passive|proficienc\w+|actions?|notes?"
    r"|exhaustion|stress|speed)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Thing:
    name: UserText
    count: int
    field: Field
    kept_as: Literal["entry", "number", "line"]


@lru_cache(maxsize=2048)
def is_bag(name: str) -> bool:
    return bool(_BAG.search(name)) and not _NO_THING.search(name)


@lru_cache(maxsize=2048)
def _may_hold_things(name: str) -> bool:
    return is_bag(name) or not (field_names.is_known(name) or _NO_THING.search(name) or coins.kind_of(name))


def entries(field: Field) -> list[UserText] | None:
    """None unless it is a list. `Gear: 2 torches, rope` is one, though it was read as a number."""
    if field.amount is None:
        return None if field.layout == "prose" else field.items
    if not (field.items and field.most is None and is_bag(field.name)) or coins.kind_of(field.items[0]):
        return None
    return [UserText(f"{fields.figure(field)} {field.items[0]}"), *field.items[1:]]


def _is_counted(field: Field) -> bool:
    unit = "".join(field.items[:1])
    is_stat = field.signed or values.bonus_of(field) is not None or unit.startswith(("%", "per "))
    return field.amount is not None and not is_stat and not coins.kind_of(unit)


def carried(held: Sequence[Field], *, any_list: bool = False) -> Iterator[Thing]:
    """`any_list` also gives weapons' lines, and lists whose names do not show that they hold things."""
    for field in held:
        if field.layout == "prose" or not _may_hold_things(field.name):
            continue
        listed, in_bag = entries(field), is_bag(field.name)
        if listed is None and _is_counted(field):
            yield Thing(field.name, field.amount or 0, field, "number")
        elif not in_bag and any_list and is_line(field):
            yield Thing(field.name, 1, field, "line")
        elif listed and (in_bag or any_list):
            for name, count in map(lists.counted, listed):
                if not coins.kind_of(name):
                    yield Thing(UserText(name), 1 if count is None else count, field, "entry")


def is_line(field: Field) -> bool:
    """An action, or a saved roll."""
    if not field.items or field.most is not None:
        return False
    line = sheet_actions.line_of(field)
    return bool(re.match(r"[0-9]*d[0-9]", line) or sheet_actions.read(field.name, line))


def singular(name: str) -> str:
    return re.sub(r"(?<=[hsx])es\b|s\b", "", name.casefold())


def attached(held: Sequence[Field], thing: Thing) -> list[Field]:
    """What goes with it: the line that says what it does, and the track of its uses."""
    name = singular(thing.name)
    lines = [f for f in held if singular(f.name.partition(" (")[0]) == name and is_line(f)]
    lines = lines or ([thing.field] if thing.kept_as == "line" else [])
    return lines + [f for f in held if f.most and singular(f.name) in (f"{name} use", f"{name} charge")]
