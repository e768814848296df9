"""Deal again all that a seat may not know, and nothing that it is shown or told changes."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

import msgspec

from bot.cli.checks.faults import Fault, called, spelt
from bot.cli.checks.trials import Trial, attempt, copy_of, positions, viewers
from bot.cli.simulate import Simulation
from rules.engine import GM, HIDDEN, AnyGame, Order, Refusal, SeatId, Stream, codec, legal, order
from rules.engine.model.move_context import AnyMoveContext
from rules.engine.model.ruleset import rules_of


def scrambled(trial: Trial, g: AnyGame, viewer: SeatId | None, seed: int = 1) -> AnyGame:
    other = copy_of(g)
    if scramble := trial.scramble:
        scramble(other, viewer, Random(seed))
    return other


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each plain value of something saved, with its path."""
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, f"{path}.{key}".lstrip("."))
    else:
        yield path, value


def held(g: AnyGame) -> Iterator[tuple[str, Any]]:
    return leaves(msgspec.to_builtins(g.state, enc_hook=str, str_keys=True), "state")


def _difference(one: bytes, other: bytes) -> str:
    first, second = (set(leaves(msgspec.json.decode(each))) for each in (one, other))
    return min((path for path, _ in first ^ second), default="the order of a dict")


def check_conceal(trial: Trial) -> None:
    """It hides all that `scramble` changes."""
    for number, g in enumerate(positions(trial, "sensible", every=7, most=25)):
        whole = codec.encode(g.position)
        for viewer in viewers(g):
            seen, twin = codec.seen_by(g, viewer), codec.seen_by(scrambled(trial, g, viewer, number), viewer)
            if (one := codec.encode(seen.position)) != (other := codec.encode(twin.position)):
                where = _difference(one, other)
                raise Fault(f"`conceal` leaves a secret for {called(g, viewer)} to see: {where}", "conceal")
            if not trial.scramble and seen.state != g.state:
                raise Fault("it has a secret, so it needs a `scramble`", "conceal")
        if codec.encode(g.position) != whole:
            raise Fault("concealing changed the game itself", "conceal")


def _is_final(t: AnyMoveContext) -> bool:
    tells_another = any(not event.is_posted and event.audience != (t.actor,) for event in t.events)
    return bool(t.chance.rolls or t.chance.draws or t.ending or tells_another)


def _says_a_secret(real: AnyMoveContext, twin: AnyMoveContext) -> bool:
    said, other = ([str(e.text) for e in t.events if e.seen_by(t.actor)] for t in (real, twin))
    if twin.chance.draws:
        # The twin may have set off a hidden trap. That nothing more happened here does not count.
        return not set(said) <= set(other)
    return (said, real.waiting()) != (other, twin.waiting())


def _fills_a_blank(g: AnyGame, real: AnyMoveContext, twin: AnyMoveContext) -> bool:
    before, one, other = (set(held(codec.seen_by(each, real.actor))) for each in (g, real, twin))
    return not twin.chance.draws and any((place, HIDDEN) in before for place, _ in one ^ other)


def check_undo(trial: Trial, *, views: bool = True) -> None:
    """A move that can be undone shows nothing hidden. Comparing `views` as well as lines is slow."""
    for number, g in enumerate(positions(trial, "sensible", every=5)):
        for seat in g.waiting():
            other = scrambled(trial, g, seat, number)
            for move in legal.offered_moves(g, seat, 3):
                if _is_final(real := attempt(g, seat, move)):
                    continue
                twin = attempt(other, seat, move)
                if _says_a_secret(real, twin) or (views and _fills_a_blank(g, real, twin)):
                    raise Fault(
                        f"“{move.action}” shows a secret, and /undo could then take it back. Call `t.reveal` in it"
                    )


def check_story(trial: Trial) -> None:
    """Where hidden things make no difference to an event's own text, they make none to its facts, nor to a remark."""
    remark = trial.ruleset.remark
    for number, g in enumerate(positions(trial, "sensible", every=3, most=40)):
        for seat in g.waiting()[:1]:
            move = legal.sensible_move(codec.seen_by(g, seat), seat, Stream(b"same"))
            games = g, scrambled(trial, g, None, number)
            if len({remark(codec.seen_by(each, seat), seat, move, Stream(b"")) for each in games}) > 1:
                raise Fault("a stand-in's remark is public, but depends on its own secrets", "remark")
            twin = scrambled(trial, g, seat, number)
            real, other = (
                [e for e in attempt(each, seat, move).events if e.seen_by(None)] for each in (g, twin)
            )
            if real != other and [event.text for event in real] == [event.text for event in other]:
                event = next(one for one, its_twin in zip(real, other, strict=True) if one != its_twin)
                raise Fault(f"the facts or outcome of “{event.text}” hold a secret", event.text.form)


def refusals(g: AnyGame, seat: SeatId) -> list[str]:
    """What binding says, on the true state, to names right and wrong."""
    said = []
    for action in (legal.choose_action(g, seat), *rules_of(g).actions):
        param = action.params[0] if action.params else None
        known = param.vocabulary(g) if param and not legal.why_not(g, seat, action) else []
        for name in ["", "zzzqqq", *(option.value for option in known[:: len(known) // 12 + 1])]:
            try:
                said.append(
                    repr(legal.bind(g, seat, order(action.name, **({param.name: name} if param else {})))[1])
                )
            except Refusal as refusal:
                said.append(str(refusal))
    return said


def check_waiting_and_options(trial: Trial) -> None:
    """These are worked out on the true state, and `conceal` does not guard them."""
    for number, g in enumerate(positions(trial, "sensible", every=13, most=5)):
        if scrambled(trial, g, None, number).waiting() != g.waiting():
            raise Fault("whose turn it is depends on a secret, and every post shows it", "turn_of")
        for seat in (seat.id for seat in g.seats):
            for one, other in zip(
                refusals(g, seat), refusals(scrambled(trial, g, seat, number), seat), strict=False
            ):
                if one != other:
                    raise Fault(
                        f"what {called(g, seat)} is answered depends on a secret: “{one}”, or “{other}”",
                        "actions",
                    )


def _tries(g: AnyGame, seat: SeatId, rng: Random) -> Iterator[Order]:
    """Legal orders, the same with one value changed or added, and each action bare."""
    seen = codec.seen_by(g, seat)
    yield from (Order(action.name) for action in rules_of(g).actions)
    for move in legal.offered_moves(seen, seat, 2):
        yield move
        for param in legal.action_named(seen, seat, move.action).params:
            value = rng.choice([*(option.value for option in param.vocabulary(seen)), "2", "1/(1d2-1)"])
            typed = {name: parts for name, parts in move.typed.items() if name != param.name}
            yield Order(move.action, move.plain | {param.name: value}, typed)


def _answer(g: AnyGame, seat: SeatId, move: Order, dice: str) -> str | None:
    try:
        attempt(g, seat, Order(move.action, move.plain, move.typed), dice)
    except Refusal as refusal:
        return str(refusal)
    return None


def check_refusals(trial: Trial) -> set[str | None]:
    """An order gets the same refusal, or none, whatever the dice and the hidden cards. Gives those that it met."""
    rng, answers = Random(1), set()
    for number, g in enumerate(positions(trial, "sensible", every=13, most=5)):
        seat = (g.waiting() or [g.seats[0].id])[0]
        other = scrambled(trial, g, seat, number)
        for move in _tries(g, seat, rng):
            answers.add(first := _answer(g, seat, move, "one"))
            if (second := _answer(other, seat, move, "two")) != first:
                raise Fault(
                    f"whether and how “{spelt(move)}” is refused depends on a die or a secret: "
                    f"“{first or second}”. Refuse before chance, from what the player knows"
                )
    return answers


def _guesses(trial: Trial, every: int, most: int) -> Iterator[tuple[AnyGame, SeatId | None, AnyGame]]:
    """Each true position, with a viewer and a guess made from that viewer's copy alone."""
    for number, g in enumerate(positions(trial, "sensible", every=every, most=most)):
        for viewer in (*viewers(g), *([GM] if trial.has_gm else [])):
            trial.ruleset.guess(guess := codec.seen_by(g, viewer), viewer, Stream(b"guess", number))
            yield g, viewer, guess


def check_guesses_fit(trial: Trial) -> None:
    for g, viewer, guess in _guesses(trial, 11, 20):
        view, again = (codec.encode(codec.seen_by(each, viewer).position) for each in (g, guess))
        if view != again:
            raise Fault(
                f"`guess` changes what {called(g, viewer)} can see: {_difference(view, again)}. "
                "If that is a secret, `conceal` must hide it",
                "guess",
            )


def check_guesses_play_on(trial: Trial) -> int:
    """Gives the number of moves that it played."""
    played, ruleset = 0, trial.ruleset
    for g, _, guess in _guesses(trial, 23, 8):
        # A view holds neither the agenda nor sealed answers, so play resumes only between them.
        if g.position.agenda or any(question.answers for question in g.position.questions):
            continue
        if problems := [*ruleset.problems(guess), *ruleset.audit(guess)]:
            raise Fault(f"`guess` makes a game that is not sound: {'; '.join(problems)}", "guess")
        simulation = Simulation(ruleset, 0, played)
        simulation.game = guess
        played += len(list(islice(simulation.moves("sensible"), 12)))
    return played
