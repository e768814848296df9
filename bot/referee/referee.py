"""Gives each change a game to itself, and saves all of it or none."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.referee import autoplay, clocks, faults, posting
from bot.store.loaded_game import LoadedGame
from bot.store.outbox import lane_of
from bot.store.records import LOCAL, NOBODY, Person
from bot.store.store import Store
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


class Referee:
    def __init__(self, store: Store, now: Callable[[], float], seed: int | None = None) -> None:
        self.store = store
        self.now = now
        self.on_posts: Callable[[str], None] = lambda lane: None
        self._seed = seed
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.loose_dice = self.counters("no game")

    def counters(self, game: int | str) -> Counters:
        return Counters(secrets.token_hex(32) if self._seed is None else f"seed {self._seed} game {game}")

    def lock(self, channel: str) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    async def load(self, channel: str, game_id: int | None = None) -> LoadedGame | None:
        games = self.store.games
        game = await (games.in_channel(channel) if game_id is None else games.by_id(game_id, channel))
        return self.timed(game) if game else None

    def timed(self, game: LoadedGame) -> LoadedGame:
        game.now, game.lost = self.now(), self.store.meta["lost"]
        return game

    @asynccontextmanager
    async def change(
        self, channel: str, person: Person | None = None, receipt: int = 0, game_id: int | None = None
    ) -> AsyncIterator[LoadedGame]:
        async with self.lock(channel):
            game = await self.load(channel, game_id)
            if not game:
                raise NoGame
            if receipt and receipt in game.meta.receipts:
                raise Repeated
            game.actor = person.id if person else NOBODY
            if person:
                game.people[person.id] = person
            yield game
            await self.finish(game, receipt)

    async def finish(self, game: LoadedGame, receipt: int = 0) -> None:
        if receipt:
            game.meta.receipts = [*game.meta.receipts, receipt][-RECEIPTS_KEPT:]
        autoplay.play_on(game)
        clocks.wind(game)
        posting.flush_unless_mid_turn(game)
        posting.call_players(game)
        game.wake_at = game.clock if autoplay.next_seat(game) else clocks.next_alarm(game)
        await self.store.games.save(game)
        lanes = [lane_of(game, post) for post in game.changes.posts]
        if game.changes.status or game.changes.replaced or game.changes.rewritten:
            lanes.append(game.channel)
        for lane in dict.fromkeys(lanes):
            self.on_posts(lane)

    async def heartbeat(self) -> None:
        """Stops the game clock over any stretch in which the bot was not there to take moves."""
        meta, now = self.store.meta, self.now()
        gap = now - meta["alive_at"]
        if gap >= HEARTBEAT_SECONDS:
            was_down = meta["alive_at"] and gap > LONGEST_PAUSE_NOT_LOST
            await self.store.set_meta(alive_at=now, lost=meta["lost"] + (gap if was_down else 0))

    async def tick(self, only: str | None = None) -> list[LoadedGame]:
        """Serves the timers that are due: one local channel's, or every Discord game's."""
        woken = []
        for channel in await self.store.games.due_to_wake(self.now() - self.store.meta["lost"]):
            if channel == only or (only is None and not channel.startswith(LOCAL)):
                try:
                    async with self.change(channel) as game:
                        autoplay.ring_alarms(game)
                except Exception as error:
                    faults.record(error, "a timer")
                else:
                    woken += [game] if only else []
        return woken
