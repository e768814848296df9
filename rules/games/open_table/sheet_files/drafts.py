"""Gathers the fields of an imported character, and trims them to fit a sheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from enum import IntEnum

from rules.games.open_table.action_lines.model import SheetAction
from rules.games.open_table.rules.cast import npcs
from rules.games.open_table.rules.sheet import field_names, fields, sheet_actions, values
from rules.games.open_table.sheet_files.own_format import FiledSheet, filed
from rules.games.open_table.state import Field
from rules.kit import UserText, plural

# Short of a sheet's limits, so that its player can still add to it.
MOST_FIELDS = fields.MOST_FIELDS - 5
MOST_CHARACTERS = fields.MOST_CHARACTERS - 500
SHORTEST_LIST = 300  # Characters that a list keeps before any action is dropped.
LONGEST_LIST = 1500
COINS = {"gp": "Gold", "pp": "Platinum", "ep": "Electrum", "sp": "Silver", "cp": "Copper"}


class Need(IntEnum):
    """What is needed least is dropped first."""

    DERIVED = 0  # The table works it out from another field.
    SPARE = 1
    USEFUL = 2
    CORE = 3


def short(name: str, longest: int = npcs.LONGEST_NAME) -> str:
    """Without the marks that would end a name in a command, or make two of it."""
    return " ".join(re.sub(r"[:;,=@{}]", " ", re.sub(r"(?<=[0-9]),(?=[0-9])", "", name)).split())[
        :longest
    ].strip()


def natural(name: str) -> str:
    """`Light Crossbow` for "Crossbow, Light", and `Longsword +1` for "Longsword, +1"."""
    found = re.fullmatch(r"([^,(]+), ([^\W0-9][^,(]*?)(,? [+(].*)?", name)
    return short(f"{found[2][0].upper()}{found[2][1:]} {found[1]}{found[3] or ''}" if found else name, 60)


def few(names: Iterable[str], most: int = 4) -> str:
    listed = list(dict.fromkeys(names))
    return ", ".join(listed[:most]) + (f" and {len(listed) - most} more" if len(listed) > most else "")


def with_bonus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else dice


def _size(field: Field) -> int:
    return len(field.name) + sum(map(len, field.items))


class Draft:
    def __init__(self, name: str) -> None:
        self.name = short(name) or "Unnamed"
        self.left: list[str] = []
        self._fields: dict[str, tuple[Field, Need]] = {}
        self._lists: list[Field] = []

    def _add(self, field: Field, need: Need) -> None:
        if field.name:
            self._fields.setdefault(field.name.casefold(), (field, need))

    def has(self, name: str) -> bool:
        return short(name, fields.LONGEST_NAME).casefold() in self._fields

    def put(self, name: str, value: str | int, need: Need = Need.CORE) -> None:
        if value != "":
            self._add(values.read_value(UserText(short(name, fields.LONGEST_NAME)), str(value)), need)

    def words(self, name: str, value: str, need: Need = Need.CORE) -> None:
        if value:
            self._add(Field(UserText(name), [UserText(value)]), need)

    def bonus(self, name: str, value: int, need: Need = Need.CORE) -> None:
        self.put(name, f"{value:+}", need)

    def track(self, name: str, most: int, used: int = 0, unit: str = "", need: Need = Need.CORE) -> None:
        if most > 0:
            self.put(name, f"{min(max(most - used, 0), most)}/{most} {unit}".strip(), need)

    def listing(self, name: str, items: Iterable[str], need: Need = Need.CORE) -> None:
        if kept := [UserText(item) for item in dict.fromkeys(short(each, 70) for each in items) if item]:
            self._lists.append(field := Field(UserText(name), kept))
            self._add(field, need)

    def gear(self, things: Iterable[tuple[str, int]], coins: dict[str, int]) -> None:
        for coin, name in COINS.items():
            if coins[coin] or coin == "gp":
                self.put(name, coins[coin])
        counts = Counter[str]()
        for name, count in things:
            counts[natural(name)] += count
        self.listing("Gear", (f"{name} x{n}" if n > 1 else name for name, n in counts.items() if name and n))

    def action(self, name: str, action: SheetAction, need: Need = Need.USEFUL) -> None:
        name = short(name)
        name = f"{name} (action)" if field_names.is_known(name) else name
        field = sheet_actions.as_field(UserText(name), action)
        if sheet_actions.read(name, sheet_actions.line_of(field)):
            self._add(field, need)
        else:
            self.leave("Not read", [name])

    def leave(self, what: str, names: Iterable[str]) -> None:
        if listed := few(filter(None, map(short, names))):
            self.left.append(f"{what}: {listed}")

    def sheet(self) -> FiledSheet:
        cut = Counter[str]()
        self._shorten_lists(LONGEST_LIST, cut, always=True)
        dropped = self._drop(lambda: len(self._fields) > MOST_FIELDS)
        self._shorten_lists(SHORTEST_LIST, cut)
        dropped += self._drop(lambda: self._characters() > MOST_CHARACTERS)
        lost = [f"{plural(count, 'entry', 'entries')} of {name}" for name, count in cut.items()]
        self.left += [f"No room on a sheet for: {few([*lost, *dropped], 8)}"] if lost or dropped else []
        return FiledSheet(self.name, [filed(field) for field, _ in self._fields.values()])

    def _characters(self) -> int:
        return sum(_size(field) for field, _ in self._fields.values())

    def _shorten_lists(self, length: int, cut: Counter[str], *, always: bool = False) -> None:
        """The longest first, from its end, and no further than is needed."""
        for field in sorted(self._lists, key=_size, reverse=True):
            size = _size(field)
            wanted = length if always else max(length, size - (self._characters() - MOST_CHARACTERS))
            while size > wanted:
                size -= len(field.items.pop())
                cut[field.name] += 1

    def _drop(self, is_over: Callable[[], bool]) -> list[str]:
        dropped = []
        last_first = list(reversed(self._fields.items()))
        for key, (field, need) in sorted(last_first, key=lambda each: each[1][1]):
            if not is_over():
                break
            del self._fields[key]
            dropped += [str(field.name)] if need > Need.DERIVED else []
        return dropped
