"""Reads each spell from its text, since the keys beside the text have holes and errors."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.games.open_table.action_lines.model import (
    Area,
    Cost,
    Damage,
    Inflicted,
    Save,
    Shape,
    SheetAction,
    Trait,
    Until,
    Upcast,
)
from rules.games.open_table.srd.action_text import KINDS
from rules.games.open_table.srd.spells import AGAIN

Raw = dict[str, Any]
DC, ATTACK, MOD = "@{Spell DC}", "+@{Spell Attack}", "+@{Spell Mod}"
_AREAS: tuple[tuple[Shape, str], ...] = (
    ("cone", r"(\d+)-foot cone"),
    ("burst", r"(\d+)-foot[- ]radius"),
    ("cube", r"(\d+)-foot (?:cube|square)"),
)


def _hurts(dice: str, kind: str = "") -> tuple[Damage, ...]:
    return (Damage(dice, kind),)


def _gives(*names: str, rounds: int | None = 10) -> tuple[Inflicted, ...]:
    return tuple(Inflicted(name, None if name == "Prone" else rounds) for name in names)


def _wall(feet: int) -> Raw:
    return {"remarks": (f"a wall of up to {feet} ft",), "area": None}


def _pool(dice: str, condition: Inflicted) -> Raw:
    """Its dice are no damage, but the hit points that it overcomes."""
    remarks = (f"first /roll {dice}", "the GM says whose Hp that covers")
    return {"inflicts": (condition,), "area": None, "remarks": remarks}


_RETRY = "new try each turn"
_EXTRA = {"remarks": ("add it to a weapon's blow",), "area": None}
# What the patterns in `_read` miss or misread. A key that starts with `save_` belongs to the save.
BY_HAND: dict[str, Raw] = {
    "Acid Arrow": {"damage": _hurts("4d4", "acid"), "remarks": ("a miss deals half", "ongoing 2d4 once")},
    "Acid Splash": {"remarks": ("two neighbours at most",)},
    "Aid": {"heals": "5", "upcast": Upcast("5"), "remarks": ("three allies", "first raise top Hp as much")},
    "Arcane Hand": {"upcast": Upcast("2d8"), "remarks": ("as a fist",)},
    "Banishment": {"save_inflicts": _gives("Banished", "Incapacitated")},
    "Bestow Curse": {"save_damage": (), "save_inflicts": _gives("Cursed")},
    "Black Tentacles": {"save_inflicts": _gives("Restrained")},
    "Blade Barrier": _wall(100),
    "Blindness/Deafness": {"save_inflicts": _gives("Blinded"), "remarks": ("may deafen instead", _RETRY)},
    "Branding Smite": _EXTRA,
    "Call Lightning": {"area": Area("burst", 5)},
    "Chain Lightning": {"remarks": ("four targets and one more a level",)},
    "Charm Person": {"save_inflicts": _gives("Charmed", rounds=None), "remarks": ("meant for humanoids",)},
    "Chill Touch": {"remarks": ("stops healing for a round",)},
    "Color Spray": _pool("6d10", Inflicted("Blinded", until=Until("end", "user"))),
    "Control Water": {"remarks": ("as a whirlpool",), "area": None, "save_on_success": "half"},
    "Delayed Blast Fireball": {
        "save_damage": _hurts("12d6", "fire"),
        "remarks": ("one more die a turn held",),
    },
    "Dimension Door": {
        "traits": ("magical", "self"),
        "range": None,
        "remarks": ("only on a blocked arrival",),
    },
    "Divine Favor": _EXTRA,
    "Dominate Beast": {"save_inflicts": _gives("Charmed"), "remarks": ("obeys you",)},
    "Dominate Monster": {"save_inflicts": _gives("Charmed", rounds=None), "remarks": ("obeys you",)},
    "Dominate Person": {"save_inflicts": _gives("Charmed"), "remarks": ("obeys you",)},
    "Dream": {"remarks": ("as a nightmare",)},
    "Earthquake": {"save": Save(DC, "Dex", inflicts=_gives("Prone"))},
    "Entangle": {"save_inflicts": _gives("Restrained")},
    "Faerie Fire": {
        "area": Area("cube", 20),
        "save_inflicts": _gives("Outlined"),
        "remarks": ("attack them with adv",),
    },
    "Faithful Hound": {"to_hit": ATTACK},
    "False Life": {"temp_hp": "1d4+4", "upcast": Upcast("5"), "traits": ("self",)},
    "Fear": {"save_inflicts": _gives("Frightened")},
    "Feeblemind": {
        "damage": _hurts("4d6", "psychic"),
        "save": Save(DC, "Int", inflicts=(Inflicted("Feebleminded"),)),
    },
    "Fire Shield": {
        "damage": _hurts("2d8", "fire"),
        "area": None,
        "remarks": ("to whoever strikes you", "may be icy"),
    },
    "Fire Storm": {"area": None, "remarks": ("ten blocks of 10 ft",)},
    "Flaming Sphere": {"area": None},
    "Flesh to Stone": {"save_inflicts": _gives("Restrained"), "remarks": ("three failures petrify",)},
    "Forbiddance": {"reach": None, "remarks": ("may be necrotic",)},
    "Geas": {
        "save_damage": (),
        "save_inflicts": _gives("Charmed", rounds=None),
        "remarks": ("defiance hurts",),
    },
    "Glyph of Warding": {
        "save_damage": _hurts("5d8", "fire"),
        "reach": None,
        "remarks": ("may be another element",),
    },
    "Goodberry": {"heals": "1", "remarks": ("one of ten berries",)},
    "Grease": {"save_inflicts": _gives("Prone")},
    "Guardian of Faith": {"remarks": ("ends after dealing sixty",)},
    "Guiding Bolt": {"remarks": ("next attack on it has adv",)},
    "Harm": {"remarks": ("leaves at least one Hp", "lowers top Hp")},
    "Heal": {"heals": "70", "upcast": Upcast("10")},
    "Heat Metal": {"damage": _hurts("2d8", "fire"), "save": None, "remarks": ("may make it drop the metal",)},
    "Heroes' Feast": {"save": None, "heals": "2d10", "remarks": ("first raise top Hp as much",)},
    "Heroism": {"temp_hp": MOD[1:]},
    "Hideous Laughter": {"save_inflicts": _gives("Prone", "Incapacitated"), "remarks": (_RETRY,)},
    "Hold Monster": {"save": Save(DC, "Wis", inflicts=_gives("Paralyzed")), "remarks": (_RETRY,)},
    "Hold Person": {"save_inflicts": _gives("Paralyzed"), "remarks": ("meant for humanoids", _RETRY)},
    "Hunter's Mark": {
        "inflicts": _gives("Marked", rounds=None),
        "remarks": ("add a d6 to each weapon's blow",),
    },
    "Hypnotic Pattern": {"save_inflicts": _gives("Charmed", "Incapacitated"), "remarks": ("ends when hurt",)},
    "Invisibility": {
        "inflicts": _gives("Invisible", rounds=None),
        "remarks": ("ends on an attack or spell",),
    },
    "Greater Invisibility": {"inflicts": _gives("Invisible")},
    "Lightning Bolt": {"area": Area("line", 100)},
    "Magic Missile": {"times": 3, "upcast": Upcast(times=1)},
    "Mass Cure Wounds": {"area": None, "remarks": ("six at most",)},
    "Mass Heal": {"heals": "700", "remarks": ("that is shared among all",)},
    "Mass Healing Word": {"remarks": ("six at most",)},
    "Meteor Swarm": {"remarks": ("four such blasts",)},
    "Moonbeam": {"upcast": Upcast("1d10")},  # Its text has a letter l for the 1.
    "Phantasmal Killer": {"save_damage": (), "save_inflicts": _gives("Frightened")},
    "Power Word Stun": {
        "save": None,
        "inflicts": _gives("Stunned", rounds=None),
        "remarks": ("only up to 150 Hp",),
    },
    "Prayer of Healing": {"remarks": ("six at most",)},
    "Prismatic Spray": {"save_damage": _hurts("10d6"), "remarks": ("a d8 picks each colour",)},
    "Prismatic Wall": {
        "save": Save(DC, "Dex", "half", _hurts("10d6")),
        "area": None,
        "remarks": ("for each layer",),
    },
    "Produce Flame": {"range": 30, "area": None},
    "Ray of Frost": {"remarks": ("slows for a round",)},
    "Regenerate": {"heals": "4d8+15", "remarks": ("then one Hp a turn",)},
    "Revivify": {"heals": "1", "remarks": ("first remove Dead",)},
    "Scorching Ray": {"times": 3, "upcast": Upcast(times=1)},
    "Shield": {"ac_bonus": 5, "traits": ("reaction",)},
    "Shocking Grasp": {"remarks": ("stops reactions for a round",)},
    "Sleep": _pool("5d8", Inflicted("Unconscious", 10)),
    "Slow": {
        "save_inflicts": _gives("Slowed"),
        "area": None,
        "remarks": ("six at most", "lower AC by two", _RETRY),
    },
    "Spare the Dying": {"inflicts": _gives("Stable", rounds=None)},
    "Spike Growth": {"area": None, "remarks": ("for each square crossed",)},
    "Spirit Guardians": {
        "save_damage": _hurts("3d8", "radiant"),
        "area": Area("emanation", 15),
        "remarks": ("may spare anyone",),
    },
    "Spiritual Weapon": {"damage": _hurts(f"1d8{MOD}", "force")},
    "Storm of Vengeance": {
        "save_on_success": "none",
        "save_inflicts": _gives("Deafened", rounds=50),
        "remarks": ("its first round",),
    },
    "Sunbeam": {
        "area": Area("line", 60),
        "save_inflicts": (Inflicted("Blinded", until=Until("start", "user")),),
    },
    "Sunburst": {"save_inflicts": _gives("Blinded"), "remarks": (_RETRY,)},
    "Thunderwave": {"remarks": ("pushed 10 ft",)},
    "Vampiric Touch": {"remarks": ("you regain half",)},
    "Vicious Mockery": {"remarks": ("its next attack has dis",)},
    "Wall of Fire": _wall(60),
    "Wall of Ice": _wall(100) | {"upcast": Upcast("2d6")},
    "Wall of Thorns": _wall(60),
    "Web": {"save_damage": (), "save_inflicts": _gives("Restrained", rounds=None)},
    "Weird": {"save_damage": (), "save_inflicts": _gives("Frightened")},
    "Wind Wall": _wall(50),
}
# Spells that last, and what differs when they strike again.
LASTING: dict[str, Raw] = {
    **{
        name: {}
        for name in (
            *(
                "Arcane Hand",
                "Arcane Sword",
                "Black Tentacles",
                "Blade Barrier",
                "Call Lightning",
                "Cloudkill",
            ),
            *(
                "Control Water",
                "Faithful Hound",
                "Fire Shield",
                "Flame Blade",
                "Flaming Sphere",
                "Forbiddance",
            ),
            *("Guardian of Faith", "Heat Metal", "Heroism", "Incendiary Cloud", "Insect Plague", "Moonbeam"),
            *("Prismatic Wall", "Spike Growth", "Spirit Guardians", "Spiritual Weapon", "Sunbeam"),
            *("Vampiric Touch", "Wall of Fire", "Web"),
        )
    },
    "Divine Favor": {},
    "Goodberry": {},
    "Geas": {"save": None, "damage": _hurts("5d10", "psychic"), "remarks": ("once a day",)},
    "Hunter's Mark": {"inflicts": (), "damage": _hurts("1d6"), "remarks": ()},
    "Phantasmal Killer": {"save_damage": _hurts("4d10", "psychic"), "save_inflicts": ()},
    "Wall of Thorns": {"save_damage": _hurts("7d8", "slashing")},
    "Weird": {"save_damage": _hurts("4d10", "psychic"), "save_inflicts": (), "area": None},
}


def _changed(action: SheetAction, changes: Raw) -> SheetAction:
    of_save = {key.removeprefix("save_"): value for key, value in changes.items() if key.startswith("save_")}
    action = replace(action, **{key: value for key, value in changes.items() if not key.startswith("save_")})
    return replace(action, save=replace(action.save, **of_save)) if action.save else action


def _damage(words: str) -> tuple[Damage, ...]:
    form = rf"(\d+d\d+(?: \+ \d+)?|\d+) ({KINDS})(?: or \w+)? damage"
    sentence = next((each for each in words.split(". ") if re.search(form, each)), "")
    return tuple(Damage(dice.replace(" ", ""), kind) for dice, kind in re.findall(form, sentence))


def _read(raw: Raw) -> SheetAction:
    words, higher = " ".join(raw["desc"]), " ".join(raw.get("higher_level", ()))
    attack = re.search(r"(melee|ranged) spell attack", words)
    save = re.search(r"\b(str|dex|con|int|wis|cha)\w+ saving throw", words, re.I)
    heals = re.search(r"regains? [^.]*equal to (\d+d\d+) \+ your spellcasting", words)
    more = re.search(r"increases? by (\d+d\d+)", higher)
    feet = re.fullmatch(r"(\d+) (feet|mile)", raw["range"])
    marks: dict[Trait, object] = {
        "melee": attack and attack[1] == "melee",
        "ranged": attack and attack[1] == "ranged",
        "magical": attack or save or _damage(words),
        "concentration": raw["concentration"],
        "reaction": "reaction" in raw["casting_time"],
        "bonus action": "bonus" in raw["casting_time"],
    }
    is_half = re.search("half as much", words)
    return SheetAction(
        to_hit=ATTACK if attack else "",
        damage=() if save else _damage(words),
        save=Save(DC, save[1].capitalize(), "half" if is_half else "none", _damage(words)) if save else None,
        heals=heals[1] + MOD if heals else "",
        costs=(Cost(f"Slots {raw['level']}"),) if raw["level"] else (),
        upcast=Upcast(more[1], every=2 if "every two" in higher else 1) if more else None,
        area=next((Area(s, int(found[1])) for s, form in _AREAS if (found := re.search(form, words))), None),
        reach=5 if raw["range"] == "Touch" or (marks["melee"] and not feet) else None,
        range=int(feet[1]) * (5280 if feet[2] == "mile" else 1) if feet else None,
        traits=tuple(trait for trait, mark in marks.items() if mark),
    )


def lines_of(raw: Raw) -> Iterator[tuple[str, SheetAction]]:
    name = raw["name"]
    if not ("damage" in raw or "heal_at_slot_level" in raw or name in BY_HAND | LASTING):
        return
    action = _changed(_read(raw), BY_HAND.get(name, {}))
    action = replace(action, area=None) if action.to_hit else action  # The radius is that of its light.
    if action.damage and "magical" not in action.traits:
        action = replace(action, traits=(*action.traits, "magical"))
    has_dice = action.damage or (action.save and action.save.damage) or action.heals or action.temp_hp
    yield name, action if has_dice else replace(action, upcast=None)
    if name in LASTING:
        traits = tuple(trait for trait in action.traits if trait != "concentration")
        again = replace(action, costs=(), level=raw["level"] if action.upcast else None, traits=traits)
        yield name + AGAIN, _changed(again, LASTING[name])


def differences(raw: Raw, action: SheetAction) -> Iterator[str]:
    """Where the keys beside the text say something else, or nothing."""
    damage = (*action.damage, *(action.save.damage if action.save else ()))
    scale = raw.get("damage", {})
    by_level = scale.get("damage_at_slot_level") or scale.get("damage_at_character_level") or {}
    keyed = {
        "damage": next(iter(by_level.values()), "").replace(" ", ""),
        "save": raw.get("dc", {}).get("dc_type", {}).get("index", ""),
        "half": raw.get("dc", {}).get("dc_success") == "half",
        "attack": "attack_type" in raw,
        "area": raw.get("area_of_effect", {}).get("size") if action.area else None,
    }
    ours = {
        "damage": "+".join(each.dice for each in damage).replace(MOD, "+MOD"),
        "save": action.save.against.lower() if action.save else "",
        "half": bool(action.save and action.save.on_success == "half"),
        "attack": bool(action.to_hit),
        "area": action.area.feet if action.area else None,
    }
    yield from (
        f"{key} {keyed[key] or 'none'} → {ours[key] or 'none'}" for key in ours if keyed[key] != ours[key]
    )
