"""Moves the head: undo and rewind. No commit is ever erased."""

from collections.abc import Sequence

from bot.referee import automatic, clocks, keys, posting, seating
from bot.store.match import Match
from bot.store.records import Entry
from bot.store.store import Store
from rules.engine import Refusal, SeatId, play, plural, series, text
from rules.engine.text import Who

MOST_NAMED = 10


class NeedsConfirming(Refusal):
    """Nothing has changed. The same command with `confirm` goes through."""


def is_move(entry: Entry) -> bool:
    return isinstance(entry.input, play.Move | play.Edit | play.UsePack)


def name_moves(entries: Sequence[Entry]) -> str:
    """For the GM. It gives no orders, since these may be secret."""
    names = [f"move {entry.number} ({entry.character or 'the GM'})" for entry in entries]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 : -1] = [f"{len(names) - MOST_NAMED} more"]
    return str(series(names))


async def undo(store: Store, m: Match, seat: SeatId) -> int:
    if m.over:
        raise Refusal("The game is over, so nothing can be undone. Its GM can still use /gm rewind.")
    [last] = await store.log.entries(m, [m.desk.head])
    if not (
        isinstance(last.input, play.Move) and (last.seat, last.person, last.by) == (seat, m.actor, "player")
    ):
        if not m.member(m.actor).last_move:
            raise Refusal("You have made no move to undo.")
        raise Refusal("The last move is not one of yours, so it cannot be undone. The GM can use /gm rewind.")
    if last.rolls or last.draws:
        did = "rolled dice" if last.rolls else "drew or revealed something"
        raise Refusal(f"Move {last.number} {did}, so it cannot be undone. The GM can use /gm rewind.")
    await store.games.check_out(m, last.parent)
    [before] = await store.log.entries(m, [last.parent])
    m.desk.undoable = (
        before.number if before.seat == seat and is_move(before) and not (before.rolls or before.draws) else 0
    )
    m.desk.clocks, m.desk.clocks_before_move = m.desk.clocks_before_move or m.desk.clocks, []
    # The stamp must change, yet a turn that is undone to its start has not been begun.
    m.desk.chairs[seat].stamp = -last.number
    if last.number in m.desk.held:
        m.desk.held.remove(last.number)
        m.desk.held_seats = m.desk.held_seats if m.desk.held else []
    elif last.is_public:
        note = posting.note(m, "{} takes back move {}.", Who(m.actor), last.number)
        m.changes.replaced.append(([last.number], note.number))
        posting.flush(m)
    return last.number


async def rewind(store: Store, m: Match, number: int, *, confirm: bool) -> None:
    desk = m.desk
    if not desk.start_entry <= number <= desk.entries:
        raise Refusal(f"Give a move number from {desk.start_entry} (the start) to {desk.entries}.")
    [entry] = await store.log.entries(m, [number])
    target = entry.number if entry.input else entry.parent
    if target == desk.head and not desk.closed:
        raise Refusal(f"The game already stands just after move {number}. Give an earlier number.")
    dropped, restored = await _between(store, m, target)
    undone = list(filter(is_move, dropped))
    if not confirm and (undone or m.over):
        effects = [f"takes back {name_moves(undone)}"] * bool(undone) + ["reopens a finished game"] * m.over
        raise NeedsConfirming(f"Going back to just after move {number} {series(effects)}.")
    was, was_over = desk.head, prepare_branch(m)
    desk.closed = False
    line = posting.intervention(
        m,
        "rewinds to just after move {}, taking back {}. `/gm rewind to:{}` would restore the game as it was.",
        number,
        plural(len(undone), "move"),
        was,
    )
    note = posting.note(m, "{}", line)
    await store.games.check_out(m, target)
    m.changes.replaced.append(([entry.number for entry in restored], 0))
    settle_branch(m, dropped, undone, note.number, was_over=was_over)


async def _between(store: Store, m: Match, target: int) -> tuple[list[Entry], list[Entry]]:
    """The commits that only the head stands on, and those that only the target does."""
    ours, theirs = m.desk.head, target
    dropped: list[Entry] = []
    restored: list[Entry] = []
    async for entry, _ in store.log.backwards(m):
        if ours == theirs:
            break
        if entry.number == ours:
            dropped.insert(0, entry)
            ours = entry.parent
        elif entry.number == theirs:
            restored.insert(0, entry)
            theirs = entry.parent
    return dropped, restored


def prepare_branch(m: Match) -> bool:
    """Before the head leaves its branch. Says whether the game was over."""
    if m.desk.held:
        posting.flush(m)
    keys.retire_revealed(m)
    return m.over


def settle_branch(
    m: Match, replaced: Sequence[Entry], lost: Sequence[Entry], note: int, *, was_over: bool
) -> None:
    """After the head has left `replaced`: marks their posts, and calls whoever lost a move."""
    desk, numbers = m.desk, [entry.number for entry in replaced]
    m.changes.replaced.append((numbers, note))
    for member in desk.members.values():
        member.inbox = [mail for mail in member.inbox if mail.entry not in numbers]
    for seat, chair in desk.chairs.items():
        chair.stamp, chair.lapsed_turn = note, None
        if any(entry.seat == seat for entry in lost):
            _give_turn_back(m, seat, note)
    desk.undoable = 0
    if was_over and not m.over:
        posting.note(m, "The game is open again. Its secrets have been out, so decks and hands may be known.")
    seating.reseat(m)
    keys.follow_round(m)
    automatic.mark_human(m)
    clocks.restart(m)
    posting.flush(m)
    post = m.changes.posts[-1]
    losers = (entry.person for entry in lost if entry.by in ("player", "queue") and entry.person != m.actor)
    post.called = list(dict.fromkeys(losers))
    post.ping = [person for person in post.called if clocks.end_of_quiet(m, person) is None]


def _give_turn_back(m: Match, seat: SeatId, note: int) -> None:
    """Neither a stand-in nor a queue may play the turn again before its player can."""
    chair = m.desk.chairs[seat]
    chair.misses = 0
    if chair.queued and chair.person:
        m.send_mail(
            chair.person, note, text("The game went back, so your queued turn was dropped: {}", chair.queued)
        )
    chair.queued = None
