import pytest

from rules.games.buffy.content import board
from tests.rules.games.buffy.positions import (
    FULL,
    NO,
    SERVANTS_3,
    SUNRISE,
    VILLAIN_1,
    VILLAIN_2,
    YES,
    Play,
)


class TestBigBads:
    def test_life_and_stands(self):
        g = Play("big-bads")
        assert [
            (g[who].life, g.profile(who).wounded, g.profile(who).stand)
            for who in ("Master", "Judge", "Mayor", "Adam")
        ] == [
            (20, 10, "black"),
            (9, 4, "blue"),
            (12, 6, "green"),
            (13, 6, "red"),
        ]
        assert g.dice("Mayor") == (5, 2)

    @pytest.mark.parametrize(("face", "count"), [(VILLAIN_1, 2), (VILLAIN_2, 3), (SERVANTS_3, 3)])
    def test_pips_say_how_many_villains_act(self, face, count):
        g = Play("big-bads", dice=[face])
        assert (len(g.answers()), len(g.sequence_of_play())) == (4, count + 4)

    def test_only_goods_damage_is_doubled(self):
        g = Play("big-bads").put("Buffy", None, "Sword").hit("Buffy", "Adam", 2).hit("Adam", "Buffy", 2)
        assert (g["Adam"].life, g["Buffy"].life) == (7, 10)

    def test_a_sired_hero_searches_only_in_a_full_moon(self):
        g = Play("big-bads").sired("Xander").put("Xander", "P1").turn("Xander")
        assert [space for space in range(12) if g.moon(space).can("search")] == [5, 6, 7]

    def test_evil_searches_only_in_a_full_moon(self):
        g = Play("big-bads").put("Judge", "P1").turn("Judge").refuses("search").moon(FULL).act("search", YES)
        assert g["Judge"].artifact


class TestRewind:
    def test_the_opening(self):
        g = Play("rewind", dealt=True)
        assert (g["Buffy"].life, g["Master"].life, g["Buffy"].cards, g.state.hand, g.state.corners) == (
            1,
            5,
            [],
            [],
            {},
        )
        assert g.sequence_of_play() == ["Buffy", "Master"]

    def test_the_moon_runs_backward(self):
        assert Play("rewind").roll("Buffy", 1, 3).state.moon == SUNRISE

    def test_the_dead_return_on_their_starts_with_one_life_and_play_in_reverse(self):
        g = Play("rewind").tick(10)
        for who in ("Oz", "Xander", "Willow", "Spike", "Drusilla", "Darla"):
            assert (g[who].cell, g[who].life) == (board.STARTS[who], 1)
        assert g.new_round().sequence_of_play() == [
            "Buffy",
            "Willow",
            "Xander",
            "Oz",
            "Drusilla",
            "Darla",
            "Master",
        ]

    @pytest.mark.parametrize(("space", "gain"), [(10, 1), (4, 1), (7, 0), (2, 0)])
    def test_only_waxing_and_waning_heal_and_only_the_rollers_side(self, space, gain):
        g = Play("rewind").tick(space)
        assert (g["Buffy"].life, g["Master"].life, len(g.state.living())) == (1 + gain, 5, 2 + 6 * gain)
        g = Play("rewind").moon(space + 1).roll("Master", 1, 3)
        assert (g["Buffy"].life, g["Master"].life) == (1, 5 + gain)

    def test_a_summoned_servant_has_one_life_and_keeps_its_stand(self):
        g = (
            Play("rewind")
            .put("Master", None, "Summon Kathy")
            .turn("Master")
            .act("cast Summon Kathy", YES, NO)
        )
        assert (g["Kathy"].cell, g["Kathy"].life, "Darla" in g.tick(10).state.pawns) == ("I8", 1, False)

    def test_the_dead_return_again_and_again_to_their_last_side(self):
        g = Play("rewind").tick(10).sired("Xander").hit("Buffy", "Xander", 1).hit("Buffy", "Spike", 1).tick(9)
        assert [(g[who].side, g[who].life) for who in ("Xander", "Spike")] == [("Evil", 1)] * 2

    def test_a_good_angel_returns_behind_the_school_if_his_stand_is_free(self):
        g = Play("rewind").add("Angel", "Good", "G8").remove("Angel").tick(10)
        assert (g["Angel"].cell, g["Angel"].life, "Drusilla" in g.state.pawns) == ("H6", 1, False)
        assert not Play("rewind").tick(10).add("Angel", "Good", "G8").remove("Angel").tick(9)["Angel"].cell

    def test_each_sunrise_brings_an_artifact_counter_clockwise(self):
        g = Play("rewind").put("Master", "G8")
        assert [len(g.tick(SUNRISE).state.corners) for _ in range(5)] == [1, 2, 3, 4, 4]
        assert list(g.state.corners) == ["P1", "A1", "A17", "P17"]
