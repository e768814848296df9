"""Carries out a move along a path that its side believed to be clear."""

from collections.abc import Sequence

from rules.games.buffy import board, cast, routes
from rules.games.buffy.scenario import rules
from rules.games.buffy.seats import seats_of
from rules.games.buffy.state import UNSEEN, BuffyTable, Pawn
from rules.kit import Piece, plural, text


def expose(t: BuffyTable, pawn: Pawn) -> None:
    t.reveal("invisible pawn")
    t.log("**Found** {} is at {}.", cast.name(t, pawn), board.where(pawn.cell))
    rules(t).on_exposed(t, pawn)


def obstacle(t: BuffyTable, pawn: Pawn, path: Sequence[str]) -> Pawn | None:
    """An invisible enemy in the way."""
    hidden = cast.lurker(t, pawn.side)
    if hidden:
        # A clear path is news too, so a move cannot be tried and taken back.
        t.reveal("path")
    return hidden if hidden and hidden.cell in path else None


def cut_short(t: BuffyTable, pawn: Pawn, path: list[str], blocker: Pawn) -> list[str]:
    path = path[: path.index(blocker.cell)]
    while path and t.state.at(path[-1]) not in (None, pawn):
        path.pop()
    return path


def walk(t: BuffyTable, pawn: Pawn, path: Sequence[str], why: Piece = "Move", forced: bool = False) -> None:
    start, name = pawn.cell, cast.name(t, pawn)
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
        t.tell(seats_of(t, pawn.side), "{}", line)
    else:
        t.log("{}", line)
    if path:
        rules(t).on_walk(t, pawn, [start, *path], forced)


def put(t: BuffyTable, pawn: Pawn, cell: str, why: Piece) -> None:
    """Moves a pawn without crossing the cells between."""
    if t.state.at(cell) not in (None, pawn):
        cell = routes.nearest_free(t, cell, routes.unfit(t, pawn)) or pawn.cell
    pawn.cell = cell
    t.log("**{}** {} is now at {}.", why, cast.name(t, pawn), board.where(cell))
    if UNSEEN in pawn.marks:
        rules(t).on_exposed(t, pawn)
    rules(t).on_walk(t, pawn, [cell], True)
