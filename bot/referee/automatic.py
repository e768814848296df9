"""Moves that no player makes: defaults, stand-ins, queued turns and quiet endings."""

from collections.abc import Callable
from typing import Literal

from bot.referee import clocks, faults, moves, posting
from bot.store.match import Match
from bot.store.records import Clock, MadeBy, Post
from rules.engine import GM, Order, Refusal, SeatId, Stream, legal, orders, text
from rules.engine.text import Moment, Who

MISSES_BEFORE_STAND_IN = 2
MOST_MOVES_AT_ONCE = 200  # The rest follow at the next tick, so that no command waits long.
MOST_TURNS_COVERED = 100  # A pause for games whose rounds do not advance.


def is_covered(m: Match, seat: SeatId) -> bool:
    """Whether a stand-in has a person's seat, or an open one, for now."""
    wishes = clocks.preferences(m, m.person_at(seat))
    away = wishes.cover == "stand-in" and wishes.away_until > m.now
    return away or m.desk.chairs[seat].misses >= MISSES_BEFORE_STAND_IN


def _has_lapsed(m: Match, seat: SeatId) -> bool:
    """One missed deadline covers all that a seat owes in that turn."""
    chair, question = m.desk.chairs[seat], m.game.question_for(seat)
    owes = chair.lapsed_own_turn or (question is not None and question.ask.blocking)
    return chair.lapsed_turn == m.game.position.turns and seat in m.waiting() and owes


def next_seat(m: Match) -> tuple[SeatId, MadeBy] | None:
    if m.desk.paused:
        return None
    for seat in m.waiting():
        chair = m.desk.chairs[seat]
        if chair.queued and chair.queued_during != clocks.turn_key(m) and not m.game.question_for(seat):
            return seat, "queue"
        if chair.bot or is_covered(m, seat):
            return seat, "stand-in"
        if _has_lapsed(m, seat):
            return seat, chair.lapsed_by
    return None


def play_on(m: Match) -> None:
    for _ in range(MOST_MOVES_AT_ONCE):
        if _pause_if_deserted(m) or not (found := next_seat(m)):
            return
        seat, by = found
        _guarded(m, _run_queued if by == "queue" else _play_for, seat, by)


def _guarded(m: Match, play: Callable[[Match, SeatId, MadeBy], None], seat: SeatId, by: MadeBy) -> None:
    """A fault here must not undo the player's move that came before it, nor come round again."""
    try:
        play(m, seat, by)
    except Exception as error:
        m.use_state(m.state, m.game.content)
        m.desk.paused = "fault"
        posting.announce(
            m,
            "**Paused** The automatic move for {} failed (reference {}). "
            "The GM can use `/gm act` or `/gm rewind`, then `/gm resume`.",
            m.game.seat(seat),
            faults.record(error, "an automatic move"),
        )
        m.changes.posts[-1].called = m.changes.posts[-1].ping = m.desk.gms[:1]


def _play_for(m: Match, seat: SeatId, by: MadeBy) -> None:
    seen, turns = m.seen_by(seat), m.game.position.turns
    if by == "quiet":
        choice = Order("done")
    elif by == "stand-in" and m.ruleset.has_stand_in:
        choice = legal.sensible_move(seen, seat, Stream(m.desk.counters.key("stand-ins"), m.desk.entries))
    else:
        choice, by = legal.default_move(seen, seat), "deadline" if by == "stand-in" else by
    nobody_plays = all(
        chair.bot or not m.people_at(other) for other, chair in m.desk.chairs.items() if other != GM
    )
    moves.move(m, seat, [choice], by=by)
    if by not in ("quiet", "skip") and (nobody_plays or not m.desk.chairs[seat].bot):
        m.desk.turns_covered = max(1, m.desk.turns_covered + m.game.position.turns - turns)


def _run_queued(m: Match, seat: SeatId, by: MadeBy) -> None:
    chair, person = m.desk.chairs[seat], m.person_at(seat)
    line, chair.queued = chair.queued or "", None
    try:
        parsed, ends_turn = orders.read_line(m.seen_by(seat), seat, line)
        stopped = moves.move(m, seat, parsed, ends_turn=ends_turn, by=by).stopped
    except Refusal as refusal:
        m.use_state(m.state, m.game.content)
        m.send_mail(person, m.desk.entries, text("Your queued turn did not run: {}", str(refusal)))
        stopped = True
    if stopped:
        posting.announce(m, "{} has a queued turn that no longer fits. `/turn` says why.", m.game.seat(seat))
        clocks.restart(m, seat)


def _pause_if_deserted(m: Match) -> bool:
    desk = m.desk
    if desk.paused or m.over or not desk.turns_covered:
        return False
    if m.game.round <= desk.last_human_round + 1 and desk.turns_covered < MOST_TURNS_COVERED:
        return False
    desk.paused = "idle"
    clocks.restart(m)
    posting.announce(
        m,
        "**Paused** Nobody has played for a whole round. Any player's `/turn` resumes the game, as does `/gm resume`.",
    )
    return True


def apply_default(m: Match, seat: SeatId, by: Literal["deadline", "skip"]) -> None:
    """Answers the seat's question, and plays out its turn if the turn is its own."""
    question, chair = m.game.question_for(seat), m.desk.chairs[seat]
    if not question or question.ask.blocking:
        chair.lapsed_own_turn = not question or list(m.ruleset.turn_of(m.game)) == [seat]
        chair.lapsed_turn, chair.lapsed_by = m.game.position.turns, by
    _play_for(m, seat, by)
    for _ in range(MOST_MOVES_AT_ONCE):
        if not _has_lapsed(m, seat):
            return
        _play_for(m, seat, by)


def ring_alarms(m: Match) -> None:
    rung: list[Clock] = []
    while not m.desk.paused and (clock := next((c for c in clocks.running(m) if c not in rung), None)):
        rung.append(clock)
        due = clocks.deadline(m, clock)
        if clock.quiet_at is not None and min(clock.quiet_at, due or clock.quiet_at) <= m.clock:
            _guarded(m, _play_for, clock.seat, "quiet")
        elif due is not None and due <= m.clock:
            _guarded(m, _miss_deadline, clock.seat, "deadline")
        else:
            continue
        play_on(m)
        clocks.wind(m)
    if not m.desk.paused:
        _remind(m)


def _miss_deadline(m: Match, seat: SeatId, by: MadeBy) -> None:
    chair = m.desk.chairs[seat]
    chair.misses += 1
    if chair.misses == MISSES_BEFORE_STAND_IN:
        posting.note(
            m,
            "{} has missed two deadlines running, so {} until its player is back. `/turn` takes it back.",
            m.game.seat(seat),
            "a stand-in plays the seat" if m.ruleset.has_stand_in else "the seat is skipped",
        )
    apply_default(m, seat, "deadline")


def _remind(m: Match) -> None:
    for clock in clocks.running(m):
        at, due = clocks.reminder_time(m, clock), clocks.deadline(m, clock)
        reminds = at is not None and at <= m.clock
        if not reminds and (clock.ping_at is None or clock.ping_at > m.clock):
            continue
        clock.reminded, clock.ping_at = clock.reminded or reminds, None
        person = posting.awaited(m, clock.seat).person
        by_when = text(" The default move is made {}.", Moment(int(due + m.lost))) if due else ""
        line = text(
            "**Reminder** The game is waiting for {} ({}).{}", m.game.seat(clock.seat), Who(person), by_when
        )
        if clocks.preferences(m, person).reminders == "dm":
            posting.direct(m, person, [line], fallback=line)
        elif person:
            m.changes.posts.append(Post(lines=[line], called=[person], ping=[person], buttons="turn"))


def awaits_return(m: Match) -> bool:
    """Whether the actor's mere presence is news: a stand-in has their seat, or the game paused for want of players."""
    seat = m.seat_of(m.actor)
    if not seat or m.over or (seat == GM and not m.game.has_gm):
        return False
    if m.desk.paused == "idle":
        return any(chair.person for chair in m.desk.chairs.values())
    return m.desk.chairs[seat].misses >= MISSES_BEFORE_STAND_IN


def welcome_back(m: Match, seat: SeatId) -> None:
    """A player's own command takes the seat back from a stand-in, and ends a pause for want of players."""
    chair = m.desk.chairs[seat]
    if chair.misses >= MISSES_BEFORE_STAND_IN:
        posting.note(m, "{} is back, and plays {} again.", Who(m.actor), m.game.seat(seat))
    chair.misses = 0
    if m.desk.paused == "idle":
        resume(m)
        posting.note(m, "{} resumes the game.", Who(m.actor))
    mark_human(m)


def mark_human(m: Match) -> None:
    m.desk.last_human_round, m.desk.turns_covered = m.game.round, 0


def resume(m: Match) -> None:
    if m.desk.paused == "idle":
        for chair in m.desk.chairs.values():
            chair.misses = 0
    m.desk.paused = ""
    mark_human(m)
    clocks.restart(m)
