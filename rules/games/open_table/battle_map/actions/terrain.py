"""Walls, doors, areas and fog."""

from typing import Literal

from rules.games.open_table.battle_map import visibility
from rules.games.open_table.battle_map.actions import shared
from rules.games.open_table.battle_map.geometry import cells as geometry
from rules.games.open_table.battle_map.geometry.cells import Block, Cell
from rules.games.open_table.battle_map.keys import MapDraw, MapTopic
from rules.games.open_table.rules import parsing, stages
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.state.maps import Region
from rules.kit import Kind, Option, Param, SeatId, UserText, action, join, text
from rules.kit.guards import only_if, requires

MOST_AREAS = 20
LONGEST_LABEL = 30
KINDS = (
    Option("wall", "Wall", "Fills the cells", default=True),
    Option("room", "Room", "Walls round the edge of each range", aliases=("outline",)),
    Option("door", "Shut door", "Blocks the way until it is opened", aliases=("shut", "close", "closed")),
    Option("open", "Open door", "Opens a door or a wall", aliases=("doorway",)),
)


def _edge(part: list[Cell]) -> list[Cell]:
    inside = set(part)
    return [(x, y) for x, y in part if not inside.issuperset(Block(x - 1, y - 1, x + 1, y + 1).cells)]


@action(
    "grid wall",
    "Draw walls, or open doors",
    shared.cells_param("cells", "Such as B2-B9, D4", "A1-A2", "B1"),
    Param("kind", "Wall, room, door or open", KINDS, required=False),
    blocked_reason=shared.has_map,
    label="Walls and doors",
    anytime=True,
    gm=True,
    lobby=True,
)
def wall(
    t: TabletopMove, seat: SeatId, cells: UserText, kind: Literal["wall", "room", "door", "open"] = "wall"
) -> None:
    board = shared.board_of(t)
    parts = geometry.read_parts(board, cells)
    at = frozenset(cell for part in parts for cell in (_edge(part) if kind == "room" else part))
    walls, doors = geometry.unpack(board.walls), geometry.unpack(board.doors)
    board.walls = geometry.pack(walls - at if kind == "open" else walls | at)
    board.doors = geometry.pack(doors | at if kind in ("door", "open") else doors - at)
    shared.announce(t, seat, {"door": "A shut door", "open": "An open door"}.get(kind, "Wall"), at)


@action(
    "grid area",
    "Mark an area of the map",
    shared.cells_param("cells", "Such as B2-F6, or D4 10ft", "A1-B2", "B2 5ft"),
    Param("label", "Such as Water", ("Water", "Rubble"), kind=Kind.TEXT, longest=LONGEST_LABEL),
    Param("difficult", "It costs double to cross", kind=Kind.FLAG, required=False),
    blocked_reason=requires(
        shared.has_map,
        only_if(
            lambda g, seat: len(shared.seen(g, seat).regions) < MOST_AREAS,
            f"A map holds {MOST_AREAS} areas. /table grid remove makes room.",
        ),
    ),
    label="Mark an area",
    anytime=True,
    gm=True,
    lobby=True,
)
def area(
    t: TabletopMove, seat: SeatId, cells: UserText, label: UserText, difficult: bool | None = None
) -> None:
    board, name = shared.board_of(t), parsing.name_of(label, LONGEST_LABEL)
    at = geometry.read(board, cells)
    if not (region := next((r for r in board.regions if r.label.casefold() == name.casefold()), None)):
        board.regions.append(region := Region(name, "", "difficult" in name.casefold()))
    region.cells = geometry.pack(geometry.unpack(region.cells) | at)
    region.difficult = region.difficult if difficult is None else difficult
    shared.announce(t, seat, text("{}{}", name, " (costs double)" if region.difficult else ""), at)


def _in_sight(g: TabletopGame) -> list[Character]:
    board = shared.board_of(g)
    return [s for s in visibility.sheets_on(g, stages.here(g)).values() if shared.in_sight(board, s)]


@action(
    "grid hide",
    "Hide cells from the players",
    shared.cells_param("cells", "Such as B2-F6, or all", "A1-B2", "all"),
    blocked_reason=shared.has_map,
    label="Hide part of the map",
    anytime=True,
    gm=True,
    lobby=True,
)
def hide(t: TabletopMove, seat: SeatId, cells: UserText) -> None:
    board, before = shared.board_of(t), _in_sight(t)
    at = geometry.read(board, cells)
    board.fog = geometry.pack(geometry.unpack(board.fog) | at)
    what = text("Out of sight: {}", geometry.spelt(at))
    if gone := [sheet for sheet in before if not shared.in_sight(board, sheet)]:
        what = text("{}, with {}", what, people.names(gone))
    shared.log_change(t, what, hides=True)


@action(
    "grid reveal",
    "Show hidden cells",
    shared.cells_param("cells", "Such as B2-F6, or all", "all", "A1-B2"),
    blocked_reason=requires(
        shared.has_map, only_if(lambda g, _: shared.board_of(g).fog, "No part of the map is hidden.")
    ),
    label="Reveal part of the map",
    anytime=True,
    gm=True,
    lobby=True,
)
def reveal(t: TabletopMove, seat: SeatId, cells: UserText) -> None:
    board, before = shared.board_of(t), [sheet.id for sheet in _in_sight(t)]
    at, fog = geometry.read(board, cells), geometry.unpack(board.fog)
    board.fog = geometry.pack(fog - at)
    t.reveal(MapDraw.MAP)
    found = [sheet for sheet in _in_sight(t) if sheet.id not in before]
    what = text("{}", geometry.spelt(at & fog or at))
    if found:
        what = text("{}, with {}", what, join(shared.where(board, sheet) for sheet in found))
    told = {"what": what, "face": facts.of_sheets(found)["face"] if found else ""}
    t.log("**In sight** {}.", what, topic=MapTopic.REVEALED, subject=people.subject(found), facts=told)
    view = shared.seen(t, seat)
    lurking = [s for s in t.state.sheets if s.hidden and s.id in view.tokens]
    if lurking := [s for s in lurking if not at.isdisjoint(geometry.space(view.tokens[s.id]).cells)]:
        t.notice(seat, "Still hidden there: {}. `/table npc reveal` brings them on.", people.names(lurking))
