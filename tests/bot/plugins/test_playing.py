"""With no further code a plug-in has all that a game has, and its faults stay its own."""

import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image

from bot.cli.checks.profiles import trials_of
from bot.cli.doctor import examine
from bot.cli.simulate import Table, Tally
from bot.cli.verify import verify
from bot.planner.planner import Planner, Query
from bot.plugins.loaded import PLUGINS
from bot.runtime.settings import Settings
from rules import catalog
from rules.engine.planning.advice import Wanted
from tests.support.bench import Bench
from tests.support.guild import menus, simulated, text_of
from tests.support.room import HOUR, Room

ONE_FILE = """
from rules.kit import Photo, Picture, Sheet, picture_file
Nim.sheet_template = "Left: **{{ stones }}**"
Nim.sheets = lambda self, g, viewer: [Sheet("Heap", {"stones": g.state.stones})]
Nim.picture = lambda self, g, v: Picture(40, 40, (Photo(0, 0, 40, 40, picture_file(__name__, "red.png")),), "Heap")

@action("add", "Add a stone")
def add(t, seat):
    t.state.stones += 1
    t.log("**Add**", topic="take")
Nim.actions = (take, add)
"""
PLANS = """
from rules.kit import Description, Plan, order
Nim.plans = lambda self, g, seat: [Plan("two", [order("take", count=2)], lambda: Description("Grab", "", "", ""))]
"""


async def begin(room, name):
    return await room.ok(f"ann: /game new {name}", "ann: /game join", "bo: /game join", "ann: /game start")


async def test_the_starter_at_the_local_table(folder, room):
    readme = (folder.starter() / "README.md").read_text("utf-8")
    folder.install()
    *lines, first_move = re.search(r"```turnpost\n(.*?)\n```", readme, re.S)[1].splitlines()
    await room.ok(*lines[:2], "bo: /game join", *lines[2:], "ann: /gm dice 1")
    prizes = (await room.game()).current.state.prizes
    assert f"You hide the **{prizes['s2']}**" in (await room.ok("bo: /turn")).told("bo")
    assert prizes["s2"] not in (await room.ok("ann: /status")).told("ann")
    assert "safe holds" in (await room.ok(first_move)).posted
    assert prizes["s2"] in (await room.ok("ann: /gm override roll:1 faces:6")).told("ann")
    late = await room.wait(37 * HOUR)
    assert "Fox (bo)" in late.posted
    assert "Ferret (stand-in)" in late.posted
    assert "Fox is out" in (await room.ok(f"ann: /do accuse Fox {prizes['s2']}")).posted
    assert verify(json.dumps(await room.export()).encode()).failures == []
    assert "Heist" in Path((await room.ok("ann: /game export markdown")).files[0]).read_text("utf-8")  # noqa: ASYNC240
    assert Tally.report(Table("heist", 4, "sensible").play(1))["outcomes"] == {"last thief": 1}


async def test_one_file_has_a_sheet_a_picture_and_undo(folder, room):
    folder.nim("heist.py", ONE_FILE)
    Image.new("RGB", (4, 4), "#ff0000").save(folder.path / "red.png")
    folder.install()
    assert "Left: **16**" in (await begin(room, "heist")).posted
    assert "Left: **17**" in (await room.ok("ann: /heist add", "ann: /status")).told("ann")
    assert "Left: **16**" in (await room.ok("ann: /undo", "ann: /status")).told("ann")
    drawn = Path((await room.ok("ann: /map")).files[0]).read_bytes()  # noqa: ASYNC240
    red, green, _ = Image.open(io.BytesIO(drawn)).convert("RGB").getpixel((20, 20))
    assert (red > 240, green < 15) == (True, True)


async def test_a_whole_game_by_taps_in_discord_beside_as_many_games_as_fit(folder, tmp_path):
    game = folder.starter()
    for number in range(left := 25 - len(catalog.names())):
        folder.nim(f"nim{number:02}.py", "Nim.title, Nim.blurb = 'T' * 80, 'b' * 100")
    assert folder.install() == {
        f"nim{left - 1}.py": "Discord's menus hold 25 games, and that many are loaded already"
    }
    async with simulated(tmp_path) as guild:  # It holds every request to Discord's limits.
        offer = await guild.slash(guild.players[0], "game new")
        assert [
            len(menu["options"]) for part in (offer.response, *offer.followups) for menu in menus(part)
        ] == [25]
        await guild.begin(trials_of(str(game))[0])
        assert any("||Prize: **?**||" in text_of(message) for message in guild.channel.pinned_messages())
        while not (await guild.game()).over:
            await guild.tap_move()
        assert any("walks off with every prize" in text_of(post) for post in guild.sent()[-3:])


async def test_the_planners_process_loads_it(folder, planner_process):
    folder.nim("stones.py", PLANS)
    folder.install()
    seen, planner = Bench(catalog.ruleset("stones"), "North", "South").seen_by("North"), Planner()
    try:
        [advice] = await planner.advise(Query(1, seen, "s1", "seed", Wanted(1)))
    finally:
        planner.close()
    assert advice.description.title == "Grab"


FAULTS = {
    "error": ("Nim.settle = lambda self, t: 1 / (t.state.stones - 15)", "ZeroDivisionError at"),
    "exit": ("import sys\nNim.settle = lambda self, t: t.state.stones == 15 and sys.exit()", "SystemExit at"),
    "loop": (
        "def settle(self, t):\n    while t.state.stones == 15: pass\nNim.settle = settle",
        "NeverReturned at",
    ),
}


@pytest.mark.parametrize(("more", "named"), FAULTS.values(), ids=FAULTS)
async def test_a_fault_in_play_undoes_one_move_and_doctor_names_it(
    folder, tmp_path, logged_errors, impatient, more, named
):
    file = folder.nim("stones.py", more)
    folder.install()
    async with Room(tmp_path) as room:
        await begin(room, "stones")
        assert "This game's rules hit a fault" in await room.refused("ann: /stones take 1")
        await room.ok("ann: /stones take 2")
    assert len(logged_errors) == 1
    logged_errors.clear()
    [finding] = [line for sound, line in examine(Settings(database=room.path)) if not sound]
    assert "The ruleset stones faulted in play" in finding
    assert f"{named} {file}:" in finding


async def test_a_game_whose_every_hook_fails_holds_up_nothing_of_its_players(folder, room, logged_errors):
    folder.nim("stones.py")
    folder.install()
    await begin(room, "stones")
    broken = type(catalog.ruleset("stones"))
    for hook in (
        "turn_of",
        "conceal",
        "headline",
        "settle",
        "story",
        "topics",
        "glossary",
        "builtin_content",
    ):
        setattr(broken, hook, lambda *_: 1 / 0)
    assert "its ruleset, stones, fails" in await room.refused("ann: /turn")
    room.session = room.other_session("other")
    await room.ok("ann: /game new", "ann: /rules Fight (scoobies)", "ann: /game new table", "ann: /game join")
    await room.ok("ann: /me games", "ann: /me away", "bo: /me forget confirm:True")
    room.session = room.other_session("table")
    assert (await room.ok("ann: /game end confirm:True")).over
    logged_errors.clear()


async def test_stored_games_wait_untouched_until_it_is_back(folder, tmp_path):
    folder.nim("stones.py")
    folder.install()
    async with Room(tmp_path) as room:
        await begin(room, "stones")
        await room.ok("ann: /stones take 2")
        ruleset, plugin = catalog.installed().rulesets.pop("stones"), PLUGINS.pop("stones")
        await room.restart()
        assert "its ruleset, stones, is not installed here" in await room.refused("bo: /turn")
        catalog.installed().rulesets["stones"], PLUGINS["stones"] = ruleset, plugin
        await room.restart()
        assert "Stones left: 13" in (await room.ok("bo: /stones take 1")).posted
