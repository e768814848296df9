"""Decides when entries become a post, and whom that post calls."""

from typing import LiteralString

from bot.referee import clocks, faults, keys
from bot.store.match import Match
from bot.store.records import NOBODY, Awaited, Entry, PersonId, Post
from rules.engine import Piece, SeatId, Text, series, text
from rules.engine.table import Event
from rules.engine.text import Who, as_text


def hold(m: Match, entry: Entry, *, due: bool = False) -> None:
    """Keeps an entry back while the turn that it belongs to is open."""
    desk = m.desk
    if entry.is_public:
        desk.held.append(entry.number)
        if entry.character is not None and entry.seat not in desk.held_seats:
            desk.held_seats.append(entry.seat)
    if entry.by == "gm" and not due:
        return  # The GM's command posts it, together with the announcement.
    if due:
        flush(m)
    flush_unless_mid_turn(m)


def flush_unless_mid_turn(m: Match) -> None:
    if m.desk.held and not any(seat in m.desk.held_seats for seat in m.waiting()):
        flush(m)


def flush(m: Match, *, even_empty: bool = False) -> None:
    desk = m.desk
    if not (desk.held or even_empty or (m.over and m.changes.entries and not _closed_already(m))):
        return
    post = Post(desk.held, keys=keys.publish(m))
    desk.held, desk.held_seats = [], []
    if m.over:
        post.title, post.lines, post.buttons = text("Game over"), closing_lines(m), "end"
    elif m.game.started:
        post.headline = headline(m)
    else:
        post.lines, post.buttons = lobby_lines(m), "lobby"
    m.changes.posts.append(post)
    m.changes.status |= m.game.started


def _closed_already(m: Match) -> bool:
    return any(post.buttons == "end" for post in m.changes.posts)


def note(m: Match, form: LiteralString, *args: Piece, forced_dice: int = 0) -> Entry:
    """Something that the table should know and the log should keep, posted with whatever is held."""
    entry = m.append(
        Entry(person=m.actor, by="gm", events=[Event(text(form, *args))], forced_dice=forced_dice)
    )
    m.desk.held.append(entry.number)
    return entry


def announce(m: Match, form: LiteralString, *args: Piece) -> None:
    note(m, form, *args)
    flush(m)


def intervention(m: Match, form: LiteralString, *args: Piece) -> Text:
    return text("**GM** {} {}", Who(m.actor), text(form, *args))


def note_gm(m: Match, form: LiteralString, *args: Piece) -> Entry:
    return note(m, "{}", intervention(m, form, *args))


def announce_gm(m: Match, form: LiteralString, *args: Piece) -> None:
    announce(m, "{}", intervention(m, form, *args))


def post_alone(m: Match, entry: Entry) -> None:
    """For table talk and free rolls, which neither wait for an open turn nor cut it in two."""
    if entry.is_public:
        m.changes.posts.append(Post([entry.number]))


def mention(m: Match, form: LiteralString, *args: Piece) -> None:
    """A player's own news, which is no reason to cut another's open turn in two."""
    post_alone(m, m.append(Entry(person=m.actor, events=[Event(text(form, *args))])))


def direct(
    m: Match, person: PersonId, lines: list[Text], fallback: Text | None, entries: list[int] | None = None
) -> None:
    post = Post(entries or [], title=m.title, lines=lines, to=person, fallback=fallback)
    m.changes.posts.append(post)


def headline(m: Match) -> Text | None:
    try:
        return m.ruleset.headline(m.seen_by(None))
    except Exception as error:
        # The move itself is sound, and the GM must still be able to post a skip or a rewind.
        faults.record(error, "a headline")
        return None


def lobby_lines(m: Match) -> list[Text]:
    game = m.game
    seated = [text("{} ({})", seat, m.player_of(seat.id)) for seat in game.seats]
    missing = m.ruleset.fewest_players(game) - len(seated)
    lines = [text("**Seated** {}", series(seated))] if seated else []
    lines += map(as_text, m.ruleset.lobby(m.seen_by(None)))
    if missing > 0:
        return [*lines, text("Needs {} more to start. Join with `/game join`.", missing)]
    return [*lines, text("The GM can begin with `/game start`.")]


def closing_lines(m: Match) -> list[Text]:
    lines = []
    if ending := m.game.ending:
        winners = [text("{} ({})", m.game.seat(seat), m.player_of(seat)) for seat in ending.winners]
        lines = [ending.summary, *([text("**Won by** {}", series(winners))] if winners else [])]
    return [
        *lines,
        text("`/game export` has the whole record, with the dice keys. `/game new` starts another."),
    ]


def awaited(m: Match, seat: SeatId) -> Awaited:
    """Who is named for a seat. The GM answers for one that has no player."""
    character = m.game.seat(seat).character
    if person := m.person_at(seat):
        return Awaited(character, person, "question" if m.game.question_for(seat) else "turn")
    return Awaited(character, next(iter(m.desk.gms), NOBODY), "bot" if m.desk.chairs[seat].bot else "open")


def call_players(m: Match) -> None:
    """Ends the command's last post with who is next, and pings each of them once for what they owe."""
    running = clocks.running(m)
    unpinged = [clock for clock in running if not clock.pinged]
    public = [post for post in m.changes.posts if post.headline and not post.to]
    if not public and all(m.person_at(clock.seat) == m.actor != NOBODY for clock in unpinged):
        for clock in unpinged:
            clock.pinged = True  # They are looking at their own panel.
        return
    if m.desk.held and any(m.person_at(clock.seat) != m.actor for clock in unpinged):
        flush(m)
    elif not public:
        flush(m, even_empty=True)
    post = next(post for post in reversed(m.changes.posts) if post.headline or not public)
    post.buttons = post.buttons or "turn"
    post.awaited = [awaited(m, clock.seat) for clock in running]
    quick = [question for question in m.game.position.questions if question.ask.one_tap]
    post.answer = (quick[0].id, quick[0].ask.one_tap) if quick else None
    dues = [due for clock in running if (due := clocks.deadline(m, clock)) is not None]
    post.due = int(min(dues) + m.lost) if dues else None
    for clock in unpinged:
        person = awaited(m, clock.seat).person
        clock.pinged, clock.ping_at = True, clocks.end_of_quiet(m, person)
        if person and clock.ping_at is None and person not in post.ping:
            post.ping.append(person)
