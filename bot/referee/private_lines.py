"""The lines that stand at the top of a seat's panel."""

from collections.abc import Sequence

from bot.store.loaded_game import LoadedGame
from rules.engine import GM, Piece, SeatId, text


def panel_lines(game: LoadedGame, seat: SeatId) -> Sequence[Piece]:
    ruleset, seen = game.ruleset, game.seen_by(seat)
    if seat != GM or any(action.seatless and not action.shows_card for action in ruleset.actions):
        return ruleset.panel(seen, seat)
    if not game.phase:
        return [ruleset.headline(seen), text("You hold no seat. `/help` lists the GM's commands.")]
    return [
        ruleset.headline(seen),
        *ruleset.overview(seen, GM),
        text("You hold no seat. `/gm skip` ends the phase, and `/help` lists the GM's other commands."),
    ]


def kept_in_panel(game: LoadedGame, seat: SeatId) -> set[str]:
    """In a game of phases, what a seat is told mostly stands in its panel for as long as it holds."""
    return set(map(str, panel_lines(game, seat))) if game.phase else set()
