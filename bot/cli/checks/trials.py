"""The games that the checks play, and the note of where they have got to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any

from bot.cli.checks import declared
from bot.cli.checks.faults import NOW
from bot.cli.simulate import Simulation
from rules.engine import GM, AnyGame, AnyRuleset, MoveContext, Order, SeatId, codec, orders, runner
from rules.engine.chance import Chance, Counters
from rules.engine.model.move_context import AnyMoveContext
from rules.engine.model.ruleset import rules_of

Scramble = Callable[[AnyGame, SeatId | None, Random], None]


@dataclass(frozen=True)
class Trial(ABC):
    """One set-up of one ruleset. Its `profile` is the module in which the game describes itself to the checks."""

    name: str
    players: int
    scenario: str = ""
    options: dict[str, str] = field(default_factory=dict)
    has_gm: bool = False
    seed: int = 1
    first_moves: int = 0  # If set, each of that many positions is looked at, and no later one.
    stride: int = 1  # Otherwise, one in this many of the positions that a check asks for.

    @property
    @abstractmethod
    def ruleset(self) -> AnyRuleset: ...

    @property
    @abstractmethod
    def profile(self) -> Any: ...

    @property
    def scramble(self) -> Scramble | None:
        return getattr(self.profile, "scramble", None)

    @property
    def opening(self) -> Sequence[tuple[Any, str]]:
        """(who, orders) lines for a ruleset that starts empty. `who` is "gm" or a seat's index."""
        return getattr(self.profile, "OPENING", [])

    @property
    def typed_options(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.options.items())

    def check_move(self, t: AnyMoveContext) -> None:
        declared.check_move(t, public_rolls=getattr(self.profile, "PUBLIC_ROLLS", True))

    def playout(self, policy: str, seed: int) -> Iterator[AnyGame]:
        """The game at its start, and after each move."""
        simulation = started(self, seed)
        yield simulation.game
        yield from simulation.moves(policy)


class CheckedSimulation(Simulation):
    def __init__(self, trial: Trial, seed: int) -> None:
        self.trial, self.seed, self.count = trial, seed, 0
        NOW.reach(seed, 0)
        super().__init__(trial.ruleset, trial.players, seed, trial.scenario, trial.options)

    def run(self, seat: SeatId, given: runner.AnyInput) -> AnyMoveContext:
        self.count += self.game.started
        NOW.reach(self.seed, self.count, self.game, seat, getattr(given, "orders", ()))
        t = super().run(seat, given)
        self.trial.check_move(t)
        return t


def started(trial: Trial, seed: int) -> CheckedSimulation:
    simulation = CheckedSimulation(trial, seed)
    simulation.start(has_gm=trial.has_gm)
    for who, line in trial.opening:
        seat, g = GM if who == GM else f"s{who + 1}", simulation.game
        simulation.run(seat, runner.as_move(g, seat, orders.read_line(g, seat, line)[0]))
    return simulation


def positions(
    trial: Trial, policy: str, seed: int | None = None, every: int = 9, most: int = 14
) -> Iterator[AnyGame]:
    """Each is the game itself, which moves on when the next is asked for."""
    games = trial.playout(policy, trial.seed if seed is None else seed)
    yield next(games)
    span = (trial.first_moves,) if trial.first_moves else (every, every * most, every * trial.stride)
    yield from (g for g in islice(games, *span) if not g.ending)


def copy_of(g: AnyGame) -> AnyGame:
    copied = g.with_position(codec.copy(rules_of(g), g.position))
    copied.presets = {owner: dict(own) for owner, own in g.presets.items()}
    return copied


def attempt(g: AnyGame, seat: SeatId, move: Order, dice: str = "attempt") -> AnyMoveContext:
    """Makes the move in a copy."""
    NOW.trying = seat, move
    t = MoveContext(copy_of(g), Chance(Counters(dice)), seat)
    runner.run(t, runner.as_move(t, seat, [move]))
    return t


def viewers(g: AnyGame) -> list[SeatId | None]:
    return [None, *(seat.id for seat in g.seats)]
