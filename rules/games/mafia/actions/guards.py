"""Why a player cannot do something now. Each depends only on public facts and on their own role."""

from rules.games.mafia.keys import DrawKey
from rules.games.mafia.state import MafiaGame, MafiaMove
from rules.kit import SeatId


def alive(g: MafiaGame, seat: SeatId) -> str | None:
    if g.state.players[seat].alive:
        return None
    return "You are dead, and can neither vote nor act. /mafia team reaches the other dead."


def by_day(g: MafiaGame, seat: SeatId) -> str | None:
    return (
        "It is night, and voting opens at dawn. /turn shows what you can do now." if g.state.night else None
    )


def by_night(g: MafiaGame, seat: SeatId) -> str | None:
    return None if g.state.night else "It is day. That waits for the night."


def bar_undo(t: MafiaMove) -> None:
    """Whether an undo worked would show whether anyone had made a secret move since."""
    t.reveal(DrawKey.MOVE)
