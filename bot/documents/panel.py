"""What the private panel says: what you owe, where you stand, and what your moves would risk."""

from collections.abc import Sequence

from bot.documents import wording
from bot.documents.blocks import (
    Card,
    Controls,
    Divider,
    Heading,
    Paragraph,
    Part,
    SmallPrint,
    TextBlock,
    paragraphs,
    section,
)
from bot.documents.controls import Row
from bot.documents.story.telling import Telling
from bot.referee import lobby, phase_calls, private_lines
from bot.referee.timing import clocks, phase_clock
from bot.store.loaded_game import LoadedGame
from bot.store.records import Clock
from rules.engine import GM, Action, AnyGame, Piece, SeatId, Text, UserText, join, series, text
from rules.engine.text import Moment


def panel_card(game: LoadedGame, seat: SeatId, moves: Sequence[Part], said: Sequence[Text] = ()) -> Card:
    """It leaves out what has just been `said` above it."""
    seen, assignment, telling = game.seen_by(seat), game.meta.seats[seat], Telling(game.meta.look)
    owing = paragraphs(owed(game, seat))
    name = game.ruleset.playing(seen, seat) if seen.started and seat != GM else seen.seat(seat).character
    shown = name if isinstance(name, UserText) and name.id != 0 else name[:1].upper() + name[1:]
    where = [room.name] if (room := game.room_at(game.room)) else []
    when = [game.phase.name] if game.phase else [f"Round {seen.round}"] if seen.round else []
    title = join([shown, *where, *when], " · ")
    card = Card([Heading(title), *owing[:1]], [], telling.face(name).colour)
    card.portrait = telling.portrait(name, game.actor)
    repeats = set(map(str, said)) if game.phase else set()
    situation = [line for line in _situation(game, seat) if not repeats or str(line) not in repeats]
    card.blocks += [*_pressing(game, seen), *paragraphs(situation)]
    card.blocks += [Divider(), *owing[1:]] if owing[1:] else []
    card.blocks += moves
    if assignment.queued:
        card.blocks.append(SmallPrint(text("Queued for your next turn: {}", assignment.queued)))
    if assignment.draft:
        card.blocks.append(SmallPrint("Your words are ready, and go out with your next move."))
    card.blocks += [Divider()] if moves else []
    return card


def action_blocks(
    game: LoadedGame, seat: SeatId, actions: Sequence[Action], rows: Sequence[Row]
) -> list[Part]:
    """The controls come before their small print, to be on a phone's first screen."""
    notes = [(action, action.note(game.seen_by(seat), seat)) for action in actions if action.note]
    controls: list[Part] = [Controls(rows)] if rows else []
    return controls + [SmallPrint(text("**{}** {}", action.title, note)) for action, note in notes if note]


def mail_blocks(game: LoadedGame, seat: SeatId) -> list[TextBlock]:
    mail = [item.text for item in game.member(game.actor).inbox if item.text not in game.changes.unread]
    return section("For your eyes", not_in_panel(game, seat, mail))


def not_in_panel(game: LoadedGame, seat: SeatId, mail: list[Text]) -> list[Text]:
    shown = private_lines.kept_in_panel(game, seat) if mail else set()
    return [line for line in mail if str(line) not in shown] if shown else mail


def _pressing(game: LoadedGame, seen: AnyGame) -> list[Paragraph]:
    """The threat, or the goal while nothing threatens."""
    if not game.current.started:
        return []
    if threat := game.ruleset.threat(seen):
        return [Paragraph(wording.line("post.j2", "threat", threat=threat))]
    goal = game.ruleset.goal(seen)
    return [Paragraph(wording.line("post.j2", "goal", goal=goal))] if goal else []


def owed(game: LoadedGame, seat: SeatId) -> list[Text]:
    waiting = game.waiting()
    by_when = _by_when(game, seat)
    lines = [text("The game is paused: no deadline runs and no stand-in moves.")] if game.paused else []
    if question := game.current.question_for(seat):
        return [
            *lines,
            text("**Your answer is needed.**{}", by_when),
            question.ask.prompt(game.seen_by(seat), seat),
        ]
    if game.phase:
        is_due = phase_calls.is_due(game, seat)
        return [*lines, text("**It is your turn.** {}" if is_due else "{}", phase_line(game))]
    if seat in waiting:
        return [*lines, text("**It is your turn.**{}", by_when)]
    if waiting:
        hurried = next((_time_up(game, clock) for clock in clocks.running(game) if clock.hurried), None)
        until = text(" Play goes on {}, at the latest.", hurried) if hurried else ""
        return [*lines, text("Waiting for {}.{}", series(map(game.current.seat, waiting)), until)]
    return lines


def phase_line(game: LoadedGame) -> Text:
    assert game.phase
    if due := phase_clock.shown_deadline(game):
        return text("{} ends {}.", game.phase.name, Moment(due))
    return text("{} has no deadline just now.", game.phase.name)


def _time_up(game: LoadedGame, clock: Clock) -> Moment | None:
    return Moment(int(due + game.lost)) if (due := clocks.time_up(game, clock)) else None


def _by_when(game: LoadedGame, seat: SeatId) -> Piece:
    clock = next((clock for clock in clocks.running(game) if clock.seat == seat), None)
    if not clock or not (due := _time_up(game, clock)):
        return ""
    return text(
        " Others are waiting, so the planner moves for you {}." if clock.hurried else " Deadline {}.", due
    )


def _situation(game: LoadedGame, seat: SeatId) -> Sequence[Piece]:
    if not game.current.started:
        return lobby.lobby_lines(game)
    return private_lines.panel_lines(game, seat)
