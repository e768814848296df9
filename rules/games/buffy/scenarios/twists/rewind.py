"""Scenario 22: time runs backward from the end of a lost battle."""

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import EVIL, FULL, GOOD, NEW, SUNRISE, Side
from rules.games.buffy.content.cards import MARK
from rules.games.buffy.content.characters import HEROES
from rules.games.buffy.hooks import CALLED, EVIL_DIE, GOOD_SIDE, SERVANTS, TURNED, BuffyMove, Scenario
from rules.games.buffy.rules import life, pawns
from rules.games.buffy.rules.cards import artifacts
from rules.games.buffy.state import Pawn

OPENING_LIFE = {"Master": 5, "Buffy": 1}
SERVANTS_BY_STAND = ("Drusilla", "Darla", "Spike")
LAST_CORNER, NEXT_CORNER = len(board.CORNERS) - 1, "next corner"


def _revive(t: BuffyMove) -> None:
    for dead in list(t.state.pawns.values()):
        if (dead.id in HEROES or dead.side == GOOD) and pawns.stand_is_free(t, dead.id, dead.side):
            life.arrive(
                t,
                dead,
                board.STARTS.get(dead.id) or board.entry_cell(GOOD),
                "Unkilled",
                with_life=1,
                weight="routine",
            )
    for servant in SERVANTS_BY_STAND:
        if pawns.stand_is_free(t, servant, EVIL):
            life.arrive(
                t,
                Pawn(servant, servant, EVIL),
                board.STARTS[servant],
                "Unkilled",
                with_life=1,
                weight="routine",
            )


def _introduce_artifact(t: BuffyMove) -> None:
    first = t.state.tallies.get(NEXT_CORNER, 0)
    corners = (*board.CORNERS[first:], *board.CORNERS[:first])
    if first <= LAST_CORNER and t.state.waiting_artifacts:
        corner = next(corner for corner in corners if corner not in t.state.corners)
        artifacts.hide(t, t.state.waiting_artifacts.pop(), corner)
        t.state.tallies[NEXT_CORNER] = max(first, board.CORNERS.index(corner) + 1)


class Rewind(Scenario):
    slug, title = "rewind", "Rewind"
    evil = ("Master on Giles grate",)
    good = ("Buffy on Giles doorstep",)
    artifacts = (MARK,)
    deals_to = ()
    evil_goal, evil_targets = "Destroy or sire Buffy.", ("Buffy",)
    good_goal, good_targets = "Destroy the Master.", ("Master",)
    rules = (
        "Buffy has 1 life and the Master 5, and all the rest are dead. The moon and the turn order run backward.",
        "Each waxing or waning space heals the roller's side by 1, then returns the dead of both sides "
        "to their STARTs with 1 life. Summoned servants also arrive with 1.",
        "Each Sunrise brings one Artifact: to the Museum, the Docks, the Church, and last the Initiative.",
    )
    phases = (GOOD_SIDE, EVIL_DIE, SERVANTS, CALLED, TURNED)
    moon_step = -1

    def after_deal(self, t: BuffyMove) -> None:
        t.state.waiting_artifacts, t.state.corners = list(t.state.corners.values()), {}
        for pawn in t.state.living():
            pawn.life = OPENING_LIFE[pawn.id]
        for hero in HEROES:
            t.state.pawns.setdefault(hero, Pawn(hero, hero, GOOD))

    def rank(self, pawn: Pawn, usual: int) -> int:
        return -usual

    def on_moon(self, t: BuffyMove, mover: Side) -> None:
        if t.state.phase == SUNRISE:
            _introduce_artifact(t)
        elif t.state.phase not in (NEW, FULL):
            for pawn in t.state.living(mover):
                life.heal(t, pawn, 1, "Rewind", "routine")
            _revive(t)

    def on_arrive(self, t: BuffyMove, pawn: Pawn) -> None:
        if pawn.side == EVIL:
            pawn.life = 1
