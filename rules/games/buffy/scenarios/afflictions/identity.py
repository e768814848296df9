"""Scenario 12: each hero shares wounds with an alter ego."""

from rules.games.buffy.content.cards import BOX
from rules.games.buffy.hooks import BuffyMove, Scenario
from rules.games.buffy.rules import life
from rules.games.buffy.state import Pawn

ALTER_EGOS = {"Buffy": "Faith", "Willow": "Harmony", "Xander": "Vamp X", "Oz": "Mayor"}
FIGMENT = "figment"


class IdentityIssues(Scenario):
    slug, title, authors = "identity", "Identity Issues", "Matthew Schutt and Chloe Reynolds"
    evil = ("Mayor", "Vamp X", "Faith", "Harmony on Hellmouth")
    artifacts = (BOX,)
    rules = (
        "Damage to a hero also strikes an alter ego: Buffy's hits Bad Faith, Willow's Harmony, "
        "Xander's Vamp X, and Oz's the Mayor. Nothing else is shared, and the summoned have no link.",
        "The Mayor can be killed before he ascends.",
    )

    def on_hurt(self, t: BuffyMove, pawn: Pawn, amount: int) -> None:
        twin = t.state.alive(ALTER_EGOS.get(pawn.id, ""))
        if twin and FIGMENT not in twin.marks:
            life.hurt(t, twin, amount, "Alter ego")

    def on_arrive(self, t: BuffyMove, pawn: Pawn) -> None:
        pawn.mark(FIGMENT)
