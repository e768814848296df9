"""Picking a game and a character by taps."""

import re

import pytest

from rules import catalog
from tests.bot.commands.lobby.taps import menu_of, refused_tap, seated


async def test_with_no_ruleset_the_games_are_listed_and_a_tap_keeps_the_title_and_pace(room):
    listed = await room.ok("ann: /game new title:A|B pace:live")
    assert not listed.public
    for name in catalog.names():
        assert f"`{name}`" in listed.told("ann")
        assert catalog.ruleset(name).blurb in listed.told("ann")
    token = menu_of(room, "Open its lobby here").token
    await room.restart()
    assert (await room.tap("ann", token, ["dungeon"])).ok
    meta = (await room.game()).meta
    assert (meta.ruleset, meta.title, meta.pace.seconds) == ("dungeon", "A|B", 600)
    assert "has a game already" in await refused_tap(room, "ann", token, ["dungeon"])
    assert "has a game already" in await room.refused("bo: /game new")


@pytest.mark.parametrize("given", ["options:damage=highest", f"title:{'🎲' * 80}"])
async def test_what_the_menu_cannot_carry_is_refused_and_never_dropped(room, given):
    assert "needs ruleset" in await room.refused(f"ann: /game new {given}")


async def test_the_opening_text_has_how_to_play_and_whole_seals_and_no_list(room):
    posted = (await room.ok("ann: /game new ruleset:scoobies")).posted
    assert all(line in posted for line in catalog.ruleset("scoobies").how_to_play)
    assert not re.search(r"^(\d+\.|[-*]) ", posted, re.MULTILINE)
    seals = re.findall(r"Dice seal (\S+): ([0-9a-f]{64})", posted)
    assert seals == [(key["name"], key["hash"]) for key in (await room.export())["keys"]]
    assert "bo joins as **Giles**" in (await room.ok("bo: /game join Giles")).posted


async def test_the_menu_seats_swaps_and_frees_a_seat(room):
    await room.ok("ann: /game new ruleset:scoobies", "cy: /game join Buffy")
    await room.tap("bo", "seat|1|0|", ["Giles"])
    assert "bo swaps Giles for **Angel**" in (await room.tap("bo", "seat|1|0|", ["Angel"])).posted
    assert "Buffy is taken" in await refused_tap(room, "bo", "seat|1|0|", ["Buffy"])
    assert "already play Angel" in await refused_tap(room, "bo", "seat|1|0|", ["Angel"])
    assert await seated(room) == {"Buffy": "cy", "Angel": "bo"}
    await room.tap("cy", "seat|1|0|", ["-"])
    assert await seated(room) == {"Angel": "bo"}
    await room.ok("ann: /game add-bot", "ann: /game start")
    assert "/game leave" in await refused_tap(room, "bo", "seat|1|0|", ["-"])
    assert "already play Angel" in await refused_tap(room, "bo", "seat|1|0|", ["Giles"])


async def test_the_menu_keeps_out_whoever_is_not_invited(room):
    await room.ok("ann: /game new ruleset:scoobies options:invite=@bo")
    assert "by invitation" in await refused_tap(room, "zed", "seat|1|0|", ["Giles"])


async def test_a_swap_says_when_it_costs_what_was_chosen(room):
    await room.ok("ann: /game new ruleset:anima", "bo: /game join Bram", "bo: /anima vote hard")
    assert "as Bram does not carry over" in (await room.tap("bo", "seat|1|0|", ["Juno"])).told("bo")
    assert "carry over" not in (await room.tap("bo", "seat|1|0|", ["Wick"])).told("bo")
