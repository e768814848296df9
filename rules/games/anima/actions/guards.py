"""The guards that several actions share."""

from rules.games.anima import settings
from rules.games.anima.state import StoryGame
from rules.kit import GM, SeatId
from rules.kit.guards import requires


def refereed(g: StoryGame, seat: SeatId) -> str | None:
    return settings.BY_HAND if settings.budget_only(g) else None


def leads_the_story(g: StoryGame, seat: SeatId) -> str | None:
    if g.has_gm:
        return None if seat == GM else "Only the GM who holds no seat does that."
    return None if settings.budget_only(g) else "The automatic GM runs this story."


def in_conflict(g: StoryGame, seat: SeatId) -> str | None:
    return None if g.state.conflict else "There is no conflict now."


def outside_conflict(g: StoryGame, seat: SeatId) -> str | None:
    return "That must wait until this conflict is over." if g.state.conflict else None


def outside_scene(g: StoryGame, seat: SeatId) -> str | None:
    return "End the scene first." if g.state.in_scene else None


def has_bought_a_foe(g: StoryGame, seat: SeatId) -> str | None:
    return None if g.state.waiting_foes else "Buy a foe first."


in_refereed_conflict = requires(refereed, in_conflict)
may_prepare = requires(leads_the_story, outside_conflict)
may_move_on = requires(may_prepare, outside_scene)
