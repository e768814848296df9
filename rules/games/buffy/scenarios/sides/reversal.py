"""Scenario 10: the heroes are vampires, and the vampires have souls."""

from msgspec.structs import replace

from rules.games.buffy.content.basics import EVIL, GOOD
from rules.games.buffy.content.cards import CHIP, GEM
from rules.games.buffy.content.characters import Profile
from rules.games.buffy.hooks import CALLED, EVIL_DIE, GOOD_SIDE, SERVANTS, BuffyGame, BuffyMove, Scenario
from rules.games.buffy.state import SIRED, UNDEAD, Pawn

TRAYS = {"red": (2, 0, 0), "blue": (0, 2, 0), "green": (0, 0, 2)}
FALLEN_HEROES = ("Xander", "Willow", "Buffy")
AFTER_GREEN = 10


class RoleReversal(Scenario):
    slug, title = "reversal", "Role Reversal"
    evil = ("Adam", *FALLEN_HEROES)
    good = ("Oz", "Spike", "Darla", "Angel on Mr. Trick")
    substitutes = (("Buffy", "Spike"), ("Xander", "Darla"), ("Willow", "Angel"))
    artifacts = (CHIP, GEM)
    deals_to = (EVIL,)
    evil_goal = "Destroy every Good character."
    rules = (
        "Adam's servants are the vampires Buffy, Willow and Xander. They act by the Evil die, in any order.",
        "Good plays Oz, then red (2 Weapons), blue (2 Help cards) and green (2 Research cards). "
        "Its vampires still fear the sun.",
        "Soul Restoration works on any vampire. Nobody can be sired.",
    )
    phases = (EVIL_DIE, CALLED, SERVANTS, GOOD_SIDE)

    def before_deal(self, t: BuffyMove) -> None:
        for hero in FALLEN_HEROES:
            t.state.pawns[hero].marks = [UNDEAD, SIRED]

    def profile(self, pawn: Pawn, usual: Profile) -> Profile:
        return (
            replace(usual, tray=TRAYS[usual.stand]) if pawn.side == GOOD and usual.stand in TRAYS else usual
        )

    def rank(self, pawn: Pawn, usual: int) -> int:
        return usual + AFTER_GREEN if pawn.id in FALLEN_HEROES else usual

    def may_soul(self, g: BuffyGame, pawn: Pawn, who: Profile) -> bool:
        return who.kind == "vampire"

    def may_sire(self, g: BuffyGame, pawn: Pawn) -> bool:
        return False
