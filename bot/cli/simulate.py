"""Plays whole games with no database, to find crashes, dead ends and lopsided rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from rules.engine import (
    GM,
    AnyGame,
    AnyRuleset,
    MoveContext,
    Order,
    RuleError,
    SeatId,
    Stream,
    codec,
    legal,
    runner,
)
from rules.engine.chance import Chance, Counters
from rules.engine.model.move_context import AnyMoveContext

MOST_MOVES = 50_000
ENDLESS_MOVES = 200


class Simulation:
    def __init__(
        self,
        ruleset: AnyRuleset,
        players: int,
        seed: int,
        scenario: str = "",
        options: dict[str, str] | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.game: AnyGame = runner.new_game(ruleset, scenario, options)
        self.counters = Counters(f"simulation {seed}")
        self.luck = Stream(self.counters.key("policy"))
        for number in range(1, players + 1):
            self.run(f"s{number}", runner.Join(f"s{number}", runner.pick_character(self.game, None)))

    def run(self, seat: SeatId, given: runner.AnyInput) -> AnyMoveContext:
        t = MoveContext(self.game, Chance(self.counters), seat)
        runner.run(t, given)
        self.game = t
        return t

    def start(self, *, has_gm: bool = False) -> AnyMoveContext:
        return self.run(GM, runner.Start(has_gm))

    def next_move(self, policy: str) -> tuple[SeatId, Order]:
        game, waiting = self.game, self.game.waiting()
        if not waiting and not self.ruleset.is_endless(game):
            raise RuleError("Dead end: the game is not over, and nobody owes a move.")
        if self.ruleset.is_endless(game) and (not waiting or self.luck.below(4) == 0):
            seat = self.luck.choice([GM, *(seat.id for seat in game.seats)])
            move = legal.random_move(game, seat, self.luck)
        elif policy == "sensible":
            seat = waiting[0]
            move = legal.sensible_move(codec.seen_by(game, seat), seat, self.luck)
        else:
            seat = self.luck.choice(waiting)
            move = legal.random_move(game, seat, self.luck)
        if not move:
            raise RuleError(f"Dead end: {game.seat(seat).character} has no legal move.")
        return seat, move

    def move(self, seat: SeatId, move: Order) -> AnyMoveContext:
        return self.run(seat, runner.as_move(self.game, seat, [move]))

    def moves(self, policy: str) -> Iterator[AnyMoveContext]:
        """Plays on to the end, checking the invariants after every turn."""
        ruleset = self.ruleset
        endless = ruleset.is_endless(self.game)
        for _ in range(ENDLESS_MOVES if endless else MOST_MOVES):
            if self.game.ending:
                return
            t = self.move(*self.next_move(policy))
            if t.post_due and (broken := [*ruleset.problems(t), *ruleset.audit(t)]):
                raise RuleError(f"Broken invariant: {'; '.join(broken)}")
            yield t
        if not endless:
            raise RuleError(f"Dead end: no ending after {MOST_MOVES:,} moves.")


@dataclass
class Tally:
    games: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    winners: Counter[str] = field(default_factory=Counter)
    rounds: list[int] = field(default_factory=list)
    posts: list[int] = field(default_factory=list)
    failures: dict[int, Exception] = field(default_factory=dict)

    def play(self, simulation: Simulation, policy: str, seed: int) -> None:
        self.games += 1
        try:
            simulation.start()
            posts = 1 + sum(t.post_due for t in simulation.moves(policy))
        except Exception as error:
            self.failures[seed] = error
            return
        game = simulation.game
        self.rounds.append(game.round)
        self.posts.append(posts)
        if game.ending:
            self.outcomes[game.ending.outcome] += 1
            self.winners.update(str(game.seat(seat).character) for seat in game.ending.winners)

    def report(self) -> dict[str, object]:
        return {
            "games": self.games,
            "finished": self.outcomes.total(),
            "errors": len(self.failures),
            "outcomes": dict(sorted(self.outcomes.items())),
            "rounds_median": median(self.rounds or [0]),
            "posts_median": median(self.posts or [0]),
            "winners": dict(sorted(self.winners.items())),
        }
