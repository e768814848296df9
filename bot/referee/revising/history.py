"""Moves the head: undo and rewind. No commit is ever erased."""

from collections.abc import Iterable, Sequence

from bot.referee import autoplay, keys, moves, posting, rooms, seating
from bot.referee.revising.replay import corrected_at
from bot.referee.timing import clocks
from bot.store.loaded_game import LoadedGame
from bot.store.records import WIDE_STRIDE, Entry, move_number
from bot.store.store import Store
from rules.engine import GM, Refusal, SeatId, Text, plural, runner, series, text
from rules.engine.text import Who

MOST_NAMED = 10
MOST_MARKED = 10  # Of the posts that a correction revises. Discord throttles edits of old ones.


class NeedsConfirming(Refusal):
    """Nothing has changed. The same command with `confirm` goes through."""


def is_move(entry: Entry) -> bool:
    return isinstance(entry.input, runner.Move | runner.Edit | runner.UsePack)


def moves_to_name(game: LoadedGame, entries: Iterable[Entry]) -> list[Entry]:
    """A game whose numbering hides some moves must not list them either."""
    return [
        entry for entry in entries if is_move(entry) and (entry.is_public or not game.meta.numbers_skipped)
    ]


def _shortened(names: list[str]) -> list[str]:
    return (
        names
        if len(names) <= MOST_NAMED
        else [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED} more", names[-1]]
    )


def name_moves(entries: Sequence[Entry]) -> str:
    """For the GM. It gives no orders, since these may be secret."""
    return str(
        series(
            _shortened(
                [f"move {move_number(entry.number)} ({entry.character or 'the GM'})" for entry in entries]
            )
        )
    )


def number_moves(entries: Sequence[Entry]) -> Text:
    if len(entries) > MOST_NAMED:
        first, last = move_number(entries[0].number), move_number(entries[-1].number)
        return text("{} moves, from {} to {}", len(entries), first, last)
    numbers = ", ".join(str(move_number(entry.number)) for entry in entries)
    return text("{} {}", "move" if len(entries) == 1 else "moves", numbers)


async def undo(store: Store, game: LoadedGame, seat: SeatId) -> int:
    if game.over:
        raise Refusal("The game is over, so nothing can be undone. Its GM can still use /gm rewind.")
    [last] = await store.log.entries(game, [game.meta.head])
    if game.meta.hiding and (last.seat, last.person, game.meta.undoable) != (seat, game.actor, last.number):
        # The reason would tell whether a hidden move has been made.
        raise Refusal("You have no move that can be undone now. The GM can use /gm rewind.")
    if not (
        isinstance(last.input, runner.Move)
        and (last.seat, last.person, last.by) == (seat, game.actor, "player")
    ):
        if not game.member(game.actor).last_move:
            raise Refusal("You have made no move to undo.")
        raise Refusal("The last move is not one of yours, so it cannot be undone. The GM can use /gm rewind.")
    move = move_number(last.number)
    if last.rolls or last.draws:
        did = "rolled dice" if last.rolls else "drew or revealed something"
        raise Refusal(f"Move {move} {did}, so it cannot be undone. The GM can use /gm rewind.")
    if last.room != game.room and (not last.room or game.room_at(last.room)):
        raise Refusal("Your last move was made in another scene. Give /undo there.")
    await store.games.check_out(game, last.parent)
    [before] = await store.log.entries(game, [last.parent])
    game.meta.undoable = (
        before.number if before.seat == seat and is_move(before) and not (before.rolls or before.draws) else 0
    )
    here = game.here
    here.clocks, here.clocks_before_move = here.clocks_before_move or here.clocks, []
    # The stamp must change, yet a turn that is undone to its start has not been begun.
    game.meta.seats[seat].stamp = -last.number
    if last.number in here.held:
        here.held.remove(last.number)
        here.held_seats = here.held_seats if here.held else []
        return move
    for key in sorted(last.posted_in, reverse=True):  # Posts name the last note, which is the most public.
        with game.inside(key):
            note = posting.note(game, "{} takes back move {}.", Who(game.actor), move)
            posting.flush(game)
    if last.posted_in:
        game.changes.replaced.append(([last.number], note.number))
    return move


def _taken_back(game: LoadedGame, moves: int) -> str:
    if not game.hides_movers:
        return plural(moves, "move")
    return f"{plural(moves, 'move')} and any hidden one" if moves else "any hidden move"


async def rewind(store: Store, game: LoadedGame, number: int, *, confirm: bool, shuffle: bool) -> bool:
    """Says whether cards that have been seen will now come again in the same order."""
    meta = game.meta
    if not (first := move_number(meta.start_entry)) <= number <= game.latest_number:
        raise Refusal(f"Give a move number from {first} (the start) to {game.latest_number}.")
    entry = await store.log.at_or_before(game, game.entry_number(number))
    target = entry.number if entry.input else entry.parent
    if target == meta.head and not (meta.closed or meta.hiding or shuffle):
        raise Refusal(f"The game already stands just after move {number}. Give an earlier number.")
    dropped, restored = await _between(store, game, target)
    named, drew = moves_to_name(game, dropped), any(entry.draws for entry in dropped)
    if not confirm and (named or game.over or meta.hiding):
        effects = [f"takes back {name_moves(named)}"] if named else []
        effects += ["takes back any hidden move"] if meta.hiding else []
        effects += ["reopens a finished game"] if game.over else []
        seen = drew and not shuffle and game.ruleset.has_hidden_order(game.current)
        hint = " Cards drawn since will come again in the same order, unless you add shuffle:True."
        raise NeedsConfirming(
            f"Going back to just after move {number} {series(effects)}.{hint if seen else ''}"
        )
    corrections = any(entry.revisions for entry in dropped) and not restored
    corrected = await corrected_at(store, game, target) if corrections else None
    was_over = prepare_branch(game)
    was, meta.closed = game.latest_number if meta.hiding else meta.head, False
    if meta.entries >= WIDE_STRIDE:  # Hidden moves have no number, but the note below comes after them all.
        was = game.latest_number + 1
    meta.phase = None
    line = posting.intervention(
        game,
        "rewinds to just after move {}, taking back {}. `/gm rewind to:{}` would restore the game as it was.",
        number,
        _taken_back(game, len(named)),
        was,
    )
    note = posting.note(game, "{}", line)
    await store.games.check_out(game, target)
    if game.ruleset.phase_hours:  # The game's end turned it off, and the next move may be a hidden one.
        meta.hiding = not game.current.ending and game.ruleset.hides_moves(game.current)
    if corrected:
        game.append(*corrected)
        game.texts.drop_new_unless_in(game.snapshot.state, *game.changes.bodies.values())
    can_shuffle = game.ruleset.has_hidden_order(game.current)
    if shuffle and not can_shuffle:
        raise Refusal(f"After move {number} there is no deck to shuffle. Leave that option out.")
    if shuffle:
        posting.note_gm(game, "has the decks shuffled.")
        moves.commit(game, GM, runner.Shuffle(), by="gm")
    revised = {revision.number for entry in restored for revision in entry.revisions}
    game.changes.replaced.append(([entry.number for entry in restored if entry.number not in revised], 0))
    settle_branch(game, dropped, list(filter(is_move, dropped)), note.number, was_over=was_over)
    return drew and can_shuffle and not shuffle


async def _between(store: Store, game: LoadedGame, target: int) -> tuple[list[Entry], list[Entry]]:
    """The commits that only the head stands on, and those that only the target does."""
    ours, theirs = game.meta.head, target
    dropped: list[Entry] = []
    restored: list[Entry] = []
    async for entry, _ in store.log.backwards(game):
        if ours == theirs:
            break
        if entry.number == ours:
            dropped.append(entry)
            ours = entry.parent
        elif entry.number == theirs:
            restored.append(entry)
            theirs = entry.parent
    return dropped[::-1], restored[::-1]


def prepare_branch(game: LoadedGame) -> bool:
    """Before the head leaves its branch. Says whether the game was over."""
    posting.flush_everywhere(game)
    keys.retire_revealed(game)
    return game.over


def settle_branch(
    game: LoadedGame,
    replaced: Sequence[Entry],
    lost: Sequence[Entry],
    note: int,
    *,
    was_over: bool,
    in_place: bool = False,
) -> None:
    """After the head has left `replaced`: marks their posts, and calls whoever lost a move.

    `in_place` is for a correction, which leaves the table as it is unless a move was lost.
    """
    meta, numbers = game.meta, {entry.number for entry in replaced}
    lost = [entry for entry in lost if not entry.hidden]  # To call their players would name them.
    game.changes.replaced.append((sorted(numbers)[: MOST_MARKED if in_place else None], note))
    for member in meta.members.values():
        member.inbox = [mail for mail in member.inbox if mail.entry not in numbers]
    for seat, assignment in meta.seats.items():
        assignment.stamp, assignment.lapsed_turn = note, None
        if any(entry.seat == seat for entry in lost):
            _give_turn_back(game, seat, note)
    meta.undoable = 0
    if was_over and not game.over:
        with game.inside(""):
            posting.note(
                game, "The game is open again. Its secrets have been out, so decks and hands may be known."
            )
    with game.inside(""):
        seating.reseat(game)
    keys.follow_round(game)
    posting.flush(game)
    for key in game.each_room():
        autoplay.mark_human(game)
        lost_here = [entry for entry in lost if key == (entry.room if game.room_at(entry.room) else "")]
        is_touched = not in_place and (not game.rooms or any(key in entry.posted_in for entry in replaced))
        if lost_here or was_over or is_touched:
            clocks.renew(game, game.here.clocks)
        if (lost_here or is_touched) and not rooms.posts_here(game) and not game.here.held:
            posting.note_gm(game, "has taken back or changed moves that were made here.")
        posting.flush(game)
        if lost_here:
            _call_losers(game, lost_here)


def _call_losers(game: LoadedGame, lost: Sequence[Entry]) -> None:
    post = rooms.posts_here(game)[-1]
    losers = (
        entry.person for entry in lost if entry.by in ("player", "queue") and entry.person != game.actor
    )
    # A ping in a private thread would let someone in who has left it since.
    readers = post.room.people if post.room and post.room.private else None
    post.called = [person for person in dict.fromkeys(losers) if readers is None or person in readers]
    post.reason = text("The GM's change affects a move of yours.") if post.called else post.reason
    post.ping = [person for person in post.called if clocks.end_of_quiet(game, person) is None]


def _give_turn_back(game: LoadedGame, seat: SeatId, note: int) -> None:
    """Neither a stand-in nor a queue may play the turn again before its player can."""
    assignment = game.meta.seats[seat]
    assignment.misses = 0
    if assignment.queued and assignment.person:
        game.send_mail(
            assignment.person,
            note,
            text("The game went back, so your queued turn was dropped: {}", assignment.queued),
        )
    assignment.queued = assignment.planner_round = None
