"""Decides when entries become a post, and whom that post calls."""

from collections.abc import Callable
from functools import partial
from typing import LiteralString, TypeVar

from bot.referee import faults, keys, lobby, rooms
from bot.referee.timing import clocks
from bot.store.loaded_game import LoadedGame
from bot.store.records import NOBODY, Awaited, Entry, PersonId, Post
from rules.engine import GM, AnyGame, Piece, SeatId, Text, UserText, join, series, text
from rules.engine.model.events import CommonTopic, Event
from rules.engine.text import Who, as_text

T = TypeVar("T")
CLOSED = text("The GM brought the game to a close.")


def hold(game: LoadedGame, entry: Entry, *, due: bool = False) -> None:
    """Keeps an entry back while the turn that it belongs to is open."""
    posted_in = entry.posted_in
    if game.room in posted_in:
        here = game.here
        here.held.append(entry.number)
        if entry.character is not None and entry.room == game.room and entry.seat not in here.held_seats:
            here.held_seats.append(entry.seat)
    if others := [key for key in posted_in if key != game.room]:
        flush(game)
        for key in others:
            with game.inside(key):
                game.here.held.append(entry.number)
                flush(game)
    if entry.by == "gm" and not due:
        return  # The GM's command posts it, together with the announcement.
    if due:
        flush(game)
    flush_unless_mid_turn(game)


def flush_unless_mid_turn(game: LoadedGame) -> None:
    here = game.here
    if here.held and not any(seat in here.held_seats for seat in game.waiting()):
        flush(game)


def flush(game: LoadedGame, *, even_empty: bool = False) -> None:
    here, is_end = game.here, game.over and not game.room
    if not (here.held or even_empty or (is_end and game.changes.entries and not _closed_already(game))):
        return
    post = Post(here.held, keys=[] if game.room else keys.publish(game))
    if game.room:
        if game.current.room:  # Otherwise it has closed, or has no position of its own.
            _describe_position(game, post)
    elif is_end:
        post.title, post.lines, post.buttons = text("Game over"), closing_lines(game), "end"
        post.finale = view(game, game.ruleset.finale) if game.current.ending else None
    elif game.current.started:
        _describe_position(game, post)
    elif not lobby.has_one_card(game):
        post.lines, post.buttons = lobby.lobby_lines(game), "lobby"
    here.held, here.held_seats = [], []
    rooms.send(game, post)
    # The status is public, and where it is posted anew it would tell that a team has talked.
    game.changes.status |= game.current.started and not (game.hides_movers and game.room_audience is not None)


def flush_everywhere(game: LoadedGame) -> None:
    for key in ["", *game.meta.rooms]:
        with game.inside(key):
            if game.here.held:
                flush(game)


def flush_closed_rooms(game: LoadedGame) -> None:
    for key in [key for key in game.meta.rooms if not game.room_at(key)]:
        with game.inside(key):
            flush(game)


def _describe_position(game: LoadedGame, post: Post) -> None:
    ruleset, mover = game.ruleset, _whose_turn(game, post)
    post.headline, post.threat = view(game, ruleset.headline), view(game, ruleset.threat)
    post.meters = view(game, lambda g: list(map(as_text, ruleset.meters(g, mover)))) or []
    post.has_map = not ruleset.has_picture and bool(view(game, ruleset.shows_picture))
    if post.has_map:
        post.map_after = next((entry.number for entry in game.changes.entries if entry.revisions), 0)
    if game.meta.start_entry in post.entries:
        post.opening, post.goal = view(game, ruleset.opening), view(game, ruleset.goal)


def _whose_turn(game: LoadedGame, post: Post) -> SeatId | None:
    """The seat whose turn a post tells of. One that has only answered a question does not count."""
    ended = [entry.seat for entry in game.changes.entries if entry.ends_turn and entry.number in post.entries]
    on_turn = game.ruleset.turn_of(game.current)
    movers = (
        ended
        or [seat for seat in game.here.held_seats if seat in on_turn]
        or (on_turn if len(on_turn) == 1 else ())
    )
    return movers[-1] if movers and game.here.held_seats else None


def _closed_already(game: LoadedGame) -> bool:
    return any(post.buttons == "end" for post in game.changes.posts)


def note(game: LoadedGame, form: LiteralString, *args: Piece, forced_dice: int = 0) -> Entry:
    """Something that the table should know and the log should keep, posted with whatever is held."""
    entry = game.append(
        Entry(
            person=game.actor,
            by="gm",
            events=[Event(text(form, *args), topic=CommonTopic.TABLE_NEWS)],
            forced_dice=forced_dice,
        )
    )
    game.here.held.append(entry.number)
    return entry


def announce(game: LoadedGame, form: LiteralString, *args: Piece) -> None:
    note(game, form, *args)
    flush(game)


def intervention(game: LoadedGame, form: LiteralString, *args: Piece) -> Text:
    return text("**GM** {} {}", Who(game.actor), text(form, *args))


def note_gm(game: LoadedGame, form: LiteralString, *args: Piece) -> Entry:
    return note(game, "{}", intervention(game, form, *args))


def announce_gm(game: LoadedGame, form: LiteralString, *args: Piece) -> None:
    announce(game, "{}", intervention(game, form, *args))


def post_alone(game: LoadedGame, entry: Entry) -> None:
    """For table talk and free rolls, which neither wait for an open turn nor cut it in two."""
    if entry.posted_in:
        rooms.send(game, Post([entry.number]))


def mention(game: LoadedGame, form: LiteralString, *args: Piece) -> None:
    """A player's own news, which is no reason to cut another's open turn in two."""
    post_alone(
        game,
        game.append(
            Entry(person=game.actor, events=[Event(text(form, *args), topic=CommonTopic.TABLE_NEWS)])
        ),
    )


def direct(
    game: LoadedGame,
    person: PersonId,
    lines: list[Text],
    fallback: Text | None,
    entries: list[int] | None = None,
) -> None:
    post = Post(entries or [], title=game.title, lines=lines, to=person, fallback=fallback)
    game.changes.posts.append(post)


def call_gm(game: LoadedGame, reason: LiteralString) -> None:
    """Has the latest post ping the GM."""
    post = rooms.posts_here(game)[-1]
    post.called, post.ping, post.reason = game.meta.gms[:1], game.meta.gms[:1], text(reason)


def view(game: LoadedGame, hook: Callable[[AnyGame], T], viewer: SeatId | None = None) -> T | None:
    try:
        return hook(game.seen_by(viewer))
    except faults.CAUGHT as error:
        # The move itself is sound, and the GM must still be able to post a skip or a rewind.
        faults.record(error, "a post's view of the game")
        return None


def closing_lines(game: LoadedGame) -> list[Text]:
    lines = []
    if ending := game.current.ending:
        winners = {
            seat: text("**{}**{}", game.current.seat(seat), game.bracketed_player(seat))
            for seat in ending.winners
        }
        whys = [view(game, partial(_why_won, game, seat)) for seat in winners]
        lines = [ending.summary]
        if all(whys):
            lines += [
                text("🏆 {} {}", winner, why or "")
                for winner, why in zip(winners.values(), whys, strict=True)
            ]
        else:
            lines.append(text("🏆 Won by {}", series(winners.values())))
        lines += map(as_text, view(game, game.ruleset.standings) or ())
    elif game.current.started and game.ruleset.phase_hours and not game.unavailable:
        lines = [CLOSED, *map(as_text, view(game, game.ruleset.standings, GM) or ())]
    return [
        *lines,
        text("`/game export` has the whole record, with the dice keys. `/game new` starts another."),
    ]


def _why_won(game: LoadedGame, seat: SeatId, g: AnyGame) -> Piece:
    return game.ruleset.why_won(g, seat)


def awaited(game: LoadedGame, seat: SeatId) -> Awaited:
    """Who is named for a seat. The GM answers for one that has no player."""
    character = game.current.seat(seat).character
    if person := game.person_at(seat):
        return Awaited(character, person, "question" if game.current.question_for(seat) else "turn")
    if game.meta.seats[seat].bot and game.phase:  # It is listed all through the phase, and holds nobody up.
        return Awaited(character, NOBODY, "bot")
    return Awaited(
        character, next(iter(game.meta.gms), NOBODY), "bot" if game.meta.seats[seat].bot else "open"
    )


def call_players(game: LoadedGame) -> None:
    """Ends the command's last post with who is next, and pings each of them once for what they owe."""
    running = clocks.running(game)
    unpinged = [clock for clock in running if not clock.pinged]
    public = [post for post in rooms.posts_here(game) if post.headline]
    if not public and all(game.person_at(clock.seat) == game.actor != NOBODY for clock in unpinged):
        for clock in unpinged:
            clock.pinged = True  # They are looking at their own panel.
        return
    if game.here.held and any(game.person_at(clock.seat) != game.actor for clock in unpinged):
        flush(game)
    elif not public:
        flush(game, even_empty=True)
    post = next(post for post in reversed(rooms.posts_here(game)) if post.headline or not public)
    post.buttons = post.buttons or "turn"
    post.awaited = [by_character(game, clock.seat) for clock in running]
    quick = [question for question in game.current.questions if question.ask.one_tap]
    post.answer = (quick[0].id, quick[0].ask.one_tap) if quick else None
    dues = [due for clock in running if (due := clocks.time_up(game, clock)) is not None]
    post.due = int(min(dues) + game.lost) if dues else None
    opened = next((earlier for earlier in public if earlier.opening), post)
    if opened is not post and opened.opening and not post.reason:
        # Stand-ins have moved since the opening, which may be off the screen by now.
        post.reason = join([*opened.opening.lines[: game.meta.narration], *filter(None, [opened.goal])], " ")
    for clock in unpinged:
        person, clock.pinged = awaited(game, clock.seat).person, True
        # Whoever gave the command is looking at its answer. The start calls everyone alike.
        if person != game.actor or opened.opening:
            clock.ping_at = clocks.end_of_quiet(game, person)
            if person and clock.ping_at is None and person not in post.ping:
                post.ping.append(person)


def by_character(game: LoadedGame, seat: SeatId) -> Awaited:
    named = awaited(game, seat)
    if seat != GM and (name := view(game, lambda g: game.ruleset.playing(g, seat))):
        named.character = name if isinstance(name, UserText) else UserText.builtin(name)
    return named
