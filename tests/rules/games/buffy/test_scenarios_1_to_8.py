import pytest

from rules.engine import Refusal
from tests.rules.games.buffy.sunnydale import (
    BLANK,
    FANG,
    FULL,
    HIT,
    NEW,
    NO,
    SERVANTS_3,
    STAKE,
    SUNRISE,
    VILLAIN_1,
    VILLAIN_2,
    WANING,
    YES,
    Play,
)

HEROES = ["Oz", "Xander", "Willow", "Buffy"]
SIRE, PULL = "Sire a Vampire", "Spell of Evil Summoning"


class TestAngel:
    def test_he_starts_evil_and_swaps_only_on_entering_the_first_new_moon(self):
        g = Play("angel")
        assert [g["Angel"].side, g.tick(1)["Angel"].side] == ["Evil", "Evil"]
        assert [g.tick(NEW)["Angel"].side, g.tick(NEW)["Angel"].side] == ["Good", "Evil"]

    def test_a_spell_that_crosses_the_space_swaps_him_too(self):
        g = Play("angel").moon(10).put("Willow", None, "Moon Spell").put("Faith", "G7").turn("Willow")
        assert (g.act("cast Moon Spell 3", YES, NO, NO).state.moon, g["Angel"].side) == (1, "Good")

    def test_a_swap_heals_him_and_his_new_side_hides_his_artifact(self):
        g = Play("angel").put("Darla", None, "Moon Stone").put("Angel", None, "Glove", life=2).tick(NEW)
        assert (g["Angel"].life, g["Angel"].artifact, g.waiting(), len(g.answers())) == (12, "", ["Good"], 2)

    def test_he_acts_every_round_before_the_evil_die_on_either_side(self):
        g = Play("angel")
        assert g.order_of_play() == ["Angel", "Master", "Darla", "Faith", *HEROES]
        g.tick(NEW).sired("Xander").new_round()
        assert g.waiting() == ["Good"]
        assert g.order_of_play() == ["Angel", "Xander", "Master", "Darla", "Faith", "Oz", "Willow", "Buffy"]

    def test_he_is_always_invited(self):
        assert Play("angel").put("Angel", "M8").turn("Angel").act("move N8")["Angel"].cell == "N8"

    def test_he_still_swaps_after_being_summoned_back(self):
        g = Play("angel").remove("Angel").put("Darla", None, "Summon Angelus").turn("Darla")
        assert g.act("cast Summon Angelus", YES).tick(NEW)["Angel"].side == "Good"


class TestChain:
    def bearers(self, first, second):
        g = Play("chain").put("Adam", first, "Glove").put("Kathy", second, "Book of Spells")
        return g.put("Angel", "L11", "Gem of Amarra").turn("Angel")

    @pytest.mark.parametrize(("cell", "winner"), [("L10", "evil"), ("K11", "evil"), ("L9", None)])
    def test_three_holders_win_in_a_line_or_an_l_but_not_on_a_diagonal(self, cell, winner):
        assert self.bearers("J10", "K10").act(f"move {cell}").winner == winner

    def test_a_wall_breaks_the_chain(self):
        assert not self.bearers("J9", "J10").act("move K10").winner

    def test_artifacts_keep_their_powers(self):
        g = Play("chain").put("Kathy", None, "Majik Sword").fight("Kathy", "Buffy", *[HIT] * 4)
        assert g["Buffy"].life == 8

    def test_good_wins_by_burning_two(self):
        g = Play("chain")
        for artifact, winner in (("Glove", None), ("Gem of Amarra", "good")):
            g.put("Willow", None, artifact, "The Living Flame").turn("Willow")
            assert g.act("cast Living Flame", YES, YES, NO).winner == winner


class TestEvilTrio:
    def test_life_dice_and_trays(self):
        g = Play("evil-trio")
        assert [g[who].life for who in ("Willow", "Warren", "Andrew", "Jonathan", "Spike", "Dawn")] == [
            5,
            5,
            7,
            7,
            8,
            6,
        ]
        assert [g.dice(who) for who in ("Warren", "Andrew", "Jonathan")] == [(1, 2)] * 3
        assert (g.dice("Spike"), g.profile("Spike").tray) == ((2, 1), (1, 1, 2))

    def test_willow_is_the_villain_and_substitutes_keep_their_slots(self):
        assert Play("evil-trio").order_of_play() == [
            "Willow",
            "Warren",
            "Andrew",
            "Dawn",
            "Xander",
            "Spike",
            "Buffy",
        ]

    def test_fireballs_hit_the_trio_outdoors_and_replace_the_evil_die(self):
        g = Play("evil-trio").new_round(YES, YES, YES)
        assert (g["Warren"].life, g["Andrew"].life, "Evil die" in g.log()) == (2, 7, False)
        assert g.order_of_play()[:4] == ["Warren", "Andrew", "Jonathan", "Dawn"]
        assert Play("evil-trio").new_round(YES, YES, NO)["Warren"].life == 5

    def test_servants_roll_their_own_dice_and_each_failure_backfires(self):
        g = Play("evil-trio").put("Andrew", "P1").turn("Andrew").act("search", YES, NO)
        assert (g["Andrew"].life, bool(g["Andrew"].artifact)) == (6, True)
        assert (
            g.put("Jonathan", None, "Hex").turn("Jonathan").act("cast Hex Buffy", NO, NO)["Jonathan"].life
            == 5
        )

    def test_attacks_heal_the_trio_up_to_their_maximum(self):
        g = Play("evil-trio").put("Warren", life=1)
        assert [g.hit("Buffy", "Warren", 3)["Warren"].life, g.hit("Buffy", "Warren", 3)["Warren"].life] == [
            4,
            5,
        ]

    def test_tara_only_converts_and_needs_three_successes_beside_willow(self):
        g = (
            Play("evil-trio")
            .put("Dawn", "P1", "Tara")
            .turn("Dawn")
            .refuses("search with Tara")
            .refuses("cast Convert")
        )
        g.put("Dawn", "N11").act("cast Convert Willow", YES, YES)
        assert (g.winner, g["Dawn"].cards) == (None, ["Tara"])

    def test_xander_adds_five_dice_and_good_wins(self):
        g = Play("evil-trio").put("Xander", "N11", "Tara").turn("Xander")
        assert g.act("cast Convert Willow", YES, YES, YES, NO, NO, NO).winner == "good"

    def test_good_loses_if_willow_or_two_of_the_trio_die(self):
        assert Play("evil-trio").put("Willow", life=1).hit("Buffy", "Willow", 1).winner == "evil"
        g = Play("evil-trio").put("Warren", life=3).new_round(YES, YES, YES)
        assert (g["Warren"].cell, g.winner) == ("", None)
        assert g.put("Andrew", "P1", life=2).turn("Andrew").act("search", NO, NO).winner == "evil"

    def test_jonathans_card_is_idle_while_he_lives(self):
        g = Play("evil-trio").put("Buffy", "P1", "Jonathan Levinson").turn("Buffy")
        g.refuses("search with Jonathan Levinson").remove("Jonathan").act(
            "search with Jonathan Levinson", NO, NO
        )

    def test_the_trio_are_no_vampires(self):
        g = Play("evil-trio").put("Andrew", "J10").put("Jonathan", "K10").tick(SUNRISE)
        assert [(g[who].cell, g[who].life) for who in ("Andrew", "Jonathan")] == [("J10", 7), ("K10", 7)]


@pytest.mark.parametrize("slug", ["evil-trio", "first-evil", "glory"])
def test_dawn_is_a_small_human_with_ozs_tray(slug):
    g = Play(slug).tick(FULL)
    assert (g["Dawn"].life, g.dice("Dawn"), g.profile("Dawn").wounded, g.profile("Dawn").tray) == (
        6,
        (2, 2),
        4,
        (1, 1, 1),
    )


@pytest.mark.parametrize("slug", ["evil-trio", "first-evil"])
class TestGoodSpike:
    def test_he_fears_the_sun(self, slug):
        assert Play(slug).put("Spike", "L9").tick(SUNRISE)["Spike"].life == 7

    def test_he_cannot_be_sired(self, slug):
        g = Play(slug).add("Harmony", "Evil", "I8").put("Harmony", None, SIRE)
        with pytest.raises(Refusal, match=SIRE):
            g.fight("Harmony", "Spike", using=f"cards:{SIRE}")

    def test_he_is_invited(self, slug):
        assert Play(slug).put("Spike", "M8").turn("Spike").act("move N8")["Spike"].cell == "N8"

    def test_garlic_burns_him(self, slug):
        g = Play(slug).put("Spike", "J9").stack("Garlic").turn("Spike").act("draw")
        assert (g["Spike"].life, g["Spike"].cards) == (7, [])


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
        assert (len(g.answers()), len(g.order_of_play())) == (4, count + 4)

    def test_only_goods_damage_is_doubled(self):
        g = Play("big-bads").put("Buffy", None, "Sword").hit("Buffy", "Adam", 2).hit("Adam", "Buffy", 2)
        assert (g["Adam"].life, g["Buffy"].life) == (7, 10)

    def test_evil_searches_only_in_a_full_moon(self):
        g = Play("big-bads").put("Judge", "P1").turn("Judge").refuses("search").moon(FULL).act("search", YES)
        assert g["Judge"].artifact


class TestSummoning:
    def ready(self, artifact, cell):
        return Play("summoning").put("Spike", cell, artifact).turn("Spike")

    def test_the_artifacts_have_no_powers(self):
        g = self.ready("The Judge's Arm", "C5").act("move B5")
        assert "Judge" not in g.state.pawns
        g = (
            Play("summoning")
            .add("Adam", "Evil", "A1")
            .put("Buffy", None, "Power Chip")
            .hit("Buffy", "Adam", 4)
        )
        assert g["Adam"].life == 14

    @pytest.mark.parametrize(
        ("artifact", "villain", "cell", "life"),
        [
            ("Mark of the Anointed", "Master", "B17", 18),
            ("The Judge's Arm", "Judge", "A5", 20),
            ("Box of Garvok", "Mayor", "I2", 17),
            ("Power Chip", "Adam", "O17", 18),
        ],
    )
    def test_a_servant_summons_the_villain_and_the_artifact_is_gone(self, artifact, villain, cell, life):
        g = self.ready(artifact, "G8").remove("Harmony").refuses("cast Summon Villain")
        g.put("Spike", cell).act("cast Summon Villain", YES)
        assert (g[villain].cell, g[villain].life, g.state.spent_artifacts) == ("I8", life, [artifact])
        assert villain in g.state.rested

    def test_one_villain_at_a_time(self):
        self.ready("Power Chip", "O17").add("Judge", "Evil", "A1").refuses("cast Summon Villain")

    @pytest.mark.parametrize(("face", "corner"), [(1, "P1"), (2, "P17"), (3, "A17"), (4, "A1")])
    def test_failure_rolls_for_a_free_corner(self, face, corner):
        g = Play("summoning").bury("Power Chip", corner).put("Spike", "O17", "Power Chip").turn("Spike")
        assert g.act("cast Summon Villain", NO, 5, face % 4 + 1, face).state.corners[corner] == "Power Chip"

    def test_no_villain_means_no_evil_die(self):
        g = Play("summoning")
        assert g.last.chance.rolls == []
        assert g.order_of_play() == ["Spike", "Vamp X", "Harmony", *HEROES]


class TestFirstEvil:
    def possess(self, *hosts):
        g = Play("first-evil", dice=[VILLAIN_1])
        for host in hosts:
            g.act(f"choose {host}")
        return g

    def test_life_stands_and_trays(self):
        g = Play("first-evil")
        assert [(g[who].life, g.profile(who).stand) for who in ("Spike", "Anya", "Faith")] == [
            (8, "red"),
            (6, "blue"),
            (12, "green"),
        ]
        assert {g.profile(who).tray for who in ("Anya", "Spike", "Faith", "Dawn")} == {(1, 1, 1)}
        assert g.put("Anya", "J10").tick(SUNRISE)["Anya"].life == 6

    def test_evil_plays_as_many_as_the_pips_and_they_miss_goods_turn(self):
        g = self.possess("Faith", "Xander")
        assert (g.active, g.waiting()) == ("Faith", ["Evil"])
        assert g.order_of_play() == ["Faith", "Xander", "Dawn", "Willow", "Buffy", "Spike", "Anya"]
        assert g["Faith"].side == "Good"
        assert g.act("choose Dawn").act("choose Anya").act("choose Spike").active == "Dawn"

    def test_the_possessed_attack_their_friends(self):
        assert self.possess("Buffy", "Faith").hit("Buffy", "Xander", 3)["Xander"].life == 4

    def test_the_possessed_draw_from_all_four_decks(self):
        g = self.possess("Buffy", "Faith").put("Buffy", "D9").act("draw").put("Faith", "D7").act("draw")
        assert (len(g["Buffy"].cards), g.seen_by("Good").state.hand) == (1, ["?", "?"])

    def test_the_possessed_cannot_waste_cards(self):
        g = self.possess("Xander", "Faith").put("Xander", None, "Tara", "Joyce Summers")
        g.refuses("discard Tara").refuses("play Tara").refuses("play Joyce Summers")
        assert g.put("Xander", life=1).act("play Joyce")["Xander"].life == 4

    def test_the_possessed_trade_only_with_each_other(self):
        g = self.possess("Buffy", "Faith").put("Buffy", "J10", "Sword").put("Faith", "K10").put("Dawn", "I10")
        assert list(g.menu("give", "ally", card="Sword")) == ["Faith"]

    def test_summons_need_a_stand_that_no_good_character_uses(self):
        g = self.possess("Buffy", "Faith").put("Buffy", None, "Summon Kathy").refuses("cast Summon Kathy")
        assert g.remove("Anya").act("cast Summon Kathy", YES)["Kathy"].cell == "I8"

    def test_attacks_on_the_possessed_hurt_the_first_and_never_dust(self):
        g = self.possess("Spike", "Faith").put("Buffy", None, "Wooden Stake")
        g.fight("Buffy", "Spike", STAKE, STAKE, HIT, HIT)
        assert (g["Spike"].life, g.state.tallies["The First"]) == (8, 18)

    def test_the_majik_sword_adds_three_damage_and_the_first_can_be_beaten(self):
        g = self.possess("Spike", "Faith").put("Buffy", None, "Majik Sword")
        assert [g.hit("Buffy", "Faith", 4).state.tallies["The First"] for _ in range(3)] == [13, 6, 0]
        assert g.winner == "good"

    @pytest.mark.parametrize("friend", ["Anya", "Faith"])
    def test_a_friends_card_is_idle_while_she_lives(self, friend):
        g = Play("first-evil").add("Kathy", "Evil", "P2").put("Buffy", "P1", friend).turn("Buffy")

        def offered():
            return [*g.menu("search", "cards"), *g.menu("attack", "cards", target="Kathy")]

        assert offered() == []
        g.remove(friend)
        assert offered() == [friend]

    def test_spikes_sacrifice(self):
        g = Play("first-evil").put("Spike", "G8", PULL, "Tara").turn("Spike").refuses("cast Sacrifice")
        assert g.act("move H8; cast Sacrifice with Tara", YES, YES, YES).winner == "good"
        assert (
            not Play("first-evil")
            .put("Spike", "H8", PULL, "Tara")
            .turn("Spike")
            .act("cast Sacrifice with Tara", YES, YES, NO)
            .winner
        )

    @pytest.mark.parametrize(("drawer", "winner"), [("Dawn", "good"), ("Faith", None)])
    def test_the_eight_women_must_all_fit_in_trays(self, drawer, winner):
        g = Play("first-evil").put("Xander", None, "Tara", "Faith").put("Buffy", None, "Joyce Summers")
        g.put("Willow", None, "Cordelia Chase").put("Spike", None, "Amy Madison").put("Anya", None, "Kendra")
        g.put("Faith", None, "Jenny Calendar").stack("Anya")
        assert g.put(drawer, "H6").turn(drawer).act("draw").winner == winner

    def test_evil_wins_when_four_are_destroyed_or_sired(self):
        g = self.possess("Buffy", "Spike")
        for victim in ("Dawn", "Anya", "Willow"):
            assert not g.put(victim, life=1).hit("Buffy", victim, 1).winner
        g.put("Spike", None, SIRE).fight("Spike", "Xander", FANG, FANG, using=f"cards:{SIRE}")
        assert g.winner == "evil"


class TestForcefield:
    def trap(self):
        g = Play("forcefield").put("Willow", "G8", "Healing").turn("Willow")
        return g.act("cast Forcefield", YES, YES, NO)

    def test_enemies_are_held_until_sunrise_but_the_caster_is_not(self):
        g = self.trap()
        assert g["Willow"].cards == []
        g.turn("Angel").refuses("move H10", "closed").act("move H9").turn("Willow").act("move E8")
        assert g.tick(SUNRISE).moon(NEW).turn("Angel").act("move H10")["Angel"].cell == "H10"

    def test_it_needs_two_successes_a_spell_card_and_an_enemy_in_the_same_area(self):
        g = Play("forcefield").put("Willow", "G8", "Garlic").turn("Willow").refuses("cast Forcefield")
        g.put("Willow", "H10", "Healing").refuses("cast Forcefield").put("Willow", "G8")
        assert not g.act("cast Forcefield", YES, NO, NO)["Angel"].marks

    def test_evil_casts_it_with_sire_and_both_sides_can_be_held_at_once(self):
        g = self.trap().put("Angel", None, SIRE, "Dark Chant").turn("Angel")
        g.act("cast Forcefield with Dark Chant", YES, YES, NO).turn("Willow").refuses("move E8", "closed")
        g.turn("Angel").refuses("move H10", "closed")

    def test_the_cards_keep_their_own_uses(self):
        g = Play("forcefield").put("Willow", "G8", "Moon Spell").turn("Willow")
        assert list(g.menu("cast", "spell")) == ["Forcefield (Moon Spell)", "Moon Spell"]

    @pytest.mark.parametrize(
        ("caster", "enemy", "same"),
        [
            ("B15", "B16", False),
            ("A14", "E14", True),
            ("O14", "O15", False),
            ("P17", "O15", True),
            ("I8", "J8", False),
            ("K9", "J8", True),
        ],
    )
    def test_the_joined_areas_are_separate(self, caster, enemy, same):
        g = (
            Play("forcefield")
            .remove("Angel", "Veruka", "Vamp X")
            .put("Adam", enemy)
            .put("Willow", caster, "Healing")
        )
        assert g.turn("Willow").can("cast") == same

    def test_no_spell_pulls_the_trapped_out(self):
        self.trap().put("Willow", "K10", PULL).turn("Willow").refuses("cast Evil Summoning Angelus")


class TestWolfBite:
    def bite(self, wolf, victim, fangs=2):
        g = Play("wolf-bite").put("Xander", None, "Sword", life=3).tick(FULL)
        return g.fight(wolf, victim, *[FANG] * fangs, *[BLANK] * (g.profile(wolf).fight - fangs))

    def test_two_fangs_from_a_wolf_bite_and_the_sheet_says_so(self):
        assert "bitten" in self.bite("Veruka", "Xander")["Xander"].marks
        assert not self.bite("Veruka", "Xander", 1)["Xander"].marks
        assert not Play("wolf-bite").fight("Veruka", "Xander", FANG, FANG)["Xander"].marks

    def test_adam_can_be_bitten_but_no_vampire(self):
        assert self.bite("Oz", "Adam").dice("Adam") == (8, 0)
        assert not self.bite("Oz", "Harmony")["Harmony"].marks

    def test_a_bitten_wolf_has_no_cards_or_majik_and_doubles_fight_and_moves(self):
        g = self.bite("Veruka", "Xander")
        assert (g["Xander"].cards, g.dice("Xander")) == ([], (4, 0))
        assert g.put("Xander", "P5").roll("Xander", 2, 3).refuses("draw").state.active.steps == 10
        assert g.tick(WANING).dice("Xander") == (2, 1)

    def test_a_bitten_evil_wolf_cannot_use_the_hand(self):
        g = (
            Play("wolf-bite")
            .put("Adam", None, "Feed", life=5)
            .tick(FULL)
            .fight("Oz", "Adam", FANG, FANG, *[BLANK] * 3)
        )
        assert g.turn("Adam").refuses("play Feed").state.hand == ["Feed"]

    def test_the_bitten_heal_as_the_full_moon_begins(self):
        g = self.bite("Veruka", "Xander")
        assert [g["Xander"].life, g.tick(WANING).tick(FULL)["Xander"].life] == [3, 7]
