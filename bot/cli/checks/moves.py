"""A game can always be played on, by taps or by typing, and it ends."""

from contextlib import suppress
from copy import deepcopy
from itertools import chain, islice

from bot.cli.checks.faults import NOW, Fault, called, spelt
from bot.cli.checks.trials import CheckedSimulation, Trial, attempt, positions, started
from rules.engine import GM, AnyGame, Order, Refusal, RuleError, SeatId, codec, legal, orders, runner
from rules.engine.names import Fit, closest

MOST_MOVES = 10_000
MOST_RANDOM_MOVES = 500  # Random play need not finish a game that stand-ins do.
DEAD_END = "Dead end: the game is not over, and nobody owes a move."


def check_whole_games(trial: Trial) -> None:
    ruleset = trial.ruleset
    finisher = "sensible" if ruleset.has_stand_in else "random"
    for policy in ("sensible", "random"):
        simulation = started(trial, trial.seed)
        try:
            most = MOST_MOVES if policy == finisher else MOST_RANDOM_MOVES
            count = sum(1 for _ in islice(simulation.moves(policy), most))
        except RuleError as error:
            if str(error) == DEAD_END:
                raise Fault(DEAD_END, "turn_of") from None
            raise
        except Refusal as refusal:
            whose = "a stand-in's move" if policy == "sensible" else "a move that was offered"
            if policy == "sensible" and NOW.made and simulation.game.question_for(NOW.made[0]):
                raise Fault(
                    f"{whose} was refused: {refusal} `sensible` is asked for answers too: "
                    "give None while `g.question_for(seat)`",
                    "sensible",
                ) from refusal
            raise Fault(f"{whose} was refused: {refusal}", "sensible" * (policy == "sensible")) from refusal
        if count == MOST_MOVES and not simulation.game.ending:
            raise Fault(
                f"the game has not ended after {MOST_MOVES:,} moves of {policy} play. Call `t.finish`, "
                "have `sensible` play towards the end, or declare `endless = True`",
                "sensible",
            )


def check_characters(trial: Trial) -> None:
    try:
        CheckedSimulation(trial, trial.seed)
    except Refusal as refusal:
        raise Fault(
            f"{trial.players} players cannot join: {refusal} Offer more `characters`, or lower `max_players`",
            "characters",
        ) from refusal


def check_sample_orders(trial: Trial) -> None:
    """Only its first word can be judged, as the rest may name what another deal or table has."""
    words = [name.split()[0] for each in trial.ruleset.actions for name in (each.name, *each.aliases)]
    first = trial.ruleset.sample_orders.casefold().replace(";", " ").split()[:1]
    if not set(first) & {*words, "choose", "try"}:
        raise Fault(
            f"`sample_orders` must start with one of: {', '.join(dict.fromkeys([*words, 'choose']))}",
            "sample_orders",
        )


def check_turns_end(trial: Trial) -> None:
    """A turn that passes with no post leaves the table waiting for someone who was never told."""
    simulation, ruleset = started(trial, trial.seed), trial.ruleset
    before = set(ruleset.turn_of(simulation.game))
    for t in islice(simulation.moves("sensible"), trial.first_moves):
        now = set() if t.ending or t.blocked else set(ruleset.turn_of(t))
        if before and now and before.isdisjoint(now) and not (t.post_due or runner.phase_of(t)):
            raise Fault("the turn passes, but nothing is posted. Call `t.end_turn` when a turn ends")
        before = now


def check_content(trial: Trial) -> None:
    """It is not saved with a game, and games may share it."""
    simulation = CheckedSimulation(trial, trial.seed)
    if (kept := deepcopy(simulation.game.content)) != simulation.game.content:
        return  # It cannot be compared.
    moves = 0 if trial.opening else trial.first_moves
    for t in chain([simulation.start(has_gm=trial.has_gm)], islice(simulation.moves("random"), moves)):
        if t.content != kept:
            raise Fault("a move changes `t.content`, which is never saved. Copy what changes into the state")


def check_offered_moves(trial: Trial, policy: str = "random") -> None:
    for g in positions(trial, policy):
        if not (g.waiting() or trial.ruleset.is_endless(g)):
            raise Fault(DEAD_END, "turn_of")
        for seat in dict.fromkeys([*g.waiting(), g.seats[0].id, GM]):
            seen, owes = codec.seen_by(g, seat), seat in g.waiting()
            offered = legal.offered_moves(seen, seat, 4)
            if owes and not offered:
                raise Fault(f"Dead end: {called(g, seat)} has no legal move.", "turn_of")
            for move in [*offered, *([legal.default_move(seen, seat)] if owes else [])]:
                _check_offered(trial, g, seat, move)


def _check_offered(trial: Trial, g: AnyGame, seat: SeatId, move: Order) -> None:
    try:
        after = attempt(g, seat, move)
    except Refusal as refusal:
        raise Fault(f"a move that was offered was refused: {refusal}") from refusal
    trial.check_move(after)
    if problems := list(trial.ruleset.problems(after)):
        raise Fault(f"Broken invariant: {'; '.join(problems)}")
    if not (after.ending or after.waiting() or trial.ruleset.is_endless(g)):
        raise Fault(DEAD_END, "turn_of")


def check_do_lines(trial: Trial) -> None:
    """An offered move reads the same as a `/do` line, now or queued."""
    for g in positions(trial, "random", most=8):
        for seat, move in ((s, each) for s in g.waiting() for each in legal.offered_moves(g, s, 2)):
            if any(mark in value for value in move.args.values() for mark in ";\n"):
                continue
            NOW.trying = seat, move
            for later in (False, True):
                read = orders.read_line(g, seat, spelt(move), later=later)[0][0]
                if legal.bind(g, seat, read)[1] != legal.bind(g, seat, move)[1]:
                    raise Fault(f"`/do {spelt(move)}` is read as “{spelt(read)}”")


def check_vocabularies(trial: Trial) -> None:
    """Each option is among its parameter's `names`, so that `/do` can check it early."""
    for g in positions(trial, "random", most=8):
        for seat, action in ((s, each) for s in g.waiting() for each in legal.open_actions(g, s)):
            param, about = action.params[0] if action.params else None, f'"{action.name}"'
            if not param or param.is_typed or param.parse or not (known := param.vocabulary(g)):
                continue
            options = param.legal(g, seat, {})
            if len({option.value for option in options}) < len(options):
                raise Fault(f"two options of “{action.name}” have the same value", about)
            for option in options[:8]:
                names = (option.value, option.name, *option.aliases)
                if not any(closest(name, known)[0] is Fit.EXACT for name in names):
                    raise Fault(f"“{action.name}” offers “{option.name}”, which its `names` lack", about)


def check_seatless_gm(trial: Trial) -> None:
    """A GM with no seat is answered or refused, whatever they try."""
    for g in positions(trial, "sensible", every=25, most=2):
        seen = codec.seen_by(g, GM)
        for action in trial.ruleset.actions:
            for words in ("", "x", *(f"{param.name}:1" for param in action.params)):
                for later in (False, True):
                    with suppress(Refusal):
                        attempt(
                            g, GM, orders.read_line(seen, GM, f"{action.name} {words}", later=later)[0][0]
                        )
