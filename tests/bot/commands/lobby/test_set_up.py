"""Set up changes a lobby's terms, and keeps all else."""

from unittest import mock

import pytest

from bot.documents.tokens import tag
from rules import catalog
from rules.engine import codec
from tests.bot.commands.lobby.taps import refused_tap, seated, set_up
from tests.support.room import NAMES, Room


@pytest.mark.parametrize("name", catalog.names())
async def test_a_game_set_up_by_taps_is_the_game_that_typing_gives(room, tmp_path, name):
    ruleset = catalog.ruleset(name)
    players = NAMES[: max(ruleset.min_players, 2)]
    gm = "gm" if name == "mafia" else "ann"  # Its closed set-up needs one with no seat.
    joins = [f"{who}: /game join" for who in players]
    private = {option.name for option in ruleset.options if option.private}
    settings = [*(f"{o.name}={o.values[-1]}" for o in ruleset.options), "weekends=off", "narration=off"]
    scenario = ruleset.scenarios[-1].value if ruleset.scenarios[1:] else ""
    await room.ok(f"{gm}: /game new ruleset:{name}", *joins)
    for setting in settings:
        option = setting.partition("=")[0]
        said = f"changes {option}" if option in private else f"sets {setting}"
        assert said in (await set_up(room, "option", setting, gm)).posted
    if scenario:
        assert "sets the scenario" in (await set_up(room, "scenario", scenario)).posted
    assert "72 hours" in (await set_up(room, "pace", "relaxed", gm)).posted
    await room.ok(f"{gm}: /game start")
    (tmp_path / "typed").mkdir()
    async with Room(tmp_path / "typed") as other:
        given = f"scenario:{scenario} pace:relaxed options:{', '.join(settings)}"
        await other.ok(f"{gm}: /game new ruleset:{name} {given}", *joins, f"{gm}: /game start")
        typed, tapped = await other.game(), await room.game()
    assert tapped.current.position == typed.current.position
    assert (tapped.meta.pace, tapped.meta.narration) == (typed.meta.pace, False)


async def test_heroes_and_votes_outlast_a_change(room):
    await room.ok("ann: /game new ruleset:anima", "bo: /game join Mira", "bo: /anima vote hard")
    await room.ok("bo: /anima hero passion Glory")
    game = await room.game()
    before = codec.copy(game.ruleset, game.current.position)
    for setting in ("difficulty=easy", "difficulty=vote"):
        assert (await set_up(room, "option", setting)).ok
    assert (await room.game()).current.position == before


async def test_a_seat_that_would_not_fit_is_named(room):
    ruleset = catalog.ruleset("buffy")
    everyone = ruleset.characters

    def without_oz(g):
        return [each for each in everyone(g) if (g.scenario, each.value) != ("judge", "Oz")]

    await room.ok("ann: /game new ruleset:buffy", "bo: /game join Oz")
    with mock.patch.object(ruleset, "characters", without_oz):
        assert "no place for Oz" in await refused_tap(room, "ann", "setup|1|0|scenario", [tag("judge")])
        assert (await set_up(room, "scenario", "mayor")).ok
    assert await seated(room) == {"Oz": "bo"}


async def test_a_pack_stays_unless_it_is_too_small_for_the_change(room, tmp_path):
    await room.ok("ann: /game new ruleset:dungeon")
    content = (await room.game()).current.content
    rows = catalog.ruleset("dungeon").write_pack(content).splitlines()
    rooms = [row for row in rows if row.startswith(b"room,")]
    pack = tmp_path / "pack.csv"
    pack.write_bytes(b"\n".join(row for row in rows if row not in rooms[len(rooms) * 2 // 3 :]))
    await room.ok(f"ann: /gm pack file:{pack}")
    loaded = (await room.game()).current.position.setup.pack
    assert "pack does not fit" in await refused_tap(room, "ann", "setup|1|0|option", [tag("length=long")])
    assert (await set_up(room, "option", "prompt=on")).ok
    assert (await room.game()).current.position.setup.pack == loaded


async def test_only_the_gm_sets_up_and_only_before_the_start_and_a_second_tap_is_no_news(room):
    await room.ok("ann: /game new ruleset:scoobies", "bo: /game join", "cy: /game join")
    climb = "setup|1|0|option", [tag("guards=climb")]
    assert "Only a GM" in await refused_tap(room, "bo", "setup|1|0|")
    assert "Only a GM" in await refused_tap(room, "bo", *climb)
    assert (await room.tap("ann", *climb)).public
    again = await room.tap("ann", *climb)
    assert not again.public
    assert "Nothing changed" in again.told("ann")
    await room.ok("ann: /game start")
    assert "has started" in await refused_tap(room, "ann", "setup|1|0|option", [tag("guards=stay")])
