"""Sheets and stat blocks, in the shapes that people paste."""

import random

import pytest

from rules.engine import Refusal
from rules.games.open_table.rules.pasting.sheet import read_sheet
from rules.games.open_table.rules.sheet import fields, lookup

ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
LONG = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
NAME_STYLES = (
    "{}: {}",
    "{} {}",
    "**{}** {}",
    "**{}:** {}",
    "__{}__: {}",
    "[b]{}[/b] {}",
    "[color=red][b]{}:[/b][/color] {}",
    "<b>{}</b> {}",
    "{}：{}",
    "{} = {}",
)


def rolls(pasted, *names):
    """What `@Name` gives for each."""
    held = read_sheet(pasted)
    return [(field := lookup.for_roll(held, name)) and lookup.as_dice(field) for name in names]


def shown(pasted):
    return [f.name if f.layout == "prose" else f"{f.name}: {fields.value_of(f)}" for f in read_sheet(pasted)]


def as_fields(luck, pairs):
    style, joint = luck.choice(NAME_STYLES), luck.choice(["\n", "\n", ", ", "; ", " | ", " · ", "\t", " "])
    start = luck.choice(["", "- ", "> ", "> - ", "• "])
    return start + joint.replace("\n", f"\n{start}").join(style.format(*pair) for pair in pairs)


def as_table(luck, rows):
    style = luck.choice(["markdown", "tabs", "bbcode", "html", "spaces"])
    if style == "markdown":
        head, *body = ("| " + " | ".join(row) + " |" for row in rows)
        return "\n".join([head, "|" + ":-:|" * len(rows[0]), *body])
    if style in ("tabs", "spaces"):
        return "\n".join(("\t" if style == "tabs" else "   ").join(row) for row in rows)
    table = "".join("[tr]" + "".join(f"[td]{cell}[/td]" for cell in row) + "[/tr]\n" for row in rows)
    table = f"[table]{table}[/table]"
    return table if style == "bbcode" else table.replace("[", "<").replace("]", ">")


def as_abilities(luck, scores):
    names = luck.choice([ABILITIES, LONG, [name.upper() for name in ABILITIES]])
    bonuses = [f"{(score - 10) // 2:+}".replace("-", luck.choice("-−–")) for score in scores]
    cells = list(map(luck.choice(["{} ({})", "{}({})"]).format, scores, bonuses))
    columns = list(zip(names, map(str, scores), bonuses, strict=True))
    return luck.choice(
        [
            as_fields(luck, zip(names, cells, strict=True)),
            as_table(luck, [names, cells]),
            as_table(luck, [("Ability", "Score", "Mod"), *columns]),
            as_table(luck, [("Stat", *names), ("Score", *map(str, scores)), ("Mod", *bonuses)]),
            f"{' '.join(names)}\n{' '.join(cells)}",
            "\n".join(f"{name}\n{cell}" for name, cell in zip(names, cells, strict=True)),
            "\n".join([*names, *cells]),
            " ".join(f"{name} {score} {bonus} {bonus}" for name, score, bonus in columns),
        ]
    )


def check_a_written_sheet(seed):
    luck = random.Random(seed)
    scores = [luck.randint(1, 24) for _ in ABILITIES]
    hp, top, armor, init = (
        luck.randint(0, 40),
        luck.randint(40, 300),
        luck.randint(5, 25),
        luck.randint(-4, 9),
    )
    pairs = [
        (luck.choice(["AC", "Armor Class"]), luck.choice(["{}", "{} (hide, shield)"]).format(armor)),
        (luck.choice(["HP", "Hit Points"]), luck.choice(["{}/{}", "{} / {}", "{} of {}"]).format(hp, top)),
        (luck.choice(["Init", "Initiative"]), f"{init:+}".replace("-", luck.choice("-−–"))),
    ]
    luck.shuffle(pairs)
    parts = [as_fields(luck, pairs), as_abilities(luck, scores), "**Skills** Stealth +6, Sleight of Hand +4"]
    pasted = "\n".join([luck.choice(["## Bog Imp", "Name: Wren", "[b]Wren[/b]"]), *parts])
    pasted = luck.choice(["{}", "```\n{}\n```", "[spoiler=Me]{}[/spoiler]"]).format(pasted)
    pasted = pasted.replace("\n", luck.choice(["\n", "\r\n", "\n\n"])).replace(" ", luck.choice("  \u00a0"))
    wanted = [hp, armor, init, 6, *((score - 10) // 2 for score in scores)]
    assert rolls(pasted, "Hp", "AC", "Init", "Stealth", *ABILITIES) == list(map(str, wanted)), pasted
    assert fields.alike(read_sheet(pasted), "Hp")[0].most == top, pasted


def test_a_known_sheet_reads_back_in_any_style():
    for seed in range(40):
        check_a_written_sheet(seed)


@pytest.mark.parametrize(
    ("pasted", "wanted"),
    [
        ("Init +3; Dagger 1d20+@Dex", {"Init": "3", "Dagger": "1d20+@Dex"}),
        ("Saving Throws Dex +4, Con +2\nDex 14 (+2)", {"Dex": "2", "Dexterity Save": "4", "Con": None}),
        ("== Saves ==\n*STR +7*\n*DEX +2\n== Skills ==\n*Arcana +3", {"Str Save": "7", "Arcana": "3"}),
        ("Senses passive Perception 9\nInt 8 (-1)", {"Perception": None, "Init": None}),
        ("Dexterity: 14\nDex Mod: +2\nXP Bonus: 5%\nExperience: 900", {"Dex": "2", "XP": "900"}),
        ("***Claw.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft.\nAC 9", {"Claw": "4"}),
        ("**Claw**\n*Melee Attack Roll:* +4, reach 5 ft.", {"Claw": "4"}),
        ("AC 15 Initiative +2 (12)\nMOD SAVE\nStr 8 −1 +1 Dex 15 +2 +4", {"Init": "2", "Str Save": "1"}),
        ("Init +6; Senses scent; Perception –1\nAC 16, touch 13", {"Perception": "-1", "Touch": "13"}),
        ("AC 16; Fort +5, Will +3; +1 against magic\nHP 6; Immunities fire", {"Will": "3", "Hp": "6"}),
        ("Imp: AC 6 [13], HD 1-1 (3hp), MV 60’ (20’), ML 7", {"AC": "6", "Hp": "3", "Morale": "7"}),
        ("Bandits (4) (AC 7; HD 1; hp 4; #AT 1; ML 8) with bows", {"AC": "7", "Hp": "4", "ML": "8"}),
        ("Mod,Score,Ability\n-1,8,Str\n+2,14.0,Dex", {"Str": "-1", "Dex": "2"}),
        ("HP (12/20), AC [15]\nInit (Dex): +2", {"Hp": "12", "AC": "15", "Initiative": "2", "Dex": None}),
        ("4 HP, 1 Armor, 8 STR, spear (d6)", {"Hp": "4", "Armor": "1", "Str": "8"}),
        (
            "STR 50 CON 60\nPOW 05\nSkills: Spot Hidden 60%, Swim 05%.",
            {"Con": "60", "Pow": "5", "Spot": "60"},
        ),
        ("Cool+1 Hard-1 Hot=0\nStats: Charm +1, Tough -1", {"Hard": "-1", "Hot": "0", "Tough": "-1"}),
        ("Attributes: Agility d8, Spirit d6,\nWits ●●●○○", {"Spirit": "d6", "Wits": "3"}),
        ('hp: "9"\nHP max: 12\nKi ~~4~~ 3/4', {"Hp": "9", "Ki": "3"}),
        ("Imp Armor Class 15 Hit Points 7 (2d6) STR DEX CON 8 (−1) 14 (+2) 10 (+0)", {"Hp": "7", "Dex": "2"}),
    ],
)
def test_each_games_layout_gives_its_numbers(pasted, wanted):
    assert dict(zip(wanted, rolls(pasted, *wanted), strict=True)) == wanted


def test_words_that_hold_figures_stay_whole():
    lines = [
        "AC: 12",
        "Shield: 10 gp, AC +2",
        "Pony: AC 10, Hp 11, Speed 40",
        "Belt: +2 Str +1 Con",
        "Racial: Dex +2, Cha +1",
        "Level 1 Slots: 2/2",
        "Inventory: 2 torches, rope, Rations 5",
        "Class: Fighter 3 / Rogue 2",
        "Attack: 1d20+5; Damage: 1d8+3",
        "Speed: 30 ft., fly 60 ft.",
        "Secret: ||a wolf||",
        "Motto: “Run — now”",
        "Init - 2",
        "Strength of ten men",
    ]
    assert shown("\n".join(lines)) == lines


def test_a_challenge_rating_is_no_track():
    assert [field.most for field in read_sheet("Challenge 1/4 (50 XP)\nImp CR 1/3\nHp 1/4")] == [
        None,
        None,
        4,
    ]


def test_a_table_with_a_figure_missing_is_refused():
    with pytest.raises(Refusal, match=r"“STR DEX CON” has 3 names.* 2 figures"):
        read_sheet("STR DEX CON\n8 (-1) 14 (+2)")


def test_a_sheet_that_fits_only_unsplit_is_kept_as_written():
    lines = [f"Skill{number}: 1 | Rank{number}: 2" for number in range(60)]
    assert shown("\n".join(lines)) == lines
