"""What the small questions have in common, and the standing orders that answer them."""

from rules.games.buffy.cast import EVERYONE
from rules.games.buffy.state import BuffyGame
from rules.kit import Ask, Preset, SeatId

STANDING_ORDERS = (
    Preset(
        "ties", "auto: the bot picks your shelters and hiding corners. Unset, you are asked", ("ask", "auto")
    ),
    Preset(
        "servants", "Evil: who acts first when there is a choice. Unset, you are asked", EVERYONE, many=True
    ),
    Preset("sun-warning", "off: /do carries on when a vampire risks sunrise. Unset, it stops", ("on", "off")),
)


class Tie(Ask):
    """A choice between near equals, which a player may leave to the bot."""

    def preset(self, g: BuffyGame, seat: SeatId) -> str | None:
        return self.default(g, seat) if g.preset(seat, "ties") == "auto" else None
