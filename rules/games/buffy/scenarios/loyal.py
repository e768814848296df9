"""Scenario 16: only Xander's five cards can finish Evil."""

from collections.abc import Iterator

from rules.games.buffy import cast, hands
from rules.games.buffy.content import ARM, COSTUME, EVIL, GOOD, PULL, Profile
from rules.games.buffy.scenario import Aims, Cause, Scenario, Win
from rules.games.buffy.scenarios.common import ingredients
from rules.games.buffy.state import BuffyGame, BuffyTable, Pawn
from rules.kit import series

LIGHT = ("Anya", "Rupert Giles", "Rocket Launcher", PULL, COSTUME)
FRIENDS = ("Oz", "Willow", "Buffy")


def _is_shielded(g: BuffyGame, pawn: Pawn) -> bool:
    return pawn.id == "Xander" and not all(cast.is_destroyed(g, friend, GOOD) for friend in FRIENDS)


def _is_last(g: BuffyGame, pawn: Pawn) -> bool:
    return pawn.side == EVIL and len(g.state.living(EVIL)) == 1


def _missing(g: BuffyGame) -> list[str]:
    xander = g.state.pawns["Xander"]
    return ingredients(LIGHT, [*xander.cards, xander.artifact])


class LightOfTheLoyal(Scenario):
    slug, title = "loyal", "Light of the Loyal"
    evil = ("Judge", "Spike", "Vamp X", "Angel on Hellmouth")
    artifacts = (ARM, COSTUME)
    evil_goal, evil_targets = "Destroy Xander.", ("Xander",)
    good_goal = f"Have Xander hold {series(LIGHT)}, all at once."
    rules = (
        "Nothing harms Xander while another hero still stands with Good.",
        "Only the Light can finish the last Evil character. At 1 life it can neither hold nor take an Artifact.",
        "The Military Costume cannot be burnt.",
    )

    def wins(self, g: BuffyGame) -> Iterator[Win]:
        if not _missing(g):
            yield Win(GOOD, "Xander's five cards blaze, and the Light leaves no Evil standing.")

    def damage(self, g: BuffyGame, pawn: Pawn, amount: int, cause: Cause, by: Pawn | None) -> int:
        return 0 if _is_shielded(g, pawn) else amount

    def unkillable(self, g: BuffyGame, pawn: Pawn) -> bool:
        return _is_shielded(g, pawn) or _is_last(g, pawn)

    def may_soul(self, g: BuffyGame, pawn: Pawn, who: Profile) -> bool:
        return not _is_last(g, pawn) and super().may_soul(g, pawn, who)

    def may_search(self, g: BuffyGame, pawn: Pawn) -> bool:
        return not (pawn.life == 1 and _is_last(g, pawn))

    def may_burn(self, holder: Pawn) -> bool:
        return holder.artifact != COSTUME

    def upkeep(self, t: BuffyTable) -> None:
        for pawn in t.state.living(EVIL):
            if pawn.artifact and not self.may_search(t, pawn):
                t.log("**Artifact** {} is too weak to keep one.", cast.name(t, pawn))
                hands.lose_artifact(t, pawn)

    def status(self, g: BuffyGame) -> Iterator[str]:
        if missing := _missing(g):
            yield f"Xander still needs {series(missing)}"

    def aims(self, g: BuffyGame, pawn: Pawn) -> Aims:
        if pawn.side == EVIL:
            return Aims()
        return Aims(collect=LIGHT if pawn.id == "Xander" else _missing(g), courier="Xander")
