"""Moves that no player makes: defaults, stand-ins, queued turns and quiet endings."""

from collections.abc import Awaitable

from bot.planner.planner import Planner
from bot.referee import advice, faults, moves, phase_calls, posting, queued_turns, rooms, silence
from bot.referee.timing import clocks, phase_clock
from bot.store.loaded_game import LoadedGame
from bot.store.records import Clock, Lapse, MadeBy, Post
from rules.engine import GM, Order, Phase, SeatId, Stream, UserText, legal, runner, text
from rules.engine.text import Moment, Who

MISSES_BEFORE_STAND_IN = 2
MOST_MOVES_AT_ONCE = 200  # The rest follow at the next tick, so that no command waits long.
MOST_PLANNED_AT_ONCE = 30  # Likewise, where ticks come by themselves.
PLANNED = ("stand-in", "queue", "missed", "hurried")
MOST_TURNS_COVERED = 100  # A pause for games whose rounds do not advance.
MOST_MOVES_IN_A_PHASE = 50  # By one stand-in, whatever its ruleset wants.


def is_covered(game: LoadedGame, seat: SeatId) -> bool:
    """Whether a stand-in has a person's seat, or an open one, for now."""
    wishes = clocks.preferences(game, game.person_at(seat))
    away = wishes.cover == "stand-in" and wishes.away_until > game.now
    return away or game.meta.seats[seat].misses >= MISSES_BEFORE_STAND_IN


def _has_lapsed(game: LoadedGame, seat: SeatId) -> bool:
    """One missed deadline covers all that a seat owes in that turn."""
    assignment, question = game.meta.seats[seat], game.current.question_for(seat)
    owes = assignment.lapsed_own_turn or (question is not None and question.ask.blocking)
    return assignment.lapsed_turn == game.current.position.turns and seat in game.waiting() and owes


def _is_left_to_planner(game: LoadedGame, seat: SeatId) -> bool:
    return game.meta.seats[seat].planner_round == game.current.round and queued_turns.owes_own_move(
        game, seat
    )


def next_seat(game: LoadedGame) -> tuple[SeatId, MadeBy] | None:
    if game.paused:
        return None
    if phase := game.phase:
        return _next_in_phase(game, phase)
    for seat in game.waiting():
        assignment = game.meta.seats[seat]
        if queued_turns.is_due(game, seat) or _is_left_to_planner(game, seat):
            return seat, "queue"
        if assignment.bot or is_covered(game, seat):
            return seat, "stand-in"
        if _has_lapsed(game, seat):
            return seat, assignment.lapsed_by
    return None


def _next_in_phase(game: LoadedGame, phase: Phase) -> tuple[SeatId, MadeBy] | None:
    """`GM` stands for the phase's own end."""
    if phase.is_over:
        return GM, "quiet"
    g, seats, clock = game.current, game.meta.seats, phase_clock.wind(game)
    made = clock.stand_in_moves if clock else {}
    for seat in (seated.id for seated in g.seats):
        is_played = seats[seat].bot or is_covered(game, seat)
        if is_played and g.question_for(seat):
            return seat, "stand-in"
        may_move = is_played and not g.blocked and made.get(seat, 0) < MOST_MOVES_IN_A_PHASE
        if may_move and game.ruleset.wants_to_move(g, seat):
            return seat, "stand-in"
    only_bots = all(seats[seat.id].bot or silence.why_silent(game, seat.id) for seat in g.seats)
    return (GM, "quiet") if only_bots and not game.ruleset.is_endless(g) else None


async def end_phase(game: LoadedGame, by: MadeBy) -> None:
    assert game.phase
    moves.commit(game, GM, runner.EndPhase(game.phase.name), by=by)


async def play_on(planner: Planner, game: LoadedGame) -> None:
    has_ticks = not game.frontend.capabilities.posts_with_reply
    for _ in range(MOST_PLANNED_AT_ONCE if has_ticks and game.ruleset.has_plans else MOST_MOVES_AT_ONCE):
        if _pause_if_deserted(game) or not (found := next_seat(game)):
            return
        seat, by = found
        if seat == GM and game.phase:
            await _guarded(game, seat, end_phase(game, by))
            continue
        is_queued = by == "queue" and not _is_left_to_planner(game, seat)
        play = queued_turns.play(planner, game, seat) if is_queued else _play_for(planner, game, seat, by)
        await _guarded(game, seat, play)


async def _guarded(game: LoadedGame, seat: SeatId, play: Awaitable[None]) -> None:
    """A fault here must not undo the player's move that came before it, nor come round again."""
    try:
        await play
    except faults.CAUGHT as error:
        game.drop_unsaved_move()
        game.meta.paused = "fault"
        posting.announce(
            game,
            "**Paused** The automatic move for {} failed (reference {}). "
            "The GM can use `/gm act` or `/gm rewind`, then `/gm resume`.",
            game.current.seat(seat),
            faults.record(error, "an automatic move"),
        )
        posting.call_gm(game, "The game is paused, and needs its GM.")


async def _play_for(planner: Planner, game: LoadedGame, seat: SeatId, by: MadeBy) -> None:
    seen, turns = game.seen_by(seat), game.current.position.turns
    remark, ends_turn = "", False
    if by == "quiet":
        orders = [Order("done")]
    elif by in PLANNED and game.ruleset.has_stand_in:
        luck = _luck(game, seat)
        if found := await advice.planned(planner, game, seat):
            orders, ends_turn = found[0].orders, found[0].ends_turn
        else:
            orders = [legal.sensible_move(seen, seat, luck)]
        if game.meta.seats[seat].bot and game.meta.narration:  # Nobody's words are put in a player's mouth.
            deed = next((each for each in reversed(orders) if not each.if_legal), orders[0])
            remark = game.ruleset.remark(seen, seat, deed, luck)
    else:
        orders, by = [legal.default_move(seen, seat)], "deadline" if by == "stand-in" else by
    nobody_plays = all(
        assignment.bot or not game.people_at(other)
        for other, assignment in game.meta.seats.items()
        if other != GM
    )
    if clock := phase_clock.wind(game):
        clock.stand_in_moves[seat] = clock.stand_in_moves.get(seat, 0) + 1
    moves.move(
        game, seat, orders, ends_turn=ends_turn, by=by, say=UserText.builtin(remark) if remark else None
    )
    if clock:  # A phase ends by its deadline, whoever plays.
        return
    if by not in ("quiet", "skip", "queue", "hurried") and (nobody_plays or not game.meta.seats[seat].bot):
        game.here.turns_covered = max(1, game.here.turns_covered + game.current.position.turns - turns)


def _luck(game: LoadedGame, seat: SeatId) -> Stream:
    meta = game.meta
    if meta.phase:  # The log's length counts hidden moves, and must not sway a public one.
        return Stream(meta.counters.key(f"stand-in {seat} {meta.phase.name} {meta.seats[seat].stamp}"))
    return Stream(meta.counters.key("stand-ins"), meta.entries - meta.numbers_skipped)


def pause_if_unavailable(game: LoadedGame) -> None:
    """Nobody can move, so nobody may miss a deadline, now or on the day that the game is mended."""
    if game.unavailable and game.current.started and not (game.over or game.meta.paused):
        game.meta.paused = "fault"
        posting.announce(
            game, "**Paused** {} Once it is mended, `/gm resume` goes on.", str(game.unavailable)
        )
        posting.call_gm(game, "The game is paused, and needs its GM.")


def _pause_if_deserted(game: LoadedGame) -> bool:
    here = game.here
    if game.paused or game.over or not here.turns_covered:
        return False
    if game.current.round <= here.last_human_round + 1 and here.turns_covered < MOST_TURNS_COVERED:
        return False
    here.paused = "idle"
    clocks.renew(game, here.clocks)
    posting.announce(
        game,
        "**Paused** Nobody has played for a whole round. Any player's `/turn` resumes the game, as does `/gm resume`.",
    )
    return True


async def apply_default(planner: Planner, game: LoadedGame, seat: SeatId, by: Lapse) -> None:
    """Answers the seat's question, and plays out its turn if the turn is its own."""
    question, assignment = game.current.question_for(seat), game.meta.seats[seat]
    if game.phase:
        if question or game.ruleset.wants_to_move(game.current, seat):
            await _play_for(planner, game, seat, by)
        return
    if not question or question.ask.blocking:
        assignment.lapsed_own_turn = not question or list(game.ruleset.turn_of(game.current)) == [seat]
        assignment.lapsed_turn, assignment.lapsed_by = game.current.position.turns, by
    await _play_for(planner, game, seat, by)
    for _ in range(MOST_MOVES_AT_ONCE):
        if not _has_lapsed(game, seat):
            return
        await _play_for(planner, game, seat, by)


async def ring_alarms(planner: Planner, game: LoadedGame) -> None:
    rung: list[Clock] = []
    while not game.paused and (clock := next((c for c in clocks.running(game) if c not in rung), None)):
        rung.append(clock)
        due = clocks.deadline(game, clock)
        if clock.quiet_at is not None and min(clock.quiet_at, due or clock.quiet_at) <= game.clock:
            await _guarded(game, clock.seat, _end_quiet_wait(planner, game, clock))
        elif due is not None and due <= game.clock:
            await _guarded(game, clock.seat, _miss_deadline(planner, game, clock))
        else:
            continue
        await play_on(planner, game)
        clocks.wind(game)
    if not game.paused:
        _remind(game)
    if game.phase and not game.room:
        if (due := phase_clock.deadline(game)) is not None and due <= game.clock:
            await _guarded(game, GM, end_phase(game, "deadline"))
        else:
            phase_calls.ring(game)


async def _end_quiet_wait(planner: Planner, game: LoadedGame, clock: Clock) -> None:
    if clock.hurried:
        await apply_default(planner, game, clock.seat, "hurried")
    else:
        await _play_for(planner, game, clock.seat, "quiet")


async def _miss_deadline(planner: Planner, game: LoadedGame, clock: Clock) -> None:
    seat, assignment = clock.seat, game.meta.seats[clock.seat]
    is_same_miss = game.rooms and assignment.misses and clock.since_entry <= assignment.missed_entry
    counts = not (is_same_miss or game.phase)
    assignment.misses += counts
    if counts and game.rooms:
        assignment.missed_entry = game.meta.entries
    if counts and assignment.misses == MISSES_BEFORE_STAND_IN:
        posting.note(
            game,
            "{} has missed two deadlines running, so {} until its player is back. `/turn` takes it back.",
            game.current.seat(seat),
            "a stand-in plays the seat" if game.ruleset.has_stand_in else "the seat is skipped",
        )
    await apply_default(planner, game, seat, "missed" if game.meta.planner_plays_missed else "deadline")


def _remind(game: LoadedGame) -> None:
    for clock in clocks.running(game):
        at = clocks.reminder_time(game, clock)
        reminds = at is not None and at <= game.clock
        if not reminds and (clock.ping_at is None or clock.ping_at > game.clock):
            continue
        clock.reminded, clock.ping_at = clock.reminded or reminds, None
        person = posting.awaited(game, clock.seat).person
        due = clocks.time_up(game, clock)
        what = (
            "The planner moves"
            if clock.hurried or game.meta.planner_plays_missed
            else "The default move is made"
        )
        by_when = text(" {} {}.", what, Moment(int(due + game.lost))) if due else ""
        line = text(
            "**Reminder** The game is waiting for {} ({}).{}",
            game.current.seat(clock.seat),
            Who(person),
            by_when,
        )
        if clocks.preferences(game, person).reminders == "dm":
            fallback = text("Something waits for you in `/turn`.") if game.room_audience else line
            posting.direct(game, person, [line], fallback=fallback)
        elif person:
            rooms.send(game, Post(lines=[line], called=[person], ping=[person], buttons="turn"))


def awaits_return(game: LoadedGame) -> bool:
    """Whether the actor's mere presence is news: a stand-in has their seat, or the game paused for want of players."""
    seat = game.seat_of(game.actor)
    if not seat or game.over or (seat == GM and not game.current.has_gm):
        return False
    if game.paused == "idle":
        return any(assignment.person for assignment in game.meta.seats.values())
    return game.meta.seats[seat].misses >= MISSES_BEFORE_STAND_IN


def welcome_back(game: LoadedGame, seat: SeatId) -> None:
    """A player's own command takes the seat back from a stand-in, and ends a pause for want of players."""
    assignment = game.meta.seats[seat]
    if assignment.misses >= MISSES_BEFORE_STAND_IN:
        posting.note(game, "{} is back, and plays {} again.", Who(game.actor), game.current.seat(seat))
    assignment.misses = 0
    if game.paused == "idle":
        _resume_here(game)
        posting.note(game, "{} resumes the game.", Who(game.actor))
    mark_human(game)


def mark_human(game: LoadedGame) -> None:
    game.here.last_human_round, game.here.turns_covered = game.current.round, 0


def resume(game: LoadedGame) -> None:
    for _ in game.each_room():
        _resume_here(game)


def _resume_here(game: LoadedGame) -> None:
    if game.here.paused == "idle":
        for assignment in game.meta.seats.values():
            assignment.misses = 0
    game.here.paused = ""
    mark_human(game)
    clocks.renew(game, game.here.clocks)
