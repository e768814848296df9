"""Scenario 11: the heroes become their costumes."""

from msgspec.structs import replace

from rules.games.buffy import hands
from rules.games.buffy.content import GOOD, MARK, WEAPON, Profile
from rules.games.buffy.scenario import Scenario
from rules.games.buffy.scenarios.common import ingredients
from rules.games.buffy.state import BuffyGame, BuffyTable, Pawn

FRESH = "Willow's new cards"


class Halloween(Scenario):
    slug, title = "halloween", "Halloween"
    evil = ("Master", "Spike", "Drusilla", "Vamp X")
    artifacts = (MARK,)
    good_goal, good_targets = "Destroy the Master.", ("Master",)
    rules = (
        "Buffy is a Victorian lady, with 1 fight die.",
        "Willow is a ghost. She walks through walls, but each card fades at the end of her next turn.",
        "Xander is a soldier: 3 fight dice, and four Weapon slots that he may use all at once.",
        "Oz is a wolf for the whole game.",
    )

    def profile(self, pawn: Pawn, usual: Profile) -> Profile:
        if pawn.id == "Willow":
            return replace(usual, ghost=True)
        if pawn.id == "Buffy":
            return replace(usual, fight=1)
        if pawn.id == "Xander" and pawn.side == GOOD:
            return replace(usual, fight=3, tray=(4, 0, 0), first_card=WEAPON, stacks_weapons=True)
        return usual

    def is_wolf_time(self, g: BuffyGame, pawn: Pawn) -> bool:
        return pawn.id == "Oz" or super().is_wolf_time(g, pawn)

    def on_gain(self, t: BuffyTable, pawn: Pawn, card: str, drawn: bool) -> None:
        if pawn.id == "Willow" and card in pawn.cards and t.state.active and t.state.active.pawn == pawn.id:
            t.state.note(FRESH, card)

    def on_activation_end(self, t: BuffyTable, pawn: Pawn) -> None:
        if pawn.id == "Willow":
            hands.discard_all(t, pawn, ingredients(pawn.cards, t.state.notes.pop(FRESH, [])))
