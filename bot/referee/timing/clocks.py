"""Who owes what by when. Times are on the game clock, which stands still while the bot is down."""

from bot.referee.timing import times
from bot.store.loaded_game import LoadedGame
from bot.store.records import Clock, PersonId, Preferences
from rules.engine import SeatId

QUIET_TURN_SECONDS = 15 * 60
LAST_SHARE = 0.25  # Of the pace: when the reminder comes, and the least that a blocked player is left.


def preferences(game: LoadedGame, person: PersonId) -> Preferences:
    return game.people[person].preferences if person else Preferences()


def everywhere(game: LoadedGame) -> list[Clock]:
    return [*game.meta.clocks, *(clock for room in game.meta.rooms.values() for clock in room.clocks)]


def running(game: LoadedGame) -> list[Clock]:
    by_seat = {clock.seat: clock for clock in game.here.clocks if clock.running}
    return [by_seat[seat] for seat in game.waiting() if seat in by_seat]


def turn_key(game: LoadedGame) -> str:
    shared = game.ruleset.shared_clock(game.current)
    return f"shared {shared}" if shared else f"turn {game.current.position.turns}"


def wind(game: LoadedGame) -> None:
    """Starts a clock for each thing newly owed, and drops those that are settled."""
    g, waiting = game.current, game.waiting()
    if game.phase:  # Its own clock stands for all but questions.
        waiting = [seat for seat in waiting if g.question_for(seat)]
    if not waiting:
        game.here.clocks = []
        return
    turn = turn_key(game)
    open_keys = [turn, *(f"question {question.id}" for question in g.questions)]
    game.here.clocks = [clock for clock in game.here.clocks if clock.key in open_keys]
    owed = {seat: f"question {q.id}" if (q := g.question_for(seat)) else turn for seat in waiting}
    for seat, key in owed.items():
        if not any((clock.seat, clock.key) == (seat, key) for clock in game.here.clocks):
            dues = (clock.due for clock in game.here.clocks if clock.key == key)
            due = next(dues, None) or _after(game, 1)
            game.here.clocks.append(Clock(seat, key, game.meta.entries, game.clock, due, running=False))
    for clock in game.here.clocks:
        now_running = owed.get(clock.seat) == clock.key
        if now_running and not clock.running and clock.due is not None:
            clock.due = max(clock.due, _after(game, LAST_SHARE) or 0)
        clock.running = now_running
        _watch_for_quiet(game, clock)


def restart(game: LoadedGame, seat: SeatId | None = None) -> None:
    """Gives a full allowance and a new ping, to one seat or to all: in this room, or from the main one in all."""
    found = game.here.clocks if game.room else everywhere(game)
    renew(game, [clock for clock in found if seat in (None, clock.seat)])
    if not seat:
        game.meta.phase = None


def renew(game: LoadedGame, found: list[Clock]) -> None:
    for clock in found:
        clock.started, clock.due, clock.quiet_at, clock.ping_at = game.clock, _after(game, 1), None, None
        clock.pinged = clock.reminded = False


def pass_on(game: LoadedGame, seat: SeatId, leaving: PersonId, arriving: PersonId) -> None:
    """For players who come and go as they please. Only a newcomer gains time by it, and only once."""
    if phase := game.meta.phase:
        phase.called = [other for other in phase.called if other != seat]
    for clock in everywhere(game):
        if clock.seat == seat:
            clock.pinged, clock.quiet_at, clock.ping_at = False, None, None
            clock.left_by += [leaving] if leaving and leaving not in clock.left_by else []
            if arriving and arriving not in clock.left_by and not clock.renewed:
                clock.started, clock.due, clock.reminded, clock.renewed = (
                    game.clock,
                    _after(game, 1),
                    False,
                    True,
                )


def _after(game: LoadedGame, share: float) -> float | None:
    pace = game.meta.pace
    if pace.seconds is None:
        return None
    return times.add_time(game.now, pace.seconds * share, weekends=pace.weekends) - game.lost


def _watch_for_quiet(game: LoadedGame, clock: Clock) -> None:
    stamp = game.meta.seats[clock.seat].stamp
    has_moved = clock.running and stamp > clock.since_entry and not game.current.question_for(clock.seat)
    may_end = has_moved and game.ruleset.only_optional_left(game.current, clock.seat)
    clock.hurried = clock.running and not may_end and game.ruleset.holds_up(game.current, clock.seat)
    if not (may_end or clock.hurried):
        clock.quiet_at = None
    elif clock.quiet_at is None or game.actor == game.person_at(clock.seat):
        clock.quiet_at = game.clock + QUIET_TURN_SECONDS


def deadline(game: LoadedGame, clock: Clock) -> float | None:
    if clock.due is None or game.paused:
        return None
    wishes = preferences(game, game.person_at(clock.seat))
    if wishes.cover == "wait" and wishes.away_until - game.lost > clock.started:
        pace = game.meta.pace
        return max(
            clock.due,
            times.add_time(wishes.away_until, pace.seconds or 0, weekends=pace.weekends) - game.lost,
        )
    return clock.due


def time_up(game: LoadedGame, clock: Clock) -> float | None:
    """The time to tell players: the deadline, or sooner for a seat that holds the others up."""
    due = deadline(game, clock)
    if not clock.hurried or clock.quiet_at is None or game.paused:
        return due
    return min(clock.quiet_at, due or clock.quiet_at)


def end_of_quiet(game: LoadedGame, person: PersonId) -> float | None:
    quiet = preferences(game, person).quiet
    hours = quiet and times.quiet_around(quiet, game.now)
    return hours[1] - game.lost if hours else None


def reminder_time(game: LoadedGame, clock: Clock) -> float | None:
    person, due = game.person_at(clock.seat), deadline(game, clock)
    if clock.reminded or due is None:
        return None
    return fitting_time(game, person, due - (game.meta.pace.seconds or 0) * LAST_SHARE, clock.started, due)


def fitting_time(game: LoadedGame, person: PersonId, at: float, started: float, due: float) -> float | None:
    """When someone gets a reminder that is meant for `at`, if at all."""
    wishes = preferences(game, person)
    if not person or wishes.reminders == "off":
        return None
    if wishes.quiet and (hours := times.quiet_around(wishes.quiet, at + game.lost)):
        before, after = hours[0] - game.lost - 60, hours[1] - game.lost
        return after if after < due else before if before > started else None
    return at


def next_alarm(game: LoadedGame) -> float | None:
    if game.paused:
        return None
    alarms = [
        alarm
        for clock in running(game)
        for alarm in (deadline(game, clock), reminder_time(game, clock), clock.quiet_at, clock.ping_at)
        if alarm is not None
    ]
    return min(alarms, default=None)
