"""What `/gm set` refuses, and that what it allows can still be played on and saved."""

import pytest

from rules.engine import GM, Refusal, UserText, codec, runner
from tests.rules.games.anima.positions import fight, hits, kestrel


def edit(game, path, value):
    game.run(GM, runner.Edit(path, UserText.builtin(value)))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("points", "-1", "points must be 0 or more"),
        ("tokens", "-1", "tokens must be 0 or more"),
        ("scenes", "-1", "scenes must be 0 or more"),
        ("heroes.1.charge", "-1", "heroes.1.charge must be 0 or more"),
        ("heroes.1.strike", "991", "run from 0 to 990"),
        ("foes.0.defence", "0", "foes.0.defence runs from 1 to 99"),
        ("foes.0.capacity", "100", "foes.0.capacity runs from 1 to 99"),
        ("heroes.0.skills.2.rating", "0", "heroes.0.skills.2.rating runs from 1 to 99"),
        ("conflict.faces", "[6, 7]", "conflict.faces.1 runs from 1 to 6"),
        (
            "conflict.goals",
            '[{"effect": "victory", "difficulty": 0}]',
            "goals.0.difficulty runs from 1 to 99",
        ),
        ("conflict.goals", '[{"effect": "dance", "difficulty": 3}]', "one of the effects"),
    ],
)
def test_a_value_out_of_range_is_refused(path, value, reason):
    with pytest.raises(Refusal, match=reason):
        edit(fight(), path, value)


def test_play_may_pass_the_most_that_a_gm_can_set():
    game = fight()
    edit(game, "heroes.0.strike", "990")
    game.do("Kestrel", "maneuver best 1", dice=hits(2, 5))
    assert kestrel(game.seen_by(None)).strike == 992


def test_a_view_can_be_copied_though_an_edited_ledger_sums_below_zero_in_it():
    game = fight()
    edit(game, "ledger.4.points", "9")
    assert game.state.ledger[4].item == "No vulnerability"
    assert codec.copy(game.ruleset, game.seen_by("Kestrel").position).state.points == -9
