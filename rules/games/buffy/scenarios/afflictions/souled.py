"""Scenario 24: three heroes are vampires with souls."""

from rules.games.buffy.content.cards import BOX
from rules.games.buffy.hooks import BuffyGame, BuffyMove, Scenario
from rules.games.buffy.state import UNDEAD, Pawn

SOULED = ("Buffy", "Willow", "Xander")


class SouledScoobies(Scenario):
    slug, title = "souled", "Souled Scoobies"
    evil = ("Mayor", "Mr. Trick", "Vamp X", "Faith")
    artifacts = (BOX,)
    evil_goal = "Destroy every Good character."
    good_goal, good_targets = "Destroy the Mayor.", ("Mayor",)
    rules = (
        "Every hero but Oz is a vampire with a soul. They keep their dice and trays, "
        "fear the sun, and cannot be sired. Nor can Oz.",
        "The Mayor can be killed before he ascends.",
    )

    def before_deal(self, t: BuffyMove) -> None:
        for hero in SOULED:
            t.state.pawns[hero].mark(UNDEAD)

    def may_sire(self, g: BuffyGame, pawn: Pawn) -> bool:
        return pawn.id not in SOULED
