"""The one deadline of a phase, and when each of its players is reminded."""

from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from bot.referee.timing import times
from bot.referee.timing.zones import zone_named
from bot.store.loaded_game import LoadedGame
from bot.store.records import FixedHour, Pace, PhaseClock
from rules.engine import AnyRuleset

LAST_SHARE = 0.25  # Of a phase: when the reminder comes, and the least that a pause leaves.
MOST_CUT = 6 * times.HOUR  # From a phase, to meet the fixed hour. Never more than its last share.
GRACE = times.HOUR  # Lost time that is not worth a whole day more.


def usual_lengths(ruleset: AnyRuleset) -> dict[str, int]:
    return {kind: round(hours * times.HOUR) for kind, hours in ruleset.phase_hours.items()}


def read_pace(ruleset: AnyRuleset, typed: str, current: Pace) -> Pace:
    """With phases, a length is that of the first kind, and the others keep in proportion. `daily` is as usual."""
    pace, usual = times.read_pace(typed, current), usual_lengths(ruleset)
    if not usual:
        return pace
    given = times.read_pace(typed, Pace(None)).seconds
    if not given or (given == times.PACES["daily"] and "daily" in typed.casefold()):
        return replace(pace, phases=usual if given else pace.phases or usual)
    first = next(iter(usual.values()))
    return replace(
        pace, phases={kind: max(given * each // first, times.MINUTE) for kind, each in usual.items()}
    )


def next_hour(ends: FixedHour, earliest: float, *, weekends: bool) -> float:
    """The first moment from `earliest` on at which the zone's clocks show that hour."""
    local = datetime.fromtimestamp(earliest, zone_named(ends.zone))
    local = local.replace(hour=ends.minutes // 60, minute=ends.minutes % 60, second=0, microsecond=0, fold=0)
    while local.timestamp() < earliest or (not weekends and local.astimezone(UTC).weekday() >= 5):
        local += timedelta(days=1)  # By the wall clock, so across daylight saving too.
    return local.timestamp()


def length(game: LoadedGame) -> int | None:
    pace, phase = game.meta.pace, game.phase
    if not phase or pace.seconds is None:
        return None
    return pace.phases.get(phase.kind) or usual_lengths(game.ruleset)[phase.kind]


def _after(game: LoadedGame, seconds: float, may_cut: float) -> float:
    pace = game.meta.pace
    if not pace.ends:
        return times.add_time(game.now, seconds, weekends=pace.weekends) - game.lost
    earliest = times.add_time(game.now, seconds - may_cut, weekends=pace.weekends)
    return next_hour(pace.ends, earliest, weekends=pace.weekends) - game.lost


def wind(game: LoadedGame) -> PhaseClock | None:
    """Starts the clock of a new phase, and stops or starts it as the game is paused or resumed."""
    meta, phase, seconds = game.meta, game.phase, length(game)
    if not phase:
        meta.phase = None
        return None
    if not meta.phase or meta.phase.name != phase.name:
        due = _after(game, seconds, min(seconds * LAST_SHARE, MOST_CUT)) if seconds else None
        meta.phase = PhaseClock(phase.name, game.clock, due, game.lost)
    clock = meta.phase
    if clock.due is not None and seconds:
        if game.paused and clock.left is None:
            clock.left = _time_left(game, clock.due)
        elif not game.paused and clock.left is not None:
            left = max(clock.left, seconds * LAST_SHARE)
            clock.due, clock.left = _after(game, left, min(left * LAST_SHARE, GRACE)), None
            clock.announced, clock.called = False, []
        else:
            clock.due = _on_the_hour(game, clock.due, game.lost - clock.lost)
        clock.lost = game.lost
    return clock


def _time_left(game: LoadedGame, due: float) -> float:
    """Without the weekends that do not count."""
    left, moment, end = 0.0, game.now, due + game.lost
    while moment < end:
        until = min((moment // times.DAY + 1) * times.DAY, end)
        counts = game.meta.pace.weekends or datetime.fromtimestamp(moment, UTC).weekday() < 5
        left, moment = left + (until - moment) * counts, until
    return left


def _on_the_hour(game: LoadedGame, due: float, lost: float) -> float:
    """Lost time has put the deadline off. A little is taken back unless the end is near, and much adds a day."""
    pace = game.meta.pace
    if not pace.ends or not lost:
        return due
    if abs(lost) > GRACE:
        earliest = max(due + game.lost - GRACE, game.now)
        return next_hour(pace.ends, earliest, weekends=pace.weekends) - game.lost
    return due - lost if due - lost - game.clock >= lost else due


def deadline(game: LoadedGame) -> float | None:
    """On the game clock."""
    clock = game.meta.phase
    if not (clock and game.phase) or clock.due is None or game.paused:
        return None
    return _on_the_hour(game, clock.due, game.lost - clock.lost)


def shown_deadline(game: LoadedGame) -> int | None:
    return round(due + game.lost) if (due := deadline(game)) is not None else None


def alarms(game: LoadedGame) -> list[float]:
    """With a fixed hour it also wakes a while before, in case lost time has to be taken back."""
    if (due := deadline(game)) is None:
        return []
    early = due - 2 * GRACE
    return [due, early] if game.meta.pace.ends and early > game.clock else [due]


def give_back(game: LoadedGame, since: float, until: float) -> None:
    """The time for which the game's posts could not go out."""
    clock = game.meta.phase
    if clock and clock.due is not None and (seconds := until - max(since, clock.started)) > 0:
        later = times.add_time(clock.due + game.lost, seconds, weekends=game.meta.pace.weekends) - game.lost
        clock.lost, clock.due = clock.lost - (later - clock.due), later
