"""Overrides and approval, through the referee."""

import pytest

from tests.support.room import HOUR

MIRA = (
    r"Hp: 14/14\nAC: 12\nSlots 1: 2/2\nWarhammer: +5 to hit, 1d8+3 bludgeoning\nZap: 2 force, costs Slots 1"
)
GOBLIN = r"Hp: 9/9\nAC: 15\nScimitar: +4 to hit, 1d6+2 slashing"


@pytest.fixture
async def fight(room):
    await room.ok(
        "gm: /game new ruleset:table options:system=5e",
        "ann: /game join character:Mira",
        "gm: /game start",
        f"ann: /table sheet paste text:{MIRA}",
        f"gm: /table npc add name:Goblin x2 sheet:{GOBLIN}",
        "gm: /table order start kind:fixed",
    )
    return room


async def numbers(room, name="Hp"):
    sheets = (await room.game()).current.state.sheets
    return [field.amount for sheet in sheets for field in sheet.fields if field.name == name]


async def test_an_override_redoes_the_damage_and_keeps_the_later_moves(fight):
    await fight.ok(
        "gm: /gm dice faces:2 10 1 3", "ann: /do use Warhammer Goblin 1", "gm: /do use Scimitar Mira"
    )
    assert await numbers(fight) == [11, 9, 9]
    await fight.ok("gm: /gm dice faces:2", "gm: /gm override roll:1 faces:15 confirm:True")
    assert await numbers(fight) == [11, 4, 9]
    # A critical hit keeps the die and adds one, which kills. Goblin 1's later hit is gone, and Goblin 2's miss stays.
    await fight.ok("gm: /gm dice faces:8", "gm: /gm override roll:1 faces:20 confirm:True")
    assert await numbers(fight) == [14, 0, 9]
    answer = await fight.ok("gm: /gm dice faces:19 4", "gm: /gm override roll:5 faces:1 1 confirm:True")
    assert await numbers(fight) == [8, 4, 9]
    assert answer.waiting == ["ann"]
    assert "dropped" not in answer.posted


async def test_a_move_at_a_target_that_an_override_has_killed_is_kept(fight):
    await fight.ok(
        "gm: /gm dice faces:10 1 2 2 2 10 1",
        "ann: /do use Warhammer Goblin 1",
        "gm: /do use Scimitar Mira who:Goblin 1",
        "ann: /do use Warhammer Goblin 1",
        "gm: /do use Scimitar Mira",
    )
    answer = await fight.ok("gm: /gm override roll:2 faces:8")
    assert answer.posted.count("comes to nothing") == 2
    assert await numbers(fight) == [11, 0, 9]


async def test_results_wait_for_approval_while_play_goes_on(fight):
    answer = await fight.ok("gm: /table settings approval:on", "ann: /do use Zap Goblin 1")
    assert (await numbers(fight), answer.waiting) == ([14, 9, 9], ["gm"])
    await fight.ok("gm: /choose Reject")
    assert (await numbers(fight), await numbers(fight, "Slots 1")) == ([14, 9, 9], [2])
    await fight.ok("gm: /done", "ann: /table use Zap Goblin 1", "ann: /table use Zap Goblin 2")
    await fight.ok("gm: /choose Approve all")
    assert await numbers(fight) == [14, 7, 7]


async def test_the_deadline_approves(fight):
    await fight.ok("gm: /table order end", "gm: /table settings approval:on", "ann: /table use Zap Goblin 1")
    await fight.wait(37 * HOUR)
    assert await numbers(fight) == [14, 7, 9]


async def test_the_gms_turn_still_ends_when_an_override_kills_one_who_shared_it(fight):
    await fight.ok(
        r"gm: /table npc add name:Rat sheet:Hp: 1/1\nAC: 10\nBite: +0 to hit, 1 piercing",
        "gm: /table order add Rat",
        "gm: /gm dice faces:2 2 2 2 10 1",
        "ann: /do use Warhammer Rat",
        "gm: /do use Attack Mira",
        "ann: /do use Warhammer Goblin 1",
    )
    answer = await fight.ok("gm: /gm override roll:1 faces:15 confirm:True")
    assert (await numbers(fight), answer.waiting) == ([14, 5, 9, 0], ["gm"])
    assert (await fight.game()).current.round == 2
