"""Gives each change a game to itself, and saves all of it or none."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.referee import automatic, clocks, faults, posting
from bot.store.match import Match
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

    async def load(self, channel: str, game: int | None = None) -> Match | None:
        games = self.store.games
        match = await (games.in_channel(channel) if game is None else games.by_id(game, channel))
        return self.timed(match) if match else None

    def timed(self, match: Match) -> Match:
        match.now, match.lost = self.now(), self.store.meta["lost"]
        return match

    @asynccontextmanager
    async def change(
        self, channel: str, person: Person | None = None, receipt: int = 0, game: int | None = None
    ) -> AsyncIterator[Match]:
        async with self.lock(channel):
            match = await self.load(channel, game)
            if not match:
                raise NoGame
            if receipt and receipt in match.desk.receipts:
                raise Repeated
            match.actor = person.id if person else NOBODY
            if person:
                match.people[person.id] = person
            yield match
            await self.finish(match, receipt)

    async def finish(self, match: Match, receipt: int = 0) -> None:
        if receipt:
            match.desk.receipts = [*match.desk.receipts, receipt][-RECEIPTS_KEPT:]
        automatic.play_on(match)
        clocks.wind(match)
        posting.flush_unless_mid_turn(match)
        posting.call_players(match)
        match.wake_at = match.clock if automatic.next_seat(match) else clocks.next_alarm(match)
        await self.store.games.save(match)
        lanes = [lane_of(match, post) for post in match.changes.posts]
        if match.changes.status or match.changes.replaced or match.changes.rewritten:
            lanes.append(match.channel)
        for lane in dict.fromkeys(lanes):
            self.on_posts(lane)

    async def heartbeat(self) -> None:
        """Stops the game clock over any stretch in which the bot was not there to take moves."""
        meta, now = self.store.meta, self.now()
        gap = now - meta["alive_at"]
        if gap >= HEARTBEAT_SECONDS:
            was_down = meta["alive_at"] and gap > LONGEST_PAUSE_NOT_LOST
            await self.store.set_meta(alive_at=now, lost=meta["lost"] + (gap if was_down else 0))

    async def tick(self, only: str | None = None) -> list[Match]:
        """Serves the timers that are due: one local channel's, or every Discord game's."""
        woken = []
        for channel in await self.store.games.due_to_wake(self.now() - self.store.meta["lost"]):
            if channel == only or (only is None and not channel.startswith(LOCAL)):
                try:
                    async with self.change(channel) as match:
                        automatic.ring_alarms(match)
                except Exception as error:
                    faults.record(error, "a timer")
                else:
                    woken += [match] if only else []
        return woken
