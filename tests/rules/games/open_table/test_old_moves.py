"""What an earlier release took still plays, and an override replays it as it went then."""

import pytest
from msgspec.structs import replace

from rules.engine import orders, runner
from tests.support.room import Room


async def test_an_override_keeps_old_moves_that_would_now_be_refused(tmp_path, monkeypatch):
    async with Room(tmp_path) as room:
        await room.ok("gm: /game new ruleset:table", "ann: /game join", "gm: /game start")
        as_move = runner.as_move
        with monkeypatch.context() as old:
            old.setattr(runner, "as_move", lambda *given, **more: replace(as_move(*given, **more), readers=0))
            await room.ok(
                "ann: /table sheet paste text:Hp: 9/9\\nGold: 31 gp\\nLoot: map, Potion x2\\nSTR DEX CON\\n8 14",
                "gm: /gm dice faces:3 1",
                "ann: /table sheet set change:Hp -1d4",
                "ann: /table sheet set change:Gold -5 sp\\n2 Hp\\nLoot - Potion\\nGold -10 %",
                "gm: /table random new name:T entries:Sun, Rain, Fog dice:1d3 highest",
                "gm: /table random roll table:T",
            )
        await room.ok("gm: /gm override roll:1 faces:1")
        held = {field.name: field for field in (await room.game()).current.state.sheets[1].fields}
        assert (held["Hp"].amount, held["Gold"].amount) == (9 - 1, 31 - 5 - 10)
        assert (held["2"].items, held["Loot"].items) == (["Hp"], ["map"])
        assert "Fog" in (await room.ok("gm: /gm dice faces:3", "gm: /table random roll table:T")).posted


@pytest.mark.parametrize(
    ("line", "action"), [("ca 1d20", "call"), ("st fixed", "order start"), ("pa Hp 3/4", "sheet paste")]
)
def test_an_abbreviation_keeps_its_meaning_beside_newer_actions(table, line, action):
    [move], _ = orders.read_line(table.game, "gm", line)
    assert move.action == action
