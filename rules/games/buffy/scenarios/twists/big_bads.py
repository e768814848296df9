"""Scenario 4: all four Villains at once."""

from msgspec.structs import replace

from rules.games.buffy.content.basics import FULL, GOOD
from rules.games.buffy.content.characters import PROFILES, Profile
from rules.games.buffy.hooks import BuffyGame, BuffyMove, Cause, Scenario
from rules.games.buffy.keys import EventTopic
from rules.games.buffy.rules import turns
from rules.games.buffy.state import Pawn

LIFE = {"Master": 20, "Judge": 9, "Mayor": 12, "Adam": 13}


class FourBigBads(Scenario):
    slug, title = "big-bads", "Four Big Bads"
    evil = tuple(LIFE)
    good_goal = "Destroy every Evil character."
    rules = (
        "The Evil die's pips, 2 or 3, say how many Villains act.",
        "Good's attacks deal double damage.",
        "Evil can take Artifacts only in a Full Moon.",
    )
    villain_leads = False

    def before_deal(self, t: BuffyMove) -> None:
        t.state.pawns["Mayor"].form = PROFILES["Mayor"].becomes

    def profile(self, pawn: Pawn, usual: Profile) -> Profile:
        if pawn.id not in LIFE:
            return usual
        usual = replace(usual, life=LIFE[pawn.id], wounded=LIFE[pawn.id] // 2)
        match pawn.id:
            case "Judge":
                return replace(usual, stand="blue")
            case "Mayor":
                return replace(usual, stand="green")
            case "Adam":
                return replace(usual, stand="red")
        return usual

    def call_evil(self, t: BuffyMove) -> bool:
        roll, face = turns.roll_evil_die(t)
        t.state.pips = face.pips
        t.log(
            "**Evil die** {}: {} pips, so up to {} act.",
            roll,
            face.pips,
            face.pips,
            topic=EventTopic.EVIL_DIE,
            weight="routine",
            facts={"called": f"{face.pips} Villains"},
        )
        return True

    def damage(self, g: BuffyGame, pawn: Pawn, amount: int, cause: Cause, by: Pawn | None) -> int:
        return amount * 2 if cause == "attack" and by and by.side == GOOD else amount

    def may_search(self, g: BuffyGame, pawn: Pawn) -> bool:
        return pawn.side == GOOD or g.state.phase == FULL
