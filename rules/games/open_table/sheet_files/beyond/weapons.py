"""Weapons and unarmed strikes."""

import re
from dataclasses import replace

from rules.games.open_table.action_lines import words
from rules.games.open_table.action_lines.model import Damage, SheetAction, Trait
from rules.games.open_table.sheet_files.beyond import totals
from rules.games.open_table.sheet_files.beyond.character import (
    CHA,
    DEX,
    STR,
    Character,
    Custom,
    Modifier,
    dice_of,
    slug,
)
from rules.games.open_table.sheet_files.drafts import Draft, Need, natural, with_bonus
from rules.games.open_table.sheet_files.nodes import Node

MOST_WEAPONS = 30
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
_RANGED = 2  # An `attackType`.


def attacks_a_turn(c: Character) -> int:
    return 1 + min(3, max((each.value for each in c.always("set", "extra-attacks")), default=0))


def _crits_from(c: Character) -> int:
    return 18 if "Superior Critical" in c.features else 19 if "Improved Critical" in c.features else 20


def _most(dice: str) -> int:
    found = re.match(r"([0-9]+)d([0-9]+)", dice)
    return int(found[1]) * int(found[2]) if found else 0


def with_martial_arts(c: Character, dice: str) -> str:
    return max(dice, dice_of(c.scale("Martial Arts")["dice"]), key=_most)


def unarmed_ability(c: Character) -> int:
    return max((STR, DEX), key=c.bonus_of) if "Martial Arts" in c.features else STR


def unarmed(c: Character) -> SheetAction:
    bonus = c.bonus_of(unarmed_ability(c))
    granted = (dice_of(each.node["dice"]) for each in c.always("set", "unarmed-damage-die"))
    dice = with_martial_arts(c, max(granted, key=_most, default=""))
    extra = bonus + c.total("unarmed-attacks", kind="damage")
    is_magical = "Ki-Empowered Strikes" in c.features
    return SheetAction(
        to_hit=f"{bonus + c.proficiency + c.total('unarmed-attacks', 'melee-attacks'):+}",
        damage=(Damage(with_bonus(dice, extra) if dice else str(max(0, 1 + extra)), "bludgeoning"),),
        times=attacks_a_turn(c),
        traits=("magical",) if is_magical else (),
        crits_from=_crits_from(c),
    )


class _Weapon:
    def __init__(self, c: Character, item: Node, kind: Node) -> None:
        self.c, self.item, self.kind = c, item, kind
        self.own = c.granted_by(item)
        self.properties = {
            each["name"].text.lower(): each["notes"].text for each in kind["properties"].each(50)
        }
        self.properties |= {each.node["subType"].keyword: "" for each in self._own("weapon-property")}
        self.is_ranged = kind["attackType"].number() == _RANGED
        self.base = slug(kind["type"].text or kind["name"].text)
        self.is_monks = "Martial Arts" in c.features and (
            bool(kind["isMonkWeapon"]) or c.has("monk-weapon", self.base)
        )

    def _own(self, kind: str) -> list[Modifier]:
        return [each for each in self.own if each.node["type"].keyword == kind]

    def _custom(self, kind: Custom) -> Node:
        return self.c.custom(kind, self.item["id"].id or "none")

    @property
    def name(self) -> str:
        named = self._custom(Custom.NAME).text or self.item["definition"]["name"].text
        return natural(named) + " (off hand)" * bool(self._custom(Custom.OFF_HAND))

    @property
    def at_times(self) -> bool:
        return any(each.only_when for each in self._own("damage"))

    def _ability(self) -> int:
        abilities = [DEX if self.is_ranged else STR]
        abilities += [STR, DEX] if "finesse" in self.properties or self.is_monks else []
        abilities += [CHA] if self._custom(Custom.HEX_WEAPON) else []
        if self._custom(Custom.PACT_WEAPON) and "Hex Warrior" in self.c.features:
            abilities.append(CHA)
        if self.item["definition"]["magic"]:
            abilities += [each.ability for each in self.c.all("bonus", "magic-item-attack-with-intelligence")]
        return max(map(self.c.bonus_of, abilities))

    def _is_proficient(self) -> bool:
        category = _CATEGORIES.get(self.kind["categoryId"].number(), "")
        by_hand = (
            self.c.custom(Custom.WEAPON_TRAINING, self.kind["baseItemId"].id).number() >= totals.PROFICIENT
        )
        is_bonded = self._custom(Custom.PACT_WEAPON) or self._own("proficiency")
        return bool(self.c.has("proficiency", category, self.base) or by_hand or is_bonded)

    def _magic(self) -> int:
        return sum(
            e.value for e in self._own("bonus") if e.node["subType"].keyword == "magic" and not e.only_when
        )

    def _to_hit(self) -> int:
        if (overridden := self._custom(Custom.TO_HIT)).is_given:
            return overridden.number()
        reach = "ranged" if self.is_ranged else "melee"
        style = self.c.total("weapon-attacks", f"{reach}-attacks", f"{reach}-weapon-attacks")
        trained = self.c.proficiency * self._is_proficient()
        return self._ability() + trained + self._magic() + style + self._custom(Custom.TO_HIT_BONUS).number()

    def _damage(self, two_handed: str) -> tuple[Damage, ...]:
        c, reach = self.c, "ranged" if self.is_ranged else "melee"
        bonus = self._ability()
        if self._custom(Custom.OFF_HAND) and not c.has("ignore", "offhand-modifier-restrictions"):
            bonus = min(bonus, 0)
        bonus += self._magic() + self._custom(Custom.DAMAGE_BONUS).number()
        bonus += c.total("weapon-attacks", f"{reach}-weapon-attacks", self.base, kind="damage")
        if not (
            self.is_ranged or two_handed or "two-handed" in self.properties or self._custom(Custom.OFF_HAND)
        ):
            bonus += c.total("one-handed-melee-attacks", kind="damage")
        dice = two_handed or dice_of(self.kind["damage"]) or str(self.kind["fixedDamage"].number())
        dice = with_martial_arts(c, dice) if self.is_monks else dice
        kinds = [each.node["subType"].keyword for each in self._own("replace-damage-type")]
        kind = (kinds[0] if kinds else self.kind["damageType"].text).lower()
        extras = [
            Damage(
                amount, each.node["subType"].keyword if each.node["subType"].keyword in words.KINDS else kind
            )
            for each in self._own("damage")
            if not each.only_when and (amount := dice_of(each.node["dice"]) or str(each.value or ""))
        ]
        return (Damage(with_bonus(dice, bonus), kind if kind in words.KINDS else ""), *extras[:3])

    def action(self, two_handed: str = "") -> SheetAction:
        name, is_off_hand = self.name.lower(), bool(self._custom(Custom.OFF_HAND))
        traits: dict[Trait, object] = {
            "melee": "thrown" in self.properties and not self.is_ranged,
            "ranged": self.is_ranged,
            "magical": self.item["definition"]["magic"] or self._custom(Custom.PACT_WEAPON),
            "silvered": self._custom(Custom.SILVERED) or "silvered" in name,
            "adamantine": self._custom(Custom.ADAMANTINE) or "adamantine" in name,
            "bonus action": is_off_hand,
        }
        is_slow = "loading" in self.properties and not self.c.has("ignore", "crossbow-loading")
        action = SheetAction(
            to_hit=f"{self._to_hit():+}",
            damage=self._damage(two_handed),
            times=1 if is_off_hand or is_slow else attacks_a_turn(self.c),
            reach=10 if "reach" in self.properties else None,
            traits=tuple(trait for trait, holds in traits.items() if holds),
            crits_from=_crits_from(self.c),
        )
        if (self.is_ranged or "thrown" in self.properties) and (near := self.kind["range"].number(0)):
            return replace(action, range=near, long_range=max(near, self.kind["longRange"].number(0)))
        return action


def add_to(draft: Draft, c: Character) -> None:
    """Those in the pack too, since few players mark each weapon as equipped."""
    carried = []
    for item in sorted(c.inventory, key=lambda item: not item["equipped"]):
        kind = item["definition"]["weaponBehaviors"].at(0) or item["definition"]
        if kind["attackType"] and (dice_of(kind["damage"]) or kind["fixedDamage"]):
            carried.append((item, kind))
    weapons = [_Weapon(c, item, kind) for item, kind in carried[:MOST_WEAPONS]]
    has_shield = bool(totals.worn(c, totals.SHIELD))
    for at, weapon in enumerate(weapons):
        is_ready = weapon.item["equipped"] or not at
        draft.action(weapon.name, weapon.action(), Need.CORE if is_ready and at < 6 else Need.SPARE)
        grip = weapon.properties.get("versatile", "")
        if re.fullmatch("[1-9]d[0-9]{1,2}", grip) and is_ready and not has_shield:
            draft.action(f"{weapon.name[:28]} two-handed", weapon.action(grip), Need.SPARE)
    draft.action("Unarmed Strike", unarmed(c), Need.CORE if "Martial Arts" in c.features else Need.SPARE)
    draft.leave("Extra damage that holds only at times", (each.name for each in weapons if each.at_times))
    draft.leave(
        "Weapons past the first 30", (item["definition"]["name"].text for item, _ in carried[MOST_WEAPONS:])
    )
