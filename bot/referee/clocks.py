"""Who owes what by when. Times are on the game clock, which stands still while the bot is down."""

from bot.referee import times
from bot.store.match import Match
from bot.store.records import Clock, PersonId, Preferences
from rules.engine import SeatId

QUIET_TURN_SECONDS = 15 * 60
LAST_SHARE = 0.25  # Of the pace: when the reminder comes, and the least that a blocked player is left.


def preferences(m: Match, person: PersonId) -> Preferences:
    return m.people[person].preferences if person else Preferences()


def running(m: Match) -> list[Clock]:
    by_seat = {clock.seat: clock for clock in m.desk.clocks if clock.running}
    return [by_seat[seat] for seat in m.waiting() if seat in by_seat]


def turn_key(m: Match) -> str:
    shared = m.ruleset.shared_clock(m.game)
    return f"shared {shared}" if shared else f"turn {m.game.position.turns}"


def wind(m: Match) -> None:
    """Starts a clock for each thing newly owed, and drops those that are settled."""
    game, waiting = m.game, m.waiting()
    if not waiting:
        m.desk.clocks = []
        return
    turn = turn_key(m)
    open_keys = [turn, *(f"question {question.id}" for question in game.position.questions)]
    m.desk.clocks = [clock for clock in m.desk.clocks if clock.key in open_keys]
    owed = {seat: f"question {q.id}" if (q := game.question_for(seat)) else turn for seat in waiting}
    for seat, key in owed.items():
        if not any((clock.seat, clock.key) == (seat, key) for clock in m.desk.clocks):
            dues = (clock.due for clock in m.desk.clocks if clock.key == key)
            due = next(dues, None) or _after(m, 1)
            m.desk.clocks.append(Clock(seat, key, m.desk.entries, m.clock, due, running=False))
    for clock in m.desk.clocks:
        now_running = owed.get(clock.seat) == clock.key
        if now_running and not clock.running and clock.due is not None:
            clock.due = max(clock.due, _after(m, LAST_SHARE) or 0)
        clock.running = now_running
        _watch_for_quiet(m, clock)


def restart(m: Match, seat: SeatId | None = None) -> None:
    """Gives a full allowance and a new ping, to one seat or to all."""
    for clock in m.desk.clocks:
        if seat in (None, clock.seat):
            clock.started, clock.due, clock.quiet_at, clock.ping_at = m.clock, _after(m, 1), None, None
            clock.pinged = clock.reminded = False


def _after(m: Match, share: float) -> float | None:
    pace = m.desk.pace
    if pace.seconds is None:
        return None
    return times.add_time(m.now, pace.seconds * share, weekends=pace.weekends) - m.lost


def _watch_for_quiet(m: Match, clock: Clock) -> None:
    stamp = m.desk.chairs[clock.seat].stamp
    has_moved = clock.running and stamp > clock.since_entry and not m.game.question_for(clock.seat)
    if not has_moved or not m.ruleset.only_optional_left(m.game, clock.seat):
        clock.quiet_at = None
    elif clock.quiet_at is None or m.actor == m.person_at(clock.seat):
        clock.quiet_at = m.clock + QUIET_TURN_SECONDS


def deadline(m: Match, clock: Clock) -> float | None:
    if clock.due is None or m.desk.paused:
        return None
    wishes = preferences(m, m.person_at(clock.seat))
    if wishes.cover == "wait" and wishes.away_until - m.lost > clock.started:
        pace = m.desk.pace
        return max(
            clock.due, times.add_time(wishes.away_until, pace.seconds or 0, weekends=pace.weekends) - m.lost
        )
    return clock.due


def end_of_quiet(m: Match, person: PersonId) -> float | None:
    quiet = preferences(m, person).quiet
    hours = quiet and times.quiet_around(quiet, m.now)
    return hours[1] - m.lost if hours else None


def reminder_time(m: Match, clock: Clock) -> float | None:
    person, due = m.person_at(clock.seat), deadline(m, clock)
    wishes = preferences(m, person)
    if clock.reminded or due is None or not person or wishes.reminders == "off":
        return None
    at = due - (m.desk.pace.seconds or 0) * LAST_SHARE
    if wishes.quiet and (hours := times.quiet_around(wishes.quiet, at + m.lost)):
        before, after = hours[0] - m.lost - 60, hours[1] - m.lost
        return after if after < due else before if before > clock.started else None
    return at


def next_alarm(m: Match) -> float | None:
    if m.desk.paused:
        return None
    alarms = [
        alarm
        for clock in running(m)
        for alarm in (deadline(m, clock), reminder_time(m, clock), clock.quiet_at, clock.ping_at)
        if alarm is not None
    ]
    return min(alarms, default=None)
