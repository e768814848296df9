"""Which scene a command or a sheet is in."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.games.open_table.state import Character, Scene, Stage, TabletopGame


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
    return stage.round if isinstance(stage, Scene) else g.round


@contextmanager
def at(g: TabletopGame, stage: Stage) -> Iterator[None]:
    """Makes another scene `here` for a moment, so that what is logged is posted there."""
    room, g.room = g.room, id_of(stage)
    try:
        yield
    finally:
        g.room = room
