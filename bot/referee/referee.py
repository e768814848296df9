"""Gives each change a game to itself, and saves all of it or none."""

import asyncio
import secrets
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from bot.planner.planner import Planner
from bot.protocol import Address, Frontend, frontend_of
from bot.referee import advice, autoplay, faults, lobby, phase_calls, posting, rooms
from bot.referee.erasing.erasure import Eraser
from bot.referee.limits.loop_budget import CommandBudget, NeedsWorker
from bot.referee.limits.quotas import HeavyCommands, Quotas
from bot.referee.timing import clocks
from bot.store.loaded_game import LoadedGame
from bot.store.posts.outbox import queue_of
from bot.store.records import NOBODY, Person
from bot.store.store import Store
from bot.workers import leave_loop, on_loop, with_workers
from rules.engine import Refusal
from rules.engine.chance import Counters

RECEIPTS_KEPT = 24
HEARTBEAT_SECONDS = 60
LONGEST_PAUSE_NOT_LOST = 180


class NoGame(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no game in this channel. /game new starts one, and /me games finds yours.")


class Repeated(Refusal):
    def __init__(self) -> None:
        super().__init__("That was already done. /turn shows what is open now.")


def _close_command(game: LoadedGame) -> float | None:
    """Winds one room's clocks, and makes its last post. Gives the time when it next needs looking at."""
    clocks.wind(game)
    posting.flush_unless_mid_turn(game)
    posting.call_players(game)
    of_phase = [] if game.room else phase_calls.close_command(game)
    alarms = [alarm for alarm in (clocks.next_alarm(game), *of_phase) if alarm is not None]
    return game.clock if autoplay.next_seat(game) else min(alarms, default=None)


class Referee:
    def __init__(self, store: Store, now: Callable[[], float], seed: int | None = None) -> None:
        self.store = store
        self.now = now
        self.frontends: dict[str, Frontend] = {}
        self.on_posts: Callable[[Address], None] = lambda queue: None
        self.on_turn: Callable[[LoadedGame], None] = lambda game: None  # Someone there may want suggestions.
        self.planner = Planner()
        self.quotas, self.heavy_commands = Quotas(), HeavyCommands()
        self.eraser = Eraser(store, self.load, self.change, self._lock)
        self._seed = seed
        self._burnt: dict[int, dict[str, int]] = {}  # Dice counters that the database has yet to take.
        self._locks: WeakValueDictionary[int | Address, asyncio.Lock] = WeakValueDictionary()
        self._loose_dice, self._rolling = self.counters("no game"), threading.Lock()

    def counters(self, game_id: int | str) -> Counters:
        return Counters(secrets.token_hex(32) if self._seed is None else f"seed {self._seed} game {game_id}")

    @contextmanager
    def loose_dice(self) -> Iterator[Counters]:
        """For rolls outside any game, one worker at a time."""
        with self._rolling:
            yield self._loose_dice

    @asynccontextmanager
    async def _lock(self, what: int | Address) -> AsyncIterator[None]:
        lock = await self._acquire(what)
        try:
            yield
        finally:
            await self._release(lock)

    def one_at_a_time(self, account: Address) -> AbstractAsyncContextManager[None]:
        return self._lock(f"by {account}")

    @on_loop
    async def _acquire(self, what: int | Address) -> asyncio.Lock:
        lock = self._locks.setdefault(what, asyncio.Lock())
        await lock.acquire()
        return lock

    @on_loop
    async def _release(self, lock: asyncio.Lock) -> None:
        lock.release()

    async def load(self, game_id: int | None) -> LoadedGame | None:
        game = None if game_id is None else await self.store.games.load(game_id)
        return self.prepared(game) if game else None

    async def load_at(self, address: Address) -> LoadedGame | None:
        return await self.load(await self.store.games.id_at(address))

    def prepared(self, game: LoadedGame) -> LoadedGame:
        game.now = self.now()
        game.lost = 0 if game.meta.wall_clock else self._lost_by(game.now)
        used = game.meta.counters.used
        used |= {key: max(count, used.get(key, 0)) for key, count in self._burnt.get(game.id, {}).items()}
        game.frontend = self.frontends.get(frontend_of(game.address), game.frontend)
        return game

    @asynccontextmanager
    async def holding(self, address: Address) -> AsyncIterator[LoadedGame | None]:
        """The latest game here, if any. Meanwhile nobody else can change it, or open another here."""
        async with self._lock(address):
            game_id = await self.store.games.id_at(address)
            if game_id is None:
                yield None
                return
            async with self._lock(game_id):
                yield await self.load(game_id)

    @asynccontextmanager
    async def change(
        self, which: int | Address, person: Person | None = None, receipt: int = 0
    ) -> AsyncIterator[LoadedGame]:
        """Changes the game with this id, or the latest at this address."""
        async with self._holding_id(which) if isinstance(which, int) else self.holding(which) as game:
            if not game:
                raise NoGame
            if receipt and receipt in game.meta.receipts:
                raise Repeated
            game.actor = person.id if person else NOBODY
            if person:
                game.people[person.id] = person
            game.budget, used = CommandBudget(), dict(game.meta.counters.used)
            try:
                yield game
                await self.finish(game, receipt)
            except faults.CAUGHT as error:
                if game.meta.counters.used != used and not isinstance(error, NeedsWorker):
                    await self._burn_dice(game, stored=not isinstance(error, sqlite3.Error))
                raise
            self._burnt.pop(game.id, None)

    async def _burn_dice(self, discarded: LoadedGame, *, stored: bool) -> None:
        """What a discarded change was answered may depend on its dice, so none of them is ever rolled again."""
        self._burnt[discarded.id] = discarded.meta.counters.used
        if stored and (game := await self.load(discarded.id)):
            await self.store.games.save_meta(game)
            del self._burnt[game.id]

    @asynccontextmanager
    async def _holding_id(self, game_id: int) -> AsyncIterator[LoadedGame | None]:
        async with self._lock(game_id):
            yield await self.load(game_id)

    async def finish(self, game: LoadedGame, receipt: int = 0) -> None:
        if receipt:
            game.meta.receipts = [*game.meta.receipts, receipt][-RECEIPTS_KEPT:]
        with game.inside(""):
            autoplay.pause_if_unavailable(game)
            for _ in game.each_room():
                if autoplay.next_seat(game):
                    await leave_loop()
                await autoplay.play_on(self.planner, game)
            alarms = [_close_command(game) for _ in game.each_room()]
            lobby.keep_current(game)
        wake_at = min((alarm for alarm in alarms if alarm is not None), default=None)
        game.wake_at = None if game.meta.wall_clock else wake_at
        if (game.rooms or game.meta.rooms) and not game.unavailable:
            posting.flush_closed_rooms(game)
            rooms.follow(game)
        if not game.room_at(game.room):
            game.enter("")
        await self.store.games.save(game)
        await self._wake_queues(game)

    @on_loop
    async def _wake_queues(self, game: LoadedGame) -> None:
        queues = [queue_of(game, post) for post in game.changes.posts]
        if game.changes.status or game.changes.replaced or game.changes.rewritten or game.changes.lobby:
            queues.append(game.address)
        for queue in dict.fromkeys(queues):
            self.on_posts(queue)
        if advice.gives_hints(game) and game.ruleset.has_plans and game.waiting():
            self.on_turn(game)

    def _lost_by(self, now: float) -> float:
        """The game clock stands still over downtime, and over a jump of the wall clock either way."""
        alive_at, lost = self.store.meta["alive_at"], float(self.store.meta["lost"])
        in_step = not alive_at or 0 <= now - alive_at <= LONGEST_PAUSE_NOT_LOST
        return lost if in_step else float(lost + now - alive_at)

    async def heartbeat(self) -> None:
        """Notes that the bot is there to take moves."""
        now = self.now()
        if not 0 <= now - self.store.meta["alive_at"] < HEARTBEAT_SECONDS:
            await self.store.set_meta(alive_at=now, lost=self._lost_by(now))

    async def ring_timers(self, serves: Callable[[Address], bool]) -> AsyncIterator[LoadedGame]:
        """Serves the timers that are due at some addresses, and gives each game as it is saved."""
        now = self.now()
        for game_id, address in await self.store.games.due_to_wake(now - self._lost_by(now)):
            busy = game_id in self._locks and self._locks[game_id].locked()
            if serves(address) and not busy:  # A busy one waits for the next tick, and holds up no other.
                try:
                    game = await with_workers(self._ring(game_id))
                except faults.CAUGHT as error:
                    faults.record(error, "a timer")
                else:
                    yield game

    async def _ring(self, game_id: int) -> LoadedGame:
        await leave_loop()
        async with self.change(game_id) as game:
            for _ in game.each_room():
                await autoplay.ring_alarms(self.planner, game)
        return game
