import pytest

from rules.engine import Refusal, runner
from rules.games.open_table import RULESET, cards, pack
from tests.rules.games.open_table.reading import command, sheet

PACK = b"""kind,name,entry,count,text
deck,Roles,Wolf,1,Bites at night
deck,roles,Villager,2,
table,Weather,Sun,3,
table,Weather,Storm,,Travel is slow
"""


def hand(bench, who):
    return [card.name for card in bench.state.sheet(bench.seat(who)).hand]


def load(bench, data):
    bench.game.content = RULESET.read_pack(data)
    bench.run("gm", runner.UsePack("hash"))


def test_the_standard_deck_is_always_to_hand_and_no_card_is_lost(table):
    table.do("gm", "deal count:5")
    first, second, third, *_ = hand(table, "Ann")
    assert first not in table.log("Bo")
    table.do("Ann", f"play {first}; discard {second}; give {third} to Bo")
    assert [card in table.log("Cy") for card in (first, second, third)] == [True, False, False]
    assert [len(hand(table, who)) for who in ("Ann", "Bo", "Cy")] == [2, 6, 5]
    assert sheet(table, "Bo", "Cy") == ["Standard: 6 cards"]
    [deck] = table.state.decks
    assert len(set(cards.every_card(table.game, deck))) == 52
    table.do("Bo", "shuffle")
    assert len(deck.cards) == 52 - 13
    table.do("gm", "shuffle hands:yes")
    assert (len(deck.cards), hand(table, "Bo")) == (52, [])


def test_a_standard_card_has_a_short_name(table):
    table.do("Ann", "draw count:52")
    table.do("Ann", "play qh, 10S")
    assert table.log() == "Play Queen of Hearts, 10 of Spades"


def test_a_peek_is_announced_and_shows_what_is_drawn_next(table):
    table.do("Ann", "peek count:2")
    told = table.log("Ann")
    assert table.log().endswith("Peek at the top 2 cards of Standard.")
    table.do("Bo", "draw count:2")
    assert told.endswith(", ".join(hand(table, "Bo")))


def test_an_empty_deck_takes_its_discards_back_and_never_overdraws(table):
    table.do("gm", "deck new Fate cards:Boon x2")
    with pytest.raises(Refusal, match="2 cards left, not 3"):
        table.do("Ann", "draw count:3")
    table.do("Ann", "draw count:2")
    assert "deck draw" not in table.open_actions("Bo")
    with pytest.raises(Refusal, match="more often"):
        table.do("Ann", "play Boon, Boon, Boon")
    table.do("Ann", "discard Boon")
    table.do("Bo", "draw")
    assert hand(table, "Bo") == ["Boon"]


@pytest.mark.parametrize(
    ("listed", "size"), [("Wolf, 3x Villager", 4), ("Standard, Joker x2", 54), ("- Hit, twice x2\n- Miss", 3)]
)
def test_a_deck_is_made_from_a_list(table, listed, size):
    command(table, "gm", "deck new", name="Mine", cards=listed)
    assert len(table.state.decks[0].cards) == size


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


def test_a_pack_brings_decks_with_texts_and_weighted_tables(table):
    load(table, PACK)
    table.do("Ann", "draw count:3")
    assert sorted(hand(table, "Ann")) == ["Villager", "Villager", "Wolf"]
    assert "Wolf (Bites at night)" in table.log("Ann")
    table.do("Ann", "random roll Weather secret:yes", dice=[4])
    assert "Storm: Travel is slow" in table.log("gm")
    assert "Storm" not in table.log("Bo")


def test_a_later_pack_rebuilds_only_a_deck_that_changed(table):
    load(table, PACK)
    table.do("Ann", "draw")
    load(table, PACK + b"table,Weather,Fog,,\n")
    assert len(hand(table, "Ann")) == 1
    load(table, PACK + b"deck,Roles,Seer,,\n")
    assert (hand(table, "Ann"), len(table.state.decks[0].cards)) == ([], 4)


def test_a_written_pack_reads_back():
    assert pack.read(pack.write(pack.read(PACK))) == pack.read(PACK)
    assert pack.read(RULESET.write_pack(RULESET.builtin_content())).decks


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (b"dekc,A,B,,", "Row 6, column kind.*nearest is “deck”"),
        (b"deck,Roles,Seer,498,", "at most 500 cards"),
        (b"deck,Roles,Wolf,1,Howls", "another text"),
        (b"table,Weather,,,", "column entry"),
    ],
)
def test_a_bad_pack_names_the_row_and_the_cause(row, said):
    with pytest.raises(Refusal, match=said):
        pack.read(PACK + row)
