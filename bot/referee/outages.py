"""Gives a game back the time for which its posts could not go out."""

from bot.referee import faults
from bot.referee.referee import Referee
from bot.referee.timing import phase_clock, times
from bot.store.loaded_game import LoadedGame
from bot.store.posts.delays import Delay
from bot.store.records import Clock
from bot.workers import leave_loop, with_workers


async def give_time_back(referee: Referee, game_id: int | None = None) -> None:
    """To one game, or to all that are owed any. A crash half way gives it twice, never not at all."""
    delays = referee.store.outbox.delays
    for delay in await delays.owed(game_id):
        try:
            await with_workers(_give(referee, delay.game_id))
        except Exception as error:
            faults.record(error, "giving time back")


async def _give(referee: Referee, game_id: int) -> None:
    await leave_loop()
    delays = referee.store.outbox.delays
    async with referee.one_at_a_time(f"delays of {game_id}"):
        for delay in await delays.owed(game_id):
            async with referee.change(game_id) as game:
                phase_clock.give_back(game, delay.since, delay.until)
                for _ in game.each_room():
                    _put_back(game, game.here.clocks, delay)
                    _put_back(game, game.here.clocks_before_move, delay)
            await delays.settle(delay)


def _put_back(game: LoadedGame, clocks: list[Clock], delay: Delay) -> None:
    for clock in clocks:
        # Clocks with one key share a deadline, which the first of them set.
        started = min(other.started for other in clocks if other.key == clock.key)
        seconds = delay.until - max(delay.since, started)
        if seconds > 0 and clock.due is not None:
            weekends = game.meta.pace.weekends
            clock.due = times.add_time(clock.due + game.lost, seconds, weekends=weekends) - game.lost
        if seconds > 0 and clock.quiet_at is not None:
            clock.quiet_at += seconds
