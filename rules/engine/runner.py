"""Runs one input against a game, until the game next needs a person."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from rules.engine import codec
from rules.engine.chance import Chance, Counters
from rules.engine.errors import GameOver, Refusal, RuleError
from rules.engine.legal import action_named, as_order, bind, read_value, why_not
from rules.engine.model.actions import Args, Param, python_name
from rules.engine.model.game import AnyGame, Game
from rules.engine.model.move_context import AnyMoveContext, MoveContext
from rules.engine.model.phases import Phase
from rules.engine.model.position import Order, Pending, Position, Question, Saved, Seat, SeatId, Setup
from rules.engine.model.ruleset import DONE, AnyRuleset, rules_of
from rules.engine.model.steps import tag_of
from rules.engine.names import Fit, as_options, closest, find, quote
from rules.engine.state_paths import edited
from rules.engine.text import UserText

MOST_STEPS = 5000
LONGEST_NAME = 40
OTHER_TURN = "That was meant for a turn that is not the one being taken now."


class Input(Saved, tag_field="input", omit_defaults=True):
    """What a commit records, so that an override can replay it."""


class Open(Input, tag="Open"):
    """The root of a game's tree."""


class Join(Input, tag="Join"):
    seat: SeatId
    character: UserText


class Leave(Input, tag="Leave"):
    seat: SeatId


class Vacate(Input, tag="Vacate"):
    """In mid-game a seat has lost its player, while a question that drops the absent was put to it."""

    seat: SeatId


class Configure(Input, tag="Configure"):
    """Another scenario or other options, in the lobby."""

    scenario: str
    options: dict[str, str]


class Start(Input, tag="Start"):
    has_gm: bool


class Move(Input, tag="Move"):
    orders: list[Order]
    ends_turn: bool = False
    answers: str = ""  # The tag of the question answered, so that a replay never answers another.
    acts_for: str | None = None  # Whose turn the seat was taking, likewise. Schema 1 stored none.
    readers: int = 0  # The edition of the readers of typed text that it was made under.
    room: str = ""


class Edit(Input, tag="Edit"):
    path: str
    value: UserText


class UsePack(Input, tag="UsePack"):
    pack: str


class Correction(Input, tag="Correction"):
    """The position as an override of a much earlier roll leaves it. It is worked out by a replay, never run."""


class Shuffle(Input, tag="Shuffle"):
    """Gives every hidden deck a new order, as after a rewind. It logs nothing."""


class EndPhase(Input, tag="EndPhase"):
    """By its deadline, the GM or everyone's consent."""

    name: str  # So that a replay never ends another.


class Remove(Input, tag="Remove"):
    """The GM puts a seat out of the game."""

    seat: SeatId


_Seating = Join | Leave | Vacate | Remove
AnyInput = Open | _Seating | Configure | Start | Move | EndPhase | Edit | UsePack | Correction | Shuffle


def new_game(ruleset: AnyRuleset, scenario: str = "", options: dict[str, str] | None = None) -> AnyGame:
    setup = Setup(scenario or (ruleset.scenarios[0].value if ruleset.scenarios else ""), options or {})
    return Game(ruleset, Position(ruleset.version, setup, ruleset.new_state()), ruleset.builtin_content(), {})


def pick_character(g: AnyGame, wanted: str | None) -> UserText:
    ruleset = rules_of(g)
    if g.started and not ruleset.late_joins:
        raise Refusal("This game has started and no seat is open. The GM can hand you one with /gm replace.")
    free = as_options(ruleset.characters(g))
    if len(g.seats) >= ruleset.max_players or not (free or (wanted and ruleset.own_names)):
        raise Refusal(f"This game is full: it has {len(g.seats)} players.")
    if not wanted:
        return UserText.builtin(free[0].value)
    fit, found = closest(wanted, free)
    taken_fit, taken = closest(wanted, as_options(seat.character for seat in g.seats))
    if taken and taken_fit < fit and (taken_fit is Fit.EXACT or not ruleset.own_names):
        others = ", ".join(option.name for option in free)
        raise Refusal(
            f"{taken[0].name} is taken. " + (f"Still free: {others}." if free else "Pick another name.")
        )
    if not ruleset.own_names or (fit is Fit.EXACT and len(found) == 1):
        return UserText.builtin(find(wanted, free, "free character"))
    if len(wanted) > LONGEST_NAME:
        raise Refusal(
            f"A name holds at most {LONGEST_NAME} characters, and {quote(wanted)} has {len(wanted)}."
        )
    return UserText(" ".join(wanted.split()))


def as_move(g: AnyGame, seat: SeatId, orders: list[Order], *, ends_turn: bool = False) -> Move:
    answers = _question_answered(g, seat, orders[0])
    return Move(orders, ends_turn, answers, acting_for(g, seat), readers=1, room=g.room)


def acting_for(g: AnyGame, seat: SeatId) -> str:
    return rules_of(g).acting_for(g, seat) if g.started and not g.ending else ""


def _question_answered(g: AnyGame, seat: SeatId, first: Order) -> str:
    if first.action != "choose" or not (question := g.question_to_answer(seat)):
        return ""
    return tag_of(type(question.ask)) + (" again" if seat in question.answers else "")


def run(t: AnyMoveContext, given: AnyInput) -> None:
    """After a refusal or an error the context may be half changed, and must be thrown away."""
    with suppress(GameOver):
        _run_step(t, partial(_apply, t, given))
        _advance(t)
    if rounds := t.position.room_rounds:
        t.position.room_rounds = {r.key: rounds[r.key] for r in rules_of(t).rooms(t) if r.key in rounds}
    if t.ending:
        t.position.agenda, t.position.questions, t.position.pending = [], [], []
        t.post_due = True


def _apply(t: AnyMoveContext, given: AnyInput) -> None:
    match given:
        case Join():
            t.seats.append(Seat(given.seat, given.character))
            rules_of(t).on_join(t, t.seats[-1])
        case Leave():
            seat = t.seat(given.seat)
            t.seats.remove(seat)
            rules_of(t).on_leave(t, seat)
        case Vacate():
            _vacate(t, given.seat)
        case Configure():
            _configure(t, given)
        case Start():
            _start(t, given)
        case Move():
            t.is_old_move = not given.readers
            _move(t, given)
        case Edit():
            t.position = edited(t, given.path, given.value)
            t.state = t.position.state
        case UsePack():
            t.position.setup.pack = given.pack
            rules_of(t).on_pack(t)
        case Shuffle():
            _shuffle_decks(t)
        case EndPhase():
            _end_phase(t, given.name)
        case Remove():
            rules_of(t).remove(t, given.seat)


def phase_of(g: AnyGame) -> Phase | None:
    return rules_of(g).phase(g) if g.started and not g.ending else None


def _end_phase(t: AnyMoveContext, name: str) -> None:
    if not (phase := phase_of(t)) or phase.name != name:
        raise Refusal(f"{name} is over already.")
    t.post_due = True
    rules_of(t).end_phase(t)


def dropping(g: AnyGame, seat: SeatId) -> list[Question[Any]]:
    """The open questions that would go on without this seat."""
    return [each for each in g.position.questions if each.ask.drops_absent and seat in each.seats]


def _vacate(t: AnyMoveContext, seat: SeatId) -> None:
    for question in dropping(t, seat):
        t.room = question.room
        question.ask.drop(t, seat)


def _configure(t: AnyMoveContext, given: Configure) -> None:
    """The state stays as it is. A new lobby on the new terms shows whether the pack and seats would fit."""
    ruleset, setup = rules_of(t), t.position.setup
    trial = MoveContext(new_game(ruleset, given.scenario, given.options), Chance(Counters("trial")), t.actor)
    trial.content = t.content
    try:
        if setup.pack:
            _apply(trial, UsePack(setup.pack))
    except Refusal as refusal:
        raise Refusal(f"The table's own pack does not fit that. {refusal}") from None
    for seat in t.seats:
        offered = (option.value for option in as_options(ruleset.characters(trial)))
        if not ruleset.own_names and seat.character not in offered:
            raise Refusal(
                f"That has no place for {seat.character}. "
                "Its player must swap or leave first, or /gm remove frees the seat."
            )
        _apply(trial, Join(seat.id, seat.character))
    setup.scenario, setup.options = given.scenario, dict(given.options)


def _shuffle_decks(t: AnyMoveContext) -> None:
    for key, places in rules_of(t).hidden_decks(t).items():
        if len(cards := [holder[at] for holder, at in places]) > 1:
            t.shuffle(cards, key)
            for (holder, at), card in zip(places, cards, strict=True):
                holder[at] = card


def _start(t: AnyMoveContext, given: Start) -> None:
    t.position.has_gm = given.has_gm
    if len(t.seats) < (needed := rules_of(t).players_needed(t)):
        raise Refusal(
            f"{rules_of(t).title} needs at least {needed} seated, and has {len(t.seats)}. "
            "Fill a seat with /game join or /game add-bot."
        )
    if reason := rules_of(t).why_not_ready(t):
        raise Refusal(f"{reason} Take that seat with /game join, or use /game add-bot.")
    t.position.started, t.position.round, t.post_due = True, 1, True
    rules_of(t).start(t)


def _move(t: AnyMoveContext, move: Move) -> None:
    first, *rest = move.orders
    t.room = move.room
    if t.room != move.room or (t.room_of(t.actor) != move.room and not t.is_gm(t.actor)):
        raise Refusal("That move belongs to another scene.")
    if move.answers != _question_answered(t, t.actor, first):
        raise Refusal("That question is no longer open.")
    same_turn = move.acts_for is None or acting_for(t, t.actor) in ("", move.acts_for)
    if not same_turn:
        rest = _before_the_turn_is_used(t, move.orders)[1:]
    if rest or move.ends_turn or first.action != "choose":
        # A new line replaces an old one; a bare answer lets the old one carry on.
        t.position.pending = [pending for pending in t.position.pending if pending.seat != t.actor]
    may_end_turn = move.ends_turn and same_turn and rules_of(t).has_done and t.started
    ends_turn = may_end_turn and t.actor in rules_of(t).turn_of(t)
    waits_in_line = first.if_legal and t.actor in t.waiting() and not t.blocked
    if rest or ends_turn or waits_in_line:
        t.position.pending.append(Pending(t.actor, [first, *rest] if waits_in_line else rest, ends_turn))
    if not waits_in_line:
        _perform(t, t.actor, first)


def _before_the_turn_is_used(t: AnyMoveContext, orders: list[Order]) -> list[Order]:
    """For a replay in which the seat is taking another's turn than it was: the orders that still mean the same."""
    for at, each in enumerate(orders):
        if each.action == DONE or (
            each.action != "choose" and not action_named(t, t.actor, each.action).off_turn
        ):
            if not at:
                raise Refusal(OTHER_TURN)
            t.stopped = OTHER_TURN
            t.notice(t.actor, "Your orders stop at “{}”: {}", each.action, t.stopped)
            return orders[:at]
    return orders


def _perform(t: AnyMoveContext, seat: SeatId, move: Order) -> None:
    action, args = bind(t, seat, move)
    # The record keeps what the words were taken to mean, so that it outlives both them and their erasure.
    meant = as_order(action, args)
    for param in action.params:
        typed = move.args.get(param.name)
        if param.parse and typed and not _reads_back(t, seat, param, args, typed, meant.args[param.name]):
            meant.plain.pop(param.name, None)
            meant.typed[param.name] = [UserText(typed)]
    move.plain, move.typed = meant.plain, meant.typed
    action.effect(t, seat, **{python_name(name): value for name, value in args.items()})


def _reads_back(t: AnyMoveContext, seat: SeatId, param: Param, args: Args, typed: str, value: str) -> bool:
    try:
        return value == typed or read_value(t, seat, param, args, value) == args[param.name]
    except Refusal:
        return False


def _run_step(t: AnyMoveContext, step: Callable[[], Any]) -> None:
    step()
    t.position.agenda[:0] = t.scheduled
    t.scheduled = []


def _advance(t: AnyMoveContext) -> None:
    for _ in range(MOST_STEPS):
        position = t.position
        if answered := next((question for question in position.questions if not question.unanswered), None):
            position.questions.remove(answered)
            answers = {seat: answered.answers[seat].args.get("option", "") for seat in answered.seats}
            t.post_due |= not answered.ask.blocking
            room, t.room = t.room, answered.room
            _run_step(t, partial(answered.ask.resolve, t, answers))
            t.room = room
        elif position.agenda and not t.blocked:
            _run_step(t, partial(position.agenda.pop(0).run, t))
        elif not _settle(t) and not _continue_orders(t):
            return
    raise RuleError(f"The rules ran {MOST_STEPS} steps without needing a player.")


def _settle(t: AnyMoveContext) -> bool:
    if t.blocked or not t.started:
        return False
    before = (t.position.turns, t.chance.counters.questions)
    _run_step(t, partial(rules_of(t).settle, t))
    return bool(t.position.agenda) or before != (t.position.turns, t.chance.counters.questions)


def _continue_orders(t: AnyMoveContext) -> bool:
    for pending in t.position.pending:
        answers_next = (
            pending.orders and pending.orders[0].action == "choose" and t.question_for(pending.seat)
        )
        if t.blocked and not answers_next:
            continue
        if pending.orders:
            _try_order(t, pending.seat, pending.orders.pop(0))
            return True
        t.position.pending.remove(pending)
        if pending.ends_turn and pending.seat in rules_of(t).turn_of(t):
            if reason := why_not(t, pending.seat, action_named(t, pending.seat, DONE)):
                t.notice(pending.seat, "Your turn is still open: {}", reason)
            else:
                _try_order(t, pending.seat, Order(DONE))
        return True
    return False


def _try_order(t: AnyMoveContext, seat: SeatId, move: Order) -> None:
    """An order that has become illegal stops the line, unless it was only to be tried. Earlier ones stand."""
    if move.if_legal and why_not(t, seat, action_named(t, seat, move.action)):
        return
    restore = codec.snapshot(rules_of(t), t.position)
    events, rolls, actor = len(t.events), len(t.chance.rolls), t.actor
    forced, room = list(t.chance.counters.forced), t.room
    t.actor = seat
    try:
        _run_step(t, partial(_perform, t, seat, move))
    except Refusal as refusal:
        before = restore()
        t.position, t.state, t.scheduled = before, before.state, []
        del t.events[events:], t.chance.rolls[rolls:]
        t.chance.counters.forced, t.room = forced, room
        if move.if_legal:
            return
        t.position.pending = [pending for pending in t.position.pending if pending.seat != seat]
        t.stopped = str(refusal)
        t.notice(seat, "Your orders stop at “{}”: {}", move.action, t.stopped)
    finally:
        t.actor = actor
