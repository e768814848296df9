"""Measures the real bot against the floor, in the same run, on a loopback fake of Discord.

scripts/dev tests.load.benchmark [RULESET ...]
"""

import asyncio
import gc
import signal
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import psutil

from bot.commands import registry
from bot.store.records import move_number
from rules import catalog
from tests.load.fake_discord import FakeDiscord
from tests.load.recording import CHANNEL, Recorder, copy_game
from tests.support import large_table
from tests.support.room import Room
from tests.support.setups import setups_of

FLOOR = (sys.executable, "-m", "tests.load.floor")
SCRIPT = 20
CROWD = 50
CHANGES = 500
TARGETS = {
    "A move, median": 3.5,
    "Autocomplete, median": 2,
    "/turn, median": 2,
    "/turn in a rush, median": None,
    "50 games at once, slowest": 10,
    "Move 2,000 against move 20": 1.2,
    "10,000 games against 10: a move": 1.2,
    "10,000 games against 10: start-up": 1.2,
    "Resident memory": 3,
    "Requests per turn, most": 5,
    "MB for 2,000 moves": 5,
    "A large table against an empty one, CPU": 3,
    "A large table, bytes for a change": 1000,
}


async def record(folder, name, seed=1):
    """A game at move 20, and the same position and dice with 2,000 moves of history behind it."""
    setup = max((s for s in setups_of(name) if not s.has_gm), key=lambda setup: setup.players)
    if setup.ruleset.phase_hours:  # A small game of phases is over within 40 moves.
        setup = replace(setup, players=13)
    async with Recorder(folder / f"recording-{seed}.db", seed) as recorder:
        await recorder.begin(setup)
        await recorder.play(20)
        at_twenty, young = await recorder.game(), await recorder.snapshot(folder / f"young-{seed}.db")
        script = await recorder.play(SCRIPT)
        if len(script) < SCRIPT:
            return await record(folder, name, seed + 1)
        rewind, made = f"/gm rewind to:{move_number(at_twenty.meta.head)} confirm:True", 20 + SCRIPT
        while made < 2000:
            made += len(await recorder.play(2000 - made))
            await recorder.run(recorder.gm, rewind)
        async with recorder.referee.change(CHANNEL) as game:
            game.meta.counters, game.meta.keys_published = (
                at_twenty.meta.counters,
                at_twenty.meta.keys_published,
            )
            game.meta.key_round = at_twenty.meta.key_round
        old = await recorder.snapshot(folder / "old.db")
    return script, young, old, recorder.path.stat().st_size / 1e6


async def timed(discord, channel, move):
    answer = await discord.send(discord.call(channel, move.user, move.name, move.options))
    assert "Nothing changed" not in answer.text
    return answer.seconds


async def floor_time(floor):
    return (await floor.slash(1, 1, "move")).seconds


async def look_ups(discord, channel, move):
    opt = next((opt for opt in registry.commands()[move.name].opts if opt.complete), None)
    name, option = (move.name, opt.name) if opt else ("do", "orders")
    completion = await discord.send(discord.call(channel, move.user, name, {option: ""}, option))
    return completion.seconds, (await discord.slash(channel, move.user, "turn")).seconds


async def start_up(discord, database):
    began = time.perf_counter()
    await discord.start(database)
    await discord.slash(1, 1, "status")
    return time.perf_counter() - began


def resident(discord):
    process = psutil.Process(discord.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))


async def planner_at_rest(discord):
    process, used = psutil.Process(discord.process.pid), None
    while used != (used := [each.cpu_times().user for each in (process, *process.children())]):  # noqa: ASYNC110
        await asyncio.sleep(0.4)


async def panels_when_the_turn_has_come(bot, floor, script):
    """As in real play, where suggestions are worked out long before their player looks."""
    floors, panels, channels = [], [], range(1000, 1005)
    for number, move in enumerate(script):
        if number % 3 == 1:
            await planner_at_rest(bot)
            floors += [await floor_time(floor) for _ in range(CROWD)]
            for channel in [*channels] * 10:
                answer = await bot.slash(channel, move.user, "turn")
                assert "quick pick" not in answer.text
                panels.append(answer.seconds)
        for channel in channels:
            await timed(bot, channel, move)
    return median(panels) / median(floors)


async def against_floor(bot, floor, script, figures):
    """Moves go back to back across games, so each runs beside the last one's post and picture."""
    floors, moves, completions, panels, crowds = [], [], [], [], []
    for move in script:
        await bot.quiet(0.1)
        floors += [await floor_time(floor) for _ in range(CROWD)]
        for channel in range(1000, 1000 + CROWD):
            completion, panel = await look_ups(bot, channel, move)
            completions.append(completion)
            panels.append(panel)
            moves.append(await timed(bot, channel, move))
    for move in script[:10]:
        await bot.quiet(0.3)
        slowest = max(await asyncio.gather(*(floor_time(floor) for _ in range(CROWD))))
        crowds.append(
            (max(await asyncio.gather(*(timed(bot, c, move) for c in range(1100, 1100 + CROWD)))), slowest)
        )
    base = figures["floor, ms"] = median(floors)
    figures["floor, ms"] *= 1000
    figures["A move, median"] = median(moves) / base
    figures["Autocomplete, median"] = median(completions) / base
    figures["/turn in a rush, median"] = median(panels) / base
    figures["50 games at once, slowest"] = median(ours for ours, _ in crowds) / median(
        bare for _, bare in crowds
    )


async def paired(script, first, second):
    """The ratio of two sets of games' median moves, taken turn about so that noise falls on both."""
    times = [], []
    for move in script:
        for index in (0, 1) if len(times[0]) % 20 else (1, 0):
            discord, channels = (first, second)[index]
            times[index].extend([await timed(discord, channel, move) for channel in channels])
            await discord.quiet(0.15)
    return median(times[0]) / median(times[1])


async def requests_per_turn(bot, script):
    """From a turn's last command until its post and status are out, in a game whose status is already up."""
    posting = [index for index, move in enumerate(script) if move.posts][1:5]
    games = dict(zip(range(1200, 1300), posting, strict=False))
    for channel, index in games.items():
        for move in script[:index]:
            await timed(bot, channel, move)
    await bot.quiet(3.5)
    before = len(bot.requests)
    for channel, index in games.items():
        await timed(bot, channel, script[index])
        await bot.quiet(0.7)
    await bot.quiet(3.5)
    paths = [path for _, path, _ in bot.requests[before:]]
    answers = sum(not path.startswith("/channels/") for path in paths) // len(games)
    return answers + max(sum(path.startswith(f"/channels/{channel}/") for path in paths) for channel in games)


async def large_against_empty(folder):
    """At the local table, where all the CPU is this process's. Turn about, so that noise falls on both."""
    async with Room(folder) as room:
        await room.store.db.execute("PRAGMA synchronous = FULL")
        sessions = {sheets: room.other_session(str(sheets)) for sheets in (0, large_table.SHEETS)}
        seconds, stored = dict.fromkeys(sessions, 0), 0
        for sheets, room.session in sessions.items():
            await room.ok(*large_table.setup_lines(sheets))
        for _ in range(CHANGES):
            for sheets, room.session in sessions.items():
                before, began = await large_table.bytes_stored(room), time.process_time()
                await room.ok(large_table.CHANGE)
                seconds[sheets] += time.process_time() - began
                stored += await large_table.bytes_stored(room) - before if sheets else 0
    return {
        "A large table against an empty one, CPU": seconds[large_table.SHEETS] / seconds[0],
        "A large table, bytes for a change": stored / CHANGES,
    }


async def measure(folder, name):
    script, young, old, megabytes = await record(folder, name)
    many, few, figures = folder / "many.db", folder / "few.db", {"MB for 2,000 moves": megabytes}
    figures |= await large_against_empty(folder) if name == "table" else {}
    copy_game(young, many, range(1000, 10_989))
    copy_game(old, many, range(20_000, 20_010))
    copy_game(young, few, range(1000, 1010))
    gc.collect()
    gc.freeze()
    async with FakeDiscord(False) as bot, FakeDiscord(False) as small, FakeDiscord(False) as floor:
        await floor.start(folder / "floor.db", FLOOR)
        copy_game(young, folder / "panels.db", range(1000, 1005))
        await small.start(folder / "panels.db")
        figures["/turn, median"] = await panels_when_the_turn_has_come(small, floor, script)
        starts = [], []
        for _ in range(6):
            for times, discord, database in ((starts[0], bot, many), (starts[1], small, few)):
                await discord.stop()
                times.append(await start_up(discord, database))
        figures["10,000 games against 10: start-up"] = median(starts[0][1:]) / median(starts[1][1:])
        figures["10,000 games against 10: a move"] = await paired(
            script, (bot, range(5000, 5010)), (small, range(1000, 1010))
        )
        await small.stop(signal.SIGKILL)
        await against_floor(bot, floor, script, figures)
        figures["Move 2,000 against move 20"] = await paired(
            script, (bot, range(20_000, 20_010)), (bot, range(6000, 6010))
        )
        figures["Requests per turn, most"] = await requests_per_turn(bot, script)
        for move in script[: next(index for index, move in enumerate(script) if move.posts) + 1]:
            for channel in range(7000, 8000):
                await timed(bot, channel, move)
        await bot.quiet(1)
        figures["Resident memory"] = resident(bot) / resident(floor)
        figures["floor, MB"] = resident(floor) / 1e6
        assert "ERROR" not in bot.log.read_text(), bot.log.read_text()
    return figures


def main(names):
    results = {}
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            results[name] = asyncio.run(measure(Path(scratch), name))
    print(f"| Measure | Target | {' | '.join(names)} |\n|---|---|{'---|' * len(names)}")
    for row in (*TARGETS, "floor, ms", "floor, MB"):
        target = TARGETS.get(row)
        cells = (
            f"{r[row]:.3g}{' (missed)' if target and r[row] > target else ''}" if row in r else ""
            for r in results.values()
        )
        print(f"| {row} | {target or ''} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(sys.argv[1:] or catalog.names())
