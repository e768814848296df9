"""Which scene a command or a sheet is in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rules.games.open_table.state import Character, Scene, Stage, TabletopGame, TabletopMove
from rules.kit import GM, SeatId

T = TypeVar("T")


def here(g: TabletopGame) -> Stage:
    """The scene that this command, or this view, is about."""
    return with_id(g, g.room)


def of(g: TabletopGame, sheet: Character) -> Stage:
    return with_id(g, sheet.scene)


def with_id(g: TabletopGame, scene_id: str) -> Stage:
    for scene in g.state.scenes:
        if scene.id == scene_id:
            return scene
    return g.state


def id_of(stage: Stage) -> str:
    return stage.id if isinstance(stage, Scene) else ""


def every(g: TabletopGame) -> list[Stage]:
    return [g.state, *g.state.scenes]


def round_of(g: TabletopGame, stage: Stage) -> int:
    """Each scene counts its own."""
    return g.in_room(id_of(stage)).round


def members(g: TabletopGame, stage: Stage) -> list[SeatId]:
    return [sheet.id for sheet in g.state.sheets if sheet.is_player and sheet.scene == id_of(stage)]


def audience(g: TabletopGame, stage: Stage) -> list[SeatId]:
    """Every GM is in every scene, seated or not."""
    return list(dict.fromkeys([*members(g, stage), *g.gm_seats, GM]))


@contextmanager
def at(g: TabletopGame, stage: Stage) -> Iterator[None]:
    """Makes another scene `here` for a moment, so that what is logged is posted there."""
    room, g.room = g.room, id_of(stage)
    try:
        yield
    finally:
        g.room = room


def in_each(t: TabletopMove, work: Callable[[TabletopMove], T]) -> list[T]:
    results = []
    for stage in every(t):
        with at(t, stage):
            results.append(work(t))
    return results
