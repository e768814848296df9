"""What the small questions have in common, and the standing orders that answer them."""

from rules.buffy.cast import EVERYONE
from rules.buffy.state import BuffyGame
from rules.engine import Ask, SeatId, StandingOrder

STANDING_ORDERS = (
    StandingOrder(
        "ties", "auto: the bot picks your shelters and hiding corners. Unset, you are asked", ("ask", "auto")
    ),
    StandingOrder(
        "servants", "Evil: who acts first when there is a choice. Unset, you are asked", EVERYONE, many=True
    ),
    StandingOrder(
        "sun-warning", "off: /do carries on when a vampire risks sunrise. Unset, it stops", ("on", "off")
    ),
)


class Tie(Ask):
    """A choice between near equals, which a player may leave to the bot."""

    def standing(self, g: BuffyGame, seat: SeatId) -> str | None:
        return self.default(g, seat) if g.standing(seat, "ties") == "auto" else None
