import pytest

from rules.engine import Option, Refusal
from rules.engine.names import find

PLACES = [
    "The Bronze",
    "Willow's House",
    "Willy's Bar",
    "Library",
    "Axe",
    "Fire Axe",
    "Goblin 2",
    "Goblin 21",
    "Café",
    "||",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("LIBRARY", "Library"), ("lib", "Library"), ("libary", "Library"), ("lirbary", "Library"),
        ("bronze", "The Bronze"), ("bar", "Willy's Bar"), ("willows house", "Willow's House"),
        ("Willow’s", "Willow's House"), ("axe", "Axe"), ("fire", "Fire Axe"), ("gob 2", "Goblin 2"),
        ("goblin21", "Goblin 21"), ("cafe", "Café"), ("||", "||"),
    ],
)  # fmt: skip
def test_a_name_matches_by_case_prefix_word_or_small_typo(typed, meant):
    assert find(typed, PLACES, "place") == meant


def test_an_ambiguous_name_is_refused_with_the_candidates():
    with pytest.raises(Refusal, match="could mean Willow's House or Willy's Bar"):
        find("will", PLACES, "place")


def test_a_wrong_digit_is_no_typo():
    with pytest.raises(Refusal, match="matches no place"):
        find("Goblin 3", PLACES, "place")


def test_a_long_list_of_candidates_says_how_many_it_leaves_out():
    with pytest.raises(Refusal, match="or 18 more"):
        find("zzz", [Option(f"Room {number}") for number in range(30)], "room")
