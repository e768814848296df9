"""What a ruleset's plans must be, and a GM's shuffle of its decks."""

from collections.abc import Iterable, Sequence

from bot.cli.checks.faults import Fault, called
from bot.cli.checks.trials import Trial, copy_of, positions, viewers
from rules.engine import GM, AnyGame, MoveContext, Order, SeatId, Stream, codec, orders, runner
from rules.engine.chance import Chance, Counters
from rules.engine.model.ruleset import DONE, rules_of
from rules.engine.planning.advice import Suggestion, Wanted, advise, quick_suggestion

STEPS = 10


def check_words(suggestions: Sequence[Suggestion]) -> None:
    if len({each.description.title for each in suggestions}) < len(suggestions):
        raise Fault("two suggestions have the same title", "plans")
    for said in (each.description for each in suggestions):
        parts = said.purpose, said.odds, said.worst
        if not 0 < len(said.title) <= 60 or len("".join([*parts, said.warning])) > 300:
            raise Fault(f"“{said.title}” has room for 60 characters of title, and 300 of the rest", "plans")
        if not all(part[-1:] in (".", "!") for part in parts):
            raise Fault(f"the purpose, odds and worst of “{said.title}” must each be a sentence", "plans")


def _outcome(g: AnyGame, seat: SeatId, moves: list[Order], ends_turn: bool) -> bytes:
    t = MoveContext(copy_of(g), Chance(Counters("attempt")), seat)
    runner.run(t, runner.as_move(t, seat, moves, ends_turn=ends_turn))
    t.position.pending = []  # The same orders, but perhaps spelt otherwise.
    return codec.encode(t.position)


def check_suggestions(games: Iterable[AnyGame]) -> None:
    """Each is legal, does something, and means the same as its `/do` line."""
    for g, seat in ((each, seat) for each in games for seat in each.waiting()[-1:]):
        if not rules_of(g).wants_to_move(seen := codec.seen_by(g, seat), seat):
            continue
        before = codec.encode(seen.position)
        suggestions = advise(seen, seat, "seed", STEPS, Wanted(3))
        if codec.encode(seen.position) != before:
            raise Fault("planning changed the view", "plans")
        if rules_of(g).has_plans and not suggestions:
            raise Fault(f"`plans` has no legal plan for {called(g, seat)}", "plans")
        check_words(suggestions)
        for each in (*suggestions, quick_suggestion(seen, seat, Stream(b"luck"))):
            line = orders.write_line(each.orders, ends_turn=each.ends_turn)
            read, ends_turn = orders.read_line(seen, seat, line)
            after = _outcome(g, seat, read, ends_turn and read[-1].action != DONE)
            if after != _outcome(g, seat, each.orders, each.ends_turn):
                raise Fault(f"the suggestion “{line}” means something else when it is typed", "plans")
            if after == codec.encode(g.position):
                raise Fault(f"the suggestion “{line}” does nothing", "plans")


def _decks(g: AnyGame) -> dict[str, list[str]]:
    return {key: [holder[at] for holder, at in places] for key, places in rules_of(g).hidden_decks(g).items()}


def check_shuffles(trial: Trial) -> bool:
    """A shuffle changes the order of hidden decks, and nothing that a player can see. True if there was one."""
    found, ruleset = False, trial.ruleset
    for g in positions(trial, "sensible", every=20, most=4):
        runner.run(t := MoveContext(copy_of(g), Chance(Counters("new")), GM), runner.Shuffle())
        trial.check_move(t)
        shows = t.events or any(
            codec.seen_by(t, v).position != codec.seen_by(g, v).position for v in viewers(g)
        )
        if shows or list(ruleset.audit(t)) != list(ruleset.audit(g)):
            raise Fault(
                "a shuffle of `hidden_decks` changes what a player sees, or loses a card", "hidden_decks"
            )
        after = _decks(t)
        for key, before in _decks(g).items():
            if sorted(before) != sorted(after[key]) or (before == after[key] and len(set(before)) >= 6):
                raise Fault(f"a shuffle of {key} does not give its cards a new order", "hidden_decks")
        found |= bool(t.chance.draws)
    return found
