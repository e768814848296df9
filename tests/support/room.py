"""The local table with a clock that the test moves."""

import json
import re
from pathlib import Path

from bot.commands.panel.screens import command_line
from bot.frontends.terminal.output import as_json
from bot.frontends.terminal.session import TerminalSession
from bot.render.dialects import BBCODE, DISCORD_MARKDOWN
from bot.render.markup import render
from bot.runtime.runtime import Runtime
from rules.engine import GM, Stream, legal
from tests.support import blank_database

HOUR = 3600
MONDAY = 1_799_020_800  # 4 January 2027, 00:00 UTC.
NAMES = ["ann", "bo", "cy", "di", "ed", "flo"]


class Answer(dict):
    """One line of the local table's JSON."""

    def __getattr__(self, key):
        return self[key]

    @property
    def posted(self):
        return "\n".join(self["public"])

    def told(self, name):
        return "\n".join(self["private"].get(name, []))

    @property
    def told_anyone(self):
        return "\n".join(text for texts in self["private"].values() for text in texts)


def movers(game):
    """In a phase, only people who have something left to do."""
    if not game.phase:
        return game.waiting()
    seats = (seat.id for seat in game.current.seats if game.person_at(seat.id))
    return [seat for seat in seats if game.ruleset.wants_to_move(game.current, seat)]


def is_settled(game):
    """Whether the only thing left is for the phase to end."""
    return bool(game.phase) and not movers(game)


def next_move(game, luck):
    """A seat and its sensible move, or any move where the ruleset has no stand-in."""
    seats = movers(game) or [luck.choice([seat.id for seat in game.current.seats])]
    seat = next((seat for seat in seats if game.person_at(seat)), seats[0])
    if not game.waiting() or (not game.ruleset.has_stand_in and luck.below(2)):
        return seat, legal.random_move(game.seen_by(seat), seat, luck)
    return seat, legal.sensible_move(game.seen_by(seat), seat, luck)


class Room:
    def __init__(self, folder, style="json", seed=1):
        self.folder, self.style, self.seed = Path(folder), style, seed
        self.path = self.folder / "games.db"
        self.time = float(MONDAY)
        self.luck = Stream(b"room")
        self.gm = "ann"
        self.posts = []

    async def __aenter__(self):
        blank_database.create_if_missing(self.path)
        self.runtime = await Runtime.open(self.path, lambda: self.time, self.seed)
        self.store, self.referee = self.runtime.store, self.runtime.referee
        await self.store.db.execute("PRAGMA synchronous = OFF")  # Durability has tests of its own.
        self.session = self.other_session("table")
        return self

    async def __aexit__(self, *error):
        await self.runtime.close()

    def other_session(self, channel):
        return TerminalSession(self.runtime, channel, self.style, self.folder / "files")

    async def restart(self, down=0):
        await self.runtime.close()
        self.time += down
        await self.__aenter__()

    def _answer(self, result):
        self.reply = result.reply
        self.posts += [
            render(post, BBCODE if self.style == "bbcode" else DISCORD_MARKDOWN) for post in result.public
        ]
        return Answer(as_json(result))

    async def send(self, line):
        return self._answer(await self.session.run(line))

    async def ok(self, *lines):
        for line in lines:
            answer = await self.send(line)
            assert answer.ok, f"{line}\n{answer.told_anyone}"
        return answer

    async def refused(self, line):
        """The reason, after checking that it came privately and that nothing changed."""
        before = await self.dump()
        answer = await self.send(line)
        assert not answer.ok, f"{line} was accepted"
        assert not answer.public
        assert not answer.rolls
        assert await self.dump() == before
        return answer.told_anyone

    async def tap(self, who, token, values=(), fields=None):
        self.session.speaker = who
        return self._answer(await self.session.tap(token, values, fields))

    async def other_moves(self, who):
        """Opens the panel that has a button for each action."""
        await self.ok(f"{who}: /turn")
        return await self.tap(who, self.button("Other moves"))

    def button(self, label):
        """The token of a button in the latest reply."""
        return next(
            b.token
            for row in self.reply.document.rows
            if isinstance(row, list)
            for b in row
            if b.label == label
        )

    async def wait(self, seconds):
        """Lets time pass with the bot up, serving each timer at its moment."""
        end, results = self.time + seconds, []
        while self.time < end:
            [(wake_at,)] = await self.store.db.execute_fetchall("SELECT min(wake_at) FROM games")
            due = end if wake_at is None else wake_at + self.store.meta["lost"]
            self.time = min(end, max(due, self.time + 1))
            await self.store.set_meta(alive_at=self.time)
            results.append(self._answer(await self.session.tick()))
        private = {}
        for result in results:
            for name, texts in result.private.items():
                private.setdefault(name, []).extend(texts)
        return Answer(
            results[-1], public=[text for result in results for text in result.public], private=private
        )

    async def dump(self):
        """All but the count of dice used, which a refusal that saw dice moves on."""
        tables = ("games", "entries", "words", "posts", "people", "files", "addresses")
        rows = [await self.store.db.execute_fetchall(f"SELECT * FROM {table}") for table in tables]
        return re.sub(r'"used":{[^}]*}', "", repr(rows[0])), rows[1:]

    async def game(self):
        return await self.session.game()

    async def export(self, who="ann"):
        return json.loads(Path((await self.ok(f"{who}: /game export")).files[0]).read_bytes())  # noqa: ASYNC240

    async def begin(self, setup, pace="daily", names=NAMES, before_start=()):
        self.gm = "gm" if setup.has_gm else names[0]
        given = f"scenario:{setup.scenario} options:{setup.typed_options} pace:{pace}"
        await self.ok(f'"{self.gm}": /game new ruleset:{setup.name} {given}')
        await self.ok(*(f'"{name}": /game join' for name in names[: setup.players]))
        await self.ok(*(f'"{self.gm}": {line}' for line in (*before_start, "/game start")))
        for who, orders in setup.opening:
            await self.ok(f'"{self.gm if who == GM else names[who]}": /do orders:{orders}; wait')

    async def move(self, say=""):
        game = await self.game()
        if is_settled(game):
            return await self.ok(f'"{self.gm}": /gm skip')
        seat, move = next_move(game, self.luck)
        return await self.ok(
            f'"{game.people[game.person_at(seat)].name}": {command_line(game, move)}'
            + (say and f" say:{say}")
        )

    async def play(self, moves=5000, until=lambda game: False):
        """True if it stopped because of `until`."""
        for _ in range(moves):
            game = await self.game()
            if game.over or until(game):
                return not game.over
            await self.move()
        return False
