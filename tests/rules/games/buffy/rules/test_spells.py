from tests.rules.games.buffy.positions import NO, SUNRISE, YES, Play


def test_a_spell_is_spent_even_when_it_fails():
    g = (
        Play()
        .put("Willow", "J10", "Healing", "Tara", "Book of Spells")
        .put("Oz", "K10", life=1)
        .turn("Willow")
    )
    g.act("cast Healing Oz with Tara", *[NO] * 7)
    assert (g["Willow"].cards, g["Oz"].life) == ([], 1)


def test_healing_is_for_others_and_joyce_and_feed_for_oneself():
    g = Play().put("Willow", "J10", "Healing", "Joyce Summers", life=1).turn("Willow").refuses("cast Healing")
    g.put("Buffy", "K10", life=1).act("play Joyce; cast Healing", YES, NO, NO)
    g.put("Spike", None, "Feed", life=7).turn("Spike").act("play Feed")
    assert [g[who].life for who in ("Willow", "Buffy", "Spike")] == [4, 5, 8]


def test_summoning_needs_a_free_stand_and_lands_by_the_hellmouth():
    g = Play().put("Master", None, "Summon Kathy").turn("Master").refuses("cast Summon Kathy")
    g.remove("Darla").put("Oz", "I8").act("cast Summon Kathy", YES, NO)
    assert (g["Kathy"].cell in ("H8", "I7", "I9", "J8"), g["Kathy"].life) == (True, 9)


def test_angel_joins_good_behind_the_school_but_never_in_sunlight():
    g = Play().remove("Drusilla").put("Buffy", None, "Angel").turn("Buffy").act("cast Angel", YES)
    assert (g["Angel"].side, g["Angel"].cell) == ("Good", "H6")
    g.put("Master", None, "Summon Angelus").turn("Master").act("cast Summon Angelus", YES, YES)
    assert (g["Angel"].side, g.profile("Angel").name) == ("Evil", "Angelus")
    g = (
        Play()
        .remove("Drusilla")
        .moon(SUNRISE)
        .put("Buffy", None, "Angel")
        .turn("Buffy")
        .act("cast Angel", YES)
    )
    assert g["Angel"].cell == "G7"


def test_evil_summoning_pulls_a_pawn_but_no_vampire_into_the_sun():
    g = Play().moon(SUNRISE).put("Willow", "K10", "Spell of Evil Summoning").turn("Willow")
    g.refuses("cast Evil Summoning Master").moon(0).act("cast Evil Summoning Master", YES, YES, NO)
    assert g.act("choose J10")["Master"].cell == "J10"


def test_hex_and_the_moon_spell():
    g = Play().put("Master", None, "Hex").turn("Master").act("cast Hex Oz", YES, YES)
    g.put("Willow", None, "Moon Spell").turn("Willow").act("cast Moon Spell 3", YES, NO, NO)
    assert (g["Oz"].life, g.state.moon) == (4, 3)
