"""Carries out a move along a path that its side believed to be clear."""

from collections.abc import Sequence

from rules.games.buffy.content import board
from rules.games.buffy.hooks import BuffyMove, scenario_of
from rules.games.buffy.keys import DrawKey, EventTopic
from rules.games.buffy.rules import pawns
from rules.games.buffy.rules.movement import routes
from rules.games.buffy.rules.seats import seats_of
from rules.games.buffy.state import UNSEEN, Pawn
from rules.kit import Piece, plural, text


def expose(t: BuffyMove, pawn: Pawn) -> None:
    t.reveal(DrawKey.INVISIBLE_PAWN)
    t.log(
        "**Found** {} is at {}.",
        pawns.name(t, pawn),
        board.where(pawn.cell),
        topic=EventTopic.EXPOSURE,
        subject=pawn.id,
        outcome="failure",
        weight="major",
    )
    scenario_of(t).on_exposed(t, pawn)


def obstacle(t: BuffyMove, pawn: Pawn, path: Sequence[str]) -> Pawn | None:
    """An invisible enemy in the way."""
    hidden = pawns.unseen_enemy(t, pawn.side)
    if hidden:
        # A clear path is news too, so a move cannot be tried and taken back.
        t.reveal(DrawKey.PATH)
    return hidden if hidden and hidden.cell in path else None


def cut_short(t: BuffyMove, pawn: Pawn, path: list[str], blocker: Pawn) -> list[str]:
    path = path[: path.index(blocker.cell)]
    while path and t.state.at(path[-1]) not in (None, pawn):
        path.pop()
    return path


def walk(t: BuffyMove, pawn: Pawn, path: Sequence[str], *, to_shelter: bool = False) -> None:
    why, topic = ("Shelter", EventTopic.SHELTER) if to_shelter else ("Move", EventTopic.MOVE)
    start, name = pawn.cell, pawns.name(t, pawn)
    if path:
        pawn.cell = path[-1]
        hops = zip([start, *path], path, strict=False)
        sewer = ", by sewer" if any(b not in board.TOUCHING[a] for a, b in hops) else ""
        steps = plural(len(path), "step")
        line = text("**{}** {}: {} → {} ({}{}).", why, name, start, board.where(pawn.cell), steps, sewer)
    else:
        line = text("**{}** {} stays at {}.", why, name, board.where(start))
    if UNSEEN in pawn.marks:
        # Even whether she moved at all is secret.
        t.tell(seats_of(t, pawn.side), "{}", line, topic=topic, subject=pawn.id)
    else:
        t.log("{}", line, topic=topic, subject=pawn.id)
    if path:
        scenario_of(t).on_walk(t, pawn, [start, *path], to_shelter)


def put(t: BuffyMove, pawn: Pawn, cell: str, why: Piece) -> None:
    """Moves a pawn without crossing the cells between."""
    if t.state.at(cell) not in (None, pawn):
        cell = routes.nearest_free(t, cell, routes.unfit_cells(t, pawn)) or pawn.cell
    pawn.cell = cell
    t.log(
        "**{}** {} is now at {}.",
        why,
        pawns.name(t, pawn),
        board.where(cell),
        topic=EventTopic.FORCED_MOVE,
        subject=pawn.id,
    )
    if UNSEEN in pawn.marks:
        scenario_of(t).on_exposed(t, pawn)
    scenario_of(t).on_walk(t, pawn, [cell], True)
