"""A monster as 5e-database writes it. Every value has a limit, since people upload their own."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from rules.kit import Refusal

Name = Annotated[str, Meta(min_length=1, max_length=100)]
Words = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=4000)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
Count = Annotated[int, Meta(ge=0, le=99)]
Dice = Annotated[str, Meta(pattern=r"^[0-9]{1,3}(d[1-9][0-9]{0,2}( ?[-+] ?[0-9]{1,3})?)?\Z")]
_FEW = Meta(max_length=40)


class Named(Struct):
    name: Name


class Dc(Struct):
    dc_type: Named
    dc_value: Count
    success_type: Words = "none"


class Usage(Struct):
    type: Words
    times: Count = 1
    min_value: Annotated[int, Meta(ge=1, le=6)] = 6


class Damage(Struct):
    """Dice of one type, or a choice among such."""

    damage_dice: Dice | None = None
    damage_type: Named | None = None
    dc: Dc | None = None
    choice: "DamageChoice | None" = field(default=None, name="from")


class DamageChoice(Struct):
    options: Annotated[list[Damage], _FEW] = []


class Part(Struct):
    """One attack of a multiattack, or several as `items`."""

    action_name: Words = ""
    count: Count | Words = 1
    type: Words = ""
    items: "Annotated[list[Part], _FEW]" = []


class Parts(Struct):
    options: Annotated[list[Part], _FEW] = []


class PartChoice(Struct):
    choice: Parts = field(name="from")


class Spell(Named):
    usage: Usage | None = None


class Spellcasting(Struct):
    ability: Named | None = None
    level: Count | None = None
    dc: Count | None = None
    modifier: Bonus | None = None
    slots: dict[Annotated[int, Meta(ge=1, le=9)], Count] = {}
    spells: Annotated[list[Spell], Meta(max_length=100)] = []


class Ability(Named):
    """A trait, action, reaction or legendary action."""

    desc: Prose = ""
    attack_bonus: Bonus | None = None
    damage: Annotated[list[Damage], Meta(max_length=10)] = []
    dc: Dc | None = None
    usage: Usage | None = None
    actions: Annotated[list[Part], _FEW] = []
    action_options: PartChoice | None = None
    spellcasting: Spellcasting | None = None


class Armour(Struct):
    value: Count
    type: Words = ""


class Proficiency(Struct):
    value: Bonus
    proficiency: Named


class Monster(Named):
    hit_points: Annotated[int, Meta(ge=1, le=99_999)]
    armor_class: Count | Annotated[list[Armour], Meta(min_length=1, max_length=10)]
    strength: Count
    dexterity: Count
    constitution: Count
    intelligence: Count
    wisdom: Count
    charisma: Count
    size: Words = ""
    type: Words = ""
    speed: Annotated[dict[Name, Words | int | bool], _FEW] | Words = {}
    senses: Annotated[dict[Name, Words | int], _FEW] | Words = {}
    challenge_rating: Annotated[float, Meta(ge=0, le=99)] | None = None
    proficiency_bonus: Count | None = None
    xp: Annotated[int, Meta(ge=0, le=9_999_999)] | None = None
    proficiencies: Annotated[list[Proficiency], _FEW] = []
    damage_resistances: Annotated[list[Words], _FEW] = []
    damage_immunities: Annotated[list[Words], _FEW] = []
    damage_vulnerabilities: Annotated[list[Words], _FEW] = []
    condition_immunities: Annotated[list[Named | Name], _FEW] = []
    special_abilities: Annotated[list[Ability], _FEW] = []
    actions: Annotated[list[Ability], _FEW] = []
    reactions: Annotated[list[Ability], _FEW] = []
    legendary_actions: Annotated[list[Ability], _FEW] = []


def checked(raw: object) -> Monster:
    given = {key: value for key, value in raw.items() if value is not None} if isinstance(raw, dict) else raw
    try:
        return msgspec.convert(given, Monster, strict=False)
    except RecursionError:
        raise Refusal("That monster's lists are nested too deeply. Export it again.") from None
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = re.sub(r"matching regex '.*'", "such as 2d6+3", str(error)).replace("`", "").replace("$.", "")
        raise Refusal(
            f"That monster does not have the SRD's shape. {cause[:200]}. Correct it, and send it again."
        ) from None
