"""Players as the values of a `target`, by name."""

from collections import Counter

from rules.games.mafia.keys import NOBODY
from rules.games.mafia.state import MafiaGame
from rules.kit import Option, Refusal, SeatId, closest

_NOBODY_ALIASES = ("no one", "none", "no elimination", "no lynch")


def values(g: MafiaGame) -> dict[str, str]:
    """By target. Where names are alike, as erased ones are, a seat goes by its id."""
    taken = Counter([NOBODY, *(seat.character.casefold() for seat in g.seats)])
    named = {s.id: s.character if taken[s.character.casefold()] == 1 else s.id for s in g.seats}
    return named | {NOBODY: NOBODY}


def options(g: MafiaGame, notes: dict[str, str]) -> list[Option]:
    """One for each target that has a note, if only an empty one."""
    value, seats = values(g), {seat.id: seat.character for seat in g.seats}
    return [
        Option(value[target], seats[target], note)
        if target in seats
        else Option(NOBODY, note=note, aliases=_NOBODY_ALIASES)
        for target, note in notes.items()
    ]


def everyone(g: MafiaGame) -> list[Option]:
    return options(g, dict.fromkeys(values(g), ""))


def meant(g: MafiaGame, value: str) -> str:
    """The seat that a value stands for, or nobody."""
    return next(target for target, each in values(g).items() if each == value)


def read(g: MafiaGame, typed: str, *, never: SeatId = "") -> str | None:
    """The value of a living player or of nobody. None leaves a name that fits none, or several, to the engine."""
    _, found = closest(typed, everyone(g))
    if len(found) != 1:
        return None
    target = meant(g, found[0].value)
    if target == never:
        raise Refusal("You cannot target yourself. Choose another living player, or nobody.")
    if target != NOBODY and not g.state.players[target].alive:
        raise Refusal(f"{found[0].name} is dead. Choose a living player, or nobody.")
    return found[0].value
