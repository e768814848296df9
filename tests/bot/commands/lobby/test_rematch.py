"""Rematch opens the same game again, and keeps each person's words theirs."""

from dataclasses import replace
from unittest import mock

import pytest

from bot.referee.limits.quotas import Quotas
from bot.store.records import Portrait
from rules import catalog
from rules.engine import UserText
from tests.bot.commands.lobby.taps import refused_tap, seated

REMATCH = "rematch|1|0|"
END = "ann: /game end confirm:True"


@pytest.fixture
async def ended(town):
    await town.ok(END)
    return town


@pytest.fixture
async def packed(room, tmp_path):
    """A finished game, whose pack, title and stand-in's name are ann's."""
    ruleset, pack = catalog.ruleset("anima"), tmp_path / "pack.csv"
    pack.write_bytes(ruleset.write_pack(ruleset.builtin_content()))
    await room.ok("ann: /game new ruleset:anima title:Quokka", f"ann: /gm pack file:{pack}")
    await room.ok("ann: /game add-bot Wombat", "bo: /game join Mira", "ann: /game start", END)
    return room


async def test_it_has_the_same_terms_and_seats_only_the_caller_and_stand_ins(room):
    given = "scenario:judge title:Again pace:2 days options:narration=off, weekends=off, invite=@bo @cy @di"
    await room.ok(f"ann: /game new ruleset:buffy {given}", "ann: /game add-bot Evil", "bo: /game join Oz")
    await room.ok("cy: /game join Buffy", "ann: /game start", END)
    old = await room.game()
    answer = await room.tap("bo", REMATCH)
    game = await room.game()
    assert game.current.position.setup == old.current.position.setup
    assert (game.meta.title, game.meta.pace, game.meta.narration) == ("Again", old.meta.pace, False)
    assert [game.people[gm].name for gm in game.meta.gms] == ["bo"]
    assert await seated(room) == {"Evil": "bot", "Oz": "bo"}
    assert answer.public[-1] == "@cy @ann bo wants a rematch of Again. Tap **Join** to play."
    assert "by invitation" in await room.refused("zed: /game join")
    await room.ok("ann: /game join", "di: /game join", "bo: /game start")


async def test_a_stranger_a_second_tap_and_a_later_game_are_each_told_why_not(ended):
    assert "played or ran" in await refused_tap(ended, "zed", REMATCH)
    assert (await ended.tap("bo", REMATCH)).ok
    for who in ("bo", "cy"):
        assert "open already" in await refused_tap(ended, who, REMATCH)
    await ended.ok("bo: /game end", "zed: /game new ruleset:dungeon")
    assert "A later game" in await refused_tap(ended, "bo", REMATCH)
    await ended.ok("zed: /game end")
    assert (await ended.tap("cy", REMATCH)).ok
    assert await seated(ended) == {"Willow": "cy"}


async def test_a_reopened_game_has_no_rematch(ended):
    await ended.ok(f"ann: /gm rewind to:{(await ended.game()).meta.start_entry} confirm:True")
    assert "reopened" in await refused_tap(ended, "bo", REMATCH)


async def test_whoever_was_removed_stays_out(town):
    await town.ok("cy: /done", "ann: /gm remove cy", END)
    assert "played or ran" in await refused_tap(town, "cy", REMATCH)
    assert "@cy" not in (await town.tap("bo", REMATCH)).posted
    assert "took you out" in await town.refused("cy: /game join")


async def test_it_counts_toward_the_quota(ended):
    ended.referee.quotas = Quotas(games_per_person=1)
    assert (await ended.other_session("other").run("bo: /game new ruleset:table")).reply.ok
    guest = replace(ended.session.caller("bo"), is_host=False)
    with mock.patch.object(ended.session, "caller", return_value=guest):
        assert "1 game open at once" in await refused_tap(ended, "bo", REMATCH)


async def test_what_is_carried_over_is_still_erased_with_its_author(packed):
    async with packed.referee.change(1, (await packed.game()).people[1]) as old:
        old.meta.portraits.append(Portrait(UserText("Numbat"), old.keep_file(b"face", 1), 1, "all"))
    await packed.tap("bo", REMATCH)
    game = await packed.game()
    assert game.current.position.setup.pack == old.current.position.setup.pack != ""
    [was], [now] = old.meta.portraits, game.meta.portraits
    assert (now.name, now.person, await packed.store.games.file(now.file)) == ("Numbat", 1, b"face")
    assert now.file != was.file, "or replacing it would take the old game's too"
    assert await seated(packed) == {"Wombat": "bot", "Mira": "bo"}
    await packed.ok("ann: /me forget confirm:True")
    words = await packed.store.db.execute_fetchall("SELECT text FROM words WHERE typeof(text) = 'text'")
    assert {word for (word,) in words} == {"Mira"}
    assert not await packed.store.db.execute_fetchall("SELECT 1 FROM files")
    assert not (await packed.game()).current.position.setup.pack
    assert "Quokka" not in (await packed.ok("bo: /status")).told("bo")


async def test_an_erased_pack_is_named(packed):
    await packed.ok("ann: /me forget confirm:True")
    assert "pack was erased" in await refused_tap(packed, "bo", REMATCH)


async def test_erased_names_are_not_carried_over(room):
    await room.ok("ann: /game new ruleset:anima title:Quokka", "ann: /game add-bot Wombat")
    await room.ok("bo: /game join Kestrel", "ann: /game start", END, "ann: /me forget confirm:True")
    assert "erased" not in (await room.tap("bo", REMATCH)).posted
    assert await seated(room) == {"Kestrel": "bo", "Bram": "bot"}
