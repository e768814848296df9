"""Turns an input into a commit."""

from msgspec.structs import replace

from bot.referee import keys, posting
from bot.store.match import Match
from bot.store.records import Entry, MadeBy, PersonId
from rules.engine import Order, SeatId, Table, Words, play
from rules.engine.chance import Chance, Draw
from rules.engine.table import AnyTable

WHISPERS_KEPT = 3


def run_input(m: Match, seat: SeatId, given: play.AnyInput, chance: Chance) -> tuple[Entry, AnyTable]:
    """Runs the rules, and describes what they did. Nothing is appended yet."""
    entry = Entry(round=m.game.round, seat=seat, input=given, as_gm=m.game.is_gm(seat))
    entry.standing = {owner: dict(orders) for owner, orders in m.game.orders.items() if orders}
    if isinstance(given, play.Move):
        entry.character = m.game.seat(seat).character
    table = Table(m.game, chance, seat)
    play.run(table, given)
    entry.events = [event for event in table.events if event.kind != "notice"]
    entry.rolls, entry.draws, entry.stopped = chance.rolls, chance.draws, bool(table.stopped)
    entry.ends_turn = seat in table.turns_ended
    if any(event.audience not in (None, (seat,)) for event in entry.events):
        entry.draws.append(Draw("reveal to another seat"))
    return entry, table


def commit(
    m: Match,
    seat: SeatId,
    given: play.AnyInput,
    *,
    by: MadeBy = "player",
    say: Words | None = None,
    author: PersonId | None = None,
) -> Entry:
    entry, table = run_input(m, seat, given, Chance(m.desk.counters))
    entry.by, entry.say = by, say
    entry.person = m.actor if by == "player" else m.person_at(seat)
    is_move = isinstance(given, play.Move)
    chair = m.desk.chairs[seat] if is_move else None
    if chair and chair.draft and by in ("player", "queue", "quiet"):
        entry.say = Words(f"{chair.draft}\n{say}") if say else chair.draft
        chair.draft = None
    m.append(entry, table, author)
    if chair:
        chair.stamp = entry.number
        if by in ("player", "queue"):
            _note_own_move(m, entry)
    m.desk.undoable = entry.number if is_move and by == "player" and not (entry.rolls or entry.draws) else 0
    m.desk.clocks_before_move = list(map(replace, m.desk.clocks)) if m.desk.undoable else []
    deliver_private(m, entry, table)
    keys.follow_round(m)
    posting.hold(m, entry, due=table.post_due and by != "gm")
    return entry


def move(
    m: Match,
    seat: SeatId,
    orders: list[Order],
    *,
    ends_turn: bool = False,
    by: MadeBy = "player",
    say: Words | None = None,
    author: PersonId | None = None,
) -> Entry:
    return commit(
        m, seat, play.as_move(m.game, seat, orders, ends_turn=ends_turn), by=by, say=say, author=author
    )


def deliver_private(m: Match, entry: Entry, table: AnyTable) -> None:
    for event in table.events:
        for seat in event.audience or ():
            for person in m.people_at(seat):
                m.send_mail(person, entry.number, event.text)


def _note_own_move(m: Match, entry: Entry) -> None:
    member, chair = m.member(entry.person), m.desk.chairs[entry.seat]
    if entry.by == "player":
        chair.lapsed_turn = None
        if entry.ends_turn:
            # Each move's reply shows the inbox, so only what came since the last one is news.
            m.changes.unread = [mail.text for mail in member.inbox if not 0 < mail.entry < member.last_move]
            member.inbox = [mail for mail in member.inbox if mail.whisper][-WHISPERS_KEPT:]
    member.last_move = member.last_words = entry.number
    chair.misses = 0
    m.desk.last_human_round, m.desk.turns_covered = entry.round, 0
