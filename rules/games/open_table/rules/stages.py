"""Which scene a command or a sheet is in."""

from rules.games.open_table.state import Character, Stage, TabletopGame


def here(g: TabletopGame) -> Stage:
    """The scene that this command, or this view, is about."""
    return g.state


def of(g: TabletopGame, sheet: Character) -> Stage:
    return next((scene for scene in g.state.scenes if scene.id == sheet.scene), g.state)


def every(g: TabletopGame) -> list[Stage]:
    return [g.state, *g.state.scenes]
