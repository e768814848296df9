"""Overrides of rolls that lie far back."""

import json

import pytest

from bot.cli.verify import verify
from bot.referee.overrides import override


async def amounts(room, name):
    sheet = next(sheet for sheet in (await room.game()).current.state.sheets if sheet.name == name)
    return {str(field.name): field.amount for field in sheet.fields}


@pytest.fixture
async def table(room):
    """Roll 1 took 2 from Ann's 20 Hp, and she lost 1 more later. Bo has spent 40 moves on his gold."""
    await room.ok("gm: /game new ruleset:table", "ann: /game join", "bo: /game join", "gm: /game start")
    await room.ok("ann: /table sheet paste text:Hp: 20", "bo: /table sheet paste text:Gold: 0")
    await room.ok("gm: /gm dice faces:2 3", "ann: /table sheet set change:Hp -1d6 say:Ouch.")
    room.rolled_in = (await room.game()).meta.head
    await room.ok(*["bo: /table sheet set change:Gold +1"] * 20, "bo: /table sheet set change:Gold +1d4")
    await room.ok("ann: /table sheet set change:Hp -1")
    room.fed = (await room.game()).meta.head
    await room.ok(*["bo: /table sheet set change:Gold +1"] * 20)
    return room


async def test_it_says_what_it_will_touch_and_asks_first(table):
    warning = await table.refused("gm: /gm override roll:1 faces:6")
    assert f"change move {table.rolled_in} and with it move {table.fed} (ann)." in warning


async def test_it_changes_only_what_the_roll_fed_and_posts_one_notice(table):
    before = (await table.game()).meta.entries
    answer = await table.ok("gm: /gm override roll:1 faces:6 confirm:True")
    assert (await amounts(table, "ann"), await amounts(table, "bo")) == ({"Hp": 13}, {"Gold": 43})
    [notice] = answer.public
    assert "`2` → `6`" in notice
    assert "1 later move" in notice
    assert len(answer.edited) == 2
    assert [(roll["id"], roll["faces"]) for roll in answer.rolls] == [(1, [6])]
    assert (await table.game()).meta.entries == before + 2

    await table.restart()
    recap = (await table.ok(f"bo: /recap since:move {table.rolled_in}")).told("bo")
    assert "Ouch." in recap
    assert "14 → 13" in recap.replace("**", "")
    record = await table.export()
    assert [roll["faces"] for roll in record["rolls"]] == [[6], [3]]
    assert verify(json.dumps(record).encode()).failures == []


async def test_corrections_build_on_each_other_in_any_order_and_a_rewind_takes_one_back(table):
    await table.ok("gm: /gm override roll:1 faces:6 confirm:True")
    first = (await table.game()).meta.head
    await table.ok("gm: /gm override roll:2 faces:1 confirm:True")
    assert (await amounts(table, "ann"), await amounts(table, "bo")) == ({"Hp": 13}, {"Gold": 41})
    await table.ok("gm: /gm override roll:1 faces:1 confirm:True")
    assert (await amounts(table, "ann"), await amounts(table, "bo")) == ({"Hp": 18}, {"Gold": 41})
    await table.ok(f"gm: /gm rewind to:{first} confirm:True")
    assert (await amounts(table, "ann"), await amounts(table, "bo")) == ({"Hp": 13}, {"Gold": 43})
    assert [roll["faces"] for roll in (await table.export())["rolls"]] == [[6], [3]]


async def test_what_a_replay_types_again_is_still_its_authors_to_erase(table):
    await table.ok("ann: /table sheet paste text:Motto: zorblax forever")
    await table.ok("gm: /gm override roll:1 faces:6 confirm:True", "ann: /me forget confirm:True")
    assert "zorblax" not in repr(await table.store.db.execute_fetchall("SELECT text FROM words"))


async def test_at_an_open_table_an_illegal_move_is_dropped_alone(room, monkeypatch):
    monkeypatch.setattr(override, "MOST_REPOSTED", 0)
    await room.ok("gm: /game new ruleset:table", "ann: /game join", "bo: /game join", "gm: /game start")
    await room.ok("gm: /gm dice faces:20 1", "gm: /table order start kind:initiative")
    await room.ok("gm: /table npc add name:Rat", "ann: /done", "gm: /table order end")
    await room.ok("bo: /table sheet paste text:Gold: 5")
    await room.ok("gm: /gm override roll:1 faces:1 confirm:True")
    assert await amounts(room, "bo") == {"Gold": 5}
