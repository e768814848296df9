"""Who is in the campaign, and what they say."""

from string import ascii_lowercase

from tests.load.recording import GM_USER

GM = GM_USER
SHEETS = 50
FOES = 5  # In each fight.
# By user: a name, a weapon and a dearer action.
HEROES = {
    1: ("Mira", "Dagger", "Burning Hands"),
    2: ("Tor", "Warhammer", "Sacred Flame"),
    3: ("Ilse", "Longsword", "Fire Bolt"),
    4: ("Pim", "Shortbow", "Magic Missile"),
    5: ("Odo", "Warhammer", "Guiding Bolt"),
}
NAMES = [name for name, *_ in HEROES.values()]
MONSTERS = [
    "goblin",
    "orc",
    "wolf",
    "skeleton",
    "bugbear",
    "ghoul",
    "gnoll",
    "zombie",
    "thug",
    "giant-spider",
]
TOWNSFOLK = [
    "guard",
    "noble",
    "priest",
    "mage",
    "veteran",
    "spy",
    "owlbear",
    "young-green-dragon",
    "commoner",
]
_WEAPONS = {
    "Dagger": "+6 to hit, 1d4+3 piercing",
    "Warhammer": "+7 to hit, 1d8+4 bludgeoning",
    "Longsword": "+7 to hit, 1d8+4 slashing, x2",
    "Shortbow": "+7 to hit, 1d6+4 piercing plus 2d6 piercing, range 80/320",
}
_SHEET = """\
Class: Adventurer 5
Level: 5
Prof: +3
Hp: 44/44
AC: 16
Init: +2
Speed: 30 ft
Str: 16 (+3)
Dex: 14 (+2)
Con: 14 (+2)
Int: 12 (+1)
Wis: 16 (+3)
Cha: 10 (+0)
Dex Save: +5
Con Save: +5
Wis Save: +6
Athletics: +6
Insight: +6
Perception: +6
Stealth: +5
Spell DC: 14
Spell Attack: +6
Spell Mod: +3
Slots 1: 4/4
Slots 2: 3/3
Hit Dice: 5/5 d10
Gold: 25
Gear: Rope, Lantern, Bedroll, Torch x10, Rations x5, Potion x2""".replace("\n", "\\n")


def opening():
    """The lines that seat the party and fill the table to its `SHEETS` sheets, the first foes apart."""
    yield GM, "/game new ruleset:table options:system=5e"
    yield from ((user, f"/game join character:{name}") for user, (name, *_) in HEROES.items())
    yield GM, "/game start"
    for user, (_, weapon, spell) in HEROES.items():
        yield user, f"/table sheet paste text:{_SHEET}\\n{weapon}: {_WEAPONS[weapon]}"
        yield user, f"/table spell add name:{spell}, Cure Wounds, Shield"
    for number in range(SHEETS - len(HEROES) - FOES):
        name, kind = f"Citizen {_word(number)}", TOWNSFOLK[number % len(TOWNSFOLK)]
        yield GM, f"/table npc add name:{name} from:{kind} hidden:{bool(number % 2)}"


def _word(number):
    return f"{ascii_lowercase[number // 26]}{ascii_lowercase[number % 26]}ra".capitalize()


def prose(luck, length):
    """About that long, and never the same twice."""
    words = range(max(round(length * luck.uniform(0.3, 1.7) / 6), 1))
    return " ".join("".join(luck.choices(ascii_lowercase, k=5)) for _ in words) + "."
