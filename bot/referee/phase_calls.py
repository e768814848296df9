"""Calls the table as a phase starts and before it ends. It goes by public facts alone."""

import hashlib

from bot.referee import posting, rooms
from bot.referee.timing import clocks, phase_clock
from bot.store.loaded_game import LoadedGame
from bot.store.records import PersonId, PhaseClock, Post
from rules.engine import Phase, SeatId, Text, join, text
from rules.engine.text import Moment, as_text

LOOKS_AT_THE_TALK = 48  # In a phase, to see whether the live card has scrolled away.
LEAST_GAP_SECONDS = 120


def close_command(game: LoadedGame) -> list[float]:
    """Gives the times at which the phase next needs looking at."""
    clock, phase = phase_clock.wind(game), game.phase
    if not (clock and phase):
        return []
    _call(game, clock)
    if not (game.frontend.capabilities.pins or game.frontend.capabilities.sums_up):
        _add_card(game, clock)
    if game.paused:
        return []
    times = [
        *(clocks.end_of_quiet(game, person) for person in _uncalled(game, clock).values()),
        *_reminder_times(game, phase, clock).values(),
        _next_look(game, clock),
    ]
    return [*phase_clock.alarms(game), *(time for time in times if time is not None)]


def ring(game: LoadedGame) -> None:
    clock, phase = phase_clock.wind(game), game.phase
    if clock and phase and not game.paused:
        _remind(game, phase, clock)
        if (look := _next_look(game, clock)) is not None and look <= game.clock:
            clock.looked = game.clock
            game.changes.status |= _has_kept_card(game)


def is_due(game: LoadedGame, seat: SeatId) -> bool:
    """Whether to tell a player, in private, that the game waits for them."""
    phase = game.phase
    if not phase or seat not in game.waiting():
        return False
    return (phase.secret or seat in phase.idle) and game.ruleset.wants_to_move(game.current, seat)


def _last_post(game: LoadedGame) -> Post | None:
    return next((post for post in reversed(rooms.posts_here(game)) if post.headline), None)


def _uncalled(game: LoadedGame, clock: PhaseClock) -> dict[SeatId, PersonId]:
    seats = (seat for seat in game.waiting() if seat not in clock.called)
    return {seat: person for seat in seats if (person := game.person_at(seat))}


def _call(game: LoadedGame, clock: PhaseClock) -> None:
    """Whoever gave the command is pinged too, or the table would know whose move ended a secret phase."""
    post, uncalled = _last_post(game), _uncalled(game, clock)
    awake = {seat: person for seat, person in uncalled.items() if clocks.end_of_quiet(game, person) is None}
    if awake or not clock.announced:
        post = post or rooms.send(game, Post(buttons="turn"))
        named = awake if clock.announced else uncalled
        post.called = list(dict.fromkeys([*post.called, *named.values()]))
        post.ping = list(dict.fromkeys([*post.ping, *awake.values()]))
        post.reason = join(filter(None, [text("It is **{}**.", clock.name), post.reason or post.threat]), " ")
        clock.called += awake
        game.changes.status = clock.announced = True
    elif post and not (post.awaited or post.called) and _has_kept_card(game):
        post.buttons = ""  # The card has them, and the deadline.
        return
    if post and (due := phase_clock.shown_deadline(game)):
        post.due = min(due, post.due or due)


def _add_card(game: LoadedGame, clock: PhaseClock) -> None:
    """Where no card is kept current, it follows each post that changes it."""
    if not (post := _last_post(game)) or not (card := posting.view(game, game.ruleset.live_card)):
        return
    lines = [as_text(line) for line in (card.title, *card.lines)]
    digest = hashlib.blake2b("\n".join(map(str, lines)).encode(errors="replace"), digest_size=4).hexdigest()
    if digest != clock.card:
        post.live_card, clock.card = lines, digest


def _has_kept_card(game: LoadedGame) -> bool:
    return game.frontend.capabilities.pins and bool(posting.view(game, game.ruleset.live_card))


def _next_look(game: LoadedGame, clock: PhaseClock) -> float | None:
    seconds = phase_clock.length(game)
    if not (seconds and game.frontend.capabilities.pins and game.ruleset.has_live_card):
        return None
    return max(clock.looked, clock.started) + max(seconds / LOOKS_AT_THE_TALK, LEAST_GAP_SECONDS)


def _reminder_times(game: LoadedGame, phase: Phase, clock: PhaseClock) -> dict[SeatId, float]:
    due, seconds = phase_clock.deadline(game), phase_clock.length(game)
    if due is None or not seconds:
        return {}
    usual = due - seconds * phase_clock.LAST_SHARE
    seats = dict.fromkeys([*game.waiting(), *(() if phase.secret else phase.idle)])
    times = {
        seat: clocks.fitting_time(game, game.person_at(seat), usual, clock.started, due)
        for seat in seats
        if seat not in clock.reminded
    }
    return {seat: time for seat, time in times.items() if time is not None}


def _remind(game: LoadedGame, phase: Phase, clock: PhaseClock) -> None:
    seats = [seat for seat, time in _reminder_times(game, phase, clock).items() if time <= game.clock]
    clock.reminded += seats
    calls_all = phase.secret or not phase.idle
    people = [game.person_at(seat) for seat in seats if calls_all or seat in phase.idle]
    line = _reminder(game, phase)
    by_dm = [person for person in people if clocks.preferences(game, person).reminders == "dm"]
    for person in by_dm:
        posting.direct(game, person, [line], fallback=line)
    if others := [person for person in people if person not in by_dm]:
        rooms.send(game, Post(called=others, ping=others, reason=line, buttons="turn"))
        game.changes.status = True


def _reminder(game: LoadedGame, phase: Phase) -> Text:
    ends = text("**Reminder** {} ends {}.", phase.name, Moment(phase_clock.shown_deadline(game) or 0))
    note = "Everyone gets this, whether they have moved or not." if phase.secret else None
    return join(filter(None, [ends, note or posting.view(game, game.ruleset.threat)]), " ")
