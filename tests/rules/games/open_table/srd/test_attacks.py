"""The numbers in attacks.txt are the source's own, and no part of the bestiary's making reads them."""

from scripts.srd.check import NUMBERS, Trial

ROWS = [row for row in NUMBERS.read_text("utf-8").splitlines() if not row.startswith("#")]


def test_every_monster_loads_and_each_attack_hits_and_hurts_as_the_source_says(thorough):
    table = Trial()
    assert (len(ROWS), sum(row.count("; ") for row in ROWS)) == (334, 533)
    assert [problem for row in ROWS for problem in table.problems(row, misses=thorough)] == []


def test_a_wrong_number_would_be_noticed():
    wrong = "goblin 7 14; Scimitar: 3 1d6+2; Scimitar: 5 1d6+2; Shortbow: 4 1d8+2; Shortbow: 4 1d6+1"
    assert len(list(Trial().problems(wrong, misses=False))) == 5
