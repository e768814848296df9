"""Which moves are open to a seat, and whether an order is one of them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from rules.engine.dice import Stream
from rules.engine.errors import Refusal, RuleError
from rules.engine.model.actions import Action, Args, Forecast, Kind, Param
from rules.engine.model.game import AnyGame
from rules.engine.model.move_context import AnyMoveContext
from rules.engine.model.position import GM, Order, SeatId, order
from rules.engine.model.ruleset import DONE, rules_of
from rules.engine.names import (
    Fit,
    Matcher,
    Option,
    ambiguous,
    as_options,
    closest,
    find,
    listing,
    quote,
    unknown,
)
from rules.engine.text import UserText, series
from rules.engine.typed.lists import split_names
from rules.engine.typed.normalise import normalise

YES_NO = (Option("yes", aliases=("true", "on", "y", "1")), Option("no", aliases=("false", "off", "n", "0")))
MOST_VALUES = 60
MOST_EACH = 40  # Of the moves that are listed for one action.
NO_QUESTION = "No question is open for you."
WHICH_ANSWER = (
    "You have answered several questions that are still open. To change an answer, pick it in /turn."
)
NO_DONE = "A turn of this game ends by itself, with its move. /turn shows what is open."


def _answer(t: AnyMoveContext, seat: SeatId, option: str | list[str]) -> None:
    question = t.question_to_answer(seat)
    assert question
    is_change = seat in question.answers
    if is_change and t.is_old_move:
        raise Refusal(NO_QUESTION)
    if not is_change and t.changeable(seat):  # They may have meant to change an earlier answer.
        t.notice(seat, "That answers: {}", question.ask.prompt(t, seat))
    question.answers[seat] = order("choose", option=option)
    if question.unanswered:
        t.notice(
            seat,
            "Your {}, **{}**, is sealed until everyone's is in.{}",
            "new answer" if is_change else "answer",
            question.answers[seat].args.get("option", ""),
            " You can change it until then." if question.ask.may_change(t, seat) else "",
        )
    elif len(question.seats) > 1:
        t.reveal("sealed answers")


def choose_action(g: AnyGame, seat: SeatId) -> Action:
    """Answering is an action like any other, so menus, `/do` and stand-ins need no second path."""
    question = g.question_to_answer(seat)
    if not question:
        param = Param("option", "Your answer", kind=Kind.TEXT)
        reason = WHICH_ANSWER if g.changeable(seat) else NO_QUESTION
        return Action("choose", "Answer", _answer, [param], blocked_reason=lambda *_: reason)
    ask = question.ask
    kind = Kind.TEXT if ask.free else Kind.MANY if ask.many else Kind.CHOICE
    param = Param("option", "Your answer", lambda g, seat, _: ask.options(g, seat), kind=kind, longest=1000)
    action = Action("choose", "Answer", _answer, [param], off_turn=True, anytime=True, seatless=True)
    if seat not in question.answers:
        return action
    label, given = "Change your answer", quote(question.answers[seat].args.get("option", ""))
    return replace(
        action,
        params=[replace(param, help=label)],
        label=label,
        note=lambda *_: f"It is {given} now, and can change until everyone's is in.",
        by_bots=False,
    )


def action_named(g: AnyGame, seat: SeatId, name: str) -> Action:
    if name == "choose":
        return choose_action(g, seat)
    found = next((action for action in rules_of(g).actions if action.name == name), None)
    if not found and name == DONE:
        raise Refusal(NO_DONE)
    if not found:
        raise unknown(name, as_options(action.name for action in rules_of(g).actions), "action")
    return found


def why_not(g: AnyGame, seat: SeatId, action: Action, turn: Sequence[SeatId] | None = None) -> str | None:
    """Why the seat may not take this action now, or None. `turn` saves asking `turn_of` for each of many."""
    if g.ending:
        return "This game is over. /game new starts another."
    if not g.started and not action.lobby:
        return "The game has not started. The GM starts it with /game start."
    if action.gm and not g.is_gm(seat):
        return "Only a GM can do that."
    if action.name == "choose":
        return action.blocked_reason(g, seat) if action.blocked_reason else None
    if seat == GM and not action.seatless:
        return "You hold no seat. /gm act moves for a player."
    return _why_not_now(g, seat, action, turn) or (
        action.blocked_reason(g, seat) if action.blocked_reason else None
    )


def _why_not_now(g: AnyGame, seat: SeatId, action: Action, turn: Sequence[SeatId] | None) -> str | None:
    if not g.started or action.anytime:
        return None
    if g.blocked and g.question_for(seat):
        return "Answer your open question first, with /choose."
    if g.blocked:
        return f"The game is waiting for an answer from {series(map(g.seat, g.waiting()))}."
    if action.off_turn or seat in (turn := turn or rules_of(g).turn_of(g)):
        return None
    if not turn:
        return rules_of(g).why_no_turns(g)
    if rules_of(g).holds_up(g, turn[0]):
        return (
            f"{g.seat(turn[0]).character} is in mid-turn. Play goes on within minutes, and /turn shows when."
        )
    return f"It is not your turn. The game is waiting for {series(map(g.seat, turn), 'or')}."


def open_actions(g: AnyGame, seat: SeatId) -> list[Action]:
    actions = [choose_action(g, seat), *rules_of(g).actions]
    turn = rules_of(g).turn_of(g) if g.started and not (g.ending or g.blocked) else None
    offered = (action for action in actions if not action.needs_command)
    return [a for a in offered if why_not(g, seat, a, turn) is None and _has_values(g, seat, a)]


def _has_values(g: AnyGame, seat: SeatId, action: Action) -> bool:
    first = next((param for param in action.params if param.required), None)
    return not first or first.is_typed or any(True for _ in first.each_option(g, seat, {}))


def bind(g: AnyGame, seat: SeatId, move: Order) -> tuple[Action, dict[str, Any]]:
    """Checks an order against the position, and gives its arguments as the effect takes them."""
    action = action_named(g, seat, move.action)
    if reason := why_not(g, seat, action):
        raise Refusal(reason)
    if action.makes_file or action.shows_card:
        raise own_command(g, action)
    return action, read_args(g, seat, action, move.args)


def own_command(g: AnyGame, action: Action) -> Refusal:
    """For a line that asks for what only a slash command can do."""
    command = f"/{rules_of(g).name} {action.name}"
    if action.makes_file:
        return Refusal(f"That gives you a file and is no move. Send {command} by itself.")
    if action.shows_card:
        return Refusal(f"That is a look-up and no move. Send {command} by itself.")
    name = next(param.name for param in action.params if param.upload)
    return Refusal(
        f"A file cannot be typed, and Turnpost opens no links. Save it, then send {command} "
        f"and attach it as “{name}”."
    )


def read_args(g: AnyGame, seat: SeatId, action: Action, given: Mapping[str, str]) -> dict[str, Any]:
    for name in given:
        if all(name not in (param.name, param.key) for param in action.params):
            raise unknown(name, as_options(param.name for param in action.params), f"option of {action.name}")
    args: dict[str, Any] = {}
    for param in action.params:
        if param.upload:
            if param.name in given or (param.required and param.key not in given):
                raise own_command(g, action)
            args |= {param.name: given[param.key]} if param.key in given else {}
        elif given.get(param.name, "").strip():
            args[param.name] = read_value(g, seat, param, args, given[param.name])
        elif param.required and not given.get(param.unless, "").strip():
            args[param.name] = _only_value(g, seat, action, param, args)
    return args


def forecast(g: AnyGame, seat: SeatId, action: Action, args: Args) -> Forecast:
    is_settled = all(param.name in args for param in action.params if param.required)
    return action.forecast(g, seat, args) if action.forecast and is_settled else Forecast()


def _only_value(g: AnyGame, seat: SeatId, action: Action, param: Param, args: Args) -> Any:
    if param.is_typed:
        raise Refusal(f"{action.title} needs {param.name}: {param.help}.")
    options = param.legal(g, seat, args)
    if not options:
        raise Refusal(f"{action.title} has no legal {param.noun} now.")
    if len(options) > 1:
        raise Refusal(f"{action.title} needs “{param.name}”. Choose from {listing(options)}.")
    return convert(param, options[0].value)


def convert(param: Param, value: str) -> Any:
    """An option's value, as the effect takes it."""
    match param.kind:
        case Kind.MANY:
            return [value]
        case Kind.NUMBER:
            return int(value)
        case Kind.FLAG:
            return value == "yes"
        case Kind.TEXT:
            return value if isinstance(value, UserText) else UserText(value)
    return value


def read_value(g: AnyGame, seat: SeatId, param: Param, args: Args, typed: str) -> Any:
    match param.kind:
        case Kind.TEXT:
            return read_text(param, typed)
        case Kind.FLAG:
            return find(typed, YES_NO, f"value of {param.name}") == "yes"
        case Kind.NUMBER:
            number = read_number(param, (param.parse and param.parse(g, seat, args, typed)) or typed)
            options = param.legal(g, seat, args)
            if param.options and all(option.value != str(number) for option in options):
                raise _illegal(str(number), param, options)
            return number
        case Kind.MANY:
            legal = Matcher(param.legal(g, seat, args))
            return [
                _read_choice(g, seat, param, args, part, legal) for part in split_values(typed, legal.options)
            ]
    return _read_choice(g, seat, param, args, typed, None)


def read_text(param: Param, typed: str) -> UserText:
    if len(typed) > param.longest:
        raise Refusal(f"{param.name} holds at most {param.longest:,} characters, not {len(typed):,}.")
    value: UserText = convert(param, typed)
    return value


def read_number(param: Param, typed: str) -> int:
    digits = normalise(typed).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits) or not param.low <= int(digits) <= param.high:
        raise Refusal(
            f"{param.name} takes a whole number from {param.low:,} to {param.high:,}, not {quote(typed)}."
        )
    return int(digits)


def split_values(typed: str, options: Iterable[Option]) -> list[str]:
    """Splits at commas and "and", but not inside an option's own name."""
    known = Matcher(list(options))
    with_commas = {name.casefold() for o in known.options for name in (o.value, o.name) if "," in name}

    def is_name(words: str) -> bool:
        if "," in words:
            return words.casefold() in with_commas
        fit, found = known.closest(words)
        # "Bartholomew & Al" is only two slips from "Bartholomew".
        size = len(re.findall(r"\w+", words))
        return fit < Fit.TYPO or any(len(re.findall(r"\w+", option.name)) >= size for option in found)

    is_short = len(re.findall(r"[^\s,][^,;&\n]*", typed)) <= MOST_VALUES
    values = split_names(typed, is_name) if is_short else []
    if not 0 < len(values) <= MOST_VALUES:
        raise Refusal(f"Give from 1 to {MOST_VALUES} values, with commas between them.")
    return values


def _read_choice(
    g: AnyGame, seat: SeatId, param: Param, args: Args, typed: str, legal: Matcher | None
) -> str:
    if param.parse and (parsed := param.parse(g, seat, args, typed)) is not None:
        return parsed
    legal = legal or Matcher(param.legal(g, seat, args))
    options, (fit, found) = legal.options, legal.closest(typed)
    if fit is not Fit.EXACT:
        # A name that is spelt right but illegal must not slide to a legal neighbour.
        known_fit, known = closest(typed, param.vocabulary(g))
        if known and (not found or known_fit is Fit.EXACT or (fit is Fit.TYPO and known_fit < fit)):
            raise _illegal(known[0].name if len(known) == 1 else quote(typed), param, options)
    if len(found) == 1:
        return found[0].value
    raise ambiguous(typed, found) if found else unknown(typed, options, param.noun)


def _illegal(name: str, param: Param, options: Sequence[Option]) -> Refusal:
    instead = f"Choose from {listing(options)}." if options else "None is."
    return Refusal(f"{name} is not a legal {param.noun} now. {instead}")


def _samples(g: AnyGame, seat: SeatId, param: Param, args: Args) -> list[Option]:
    if param.kind is Kind.NUMBER and not param.options:
        return [Option(str(param.low))]
    return param.legal(g, seat, args)


def offered_moves(g: AnyGame, seat: SeatId, most_each: int = MOST_EACH) -> list[Order]:
    """Complete legal orders. Where an action has too many, they are an even spread."""
    return [
        move
        for action in open_actions(g, seat)
        for move in islice(_completions(g, seat, action, {}, most_each), most_each)
    ]


def has_a_move(g: AnyGame, seat: SeatId) -> bool:
    every = (choose_action(g, seat), *rules_of(g).actions)
    actions = (a for a in every if not (a.needs_command or why_not(g, seat, a)))
    return any(next(_completions(g, seat, action, {}, 1), None) for action in actions)


def _completions(g: AnyGame, seat: SeatId, action: Action, args: Args, most: int) -> Iterator[Order]:
    param = next((param for param in action.params if param.required and param.name not in args), None)
    if not param:
        yield as_order(action, args)
        return
    options = _samples(g, seat, param, args)
    if len(options) > most:
        options = [options[index * len(options) // most] for index in range(most)]
    for option in options:
        more = {**args, param.name: convert(param, option.value)}
        yield from _completions(g, seat, action, more, max(1, most // len(options)))


def as_order(action: Action, args: Args) -> Order:
    spelt = {name: ("yes" if v else "no") if isinstance(v, bool) else v for name, v in args.items()}
    keys = {param.name: param.key for param in action.params if param.upload}
    return order(action.name, **{keys.get(name, name): value for name, value in spelt.items()})


def random_move(g: AnyGame, seat: SeatId, luck: Stream) -> Order | None:
    """The ruleset's own choice, or any open action with any legal values, now and then with optional ones."""
    if own := rules_of(g).random_move(g, seat, luck):
        return own
    actions = [choose_action(g, seat), *rules_of(g).actions]
    while actions:
        action = actions.pop(luck.below(len(actions)))
        if not action.by_bots or action.needs_command or why_not(g, seat, action):
            continue
        args: dict[str, Any] = {}
        for param in action.params:
            if not param.required and luck.below(4):
                continue
            if options := _samples(g, seat, param, args):
                args[param.name] = convert(param, luck.choice(options).value)
            elif param.required:
                break
        else:
            return as_order(action, args)
    return None


def default_move(seen: AnyGame, seat: SeatId) -> Order:
    if question := seen.question_for(seat):
        return order("choose", option=question.ask.default(seen, seat))
    return rules_of(seen).default_move(seen, seat) or _first_move(seen, seat)


def _first_move(seen: AnyGame, seat: SeatId) -> Order:
    """A missed turn must not concede, nor repeat a free action while a move of the turn is open."""
    for action in sorted(open_actions(seen, seat), key=lambda action: action.off_turn):
        if action.by_bots and (move := next(_completions(seen, seat, action, {}, MOST_EACH), None)):
            return move
    raise RuleError("No open action can be played for a missed turn. Give the ruleset a `default_move`.")


def sensible_move(seen: AnyGame, seat: SeatId, luck: Stream) -> Order:
    return rules_of(seen).sensible(seen, seat, luck) or default_move(seen, seat)
