"""What must hold for an action to be open, where several share it."""

from rules.games.open_table.rules import stages
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import TabletopGame
from rules.kit import SeatId


def a_player_in_play(g: TabletopGame, seat: SeatId) -> str | None:
    return (
        None
        if any(map(people.in_play, people.players(g)))
        else "No player is in play. /game join takes a seat."
    )


def taking_turns(g: TabletopGame, seat: SeatId) -> str | None:
    return (
        None
        if stages.here(g).sequence
        else "Play is free, with no turns. A GM starts them with /table order start."
    )
