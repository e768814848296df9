"""One process's store, timers and workers, whichever front ends it serves."""

import asyncio
import gc
import itertools
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from bot.commands.dispatch import Dispatcher
from bot.plugins import blame
from bot.protocol import Address, Frontend, Sender, frontend_of
from bot.referee import faults, outages
from bot.referee.referee import Referee
from bot.runtime.caches import empty_text_caches
from bot.runtime.images import Images
from bot.runtime.in_flight import InFlight
from bot.runtime.memory import return_large_buffers
from bot.runtime.planning_ahead import PlanningAhead
from bot.runtime.queues import Queues
from bot.store.loaded_game import LoadedGame
from bot.store.store import Store

TICK_SECONDS = 30
STATUS_GAP_SECONDS = 3.0
SHUTDOWN_SECONDS = 10.0
OBJECTS_BETWEEN_COLLECTIONS = 10_000
TICKS_BETWEEN_FULL_COLLECTIONS = 120
NEVER = 2**30
WAKES_AT_ONCE = 200


async def until_next_tick() -> None:
    await asyncio.sleep(TICK_SECONDS)


class Runtime:
    def __init__(self, store: Store, now: Callable[[], float], seed: int | None, status_gap: float) -> None:
        self.store = store
        self.referee = Referee(store, now, seed)
        self.dispatcher = Dispatcher(self.referee)
        self.in_flight = InFlight()
        self.images = Images(self.referee)
        self._senders: dict[str, Sender] = {}
        self._posts = Queues(self._deliver, at_once=64)
        self._edits = Queues(self._edit, at_once=16)  # Apart, as they may be throttled when posts are not.
        self._statuses = Queues(self._refresh_status, at_once=16, gap=status_gap)
        self._timers: asyncio.Task[None] | None = None
        self._planning = PlanningAhead(self.referee, self.in_flight)
        self.referee.on_posts, self.referee.on_turn = self.wake, self._plan_ahead
        self.referee.eraser.caches += [empty_text_caches, self.referee.planner.forget]
        self.referee.eraser.remove_from = self._remove_from

    @classmethod
    async def open(
        cls,
        path: Path,
        now: Callable[[], float],
        seed: int | None = None,
        status_gap: float = STATUS_GAP_SECONDS,
    ) -> Self:
        # A large state is thousands of objects that are freed with their command. Do not scan them meanwhile.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        runtime = cls(store := await Store.open(path), now, seed, status_gap)
        await store.outbox.start(lambda: now() - store.meta["lost"])
        return runtime

    def attach(self, frontend: Frontend, sender: Sender | None = None) -> None:
        """A front end with no sender calls `serve_timers`, and empties its own queues, with each command."""
        self.referee.frontends[frontend.name] = frontend
        if sender:
            self._senders[frontend.name] = sender

    def start_timers(self) -> None:
        # A full collection stops everything for as long as the caches are large, so no command may set one off.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, 3, NEVER)
        return_large_buffers()
        self._timers = asyncio.create_task(self._keep_time())

    async def serve_timers(self, address: Address) -> list[LoadedGame]:
        """Those that are due at one address. Gives the games that they changed."""
        try:
            await self.referee.heartbeat()
            await self.referee.eraser.finish()
            return [game async for game in self.referee.ring_timers(lambda other: other == address)]
        except Exception as error:
            faults.record(error, "the timers")
            return []

    def wake(self, queue: Address) -> None:
        if self._is_sent(queue):
            self._posts.wake(queue)

    def _plan_ahead(self, game: LoadedGame) -> None:
        """A front end with no sender may exit after any command, so it plans only when asked."""
        if self._is_sent(game.address):
            self._planning.wake(game.id)

    def try_again(self, queue: Address) -> None:
        """Someone is there, and may have mended whatever stopped its posts."""
        for queues in (self._posts, self._edits, self._statuses):
            queues.wake_if_resting(queue)

    async def close(self, seconds: float = SHUTDOWN_SECONDS) -> None:
        """Finishes the commands and posts in flight. Anything left is still in the outbox at the next start."""
        if self._timers:
            self._timers.cancel()
        await self.in_flight.give_way(seconds)
        self._planning.stop()
        self.referee.planner.close()
        await self._posts.finish(seconds)
        await asyncio.gather(self._edits.finish(seconds / 5), self._statuses.finish(seconds / 5))
        self.images.close()
        with suppress(sqlite3.Error):
            await self._save_plugin_faults()
        await self.store.close()

    async def _save_plugin_faults(self) -> None:
        if rows := blame.take_unsaved(self.referee.now()):
            await self.store.set_meta(**rows)

    def _is_sent(self, address: Address) -> bool:
        return frontend_of(address) in self._senders

    async def _deliver(self, queue: Address) -> None:
        await self.in_flight.give_way()
        with self.referee.eraser.underway.working(queue):
            await self._senders[frontend_of(queue)].deliver(queue)
        capabilities = self.referee.frontends[frontend_of(queue)].capabilities
        if capabilities.edits:
            self._edits.retry(queue)
        if capabilities.pins:
            self._statuses.wake(queue)
        for game_id in self.store.outbox.take_late_games(queue):
            await outages.give_time_back(self.referee, game_id)

    async def _remove_from(self, thread: Address, account: Address) -> None:
        if self._is_sent(thread):
            await self._senders[frontend_of(thread)].remove_from(thread, account)

    async def _edit(self, queue: Address) -> None:
        more = True
        while more:  # One at a time, so that an erasure need not wait for them all.
            with self.referee.eraser.underway.working(queue):
                more = await self._senders[frontend_of(queue)].edit_next(queue)

    async def _refresh_status(self, address: Address) -> None:
        await self.in_flight.give_way(STATUS_GAP_SECONDS)
        with self.referee.eraser.underway.working(address):
            await self._senders[frontend_of(address)].refresh_status(address)

    async def _keep_time(self) -> None:
        for count in itertools.count(1):
            if not count % TICKS_BETWEEN_FULL_COLLECTIONS:
                await self.in_flight.give_way()
                gc.collect()
            try:
                await self.tick()
            except Exception as error:
                faults.record(error, "the timers")
            await until_next_tick()

    async def tick(self) -> None:
        # Cut off from its players, the bot takes no moves, so that time is lost time too.
        if all(sender.is_online() for sender in self._senders.values()):
            await self.referee.heartbeat()
            await outages.give_time_back(self.referee)
            held_up = await self.store.outbox.delays.held_up()
            async for _ in self.referee.ring_timers(lambda at: self._is_sent(at) and at not in held_up):
                pass
        waiting = list(filter(self._is_sent, await self.store.outbox.queues()))
        await _retry_each(self._posts, waiting)
        stale = set(filter(self._is_sent, await self.store.outbox.stale_status_addresses()))
        await _retry_each(self._statuses, stale.difference(waiting))
        await self._save_plugin_faults()
        await self.referee.eraser.finish()


async def _retry_each(queues: Queues, addresses: Iterable[Address]) -> None:
    for count, address in enumerate(addresses, 1):
        queues.retry(address)
        if not count % WAKES_AT_ONCE:
            await asyncio.sleep(0)
