"""What stored games rely on, and what events say about themselves."""

import pytest

from bot.cli.simulate import Simulation
from rules.engine import GM, Roll, codec, text
from rules.games.anima import RULESET
from rules.games.anima.keys import DrawKey, EventTopic, LedgerItem, RollKey
from tests.rules.games.anima.positions import fight, foe_turn, hits, kestrel, led

SCHEMA_1_LABELS = {
    "Achievement": RollKey.ACHIEVEMENT,
    "Crazy": RollKey.CRAZY,
    "Darkness": RollKey.DARKNESS,
    "Foe stats": RollKey.FOE_STATS,
    "Maneuver": RollKey.MANEUVER,
    "Reroll": RollKey.REROLL,
    "Strike": RollKey.STRIKE,
    "Vulnerability": RollKey.VULNERABILITY,
}
ATTEMPTS = [
    ("maneuver best 1", 5, "Maneuver"),
    ("strike foe1", 4, "Strike"),
    ("achieve study foe1", 8, "Achievement"),
]


def meanings(game):
    return [(event.topic, event.subject, event.outcome, event.weight) for event in game.last.events]


@pytest.mark.parametrize(("label", "key"), SCHEMA_1_LABELS.items())
def test_a_roll_stored_with_only_a_label_gets_its_key_and_keeps_its_subject(label, key):
    roll = Roll(1, text("{}", label), 6, [], subject="foe1")
    RULESET.upgrade_roll(roll)
    assert (roll.key, roll.subject) == (key, "foe1")


@pytest.mark.parametrize(("order", "dice", "label"), ATTEMPTS)
def test_an_attempt_rolls_and_waits_for_a_reroll_under_its_stored_names(order, dice, label):
    game = fight(hero={"strike": 4})
    kestrel(game).traits[0].marked = True
    (roll,) = game.do("Kestrel", order, dice=hits(0, dice)).chance.rolls
    assert roll.key == SCHEMA_1_LABELS[label]
    assert f'{{"ask":"Reroll","label":"{label}","aim":'.encode() in codec.encode(game.game.position)


def test_draws_and_ledger_items_keep_their_stored_spelling():
    assert set(DrawKey) >= {"area", "crazy target", "faction", "power", "target", "vulnerability"}
    assert set(LedgerItem) >= {"Start", "Benefit", "Over the limit", "No vulnerability"}


@pytest.mark.parametrize("has_gm", [False, True])
@pytest.mark.parametrize("policy", ["sensible", "random"])
def test_every_event_of_a_story_has_a_topic_and_its_subject_is_a_fighter(policy, has_gm):
    story = Simulation(RULESET, 3, 1, options={"prices": "area"})
    events = [*story.start(has_gm=has_gm).events]
    events += [event for move in story.moves(policy) for event in move.events if event.kind != "notice"]
    assert {event.topic for event in events} <= {*EventTopic, "round-end", "preset"}
    assert {event.subject for event in events} <= {"", "s1", "s2", "s3", *(f"foe{n}" for n in range(1, 13))}


@pytest.mark.parametrize(
    ("successes", "result"),
    [
        (2, ("miss", "s1", "failure", "normal")),
        (3, ("wound", "foe1", "failure", "normal")),
        (6, ("out", "foe1", "failure", "major")),
    ],
)
def test_a_strikes_result_is_about_whoever_it_went_badly_for(successes, result):
    game = fight(foes=2, wounds=1, hero={"strike": 6, "passion": "Anger"})
    game.do("Kestrel", "strike foe1", dice=hits(successes, 6))
    assert meanings(game) == [("strike", "s1", "", "routine"), result]


def test_a_lost_conflict_is_a_major_failure():
    game = foe_turn(heroes=1, strike=6)
    game.do(GM, "strike Kestrel", dice=hits(6, 6))
    assert {("out", "s1", "failure", "major"), ("conflict-end", "", "failure", "major")} <= set(
        meanings(game)
    )


def test_a_foe_with_a_boss_power_makes_a_major_arrival():
    game = led(points=2, tokens=1)
    game.do(GM, "foe buy 1 Beyonder; foe buy 1 Beyonder; foe power foe2 Inferno; conflict start")
    arrivals = [meaning[1:] for meaning in meanings(game) if meaning[0] == "foe-arrives"]
    assert arrivals == [("foe1", "", "normal"), ("foe2", "", "major")]
