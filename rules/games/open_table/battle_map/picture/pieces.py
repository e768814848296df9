"""Tokens on the map, and the list of them under it. Friends are round and foes square, whatever the colours."""

from collections.abc import Iterator, Sequence

from rules.games.open_table.battle_map.picture.cast import Figure
from rules.games.open_table.battle_map.picture.frame import FAINT_INK, GOLD, INK, WIDTH, Frame
from rules.games.open_table.rules.cast import facts
from rules.kit import Box, Disc, Icon, Label, Line, Portrait, Shape, Story

FRIEND, FOE, CONDITION, DARK, DARK_BLUE = "#1f7ae0", "#d92f2f", "#8a3fe0", "#15171c", "#124f99"
_HEALTH = {"unhurt": (3, "#3ddc6a"), "hurt": (2, "#ffc53d"), "bloodied": (1, "#ff5247")}
MOST_LISTED = 12
ROW = 68


def _plate(figure: Figure, x: float, y: float, radius: float, fill: str) -> Shape:
    if figure.is_friend:
        return Disc(x, y, radius, fill)
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, fill, radius=round(radius * 0.36))


def _pale(colour: str) -> str:
    return "#" + "".join(f"{(int(colour[at : at + 2], 16) + 383) * 2 // 5:02x}" for at in (1, 3, 5))


def _face(figure: Figure, story: Story, x: float, y: float, radius: float) -> Iterator[Shape]:
    name, inner = facts.face(figure.sheet), radius - min(max(radius * 0.17, 2), 6)
    face = story.face(name)
    yield _plate(figure, x, y, radius, FRIEND if figure.is_friend else FOE)
    yield _plate(figure, x, y, inner, _pale(face.colour))
    yield Icon(x, y, face.icon, round(inner * 2.15))
    yield Portrait(x, y, inner, name, figure.sheet.keeper, is_round=figure.is_friend)
    if figure.is_down:
        yield _plate(figure, x, y, radius, "#3a3d4499")
        for lean in (-0.6, 0.6):
            ends = (x - lean * radius, y - 0.6 * radius), (x + lean * radius, y + 0.6 * radius)
            yield Line(ends, "#ffffff", max(round(radius / 6), 2))
    elif figure.is_unseen:
        yield _plate(figure, x, y, radius, "#24305a77")


def _health(figure: Figure, x: float, y: float, width: float, height: float) -> Iterator[Shape]:
    """A friend's is a bar. A foe has three pips for unhurt, two for hurt and one for bloodied."""
    if figure.health not in _HEALTH or figure.is_down:
        return
    (pips, colour), left = _HEALTH[figure.health], x - width / 2
    yield Box(left - 2, y - 2, width + 4, height + 4, DARK, radius=3)
    if figure.hp:
        yield Box(left, y, max(width * min(figure.hp[0] / figure.hp[1], 1), 2), height, colour)
    else:
        yield from (Box(left + n * (width + 2) / 3, y, (width - 4) / 3, height, colour) for n in range(pips))


def _badge(x: float, y: float, mark: str, fill: str, size: int) -> Iterator[Shape]:
    yield Disc(x, y, size * (0.5 + 0.06 * len(mark)), fill, "#ffffff", 1)
    yield Label(x, y - 1, mark, size - 4 * (len(mark) - 1), "#ffffff", "centre", True)


def tokens(frame: Frame, figures: Sequence[Figure], story: Story) -> list[Shape]:
    """The small marks go on last, so that no neighbour covers them."""
    under: list[Shape] = []
    faces: list[Shape] = []
    marks: list[Shape] = []
    sharing: dict[str, list[Figure]] = {}
    for figure in figures:
        if frame.crop(figure.space.cells) == frozenset(figure.space.cells):
            sharing.setdefault(figure.cell, []).append(figure)
    size = min(max(round(frame.cell * 0.52), 15), 30)
    placed = [(figure, together) for together in sharing.values() for figure in together]
    for figure, together in sorted(placed, key=lambda pair: (not pair[0].is_down, -pair[0].space.width)):
        (x, y), radius = frame.centre(figure.space), figure.space.width * frame.cell / 2 - 1
        radius += figure.is_friend * 2
        if len(standing := [each for each in together if not each.is_down]) > 1 and figure in standing:
            shift = (standing.index(figure) / (len(standing) - 1) - 0.5) * frame.cell * 0.36
            x, y, radius = x + shift, y + shift, radius * 0.68
        if figure.is_up:
            under += [_plate(figure, x, y, radius + 8, DARK), _plate(figure, x, y, radius + 6, GOLD)]
        else:
            under.append(_plate(figure, x, y + 1, radius + 2, "#00000077"))
        faces += _face(figure, story, x, y, radius)
        marks += _health(figure, x, y + radius - 6, radius * 1.5, 6)
        corner = radius - size * 0.22
        if figure.sheet.conditions and not figure.is_down:
            marks += _badge(
                x - corner,
                y + corner - size * 0.6,
                figure.sheet.conditions[0].name[:1].upper(),
                CONDITION,
                size - 3,
            )
        if figure.mark and (figure.is_friend or not figure.is_down):
            marks += _badge(
                x + corner, y - corner, figure.mark, DARK_BLUE if figure.is_friend else DARK, size
            )
        if figure.is_unseen:
            marks.append(Label(x, y + radius + 9, "hidden", 20, "#ffffff", "centre", True, halo="#24305a"))
    return [*under, *faces, *marks]


def roster(figures: Sequence[Figure], story: Story, top: float) -> tuple[list[Shape], float]:
    """In two columns, with where it ends. Of too many, those who are up or have a condition are kept."""
    kept = sorted(figures, key=lambda f: (not f.is_up, not f.is_friend, f.is_down, not f.sheet.conditions))
    listed = [figure for figure in figures if figure in kept[:MOST_LISTED]]
    friends = sum(figure.is_friend for figure in listed)
    rows = -(-len(listed) // 2)
    rows = max(friends, len(listed) - friends) if abs(2 * friends - len(listed)) <= 2 else rows
    split = friends if max(friends, len(listed) - friends) <= rows else rows
    shapes: list[Shape] = []
    width = (WIDTH - 36) / 2
    for index, figure in enumerate(listed):
        column, row = (0, index) if index < split else (1, index - split)
        left, y = 14 + column * (width + 8), top + (row + 0.5) * ROW
        shapes.append(Box(left, y - 31, width, 62, "#2c313c", GOLD if figure.is_up else None, 3, 12))
        shapes += _face(figure, story, left + 34, y, 23)
        notes, ink = " · ".join(figure.notes), FAINT_INK if figure.is_down else INK
        name = f"{figure.sheet.name}{' is up' if figure.is_up else ''}"
        shapes.append(Label(left + 68, y - 13 * bool(notes), name, 27, ink, bold=True, fit=width - 165))
        shapes.append(Label(left + 68, y + 12, notes, 24, FAINT_INK, fit=width - 80))
        shapes.append(Label(left + width - 14, y - 13 * bool(notes), figure.cell, 27, ink, "right", True))
    return shapes, top + rows * ROW
