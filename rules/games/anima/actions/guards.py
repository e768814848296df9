"""Why an action is closed, for the reasons that several share."""

from rules.games.anima import settings
from rules.games.anima.state import StoryGame
from rules.kit import GM, SeatId


def not_refereed(g: StoryGame, seat: SeatId) -> str | None:
    return settings.BY_HAND if settings.budget_only(g) else None


def not_the_gm(g: StoryGame, seat: SeatId) -> str | None:
    if g.has_gm:
        return None if seat == GM else "Only the GM who holds no seat does that."
    return None if settings.budget_only(g) else "The automatic GM runs this story."


def no_conflict(g: StoryGame, seat: SeatId) -> str | None:
    return None if g.state.conflict else "There is no conflict now."


def no_refereed_conflict(g: StoryGame, seat: SeatId) -> str | None:
    return not_refereed(g, seat) or no_conflict(g, seat)


def not_preparing(g: StoryGame, seat: SeatId) -> str | None:
    return not_the_gm(g, seat) or (
        "That must wait until this conflict is over." if g.state.conflict else None
    )


def not_between(g: StoryGame, seat: SeatId) -> str | None:
    return not_preparing(g, seat) or ("End the scene first." if g.state.in_scene else None)
