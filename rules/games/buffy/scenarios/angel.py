"""Scenario 1: Angel changes sides with the moon."""

from rules.games.buffy import cast, hands, life
from rules.games.buffy.content import MARK, Side, other
from rules.games.buffy.scenario import Scenario
from rules.games.buffy.state import BuffyTable


class AngelsTwoFaces(Scenario):
    slug, title = "angel", "Angel's Two Faces"
    evil = ("Master", "Darla", "Faith", "Angel on Hellmouth")
    artifacts = (MARK,)
    rules = (
        "Angel starts as Angelus. Each time the moon enters New Moon 1 he changes sides, "
        "heals fully and loses his Artifact, even if he was summoned back.",
        "On either side he acts first in every round, needs no pip, and is invited everywhere.",
    )
    phases = ("Angel", *Scenario.phases)

    def on_moon(self, t: BuffyTable, mover: Side) -> None:
        if t.state.moon == 0 and (angel := t.state.alive("Angel")):
            side = other(angel.side)
            hands.lose_artifact(t, angel, chooser=side)
            life.change_side(t, angel, side)
            angel.life = cast.profile(t, angel).life
            t.log("🎭 **{} joins {}**, with {} life.", cast.name(t, angel), side, angel.life)
            t.post()
