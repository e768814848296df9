"""Invisible pawns, bombs, Evil's hand and face-down Artifacts: the rules, and that nothing gives them away."""

import random
from itertools import islice

import pytest

from rules.engine import GM, Refusal, Stream, codec, legal, orders
from rules.games.buffy import RULESET
from rules.games.buffy.content import board
from tests.rules.games.buffy.conformance import scramble
from tests.rules.games.buffy.positions import BLANK, FULL, HIT, NEW, NO, SUNRISE, WAXING, YES, Play
from tests.support.bench import Bench


def everything_shown(g, who):
    """Every view, menu and note that this player can ask for."""
    seen, seat = g.seen_by(who), g.seat(who)
    shown = [RULESET.headline(seen), RULESET.overview(seen, seat), RULESET.sheets(seen, seat)]
    shown += [RULESET.panel(seen, seat), RULESET.picture(seen, seat), legal.offered_moves(seen, seat, 99)]
    for action in legal.open_actions(seen, seat):
        shown.append(action.note and action.note(seen, seat))
        for param in action.params[:1]:
            shown += [(option.name, option.detail) for option in param.legal(seen, seat, {})]
    return shown


def verdicts(g, lines):
    """What the true state says to each line, before any die is rolled."""
    seat, found = g.game.waiting()[0], []
    for line in lines:
        try:
            found.append(legal.bind(g.game, seat, orders.read_line(g.game, seat, line)[0][0])[1])
        except Refusal as refusal:
            found.append(str(refusal))
    return found


def unseen(harmony="K10"):
    return Play("invisible").tick(WAXING).put("Harmony", harmony).put("Buffy", "I10")


class TestInvisible:
    def test_the_two_are_seen_only_in_a_new_moon(self):
        def cells(who):
            return [g.seen_by(who).state.pawns[pawn].cell for pawn in ("Willow", "Harmony")]

        g = Play("invisible")
        assert cells(None) == ["O11", "E2"]
        g.tick(WAXING)
        assert (cells(None), cells("Good"), cells("Evil")) == (["?", "?"], ["O11", "?"], ["?", "E2"])
        g.tick(NEW)
        assert cells(None) == ["O11", "E2"]

    def test_the_roll_is_public_and_the_move_is_not(self):
        logs = []
        for line in ("move L10", "move G11", "done"):
            g = unseen().roll("Harmony", 4, 5)
            assert "Harmony rolls [4 5]" in g.log()
            logs.append(g.act(line, end=True).log())
            assert "Harmony was last seen at E2, and has since rolled 9" in map(
                str, RULESET.overview(g.seen_by(None), None)
            )
        assert logs[0] == logs[1] == logs[2]

    def test_the_referee_holds_her_to_the_roll(self):
        g = unseen().roll("Harmony", 2, 2).refuses("move A1", "steps away").act("move L10")
        assert "L10" in g.log("Evil")

    def test_she_draws_and_attacks_as_usual(self):
        g = unseen("J10").turn("Harmony").act("attack Buffy", HIT, HIT)
        assert (g["Buffy"].life, len(g.put("Harmony", "D7").turn("Harmony").act("draw").state.hand)) == (
            10,
            1,
        )

    @pytest.mark.parametrize("line", ["move L10", "move K10"])
    def test_a_mover_stops_short_of_her(self, line):
        g = unseen().turn("Buffy", 3).act(line, end=True)
        assert (g["Buffy"].cell, g.active, g.seen_by("Good").state.pawns["Harmony"].cell) == (
            "J10",
            "Buffy",
            "K10",
        )

    def test_a_blocked_mover_never_shares_an_allys_cell(self):
        assert unseen().put("Oz", "J10").turn("Buffy", 3).act("move L10")["Buffy"].cell == "I10"

    def test_an_attack_names_a_cell_and_is_wasted_if_it_is_empty(self):
        g = unseen("J10").turn("Buffy").refuses("attack Harmony").act("attack H10")
        assert (g["Harmony"].life, g.active) == (6, "Oz")
        assert (
            g.put("Harmony", life=2).turn("Buffy").act("attack J10", HIT, HIT, BLANK, BLANK).winner == "good"
        )

    def test_sunlight_still_burns_her_without_showing_where(self):
        g = unseen("L9").tick(SUNRISE).act("choose K9")
        assert (g["Harmony"].life, "K9" in g.log()) == (5, False)

    def test_the_costume_shows_her_until_she_rolls_and_her_player_hides_it(self):
        g = (
            unseen()
            .put("Oz", None, "Glove")
            .put("Buffy", None, "Military Costume")
            .turn("Buffy")
            .act("play Costume")
        )
        assert (g.seen_by("Good").state.pawns["Harmony"].cell, g.waiting()) == ("K10", ["Evil"])
        g.act(f"choose {g.answers()[0]}")
        assert g.tick(FULL).seen_by("Good").state.pawns["Harmony"].cell == "K10"
        assert g.roll("Harmony").seen_by("Good").state.pawns["Harmony"].cell == "?"

    def test_willows_own_player_hides_the_costume(self):
        g = Play("invisible", "Evil", "Buffy", "Willow", "Xander", "Oz").tick(WAXING).put("Oz", None, "Glove")
        assert g.put("Spike", None, "Military Costume").turn("Spike").act("play Costume").waiting() == [
            "Willow"
        ]

    def test_menus_paths_odds_and_refusals_are_the_same_wherever_she_is(self):
        lines = [
            f"{verb} {cell}"
            for verb in ("move", "attack")
            for cell in ("J10", "K10", "H10", "I11", "L10", "E2")
        ]
        lines += ["attack Harmony", "move Harmony", "move L10 via J10", "cast Evil Summoning Harmony"]
        results = []
        for cell in ("J10", "K10", "H10", "I11", "H9", "A1"):
            g = unseen(cell).put("Buffy", None, "Crossbow", "Spell of Evil Summoning").turn("Buffy")
            results.append((everything_shown(g, "Good"), verdicts(g, lines)))
        assert all(result == results[0] for result in results)

    def test_the_menu_offers_paths_only_while_she_is_unseen(self):
        g = unseen().turn("Buffy", 3)
        assert "K10" in g.menu("move", "via", place="J10")
        assert not g.tick(NEW).turn("Buffy", 3).menu("move", "via", place="J10")

    def test_a_path_does_not_bend_round_her(self):
        logs = [unseen(cell).turn("Buffy").act("move M10 via K11").log() for cell in ("A1", "P1", "J9")]
        assert logs[0] == logs[1] == logs[2]
        assert unseen("J10").turn("Buffy").act("move M10")["Buffy"].cell == "I10"

    def test_a_move_cannot_be_tried_and_taken_back(self):
        assert unseen("A1").put("Buffy", None, "Sword").turn("Buffy").act("move M10").last.chance.draws


def mined(weapon="Sword", evil="Frenzy"):
    g = Play("kaboom")
    for card in (weapon, "Garlic", "Tara", "Glove", evil):
        g.act(f"choose {card}")
    g.clear_hands()
    return g


class TestKaboom:
    def test_each_player_names_a_bomb_and_only_the_artifact_is_public(self):
        g = Play("kaboom", "Evil", "Buffy", "Willow", "Xander", "Oz")
        picks = {"Buffy": "Sword", "Willow": "Garlic", "Xander": "Tara", "Oz": "Glove", "Evil": "Hex"}
        assert g.waiting() == list(picks)
        for who, card in picks.items():
            g.do(who, f"choose {card}")
            assert (f"is {card}" in g.log() or f"is the {card}" in g.log()) == (who == "Oz")

        def known(who):
            return str(next(line for line in RULESET.overview(g.seen_by(who), None) if "bombs" in str(line)))

        assert known("Xander") == "Known bombs: Sword, Garlic, Tara, Glove"
        assert (known("Evil"), known(None)) == ("Known bombs: Glove, Hex", "Known bombs: Glove")
        assert "Glove" in g.state.corners.values()

    def test_every_copy_of_a_bomb_loses_its_effect(self):
        g = (
            mined()
            .put("Buffy", None, "Sword", "Sword", "Garlic")
            .hit("Buffy", "Master", 1)
            .hit("Master", "Buffy", 1)
        )
        assert (g["Master"].life, g["Buffy"].life) == (17, 11)
        assert not g.put("Master", None, "Frenzy").turn("Master").menu("attack", "cards", target="Buffy")

    @pytest.mark.parametrize("line", ["move D9", "move D10 via D9"])
    @pytest.mark.parametrize(("who", "life"), [("Darla", 7), ("Xander", 7)])
    def test_anyone_who_lands_or_passes_rolls_a_die_per_life_after_the_action(self, who, life, line):
        g = (
            mined()
            .put("Buffy", None, "Sword")
            .put(who, "D8", "Feed" if who == "Darla" else "Larry")
            .turn(who)
        )
        assert "Kaboom" not in g.act(line).log()
        g.act("done", YES, YES, *[NO] * (life - 2))
        assert (g[who].life, g["Buffy"].cards, "Sword" in g.log()) == (life - 2, [], True)

    def test_a_bomb_that_nobody_holds_does_nothing(self):
        assert mined().put("Darla", "D8").turn("Darla").act("move D9", end=True)["Darla"].life == 7

    def test_evils_bomb_and_the_artifact_bomb(self):
        g = (
            mined()
            .put("Darla", None, "Frenzy")
            .put("Willow", "D8")
            .turn("Willow")
            .act("move D7", YES, *[NO] * 4, end=True)
        )
        assert (g["Willow"].life, g.state.hand) == (4, [])
        g.put("Oz", None, "Glove").put("Willow", "O1").turn("Willow").act("move P1", YES, *[NO] * 3, end=True)
        assert (g["Willow"].life, "Glove" in g.state.corners.values()) == (3, True)

    def test_a_run_from_the_sun_sets_bombs_off(self):
        g = mined().put("Oz", None, "Tara").put("Darla", "I6").put("Xander", "J6").put("Willow", "H5")
        g.put("Buffy", "F6").tick(SUNRISE, YES, NO, NO, NO)
        assert (g["Darla"].cell, g["Darla"].life) == ("G7", 3)

    def test_drawing_a_bomb_and_leaving_the_space_are_safe(self):
        g = mined().put("Buffy", "D8").stack("Sword").turn("Buffy").act("move D9; draw")
        g.turn("Buffy").act("done").turn("Buffy").act("move D10", end=True)
        assert g.turn("Buffy").act("move D9", YES, *[NO] * 11, end=True)["Buffy"].life == 11

    @pytest.mark.parametrize("sits", [True, False])
    def test_it_hits_everyone_on_that_colour_if_the_drawer_has_not_left(self, sits):
        g = mined().put("Xander", "P5").stack("Sword").turn("Xander").act("draw").put("Willow", "G2")
        if not sits:
            g.turn("Xander").act("move O5", end=True)
        g.put("Darla", "D8").turn("Darla").act(
            "move D9", *[YES, NO] * 3, NO, *[YES, *[NO] * 6, YES, *[NO] * 4] * sits, end=True
        )
        assert [g[who].life for who in ("Darla", "Xander", "Willow")] == [4, 7 - sits, 5 - sits]

    def test_paths_skirt_card_spaces_whether_or_not_a_bomb_is_live(self):
        for held in ([], ["Sword"]):
            g = mined().put("Buffy", None, *held).put("Darla", "D8").turn("Darla").act("move D10", end=True)
            assert (g["Darla"].life, "(4 steps)" in g.log()) == (7, True)

    def test_the_menus_offer_other_paths_and_name_their_risks(self):
        g = mined().put("Darla", "D8").turn("Darla", 4)
        via = RULESET.actions[0].params[1]
        notes = {o.value: o.detail for o in via.legal(g.seen_by("Evil"), g.seat("Evil"), {"place": "D10"})}
        assert via.in_panel
        assert (notes["D9"], notes["E9"]) == ("2 steps · 💣 risks Weapon", "4 steps · no bomb risk")
        assert not Play().put("Darla", "D8").turn("Darla", 4).menu("move", "via", place="D10")

    def test_evil_sees_the_same_whichever_weapon_is_the_bomb_even_after_tripping_it(self):
        results = []
        for weapon in ("Sword", "Crossbow"):
            g = mined(weapon).put("Buffy", "D10", "Sword", "Garlic").put("Darla", "D8").turn("Darla")
            before = everything_shown(g, "Evil"), verdicts(g, [f"move {cell}" for cell in board.DECK_AT])
            g.act("move D9")
            results.append((before, g.log("Evil"), g.last.chance.draws, everything_shown(g, "Evil")))
        assert results[0] == results[1]

    def test_good_sees_the_same_whichever_evil_card_is_the_bomb(self):
        games = [
            mined(evil=card).put("Darla", None, "Hex").put("Buffy", "D8").turn("Buffy")
            for card in ("Hex", "Feed")
        ]
        assert everything_shown(games[0], "Good") == everything_shown(games[1], "Good")


def test_evils_artifact_is_secret_until_it_is_used():
    g = Play().bury("Majik Sword", "P1").put("Spike", "P1").turn("Spike").act("search", YES)
    assert ("Majik Sword" in g.log(), "Majik Sword" in g.log("Evil")) == (False, True)
    assert "Majik Sword" not in str(everything_shown(g, "Good"))
    assert "Majik Sword" in g.fight("Spike", "Buffy", *[BLANK] * 4).log()


@pytest.mark.parametrize("card", ["Hex", "Frenzy"])
def test_evils_turn_stays_open_whatever_its_hand_holds(card):
    g = Play().put("Spike", "J10", card).turn("Spike").act("move K10")
    assert (g.active, RULESET.only_optional_left(g.game, g.seat("Evil"))) == ("Spike", False)


def test_a_queued_turn_learns_nothing_from_the_active_evil_pawn():
    answers = []
    for card in ("Summon Kathy", "Hex"):
        g = Play().put("Spike", None, card).turn("Spike")
        with pytest.raises(Refusal) as refusal:
            orders.read_line(g.game, g.seat("Good"), "discard Summon", later=True)
        answers.append(str(refusal.value))
    assert answers[0] == answers[1]


@pytest.mark.parametrize("slug", [option.value for option in RULESET.scenarios])
def test_scrambled_secrets_change_no_view_in_any_scenario(slug):
    g, rng = Bench(RULESET, "Evil", "Good", scenario=slug), random.Random(1)
    for _ in islice(g.moves("sensible"), 0, 90, 30):
        real = g.game
        for who in ("Good", "Evil"):
            before = everything_shown(g, who)
            g.game = real.with_position(codec.copy(RULESET, real.position))
            scramble(g.game, g.seat(who), rng)
            assert everything_shown(g, who) == before
            g.game = real


def test_evils_cards_are_for_evil_and_the_gm_and_a_deck_is_for_nobody():
    g = Play("snake-eyes").put("Darla", None, "Hex").put("Faith", None, "Frenzy").put("Buffy", None, "Sword")
    g["Faith"].side = "Good"
    for who, darlas in ((None, "?"), ("Good", "?"), ("Evil", "Hex"), (GM, "Hex")):
        seen = g.seen_by(who).state
        assert [seen.pawns[pawn].cards for pawn in ("Darla", "Faith", "Buffy")] == [
            [darlas],
            ["Frenzy"],
            ["Sword"],
        ]
        assert {card for deck in seen.decks.values() for card in deck.cards} == {"?"}
        assert ("?" in seen.corners.values()) == (who != GM)


@pytest.mark.parametrize("slug", [option.value for option in RULESET.scenarios])
def test_a_guess_fills_every_blank_with_a_sound_game(slug):
    g = Bench(RULESET, "Evil", "Good", scenario=slug)
    for number, _ in enumerate(islice(g.moves("sensible"), 10, 131, 40)):
        for who in ("Good", "Evil"):
            guess = g.seen_by(who)
            RULESET.guess(guess, g.seat(who), Stream(b"guess", number))
            guess.position.agenda = g.game.position.agenda
            assert b'"?"' not in codec.encode(guess.position)
            assert [*RULESET.problems(guess), *RULESET.audit(guess)] == []
