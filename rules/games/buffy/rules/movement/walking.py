"""Carries out a move along a path that its side believed to be clear."""

from collections.abc import Sequence

from rules.games.buffy.content import board
from rules.games.buffy.hooks import BuffyMove, scenario_of
from rules.games.buffy.keys import DrawKey, EventTopic
from rules.games.buffy.rules import facts, pawns
from rules.games.buffy.rules.movement import routes
from rules.games.buffy.rules.seats import seats_of
from rules.games.buffy.state import UNSEEN, Pawn
from rules.kit import Meaning, Piece, plural, text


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
        facts=facts.about(t, pawn, where=board.where(pawn.cell)),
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


def _leave_trail(t: BuffyMove, pawn: Pawn, cells: list[str]) -> None:
    """While anyone is invisible it has only its ends, since the cells between would show where she is not."""
    if UNSEEN not in pawn.marks:
        hiding = any(UNSEEN in other.marks for other in t.state.living())
        t.state.trail = [cells[0], cells[-1]] if hiding else cells


def _arrival(t: BuffyMove, pawn: Pawn, start: str) -> tuple[str, dict[str, Piece]]:
    """The beat that tells a move, and its facts. Only a foe that everyone can see counts."""
    area = board.nearest_area(pawn.cell)
    told = facts.about(t, pawn, place=area.title, where=board.where(pawn.cell))
    for near in pawns.beside(t, pawn):
        if near.side != pawn.side and UNSEEN not in near.marks:
            return "closes", told | {"foe": facts.name(t, near)}
    if pawn.cell not in board.AREA_OF:
        return "street", told
    return "within" if board.AREA_OF.get(start) is area else "enters", told


def walk(t: BuffyMove, pawn: Pawn, path: Sequence[str], *, to_shelter: bool = False) -> None:
    why, topic = ("Shelter", EventTopic.SHELTER) if to_shelter else ("Move", EventTopic.MOVE)
    start, name = pawn.cell, pawns.name(t, pawn)
    if path:
        pawn.cell = path[-1]
        hops = zip([start, *path], path, strict=False)
        sewer = ", by sewer" if any(b not in board.TOUCHING[a] for a, b in hops) else ""
        steps = plural(len(path), "step")
        line = text("**{}** {}: {} → {} ({}{}).", why, name, start, board.where(pawn.cell), steps, sewer)
        beat, told = _arrival(t, pawn, start)
        told["way"] = sewer
        _leave_trail(t, pawn, [start, *path])
    else:
        line = text("**{}** {} stays at {}.", why, name, board.where(start))
        beat, told = "stays", facts.about(t, pawn, where=board.where(start))
    meaning = Meaning(
        topic=topic, subject=pawn.id, weight="routine", beat="" if to_shelter else beat, facts=told
    )
    if UNSEEN in pawn.marks:
        # Even whether she moved at all is secret.
        t.tell(seats_of(t, pawn.side), "{}", line, **meaning)
    else:
        t.log("{}", line, **meaning)
    if path:
        scenario_of(t).on_walk(t, pawn, [start, *path], to_shelter)


def put(t: BuffyMove, pawn: Pawn, cell: str, why: Piece) -> None:
    """Moves a pawn without crossing the cells between."""
    if t.state.at(cell) not in (None, pawn):
        cell = routes.nearest_free(t, cell, routes.unfit_cells(t, pawn)) or pawn.cell
    _leave_trail(t, pawn, [pawn.cell, cell])
    pawn.cell = cell
    t.log(
        "**{}** {} is now at {}.",
        why,
        pawns.name(t, pawn),
        board.where(cell),
        topic=EventTopic.FORCED_MOVE,
        subject=pawn.id,
        facts=facts.about(t, pawn, why=why, where=board.where(cell)),
    )
    if UNSEEN in pawn.marks:
        scenario_of(t).on_exposed(t, pawn)
    scenario_of(t).on_walk(t, pawn, [cell], True)
