"""Players see no waiting foe, no vulnerability until it shows, nor whether the GM paid for none."""

from rules.games.anima.rules import budget
from rules.games.anima.state import StoryGame
from rules.kit import GM, HIDDEN, SeatId


def conceal(g: StoryGame, viewer: SeatId | None) -> None:
    story = g.state
    if viewer == GM:
        return
    if g.has_gm:
        seen = budget.as_players_see(story)
        story.ledger, story.points, story.waiting_foes = seen.ledger, seen.points, []
    for foe in story.foes:
        if not foe.revealed:
            foe.vulnerability = HIDDEN
