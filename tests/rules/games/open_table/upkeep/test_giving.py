import pytest

from rules.engine.errors import Refusal
from tests.rules.games.open_table.positions import hand
from tests.rules.games.open_table.upkeep.tables import party, value

PACKED = """Hp 20/20
Gold: 30 gp
Arrows: 20
Gear: 2 torches, Potion x3, Sword, Room 101 key
Sword: +5 to hit, 1d8+3 slashing
Potion: heals 2d4+2"""


@pytest.mark.parametrize(
    ("typed", "field", "left", "got"),
    [
        ("15 gp to Bo", "Gold", "15 gp", "15"),
        ("item:gold to:Bo count:30", "Gold", "0 gp", "30"),
        ("5 arrows Bo", "Arrows", "15", "5"),
        ("arrow Bo 20", "Arrows", "0", "20"),
        ("potions x2 to Bo", "Gear", "2 torches, Potion, Sword, Room 101 key", "Potion x2"),
        ("a torch to Bo", "Gear", "1 torches, Potion x3, Sword, Room 101 key", "torches"),
        ("Room 101 key to Bo", "Gear", "2 torches, Potion x3, Sword", "Room 101 key"),
    ],
)
def test_things_and_coins_change_hands(typed, field, left, got):
    table = party(ann=PACKED)
    table.do("Ann", f"give {typed}")
    assert (value(table, "Ann", field), value(table, "Bo", field)) == (left, got)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("31 gp to Bo", "more than there is"),
        ("Potion x4 to Bo", "has 3 of"),
        ("Hp to Bo", "has no"),
        ("0 gp to Bo", "from 1 to"),
        ("2 arrows to Bo count:3", "number once"),
        ("Sword to Ann", "themselves"),
        ("5 gp to Ann who:Bo", "Only a GM"),
    ],
)
def test_what_cannot_be_given_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        party(ann=PACKED).do("Ann", f"give {typed}")


def test_a_things_line_goes_with_it():
    table = party(ann=PACKED)
    table.do("Ann", "give sword to Bo; give potion to Bo; give potion to Bo")
    assert [value(table, "Ann", name) for name in ("Sword", "Potion")] == [None, "heals 2d4+2"]
    assert [value(table, "Bo", name) for name in ("Sword", "Potion", "Gear")] == [
        "+5 to hit, 1d8+3 slashing",
        "heals 2d4+2",
        "Sword, Potion x2",
    ]


def test_change_is_made_with_a_system_and_said():
    table = party(ann=PACKED)
    table.do("Ann", "give 13 sp to Bo")
    assert [value(table, *at) for at in [("Ann", "Gold"), ("Ann", "Silver"), ("Bo", "Silver")]] == [
        "28 gp",
        "7",
        "13",
    ]
    assert "change is made" in table.log()
    with pytest.raises(Refusal, match="30 gp"):
        party("none", PACKED).do("Ann", "give 13 sp to Bo")


def test_a_gift_from_a_private_list_stays_private():
    table = party()
    table.do("Bo", "set Gear: rope")
    table.do("Ann", "set Stolen: crown, poison visibility:private")
    table.do("Ann", "give crown to Bo")
    assert table.log().strip() == "Ann gives something to Bo."
    assert "crown" in table.log("Bo")
    assert not any(word in table.log("Bo") for word in ("poison", "Stolen"))
    assert "crown" not in repr(table.seen_by(None).state)


def test_the_gm_gives_from_nowhere_or_from_a_foe_without_showing_the_rest():
    table = party()
    table.do("gm", "set Loot: club, 77 gp who:Ogre visibility:private")
    table.do("gm", "give 50 gp to Bo who:Ogre; give club to Bo who:Ogre; give Ruby x2 to Bo; give 5 gp to Bo")
    assert (value(table, "Bo", "Gold"), value(table, "Bo", "Gear")) == ("55", "club, Ruby x2")
    assert value(table, "Ogre", "Loot") == "27 gp"
    assert not any(secret in table.log() for secret in ("77", "27", "Loot"))


@pytest.mark.parametrize("typed", ["{0}, {1} to Bo", "card:{0}, {1} to:Bo", "{0} and {1} Bo"])
def test_give_still_passes_cards(typed):
    table = party(ann=PACKED)
    table.do("Ann", "draw count:2")
    cards = hand(table, "Ann")
    table.do("Ann", "give " + typed.format(*cards))
    assert sorted(hand(table, "Bo")) == sorted(cards)


def test_what_the_gm_was_paid_sets_no_limit_on_rewards():
    table = party(ann=PACKED)
    table.do("Ann", "give 2 gp to gm; give Potion to gm")
    table.do("gm", "give 100 gp to Bo; give Potion x3 to Bo")
    assert (value(table, "Bo", "Gold"), value(table, "Bo", "Gear")) == ("100", "Potion x3")
