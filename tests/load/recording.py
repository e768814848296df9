"""Plays a game off line and copies it, so that a driver knows legal moves without asking the bot.

Copies share their dice keys, so one recorded list of commands is legal in every one of them.
"""

import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass

from bot.commands.framework.request import Caller
from bot.commands.panel.screens import command_line
from bot.frontends.discord.frontend import DiscordFrontend, address_of, snowflake_of
from bot.frontends.terminal.lines import read_command
from bot.runtime.runtime import Runtime
from rules.engine import GM, Stream, codec
from tests.support.room import next_move
from tests.support.shown import said

GM_USER = 99
CHANNEL = address_of(1)


@dataclass
class Recorded:
    user: int
    name: str
    options: dict
    entries: int  # The length of the log afterwards.
    position: bytes
    posts: int


class Recorder:
    def __init__(self, path, seed=1):
        self.path, self.seed, self.luck = path, seed, Stream(b"recording")

    async def __aenter__(self):
        self.runtime = await Runtime.open(self.path, time.time, self.seed)
        self.runtime.attach(DiscordFrontend())
        self.store, self.referee = self.runtime.store, self.runtime.referee
        await self.store.db.execute("PRAGMA synchronous = OFF")
        # Numbered alike in every recording, so that their games can share a file.
        for user in (*range(1, 7), GM_USER):
            person = await self.store.people.find(address_of(user), f"player{user}")
            await self.store.people.set_preferences(person, person.preferences)
        return self

    async def __aexit__(self, *error):
        await self.runtime.close()

    async def game(self):
        return await self.referee.load_at(CHANNEL)

    async def run(self, user, line):
        command, args = read_command(line)
        args.pop("loose", None)
        outcome = await self.runtime.dispatcher.run(
            Caller(address_of(user), f"player{user}", CHANNEL, server="800", is_host=True), command, args
        )
        assert outcome.reply.ok, f"{line}: {said(outcome)}"
        game = outcome.saved[-1]
        return Recorded(
            user,
            command.name,
            args,
            game.meta.entries,
            codec.encode(game.current.position),
            sum(not (post.to or post.room) for post in game.changes.posts),
        )

    async def begin(self, setup):
        self.gm = GM_USER if setup.has_gm else 1
        await self.run(
            self.gm, f"/game new ruleset:{setup.name} scenario:{setup.scenario} options:{setup.typed_options}"
        )
        for user in range(1, setup.players + 1):
            await self.run(user, "/game join")
        await self.run(self.gm, "/game start")
        for who, orders in setup.opening:
            await self.run(self.gm if who == GM else who + 1, f"/do orders:{orders}; wait")

    async def play(self, moves):
        script = []
        while len(script) < moves and not (game := await self.game()).over:
            seat, move = next_move(game, self.luck)
            script.append(
                await self.run(
                    snowflake_of(game.people[game.person_at(seat)].account), command_line(game, move)
                )
            )
        return script

    async def snapshot(self, path):
        """A copy in which everything so far counts as delivered."""
        await self.store.db.execute("VACUUM INTO ?", (str(path),))
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE posts SET due = 0, sent = 1")
            db.execute("UPDATE games SET status_due = 0")
        return path


def copy_game(source, target, channels):
    """Adds the one game in `source` to `target`, once for each channel. Its number is its channel's."""
    if not target.exists():
        target.write_bytes(source.read_bytes())
    with closing(sqlite3.connect(target)) as db, db:
        db.execute("ATTACH ? AS source", (str(source),))
        db.execute("CREATE TEMP TABLE wanted AS SELECT value AS id FROM json_each(?)", (str(list(channels)),))
        address = "'discord:' || w.id"
        for table, own in {
            "games": {"id": "w.id"},
            "addresses": {"address": address},
            "members": {},
            "entries": {},
            "words": {},
            "posts": {"id": "NULL", "lane": address},
        }.items():
            names = [row[1] for row in db.execute(f"PRAGMA source.table_info({table})")]
            values = ", ".join(({"game": "w.id"} | own).get(name, f"s.{name}") for name in names)
            db.execute(f"INSERT INTO main.{table} SELECT {values} FROM wanted w CROSS JOIN source.{table} s")
