import pytest

from rules.engine import Refusal
from rules.games.scoobies.content.loading import load
from tests.rules.games.scoobies.positions import Town


def test_feeding_wakes_the_hood_rolled():
    game = Town()
    game.cubes({"Pine Grove Cemetery": 2, "Masonic Cemetery": 1})
    game.draw("Feeding", [5])
    assert game.state.vampires == {"Shadow Hills": 2, "Masonic Cemetery": 1}


@pytest.mark.parametrize("card", ["Feeding Frenzy", "Worst Day Ever"])
def test_cards_that_wake_the_city(card):
    game = Town()
    game.cubes({"Pine Grove Cemetery": 2, "Masonic Cemetery": 1})
    game.draw(card)
    assert game.state.vampires == {"Shadow Hills": 2, "Oak Park": 1}


@pytest.mark.parametrize(
    ("card", "study", "money"),
    [
        ("Bills", 0, 1), ("Pop Quiz", 1, 0), ("Major Test", 3, 0), ("Car Maintenance", 0, 3),
        ("Finals", 5, 0), ("Worst Day Ever", 3, 3),
    ],
)  # fmt: skip
def test_cards_that_charge_day_tokens(card, study, money):
    game = Town("Buffy", "Xander", "Willow", "Giles", "Angel")
    for scooby in game.state.scoobies:
        scooby.tokens = 5
    game.draw(card)
    assert [5 - scooby.tokens for scooby in game.state.scoobies] == [study, study, study, money, money]
    assert game.state.decks["evil"].discards == [card]


def test_option_one_failure_token_for_each_missing_token():
    game = Town(failures="each")
    game.draw("Major Test")
    assert len(game.bonds("Buffy", "failure")) == 2


def test_rise_from_the_grave():
    game = Town()
    game.draw("Rise From the Grave", [6])
    assert game.state.vampires == {"Nylund Cemetery": 1}


def test_siring_takes_from_the_fullest_site():
    game = Town()
    game.draw("Siring")
    assert (game.blue("The Bronze"), game.state.vampires) == (7, {"Masonic Cemetery": 1})
    assert "by default" in game.log()


def test_accidental_death_follows_a_standing_order_and_says_so():
    game = Town()
    game.preset("Buffy", "victims", "The Beach")
    game.draw("Accidental Death")
    assert (game.blue("The Beach"), game.humans, game.state.vampires) == (1, 135, {})
    assert "as ordered" in game.log()


def test_earthquake_wastes_its_excess():
    game = Town()
    game.stack("evil", "Earthquake")
    game.evil("draw victims:Beach", [5])
    assert (game.humans, game["Giles"].tokens, game["Buffy"].tokens) == (134, 0, 1)


@pytest.mark.parametrize(
    ("card", "dice", "arrivals", "deaths"),
    [
        ("The Three", [3], {"The Three": "Old Sunnydale"}, 0),
        ("Claw Vampire", [4], {"Claw Vampire": "West Sunnydale"}, 0),
        ("Bus Crash", [1, 2], {"Andrew Borba": "Espresso Pump", "The Anointed One": "Espresso Pump"}, 3),
        ("Freaky Friday", [3], {"Catherine Madison": ""}, 0),
        ("Substitute Teacher", [1], {"She-Mantis": "Vacant House"}, 0),
        ("Field Trip", [3, 1, 6], {"Doctor Weirick": "Sunnydale Zoo", "The Pack": "Gym"}, 0),
        ("Scanned The Wrong Book", [2], {"Moloch the Corruptor": ""}, 0),
        ("Talent Show", [1, 1], {"Sid": "Computer Lab", "Marc": "Library"}, 0),
        (
            "Now The Nightmare's Real",
            [5, 1, 5, 3],
            {"The Ugly Man": "Willy's Bar", "Nightmare Monster": "Old Sunnydale"},
            0,
        ),
        ("Invisible Assault", [1, 3], {"Marcie Ross": "Gym"}, 1),
        ("Invisible Assault", [2, 3], {"Marcie Ross": "Gym"}, 0),
    ],
)
def test_monster_cards_bring_their_monsters_which_act_in_that_phase(card, dice, arrivals, deaths):
    game = Town()
    game.draw(card, dice)
    assert {m.kind: m.place for m in game.state.monsters if m.kind != "The Master"} == arrivals
    assert (136 - game.humans, game.state.decks["evil"].discards) == (deaths, [])


def test_an_empty_deck_is_reshuffled_and_no_cards_means_no_draw():
    game = Town()
    deck = game.state.decks["equipment"]
    deck.cards, deck.discards = [], ["Pipe"]
    game.turn("Buffy", "The Beach")
    game.do("Buffy", "equip", dice=[4, 5, 6])
    assert game.gear("Buffy") == ["Pipe"]


WEAPONS = [
    ("Fire Extinguisher", 1, ""), ("Baseball Bat", 1, ""), ("Pipe", 1, ""), ("Torch", 1, ""),
    ("Knife", 2, "knife"), ("Dagger", 1, "knife"), ("Throwing Knives", 1, "knife"),
    ("Fire Axe", 2, "axe"), ("Axe", 3, "axe"), ("Hand Axe", 1, "axe"), ("Flail", 3, "flail"),
    ("Pistol", 3, "gun"), ("Shotgun", 4, "gun"), ("Machete", 2, "sword"), ("Sword", 3, "sword"),
    ("Stake", 1, "stake"), ("Crossbow", 3, "crossbow"), ("Perfectly Balanced Crossbow", 4, "crossbow"),
]  # fmt: skip


@pytest.mark.parametrize(("weapon", "bonus", "training"), WEAPONS)
def test_each_weapon_adds_its_bonus_less_two_until_trained(weapon, bonus, training):
    game = Town()
    game.cubes({"Nylund Cemetery": 1})
    giles = game.turn("Giles", "Nylund Cemetery", weapon)
    if training:
        game.do("Giles", f"fight vampire weapon:{weapon}", dice=[1] * (2 + bonus - 2))
        giles.abilities.append("Weapon Training")
        game.do("Giles", f"learn weapon training {training}")
        game.turn("Giles")
    game.do("Giles", f"fight vampire weapon:{weapon}", dice=[6] * (2 + bonus))
    assert game.gear("Giles") == ([] if weapon in ("Fire Extinguisher", "Torch") else [weapon])


def test_which_gear_is_ranged_or_contraband():
    gear = load().gear.values()
    assert {card.name for card in gear if card.contraband} == {
        "Cell Phone",
        "Knife",
        "Pistol",
        "Shotgun",
        "Dagger",
    }
    assert {card.name for card in gear if card.ranged} == {
        "Pistol", "Shotgun", "Crossbow", "Throwing Knives", "Perfectly Balanced Crossbow",
    }  # fmt: skip


def test_book_and_clue_stack_and_wear_out():
    game = Town()
    game.place("Giles", "Library", "Book", "Book", "Clue")
    for cards, dice in (("Book, Book, Clue", 8), ("Book", 5), ("Book", 5)):
        game.turn("Giles")
        game.do("Giles", f"research vampires use:{cards}", dice=[1] * dice)
    assert (game.gear("Giles"), game.state.decks["equipment"].discards) == (["Book"], ["Clue", "Book"])


def test_a_well_timed_joke():
    game = Town()
    game.turn("Giles", "Library", "A Well-Timed Joke")
    game.do("Giles", "work use joke", dice=[1, 1, 4])
    assert (game["Giles"].tokens, game.gear("Giles")) == (2, [])


def test_a_laptop_researches_anywhere_three_times_but_not_in_a_deserted_hood():
    game = Town()
    game.place("Giles", "The Beach", "Laptop")
    game.empty("Shadow Hills")
    game.turn("Giles", "Willy's Bar")
    assert "research" not in game.open_actions("Giles")
    for _ in range(3):
        game.turn("Giles", "The Beach")
        game.do("Giles", "research master", dice=[1])
    game.turn("Giles")
    assert "research" not in game.open_actions("Giles")


def test_a_cell_phone_brings_one_friend_to_a_refresh_and_lasts():
    game = Town()
    buffy = game.turn("Buffy", "The Beach", "Cell Phone")
    buffy.bonds[2].state = "depleted"
    game.do("Buffy", "refresh phone:Giles", dice=[4, 1, 1])
    assert (game.bonds("Buffy", "depleted"), game.gear("Buffy")) == ([], ["Cell Phone"])


def test_buffy_never_learns_guns():
    game = Town()
    game["Buffy"].abilities.append("Weapon Training")
    with pytest.raises(Refusal, match="gun is not a legal choice"):
        game.do("Buffy", "learn weapon training gun")


@pytest.mark.parametrize(
    ("card", "skill", "copies"), [("Martial Arts Drills", "Combat", 3), ("Stealth Drills", "Evade", 4)]
)
def test_drills_take_one_more_copy_than_the_score(card, skill, copies):
    game = Town()
    giles = game["Giles"]
    giles.abilities += [card] * (copies - 1)
    assert "learn" not in game.open_actions("Giles")
    giles.abilities.append(card)
    game.do("Giles", f"learn {card}")
    assert (giles.raised, giles.abilities) == ({skill: 1}, [])


def test_focus_raises_any_skill():
    game = Town()
    game.turn("Giles").abilities.append("Focus")
    game.do("Giles", "learn focus research; research master", dice=[1, 1])


def test_teamwork_helps_both_only_when_together_and_never_stacks():
    game = Town()
    game["Buffy"].abilities += ["Teamwork", "Teamwork"]
    game.do("Buffy", "learn teamwork giles")
    assert "learn" not in game.open_actions("Buffy")
    game.cubes({"Nylund Cemetery": 9})
    game.turn("Giles", "Nylund Cemetery")
    game.do("Giles", "fight vampire", dice=[6, 1])
    game.turn("Buffy", "Nylund Cemetery")
    game.do("Buffy", "evade", dice=[6, 1])
    game.turn("Giles")
    game.do("Giles", "fight vampire", dice=[6, 1, 1])


@pytest.mark.parametrize(("card", "dice"), [("Hidden Technique", 4 - 1), ("Deadly Technique", 4)])
def test_techniques_lower_final_combat_once(card, dice):
    game = Town()
    game.add("Darla", "The Beach")
    buffy = game.turn("Buffy", "The Beach", health=9)
    buffy.abilities.append(card)
    game.do("Buffy", f"fight darla use {card}", dice=[1] * dice)
    assert (buffy.abilities, game.state.decks["ability"].discards) == ([], [card])
