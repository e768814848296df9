"""What the small questions have in common."""

from rules.games.buffy.hooks import BuffyGame
from rules.kit import SeatId
from rules.kit.questions import PickOne


class MinorChoice(PickOne):
    """A choice between near equals, which a player may leave to the bot."""

    def preset(self, g: BuffyGame, seat: SeatId) -> str | None:
        return self.default(g, seat) if g.preset(seat, "ties") == "auto" else None
