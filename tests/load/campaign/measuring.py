"""Plays the campaign, then plays its ending on the file and on an early copy, turn about."""

import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field

from bot.frontends.typed import find_command
from tests.load.campaign import cast, ending
from tests.load.campaign.story import Story
from tests.load.campaign.table import Table

PARTS = {
    "events and rolls": "sum(length(body)) FROM entries",
    "states": "sum(length(state)) FROM entries",
    "typed text": "sum(length(text)) FROM words",
    "posts": "sum(length(body)) FROM posts",
}


@dataclass
class Figures:
    commands: int = 0
    sheets: int = 0
    size: int = 0
    parts: dict = field(default_factory=dict)
    # By command: how many were timed, and their seconds in each copy.
    timed: Counter = field(default_factory=Counter)
    early: Counter = field(default_factory=Counter)
    late: Counter = field(default_factory=Counter)


async def _play(path, early_path, commands, seed):
    async with Table(path, seed) as table:
        for user, line in cast.opening():
            await table.send(user, line)
        story = Story(table, seed)
        await story.chapter()
        await table.snapshot(early_path)
        while table.commands < commands:
            await story.chapter()
        return table.commands


def _parts(path):
    with closing(sqlite3.connect(path)) as db:
        parts = {name: db.execute(f"SELECT {query}").fetchone()[0] for name, query in PARTS.items()}
    return parts | {"indexes and the rest": path.stat().st_size - sum(parts.values())}


async def measure(folder, commands, rounds=20, seed=1):
    """Whole chapters are played, so there may be a few more commands than asked for."""
    path, early_path, last = folder / "campaign.db", folder / "early.db", list(ending.lines(rounds))
    found = Figures(await _play(path, early_path, commands - len(last), seed) + len(last))
    async with Table(early_path, seed) as early, Table(path, seed) as late:
        copies = [(early, found.early), (late, found.late)]
        for user, line in last:
            found.timed[name := f"/{find_command(line)[0].name}"] += 1
            # The second of the two finds the caches warm, so they take turns at each command.
            for table, seconds in copies[:: 1 if found.timed[name] % 2 else -1]:
                seconds[name] += await table.send(user, line)
        found.sheets = sum(
            sheet.is_player or sheet.is_npc for sheet in (await late.game()).current.state.sheets
        )
    found.size, found.parts = path.stat().st_size, _parts(path)  # Closing it has emptied its log into it.
    return found
