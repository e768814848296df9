"""Everyone's face, with the dead struck out. It changes only with a death or a phase."""

from collections.abc import Iterator

from rules.games.mafia.content import known_side, role_of, theme_of
from rules.games.mafia.keys import Side
from rules.games.mafia.rules import wording
from rules.games.mafia.state import MafiaGame, phase_name, phase_number
from rules.kit import HIDDEN, Box, Disc, Icon, Label, Picture, Portrait, Seat, Shape, Story

WIDTH, TOP, ROW = 840, 96, 176
_RADIUS = 46
_LONGEST_ALT = 1024
_SIDES = {Side.TOWN: "#7fd9a5", Side.MAFIA: "#ff8d84", Side.ALONE: "#c9a8ff"}
_PALE, _DIM = "#f4efe6", "#9aa0b0"


def _person(g: MafiaGame, story: Story, seat: Seat, x: float, y: float, room: float) -> Iterator[Shape]:
    player, face, name = g.state.players[seat.id], story.face(seat.character), seat.character
    if player.alive:
        yield Disc(x, y, _RADIUS, face.colour, _PALE, 3)
        yield Icon(x, y, face.icon, 64)
        yield Portrait(x, y, _RADIUS, name, seat.id)
    else:
        yield Disc(x, y, _RADIUS, "#3a3d4a")
        yield Icon(x, y, "🪦", 64)
    yield Label(x, y + 68, name, 26, _PALE if player.alive else _DIM, "centre", bold=player.alive, fit=room)
    if side := known_side(g, seat.id):
        theme, is_shown = theme_of(g), player.role != HIDDEN
        label = theme.roles[player.role] if is_shown else theme.sides[side]
        yield Label(x, y + 98, label, 24, _SIDES[side], "centre", fit=room)
        yield from [Icon(x + 40, y + 26, role_of(g, seat.id).icon, 42)] if is_shown else []


def picture(g: MafiaGame, story: Story) -> Picture:
    seats, night = g.seats, g.state.night
    rows = -(-len(seats) // 6) if len(seats) > 10 else -(-len(seats) // 5)
    across = -(-len(seats) // rows)
    cell = (WIDTH - 24) / across
    title = f"{phase_name(phase_number(g))} · {len(g.state.living)} of {len(seats)} alive"
    shapes: list[Shape] = [
        Box(0, 0, WIDTH, TOP - 20, "#141833" if night else "#7a4a2b"),
        Icon(48, 38, "🌙" if night else "☀️", 52),
        Label(88, 38, title, 34, _PALE, bold=True),
    ]
    for at, seat in enumerate(seats):
        row, column = divmod(at, across)
        shapes += _person(g, story, seat, 12 + cell * (column + 0.5), TOP + _RADIUS + row * ROW, cell - 8)
    dead = (f"{g.seat(seat).character} {wording.identity(g, seat)}".strip() for seat in g.state.dead)
    alt = f"{title}. Alive: {wording.names(g, g.state.living)}. Dead: {', '.join(dead) or 'nobody'}."
    return Picture(
        WIDTH, TOP + rows * ROW, tuple(shapes), alt[:_LONGEST_ALT], "#1f2233" if night else "#2e2a2b"
    )
