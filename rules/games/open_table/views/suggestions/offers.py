"""What the panel offers a seat."""

from rules.games.open_table.state import TabletopGame
from rules.kit import Plan, SeatId


def ready_turns(g: TabletopGame, seat: SeatId) -> list[Plan]:
    return []


def shortcuts(g: TabletopGame, seat: SeatId) -> list[str]:
    return []
