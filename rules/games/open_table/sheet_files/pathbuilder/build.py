"""A build's level, abilities and proficiencies, and the totals that follow from them."""

from functools import cache

from msgspec import Struct

from rules.games.open_table.rules.sheet.values import usual_bonus
from rules.games.open_table.sheet_files.nodes import Node
from rules.kit import load_toml

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SAVES = {"Fortitude": "con", "Reflex": "dex", "Will": "wis"}
SKILLS = {
    "Acrobatics": "dex",
    "Arcana": "int",
    "Athletics": "str",
    "Crafting": "int",
    "Deception": "cha",
    "Diplomacy": "cha",
    "Intimidation": "cha",
    "Medicine": "wis",
    "Nature": "wis",
    "Occultism": "int",
    "Performance": "cha",
    "Religion": "wis",
    "Society": "int",
    "Stealth": "dex",
    "Survival": "wis",
    "Thievery": "dex",
}


class Armour(Struct, array_like=True):
    ac: int
    dex_cap: int
    check_penalty: int
    strength: int  # The bonus that lifts the penalty.


class Equipment(Struct):
    weapons: dict[str, str]
    armour: dict[str, Armour]
    hardness: dict[str, int]


@cache
def equipment() -> Equipment:
    return load_toml(__package__, "equipment.toml", Equipment)


def key(words: str) -> str:
    """Some exports have a stray space inside a key or a name."""
    return words.replace(" ", "").casefold()


def without_spaces(value: object, depth: int = 5) -> object:
    """In its keys."""
    if depth and isinstance(value, dict):
        return {name.replace(" ", ""): without_spaces(each, depth - 1) for name, each in value.items()}
    return [without_spaces(each, depth - 1) for each in value] if depth and isinstance(value, list) else value


def rune_grade(rune: Node) -> int:
    """1 for a striking or resilient rune, 2 for a greater one and 3 for a major one."""
    name = key(rune.text)
    return 3 if "major" in name else 2 if "greater" in name else int(bool(name))


class Build:
    def __init__(self, root: Node) -> None:
        self.root = root
        self.level = self["level"].needed(1, 30)
        self.bonuses = {name: usual_bonus(self["abilities"][name].needed(1, 40)) for name in ABILITIES}
        self.feats = [feat.at(0).text for feat in self["feats"]]
        self.specials = [special.text for special in self["specials"]]
        self._talents = set(map(key, [*self.feats, *self.specials]))
        self._ranks = {key(name): rank for name, rank in self["proficiencies"].pairs()}
        self._mods = {key(name): mods for name, mods in self["mods"].pairs()}
        worn = [each for each in self["armor"] if each["worn"]]
        self.shield = next((each for each in worn if key(each["prof"].text) == "shield"), None)
        self.armour = next((each for each in worn if key(each["prof"].text) != "shield"), None)
        name = key(self.armour["name"].text) if self.armour else "unarmored"
        self.armour_kind = next(
            (
                kind
                for known, kind in equipment().armour.items()
                if name in (key(known), key(f"{known}armor"))
            ),
            None,
        )

    def __getitem__(self, name: str) -> Node:
        return self.root[name]

    def has(self, talent: str) -> bool:
        return key(talent) in self._talents

    def attribute(self, name: str) -> int:
        return self["attributes"][name].number()

    def rank(self, name: str) -> int:
        """0 untrained, 2 trained, and so on to 8."""
        return self._ranks[key(name)].number(0, 8) if key(name) in self._ranks else 0

    def trained(self, rank: int) -> int:
        return rank + self.level if rank else 0

    def modifiers(self, name: str, item: int = 0) -> int:
        """Item bonuses never add up, and only newer exports list the one from a resilient rune."""
        listed = self._mods[key(name)].pairs() if key(name) in self._mods else []
        mods = {key(kind): amount.number() for kind, amount in listed}
        return max(mods.pop("itembonus", 0), item) + sum(mods.values())

    def hit_points(self) -> int:
        by_class = self["attributes"]["classhp"].needed(0, 99)
        each_level = by_class + self.attribute("bonushpPerLevel") + self.bonuses["con"]
        return max(1, self.attribute("ancestryhp") + self.attribute("bonushp") + each_level * self.level)

    def armour_class(self) -> int:
        if total := self["acTotal"]["acTotal"].number():
            return total
        kind = self.armour_kind or equipment().armour["Unarmored"]
        weight, potency = (
            (self.armour["prof"].text, self.armour["pot"].number()) if self.armour else ("unarmored", 0)
        )
        return (
            10 + min(self.bonuses["dex"], kind.dex_cap) + self.trained(self.rank(weight)) + kind.ac + potency
        )

    def save(self, name: str) -> int:
        rune = rune_grade(self.armour["res"]) if self.armour else 0
        return self.bonuses[SAVES[name]] + self.trained(self.rank(name)) + self.modifiers(name, rune)

    def perception(self) -> int:
        return self.bonuses["wis"] + self.trained(self.rank("perception")) + self.modifiers("Perception")

    def initiative(self) -> int:
        return self.perception() + (self.modifiers("Initiative") or 2 * self.has("Incredible Initiative"))

    def skill(self, name: str, ability: str, rank: int) -> int:
        trained = self.trained(rank)
        if not rank and self.has("Untrained Improvisation"):
            trained = max(0, self.level - (self.level < 7) - (self.level < 5))
        kind = self.armour_kind
        is_hindered = kind and ability in ("str", "dex") and self.bonuses["str"] < kind.strength
        penalty = kind.check_penalty if kind and is_hindered else 0
        return self.bonuses[ability] + trained + self.modifiers(name) - penalty
