"""Factions, areas and powers. The built-in ones are a pack like any other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from rules.games.anima.content.charts import ELEMENTS, GLOSSARY
from rules.kit import Refusal, data_bytes, packs, quote

COLUMNS = (
    *("type", "name", "common", "boss", "vulnerabilities"),
    *("effect", "cost", "amount", "element", "condition", "for"),
)
MOST_OF_A_TYPE = 100
LONGEST_NAME = 30
ALL = "all"
# What each effect does, in the words of its entry in /rules. Its fields are the cells that it needs.
EFFECTS = {
    "attack": "{cost} charge with a strike: +{amount} dice, and it is {element}",
    "force": "{cost} charge for each extra die on a strike, up to {amount}",
    "affliction": "an action and {cost} charge: an enemy is {condition}",
    "boon": "an action and {cost} charge: you or an ally is {condition}",
    "heal": "an action and {cost} charge: you or an ally heals {amount}",
    "blast": "an action and {cost} charge: strike all enemies with {element}, +{amount} dice, 1 wound at most",
    "drain": "an action and {cost} charge: each enemy loses {amount} charge and is {condition}",
    "guard": "{cost} charge: +{amount} defence against one strike, for you or an ally",
    "ward": "+{amount} defence against {element}",
    "boost": "a strike may use {amount} more strike dice",
    "stamina": "{amount} more action dice, and 1 more from catching your breath",
    "toughness": "+{amount} wound capacity",
    "resilience": "+{amount} defence",
}
ACTION_EFFECTS = ("affliction", "boon", "heal", "blast", "drain")
IN_THE_STATS = ("toughness", "resilience")


@dataclass(frozen=True)
class Power:
    name: str
    effect: str
    cost: int
    amount: int
    element: str
    condition: str
    users: str  # anyone, heroes or bosses

    @property
    def is_boss(self) -> bool:
        return self.users == "bosses"

    @property
    def for_sale(self) -> bool:
        return self.users != "heroes"

    @property
    def summary(self) -> str:
        return EFFECTS[self.effect].format_map(vars(self))


@dataclass(frozen=True)
class PriceList:
    """A faction or an area, with the powers that are cheap there. Only a faction has vulnerabilities."""

    name: str
    common: tuple[str, ...]
    boss: tuple[str, ...]
    vulnerabilities: tuple[str, ...] = ()


@dataclass(frozen=True)
class Content:
    factions: Mapping[str, PriceList]
    areas: Mapping[str, PriceList]
    powers: Mapping[str, Power]

    @property
    def hero_powers(self) -> list[Power]:
        return [power for power in self.powers.values() if not power.is_boss]


@cache
def builtin() -> Content:
    return read_pack(data_bytes("rules.games.anima", "data/pack.csv"))


def read_pack(data: bytes) -> Content:
    rows: dict[str, dict[str, packs.Row]] = {"faction": {}, "area": {}, "power": {}}
    for row in packs.read_rows(data, COLUMNS, ("type", "name")):
        kind = row.word("type", rows)
        name = row.text("name", required=True, longest=LONGEST_NAME)
        _check_name(row, kind, name, rows[kind])
        rows[kind][name] = row
    if not rows["faction"]:
        raise Refusal("A pack needs at least one row whose type is faction. Nothing was loaded.")
    powers = {name: _power(name, row) for name, row in rows["power"].items()} or builtin().powers
    factions = {
        name: PriceList(name, *_listed(row, powers), _vulnerabilities(row))
        for name, row in rows["faction"].items()
    }
    areas = {name: PriceList(name, *_listed(row, powers)) for name, row in rows["area"].items()}
    return Content(factions, areas, powers)


def _check_name(row: packs.Row, kind: str, name: str, earlier: Mapping[str, packs.Row]) -> None:
    if len(earlier) == MOST_OF_A_TYPE:
        raise row.wrong("type", f"a pack holds at most {MOST_OF_A_TYPE} rows of the type {kind}.")
    for other, first in earlier.items():
        if other.casefold() == name.casefold():
            raise row.wrong("name", f"{quote(name)} is in row {first.number} too. Rename one.")
    if kind == "power" and (name.casefold() in (ALL, *ELEMENTS) or any(mark in name for mark in ",;|")):
        raise row.wrong("name", f"{quote(name)} would be misread in a list of powers. Rename it.")


def _power(name: str, row: packs.Row) -> Power:
    effect = row.word("effect", EFFECTS)

    def needs(column: str) -> bool:
        return f"{{{column}}}" in EFFECTS[effect]

    users = row.word("for", ("anyone", "heroes", "bosses"), "heroes" if effect in IN_THE_STATS else "anyone")
    if effect in IN_THE_STATS and users != "heroes":
        raise row.wrong("for", f"a foe's stats include {effect} already, so this must be heroes.")
    return Power(
        name,
        effect,
        row.whole("cost", 1, 6) if needs("cost") else 0,
        row.whole("amount", 1, 6) if needs("amount") else 0,
        row.word("element", ELEMENTS, None if needs("element") else ""),
        row.word("condition", GLOSSARY.conditions) if needs("condition") else "",
        users,
    )


def _listed(row: packs.Row, powers: Mapping[str, Power]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(dict.fromkeys(_named(row, "common", powers))), tuple(
        dict.fromkeys(_named(row, "boss", powers))
    )


def _fitting(column: str, powers: Mapping[str, Power]) -> list[Power]:
    return [power for power in powers.values() if power.for_sale and power.is_boss == (column == "boss")]


def _named(row: packs.Row, column: str, powers: Mapping[str, Power]) -> Iterator[str]:
    """An element stands for all its powers, and `all` for every power."""
    fitting = _fitting(column, powers)
    for word in row.words(column, [ALL, *ELEMENTS, *powers]):
        if word in powers and powers[word] not in fitting:
            raise row.wrong(
                column, f"{quote(word)} is for {powers[word].users}, so it cannot be listed here."
            )
        yield from (power.name for power in fitting if word in (ALL, power.element, power.name))


def _vulnerabilities(row: packs.Row) -> tuple[str, ...]:
    found = row.words("vulnerabilities", list(GLOSSARY.vulnerabilities))
    if len(found) != 6:
        raise row.wrong("vulnerabilities", f"it needs six, for 0 to 5 successes, and has {len(found)}.")
    return tuple(found)


def write_pack(content: Content) -> bytes:
    powers = (
        {"type": "power", "for": power.users} | {key: value or "" for key, value in vars(power).items()}
        for power in content.powers.values()
    )
    lists = (
        {
            "type": kind,
            "name": prices.name,
            "common": _cell("common", prices.common, content),
            "boss": _cell("boss", prices.boss, content),
            "vulnerabilities": "; ".join(prices.vulnerabilities),
        }
        for kind, named in (("faction", content.factions), ("area", content.areas))
        for prices in named.values()
    )
    return packs.write_rows(COLUMNS, [*lists, *powers])


def _cell(column: str, names: tuple[str, ...], content: Content) -> str:
    """`all` goes on covering the powers that a table adds to the file."""
    every = tuple(power.name for power in _fitting(column, content.powers))
    return ALL if len(names) > 2 and names == every else "; ".join(names)
