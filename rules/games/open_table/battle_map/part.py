"""What this adds to the ruleset."""

from collections.abc import Iterator

from rules.games.open_table.battle_map.actions import laying, moving, terrain
from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.keys import MapDraw, MapTopic
from rules.games.open_table.parts import Part
from rules.games.open_table.rules import stages
from rules.games.open_table.state import TabletopGame
from rules.games.open_table.state.maps import BattleMap
from rules.kit import Topic, text


def _topics() -> list[Topic]:
    maps = [
        text("`/table grid new size:20x15` lays a grid, plain or over your picture. `/map` shows it."),
        text(
            "`/table grid place who:Players at:B2` puts down a whole group. `Size: Large` takes 2 by 2 cells."
        ),
        text("`/table grid wall cells:F1-F9` draws a wall. Add `kind:room`, `door` or `open`."),
        text("`/table grid area cells:C3-E5 label:Mud difficult:True` marks ground that costs double."),
        text("`/table grid hide` and `reveal` work the fog. `hidden:True` lays a map with all of it unseen."),
    ]
    moving_about = [
        text(
            "`/table move to:D4` goes to a cell, and `to:Ogre` next to someone. `toward Ogre` stops at your Speed."
        ),
        text("`to:north 15` goes that far, and `to:D4, D8` by way of D4."),
        text("A cell is 5 ft, and so is a diagonal. In Pathfinder every second diagonal is 10 ft."),
        text(
            "The way goes round walls, and a turn's moves add up. Past your Speed you are warned, not stopped."
        ),
    ]
    areas = [
        text("Aim a cone, line, burst or cube at a cell or a name: `/table use Fireball targets:H8`."),
        text("It catches friend and foe in each cell whose middle it covers. Walls stop it."),
        text("A burst or cube is centred on that cell. A cone or line points at it from you, or `north`."),
    ]
    return [
        Topic("Battle maps", maps, ("maps", "grid", "fog", "walls", "tokens")),
        Topic("Move", moving_about, ("movement", "distance", "diagonals")),
        Topic("Areas of effect", areas, ("cone", "burst", "cube", "emanation", "aoe")),
    ]


def _is_sound(board: BattleMap) -> bool:
    if not all(laying.SHORTEST_SIDE <= side <= cells.LONGEST_SIDE for side in (board.width, board.height)):
        return False
    stored = [board.walls, board.doors, board.fog, board.blast, *(region.cells for region in board.regions)]
    try:
        named = [cells.at(each) for words in stored for part in words.split() for each in part.split("-")]
        named += [cells.at(cell) for trail in board.trails for cell in trail.cells]
        spaces = [cells.space(token) for token in board.tokens.values()]
    except ValueError:
        return False
    named += [corner for s in spaces for corner in ((s.left, s.top), (s.right, s.bottom))]
    return all(cell in cells.whole(board) for cell in named)


def _problems(g: TabletopGame) -> Iterator[str]:
    if not all(_is_sound(stage.battle_map) for stage in stages.every(g) if stage.battle_map):
        yield f"a map has at most {cells.LONGEST_SIDE} cells a side, and all that is on it needs cells within it."


PART = Part(
    actions=(
        *(moving.move, laying.new, laying.place, terrain.wall, terrain.area),
        *(terrain.hide, terrain.reveal, laying.remove),
    ),
    draw_keys=MapDraw,
    event_topics=MapTopic,
    story_files=["data/story_maps.toml"],
    topics=_topics,
    problems=_problems,
)
