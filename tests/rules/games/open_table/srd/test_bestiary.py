import pytest

from rules.engine import GM, Refusal
from rules.games.open_table import RULESET
from rules.games.open_table.rules.sheet import sheet_actions
from rules.games.open_table.srd import bestiary


def values(bench, name):
    [found] = [each for each in bench.state.sheets if each.name == name]
    return {field.name: field for field in found.fields}


def test_four_goblins_each_have_a_private_sheet_of_their_own(fifth):
    fifth.do(GM, "npc add name:Goblin x4 from:goblin")
    first, last = values(fifth, "Goblin 1"), values(fifth, "Goblin 4")
    assert [first[name].amount for name in ("Hp", "AC", "Init", "Speed", "Stealth")] == [7, 15, 2, 30, 6]
    assert first["Hp"] is not last["Hp"]
    assert {field.visibility for field in first.values()} == {"private"}


@pytest.mark.parametrize(
    ("typed", "names", "hp"),
    [
        ("from:owlbaer", ["Owlbear"], 59),
        ("from:Young Red Dragon", ["Young Red Dragon"], 178),
        ("name:x2 from:werewolf", ["Werewolf 1", "Werewolf 2"], 58),
        ("from:giant rat", ["Giant Rat"], 7),
        ("Fang from:wolves", ["Fang"], 11),
    ],
)
def test_a_monster_is_found_as_people_name_it(fifth, typed, names, hp):
    fifth.do(GM, f"npc add {typed}")
    assert [each.name for each in fifth.state.sheets if each.is_npc] == names
    assert values(fifth, names[0])["Hp"].most == hp


@pytest.mark.parametrize(
    ("typed", "why"),
    [("from:beholder", "not among the SRD's"), ("from:red dragon", "Young Red Dragon"), ("", "needs name")],
)
def test_an_unclear_monster_is_refused(fifth, typed, why):
    with pytest.raises(Refusal, match=why):
        fifth.do(GM, f"npc add {typed}")


def test_a_typed_sheet_is_laid_over_the_monster(fifth):
    fifth.do(GM, "npc add name:Boss from:goblin sheet:Hp 21, Armor Class 17, Gold 9")
    boss = values(fifth, "Boss")
    assert (boss["Hp"].amount, boss["Hp"].most, boss["Armor Class"].amount, boss["Gold"].amount) == (
        21,
        21,
        17,
        9,
    )
    assert "AC" not in boss
    assert "Scimitar" in boss


@pytest.mark.parametrize(
    ("bench", "typed", "visibility"),
    [
        ("table", "sheet:Hp 7/7", "public"),
        ("table", "from:goblin", "private"),
        ("fifth", "sheet:Hp 7/7", "private"),
        ("fifth", "from:goblin ally:yes", "public"),
        ("fifth", "from:goblin visibility:public", "public"),
    ],
)
def test_who_sees_an_npc_s_fields(request, bench, typed, visibility):
    bench = request.getfixturevalue(bench)
    bench.do(GM, f"npc add name:Snik {typed}")
    assert values(bench, "Snik")["Hp"].visibility == visibility


def test_a_bare_name_that_the_bestiary_has_gets_a_private_hint(fifth):
    fifth.do(GM, "npc add Wolves x2")
    assert "from:wolf" in fifth.log(GM)
    assert "from:" not in fifth.log("Ann")
    assert not values(fifth, "Wolves 1")


async def test_a_disguise_holds_in_all_that_a_player_can_read(room):
    await room.ok("gm: /game new ruleset:table options:system=5e", "ann: /game join Mira", "gm: /game start")
    added = await room.send("gm: /table npc add name:Old woman from:green-hag")
    assert "Green Hag" in added.told("gm")
    read = [added.posted, str(await room.export("ann"))]
    for line in ("/sheet Old woman", "/status", "/recap", "/turn"):
        read.append((await room.send(f"ann: {line}")).told("ann"))
    assert "Old woman" in read[0]
    assert not [each for each in read if "hag" in each.casefold() or "Claws" in each]


@pytest.mark.parametrize(
    ("monster", "name", "parts"),
    [
        ("adult-red-dragon", "Fire Breath", "DC 21 Dex save, 18d6 fire, half, 60 ft cone, recharge 5-6"),
        ("ancient-blue-dragon", "Lightning Breath", "120 ft line 10 ft wide"),
        ("adult-silver-dragon", "Paralyzing Breath", "DC 20 Con save or Paralyzed for 10 rounds, 60 ft cone"),
        ("adult-black-dragon", "Wing Attack", "inflicts Prone, 10 ft emanation, costs Legendary Actions 2"),
        ("adult-black-dragon", "Tail Attack", "+11 to hit, 2d8+6 bludgeoning"),
        ("giant-spider", "Bite", "1d8+3 piercing, DC 11 Con save or 2d8 poison, half"),
        ("wolf", "Bite", "2d4+2 piercing, DC 11 Str save or Prone"),
        ("crocodile", "Bite", "inflicts Grappled, inflicts Restrained"),
        ("guard", "Spear (two hands)", "+3 to hit, 1d8+1 piercing"),
        ("djinni", "Scimitar (thunder)", "2d6+5 slashing plus 1d6 thunder"),
        ("veteran", "Multiattack", "Longsword x2 + Shortsword"),
        ("dragon-turtle", "Multiattack", "Bite + Claw x2"),
        ("hydra", "Multiattack", "Bite x5"),
        ("knight", "Parry", "+2 AC, reaction, melee"),
        ("mage", "Fire Bolt", "+6 to hit, 2d10 fire"),
        ("mage", "Fireball", "DC 14 Dex save, 8d6 fire, half, 20 ft burst"),
        ("deva", "Healing Touch", "heals 4d8+2, reach 5 ft, costs Healing Touch uses"),
    ],
)
def test_a_line_says_what_the_book_does(monster, name, parts):
    field, _ = sheet_actions.of(bestiary.fields_of(monster))[name]
    assert f"{parts}," in f"{sheet_actions.line_of(field)},"


def test_every_monster_has_a_face_by_its_plain_name():
    cast = RULESET.story().cast
    assert [o.name for o in bestiary.options() if bestiary.plain_name(o.name) not in cast] == []
