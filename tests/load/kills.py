"""Kills the real bot at random moments under load, and checks that nothing was lost or doubled.

scripts/dev tests.load.kills [KILLS]
"""

import asyncio
import json
import random
import signal
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.store.blobs.texts import fetch_texts
from bot.store.heads import fetch_head
from rules import catalog
from rules.engine import codec
from tests.load.fake_discord import FakeDiscord
from tests.load.fake_interactions import Call, Expired
from tests.load.recording import Recorder, copy_game
from tests.support.setups import setups_of

AT_ONCE = 10
MOVES = 60
NONCE_SECONDS = 0.5  # Less than a restart takes, so that no nonce saves a post from being doubled.


@dataclass
class Driven:
    channel: int
    script: list
    first_entries: int
    acknowledged: int = 0
    unanswered: Call | None = None

    def entries_after(self, moves):
        return self.script[moves - 1].entries if moves else self.first_entries


async def _drive(discord, database, lane, tally):
    for game in lane:
        while game.acknowledged < len(game.script):
            move = game.script[game.acknowledged]
            # As Discord may, deliver the very same interaction again if it got no answer.
            again = game.unanswered is not None
            game.unanswered = game.unanswered or discord.call(
                game.channel, move.user, move.name, move.options
            )
            try:
                answer = await discord.send(game.unanswered)
            except Expired:
                # Its player looks whether the move was made, and if not gives it again.
                tally["expired"] += 1
                game.acknowledged += _entries(database, game) == move.entries
                game.unanswered = None
                continue
            assert "already done" not in answer.text or again
            tally["saved but unanswered"] += "already done" in answer.text
            game.acknowledged, game.unanswered = game.acknowledged + 1, None


def _entries(database, game):
    with closing(sqlite3.connect(database)) as db:
        return _stored(db, game).meta.entries


def _stored(db, game):
    stored = fetch_head(db, game.channel)
    snapshot = stored.chain.unpack()
    return stored.unpacked(snapshot, fetch_texts(db, game.channel, [stored.meta, snapshot.state])).load()


def _check_moves(database, games):
    with closing(sqlite3.connect(database)) as db:
        for game in (game for game in games if game.acknowledged or game.unanswered):
            stored = _stored(db, game)
            possible = range(game.acknowledged, game.acknowledged + 1 + (game.unanswered is not None))
            made = [moves for moves in possible if game.entries_after(moves) == stored.meta.entries]
            assert made, (
                f"game {game.channel} has {stored.meta.entries} entries after {game.acknowledged} moves"
            )
            assert not made[0] or codec.encode(stored.current.position) == game.script[made[0] - 1].position


def _check_posts(database, discord, games):
    total = 0
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for game in games:
            query = (
                "SELECT value FROM posts, json_each(messages) WHERE game = ? AND lane = ? AND thread = ''"
                " ORDER BY posts.id, json_each.key"
            )
            recorded = [number for (number,) in db.execute(query, (game.channel, f"discord:{game.channel}"))]
            posts = {
                number: body
                for number, body in discord.messages[game.channel].items()
                if "s" not in body["nonce"]
            }
            assert list(posts) == recorded, f"posts in {game.channel} are missing, doubled or out of order"
            expected = sum(move.posts for move in game.script[: game.acknowledged])
            assert len({body["nonce"].partition(".")[0] for body in posts.values()}) == expected
            status = set(discord.messages[game.channel]) - set(posts)
            [(block,)] = db.execute("SELECT status_block FROM games WHERE id = ?", (game.channel,))
            kept = {*json.loads(block).get("messages", ()), json.loads(block).get("card", 0)} - {0}
            assert status == kept, f"{game.channel} has a stray status or live card"
            total += expected
    return total


def _undelivered(database):
    with closing(sqlite3.connect(database)) as db:
        query = (
            "SELECT EXISTS (SELECT 1 FROM posts WHERE due) OR EXISTS (SELECT 1 FROM games WHERE status_due)"
        )
        return db.execute(query).fetchone()[0]


async def survive(folder, kills, seed=1, *, moves=MOVES, rate_limits=True):
    rng, database, lanes = random.Random(seed), folder / "bot.db", []
    names = catalog.names()
    for index, name in enumerate(names):
        async with Recorder(folder / f"{name}.db") as recorder:
            setup = setups_of(name)[0]
            await recorder.begin(setup)
            start, entries = (
                await recorder.snapshot(folder / f"{name}-start.db"),
                (await recorder.game()).meta.entries,
            )
            script = await recorder.play(moves)
        for lane in range(AT_ONCE // len(names)):
            first = 1000 + (index * AT_ONCE + lane) * 1000
            channels = range(first, first + 2 + kills // 2)
            copy_game(start, database, channels)
            lanes.append([Driven(channel, script, entries) for channel in channels])
    games, tally = [game for lane in lanes for game in lane], {"kills": kills, "saved but unanswered": 0}
    tally["expired"] = 0
    async with FakeDiscord(rate_limits=rate_limits) as discord:
        discord.channels.nonce_seconds = NONCE_SECONDS
        for _ in range(kills):
            await discord.start(database)
            drivers = [asyncio.create_task(_drive(discord, database, lane, tally)) for lane in lanes]
            await asyncio.sleep(rng.uniform(0.02, 0.8))
            assert not all(driver.done() for driver in drivers), "the load ran out"
            await discord.stop(signal.SIGKILL)
            for driver in drivers:
                driver.cancel()
                with suppress(asyncio.CancelledError, ConnectionError):
                    await driver
            _check_moves(database, games)
        await discord.start(database)
        for game in (game for game in games if game.unanswered):
            game.script = game.script[: game.acknowledged + 1]
            await _drive(discord, database, [game], tally)
        for _ in range(6000):
            if not _undelivered(database):
                break
            await asyncio.sleep(0.1)
        await discord.stop()
        _check_moves(database, games)
        assert "ERROR" not in discord.log.read_text(), discord.log.read_text()
        return tally | {
            "moves": sum(game.acknowledged for game in games),
            "posts": _check_posts(database, discord, games),
            "429s": discord.limits and discord.limits.broken,
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(
            "Nothing lost or doubled:",
            asyncio.run(survive(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 200)),
        )
