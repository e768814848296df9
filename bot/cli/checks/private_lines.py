"""Finds leaks with no word from the author on what is secret: a value that a move tells in private is one.

Each such move is made again with other secret dice and shuffles, and the value is followed through them all.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from bot.cli.checks.faults import Fault, called
from bot.cli.checks.secrecy import held, scrambled
from bot.cli.checks.trials import CheckedSimulation, Trial, copy_of, viewers
from rules.engine import AnyGame, MoveContext, SeatId, codec, runner
from rules.engine.chance import Chance, Counters
from rules.engine.model.events import Event
from rules.engine.model.move_context import AnyMoveContext
from rules.engine.text import plain

DEALS = 24
MOST_ALIKE = 18  # A value that is the same in more deals than this could match another by chance.
MOST_MOVES = 40
MOST_FOLLOWED = 6
MOST_DOUBTED = 20  # Of the kinds of move.

Column = tuple[str, ...]  # One value, in each deal.


class _Following(CheckedSimulation):
    followed = 0

    def run(self, seat: SeatId, given: runner.AnyInput) -> AnyMoveContext:
        before, t = copy_of(self.game), super().run(seat, given)
        has_chance = t.chance.draws or any(roll.audience is not None for roll in t.chance.rolls)
        if has_chance and self.followed < MOST_FOLLOWED and any(e.audience is not None for e in t.events):
            self.followed += 1
            _follow([_dealt(before, seat, given, deal) for deal in range(DEALS)])
        return t


def check_private_lines(trial: Trial) -> None:
    simulation = _Following(trial, trial.seed)
    simulation.start(has_gm=trial.has_gm)
    list(islice(simulation.moves("random"), 0 if trial.opening else MOST_MOVES))


class _Doubting(CheckedSimulation):
    """Follows the first move of each kind, with all that its mover may not know dealt again."""

    def __init__(self, trial: Trial, doubts: dict[str, Fault], followed: set[tuple[str, ...]]) -> None:
        self.doubts, self.followed = doubts, followed
        super().__init__(trial, trial.seed)

    def run(self, seat: SeatId, given: runner.AnyInput) -> AnyMoveContext:
        before, t = copy_of(self.game), super().run(seat, given)
        kind = tuple(event.text.form for event in t.events)
        if t.started and not t.ending and kind not in self.followed and len(self.followed) < MOST_DOUBTED:
            self.followed.add(kind)
            twins = (
                scrambled(self.trial, before, seat, n) if before.started else before for n in range(DEALS)
            )
            deals = [_dealt(twin, seat, given, deal) for deal, twin in enumerate(twins)]
            self.doubts |= dict(_doubts(deals, is_start=not before.started))
        return t


def doubts_about(trials: Iterable[Trial]) -> list[Fault]:
    """What looks like a leak, but may be a rule: only the author knows whether a card is meant to be shown."""
    doubts: dict[str, Fault] = {}
    followed = set[tuple[str, ...]]()
    for trial in trials:
        with suppress(Exception):  # Another deal may make a state that the rules never meet.
            simulation = _Doubting(trial, doubts, followed)
            simulation.start(has_gm=trial.has_gm)
            list(islice(simulation.moves("random"), 0 if trial.opening else trial.first_moves))
    return list(doubts.values())


def _doubts(deals: Sequence[AnyMoveContext], *, is_start: bool) -> Iterator[tuple[str, Fault]]:
    kept = _columns(held(codec.seen_by(t, None)) for t in deals)
    hidden = {column: place for column, place in _columns(map(held, deals)).items() if column not in kept}
    heard = _columns(_said(e for e in t.events if e.seen_by(None)) for t in deals)
    for column in (column for column in heard if column in hidden):
        form = heard[column].split(" ", 2)[2]
        said = f"“{form}” shows everyone what `conceal` hides in {hidden[column]}"
        yield form, Fault(f"{said}. If that is a secret, use `t.tell`", form)
    dealt = [place for column, place in kept.items() if column not in heard and not column[0].isdigit()]
    if is_start and dealt:
        places = ", ".join(sorted({re.sub(r"\.s?\d+\b.*", "", place) for place in dealt}))
        yield "deal", Fault(f"chance decides {places}, which `conceal` leaves for everyone to see", "conceal")


def _dealt(g: AnyGame, seat: SeatId, given: runner.AnyInput, deal: int) -> AnyMoveContext:
    t = MoveContext(copy_of(g), Chance(Counters("deal", secret=deal)), seat)
    runner.run(t, given)
    return t


def _columns(deals: Iterable[Iterable[tuple[str, Any]]]) -> dict[Column, str]:
    """The values that differ between the deals, each with where it is. A value is cut into words."""
    found = defaultdict[tuple[str, int], list[str]](list)
    for deal in deals:
        for place, value in deal:
            for at, word in enumerate(re.findall(r"\w+", str(value))):
                found[place, at].append(word)
    return {
        tuple(words): place
        for (place, _), words in found.items()
        if len(words) == DEALS and max(Counter(words).values()) <= MOST_ALIKE
    }


def _said(events: Iterable[Event]) -> Iterator[tuple[str, str]]:
    for number, event in enumerate(events):
        for at, value in enumerate([*event.text.args, *(event.facts or {}).values()]):
            yield f"{number} {at} {event.text.form}", plain(value)


def _follow(deals: Sequence[AnyMoveContext]) -> None:
    stored = _columns(map(held, deals))
    for viewer in viewers(g := deals[0]):
        private = _columns(_said(e for e in t.events if not e.seen_by(viewer)) for t in deals)
        heard = _columns(_said(e for e in t.events if e.seen_by(viewer)) for t in deals)
        kept = _columns(held(codec.seen_by(t, viewer)) for t in deals)
        for column, place in private.items():
            told = f"“{place.split(' ', 2)[2]}” tells a secret in private"
            if column in kept and column not in heard:
                raise Fault(
                    f"{told}, but `conceal` leaves it for {called(g, viewer)} in {kept[column]}", "conceal"
                )
            if column in heard and column in stored and column not in kept:
                form = heard[column].split(" ", 2)[2]
                raise Fault(f"{told}, but “{form}” gives it to {called(g, viewer)} too", form)
