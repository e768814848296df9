"""The story, the stakes and the last move: that they are whole, true, and give nothing away."""

import pytest

from bot.cli.checks.declared import forms_of
from bot.documents.story.scenes import scenes
from bot.documents.story.telling import Telling
from bot.store.records import Look
from rules.engine import Polygon
from rules.games.buffy import RULESET
from rules.games.buffy.content import board
from rules.games.buffy.content.characters import PROFILES
from rules.games.buffy.content.story import plots
from rules.games.buffy.rules.facts import in_sentence
from rules.games.buffy.scenarios import SCENARIOS
from tests.rules.games.buffy.positions import BLANK, STAKE, WAXING, YES, Play

STORY = RULESET.story()
NAMES = {in_sentence(name) for who in PROFILES.values() for name in (who.name, who.evil_name) if name}


def cards(g):
    """The kind and the pictured name of each card of the last move."""
    public = [(1, event) for event in g.last.events if event.audience is None]
    found = scenes(public, Telling(Look(ruleset="buffy")))
    return [(scene.kind, scene.lead.fact("who")) for scene in found]


def threat(g):
    return str(RULESET.threat(g.seen_by(None)))


def test_every_character_has_a_face_and_lines_of_its_own():
    assert len({STORY.cast[name] for name in NAMES}) == len(NAMES)
    for beat in ("damage/blow", "death"):
        assert set(STORY.beats[beat].own["who"]) == NAMES


def test_every_place_has_lines_of_its_own():
    assert set(STORY.beats["move/enters"].own["place"]) == {area.title for area in board.PLAN.areas.values()}
    assert set(STORY.beats["search/failure"].own["place"]) == {board.AREA_OF[c].title for c in board.CORNERS}


def test_every_scenario_has_its_own_premise_and_a_finale_for_each_side():
    assert set(plots()) == set(SCENARIOS)
    prose = [line for plot in plots().values() for line in (plot.premise, plot.good.finale, plot.evil.finale)]
    assert len(set(prose)) == 3 * len(SCENARIOS)
    for plot in plots().values():
        assert plot.face in STORY.cast
        assert len(plot.premise + plot.good.goal + plot.evil.goal) <= 300


def test_lines_are_short():
    for beat in STORY.beats.values():
        own = [lines for choices in beat.own.values() for lines in choices.values()]
        assert max(map(len, forms_of(beat, *own))) <= 110


def test_a_turn_is_one_card_with_its_pawns_face_though_the_next_pawn_has_rolled():
    g = Play().hit("Xander", "Darla", 1)
    assert "Oz rolls" in g.log()
    assert cards(g) == [("own", "Xander")]
    assert RULESET.playing(g.seen_by("Good"), g.seat("Good")) == "Oz"


def test_a_kill_is_told_once():
    g = Play().put("Buffy", None, "Wooden Stake").fight("Buffy", "Darla", STAKE, STAKE, BLANK, BLANK)
    assert cards(g) == [("moment", "Darla")]


@pytest.mark.parametrize(
    ("killer", "victim", "side", "title", "why"),
    [
        ("Buffy", "Master", "Good", "Prophecy, corrected", "brought down the Master"),
        ("Spike", "Buffy", "Evil", "As it was written", "brought down Buffy"),
    ],
)
def test_the_ending_is_the_winners(killer, victim, side, title, why):
    g = Play().put(victim, life=1).hit(killer, victim, 1)
    assert str(RULESET.finale(g.seen_by(None)).title) == title
    assert str(RULESET.why_won(g.seen_by(None), g.seat(side))).startswith(why)


def test_a_rounds_summary_says_what_changed():
    assert "No pawn is the worse" in Play().new_round().log()
    log = Play().put("Willow", life=2).remove("Darla").add("Kathy", "Evil", "I8").new_round().log()
    assert all(news in log for news in ("Dead: Darla", "Arrived: Kathy for Evil", "Lost life: Willow 5 → 2"))


def test_the_threat_is_what_presses_most():
    g = Play().put("Buffy", "H10").put("Darla", "K10")
    assert threat(g) == "Darla is 3 steps from Buffy."
    assert threat(g.put("Darla", "I10")) == "Darla is beside Buffy, who has 12 life."
    assert threat(g.moon(10)).startswith("Sunrise is 1 moon away")
    assert threat(g.put("Buffy", life=5)) == "Buffy is down to 5 life. At 0, Evil wins."


def test_a_face_down_artifact_is_named_by_no_threat_and_no_fact():
    g = Play("mayor").bury("Box of Garvok", "P1").put("Faith", "P1").turn("Faith").act("search", YES)
    assert "Box" not in threat(g) + str([event.facts for event in g.last.events if event.audience is None])
    g.state.shown.append("Box of Garvok")
    assert "Bad Faith has the Box" in threat(g)


def test_the_trail_follows_the_last_move():
    g = Play().put("Buffy", "H10").turn("Buffy").act("move J10")
    assert g.state.trail == ["H10", "I10", "J10"]
    assert "from H10 to J10" in RULESET.picture(g.seen_by(None), None).alt


def test_a_move_beside_an_invisible_pawn_is_told_and_drawn_like_any_other():
    shown = []
    for cell in ("K10", "A3"):
        g = Play("invisible").tick(WAXING).put("Harmony", cell).put("Buffy", "H10")
        g.turn("Buffy").act("move J10")
        seen = g.seen_by(None)
        shown.append((g.last.events, threat(g), RULESET.meters(seen, None), RULESET.picture(seen, None)))
        assert g.turn("Harmony").act("move toward P3").state.trail == ["H10", "J10"]
    assert shown[0] == shown[1]


def test_a_pawn_that_turns_evil_changes_shape_on_the_board():
    def spiked(g):
        return sum(isinstance(shape, Polygon) for shape in RULESET.picture(g.seen_by(None), None).shapes)

    assert spiked(Play().sired("Xander")) > spiked(Play())


def test_evil_is_not_called_as_a_villain_whom_the_die_has_left_out():
    servants_alone = 5
    g = Play().new_round(servants_alone)
    assert "but not The Master" in g.log()
    assert RULESET.playing(g.seen_by("Evil"), g.seat("Evil")) == "Evil"
