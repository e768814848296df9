"""Scenario 7: spells can shut enemies in until Sunrise."""

from collections.abc import Iterator

from rules.games.buffy import board, cast, hands, spells
from rules.games.buffy.board import NOWHERE, Cells
from rules.games.buffy.content import CHIP, SIRE, SUNRISE, Side, other
from rules.games.buffy.scenario import Aims, Scenario, Spell
from rules.games.buffy.scenarios.common import errand_to_cast, here
from rules.games.buffy.state import BuffyGame, BuffyTable, Pawn
from rules.kit import series

FORCEFIELD, TRAPPED, NEED = "Forcefield", "trapped", 2
FUEL = (*spells.RESEARCH_SPELLS, SIRE)


def _enemies_inside(g: BuffyGame, pawn: Pawn) -> list[Pawn]:
    room = board.AREAS[board.area_name(pawn.cell)] if pawn.cell in board.INDOORS else NOWHERE
    return [foe for foe in g.state.living(other(pawn.side)) if foe.cell in room]


def _trap(t: BuffyTable, caster: Pawn, target: str) -> None:
    caught = _enemies_inside(t, caster)
    for foe in caught:
        foe.mark(TRAPPED)
    names = series(cast.name(t, foe) for foe in caught)
    t.log("**Forcefield** {} cannot leave {} until Sunrise.", names, board.AREA_OF[caster.cell].title)


class Forcefield(Scenario):
    slug, title = "forcefield", "Forcefield"
    evil = ("Adam", "Vamp X", "Veruka on Spike", "Angel on Hellmouth")
    artifacts = (CHIP,)
    rules = (
        "Either side may spend a Research spell or Sire a Vampire as a Forcefield. With 2 Majik successes, "
        "the enemies in the caster's indoor area cannot leave it until the next Sunrise.",
    )
    spell_names = (FORCEFIELD, *(f"{FORCEFIELD} ({card})" for card in FUEL))

    def spells(self, g: BuffyGame, pawn: Pawn) -> Iterator[Spell]:
        if _enemies_inside(g, pawn):
            for card in FUEL:
                if card in hands.held(g, pawn):
                    yield Spell(f"{FORCEFIELD} ({card})", NEED, here(pawn), _trap, card)

    def barred(self, g: BuffyGame, pawn: Pawn) -> Cells:
        if TRAPPED not in pawn.marks or pawn.cell not in board.INDOORS:
            return NOWHERE
        return board.EVERYWHERE - board.AREAS[board.area_name(pawn.cell)]

    def on_moon(self, t: BuffyTable, mover: Side) -> None:
        if t.state.phase == SUNRISE and (held := [p for p in t.state.living() if TRAPPED in p.marks]):
            t.log("**Forcefield** Sunrise frees {}.", series(cast.name(t, pawn) for pawn in held))
            for pawn in held:
                pawn.unmark(TRAPPED)

    def shaded(self, g: BuffyGame) -> Iterator[Cells]:
        for pawn in g.state.living():
            if closed := self.barred(g, pawn):
                yield board.EVERYWHERE - closed

    def aims(self, g: BuffyGame, pawn: Pawn) -> Aims:
        loose = any(TRAPPED not in foe.marks for foe in _enemies_inside(g, pawn))
        able = loose and any(self.spells(g, pawn))
        return Aims(errands=[errand_to_cast(2, board.only(pawn.cell), FORCEFIELD)] if able else ())
