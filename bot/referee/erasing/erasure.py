"""Erases a person while play goes on, and knows how much of them is left.

The first transaction blanks their id and name, and records the erasure. Whatever cannot be done at once is
done at a later tick, after a restart too.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from dataclasses import dataclass, field, replace

from bot.protocol import Address
from bot.referee import faults, moves, posting, rooms, seating
from bot.referee.erasing.underway import Ending, Underway, have_ended
from bot.store import packs
from bot.store.accounts.erasures import Erasures
from bot.store.loaded_game import LoadedGame
from bot.store.posts.outbox import DIRECT
from bot.store.records import Person, PersonId, Preferences
from bot.store.store import Store
from bot.workers import leave_loop, on_loop, with_workers
from rules.engine import GM, runner

PATIENCE_SECONDS = 5.0  # How long an answer waits for other work to end.


@dataclass
class Erasure:
    person: Person
    left_games: bool = False  # Seats, words and pictures are gone, and no command or delivery holds them.
    account: Address | None = None  # In memory alone, and only until then.
    stored: bool = True
    sent_packs: bool = False
    packs_kept: int | None = None  # How many games cannot do without one. None until that is known.
    holding_person: list[Ending] = field(default_factory=list)
    holding_words: list[Ending] | None = None
    games_left: set[int] = field(default_factory=set)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def is_out_of_games(self) -> bool:
        return self.left_games and self.packs_kept is not None


@dataclass
class Progress:
    erasure: Erasure
    saved: list[LoadedGame]
    copies_in_file: bool
    earlier: list[Erasure]  # Unfinished. The file names no account for them, so any may be this person's.


class _PackNeeded(Exception):
    pass


class Eraser:
    def __init__(
        self,
        store: Store,
        load: Callable[[int], Awaitable[LoadedGame | None]],
        change: Callable[[int], AbstractAsyncContextManager[LoadedGame]],
        lock: Callable[[int], AbstractAsyncContextManager[None]],
    ) -> None:
        self._store, self._rows = store, Erasures(store.db)
        self._load, self._change, self._lock = load, change, lock
        self._unfinished: dict[PersonId, Erasure] | None = None
        self.underway = Underway()
        self.remove_from: Callable[[Address, Address], Awaitable[None]] | None = None  # A thread, an account.
        self.caches: list[Callable[[], None]] = []  # Each empties one that may hold names or typed text.

    async def forget(self, person: Person) -> Progress:
        """If it raises, nothing has changed."""
        await leave_loop(long=True)
        return await self._forget(person)

    async def finish(self) -> None:
        """Goes on with every unfinished erasure, and never raises. With none, it reads nothing."""
        with _logging_faults():
            for erasure in list((await self._all()).values()):
                if not erasure.lock.locked():
                    await self._go_on(erasure, [], patience=0)

    @on_loop
    async def _forget(self, person: Person) -> Progress:
        self.underway.leave()  # Or two erasures would wait for each other.
        account, unfinished = person.account, await self._all()
        stored = await self._store.people.erase(person)
        earlier = [other for other in unfinished.values() if other.person.id != person.id]
        erasure = unfinished.setdefault(
            person.id, Erasure(person, account=account, stored=stored, holding_person=self.underway.endings())
        )
        saved: list[LoadedGame] = []
        cleared = await self._go_on(erasure, saved, PATIENCE_SECONDS)
        return Progress(
            replace(erasure), saved, not cleared, [e for e in earlier if e.person.id in unfinished]
        )

    async def _all(self) -> dict[PersonId, Erasure]:
        if self._unfinished is None:
            rows = await self._rows.unfinished()
            if self._unfinished is None:
                self._unfinished = {
                    number: Erasure(Person(number, None, "", Preferences()), bool(left))
                    for number, left in rows
                }
                self._store.db.log_holds_erased |= bool(rows)
        return self._unfinished

    async def _go_on(self, erasure: Erasure, saved: list[LoadedGame], patience: float) -> bool:
        """Says whether the files are clear of all that has been erased so far."""
        async with erasure.lock:
            cleared, kept = False, None
            with _logging_faults():
                if not erasure.left_games and (patience or await self._store.db.has_room_to_erase()):
                    await self._leave_games(erasure, saved, patience)
            with _logging_faults():
                kept = await self._erase_packs(erasure, saved)
            erasure.packs_kept = kept
            with _logging_faults():
                cleared = await self._store.db.clear_log()
                if cleared and erasure.left_games and erasure.packs_kept == 0:
                    await self._rows.mark_finished(erasure.person.id)
                    (await self._all()).pop(erasure.person.id, None)
            return cleared

    async def _leave_games(self, erasure: Erasure, saved: list[LoadedGame], patience: float) -> None:
        """Words go before seats, so that the status blocks are drawn again without them."""
        person = erasure.person
        if erasure.holding_words is None:
            # A command that began earlier may yet save their words or seat them, so then all is done again.
            must_repeat = not await have_ended(erasure.holding_person, patience)
            await self._store.people.erase(person)
            await self._rows.erase_words_and_pictures(person.id)
            while True:
                holding_words = await self._drop_heads(person)
                await self._open_seats(erasure, saved)
                # Until a seat was open, another's move could still play its queued turn, in their words.
                if not await self._rows.erase_words_and_pictures(person.id):
                    break
                erasure.games_left.clear()
            if must_repeat or await self._rows.has_words_or_pictures(person.id):
                erasure.games_left.clear()
                return
            erasure.holding_words = holding_words
        if await have_ended(erasure.holding_words, patience):
            self._empty_caches()
            await self._rows.mark_left_games(person.id)
            erasure.left_games, erasure.account = True, None

    async def _drop_heads(self, person: Person) -> list[Ending]:
        """Nothing that begins afterwards can read the old words. Gives the work that began before."""
        addresses = await self._rows.addresses_of(person.id)
        for game_id in await self._store.people.games_of(person):
            async with self._lock(game_id):  # A move that holds the old words would put them back.
                await self._store.games.forget_head(game_id)
            await asyncio.sleep(0)
        return self.underway.endings(
            lambda queue: queue in addresses or (bool(addresses) and DIRECT in queue)
        )

    async def _open_seats(self, erasure: Erasure, saved: list[LoadedGame]) -> None:
        failures = list[Exception]()
        for game_id in await self._store.people.games_of(erasure.person):
            if game_id not in erasure.games_left:
                await self._leave_threads(game_id, erasure)
                try:
                    saved.append(await with_workers(self._open_seat(game_id, erasure)))
                    erasure.games_left.add(game_id)
                except Exception as error:
                    failures.append(error)  # One broken game must not keep them in the others.
        if failures:
            raise failures[0]

    async def _leave_threads(self, game_id: int, erasure: Erasure) -> None:
        """It is tried once, and now: the account is not kept for a later try."""
        for thread in await self._store.threads.open_in(game_id):
            if erasure.account and self.remove_from and erasure.person.id in thread.people:
                with _logging_faults():
                    await self.remove_from(thread.address, erasure.account)

    async def _open_seat(self, game_id: int, erasure: Erasure) -> LoadedGame:
        await leave_loop(long=True)
        async with self._change(game_id) as game:
            # A removal by an earlier release left no fingerprint.
            if erasure.account and erasure.person.id in game.meta.removed:
                seating.keep_out(game, replace(erasure.person, account=erasure.account))
            seating.forget(game, erasure.person.id)
            for thread in await self._store.threads.with_erased_names(game_id):
                rooms.rename(game, thread.room)
            game.changes.status = game.current.started
        return game

    async def _erase_packs(self, erasure: Erasure, saved: list[LoadedGame]) -> int:
        """Gives how many have to be kept for now."""
        person, kept = erasure.person.id, 0
        for game_id, digest in await self._rows.packs_of(person):
            erasure.sent_packs = True
            try:
                if not await self._rows.has_other_sender(person, game_id, digest):
                    saved.append(await with_workers(self._do_without_pack(game_id, digest)))
            except _PackNeeded:
                kept += 1
            else:
                await self._rows.release_pack(person, game_id, digest)
                await self._store.games.forget_contents()
                self._empty_caches()
        return kept

    async def _do_without_pack(self, game_id: int, digest: str) -> LoadedGame:
        await leave_loop(long=True)
        if (seen := await self._load(game_id)) and _needs(seen, digest):
            raise _PackNeeded  # This is asked at every tick, so it takes no lock.
        async with self._change(game_id) as game:
            if _needs(game, digest):
                raise _PackNeeded
            if digest not in game.meta.erased_packs:
                game.meta.erased_packs.append(digest)
                if _plays_with(game, digest):
                    game.current.content = game.ruleset.builtin_content()
                    posting.note(
                        game, "The table's pack was erased at its sender's wish. `/gm pack` loads another."
                    )
                    moves.commit(game, GM, runner.UsePack(""), by="gm")
                    posting.flush(game)
        return game

    def _empty_caches(self) -> None:
        for empty in self.caches:
            empty()


@contextmanager
def _logging_faults() -> Iterator[None]:
    """A step that fails is tried again at the next tick."""
    try:
        yield
    except Exception as error:
        faults.record(error, "an erasure")


def _plays_with(game: LoadedGame, digest: str) -> bool:
    return not game.over and packs.file_of(game.current.position.setup.pack) == digest


def _needs(game: LoadedGame, digest: str) -> bool:
    can_change_pack = not game.unavailable and (game.ruleset.late_packs or not game.current.started)
    return _plays_with(game, digest) and not can_change_pack
