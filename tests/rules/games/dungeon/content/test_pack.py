from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from bot.cli.simulate import Simulation
from rules.engine import Refusal, packs
from rules.games.dungeon import RULESET
from rules.games.dungeon.content import pack
from tests.support.room import Room

SMALL = """type,name,copies,kinds,supported by,atk,def,range,x,loot,abilities,faces,effect,amount,evade
monster,"Snik, the Kobold",12,kobold,kobold,5,4,1,1,1,"assist, Nemesis (Roy)",,,,
guard,Doorman,3,undead,,9,9,,2,2,multiattack 2,,,,
xykon,Xykon,,undead,undead,14,12,2,0,3,Horde,,,,
loot,=Hoard,10,,,,,,,,,Anyone (2x),,,
loot,Key to Roy,8,,,,,,,,,"roy, HALEY",Weapon Atk,2,
trap,Pit,2,,,,,,,,,,wound,2,6
room,Cave,16,,,,,,,,,,,,
lair,Throne,4,,,,,,,,,,loot,,
"""


def read(text):
    return RULESET.read_pack(text.encode())


def test_cells_are_read_as_cards():
    content = read(SMALL)
    snik = content.monsters["Snik the Kobold"]
    assert (snik.name, snik.atk, snik.defence, snik.range) == ("Snik, the Kobold", 5, 4, 1)
    assert (snik.supported_by, snik.abilities) == (("kobold",), ("Assist", "Nemesis Roy"))
    assert content.loot["=Hoard"].faces_for("Elan") == 2
    key = content.loot["Key to Roy"]
    assert (key.faces, key.effect, key.amount) == (("Roy", "Haley"), "weapon atk", 2)
    assert (content.monsters["Doorman"].dice, content.rooms["Throne"].amount) == (2, 1)


@pytest.mark.parametrize("content", [RULESET.builtin_content(), read(SMALL)], ids=["starter", "small"])
def test_the_set_that_is_handed_back_loads_unchanged(content):
    assert RULESET.read_pack(RULESET.write_pack(content)) == content


@pytest.mark.parametrize("content", [RULESET.builtin_content(), read(SMALL)], ids=["starter", "small"])
def test_a_set_that_is_stored_as_json_comes_back_equal_and_deals_the_same(content):
    decks = content.decks
    stored = msgspec.json.decode(msgspec.json.encode(content), type=RULESET.content_type)
    assert (stored, stored.decks) == (content, decks)
    assert repr(stored) == repr(content)


@pytest.mark.parametrize(
    ("owner", "limit", "value"),
    [
        (pack, "MOST_CARDS", 20),
        (pack, "MOST_CARDS", 5),
        (pack, "MOST_KINDS", 2),
        (pack, "LONGEST_NAME", 4),
        (pack, "DIE", 2),
        (pack, "KINDS", ("kobolt",)),
        (pack, "_RESERVED", ("Cave",)),
        (pack, "RULES", replace(pack.RULES, lair_rooms=9)),
        (packs, "MOST_ROWS", 3),
        (packs, "MOST_BYTES", 100),
    ],
)
def test_a_stored_pack_is_not_judged_by_tighter_limits(monkeypatch, owner, limit, value):
    accepted = read(SMALL)
    monkeypatch.setattr(owner, limit, value)
    with pytest.raises(Refusal):
        read(SMALL)
    assert RULESET.read_pack(SMALL.encode(), judge=False) == accepted


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("assist,", "asist,", "Row 2, column abilities: “asist” is not known. The nearest is “Assist”"),
        ("(Roy)", "(Rob)", "The nearest is “Nemesis Roy”"),
        (
            "kobold,kobold",
            "kobold,kobol",
            "Row 2, column supported by: “kobol” is not known. The nearest is “kobold”",
        ),
        ("3,undead", "3,undaed", "Row 3, column kinds: “undaed” is not known. The nearest is “undead”"),
        ("HALEY", "Hayley", "Row 6, column faces: “Hayley” is not known. The nearest is “Haley”"),
        ("trap,Pit", "trapp,Pit", "Row 7, column type"),
        ("wound,2,6", "wound,2,", "Row 7, column evade: it is empty"),
        ("wound,2,6", "miss turn,2,6", "Row 7, column amount: “miss turn” takes no amount"),
        ("Cave,16,,,", "Cave,16,,,3", "Row 8, column atk: a card of type room has no atk"),
        ("Cave", "pit", "Row 8, column name: “pit” is already used by row 7"),
        ("Cave", "Retcon", "used by the game itself"),
        ("Cave", "?", "no letter or digit"),
        ("Cave,16", "Cave,1961", "at most 2,000 cards"),
        ("Cave,16", "Cave,15", "15 cards of type room, and needs at least 16"),
        ("monster,", "guard,", "0 cards of type monster"),
        ("Doorman,3", "Doorman,2", "2 cards of type guard"),
        ("Throne,4", "Throne,3", "3 cards of type lair"),
        ("Hoard,10", "Hoard,9", "17 cards of type loot"),
        ("xykon,Xykon", "guard,Xykon", "0 cards of type xykon"),
    ],
)
def test_a_wrong_or_unplayable_pack_is_refused_with_the_reason(old, new, reason):
    with pytest.raises(Refusal) as caught:
        read(SMALL.replace(old, new))
    assert reason in str(caught.value)


ODD_PACKS = {
    "small": SMALL,
    "one monster": SMALL.replace('",12,', '",1,'),
    "no rewards": SMALL.replace("5,4,1,1,1", "5,4,1,0,0"),
    "unbeatable": SMALL.replace(
        '5,4,1,1,1,"assist', '40,40,9,9,9,"Paralyze, Leader, Deadly, Outsmart, Greed'
    ),
    "mostly traps": SMALL.replace("Pit,2", "Pit,60").replace("wound,2,6", "wound everyone,9,24"),
}


@pytest.mark.parametrize("policy", ["random", "sensible"])
@pytest.mark.parametrize("text", ODD_PACKS.values(), ids=ODD_PACKS)
def test_any_accepted_pack_plays_to_the_end(text, policy):
    game = Simulation(RULESET, 2 if policy == "random" else 3, 1)
    game.game.content = read(text)
    game.start()
    for _ in game.moves(policy):
        pass
    assert game.game.ending.winners


async def test_a_pack_is_checked_against_the_length_and_kept_with_the_game(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_bytes(SMALL.replace("Cave", "Café").encode("cp1252"))
    async with Room(tmp_path) as room:
        await room.ok("ann: /game new ruleset:dungeon options:length=short")
        assert "needs at least 24 for 3 floors" in await room.refused(f"ann: /gm pack file:{path}")
        path.write_bytes(SMALL.replace("Cave,16", "Café,24").encode("cp1252"))
        await room.ok(f"ann: /gm pack file:{path}", "ann: /game join", "bo: /game join", "ann: /game start")
        await room.restart()
        await room.play(8)
        assert "1A Café" in "\n".join(room.posts)
        handed_back = Path((await room.ok("ann: /gm pack")).files[0]).read_bytes()  # noqa: ASYNC240
        assert b"loot,'=Hoard,10" in handed_back
        assert "before the game starts" in await room.refused(f"ann: /gm pack file:{path}")
