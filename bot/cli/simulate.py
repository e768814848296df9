"""Plays whole games with no database, to find crashes, dead ends and lopsided rules."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from statistics import median

from bot.cli.visits import Visits
from bot.runtime import plugins
from rules import catalog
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
from rules.engine.planning.advice import strong_move

POLICIES = ("random", "sensible", "strong")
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
        self.visits = Visits((), self.luck)  # Until the seats are known.
        for number in range(1, players + 1):
            self.run(f"s{number}", runner.Join(f"s{number}", runner.pick_character(self.game, None)))

    def run(self, seat: SeatId, given: runner.AnyInput) -> AnyMoveContext:
        t = MoveContext(self.game, Chance(self.counters), seat)
        runner.run(t, given)
        self.game = t
        return t

    def start(self, *, has_gm: bool = False) -> AnyMoveContext:
        self.visits = Visits([seat.id for seat in self.game.seats], Stream(self.counters.key("visits")))
        return self.run(GM, runner.Start(has_gm))

    def policy_of(self, seat: SeatId, policy: str) -> str:
        """`policy` names one for each seat, with commas between. The last stands for all the rest."""
        names = policy.split(",")
        return dict(zip((each.id for each in self.game.seats), names, strict=False)).get(seat, names[-1])

    def movers(self) -> list[SeatId]:
        """In a phase, only those who have something left to do."""
        game, phase = self.game, runner.phase_of(self.game)
        if not phase:
            return game.waiting()
        return [] if phase.is_over else [s.id for s in game.seats if self._wants_to_move(s.id)]

    def _wants_to_move(self, seat: SeatId) -> bool:
        game = self.game
        return bool(game.question_for(seat)) or (not game.blocked and self.ruleset.wants_to_move(game, seat))

    def step(self, policy: str) -> AnyMoveContext:
        """One move, or the end of a phase in which nobody wants another."""
        if (phase := runner.phase_of(self.game)) and not self.movers():
            return self.run(GM, runner.EndPhase(phase.name))
        seat, orders, ends_turn = self.next_move(policy)
        return self.move(seat, *orders, ends_turn=ends_turn)

    def next_move(self, policy: str) -> tuple[SeatId, list[Order], bool]:
        """Who moves, their orders, and whether their turn ends after them."""
        game, waiting = self.game, self.movers()
        if not waiting and not self.ruleset.is_endless(game):
            raise RuleError("Dead end: the game is not over, and nobody owes a move.")
        if self.ruleset.is_endless(game) and (not waiting or self.luck.below(4) == 0):
            seat, policy = self.luck.choice([GM, *(seat.id for seat in game.seats)]), "random"
        else:
            seat = self.luck.choice(waiting) if policy == "random" else self.visits.first_of(waiting)
            policy = self.policy_of(seat, policy)
        if policy == "strong":
            seed = self.counters.key("planner").hex()
            return seat, *strong_move(codec.seen_by(game, seat), seat, seed, self.luck)
        if policy == "sensible":
            return seat, [legal.sensible_move(codec.seen_by(game, seat), seat, self.luck)], False
        if not (move := legal.random_move(game, seat, self.luck)):
            raise RuleError(f"Dead end: {game.seat(seat).character} has no legal move.")
        return seat, [move], False

    def move(self, seat: SeatId, *orders: Order, ends_turn: bool = False) -> AnyMoveContext:
        if not self.ruleset.holds_up(self.game, seat):  # That move would be made for them within minutes.
            self.visits.wait_for(seat)
        return self.run(seat, runner.as_move(self.game, seat, list(orders), ends_turn=ends_turn))

    def moves(self, policy: str) -> Iterator[AnyMoveContext]:
        """Plays on to the end, checking the invariants after every turn."""
        ruleset = self.ruleset
        endless = ruleset.is_endless(self.game)
        for _ in range(ENDLESS_MOVES if endless else MOST_MOVES):
            if self.game.ending:
                return
            t = self.step(policy)
            if t.post_due and (broken := [*ruleset.problems(t), *ruleset.audit(t)]):
                raise RuleError(f"Broken invariant: {'; '.join(broken)}")
            yield t
        if not endless:
            raise RuleError(f"Dead end: no ending after {MOST_MOVES:,} moves.")


@dataclass(frozen=True)
class Table:
    """What each of a run's games is played with."""

    ruleset: str
    players: int
    policy: str
    scenario: str = ""
    options: dict[str, str] = field(default_factory=dict)

    def play(self, seed: int) -> "Tally":
        tally, rules = Tally(), catalog.ruleset(self.ruleset)
        tally.play(Simulation(rules, self.players, seed, self.scenario, self.options), self.policy, seed)
        return tally

    def play_each(self, seeds: range, jobs: int) -> Iterator["Tally"]:
        if jobs == 1:
            yield from map(self.play, seeds)
            return
        with ProcessPoolExecutor(
            jobs, initializer=plugins.install_again, initargs=(plugins.in_use(),)
        ) as pool:
            for seed, tally in zip(seeds, pool.map(self.play, seeds), strict=True):
                yield self.play(seed) if tally.failures else tally  # A traceback does not cross processes.


@dataclass
class Tally:
    games: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    winners: Counter[str] = field(default_factory=Counter)
    seat_wins: Counter[int] = field(default_factory=Counter)
    seats: int = 0
    rounds: list[int] = field(default_factory=list)
    posts: list[int] = field(default_factory=list)
    days: list[float] = field(default_factory=list)
    visits: int = 0
    idle_visits: int = 0
    failures: dict[int, Exception] = field(default_factory=dict)

    def play(self, simulation: Simulation, policy: str, seed: int) -> None:
        self.games, self.seats = self.games + 1, len(simulation.game.seats)
        try:
            simulation.start()
            posts = 1 + sum(t.post_due for t in simulation.moves(policy))
        except (Exception, SystemExit) as error:
            self.failures[seed] = (
                error if isinstance(error, Exception) else RuleError("The rules called exit.")
            )
            return
        game, visits = simulation.game, simulation.visits
        self.rounds.append(game.round)
        self.posts.append(posts)
        self.days.append(visits.days)
        self.visits, self.idle_visits = self.visits + visits.count, self.idle_visits + visits.idle
        if ending := game.ending:
            self.outcomes[ending.outcome] += 1
            self.winners.update(str(game.seat(seat).character) for seat in ending.winners)
            self.seat_wins.update(at for at, seat in enumerate(game.seats) if seat.id in ending.winners)

    def add(self, other: "Tally") -> None:
        self.games, self.seats = self.games + other.games, other.seats
        self.outcomes += other.outcomes
        self.winners += other.winners
        self.seat_wins += other.seat_wins
        self.rounds += other.rounds
        self.posts += other.posts
        self.days += other.days
        self.visits += other.visits
        self.idle_visits += other.idle_visits
        self.failures |= other.failures

    def report(self) -> dict[str, object]:
        return {
            "games": self.games,
            "finished": self.outcomes.total(),
            "errors": len(self.failures),
            "outcomes": dict(sorted(self.outcomes.items())),
            "rounds_median": median(self.rounds or [0]),
            "posts_median": median(self.posts or [0]),
            "winners": dict(sorted(self.winners.items())),
            "seat_wins": [self.seat_wins[at] for at in range(self.seats)],
            "days_median": round(median(self.days or [0]), 1),
            "idle_share": round(self.idle_visits / max(self.visits, 1), 3),
        }
