import pytest

from rules.kit import odds


def test_exact_counts_follow_the_binomial_law():
    assert [odds.exactly(count, 3, 0.5) * 8 for count in range(-1, 5)] == [0, 1, 3, 3, 1, 0]


def test_at_least_adds_up_the_better_counts():
    assert [odds.at_least(count, 3, 0.5) * 8 for count in range(5)] == [8, 7, 4, 1, 0]


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "under 1%"), (1 / 3, "33%"), (0.999, "over 99%"), (1, "100%")]
)
def test_only_a_certainty_reads_as_one(chance, shown):
    assert odds.percent(chance) == shown
