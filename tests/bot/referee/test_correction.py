"""Overrides of rolls that lie far back."""

import json

import pytest

from bot.cli.verify import verify
from bot.referee.revising import override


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


async def test_corrections_build_on_each_other_in_any_order(table):
    await table.ok("gm: /gm override roll:1 faces:6 confirm:True")
    await table.ok("gm: /gm override roll:2 faces:1 confirm:True")
    assert (await amounts(table, "ann"), await amounts(table, "bo")) == ({"Hp": 13}, {"Gold": 41})
    await table.ok("gm: /gm override roll:1 faces:1 confirm:True")
    assert (await amounts(table, "ann"), await amounts(table, "bo")) == ({"Hp": 18}, {"Gold": 41})
    assert [roll["faces"] for roll in (await table.export())["rolls"]] == [[1], [1]]


async def test_what_a_replay_types_again_is_still_its_authors_to_erase(table):
    await table.ok("ann: /table sheet paste text:Motto: zorblax forever")
    await table.ok("gm: /gm override roll:1 faces:6 confirm:True", "ann: /me forget confirm:True")
    assert "zorblax" not in repr(await table.store.db.execute_fetchall("SELECT text FROM words"))


async def test_at_an_open_table_an_illegal_move_is_dropped_alone(room, monkeypatch):
    monkeypatch.setattr(override, "MOST_REPOSTED", 0)
    await room.ok("gm: /game new ruleset:table", "ann: /game join", "bo: /game join", "gm: /game start")
    await room.ok("gm: /gm dice faces:20 1", "gm: /table order start kind:initiative")
    await room.ok("gm: /table npc add name:Rat", "ann: /done say:Too slow.", "gm: /table order end")
    await room.ok("bo: /table sheet paste text:Gold: 5")
    await room.ok("gm: /gm override roll:1 faces:1 confirm:True")
    assert await amounts(room, "bo") == {"Gold": 5}
    assert "Too slow." in (await room.ok("bo: /recap since:move 1")).told("bo")


async def test_a_rewind_keeps_a_correction_of_a_roll_that_it_does_not_take_back(table):
    await table.ok("gm: /gm override roll:1 faces:6 confirm:True")
    corrected = (await table.game()).meta.head
    await table.ok(f"gm: /gm rewind to:{table.fed + 1} confirm:True")
    assert (await amounts(table, "ann"), await amounts(table, "bo")) == ({"Hp": 13}, {"Gold": 24})
    await table.ok(f"gm: /gm rewind to:{table.rolled_in} confirm:True")
    assert (await amounts(table, "ann"), await amounts(table, "bo")) == ({"Hp": 14}, {"Gold": 0})
    assert [roll["faces"] for roll in (await table.export())["rolls"]] == [[6]]
    await table.ok(f"gm: /gm rewind to:{table.rolled_in - 1} confirm:True")
    assert await amounts(table, "ann") == {"Hp": 20}
    await table.ok(f"gm: /gm rewind to:{corrected} confirm:True")
    assert (await amounts(table, "ann"), await amounts(table, "bo")) == ({"Hp": 13}, {"Gold": 43})


async def test_a_correction_that_loses_no_move_moves_no_deadline(table):
    await table.ok("gm: /table order start kind:initiative")
    before = (await table.game()).meta.clocks[0].due
    await table.wait(3600)
    await table.ok("gm: /gm override roll:1 faces:6 confirm:True")
    assert (await table.game()).meta.clocks[0].due == before


@pytest.mark.parametrize("most_reposted", [30, 1000])
async def test_an_erased_move_keeps_its_effect_unless_the_roll_fed_it(table, monkeypatch, most_reposted):
    monkeypatch.setattr(override, "MOST_REPOSTED", most_reposted)
    await table.ok("gm: /gm add user:co", "co: /table sheet set change:Gold -7, Luck 2 who:bo")
    await table.ok("co: /me forget confirm:True", "gm: /gm override roll:1 faces:6 confirm:True")
    assert await amounts(table, "ann") == {"Hp": 13}
    assert list((await amounts(table, "bo")).values()) == [36, 2]
    assert "would drop" in await table.refused("gm: /gm override roll:2 faces:1")
    await table.ok("ann: /me forget confirm:True")
    assert "erased" in await table.refused("gm: /gm override roll:1 faces:1 confirm:True")
