"""Scenes as the bot, the status block and outsiders see them."""

from collections.abc import Iterator

from rules.games.open_table.rules import stages, turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, Condition, Scene, TabletopGame
from rules.kit import Room, SeatId, Text, UserText, join, series, text

_PRIVATE = UserText.builtin("A private scene")
_AWAY = UserText.builtin("In a private scene")


def rooms(g: TabletopGame) -> list[Room]:
    return [
        Room(scene.id, scene.name, stages.audience(g, scene), scene.private, stages.members(g, scene))
        for scene in g.state.scenes
    ]


def _is_open_to(g: TabletopGame, scene: Scene, viewer: SeatId | None) -> bool:
    """No viewer stands for all who read the scene that the view is about."""
    return not scene.private or (viewer in stages.audience(g, scene) if viewer else g.room == scene.id)


def _away(sheet: Character) -> Character:
    return Character(sheet.id, sheet.name, sheet.keeper, conditions=[Condition(_AWAY)], scene=sheet.scene)


def conceal(g: TabletopGame, viewer: SeatId | None) -> None:
    """Of a private scene, an outsider knows only which players are in it."""
    closed = [scene.id for scene in g.state.scenes if not _is_open_to(g, scene, viewer)]
    if not closed:
        return
    state = g.state
    state.scenes = [Scene(each.id, _PRIVATE, True) if each.id in closed else each for each in state.scenes]
    state.sheets = [
        _away(sheet) if sheet.scene in closed else sheet
        for sheet in state.sheets
        if not (sheet.is_npc and sheet.scene in closed)
    ]
    g.hide_rooms(closed)


def overview(g: TabletopGame) -> Iterator[Text]:
    """A line for each scene, once the party is split."""
    for stage in stages.every(g) if g.state.scenes else ():
        there = g.in_room(stages.id_of(stage))
        due = [turns.title(there, place) for place in turns.due(there) if there.room != g.room]
        parts = [people.names(people.players(there)) if people.players(there) else text("no players")]
        parts += [text("{} to act", series(due))] if due else []
        icon = "🔒" if isinstance(stage, Scene) and stage.private else "🎬"
        yield text(
            "{} **{}** {}", icon, stage.name if isinstance(stage, Scene) else "Main", join(parts, " · ")
        )
