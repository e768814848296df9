"""What is stored beside the words: the keys of rolls, and the meaning of events."""

from itertools import islice

import pytest

from rules.engine import Roll, text
from rules.engine.model.events import CommonTopic
from rules.games.buffy import RULESET
from rules.games.buffy.content.cards import DECKS
from rules.games.buffy.keys import DrawKey, EventTopic, RollKey
from tests.rules.games.buffy.positions import BLANK, NO, STAKE, SUNRISE, WAXING, YES, Play
from tests.support.bench import Bench

OLD_LABELS = {
    "Movement": RollKey.MOVEMENT,
    "Evil die": RollKey.EVIL_DIE,
    "Fight": RollKey.FIGHT,
    "Majik": RollKey.MAJIK,
    "Blast": RollKey.BLAST,
    "Corner": RollKey.CORNER,
    "Fireballs": RollKey.FIREBALLS,
    "Volunteer": RollKey.VOLUNTEER,
}


def meanings(g, *topics, who=None):
    seen = [event for event in g.last.events if event.seen_by(who and g.seat(who))]
    return [(e.topic, e.subject, e.outcome, e.weight) for e in seen if not topics or e.topic in topics]


@pytest.mark.parametrize(("label", "key"), OLD_LABELS.items())
def test_a_roll_stored_without_a_key_gets_it_from_its_old_label(label, key):
    roll = Roll(1, text("{}", label), 6, [], "Buffy")
    RULESET.upgrade_roll(roll)
    assert (roll.key, roll.subject) == (key, "Buffy")


@pytest.mark.parametrize("slug", [option.value for option in RULESET.scenarios])
def test_play_uses_only_declared_keys_and_topics(slug):
    g = Bench(RULESET, "Evil", "Good", scenario=slug)
    for t in (g.last, *islice(g.moves("sensible"), 60)):
        assert {roll.key for roll in t.chance.rolls} <= set(RollKey)
        assert {draw.key.partition(" ")[2] for draw in t.chance.draws} <= {*DrawKey, *DECKS, "question"}
        assert {event.topic for event in t.events if event.kind != "notice"} <= {*EventTopic, *CommonTopic}


def test_a_killing_blow_goes_well_for_one_pawn_and_badly_for_the_other():
    assert meanings(Play().put("Darla", life=2).hit("Buffy", "Darla", 2), "attack", "damage", "death") == [
        ("attack", "Buffy", "success", "routine"),
        ("damage", "Darla", "failure", "routine"),
        ("death", "Darla", "failure", "major"),
    ]


def test_an_attack_with_no_hit_fails_unless_it_dusts():
    assert meanings(Play().hit("Buffy", "Darla", 0), "attack") == [("attack", "Buffy", "failure", "normal")]
    g = Play().put("Buffy", None, "Wooden Stake").fight("Buffy", "Darla", STAKE, STAKE, BLANK, BLANK)
    assert meanings(g, "attack", "dusting") == [
        ("attack", "Buffy", "success", "routine"),
        ("dusting", "Darla", "failure", "major"),
    ]


def test_sunrise_stands_out_and_its_burns_are_no_ordinary_damage():
    g = Play("invisible").tick(WAXING).put("Harmony", "L9").tick(SUNRISE)
    assert meanings(g, "moon") == [("moon", "Sunrise", "", "major")]
    assert meanings(g.act("choose K9"), "sunlight", "damage") == [
        ("sunlight", "Harmony", "failure", "normal")
    ]


@pytest.mark.parametrize(
    ("face", "outcome", "weight"), [(YES, "success", "routine"), (NO, "failure", "normal")]
)
def test_a_search_means_the_same_whichever_artifact_lies_face_down(face, outcome, weight):
    games = [Play().bury(name, "P1").put("Spike", "P1").turn("Spike") for name in ("Majik Sword", "Glove")]
    one, two = (meanings(g.act("search", face)) for g in games)
    assert one == two
    assert one[0] == ("search", "Spike", outcome, weight)


def test_an_unseen_move_means_no_more_to_the_other_side_than_a_pass():
    def after(line):
        g = Play("invisible").tick(WAXING).put("Harmony", "K10").roll("Harmony", 4, 5)
        return meanings(g.act(line, end=True), who="Good")

    assert after("move L10") == after("done")


def test_what_follows_a_finished_turn_is_set_off_once():
    g = Play().turn("Buffy")
    g.state.phases = []
    g.act("done")
    assert [topic for topic, *_ in meanings(g, "up-next", "evil-die", "movement-roll")] == [
        "up-next",
        "evil-die",
        "movement-roll",
    ]
