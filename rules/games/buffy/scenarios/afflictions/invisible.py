"""Scenario 13: Willow and Harmony can be seen only in a New Moon."""

from collections.abc import Iterator

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import EVIL, GOOD, NEW, Side
from rules.games.buffy.content.board import NOWHERE, Cells
from rules.games.buffy.content.cards import COSTUME
from rules.games.buffy.hooks import BuffyGame, BuffyMove, Scenario
from rules.games.buffy.keys import EventTopic
from rules.games.buffy.rules import facts, moon, pawns
from rules.games.buffy.rules.movement import walking
from rules.games.buffy.state import UNSEEN, Pawn
from rules.kit import Weight

INVISIBLE: dict[Side, str] = {GOOD: "Willow", EVIL: "Harmony"}


def _vanish(t: BuffyMove, pawn: Pawn, weight: Weight) -> None:
    if t.state.phase != NEW and pawn.id in INVISIBLE.values() and UNSEEN not in pawn.marks:
        t.state.notes |= {pawn.id: [pawn.cell], f"{pawn.id}'s rolls": []}
        pawn.mark(UNSEEN)
        t.log(
            "👻 **{} vanishes** from {}.",
            pawns.name(t, pawn),
            board.where(pawn.cell),
            topic=EventTopic.VANISHING,
            subject=pawn.id,
            weight=weight,
            beat="" if weight == "major" else "again",
            facts=facts.about(t, pawn, where=board.where(pawn.cell)),
        )


class Invisible(Scenario):
    slug, title = "invisible", "Invisible"
    evil = ("Judge", "Spike", "Kathy on Vamp X", "Harmony on Drusilla")
    artifacts = (COSTUME,)
    evil_goal, evil_targets = "Destroy or sire Willow.", ("Willow",)
    good_goal, good_targets = "Destroy Harmony.", ("Harmony",)
    rules = (
        "Outside the New Moon only their own sides see Willow and Harmony, though their rolls stay public.",
        "To attack one unseen, name a cell. Walking into one stops you short.",
        "Being found, or the other side's use of the Military Costume, shows her until her next movement roll.",
    )

    def on_moon(self, t: BuffyMove, mover: Side) -> None:
        just_waxed = t.state.phase != NEW and moon.TRACK[moon.ahead(t, -1)] == NEW
        for pawn in t.state.living():
            if just_waxed:
                _vanish(t, pawn, "major")
            elif t.state.phase == NEW and UNSEEN in pawn.marks:
                walking.expose(t, pawn)

    def on_roll(self, t: BuffyMove, pawn: Pawn, low_moon: bool, high_moon: bool) -> None:
        _vanish(t, pawn, "routine")

    def on_activation_end(self, t: BuffyMove, pawn: Pawn) -> None:
        if UNSEEN in pawn.marks:
            t.state.note(f"{pawn.id}'s rolls", str(pawns.activation(t).steps))

    def cells_that_matter(self, g: BuffyGame, pawn: Pawn) -> Cells:
        return board.EVERYWHERE if pawns.unseen_enemy(g, pawn.side) else NOWHERE

    def on_exposed(self, t: BuffyMove, pawn: Pawn) -> None:
        pawn.unmark(UNSEEN)

    def on_play(self, t: BuffyMove, pawn: Pawn, card: str) -> None:
        if card == COSTUME and (hidden := pawns.unseen_enemy(t, pawn.side)):
            walking.expose(t, hidden)

    def corner_chooser(self, g: BuffyGame, artifact: str, side: Side) -> Pawn | None:
        return g.state.alive(INVISIBLE[side]) if artifact == COSTUME and artifact in g.state.shown else None

    def last_seen(self, g: BuffyGame, pawn: Pawn) -> str:
        return next((cell for cell in g.state.noted(pawn.id) if cell in board.EVERYWHERE), "")

    def status(self, g: BuffyGame) -> Iterator[str]:
        for pawn in g.state.living():
            if UNSEEN in pawn.marks:
                rolls = g.state.noted(f"{pawn.id}'s rolls")
                since = f", and has since rolled {', '.join(rolls)}" if rolls else ""
                yield f"{pawn.id} was last seen at {self.last_seen(g, pawn)}{since}"
