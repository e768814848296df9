"""`/gm act` and `/gm skip`: moves that a GM makes for others."""

from contextlib import nullcontext, suppress

from bot.commands.framework.context import Context, need_seat, need_started
from bot.commands.framework.declaration import SAY, Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.player.seats import ANY_PLAYER, PLAYER
from bot.referee import autoplay, moves, posting, seating, silence
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry
from rules.engine import GM, Refusal, SeatId, UserText, legal, orders, series


@command(
    "gm act",
    "Move for a player",
    PLAYER,
    Opt("orders", "As for /do", required=True, rest=True, longest=orders.MOST_CHARACTERS),
    SAY,
)
async def act(ctx: Context, player: str, say: str | None = None, **given: str) -> Reply:
    async with ctx.change(gm=True, to="play") as game:
        need_started(game)
        seat = _go_to(game, player)
        if say:
            silence.need_voice(game, game.actor)
        act_for = _act_where_movers_are_hidden if game.hides_movers else _act_openly
        entry = act_for(game, seat, given["orders"], say)
        autoplay.mark_human(game)
        posting.flush(game)
    is_open = seat in game.waiting() and not (entry.ends_turn or game.phase)
    return ctx.reply("Done, for {}.{}", game.current.seat(seat), " Their turn is still open." * is_open)


def _move_for(game: LoadedGame, seat: SeatId, line: str, say: str | None) -> Entry:
    parsed, ends_turn = orders.read_line(game.seen_by(seat), seat, line)
    words = UserText(say) if say else None
    return moves.move(game, seat, parsed, ends_turn=ends_turn, by="gm", say=words, author=game.actor)


def _act_openly(game: LoadedGame, seat: SeatId, line: str, say: str | None) -> Entry:
    posting.note_gm(game, "moves for {}.", game.current.seat(seat))
    try:
        return _move_for(game, seat, line, say)
    except Refusal:
        if need_seat(game) in (GM, seat):
            raise
        raise _without_secrets(game, seat, line) from None


def _act_where_movers_are_hidden(game: LoadedGame, seat: SeatId, line: str, say: str | None) -> Entry:
    """That a secret move is legal would tell a seated GM about that seat, so every one gets the same refusal."""
    may_know, entry = need_seat(game) in (GM, seat), None
    with nullcontext() if may_know else suppress(Refusal):
        if may_know or len(orders.read_line(game.seen_by(seat), seat, line)[0]) == 1:
            entry = _move_for(game, seat, line, say)
    if not entry or (entry.hidden and not may_know):
        raise Refusal(
            "A GM who plays can give another player one public order at a time, and that is not one which "
            "is legal now. /gm skip ends the phase, and /gm replace finds the seat a new player."
        )
    if entry.hidden:
        posting.note_gm(game, "makes a secret move for a player.")
    else:
        posting.note_gm(game, "moves for {}.", game.current.seat(seat))
    return entry


def _go_to(game: LoadedGame, player: str) -> SeatId:
    """Enters that player's scene. A GM may be due in any, so for one of those the command's own stands."""
    if not game.current.is_gm(seat := seating.find_seat(game, player)):
        game.enter(game.current.room_of(seat))
    return seat


def _without_secrets(game: LoadedGame, seat: SeatId, line: str) -> Refusal:
    """A refusal lists what is legal, which would show a seated GM the other player's hand."""
    game.drop_unsaved_move()
    seen = game.seen_by(need_seat(game))
    # The rules may trip on a hidden card.
    with suppress(LookupError, ValueError, StopIteration, AssertionError):
        try:
            legal.bind(seen, seat, orders.read_line(seen, seat, line)[0][0])
        except Refusal as refusal:
            return refusal
    return Refusal("Those orders are not legal for that seat now. /gm skip makes its default move.")


@command("gm skip", "Make the default move for whoever is holding things up, or end the phase", ANY_PLAYER)
async def skip(ctx: Context, player: str | None = None) -> Reply:
    async with ctx.change(gm=True, to="play") as game:
        need_started(game)
        named = _go_to(game, player) if player else None
        if not named and (phase := game.phase) and not game.current.blocked:
            posting.note_gm(game, "ends {}.", phase.name)
            await autoplay.end_phase(game, "skip")
            return ctx.reply("{} is over.", phase.name)
        waiting = game.waiting()
        if not waiting and game.waiting_anywhere():
            raise Refusal("Nobody owes a move in this scene. Name the player, or give /gm skip in theirs.")
        if not waiting:
            raise Refusal("Nobody owes a move, so there is nobody to skip.")
        seat = named or waiting[0]
        if seat not in waiting:
            raise Refusal(
                f"{game.current.seat(seat).character} owes no move. "
                f"The game waits for {series(map(game.current.seat, waiting))}."
            )
        skipped = game.current.seat(seat)
        posting.note_gm(game, "skips {}.", skipped)
        autoplay.mark_human(game)
        await autoplay.apply_default(ctx.referee.planner, game, seat, "skip")
        posting.flush(game)
    return ctx.reply("The default move was made for {}.", skipped)
