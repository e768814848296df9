"""Moves the head: undo and rewind. No commit is ever erased."""

from collections.abc import Sequence

from bot.referee import autoplay, clocks, keys, posting, seating
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry
from bot.store.store import Store
from rules.engine import Refusal, SeatId, plural, runner, series, text
from rules.engine.text import Who

MOST_NAMED = 10


class NeedsConfirming(Refusal):
    """Nothing has changed. The same command with `confirm` goes through."""


def is_move(entry: Entry) -> bool:
    return isinstance(entry.input, runner.Move | runner.Edit | runner.UsePack)


def name_moves(entries: Sequence[Entry]) -> str:
    """For the GM. It gives no orders, since these may be secret."""
    names = [f"move {entry.number} ({entry.character or 'the GM'})" for entry in entries]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 : -1] = [f"{len(names) - MOST_NAMED} more"]
    return str(series(names))


async def undo(store: Store, game: LoadedGame, seat: SeatId) -> int:
    if game.over:
        raise Refusal("The game is over, so nothing can be undone. Its GM can still use /gm rewind.")
    [last] = await store.log.entries(game, [game.meta.head])
    if not (
        isinstance(last.input, runner.Move)
        and (last.seat, last.person, last.by) == (seat, game.actor, "player")
    ):
        if not game.member(game.actor).last_move:
            raise Refusal("You have made no move to undo.")
        raise Refusal("The last move is not one of yours, so it cannot be undone. The GM can use /gm rewind.")
    if last.rolls or last.draws:
        did = "rolled dice" if last.rolls else "drew or revealed something"
        raise Refusal(f"Move {last.number} {did}, so it cannot be undone. The GM can use /gm rewind.")
    await store.games.check_out(game, last.parent)
    [before] = await store.log.entries(game, [last.parent])
    game.meta.undoable = (
        before.number if before.seat == seat and is_move(before) and not (before.rolls or before.draws) else 0
    )
    game.meta.clocks, game.meta.clocks_before_move = game.meta.clocks_before_move or game.meta.clocks, []
    # The stamp must change, yet a turn that is undone to its start has not been begun.
    game.meta.seats[seat].stamp = -last.number
    if last.number in game.meta.held:
        game.meta.held.remove(last.number)
        game.meta.held_seats = game.meta.held_seats if game.meta.held else []
    elif last.is_public:
        note = posting.note(game, "{} takes back move {}.", Who(game.actor), last.number)
        game.changes.replaced.append(([last.number], note.number))
        posting.flush(game)
    return last.number


async def rewind(store: Store, game: LoadedGame, number: int, *, confirm: bool) -> None:
    meta = game.meta
    if not meta.start_entry <= number <= meta.entries:
        raise Refusal(f"Give a move number from {meta.start_entry} (the start) to {meta.entries}.")
    [entry] = await store.log.entries(game, [number])
    target = entry.number if entry.input else entry.parent
    if target == meta.head and not meta.closed:
        raise Refusal(f"The game already stands just after move {number}. Give an earlier number.")
    dropped, restored = await _between(store, game, target)
    undone = list(filter(is_move, dropped))
    if not confirm and (undone or game.over):
        effects = [f"takes back {name_moves(undone)}"] if undone else []
        effects += ["reopens a finished game"] if game.over else []
        raise NeedsConfirming(f"Going back to just after move {number} {series(effects)}.")
    was, was_over = meta.head, prepare_branch(game)
    meta.closed = False
    line = posting.intervention(
        game,
        "rewinds to just after move {}, taking back {}. `/gm rewind to:{}` would restore the game as it was.",
        number,
        plural(len(undone), "move"),
        was,
    )
    note = posting.note(game, "{}", line)
    await store.games.check_out(game, target)
    game.changes.replaced.append(([entry.number for entry in restored], 0))
    settle_branch(game, dropped, undone, note.number, was_over=was_over)


async def _between(store: Store, game: LoadedGame, target: int) -> tuple[list[Entry], list[Entry]]:
    """The commits that only the head stands on, and those that only the target does."""
    ours, theirs = game.meta.head, target
    dropped: list[Entry] = []
    restored: list[Entry] = []
    async for entry, _ in store.log.backwards(game):
        if ours == theirs:
            break
        if entry.number == ours:
            dropped.insert(0, entry)
            ours = entry.parent
        elif entry.number == theirs:
            restored.insert(0, entry)
            theirs = entry.parent
    return dropped, restored


def prepare_branch(game: LoadedGame) -> bool:
    """Before the head leaves its branch. Says whether the game was over."""
    if game.meta.held:
        posting.flush(game)
    keys.retire_revealed(game)
    return game.over


def settle_branch(
    game: LoadedGame, replaced: Sequence[Entry], lost: Sequence[Entry], note: int, *, was_over: bool
) -> None:
    """After the head has left `replaced`: marks their posts, and calls whoever lost a move."""
    meta, numbers = game.meta, [entry.number for entry in replaced]
    game.changes.replaced.append((numbers, note))
    for member in meta.members.values():
        member.inbox = [mail for mail in member.inbox if mail.entry not in numbers]
    for seat, assignment in meta.seats.items():
        assignment.stamp, assignment.lapsed_turn = note, None
        if any(entry.seat == seat for entry in lost):
            _give_turn_back(game, seat, note)
    meta.undoable = 0
    if was_over and not game.over:
        posting.note(
            game, "The game is open again. Its secrets have been out, so decks and hands may be known."
        )
    seating.reseat(game)
    keys.follow_round(game)
    autoplay.mark_human(game)
    clocks.restart(game)
    posting.flush(game)
    post = game.changes.posts[-1]
    losers = (
        entry.person for entry in lost if entry.by in ("player", "queue") and entry.person != game.actor
    )
    post.called = list(dict.fromkeys(losers))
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
    assignment.queued = None
