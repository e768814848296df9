import pytest

from rules.engine import Refusal
from tests.rules.games.buffy.sunnydale import (
    BLANK,
    FANG,
    FULL,
    HIT,
    NO,
    STAKE,
    SUNRISE,
    VILLAIN_1,
    WANING,
    YES,
    Play,
)

SIRE, SOUL, BOX = "Sire a Vampire", "Spell of Soul Restoration", "Box of Garvok"


class TestGlory:
    def risen(self):
        return Play("glory").put("Darla", "C5", BOX).turn("Darla").act("move B5")

    def test_the_box_beside_ben_wakes_glory(self):
        g = Play("glory")
        assert (g["Ben"].life, g.dice("Ben")) == (7, (2, 2))
        g = self.risen()
        assert (g.profile("Ben").name, g["Ben"].life, g.dice("Ben")) == ("Glory", 20, (5, 3))

    def test_neither_ben_nor_dawn_can_die_before_that(self):
        g = (
            Play("glory")
            .put("Ben", life=2)
            .put("Dawn", life=2)
            .hit("Buffy", "Ben", 4)
            .hit("Faith", "Dawn", 3)
        )
        assert (g["Ben"].life, g["Dawn"].life) == (1, 1)
        with pytest.raises(Refusal, match=SIRE):
            g.put("Darla", None, SIRE).fight("Darla", "Dawn", using=f"cards:{SIRE}")

    def test_afterwards_either_loss_ends_the_game(self):
        assert self.risen().put("Ben", life=1).hit("Buffy", "Ben", 1).winner == "good"
        assert self.risen().put("Dawn", life=1).hit("Faith", "Dawn", 1).winner == "evil"
        g = self.risen().put("Darla", None, SIRE).fight("Darla", "Dawn", FANG, FANG, using=f"cards:{SIRE}")
        assert g.winner == "evil"

    def test_buffys_sacrifice(self):
        g = (
            self.risen()
            .put("Dawn", life=2)
            .put("Buffy", "B4", "Anya")
            .turn("Buffy")
            .refuses("cast Sacrifice")
        )
        g.put("Dawn", life=1).put("Buffy", "A4").refuses("cast Sacrifice")
        assert g.act("move B4; cast Sacrifice with Anya", YES, YES).winner == "good"
        Play("glory").put("Dawn", life=1).put("Buffy", "B4").turn("Buffy").refuses("cast Sacrifice")

    def test_the_box_cannot_be_burnt_or_hoarded_by_dawn(self):
        g = (
            Play("glory")
            .put("Dawn", None, BOX, "The Living Flame", life=2)
            .turn("Dawn")
            .refuses("cast Living Flame")
        )
        assert BOX in g.hit("Faith", "Dawn", 1).state.corners.values()


class TestReversal:
    def test_the_heroes_are_vampire_servants_with_no_trays(self):
        g = Play("reversal", dealt=True)
        assert [(g.dice(who), g.profile(who).tray) for who in ("Buffy", "Willow", "Xander")] == [
            ((4, 1), (0, 0, 0)),
            ((2, 3), (0, 0, 0)),
            ((3, 1), (0, 0, 0)),
        ]
        assert not any(pawn.cards for pawn in g.state.living())
        assert len(g.put("Buffy", "D7").turn("Buffy").act("draw").state.hand) == 3

    def test_they_act_by_the_die_in_any_order_and_good_goes_by_stand(self):
        g = Play("reversal", dice=[VILLAIN_1])
        assert g.active == "Adam"
        assert g.act("done").act("choose Buffy").order_of_play() == ["Buffy", "Oz", "Spike", "Darla", "Angel"]

    def test_trays_go_by_stand(self):
        g = Play("reversal")
        assert [g.profile(who).tray for who in ("Spike", "Darla", "Angel")] == [
            (2, 0, 0),
            (0, 2, 0),
            (0, 0, 2),
        ]

    def test_any_vampire_can_be_souled_and_restored_heroes_go_last(self):
        g = Play("reversal").remove("Angel").add("Harmony", "Evil", "H8").put("Xander", "G9")
        for vampire in ("Harmony", "Xander"):
            g.put("Oz", "G8", SOUL, "Book of Spells" if vampire == "Harmony" else "Tara").turn("Oz")
            g.act(f"cast Soul Restoration {vampire}", YES, YES, NO)
        assert g.new_round().order_of_play()[-5:] == ["Oz", "Spike", "Darla", "Harmony", "Xander"]

    def test_evils_artifacts_are_face_down_and_goods_face_up(self):
        g = Play("reversal").put("Buffy", "P1").turn("Buffy").act("search", YES)
        g.put("Spike", "A1").turn("Spike").act("search", YES)
        seen = g.seen_by(None).state.pawns
        assert (seen["Buffy"].artifact, seen["Spike"].artifact) == ("?", g["Spike"].artifact)

    def test_souled_vampires_draw_no_evil_cards_and_fear_the_sun(self):
        g = Play("reversal").put("Buffy", "G8").put("Darla", "D7").turn("Darla").refuses("draw")
        assert g.put("Darla", "L9").tick(SUNRISE)["Darla"].life == 6

    def test_the_heroes_are_invited(self):
        assert Play("reversal").put("Buffy", "M8").turn("Buffy").act("move N8")["Buffy"].cell == "N8"

    def test_a_good_pawn_fills_its_stand(self):
        g = Play("reversal").put("Adam", None, "Summon Kathy").turn("Adam").refuses("cast Summon Kathy")
        assert g.remove("Darla").act("cast Summon Kathy", YES, NO)["Kathy"].cell == "I8"


class TestHalloween:
    def test_buffy_has_one_fight_die(self):
        assert Play("halloween").fight("Buffy", "Spike", HIT)["Spike"].life == 7

    def test_a_costume_outlasts_siring(self):
        assert Play("halloween").sired("Buffy").dice("Buffy") == (1, 1)

    def test_willow_walks_through_walls_but_cannot_strike_through_them(self):
        g = (
            Play("halloween")
            .put("Willow", "G10")
            .put("Spike", "G9")
            .turn("Willow", 1)
            .refuses("attack Spike")
        )
        assert g.put("Spike", "A15").act("move G9")["Willow"].cell == "G9"

    def test_willows_cards_fade_after_her_next_turn_but_not_her_artifact(self):
        g = Play("halloween").put("Willow", "P11", "Glove").stack("Garlic").turn("Willow").act("draw")
        assert g["Willow"].cards == ["Garlic"]
        assert g.stack("Healing").turn("Willow").act("draw")["Willow"].cards == ["Healing"]
        assert (g.turn("Willow").act("done")["Willow"].cards, g["Willow"].artifact) == ([], "Glove")

    def test_xander_is_a_soldier_who_stacks_weapons(self):
        g = Play("halloween", dealt=True)
        assert (g.profile("Xander").tray, len(g.state.decks["Weapon"].cards), len(g["Xander"].cards)) == (
            (4, 0, 0),
            14,
            1,
        )
        g = Play("halloween").put("Xander", None, "Sword", "Sword", "Battle Axe")
        g.fight("Xander", "Master", HIT, BLANK, BLANK, BLANK, using="weapon:Sword cards:Sword, Battle Axe")
        assert g["Master"].life == 15

    def test_oz_is_always_a_wolf_and_the_moon_leaves_his_life_alone(self):
        g = Play("halloween")
        assert (g["Oz"].life, g.dice("Oz")) == (15, (5, 0))
        assert (g.put("Oz", life=9).tick(FULL).tick(WANING)["Oz"].life, g.dice("Oz")) == (9, (5, 0))


class TestIdentity:
    @pytest.mark.parametrize(
        ("hero", "twin", "life"),
        [("Buffy", "Faith", 12), ("Willow", "Harmony", 6), ("Xander", "Vamp X", 7), ("Oz", "Mayor", 10)],
    )
    def test_damage_to_a_hero_strikes_the_alter_ego(self, hero, twin, life):
        assert Play("identity").hit("Faith", hero, 2)[twin].life == life - 2

    def test_the_link_runs_one_way(self):
        assert Play("identity").hit("Xander", "Faith", 2)["Buffy"].life == 12

    def test_healing_and_the_wolfs_descent_are_not_shared(self):
        g = Play("identity").put("Mayor", life=5).tick(FULL).tick(WANING).put("Faith", life=5)
        g.put("Buffy", None, "Joyce Summers", life=5).turn("Buffy").act("play Joyce")
        assert (g["Mayor"].life, g["Faith"].life) == (5, 5)

    def test_siring_souls_and_dusting_leave_the_alter_ego_alone(self):
        g = Play("identity").put("Harmony", None, SIRE).put("Xander", life=2)
        g.fight("Harmony", "Xander", FANG, HIT, using=f"cards:{SIRE}")
        g.put("Willow", "H9", SOUL).turn("Willow").act("cast Soul Restoration", YES, YES, NO)
        g.sired("Xander").put("Buffy", None, "Wooden Stake").fight("Buffy", "Xander", STAKE, STAKE, HIT, HIT)
        assert (g["Xander"].cell, g["Vamp X"].life) == ("", 7)

    def test_the_summoned_have_no_link(self):
        g = Play("identity").remove("Harmony").put("Faith", None, "Summon Harmony").turn("Faith")
        assert g.act("cast Summon Harmony", YES).hit("Faith", "Willow", 2)["Harmony"].life == 6


@pytest.mark.parametrize("slug", ["identity", "lazarus", "souled"])
def test_the_mayor_can_die_unascended(slug):
    assert not Play(slug).put("Mayor", life=1).hit("Buffy", "Mayor", 1)["Mayor"].cell


class TestLazarus:
    def test_two_successes_beside_the_start_raise_an_ally_with_no_card(self):
        g = Play("lazarus").remove("Xander").put("Willow", "N4").turn("Willow").refuses("cast Lazarus")
        assert not g.act("move N5; cast Lazarus", YES, NO, NO)["Xander"].cell
        g.turn("Willow").act("cast Lazarus Xander", YES, YES, NO)
        assert (g["Xander"].cell, g["Xander"].life) == ("O5", 7)

    def test_each_side_raises_only_its_own(self):
        g = (
            Play("lazarus")
            .remove("Xander", "Vamp X")
            .put("Mayor", "N5")
            .turn("Mayor")
            .refuses("cast Lazarus")
        )
        g.put("Willow", "C5").turn("Willow").refuses("cast Lazarus")
        assert g.put("Mayor", "B6").turn("Mayor").act("cast Lazarus", YES, YES, NO)["Vamp X"].cell == "C6"

    def test_summons_still_work_and_then_fill_the_stand(self):
        g = Play("lazarus").remove("Vamp X").put("Mayor", "B6", "Summon Kathy").turn("Mayor")
        g.act("cast Summon Kathy", YES, NO, NO).turn("Mayor").refuses("cast Lazarus")

    def test_the_mayor_returns_as_a_man(self):
        g = Play("lazarus").put("Mr. Trick", None, BOX).turn("Mr. Trick").act("move J2").remove("Mayor")
        g.put("Mr. Trick", None, "Dark Chant").turn("Mr. Trick").act(
            "cast Lazarus with Dark Chant", YES, YES, NO
        )
        assert (g["Mayor"].life, g.dice("Mayor")) == (10, (1, 3))

    def test_a_hero_returns_human(self):
        g = Play("lazarus").sired("Xander").remove("Xander").put("Willow", "N5").turn("Willow")
        assert (g.act("cast Lazarus", YES, YES, NO)["Xander"].side, g.profile("Xander").kind) == (
            "Good",
            "human",
        )


class TestLoyal:
    def test_xander_is_immune_until_his_friends_are_dead_and_then_evil_can_win(self):
        g = Play("loyal").remove("Oz", "Willow").put("Xander", life=3)
        assert g.hit("Judge", "Xander", 5)["Xander"].life == 3
        assert g.sired("Buffy").hit("Judge", "Xander", 5).winner == "evil"

    def test_the_last_evil_pawn_stops_at_one_life_and_can_hold_no_artifact(self):
        g = Play("loyal").remove("Judge", "Spike", "Vamp X").put("Angel", None, "Military Costume", life=2)
        g.put("Buffy", None, "Wooden Stake").fight("Buffy", "Angel", STAKE, STAKE, HIT, HIT)
        assert (g["Angel"].life, g["Angel"].artifact) == (1, "")
        g.put("Willow", "H9", SOUL).turn("Willow").refuses("cast Soul Restoration")
        g.put("Angel", "P1").turn("Angel").refuses("search")

    def test_the_five_cards_unleash_the_light(self):
        g = Play("loyal").put(
            "Xander", "P5", "Anya", "Rupert Giles", "Spell of Evil Summoning", "Military Costume"
        )
        assert not g.turn("Xander").act("done").winner
        assert g.stack("Rocket Launcher").turn("Xander").act("draw").winner == "good"

    def test_the_costume_cannot_be_burnt(self):
        Play("loyal").put("Willow", None, "Military Costume", "The Living Flame").turn("Willow").refuses(
            "cast Living Flame"
        )
