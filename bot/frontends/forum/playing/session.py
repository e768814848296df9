"""Runs posts as their authors, and gathers all that they caused."""

from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import Any

from bot.commands.framework.declaration import Command
from bot.commands.framework.reply import Reply
from bot.commands.framework.request import Caller
from bot.documents.blocks import Document
from bot.frontends.forum import commands
from bot.frontends.forum.playing import deadlines
from bot.frontends.forum.playing.authors import Authors
from bot.frontends.forum.playing.thread import Arrival
from bot.frontends.forum.reading.orders.post import Reading, read_post
from bot.frontends.forum.report import PostResult
from bot.frontends.forum.update.gathering import Gatherer, label_of
from bot.protocol import Account, Address
from bot.referee import faults, posting
from bot.referee.timing.clocks import QUIET_TURN_SECONDS
from bot.runtime.runtime import Runtime
from bot.store.loaded_game import LoadedGame
from bot.store.records import Person, PersonId
from bot.workers import staying_on_loop, with_workers
from rules.engine import Refusal, SeatId, UserText

ANSWER_HOLDS_MORE = ("gm show", "gm dice")  # Than what the table is told of it.


class ForumSession:
    def __init__(self, runtime: Runtime, address: Address, authors: Authors, gatherer: Gatherer) -> None:
        self.game: LoadedGame | None = None
        self._runtime, self._referee = runtime, runtime.referee
        self._address, self._authors, self._gatherer = address, authors, gatherer
        self.made_defaults = False
        self._moved_at: dict[PersonId, float] = {}  # In this run, by the posts' own times.

    async def start(self) -> None:
        if game := await self._referee.load_at(self._address):
            await self._follow(game)

    async def play(self, arrival: Arrival, known_until: float) -> PostResult:
        """No default is applied past `known_until`."""
        await self.pass_time(min(arrival.time, known_until))
        account, person, reading = await self.read(arrival)
        result = PostResult(arrival.post.id, arrival.post.author, list(reading.commands), True, reading.words)
        for note in reading.notes:
            self._gatherer.problem(arrival.post, account.name, note)
        if arrival.post.private and not (reading.commands or reading.notes):
            self._gatherer.no_order(account.name)
        async for line in self.each_command(arrival, result):
            ok, result.words = await self._run(arrival, account, person, line, result.words)
            result.ok &= ok
        return result

    async def each_command(self, arrival: Arrival, result: PostResult) -> AsyncIterator[str]:
        """Nothing bold is an order without a game, so a post that opens one is read again from there."""
        had_game = bool(self.game and not self.game.over)
        for at, line in enumerate(result.commands, 1):
            yield line
            if not had_game and (had_game := bool(self.game and not self.game.over)):
                again = (await self.read(arrival))[2]
                if line in again.commands:
                    result.commands[at:] = again.commands[again.commands.index(line) + 1 :]
                    result.words = again.words

    async def read(self, arrival: Arrival) -> tuple[Account, Person, Reading]:
        account = self._authors.account_of(arrival)
        person = await self._runtime.store.people.find(account.address, account.name)
        self._authors.note(arrival, account, person)
        game, seat = self.game, self._seat_of(person)
        if game and not (game.over or game.unavailable):
            with faults.passing_over("reading a post"):
                return account, person, read_post(arrival.post, game.seen_by(seat), seat)
        return account, person, read_post(arrival.post)

    async def pass_time(self, moment: float) -> None:
        if self.game and deadlines.has_passed(self.game, moment):
            self.made_defaults = True
            await self._follow(await with_workers(deadlines.ring(self._referee, self.game.id, moment)))

    async def finish(self) -> None:
        """The update tells of turns that are still open too, as their players must see how they stand."""
        if not (game := self.game) or game.over:
            return
        if deadlines.resting(game):
            await self._follow(await with_workers(deadlines.ring(self._referee, game.id, 0)))
        if game.meta.held or any(room.held for room in game.meta.rooms.values()):
            async with self._referee.change(game.id) as game:
                posting.flush_everywhere(game)
            await self._follow(game)

    def _seat_of(self, person: Person) -> SeatId | None:
        return self.game.seat_of(person.id) if self.game else None

    async def _follow(self, game: LoadedGame) -> None:
        if game.address != self._address:
            return
        await self._gatherer.changes(game)
        if not game.meta.wall_clock:
            game = await deadlines.take_over(self._referee, game.id)
            await self._gatherer.changes(game)
        game.enter("")
        self.game = game

    async def dispatch(self, account: Account, command: Command, args: dict[str, Any]) -> tuple[Reply, bool]:
        """Gives the answer, and whether the update or a private line already says all that it does."""
        caller = Caller(account.address, account.name, self._address, is_host=True)
        # A plug-in keeps to the workers, where it is stopped if it hangs.
        is_built_in = self.game and type(self.game.ruleset).__module__.startswith("rules.games.")
        with staying_on_loop() if is_built_in else nullcontext():
            outcome = await self._runtime.dispatcher.run(caller, command, args)
        for game in outcome.saved:
            await self._follow(game)
        entries = [entry for game in outcome.saved for entry in game.changes.entries]
        is_told = any(entry.input or entry.posted_in for entry in entries)
        return outcome.reply, is_told and not (command.name in ANSWER_HOLDS_MORE or args.get("secret"))

    async def _run(
        self, arrival: Arrival, account: Account, person: Person, line: str, words: str
    ) -> tuple[bool, str]:
        """Gives whether it worked, and the post's words if no move has taken them yet."""
        post, gatherer, seat = arrival.post, self._gatherer, self._seat_of(person)
        try:
            command, args = commands.read(line)
        except Refusal as refusal:
            gatherer.problem(post, account.name, str(refusal), line)
            return False, words
        if self.game and seat and commands.is_move(self.game, command):
            await self._end_quiet_turns(person, arrival.time)
        before = self.game
        is_secret = bool(before and commands.is_secret(before, seat, command, args))
        taker = commands.option_for_words(command, args, is_public=not (post.private or is_secret))
        reply, is_told = await self.dispatch(account, command, args | {taker: words} if taker else args)
        if not reply.ok or reply.form:
            reason = _plain(reply.document) or "Give its text on the lines below the command."
            is_public = commands.reason_is_public(before, seat, command, args, reason)
            gatherer.problem(post, account.name, reason, line, hidden=is_secret, withheld=not is_public)
        elif reply.public or not is_told:
            await gatherer.answer(account.name, reply, is_over=bool(self.game and self.game.over))
        ok = reply.ok and not reply.form
        if ok and self.game is not before and self.game and commands.stopped_short(self.game, person.id):
            if not (post.private or is_secret):
                gatherer.note("stopped", name=UserText(account.name), where=label_of(post))
            return False, "" if taker else words
        if ok and not post.private and ((is_secret and is_told) or command.name == "whisper"):
            gatherer.warn_of_open_secret(post, account.name)
        return ok, "" if ok and taker else words

    async def _end_quiet_turns(self, mover: Person, moment: float) -> None:
        """A turn with only optional steps left does not stand in the way of the next player's post."""
        assert self.game
        self._moved_at[mover.id] = moment
        quiet = [
            person
            for person in deadlines.resting(self.game)
            if moment - self._moved_at.get(person, moment) >= QUIET_TURN_SECONDS
        ]
        if quiet and mover.id not in map(self.game.person_at, self.game.waiting()):
            await self._follow(await with_workers(deadlines.ring(self._referee, self.game.id, 0, quiet)))


def _plain(document: Document) -> str:
    return " ".join(str(block.text) for block in document.text_blocks() if hasattr(block, "text"))
