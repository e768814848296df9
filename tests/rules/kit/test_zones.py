from collections import Counter
from types import SimpleNamespace

import pytest

from rules.kit import HIDDEN, Stream, UserText, zones
from rules.kit.zones import EVERYONE, CardSet, Slot, Zone


def luck(seed=0):
    return Stream(b"zones", seed)


def deal():
    return SimpleNamespace(deck=["a", "b"], ann=["c"], bo=["d"], table=["e"])


def declared(piles):
    held = [Zone(piles.ann, ["s1"]), Zone(piles.bo, ["s2"])]
    return [CardSet("the pack", [Zone(piles.deck), *held, Zone(piles.table, EVERYONE)], [*"abcde"])]


@pytest.mark.parametrize(("viewer", "ann", "bo"), [("s1", "c", "?"), ("s2", "?", "d"), (None, "?", "?")])
def test_a_zone_shows_its_size_to_all_and_its_cards_to_its_audience(viewer, ann, bo):
    zones.conceal(declared(piles := deal()), viewer)
    assert vars(piles) == {"deck": ["?", "?"], "ann": [ann], "bo": [bo], "table": ["e"]}


def test_every_deal_that_fits_the_view_is_guessed_equally_often():
    guesses = Counter()
    for seed in range(1200):
        zones.conceal(declared(piles := deal()), "s1")
        zones.guess(declared(piles), luck(seed))
        assert (piles.ann, piles.table) == (["c"], ["e"])
        guesses["".join(piles.deck + piles.bo)] += 1
    assert set(guesses) == {"abd", "adb", "bad", "bda", "dab", "dba"}
    assert all(150 < count < 250 for count in guesses.values())


def test_a_guess_keeps_a_barred_card_out_and_is_otherwise_fair():
    places = Counter()
    for seed in range(600):
        deck, stash = [HIDDEN] * 2, [HIDDEN]
        zones.guess(
            [CardSet("loot", [Zone(deck), Zone(stash, never=["trap"])], ["trap", "x", "y"])], luck(seed)
        )
        places[(deck + stash).index("trap")] += 1
    assert set(places) == {0, 1}
    assert 250 < places[0] < 350


def test_a_guess_holds_every_sure_card_and_makes_up_the_rest_from_unseen_spares():
    guesses = set()
    for seed in range(40):
        lair = [HIDDEN] * 2
        zones.guess([CardSet("lair", [Zone(lair), Zone(["x"], EVERYONE)], ["boss"], [*"xyz"])], luck(seed))
        guesses.add(tuple(lair))
    assert guesses == {("boss", "y"), ("y", "boss"), ("boss", "z"), ("z", "boss")}


def test_a_guess_fills_a_deck_that_a_gm_has_added_to():
    deck = [HIDDEN] * 3
    zones.guess([CardSet("the pack", [Zone(deck)], ["a", "b"])], luck())
    assert set(deck) == {"a", "b"}


def test_a_list_may_mix_a_secret_set_with_an_open_one():
    tray = ["axe", "curse", "bow"]
    sets = [
        CardSet("weapons", [Zone(tray, EVERYONE, only=["axe", "bow"])], ["axe", "bow"]),
        CardSet("spells", [Zone(tray, only=["curse"])], ["curse"]),
    ]
    zones.conceal(sets, "s1")
    assert tray == ["axe", HIDDEN, "bow"]
    zones.guess(sets, luck())
    assert tray == ["axe", "curse", "bow"]


def test_a_slot_is_an_attribute_or_an_entry_and_may_be_empty():
    pawn, corners, lost = SimpleNamespace(left="a", right=""), {"north": "b"}, ["c", "d"]
    slots = [Slot(pawn, "left"), Slot(pawn, "right"), Slot(corners, "north")]
    sets = [CardSet("relics", [*slots, Slot(lost, 0), Slot(lost, 1, EVERYONE)], [*"abcd"])]
    zones.conceal(sets, None)
    assert (pawn.left, pawn.right, corners, lost) == ("?", "", {"north": "?"}, ["?", "d"])
    zones.guess(sets, luck())
    assert sorted([pawn.left, pawn.right, corners["north"], lost[0]]) == ["", "a", "b", "c"]


def test_a_scramble_moves_only_what_the_viewer_cannot_see():
    rivals = set()
    for seed in range(30):
        zones.scramble(declared(piles := deal()), "s1", luck(seed))
        assert (piles.ann, piles.table, sorted(piles.deck + piles.bo)) == (["c"], ["e"], [*"abd"])
        rivals.update(piles.bo)
    assert rivals == {*"abd"}


def test_typed_cards_can_be_scrambled_and_concealed_but_not_guessed():
    deck = [UserText.builtin(name) for name in "abcdefgh"]
    sets = [CardSet("typed", [Zone(deck)], blank=UserText.builtin(HIDDEN))]
    zones.scramble(sets, None, luck())
    assert deck != sorted(deck) == [*"abcdefgh"]
    assert all(isinstance(card, UserText) for card in deck)
    zones.conceal(sets, None)
    zones.guess(sets, luck())
    assert [(card, type(card)) for card in deck] == [(HIDDEN, UserText)] * 8


@pytest.mark.parametrize(
    ("deck", "astray"), [("ab", ""), ("abx", ""), ("a", "b"), ("aab", "a"), ("bxx", "a, x")]
)
def test_the_census_names_lost_and_copied_cards(deck, astray):
    found = list(zones.census([CardSet("the pack", [Zone([*deck])], ["a", "b"], ["x"])]))
    assert found == ([f"a card of the pack was lost or copied: {astray}"] if astray else [])
