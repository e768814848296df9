"""Who is up, by when, and what they can post. All that the update says here comes from the spectator's view."""

from contextlib import suppress
from dataclasses import dataclass, field

from bot.documents.blocks import Paragraph, SmallPrint, TextBlock, paragraphs
from bot.documents.inline import Inline, Phrase
from bot.documents.status import sheet_lines
from bot.frontends.forum.commands import public_actions
from bot.frontends.forum.update.gathering import say
from bot.referee import faults, posting
from bot.referee.timing import clocks, phase_clock
from bot.store.loaded_game import LoadedGame
from bot.store.records import Awaited
from rules.engine import GM, Action, AnyGame, Refusal, SeatId, legal, orders
from rules.engine.text import Moment

MOST_VALUES = 5
MOST_ACTIONS = 12
MOST_ANSWERS = 40


@dataclass
class _Offer:
    name: str
    values: list[str] = field(default_factory=list)
    has_more: bool = False


def waiting_names(game: LoadedGame) -> list[str]:
    awaited = (posting.awaited(game, seat).person for _, seat in game.waiting_anywhere())
    return list(dict.fromkeys(game.people[person].name for person in awaited if person))


def call_blocks(game: LoadedGame) -> list[TextBlock]:
    if game.phase:
        return _phase(game)
    blocks = [block for _ in game.each_room() if game.room_audience is None for block in _turns(game)]
    return blocks or [*paragraphs(say("free_play", ruleset=game.ruleset))]


def _phase(game: LoadedGame) -> list[TextBlock]:
    phase = game.phase
    assert phase
    seats, in_the_open = game.waiting(), public_actions(game)
    people = [person for seat in seats if (person := game.person_at(seat))]
    due = phase_clock.shown_deadline(game)
    secret = [a for a in game.ruleset.actions if a not in in_the_open and not a.needs_command]
    call = say("phase", phase=phase, people=people, due=due and Moment(due), paused=game.paused)
    actions = secret if phase.secret else in_the_open
    return [*paragraphs([*call, *say("phase_orders", phase=phase, actions=actions, game=game.ruleset.name)])]


def _turns(game: LoadedGame) -> list[TextBlock]:
    """Those who have the same deadline and the same choices share their lines."""
    groups: list[tuple[tuple[object, ...], list[Awaited]]] = []
    dues = {clock.seat: clocks.deadline(game, clock) for clock in clocks.running(game)}
    for seat in game.waiting():
        awaited, due = posting.by_character(game, seat), dues.get(seat)
        key = awaited.why, due and Moment(int(due)), _offers(game, seat) if awaited.why == "turn" else []
        if same := next((members for other, members in groups if other == key), None):
            same.append(awaited)
        else:
            groups.append((key, [awaited]))
    room, blocks = game.room_at(game.room), list[TextBlock]()
    for (why, due_at, offers), members in groups:
        blocks += paragraphs(say("call", why=why, seats=members, due=due_at, room=room, paused=game.paused))
        blocks += paragraphs(say("offers", offers=offers))
    if any(key[0] == "turn" for key, _ in groups):
        blocks += map(SmallPrint, say("how_to_order", ruleset=game.ruleset))
    return blocks


def _offers(game: LoadedGame, seat: SeatId) -> list[_Offer]:
    seen, found = game.seen_by(None), list[tuple[Action, _Offer]]()
    if game.ruleset.has_ready_turns:
        return [*_ready_turns(game, seen, seat), *[_Offer("done")] * game.ruleset.has_done]
    for action in game.ruleset.actions:
        # One that rests on this seat's own secrets may fail on a view without them, and is left out.
        with suppress(Refusal, *faults.CAUGHT):
            if not (action.needs_command or legal.why_not(seen, seat, action)):
                found += [(action, offer)] if (offer := _offer(seen, seat, action)) else []
    of_the_turn = [offer for action, offer in found if not (action.anytime or action.off_turn)]
    return (of_the_turn or [offer for _, offer in found])[:MOST_ACTIONS]


def _ready_turns(game: LoadedGame, seen: AnyGame, seat: SeatId) -> list[_Offer]:
    """Such a game has too many actions to list."""
    with suppress(Refusal, *faults.CAUGHT):
        plans = game.ruleset.ready_turns(seen, seat) if game.meta.hints and seat != GM else ()
        return [_Offer(orders.write_line(plan.orders, ends_turn=plan.ends_turn)) for plan in plans]
    return []


def _offer(seen: AnyGame, seat: SeatId, action: Action) -> _Offer | None:
    first = next((param for param in action.params if param.required), None)
    if not first or first.is_typed:
        return _Offer(action.name)
    values = [option.value for option in first.legal(seen, seat, {})]
    return _Offer(action.name, values[:MOST_VALUES], len(values) > MOST_VALUES) if values else None


def first_hands(game: LoadedGame) -> dict[str, list[TextBlock]]:
    """What each player's own sheet shows and the table's does not, by the player's name."""

    def lines(viewer: SeatId | None, seat: SeatId) -> list[Phrase]:
        sheets = game.ruleset.full_sheets(game.seen_by(viewer), viewer)
        return [line for sheet in sheets if sheet.seat == seat for line in sheet_lines(game.ruleset, sheet)]

    hands = {}
    for seat in game.current.seats:
        if person := game.person_at(seat.id):
            public = set(map(str, lines(None, seat.id)))
            own = [line for line in lines(seat.id, seat.id) if str(line) not in public]
            hands[game.people[person].name] = list[TextBlock](paragraphs(own))
    return hands


def private_calls(game: LoadedGame) -> dict[str, tuple[str, list[TextBlock]]]:
    """Each open question, and each turn in a private scene, with its reader's name. The key says which it is."""
    found = {}
    for key in game.each_room():
        for seat in game.waiting():
            question, person = game.current.question_for(seat), game.person_at(seat)
            if person and question:
                found[f"{game.id} {key} {seat} {question.id}"] = (
                    game.people[person].name,
                    _question(game, seat),
                )
            elif person and game.room_audience is not None:
                found[f"{game.id} {key} {seat} {clocks.turn_key(game)}"] = (
                    game.people[person].name,
                    _turns(game),
                )
    return found


def _question(game: LoadedGame, seat: SeatId) -> list[TextBlock]:
    seen, question = game.seen_by(seat), game.current.question_for(seat)
    assert question
    options = legal.choose_action(seen, seat).params[0].legal(seen, seat, {})
    prompt: Inline = question.ask.prompt(seen, seat)
    answers = say(
        "answers", options=options[:MOST_ANSWERS], more=len(options) - MOST_ANSWERS, ask=question.ask
    )
    return [Paragraph(prompt), *paragraphs(answers)]
