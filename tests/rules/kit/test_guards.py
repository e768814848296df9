import pytest

from rules.kit.guards import for_actor, only_if, requires

seated = only_if(lambda hands, seat: seat in hands, "Take a seat.")
has_card = only_if(lambda _, hand: hand, "Your hand is empty.")
ace_first = only_if(lambda _, hand: hand[0] == "ace", "Lead with an ace.")
can_lead = requires(seated, for_actor(lambda hands, seat: hands[seat], has_card, ace_first))


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        ({}, "Take a seat."),
        ({"s1": []}, "Your hand is empty."),
        ({"s1": ["two"]}, "Lead with an ace."),
        ({"s1": ["ace"]}, None),
    ],
)
def test_the_first_reason_is_given_and_later_guards_are_not_asked(hands, reason):
    assert can_lead(hands, "s1") == reason


def test_requiring_nothing_blocks_nothing():
    assert requires()({}, "s1") is None
