"""Works suggestions out when a turn comes, so that they are ready when its player does."""

import asyncio

from bot.referee import advice, faults
from bot.referee.referee import Referee
from bot.runtime.in_flight import InFlight
from bot.workers import with_workers


class PlanningAhead:
    """One seat at a time, so that whoever is waiting for the planner waits behind one at most."""

    def __init__(self, referee: Referee, in_flight: InFlight) -> None:
        self._referee, self._in_flight = referee, in_flight
        self._games = referee.planner.games_to_plan
        self._task: asyncio.Task[None] | None = None

    def wake(self, game_id: int) -> None:
        self._games[game_id] = None
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())

    def stop(self) -> None:
        self._games.clear()
        if self._task:
            self._task.cancel()

    async def _work(self) -> None:
        while self._games:
            await self._in_flight.until_lull()
            del self._games[game_id := next(iter(self._games))]
            try:
                with self._referee.eraser.underway.working():
                    await with_workers(self._plan(game_id))
            except faults.CAUGHT as error:
                faults.record(error, "planning ahead")

    async def _plan(self, game_id: int) -> None:
        game = await self._referee.load(game_id)
        for seat in game.waiting() if game else ():
            await self._in_flight.until_lull()
            if game and game.person_at(seat) and game_id not in self._games:  # Or it has moved on already.
                await advice.planned(self._referee.planner, game, seat)
