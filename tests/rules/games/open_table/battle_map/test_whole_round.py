"""The manual's round of four heroes against five monsters, on a map."""

from pathlib import Path

from rules.games.open_table.rules.sheet import hit_points

PAGE = Path(__file__).parents[5] / "docs" / "d20-fights.md"


async def test_the_manuals_round_takes_the_commands_that_it_says_and_follows_the_rules(room):
    page = PAGE.read_text("utf-8")
    example = page.split("```turnpost\n")[1].split("```")[0]
    setting_up, the_round = (
        [line for line in part.splitlines() if not line.startswith("#")]
        for part in example.split("# The round:\n")
    )
    await room.ok(*setting_up)
    posts = [(await room.ok(line)).posted for line in the_round]
    assert f"**{len(the_round) - 1} commands**" in page  # Besides the Shield.
    assert len(the_round) <= 9
    assert ["End of round 1" in post for post in posts] == [False] * 5 + [True]
    assert "out of" not in "".join(posts)

    state = (await room.game()).current.state
    sheets = {sheet.name: sheet for sheet in state.sheets if sheet.id in state.battle_map.tokens}
    fire = 3 + 4 + 3
    assert {name: hit_points.of(sheet).amount for name, sheet in sheets.items()} == {
        "Mira": 16,  # 10 + 4 is under 12 + 5.
        "Tor": 24 - (2 + 3 + 2) + (4 + 3),
        "Wren": 17 - (3 + 2),
        "Ash": 19,
        "Goblin 1": 0,
        "Goblin 2": 0,
        "Goblin 3": 7 - fire // 2,  # 15 + 2 saves.
        "Goblin 4": 0,  # 2 + 3 + 3.
        "Wolf": 0,  # 8 + 3.
    }
    slots = {name: f.amount for name, sheet in sheets.items() for f in sheet.fields if f.name == "Slots 1"}
    assert slots == {"Mira": 1, "Ash": 2}
    cells = {name: state.battle_map.tokens[sheets[name].id].cell for name in ("Wolf", "Mira", "Ash")}
    assert cells == {"Wolf": "E7", "Mira": "F4", "Ash": "C6"}
