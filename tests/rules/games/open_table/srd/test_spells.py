import pytest

from rules.engine import GM, Refusal
from rules.games.open_table.action_lines.writing import write
from rules.games.open_table.rules.sheet import sheet_actions
from rules.games.open_table.srd import spells
from tests.rules.games.open_table.positions import command


def sheet(bench, name, viewer):
    [found] = [each for each in bench.seen_by(viewer).state.sheets if each.name == name]
    return [f"{field.name}: {sheet_actions.line_of(field)}" for field in found.fields]


def learn(bench, text, names):
    command(bench, "Ann", "sheet paste", text=text)
    bench.do("Ann", f"spell add {names}")
    return "\n".join(sheet(bench, "Ann", "Ann"))


@pytest.mark.parametrize(
    ("name", "level", "start"),
    [
        ("Fire Bolt", 4, "+5 to hit, 1d10 fire, range 120 ft"),
        ("Fire Bolt", 5, "+5 to hit, 2d10 fire"),
        ("sacred flame", 17, "DC 13 Dex save, 4d8 radiant, range"),
        ("Eldritch Blast", 11, "+5 to hit, 1d10 force, 3 attacks"),
        ("Magic Missile", 1, "always hits, 1d4+1 force, 3 times"),
        ("Scorching Ray", 3, "+5 to hit, 2d6 fire, 3 attacks"),
        ("Flame Strike", 9, "DC 13 Dex save, 4d6 fire plus 4d6 radiant, half, 10 ft burst"),
        ("Spirit Guardians", 5, "DC 13 Wis save, 3d8 radiant, half, 15 ft emanation"),
        ("Melf’s Acid Arrow", 3, "+5 to hit, 4d4 acid"),
        ("Cure Wounds", 1, "heals 1d8+3, reach 5 ft, costs Slots 1, +1d8 per level"),
        ("Hold Person", 3, "DC 13 Wis save or Paralyzed for 10 rounds"),
        ("Shield", 1, "+5 AC, reaction, costs Slots 1"),
    ],
)
def test_a_spell_has_the_book_s_dice_and_the_caster_s_numbers(name, level, start):
    first, *_ = spells.lines_for(name, spells.Caster(13, 5, 3, level)).values()
    assert write(first).startswith(start)


@pytest.mark.parametrize("caster", [spells.Caster(), spells.Caster(9, -1, -1, 20), spells.Caster(8, 0, 0)])
def test_every_spell_reads_whatever_is_known_of_the_caster(caster):
    made = {name: line for each in spells.names() for name, line in spells.lines_for(each, caster).items()}
    assert list(made) == list(spells.lines())
    assert [name for name, line in made.items() if line.remarks and "note:" not in spells.lines()[name]] == []


@pytest.mark.parametrize(
    ("text", "worked_out"),
    [
        ("Spell DC: 14\nSpell Attack: +6\nSpell Mod: +3\nLevel: 5", False),
        ("Class: Wizard 5\nIntelligence: 17", True),
        ("Spell Save DC: 14\nLevel: 5", True),
        ("Spellcasting Ability: Wisdom\nWis: 16 (+3)\nInt: 8 (-1)\nProf: +3\nLevel: 5", True),
    ],
)
def test_the_caster_s_numbers_are_read_or_worked_out_aloud(fifth, text, worked_out):
    shown = learn(fifth, text, "Fire Bolt, firebal, Cure Wounds")
    assert all(part in shown for part in ("+6 to hit, 2d10", "DC 14 Dex save, 8d6", "heals 1d8+3"))
    assert ("Worked out" in fifth.log("Ann")) == worked_out


def test_an_unknown_number_is_asked_for_and_never_guessed(fifth):
    shown = learn(fifth, "Class: Wizard 2, Cleric 1\nInt: +3\nWis: +1", "Burning Hands")
    assert "DC @{Spell DC} Dex save" in shown
    assert "/table sheet set Spell DC: 13" in fifth.log("Ann")


def test_adding_a_spell_again_brings_it_up_to_date_and_spares_a_namesake(fifth):
    learn(fifth, "Spell Attack: +5\nLevel: 4\nShield: oak", "Fire Bolt, Shield")
    shown = learn(fifth, "Level: 5", "Fire Bolt, Shield")
    assert (shown.count("Fire Bolt"), shown.count("Shield (spell)")) == (1, 1)
    assert "2d10 fire" in shown
    assert "oak" in shown


def test_a_foe_s_new_spell_stays_secret(fifth):
    fifth.do(GM, "npc add from:goblin")
    fifth.do(GM, "spell add Magic Missile Goblin")
    assert "Magic Missile" in "\n".join(sheet(fifth, "Goblin", GM))
    assert "Missile" not in "\n".join([fifth.log("Ann"), *sheet(fifth, "Goblin", "Ann")])


def test_a_spell_with_nothing_to_roll_is_refused_with_a_way_out(fifth):
    with pytest.raises(Refusal, match="write a line"):
        fifth.do("Ann", "spell add Fire Bolt, Mage Hand")
