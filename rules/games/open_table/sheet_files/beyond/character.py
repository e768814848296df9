"""A character's classes, scores and the modifiers that are in force."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from rules.games.open_table.rules.sheet.values import usual_bonus
from rules.games.open_table.sheet_files.nodes import Node

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
STR, DEX, CON, INT, WIS, CHA = range(1, 7)  # The site's ids.
_CLASS_FEATURE = "12168134"  # A `componentTypeId`.
_ADDS_PROFICIENCY = 1  # Among `bonusTypes`.
_BACKGROUND_SCORES = re.compile(r".+ Ability Score (?:Increase|Improvement)s?")


class Custom(IntEnum):
    """The kinds of `characterValues`, which hold what a player has changed by hand."""

    AC = 1
    AC_MAGIC = 2
    AC_MISC = 3
    AC_BASE = 4
    NAME = 8
    DAMAGE_BONUS = 10
    TO_HIT_BONUS = 12
    TO_HIT = 13
    OFF_HAND = 18
    SILVERED = 20
    ADAMANTINE = 21
    SKILL = 23
    SKILL_MISC = 24
    SKILL_MAGIC = 25
    SKILL_TRAINING = 26
    SKILL_ABILITY = 27
    PACT_WEAPON = 28
    HEX_WEAPON = 29
    WEAPON_TRAINING = 33
    SAVE = 38
    SAVE_MISC = 39
    SAVE_MAGIC = 40
    SAVE_TRAINING = 41


@dataclass(frozen=True, slots=True)
class Modifier:
    node: Node
    levels: int  # Of the class that gave it, or else of the character.
    item: Node | None = None

    @property
    def only_when(self) -> str:
        return self.node["restriction"].text

    @property
    def value(self) -> int:
        return self.node["value"].number()

    @property
    def ability(self) -> int:
        return self.node["statId"].number(0, 6)


def slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")


def dice_of(node: Node) -> str:
    count, sides = node["diceCount"].number(0, 100), node["diceValue"].number(0, 1000)
    fixed = node["fixedValue"].number()
    return f"{count}d{sides}{f'{fixed:+}' if fixed else ''}" if count and sides else str(fixed or "")


def is_attuned(item: Node) -> bool:
    """Or needs no attunement."""
    return bool(item["isAttuned"] or not item["definition"]["canAttune"])


def _is_in_use(item: Node) -> bool:
    kind = item["definition"]
    is_worn = item["equipped"] or kind["canEquip"].value is False
    return bool(is_worn and not kind["isConsumable"] and kind["filterType"].text not in ("Potion", "Scroll"))


class Character:
    def __init__(self, root: Node) -> None:
        self.root = root
        self.classes = root["classes"].each(20)
        if not self.classes:
            raise root["classes"].damaged("is empty, so the character is not finished")
        self.level = sum(each["level"].needed(1, 20) for each in self.classes)
        self.proficiency = 2 + (min(self.level, 20) - 1) // 4
        self.inventory = root["inventory"].each()
        self._custom = {
            (each["typeId"].number(), each["valueId"].id): each["value"] for each in root["characterValues"]
        }
        self.features = {
            feature["definition"]["name"].text: (feature, each["level"].number())
            for each in self.classes
            for feature in each["classFeatures"].each(200)
            if feature["definition"]["requiredLevel"].number() <= each["level"].number()
        }
        self._listed: dict[str, list[Node]] = {}
        for node in root["modifiers"]["item"]:
            self._listed.setdefault(node["componentId"].id, []).append(node)
        self._modifiers: dict[str, dict[str, list[Modifier]]] = {}
        for found in (*self._of_classes(), *self._of_origins(), *self._of_items()):
            by_subtype = self._modifiers.setdefault(found.node["type"].keyword, {})
            by_subtype.setdefault(found.node["subType"].keyword, []).append(found)
        self._totals: dict[tuple[str, str], int] = {}
        self.scores = {number: self._score(number) for number in range(STR, CHA + 1)}

    def _of_classes(self) -> Iterator[Modifier]:
        owners = {
            feature["definition"]["id"].id: (each, feature["definition"])
            for each in self.classes
            for feature in each["classFeatures"]
        }
        replaced = {each["affectedClassFeatureId"].id for each in self.root["optionalClassFeatures"]} - {""}
        options = (each["definition"] for each in self.root["options"]["class"])
        switches = {each["id"].id for each in options if each["name"].text.startswith("Activate ")}
        for node in self.root["modifiers"]["class"]:
            source = node["componentId"].id
            if source in switches and node["componentTypeId"].id != _CLASS_FEATURE:
                continue  # It lasts a minute, but was left on.
            if node["componentTypeId"].id not in (_CLASS_FEATURE, "") or not source or source not in owners:
                yield Modifier(node, self.level)
                continue
            owner, feature = owners[source]
            is_withheld = node["availableToMulticlass"].value is False and not owner["isStartingClass"]
            is_reached = feature["requiredLevel"].number() <= owner["level"].number()
            if is_reached and source not in replaced and not (is_withheld and self.classes[1:]):
                yield Modifier(node, owner["level"].number())

    def _of_origins(self) -> Iterator[Modifier]:
        """Under the 2024 rules a background raises the scores, and an older race then does not."""
        modifiers = self.root["modifiers"]
        raising = {
            node["componentId"].id for node in modifiers["feat"] if "-score" in node["subType"].keyword
        }
        by_background = any(
            _BACKGROUND_SCORES.fullmatch(feat["definition"]["name"].text)
            and feat["definition"]["id"].id in raising
            for feat in self.root["feats"]
        )
        for group in ("race", "background", "feat"):
            for node in modifiers[group]:
                if not (group == "race" and by_background and node["subType"].keyword.endswith("-score")):
                    yield Modifier(node, self.level)

    def _of_items(self) -> Iterator[Modifier]:
        """Two of one item do not add up."""
        worn = {
            item["definition"]["id"].id or item.path: item
            for item in sorted(filter(_is_in_use, self.inventory), key=is_attuned)
        }
        return (found for item in worn.values() for found in self.granted_by(item))

    def granted_by(self, item: Node) -> list[Modifier]:
        kind = item["definition"]
        nodes = kind["grantedModifiers"].each(100) or self._listed.get(kind["id"].id or "none", [])[:100]
        return [Modifier(node, self.level, item) for node in nodes if is_attuned(item)]

    def _score(self, number: int) -> int:
        def entry(name: str) -> Node:
            listed = self.root[name]
            return next((each for each in listed if each["id"].number() == number), listed.at(2000))["value"]

        if overridden := entry("overrideStats").number(0, 99):
            return overridden
        name, base = f"{ABILITIES[number - 1]}-score", entry("stats")
        if not base.is_given:
            raise self.root["stats"].damaged(
                f"has no {ABILITIES[number - 1]}, so the character is not finished"
            )
        raised = self.all("bonus", "ability-score-maximum")
        top = 20 + sum(each.value for each in raised if each.ability in (0, number))
        score = base.needed(1, 99) + sum(each.value for each in self.all("bonus", name))
        score = min(score, max(top, base.number())) + entry("bonusStats").number(-99, 99)
        # The only restriction on a set score is that a higher one stands.
        return max([score, *(each.value for each in self.all("set", name))])

    def bonus_of(self, ability: int) -> int:
        return usual_bonus(self.scores[ability]) if ability in self.scores else 0

    def custom(self, kind: Custom, of: str | int = "") -> Node:
        return self._custom.get((kind, str(of)), Node(None, self.root.source))

    def subtypes(self, kind: str) -> dict[str, list[Modifier]]:
        return self._modifiers.get(kind, {})

    def all(self, kind: str, subtype: str) -> list[Modifier]:
        return self.subtypes(kind).get(subtype, [])

    def always(self, kind: str, subtype: str) -> list[Modifier]:
        """Without those that hold only at times."""
        return [each for each in self.all(kind, subtype) if not each.only_when]

    def has(self, kind: str, *subtypes: str) -> bool:
        return any(self.all(kind, subtype) for subtype in subtypes)

    def worth(self, modifier: Modifier) -> int:
        adds = any(each.number() == _ADDS_PROFICIENCY for each in modifier.node["bonusTypes"].each(20))
        return modifier.value + self.bonus_of(modifier.ability) + self.proficiency * adds

    def total(self, *subtypes: str, kind: str = "bonus") -> int:
        for subtype in subtypes:
            if (kind, subtype) not in self._totals:
                self._totals[kind, subtype] = sum(map(self.worth, self.always(kind, subtype)))
        return sum(self._totals[kind, subtype] for subtype in subtypes)

    def scale(self, feature: str) -> Node:
        """What a feature has grown to at this level, such as the Martial Arts die."""
        return (
            self.features[feature][0]["levelScale"]
            if feature in self.features
            else Node(None, self.root.source)
        )

    def uses(self, limit: Node) -> int:
        most = limit["maxUses"].number()
        if ability := limit["statModifierUsesId"].number():
            bonus = self.bonus_of(ability)
            most = max(1, most * bonus if limit["operator"].number() == 2 else most + bonus)
        if limit["useProficiencyBonus"]:
            multiplies = limit["proficiencyBonusOperator"].number() == 2
            most = most * self.proficiency if multiplies else most + self.proficiency
        return most
