"""Turns an input into a commit."""

from functools import cache, partial

from msgspec.structs import replace

from bot.referee import keys, posting, private_lines, silence
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry, MadeBy, PersonId, Post
from rules.engine import MoveContext, Order, Refusal, SeatId, UserText, runner, text
from rules.engine.chance import Chance, Draw
from rules.engine.model.move_context import AnyMoveContext

WHISPERS_KEPT = 3


def run_input(
    game: LoadedGame, seat: SeatId, given: runner.AnyInput, chance: Chance, *, is_replay: bool = False
) -> tuple[Entry, AnyMoveContext]:
    """Runs the rules, and describes what they did. Nothing is appended yet."""
    g = game.ready_to_move()
    if g.room != (key := given.room if isinstance(given, runner.Move) else ""):
        g = g.in_room(key)
    entry = Entry(round=g.round, seat=seat, input=given, as_gm=game.current.is_gm(seat))
    entry.presets = {owner: dict(orders) for owner, orders in game.current.presets.items() if orders}
    if isinstance(given, runner.Move):
        entry.character = game.current.seat(seat).character
    if game.room_at(key):
        kept = game.room_meta(key)
        entry.room, entry.room_name, entry.audience = key, kept.name, kept.audience if kept.private else None
    phase = game.phase if game.hides_movers and isinstance(given, runner.Move) else None
    t = MoveContext(g, chance, seat)
    t.is_replay = is_replay
    runner.run(t, given)
    entry.events = [event for event in t.events if event.kind != "notice"]
    entry.rolls, entry.draws, entry.stopped = chance.rolls, chance.draws, bool(t.stopped)
    entry.ends_turn = seat in t.turns_ended
    if phase and (phase.secret or not entry.ends_turn):
        entry.hidden = all(event.audience is not None for event in entry.events)
    if any(not event.is_posted and event.audience != (seat,) for event in entry.events):
        entry.draws.append(Draw("reveal to another seat"))
    return entry, t


def commit(
    game: LoadedGame,
    seat: SeatId,
    given: runner.AnyInput,
    *,
    by: MadeBy = "player",
    say: UserText | None = None,
    author: PersonId | None = None,
) -> Entry:
    budget = game.budget if by in ("player", "gm") else None  # An automatic move has its own.
    silenced = silence.why_silent(game, seat) if isinstance(given, runner.Move) else None
    entry, t = run_input(game, seat, given, Chance(game.meta.counters, budget=budget))
    if say and silenced and by in ("player", "gm") and not entry.hidden:
        raise Refusal(silenced)
    has_voice = not (entry.hidden or silenced)
    entry.by, entry.say = by, say if has_voice else None
    entry.person = game.actor if by == "player" else game.person_at(seat)
    is_move = isinstance(given, runner.Move)
    assignment = game.meta.seats[seat] if is_move else None
    is_own = by in ("player", "queue", "quiet", "hurried")
    if assignment and assignment.draft and assignment.draft_room == entry.room and is_own and has_voice:
        entry.say = UserText(f"{assignment.draft}\n{say}") if say else assignment.draft
        assignment.draft = None
    game.append(entry, t, author)
    if isinstance(given, runner.Start):
        game.meta.start_entry = entry.number
    if assignment:
        # A hidden entry's number counts everyone's hidden moves, and a stamp goes out in buttons.
        assignment.stamp = assignment.stamp + 1 if entry.hidden else entry.number
        if by in ("player", "queue"):
            _note_own_move(game, entry)
    # Where movers are hidden, an undo that failed would tell that someone has moved since.
    is_final = entry.rolls or entry.draws or game.hides_movers
    game.meta.undoable = entry.number if is_move and by == "player" and not is_final else 0
    game.here.clocks_before_move = list(map(replace, game.here.clocks)) if game.meta.undoable else []
    deliver_private(game, entry, t)
    if say and entry.hidden and by == "player":
        game.send_mail(game.actor, entry.number, text("That move is secret, so your words were not posted."))
    keys.follow_round(game)
    # In a phase a seat may stay among those who are waited for, so nothing waits for its turn to end.
    posting.hold(game, entry, due=(t.post_due or game.phase is not None) and by != "gm")
    return entry


def move(
    game: LoadedGame,
    seat: SeatId,
    orders: list[Order],
    *,
    ends_turn: bool = False,
    by: MadeBy = "player",
    say: UserText | None = None,
    author: PersonId | None = None,
) -> Entry:
    return commit(
        game,
        seat,
        runner.as_move(game.current, seat, orders, ends_turn=ends_turn),
        by=by,
        say=say,
        author=author,
    )


def deliver_private(game: LoadedGame, entry: Entry, t: AnyMoveContext, *, notices: bool = True) -> None:
    unposted = [event for event in t.events if not event.is_posted]
    kept = cache(partial(_kept_in_panel, game))
    for event in unposted if notices else (event for event in unposted if event.kind != "notice"):
        for seat in event.audience or ():
            for person in game.people_at(seat):
                would_wait = person != game.actor or not game.changes.mail_shown
                may_repeat_panel = game.phase or (event.kind == "notice" and would_wait)
                # In the inbox, a line of the panel would outlast its truth.
                if may_repeat_panel and str(event.text) in kept(seat):
                    game.changes.mail.append((person, event.text))
                else:
                    game.send_mail(person, entry.number, event.text)
    for binding in game.bindings:
        if lines := [
            event.text for event in entry.events if not event.room and binding.shares(event.audience or ())
        ]:
            game.changes.posts.append(Post(lines=lines, address=binding.address))


def _kept_in_panel(game: LoadedGame, seat: SeatId) -> set[str]:
    if not game.current.started:
        return set()
    return posting.view(game, lambda _: set(map(str, private_lines.panel_lines(game, seat))), seat) or set()


def _note_own_move(game: LoadedGame, entry: Entry) -> None:
    member, assignment = game.member(entry.person), game.meta.seats[entry.seat]
    if entry.by == "player":
        assignment.lapsed_turn = assignment.planner_round = None
        if entry.ends_turn or entry.hidden:
            # Each move's reply shows the inbox, so only what came since the last one is news.
            game.changes.unread = [
                mail.text for mail in member.inbox if not 0 < mail.entry < member.last_move
            ]
            member.inbox = [mail for mail in member.inbox if mail.whisper][-WHISPERS_KEPT:]
    member.last_move = entry.number
    member.last_words = member.last_words if entry.hidden else entry.number
    assignment.misses = 0
    game.here.last_human_round, game.here.turns_covered = entry.round, 0
