"""A turn that its player has queued: a typed line, one of the planner's aims, or whatever the planner thinks best."""

from bot.planner.planner import Planner
from bot.referee import advice, moves, posting
from bot.referee.timing import clocks
from bot.store.loaded_game import LoadedGame
from bot.store.records import Aim
from rules.engine import Order, Refusal, SeatId, UserText, orders, text
from rules.engine.planning.advice import Wanted

PLANNERS_CHOICE = Aim("")


def queue(game: LoadedGame, seat: SeatId, words: UserText, aim: Aim | None = None) -> None:
    """Without an aim, `words` is a `/do` line. With one, they only name it."""
    assignment = game.meta.seats[seat]
    assignment.queued, assignment.queued_aim, assignment.queued_room = words, aim, game.room
    assignment.queued_during = clocks.turn_key(game) if is_on_turn(game, seat) else ""


def is_on_turn(game: LoadedGame, seat: SeatId) -> bool:
    return seat in game.ruleset.turn_of(game.current)


def owes_own_move(game: LoadedGame, seat: SeatId) -> bool:
    """Of a seat that is waited for: it is not merely asked something in another's turn."""
    on_turn = game.ruleset.turn_of(game.current)
    return seat in on_turn or not on_turn


def is_due(game: LoadedGame, seat: SeatId) -> bool:
    assignment = game.meta.seats[seat]
    if not assignment.queued or assignment.queued_room != game.room:
        return False
    if assignment.queued_during == clocks.turn_key(game):
        return False
    if assignment.queued_aim == PLANNERS_CHOICE:
        return owes_own_move(game, seat)
    return not game.current.question_for(seat)


async def play(planner: Planner, game: LoadedGame, seat: SeatId) -> None:
    assignment, person = game.meta.seats[seat], game.person_at(seat)
    words, aim = assignment.queued or "", assignment.queued_aim
    assignment.queued = assignment.queued_aim = None
    if aim == PLANNERS_CHOICE:
        assignment.planner_round = game.current.round
        return
    try:
        parsed, ends_turn = (
            await _orders_for(planner, game, seat, words, aim)
            if aim
            else orders.read_line(game.seen_by(seat), seat, words)
        )
        stopped = moves.move(game, seat, parsed, ends_turn=ends_turn, by="queue").stopped
    except Refusal as refusal:
        game.drop_unsaved_move()
        game.send_mail(person, game.meta.entries, text("Your queued turn did not run: {}", str(refusal)))
        stopped = True
    if stopped:
        posting.announce(
            game, "{} has a queued turn that no longer fits. `/turn` says why.", game.current.seat(seat)
        )
        clocks.restart(game, seat)


async def _orders_for(
    planner: Planner, game: LoadedGame, seat: SeatId, title: str, aim: Aim
) -> tuple[list[Order], bool]:
    found = await advice.planned(planner, game, seat, Wanted(aim=aim.name))
    if found is None:
        raise Refusal(f"the planner could not check that “{title}” still fits.")
    if not found:
        raise Refusal(f"“{title}” no longer fits, as things now stand.")
    if (warning := found[0].description.warning) and not aim.warned:
        raise Refusal(f"“{title}” has become dangerous. {warning}")
    return found[0].orders, found[0].ends_turn
