"""Reasons that an action is closed. Each gate returns a sentence, or None to let the scooby through."""

from collections.abc import Callable

from rules.games.scoobies import board
from rules.games.scoobies.evasion import threats
from rules.games.scoobies.foes import roster
from rules.games.scoobies.state import Scooby, TownGame
from rules.kit import SeatId, series

Gate = Callable[[TownGame, Scooby], str | None]


def needs(*gates: Gate) -> Callable[[TownGame, SeatId], str | None]:
    """An action's `barred`: the first reason that applies to the seat's scooby."""

    def barred(g: TownGame, seat: SeatId) -> str | None:
        scooby = g.state.played_by(seat)
        if not scooby.alive:
            return f"{scooby.name} is dead."
        for gate in gates:
            if reason := gate(g, scooby):
                return reason
        return None

    return barred


def noting(note: Callable[[TownGame, Scooby], str]) -> Callable[[TownGame, SeatId], str]:
    return lambda g, seat: note(g, g.state.played_by(seat))


def evil_done(g: TownGame, scooby: Scooby) -> str | None:
    return (
        None if g.state.turn else "Evil moves first. Begin with draw, activate or stall: /turn explains each."
    )


def action_left(g: TownGame, scooby: Scooby) -> str | None:
    return evil_done(g, scooby) or ("You have taken this round's action." if scooby.acted else None)


def free(g: TownGame, scooby: Scooby) -> str | None:
    if scooby.held == "trapped":
        return "You are trapped, and can only try to escape."
    return "Hypnosis holds you still: no action, and no move." if scooby.held else None


def can_act(g: TownGame, scooby: Scooby) -> str | None:
    return action_left(g, scooby) or free(g, scooby)


def inhabited(g: TownGame, scooby: Scooby) -> str | None:
    if board.is_deserted(g, scooby.place):
        return f"{board.hood_of(g, scooby.place).name} is deserted: you can only move, evade and fight here."
    return None


def safe(g: TownGame, scooby: Scooby) -> str | None:
    if foes := threats(g, scooby):
        return f"You cannot rest beside {roster(foes)}. Evade, fight or move first."
    return None


def in_company(g: TownGame, scooby: Scooby) -> str | None:
    return None if g.state.beside(scooby) else "No other scooby is here."


def place_for(use: str) -> Gate:
    def gate(g: TownGame, scooby: Scooby) -> str | None:
        if board.good_for(g, scooby.place, use):
            return None
        places = series((board.spoken(g, place) for place in g.content.good_for[use]), "or")
        return f"For {use} you must be at {places}."

    return gate


def standing_at(place: str) -> Gate:
    return lambda g, scooby: None if scooby.place == place else f"You must be at {board.spoken(g, place)}."
