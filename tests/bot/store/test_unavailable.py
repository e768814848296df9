"""A game outlives its ruleset, its scenario, its pack and the rules that judged that pack."""

import json

import pytest
from msgspec.structs import replace

from bot.cli.doctor import examine
from bot.cli.verify import verify
from bot.documents.health import missing_content
from bot.runtime.settings import Settings
from rules import catalog
from rules.engine import packs
from tests.saves.make import SAVES, opened
from tests.support.room import HOUR
from tests.support.setups import Setup

WITH_PACKS = [s for s in SAVES if s.endswith("mid-game") and catalog.ruleset(s.split("-")[0]).content_type]


async def without_ruleset(room, monkeypatch):
    await room.begin(Setup("scoobies", 2))
    await room.play(4)
    monkeypatch.delitem(catalog.installed().rulesets, "scoobies")
    return "its ruleset, scoobies, is not installed"


async def without_scenario(room, monkeypatch):
    await room.begin(Setup("buffy", 2, "invisible"))
    buffy = catalog.ruleset("buffy")
    monkeypatch.setattr(buffy, "scenarios", [s for s in buffy.scenarios if s.value != "invisible"])
    return "its scenario, invisible, is not installed"


async def without_pack(room, monkeypatch):
    await room.ok("ann: /game new ruleset:dungeon", "ann: /game join", "bo: /game join")
    [pack] = (await room.ok("ann: /gm pack")).files
    await room.ok(f"ann: /gm pack file:{pack}", "ann: /game start")
    await room.store.db.execute("DELETE FROM files")
    return "the pack that it was given is missing"


@pytest.mark.parametrize("lose", [without_ruleset, without_scenario, without_pack])
async def test_it_says_what_is_missing_and_the_channel_goes_on(room, monkeypatch, lose):
    cause = await lose(room, monkeypatch)
    await room.restart()
    for line in ("/turn", "/status", "/done", "/gm skip", "/recap", "/sheet", "/game join"):
        assert cause in await room.refused(f"ann: {line}"), line
    assert cause in (await room.ok("bo: /me games")).told("bo")
    assert any(cause in line for sound, line in examine(Settings(database=room.path)) if not sound)
    await room.ok("bo: /me reminders how:off", "bo: /me away", "ann: /help", "ann: /roll 1d6")
    await room.ok("ann: /game export format:markdown", "ann: /game export format:bbcode")
    assert (await room.export())["log"]
    await room.ok("bo: /me forget confirm:True", "ann: /game end confirm:True")
    assert verify(json.dumps(await room.export()).encode()).failures == []
    await room.ok("ann: /game new ruleset:table", "ann: /game export game:1")


async def test_no_deadline_passes_meanwhile_and_play_goes_on_once_it_is_back(room, monkeypatch):
    await without_ruleset(room, monkeypatch)
    await room.restart()
    state = (await room.game()).snapshot.state
    assert "**Paused**" in (await room.wait(200 * HOUR)).posted
    monkeypatch.undo()
    await room.restart()
    assert (await room.game()).snapshot.state == state
    await room.ok("ann: /gm resume")
    await room.move()


@pytest.mark.parametrize("stem", WITH_PACKS)
async def test_a_stored_pack_is_not_judged_by_tighter_limits(stem, tmp_path, monkeypatch):
    async with opened(stem, tmp_path) as (room, _):
        content = (await room.game()).current.content
        [pack] = (await room.ok(f"{room.gm}: /gm pack")).files
        monkeypatch.setattr(packs, "MOST_ROWS", 0)
        monkeypatch.setattr(packs.Row, "check", lambda row, *_: pytest.fail("judged") if row.judge else None)
        await room.restart()
        assert (await room.game()).current.content == content
        await room.move()
        monkeypatch.undo()
        monkeypatch.setattr(packs, "MOST_ROWS", 0)
        await room.ok(f"{room.gm}: /game end confirm:True", f"ann: /game new ruleset:{stem.split('-')[0]}")
        assert "at most 0 rows" in await room.refused(f"ann: /gm pack file:{pack}")


async def test_a_card_that_the_ruleset_has_lost_is_reported_and_the_story_still_exports(
    room, monkeypatch, logged_errors
):
    await room.begin(Setup("dungeon", 2))
    dungeon = catalog.ruleset("dungeon")
    without_monsters = replace(dungeon.builtin_content(), monsters={})
    await room.play(until=lambda game: missing_content(with_content(game, without_monsters)))
    monkeypatch.setattr(dungeon, "builtin_content", lambda: without_monsters)
    assert "its ruleset no longer has" in await room.refused("ann: /status")
    await room.ok("ann: /game export format:markdown", "ann: /game end confirm:True")
    await room.ok("ann: /game new ruleset:table")
    logged_errors.clear()


def with_content(game, content):
    game.current.content = content
    game.people_changed()
    return game
