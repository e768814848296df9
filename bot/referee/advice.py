"""What the planner advises a seat of a game, and what stands in for that when it has no answer."""

from bot.planner.planner import Planner, Query
from bot.referee import faults
from bot.store.loaded_game import LoadedGame
from bot.workers import leave_loop
from rules.engine import SeatId, Stream
from rules.engine.planning.advice import Suggestion, Wanted, quick_suggestion

NOW = Wanted(3)
AHEAD = Wanted(25, ahead=True)


def gives_hints(game: LoadedGame) -> bool:
    return game.meta.hints and game.ruleset.has_stand_in and not game.ruleset.phase_hours


async def planned(
    planner: Planner, game: LoadedGame, seat: SeatId, wanted: Wanted = NOW, seconds: float | None = None
) -> list[Suggestion] | None:
    """Best first. None if the planner is late, dead or at fault."""
    if not game.ruleset.has_plans:
        return []
    return await planner.advise(Query(game.id, game.seen_by(seat), seat, _seed(game), wanted), seconds)


def quick(game: LoadedGame, seat: SeatId) -> list[Suggestion]:
    """The `sensible` move. If that is at fault there is none, and the panel still opens."""
    # Its luck must not follow the move number, which counts hidden moves too.
    luck = Stream(_seed(game).encode(), game.current.position.turns + game.meta.seats[seat].stamp)
    try:
        return [quick_suggestion(game.seen_by(seat), seat, luck)]
    except faults.CAUGHT as error:
        faults.record(error, "a suggestion")
        return []


async def ready(game: LoadedGame, seat: SeatId) -> list[Suggestion]:
    """The turns that a ruleset offers with no search, and so with no planner."""
    if not (game.meta.hints and game.current.started) or game.over:
        return []
    if game.current.is_gm(seat) or game.ruleset.shows_picture(game.current):
        await leave_loop(long=True)  # Many pieces, or a way across a map.
    try:
        plans = game.ruleset.ready_turns(game.seen_by(seat), seat)
        return [Suggestion(plan.aim, list(plan.orders), plan.ends_turn, plan.describe()) for plan in plans]
    except faults.CAUGHT as error:
        faults.record(error, "a suggestion")
        return []


def _seed(game: LoadedGame) -> str:
    return game.meta.counters.key("planner").hex()
