import pytest

from rules.engine import Refusal
from rules.games.buffy import board
from tests.rules.games.buffy.sunnydale import (
    BLANK,
    FANG,
    FULL,
    HIT,
    NEW,
    NO,
    STAKE,
    SUNRISE,
    VILLAIN_1,
    YES,
    Play,
)

SIRE, FLAME, CHIP = "Sire a Vampire", "The Living Flame", "Power Chip"


class TestTwins:
    def pair(self):
        return Play("twins").put("Buffy", "J10").put("Xander", "I10")

    def test_the_partner_follows_into_the_vacated_cell(self):
        g = self.pair().turn("Buffy").act("move M10")
        assert (g["Buffy"].cell, g["Xander"].cell) == ("M10", "L10")

    def test_the_partner_acts_only_on_its_own_turn(self):
        g = self.pair().put("Spike", "H10").put("Xander", None, "Joyce Summers", life=1).turn("Buffy")
        g.refuses("attack Spike").refuses("play Joyce Summers")

    def test_no_move_may_leave_the_partner_without_a_cell(self):
        g = Play("twins").put("Drusilla", "M8", "You Are Invited").put("Spike", "M9").turn("Drusilla")
        g.act("play You Are Invited").refuses("move O8").refuses("move M9 via N8")
        assert (g.act("move N8")["Drusilla"].cell, g["Spike"].cell) == ("N8", "M8")
        g.turn("Drusilla").refuses("move O8")
        self.pair().put("Buffy", "C7").put("Xander", "D7").put("Oz", "B7").turn("Buffy").refuses("move A7")

    def test_trading_places_is_one_step(self):
        g = self.pair().turn("Buffy", 1).act("move I10")
        assert (g["Buffy"].cell, g["Xander"].cell) == ("I10", "J10")

    def test_the_partner_stays_adjacent_after_a_sewer_or_sunrise_and_each_pays_for_the_sun(self):
        g = Play("twins").put("Drusilla", "D3").put("Spike", "E3").turn("Drusilla", 1).act("move L11")
        assert g["Spike"].cell in board.BESIDE["L11"]
        g.put("Drusilla", "L9").put("Spike", "L8").tick(SUNRISE)
        assert (g["Drusilla"].life, g["Spike"].life) == (6, 6)
        assert g["Spike"].cell in board.BESIDE[g["Drusilla"].cell] & board.INDOORS

    def test_death_and_siring_part_a_pair(self):
        g = Play("twins").put("Oz", life=1).hit("Spike", "Oz", 1).put("Spike", None, SIRE)
        g.fight("Spike", "Xander", FANG, FANG, using=f"cards:{SIRE}")
        assert ("joined" in g["Willow"].marks, "joined" in g["Buffy"].marks) == (False, False)
        assert g.turn("Buffy").act("move N5")["Xander"].cell == "H8"

    def test_the_moon_stone_only_separates_and_may_be_tried_again(self):
        g = Play("twins").put("Willow", None, "Moon Stone").turn("Willow").refuses("play Moon Stone 1")
        assert "joined" in g.act("cast Separation", YES, NO, NO)["Oz"].marks
        assert not g.turn("Willow").act("cast Separation", YES, YES, NO)["Oz"].marks

    def test_after_separation_the_stone_stays_until_death(self):
        g = (
            Play("twins")
            .put("Willow", None, "Moon Stone")
            .turn("Willow")
            .act("cast Separation", YES, YES, NO)
        )
        g.turn("Willow").refuses("discard Moon Stone").refuses("give Moon Stone to Oz")
        assert "Moon Stone" in g.put("Willow", life=1).hit("Spike", "Willow", 1).state.corners.values()


class TestPowerChip:
    def finds(self, who, artifact):
        g = Play("power-chip").bury(artifact, "P1").put(who, "P1").turn(who)
        return g.act("search", YES)

    def test_only_the_holder_hurts_adam_and_so_wins(self):
        g = self.finds("Xander", CHIP).put("Adam", life=4).hit("Buffy", "Adam", 4)
        assert g["Adam"].life == 4
        assert g.fight("Xander", "Adam", *[HIT] * 4).winner == "good"

    def test_evil_wins_by_destroying_the_holder_and_no_other(self):
        g = self.finds("Xander", CHIP).put("Buffy", life=1).put("Xander", life=1)
        assert not g.hit("Adam", "Buffy", 1).winner
        assert g.hit("Adam", "Xander", 1).winner == "evil"

    def test_evil_cannot_take_artifacts(self):
        Play("power-chip").put("Adam", "P1").turn("Adam").refuses("search")

    def test_an_artifact_is_for_keeps_except_for_oz_turning_wolf(self):
        g = (
            self.finds("Oz", CHIP)
            .put("Buffy", "P2")
            .turn("Oz")
            .refuses("discard Power Chip")
            .refuses("give Power Chip")
        )
        assert (g.tick(FULL)["Oz"].artifact, g.winner) == ("", None)

    def test_artifacts_cannot_be_burnt(self):
        self.finds("Xander", CHIP).put("Xander", None, FLAME).turn("Xander").refuses("cast Living Flame")

    def test_a_used_artifact_is_kept_but_idle(self):
        g = (
            self.finds("Buffy", "Moon Stone")
            .turn("Buffy")
            .act("play Moon Stone 1")
            .refuses("play Moon Stone 1")
        )
        assert g["Buffy"].artifact == "Moon Stone"

    def test_evil_wins_once_nobody_could_take_the_chip(self):
        g = self.finds("Buffy", "Glove").remove("Xander", "Willow").put("Oz", life=1)
        assert g.hit("Adam", "Oz", 1).winner == "evil"


class TestScavenger:
    HUNT = (FLAME, FLAME, "Kendra's Lucky Wooden Stake", "Rocket Launcher", "Anya", "Larry")

    def test_the_demon_mayor_is_mortal_once_six_cards_reach_the_factory(self):
        g = Play("scavenger")
        assert (g["Mayor"].life, g.dice("Mayor")) == (17, (5, 2))
        for card in self.HUNT:
            assert g.put("Mayor", life=1).hit("Buffy", "Mayor", 4)["Mayor"].life == 1
            assert g.put("Xander", "D5", card).turn("Xander").act("move C5")["Xander"].cards == []
        assert g.hit("Buffy", "Mayor", 1).winner == "good"

    @pytest.mark.parametrize(("dice", "using"), [((HIT, HIT), ""), ((FANG, FANG), f"cards:{SIRE}")])
    def test_buffy_is_mortal_once_four_artifacts_reach_the_office(self, dice, using):
        g = Play("scavenger").put("Mr. Trick", None, SIRE)
        for artifact in list(g.state.corners.values()):
            assert g.put("Buffy", life=1).hit("Mr. Trick", "Buffy", 2)["Buffy"].life == 1
            assert not g.turn("Mr. Trick").menu("attack", "cards", target="Buffy")
            assert not g.put("Faith", "J3", artifact).turn("Faith").act("move J2")["Faith"].artifact
        assert g.fight("Mr. Trick", "Buffy", *dice, using=using).winner == "evil"

    def test_passing_through_delivers_too(self):
        g = Play("scavenger").put("Xander", "B3", "Anya", "Tara").turn("Xander").act("move B7")
        assert (g["Xander"].cards, g.state.notes["Factory"]) == (["Tara"], ["Anya"])

    def test_the_menu_offers_a_way_through_the_factory_to_a_carrier_only(self):
        g = Play("scavenger").put("Xander", "D5").turn("Xander", 3)
        assert not g.menu("move", "via", place="D6")
        assert next(iter(g.put("Xander", None, "Anya").menu("move", "via", place="D6"))) == "C5"

    def test_the_flame_burns_nothing(self):
        Play("scavenger").put("Willow", None, "Glove", FLAME).turn("Willow").refuses("cast Living Flame")

    def test_buffy_holds_no_artifact(self):
        g = (
            Play("scavenger")
            .put("Oz", "O1", "Glove")
            .put("Buffy", "P1")
            .turn("Oz")
            .refuses("give Glove to Buffy")
        )
        g.put("Buffy", next(iter(g.state.corners))).turn("Buffy").refuses("search", "does not let")


class TestSnakeEyes:
    def test_the_low_moon_turns_a_pawn_good_with_its_life_and_cards_and_ends_its_turn(self):
        g = Play("snake-eyes").put("Faith", None, "Frenzy", life=3).roll("Faith", 1, 3)
        assert (g["Faith"].side, g["Faith"].life, g["Faith"].cards, g.state.moon) == (
            "Good",
            3,
            ["Frenzy"],
            1,
        )
        assert "Faith" not in g.order_of_play()
        assert g.order_of_play()[-1] == "Faith"

    def test_the_high_moon_turns_a_pawn_evil_and_ones_own_moon_does_nothing(self):
        g = Play("snake-eyes").put("Buffy", None, "Sword").roll("Buffy", 3, 6)
        assert (g["Buffy"].side, g["Buffy"].cards, g.active) == ("Evil", ["Sword"], "Oz")
        assert (g.roll("Buffy", 3, 6).active, g.waiting()) == ("Buffy", ["Evil"])

    def test_double_moons_kill(self):
        assert not Play("snake-eyes").roll("Judge", 1, 6)["Judge"].cell

    def test_an_evil_hero_keeps_to_the_three_decks_and_trades_with_no_good_pawn(self):
        g = Play("snake-eyes").roll("Buffy", 3, 6).put("Buffy", "D7").turn("Buffy").refuses("draw")
        assert g.put("Buffy", "D9").stack("Sword").act("draw")["Buffy"].cards == ["Sword"]
        g.put("Oz", "E9").turn("Buffy").refuses("give Sword to Oz")

    def test_a_sired_hero_draws_nothing_and_rises_at_full_life(self):
        g = Play("snake-eyes").put("Darla", None, SIRE).put("Buffy", life=2)
        assert g.fight("Darla", "Buffy", FANG, BLANK, using=f"cards:{SIRE}")["Buffy"].life == 12
        g.put("Buffy", "D9").turn("Buffy").refuses("draw").put("Buffy", "D7").refuses("draw")

    def test_a_turned_servant_plays_its_own_cards_but_draws_and_trades_none(self):
        g = Play("snake-eyes").put("Faith", "D9", "Frenzy").roll("Faith", 1, 3).put("Darla", "E9")
        g.turn("Faith").refuses("draw").refuses("give Frenzy to Darla")
        assert g.act("attack Darla cards:Frenzy", *[HIT] * 5)["Darla"].life == 2

    def test_each_servant_holds_up_to_four_of_its_own(self):
        g = Play("snake-eyes", dealt=True)
        assert (len(g["Judge"].cards), g.state.hand) == (1, [])
        g = (
            Play("snake-eyes")
            .put("Darla", "D7", *["Frenzy"] * 3)
            .turn("Darla")
            .act("draw")
            .act("choose Frenzy")
        )
        assert g.seen_by("Good").state.pawns["Darla"].cards == ["?"] * 4
        g.put("Judge", life=1).turn("Judge").refuses("discard Frenzy")

    def test_good_vampires_fear_the_sun(self):
        assert Play("snake-eyes").roll("Darla", 1, 3).put("Darla", "L9").tick(SUNRISE)["Darla"].life == 6

    def test_turning_the_last_enemy_wins(self):
        assert Play("snake-eyes").remove("Judge", "Faith", "Darla").roll("Mr. Trick", 1, 3).winner == "good"
        assert Play("snake-eyes").remove("Oz", "Xander", "Willow").roll("Buffy", 3, 6).winner == "evil"


@pytest.mark.parametrize(
    ("slug", "good", "evil"), [("two-slayers", "Buffy", "Faith"), ("two-werewolves", "Oz", "Veruka")]
)
class TestChampions:
    def test_the_good_champion_is_safe_until_evil_has_two(self, slug, good, evil):
        g = Play(slug).put(good, life=2)
        assert g.hit(evil, good, 2)[good].life == 2
        assert g.put(evil, "E5").turn(evil).act("cast Recruit Darla", YES).hit(evil, good, 2).winner == "evil"

    def test_the_evil_champion_is_safe_until_good_has_two(self, slug, good, evil):
        g = Play(slug).put(evil, life=2)
        assert g.hit(good, evil, 2)[evil].life == 2
        assert g.put(good, "E5").turn(good).act("cast Recruit Darla", YES).hit(good, evil, 2).winner == "good"


class TestTwoSlayers:
    def test_buffy_can_be_sired(self):
        g = Play("two-slayers").add("Darla", "Evil", "E5").put("Darla", None, SIRE)
        assert g.fight("Darla", "Buffy", FANG, FANG, using=f"cards:{SIRE}").winner == "evil"

    def test_anyone_joins_either_side_on_the_summoners_start_and_waits_a_round(self):
        g = Play("two-slayers").put("Faith", "O11").act("cast Recruit Willow", YES)
        g.put("Buffy", "E2").act("cast Recruit Drusilla", YES)
        assert [(g[who].side, g[who].cell) for who in ("Willow", "Drusilla")] == [
            ("Evil", "A12"),
            ("Good", "E12"),
        ]
        assert (g.game.round, g.answers(), g.profile("Drusilla").tray) == (2, ["Faith", "Willow"], (1, 1, 1))

    def test_a_villain_takes_two_successes_and_the_mayor_comes_ascended(self):
        g = Play("two-slayers").put("Faith", "I2").act("cast Recruit Villain", YES)
        assert "Mayor" not in g.state.pawns
        g.put("Faith", None, "Dark Chant").turn("Faith").act(
            "cast Recruit Villain with Dark Chant", YES, YES, NO
        )
        assert (g["Mayor"].life, g.dice("Mayor")) == (17, (5, 2))

    def test_the_die_is_rolled_only_with_a_villain_and_evil_picks_any_order(self):
        g = Play("two-slayers")
        assert [str(roll.label) for roll in g.last.chance.rolls] == ["Movement"]
        g.add("Adam", "Evil", "G8").add("Darla", "Evil", "H8").new_round(VILLAIN_1)
        assert g.act("choose Darla").order_of_play() == ["Darla", "Adam", "Buffy"]

    @pytest.mark.parametrize(
        ("present", "start"), [("Kathy", "A15"), ("Harmony", "E2"), ("Kathy", "E5"), ("Adam", "B17")]
    )
    def test_red_is_barred_and_each_other_stand_holds_one(self, present, start):
        assert not Play("two-slayers").add(present, "Good", "G8").put("Faith", start).can("cast")

    def test_no_summons_onto_an_occupied_start_or_into_sunlight(self):
        assert not Play("two-slayers").put("Faith", "E5").put("Buffy", "A12").can("cast")
        g = Play("two-slayers").moon(SUNRISE)
        assert (g.put("Faith", "E5").can("cast"), g.put("Faith", "O11").can("cast")) == (False, True)

    @pytest.mark.parametrize(("side", "cell"), [("Evil", "I8"), ("Good", "H6")])
    def test_those_without_a_start_use_the_hellmouth_or_the_help_space(self, side, cell):
        g = Play("two-slayers").add("Harmony", side, "O11").turn("Harmony")
        assert g.act("cast Recruit Willow", YES)["Willow"].cell == cell

    def test_veruka_cannot_recruit_while_another_stands_on_the_hellmouth(self):
        g = Play("two-werewolves")
        assert g.can("cast")
        assert not g.put("Veruka", "E5").put("Oz", "I8").can("cast")

    def test_the_dead_may_return(self):
        g = Play("two-slayers").add("Kathy", "Good", "G8").remove("Kathy").put("Faith", "I8")
        assert (g.act("cast Recruit Kathy", YES)["Kathy"].side, g["Kathy"].life) == ("Evil", 9)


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
        assert g.order_of_play() == ["Buffy", "Master"]

    def test_the_moon_runs_backward(self):
        assert Play("rewind").roll("Buffy", 1, 3).state.moon == SUNRISE

    def test_the_dead_return_on_their_starts_with_one_life_and_play_in_reverse(self):
        g = Play("rewind").tick(10)
        for who in ("Oz", "Xander", "Willow", "Spike", "Drusilla", "Darla"):
            assert (g[who].cell, g[who].life) == (board.STARTS[who], 1)
        assert g.new_round().order_of_play() == [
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


class TestUninvited:
    def seal(self, cell, g=None):
        g = (g or Play("uninvited")).put("Willow", cell, "Healing").turn("Willow")
        return g.act("cast Uninvitation", YES, YES, NO)

    def test_it_takes_a_spell_card_a_roof_and_two_successes(self):
        g = Play("uninvited").put("Willow", "G8", "Garlic").turn("Willow").refuses("cast Uninvitation")
        g.put("Willow", "J10", "Moon Spell").refuses("cast Uninvitation").put("Willow", "G8")
        assert list(g.menu("cast", "spell")) == ["Uninvitation (Moon Spell)", "Moon Spell"]
        assert not g.act("cast Uninvitation", YES, NO, NO).state.noted("sealed")

    def test_the_area_is_marked_and_closed_for_good_even_to_the_invited(self):
        g = self.seal("O8").tick(SUNRISE).moon(NEW).put("Spike", "M8", "You Are Invited").turn("Spike")
        assert "Closed to vampires: Summers' House" in map(
            str, g.game.ruleset.overview(g.seen_by(None), None)
        )
        assert g.act("play You Are Invited").refuses("move N8").act("move N5")["Spike"].cell == "N5"

    def test_a_vampire_inside_is_thrown_to_the_nearest_cell_and_its_player_breaks_ties(self):
        assert self.seal("G9", Play("uninvited").put("Spike", "F8"))["Spike"].cell == "E8"
        g = self.seal("G9", Play("uninvited").put("Spike", "I9"))
        assert (g.waiting(), sorted(g.answers())) == (["Evil"], ["H10", "J8"])

    def test_at_sunrise_it_goes_indoors_unharmed_or_dies(self):
        g = self.seal("G9", Play("uninvited").moon(SUNRISE).put("Spike", "H8"))
        assert (g["Spike"].cell, g["Spike"].life) == ("J8", 8)
        g = Play("uninvited").moon(SUNRISE).put("Spike", "H8")
        g.state.notes["sealed"] = [name for name in board.AREAS if name != "Sunnydale High"]
        assert not self.seal("G9", g)["Spike"].cell

    @pytest.mark.parametrize(("caster", "vampire"), [("A16", "B15"), ("O14", "O15"), ("I8", "J8")])
    def test_the_joined_areas_are_separate(self, caster, vampire):
        g = Play("uninvited").remove("Master").put("Spike", vampire)
        assert self.seal(caster, g)["Spike"].cell == vampire

    def test_only_sunlight_and_dusting_harm_vampires_and_good_wins_by_them(self):
        g = Play("uninvited").remove("Master", "Mr. Trick").put("Vamp X", "L9", life=1)
        assert g.hit("Buffy", "Spike", 4)["Spike"].life == 8
        assert not g.tick(SUNRISE)["Vamp X"].cell
        assert (
            g.put("Buffy", None, "Wooden Stake").fight("Buffy", "Spike", STAKE, STAKE, BLANK, BLANK).winner
            == "good"
        )


class TestSouled:
    @pytest.mark.parametrize(
        ("hero", "dice", "life"), [("Buffy", (4, 1), 11), ("Willow", (1, 3), 4), ("Xander", (2, 1), 6)]
    )
    def test_three_heroes_are_good_vampires_with_human_dice(self, hero, dice, life):
        g = Play("souled").put("Buffy", "G8").put(hero, "L9").tick(SUNRISE)
        assert (g[hero].side, g.dice(hero), g[hero].life) == ("Good", dice, life)

    @pytest.mark.parametrize("hero", ["Oz", "Buffy"])
    def test_nobody_can_be_sired(self, hero):
        with pytest.raises(Refusal, match=SIRE):
            Play("souled").put("Vamp X", None, SIRE).fight("Vamp X", hero, using=f"cards:{SIRE}")


class TestVirus:
    def sick(self):
        return Play("virus", dice=[1])

    @pytest.mark.parametrize(("face", "who"), list(enumerate(["Spike", "Drusilla", "Darla"] * 2, 1)))
    def test_a_die_picks_the_volunteer(self, face, who):
        assert [pawn.id for pawn in Play("virus", dice=[face]).state.living() if pawn.marks] == [who]

    def test_a_damaging_attack_infects(self):
        g = self.sick().hit("Spike", "Buffy", 0).hit("Darla", "Buffy", 1)
        assert not g["Buffy"].marks
        assert g.hit("Spike", "Buffy", 1).hit("Buffy", "Master", 1)["Master"].marks == ["infected"]

    @pytest.mark.parametrize(
        ("dice", "lives"), [((1, 3), (7, 11)), ((3, 6), (8, 10)), ((1, 6), (7, 10)), ((6, 1), (8, 11))]
    )
    def test_each_moon_drains_one_side_whoever_rolls_it(self, dice, lives):
        g = self.sick().hit("Spike", "Buffy", 1).roll("Oz", *dice)
        assert (g["Spike"].life, g["Buffy"].life) == lives

    def test_the_gem_shields_good_but_does_not_cure(self):
        assert not self.sick().put("Buffy", None, "Gem of Amarra").hit("Spike", "Buffy", 1)["Buffy"].marks
        g = self.sick().hit("Spike", "Buffy", 1).put("Buffy", None, "Gem of Amarra").roll("Oz", 3, 6)
        assert (g["Buffy"].life, g["Buffy"].marks) == (11, ["infected"])

    def test_the_gem_only_keeps_the_sun_off_evil(self):
        g = self.sick().put("Spike", "J10", "Gem of Amarra").tick(SUNRISE)
        assert (g["Spike"].cell, g["Spike"].life) == ("J10", 7)
