from tests.rules.games.buffy.positions import BLANK, HIT, YES, Play


def test_the_moon_stone_and_the_costume_work_once_and_go_back():
    g = Play().put("Buffy", None, "Moon Stone").turn("Buffy").act("play Moon Stone 6")
    assert (g.state.moon, g["Oz"].life, g.active) == (6, 15, "Buffy")
    assert len(g.put("Buffy", None, "Military Costume").act("play Costume")["Buffy"].cards) == 2
    assert len(g.put("Spike", None, "Military Costume").turn("Spike").act("play Costume").state.hand) == 2
    assert len(g.state.corners) == 4


def test_the_glove_costs_a_life_and_then_stays_on():
    g = Play().put("Buffy", None, "Glove").hit("Buffy", "Master", 0)
    g.fight("Buffy", "Master", *[BLANK] * 7, using="cards:Glove")
    assert g["Buffy"].life == 11
    g.turn("Buffy").refuses("discard Glove")


def test_the_mark_heals_the_master_and_adds_a_die():
    g = Play().put("Master", life=3).put("Spike", None, "Mark of the Anointed").turn("Spike").act("move B16")
    assert (g["Master"].life, g.dice("Master"), g["Spike"].artifact) == (18, (5, 2), "")


def test_the_arm_attacks_a_good_finder_and_raises_the_judge():
    g = Play("judge").bury("The Judge's Arm", "P1").put("Buffy", "P1").turn("Buffy").act("search", YES, HIT)
    assert g["Buffy"].life == 11
    g = Play("judge").put("Vamp X", None, "The Judge's Arm").turn("Vamp X").act("move B5")
    assert (g["Judge"].cell, g["Judge"].life) == ("A5", 20)
    Play("loyal").put("Spike", None, "The Judge's Arm").fight("Spike", "Buffy", HIT, HIT, HIT)


def test_the_mayor_cannot_die_until_the_box_makes_him_a_demon():
    g = Play("mayor").put("Mayor", life=2).hit("Buffy", "Mayor", 4)
    assert g["Mayor"].life == 1
    g.put("Faith", "I9", "Box of Garvok").turn("Faith").act("move H9")
    assert (g["Mayor"].life, g.dice("Mayor")) == (17, (5, 2))


def test_the_power_chip_helps_whichever_side_holds_it():
    Play("adam").put("Buffy", None, "Power Chip").fight("Buffy", "Adam", *[BLANK] * 6).hit(
        "Buffy", "Spike", 0
    )
    g = Play("adam").put("Spike", None, "Power Chip").fight("Adam", "Buffy", *[HIT] * 5)
    assert g["Buffy"].life == 7
