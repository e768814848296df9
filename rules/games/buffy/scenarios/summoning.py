"""Scenario 5: each story Artifact can raise its Villain."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.games.buffy import board, cast, hands, life
from rules.games.buffy.board import Cells
from rules.games.buffy.content import ARM, BOX, CARDS, CHIP, EVIL, GOOD, MARK, PROFILES
from rules.games.buffy.scenario import Aims, Scenario, Spell
from rules.games.buffy.scenarios.common import errand_to_cast
from rules.games.buffy.state import BuffyGame, BuffyTable, Pawn

RITE = "Summon Villain"
CORNER_BY_FACE = {1: "P1", 2: "P17", 3: "A17", 4: "A1"}


def _altar(g: BuffyGame, pawn: Pawn) -> str:
    """The START where this pawn could use its Artifact, if there is one."""
    ready = pawn.side == EVIL and pawn.artifact in CARDS and not cast.villain(g)
    return board.STARTS.get(CARDS[pawn.artifact].story, "") if ready else ""


def _newcomer(villain: str) -> Pawn:
    return Pawn(villain, PROFILES[villain].becomes or villain, EVIL)


def _raise(t: BuffyTable, servant: Pawn, villain: str) -> None:
    hands.spend_artifact(t, servant)
    life.arrive(t, _newcomer(villain), board.HELLMOUTH, "Summoned")


def _scatter(t: BuffyTable, servant: Pawn) -> None:
    hands.show(t, servant.artifact)
    corner = ""
    while corner not in hands.empty_corners(t):
        roll = t.roll("corner", "Corner", 1)
        corner = CORNER_BY_FACE.get(roll.total, "")
        free = corner in hands.empty_corners(t)
        t.log("**Corner** {}: {}.", roll, board.area_name(corner) if free else "roll again")
    hands.hide(t, hands.release_artifact(servant), corner)


class VillainSummoning(Scenario):
    slug, title = "summoning", "Villain Summoning"
    evil = ("Spike", "Vamp X", "Harmony on Hellmouth")
    artifacts = (MARK, ARM, BOX, CHIP)
    story_powers = False
    cards = CARDS | {name: replace(CARDS[name], text=f"summons: {CARDS[name].story}") for name in artifacts}
    rules = (
        "The Artifacts have no powers, but each belongs to a Villain. With no Villain in play, a servant "
        "who holds one on that Villain's START summons him to the Hellmouth with 1 Majik success.",
        "Success uses the Artifact up. Failure throws it into a random empty corner.",
        "With no Villain there is no Evil die, and every servant acts.",
    )
    spell_names = (RITE,)
    marked_starts = tuple(CARDS[name].story for name in artifacts)
    landmark_names = ("the Villain's START",)

    def spells(self, g: BuffyGame, pawn: Pawn) -> Iterator[Spell]:
        if pawn.cell == _altar(g, pawn):
            villain = _newcomer(CARDS[pawn.artifact].story)
            yield Spell(RITE, 1, [cast.as_option(g, villain)], _raise, failure=_scatter)

    def landmarks(self, g: BuffyGame, pawn: Pawn) -> Iterator[tuple[str, Cells]]:
        if altar := _altar(g, pawn):
            yield "the Villain's START", board.only(altar)

    def aims(self, g: BuffyGame, pawn: Pawn) -> Aims:
        if pawn.side == GOOD or cast.villain(g):
            return Aims(search=0)
        altar = _altar(g, pawn)
        return Aims(search=8, errands=[errand_to_cast(15, board.only(altar), RITE)] if altar else ())
