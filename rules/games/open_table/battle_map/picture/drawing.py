"""The whole picture, from the map as one viewer may know it."""

from collections.abc import Iterator, Sequence

from rules.games.open_table.battle_map import measuring, visibility
from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import Block
from rules.games.open_table.battle_map.picture import cast, ground, pieces
from rules.games.open_table.battle_map.picture.cast import Figure
from rules.games.open_table.battle_map.picture.frame import FAINT_INK, PAPER, WIDTH, Frame, window
from rules.games.open_table.rules import stages
from rules.games.open_table.state import TabletopGame
from rules.games.open_table.state.maps import BattleMap
from rules.kit import Label, Picture, SeatId, Shape, Story, map_parts


def picture(g: TabletopGame, viewer: SeatId | None, story: Story) -> Picture | None:
    stage = stages.here(g)
    if not (board := visibility.as_seen(g, stage, viewer)):
        return None
    figures, is_gm = cast.figures(g, board), visibility.sees_under_fog(board, viewer)
    # Outside a fight a GM is drawing, and needs all of it.
    frame = Frame(cells.whole(board) if is_gm and not stage.sequence else window(board, figures, viewer))
    under_tokens = frozenset(cell for figure in figures for cell in figure.space.cells)
    roster, bottom = pieces.roster(figures, story, frame.bottom + 12)
    shapes = (
        *ground.floor(frame, board, sees_under_fog=is_gm),
        *ground.areas(frame, board, g.turns_taken),
        *ground.walls(frame, board),
        *ground.fog(frame, board, sees_under_fog=is_gm),
        *ground.labels(frame, board, under_tokens),
        *_trails(frame, board, figures),
        *frame.letters([figure.space for figure in figures if figure.is_up]),
        *pieces.tokens(frame, figures, story),
        *roster,
        Label(
            WIDTH / 2,
            bottom + 19,
            _caption(g, board, frame, figures, is_gm=is_gm),
            25,
            FAINT_INK,
            "centre",
            fit=WIDTH - 20,
        ),
    )
    alt = map_parts.alt_text(_sentences(board, figures), if_cut="There is more on the map.")
    return Picture(WIDTH, round(bottom) + 44, shapes, alt, PAPER)


def _trails(frame: Frame, board: BattleMap, figures: Sequence[Figure]) -> Iterator[Shape]:
    for trail in board.trails:
        figure = next(each for each in figures if each.sheet.id == trail.sheet)
        path, size = [cell for cell in map(cells.at, trail.cells) if cell in frame.shown], figure.space.width
        if trail.cells[-1:] == [figure.cell]:
            points = [frame.centre(Block.square(cell, size)) for cell in path]
            colour = pieces.FRIEND if figure.is_friend else pieces.FOE
            yield from map_parts.trail(points, colour, width=frame.cell / 4.5, short=size * frame.cell * 0.55)


def _caption(
    g: TabletopGame, board: BattleMap, frame: Frame, figures: Sequence[Figure], *, is_gm: bool
) -> str:
    parts = [f"{len(figures) - pieces.MOST_LISTED} more not listed"] if figures[pieces.MOST_LISTED :] else []
    parts += [f"Part of {cells.whole(board)}"] if frame.shown != cells.whole(board) else []
    parts += ["Hatched: hidden from players" if is_gm else "Black: not yet seen"] if board.fog else []
    parts.append("5 ft a cell, diagonals 5 then 10" if measuring.alternates(g) else "5 ft a cell or diagonal")
    return " · ".join(parts)


def _sentences(board: BattleMap, figures: Sequence[Figure]) -> Iterator[str]:
    yield f"Battle map, {cells.whole(board)}."
    for figure in sorted(figures, key=lambda each: not each.is_up):
        notes = ", ".join([*(["to act"] if figure.is_up else []), *figure.notes])
        yield f"{figure.sheet.name} at {figure.space}{f' ({notes})' if notes else ''}."
    walls, doors = cells.unpack(board.walls), cells.unpack(board.doors)
    marked = [("Walls", walls - doors), ("Shut doors", walls & doors), ("Open doors", doors - walls)]
    marked += [
        (f"{r.label}{', difficult' if r.difficult else ''}", cells.unpack(r.cells)) for r in board.regions
    ]
    marked.append(("Not yet seen", cells.unpack(board.fog)))
    yield from (f"{name}: {cells.spelt(where, 12)}." for name, where in marked if where)
