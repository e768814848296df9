"""All that lies under the tokens: floor, areas, walls, doors and fog."""

import re
import zlib
from collections.abc import Iterator

from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import Block, Cells
from rules.games.open_table.battle_map.picture.frame import Frame
from rules.games.open_table.state.maps import BattleMap, Region
from rules.kit import Box, Disc, Label, Line, Photo, Polygon, Shape

FLOOR, STRIPE, WALL, WALL_EDGE, DOOR = "#ece2ca", "#00000009", "#6d675f", "#2b2824", "#b9772f"
FOG, BLAST = "#11131a", "#ff6a1f"
_TINTS = (
    ("water|river|pool|lake|stream|sea|pond|ice", "#2f8fdd"),
    ("fire|lava|flam|burn|ember", "#ee5a24"),
    ("tree|bush|grass|forest|wood|thorn|vine|entangle|acid|poison|swamp", "#3d9a45"),
    ("mud|rubble|difficult|sand|rock|debris", "#96672f"),
    ("dark|pit|chasm|smoke|shadow", "#4b4f63"),
)
_OTHER_TINTS = ("#8f5fd0", "#cf4f9d", "#1fa5a0")


def _tint(region: Region) -> str:
    label = region.label.casefold()
    known = (colour for words, colour in _TINTS if re.search(rf"\b(?:{words})", label))
    return next(known, _OTHER_TINTS[zlib.crc32(label.encode("utf-8", "replace")) % len(_OTHER_TINTS)])


def _share(board: BattleMap, block: Block) -> tuple[float, float, float, float]:
    width, height = board.width, board.height
    return block.left / width, block.top / height, (block.right + 1) / width, (block.bottom + 1) / height


def floor(frame: Frame, board: BattleMap, *, sees_under_fog: bool) -> Iterator[Shape]:
    shown = frame.shown
    yield (whole := frame.box(shown, FLOOR))
    for x in range(shown.left | 1, shown.right + 1, 2):
        yield frame.box(Block(x, shown.top, x, shown.bottom), STRIPE)
    for y in range(shown.top | 1, shown.bottom + 1, 2):
        yield frame.box(Block(shown.left, y, shown.right, y), STRIPE)
    if board.image:
        fog = () if sees_under_fog else cells.blocks(cells.unpack(board.fog))
        blanked = tuple(_share(board, block) for block in fog)
        size = shown.width * frame.cell, shown.height * frame.cell
        yield Photo(whole.x, whole.y, *size, board.image, _share(board, shown), blanked)
    columns = [((x, shown.top), (x, shown.bottom + 1)) for x in range(shown.left, shown.right + 2)]
    rows = [((shown.left, y), (shown.right + 1, y)) for y in range(shown.top, shown.bottom + 2)]
    for ends in (*columns, *rows):
        points = tuple(map(frame.corner, ends))
        if board.image:  # Light beside dark, so that it shows on any picture.
            yield Line(points, "#ffffff55", 3)
        yield Line(points, "#00000088" if board.image else "#5a4a2a55", 1)


def areas(frame: Frame, board: BattleMap, turns_taken: int) -> Iterator[Shape]:
    for region in board.regions:
        marked, tint = frame.crop(cells.unpack(region.cells)), _tint(region)
        yield from frame.fill(marked, f"{tint}66")
        yield from frame.outline(marked, tint, 3)
        for cell in sorted(marked) if region.difficult else ():
            (x, y), side = frame.centre(Block.square(cell)), frame.cell / 6
            yield Polygon(((x, y - side), (x + side, y + side), (x - side, y + side)), "#00000050")
    blast = frame.crop(cells.unpack(board.blast if turns_taken <= board.blast_turn + 1 else ""))
    yield from frame.fill(blast, f"{BLAST}55")
    yield from frame.outline(blast, BLAST, 4)


def labels(frame: Frame, board: BattleMap, under_tokens: Cells) -> Iterator[Shape]:
    """Each goes on the longest row of its area that nothing covers."""
    covered = set(under_tokens)
    for region in board.regions:
        if marked := frame.crop(cells.unpack(region.cells)):
            free, middle = marked - covered or marked, frame.centre(Block.around(marked))[1]
            rows = (cells.blocks(c for c in free if c[1] == y) for y in sorted({y for _, y in free}))
            runs = [run for row in rows for run in row]
            run = max(runs, key=lambda run: (min(run.width, 5), -abs(frame.centre(run)[1] - middle)))
            covered.update(run.cells)
            (x, y), fit = frame.centre(run), max(run.width * frame.cell, 110)
            left, right = frame.left, frame.left + frame.shown.width * frame.cell
            x = min(max(x, left + fit / 2), right - fit / 2)
            yield Label(x, y, region.label, 25, "#ffffff", "centre", True, fit, "#1b1b22")


def walls(frame: Frame, board: BattleMap) -> Iterator[Shape]:
    blocked, doors = cells.unpack(board.walls), frame.crop(cells.unpack(board.doors))
    solid = frame.crop(blocked) - doors
    yield from frame.fill(solid, f"{WALL}cc" if board.image else WALL)
    yield from frame.outline(solid, FLOOR, 7) if board.image else ()
    yield from frame.outline(solid, WALL_EDGE, 3)
    for x, y in sorted(doors):
        (left, top), side = frame.corner((x, y)), frame.cell
        is_upright = not blocked.isdisjoint([(x, y - 1), (x, y + 1)])
        # An open door is its two leaves, drawn back to the sides.
        for start, length in ((0, 1),) if (x, y) in blocked else ((0, 0.2), (0.8, 0.2)):
            along, across = (start * side, length * side), (0.28 * side, 0.44 * side)
            (dx, width), (dy, height) = (across, along) if is_upright else (along, across)
            yield Box(left + dx, top + dy, width, height, DOOR, WALL_EDGE, 2)


def fog(frame: Frame, board: BattleMap, *, sees_under_fog: bool) -> Iterator[Shape]:
    """A GM sees through it, hatched."""
    marked = frame.crop(cells.unpack(board.fog))
    yield from frame.fill(marked, "#24305a70" if sees_under_fog else FOG)
    for x, y in sorted(marked):
        if sees_under_fog:
            yield Line((frame.corner((x, y + 1)), frame.corner((x + 1, y))), "#11131a55", 2)
        else:
            yield Disc(*frame.centre(Block.square((x, y))), 2, "#39405280")
    if sees_under_fog:
        yield from frame.outline(marked, "#24305a", 3)
