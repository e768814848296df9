"""Deadlines on a forum: they pass by the posts' own times, and new ones run from the time of reading."""

from collections.abc import Collection

from bot.referee import autoplay
from bot.referee.referee import Referee
from bot.referee.timing import clocks, phase_clock
from bot.store.loaded_game import LoadedGame
from bot.store.records import PersonId


def next_deadline(game: LoadedGame) -> float | None:
    found = [clocks.deadline(game, clock) for _ in game.each_room() for clock in clocks.running(game)]
    return min((due for due in (*found, phase_clock.deadline(game)) if due is not None), default=None)


def has_passed(game: LoadedGame, moment: float) -> bool:
    return (due := next_deadline(game)) is not None and due <= moment


def resting(game: LoadedGame) -> set[PersonId]:
    """Whose turns would end by themselves after some quiet minutes."""
    return {game.person_at(clock.seat) for clock in clocks.everywhere(game) if clock.quiet_at is not None}


async def take_over(referee: Referee, game_id: int) -> LoadedGame:
    """A game that began at the local table gets full deadlines, since none of its own was posted."""
    async with referee.change(game_id) as game:
        game.meta.wall_clock, game.lost = True, 0
        clocks.restart(game)
    return game


async def ring(referee: Referee, game_id: int, moment: float, quiet: Collection[PersonId] = ()) -> LoadedGame:
    """Applies the defaults that were due by `moment`, and ends the turns that the `quiet` left open."""
    async with referee.change(game_id) as game:
        now, phase = game.now, game.meta.phase
        before = {(clock.seat, clock.key): clock.running for clock in clocks.everywhere(game)}
        game.now = moment
        for _ in game.each_room():
            _wait_for_deadlines(game, quiet)
            await autoplay.ring_alarms(referee.planner, game)
        game.now = now
        old_keys = {key for _, key in before}
        clocks.renew(game, [clock for clock in clocks.everywhere(game) if clock.key not in old_keys])
        for clock in clocks.everywhere(game):
            # One that was blocked is wound again, and so gets its least allowance from now.
            clock.running &= before.get((clock.seat, clock.key), True)
        if game.meta.phase is not phase:
            game.meta.phase = None
        for _ in game.each_room():
            _wait_for_deadlines(game, ())
    return game


def _wait_for_deadlines(game: LoadedGame, but_for: Collection[PersonId]) -> None:
    """Quiet minutes mean nothing to a player who has yet to see the update."""
    for clock in game.here.clocks:
        if clock.quiet_at is not None:
            is_quiet = game.person_at(clock.seat) in but_for
            clock.quiet_at = game.clock if is_quiet else clocks.deadline(game, clock)
