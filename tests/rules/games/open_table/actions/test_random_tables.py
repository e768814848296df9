import pytest

from rules.engine import Refusal
from tests.rules.games.open_table.positions import command


@pytest.mark.parametrize(
    ("entries", "dice", "faces", "result"),
    [
        ("Sun x3, Rain", "", [3], "Sun"),
        ("Sun x3, Rain", "", [4], "Rain"),
        ("1-3 Sun, 4: Rain, 5–6. Fog", "", [5], "Fog"),
        ("2 wolves, 3 bears", "", [2], "3 bears"),
        ("2-6 Miss, 7-9 Graze, 10-11 Hit", "2d6", [6, 6], "Hit"),
    ],
)
def test_a_random_table_reads_weights_or_numbers(table, entries, dice, faces, result):
    command(table, "gm", "random new", name="Luck", entries=entries, dice=dice)
    table.do("Ann", "random roll Luck", dice=faces)
    assert table.log().endswith(f"→ {result}")


def test_a_random_table_with_a_gap_is_refused(table):
    with pytest.raises(Refusal, match="should start at 4"):
        command(table, "gm", "random new", name="Luck", entries="1-3 Sun, 5-6 Rain")
