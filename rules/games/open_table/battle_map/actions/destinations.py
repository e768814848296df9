"""What `to` can say: a cell, someone to go next to or toward, a direction, or a column to pick a row of."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rules.games.open_table.battle_map import measuring, tokens, visibility
from rules.games.open_table.battle_map.actions import shared
from rules.games.open_table.battle_map.geometry import cells, routes
from rules.games.open_table.battle_map.geometry.cells import COLUMNS, FEET, Cell
from rules.games.open_table.rules import parsing, people, stages, turns
from rules.games.open_table.state import Character, TabletopGame
from rules.games.open_table.state.maps import BattleMap
from rules.kit import GM, Args, Option, Refusal, SeatId, UserText, closest, find, quote

LONGEST = 100
_WAYS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_WAYS |= dict(zip(("up", "down", "right", "left"), _WAYS.values(), strict=True))
_FEET = r"([0-9]{1,3}) ?(?:ft\.?|feet)?"
_DIRECTION = re.compile(rf"(?:{_FEET} )?({'|'.join(_WAYS)})(?:[ -]?(east|west|right|left))?(?: {_FEET})?")
_COLUMN = re.compile(r"Column ([A-Z]{1,2})")
_NEAR = re.compile(r"(?:(towards?)|next to|beside) (.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Destination:
    """One of a `cell`, a `target`, a `step` of columns and rows, or a `column` alone."""

    cell: Cell | None = None
    target: Character | None = None
    within_speed: bool = False
    step: Cell | None = None
    column: int = 0

    def cell_from(self, start: Cell) -> Cell:
        if self.step:
            return start[0] + self.step[0], start[1] + self.step[1]
        return self.cell or (self.column, start[1])


def usual_movers(g: TabletopGame, seat: SeatId) -> list[Character]:
    """Who moves if nobody is named: one's own character, or for a GM the NPCs that are up."""
    is_own_turn = any(seat in place.members for place in turns.due(g))
    if up := [] if is_own_turn else [s for s in turns.npcs_due(g) if people.knows(seat, s)]:
        return up
    return [] if seat == GM else [g.state.sheet(seat)]


def _on_map(g: TabletopGame, view: BattleMap) -> dict[str, Character]:
    return parsing.by_name((sheet.name, sheet) for sheet in g.state.sheets if sheet.id in view.tokens)


def options(g: TabletopGame, seat: SeatId, args: Args) -> Iterator[Option]:
    if not stages.here(g).battle_map or not (movers := usual_movers(g, seat)):
        return
    view = shared.seen(g, seat)
    mover = next((sheet for sheet in movers if sheet.id in view.tokens), None)
    others = {name: s for name, s in _on_map(g, view).items() if s is not mover and measuring.is_standing(s)}
    if not mover:
        yield from (Option(name, f"Next to {name}", view.tokens[s.id].cell) for name, s in others.items())
    else:
        token, speed = view.tokens[mover.id], tokens.speed_of(mover, seat)
        left = None if speed is None else speed - tokens.so_far(g, token)[0]
        away = partial(routes.straight, cells.space(token), alternating=measuring.alternates(g))
        feet = {name: away(cells.space(view.tokens[sheet.id])) for name, sheet in others.items()}
        side = visibility.is_of_party(mover)
        for name in sorted(others, key=lambda n: (visibility.is_of_party(others[n]) == side, feet[n])):
            note = f"At {view.tokens[others[name].id].cell}, {feet[name]} ft away"
            if left is not None and 0 < left < feet[name] - FEET:
                yield Option(UserText(f"Toward {name}"), note=f"{note}. Goes {left} ft")
            else:
                yield Option(name, f"Next to {name}", note)
    yield from (Option(f"Column {letters}", note="Then pick a row") for letters in COLUMNS[: view.width])


def rows(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    board = stages.here(g).battle_map
    is_asked = board and ("to" not in args or _COLUMN.fullmatch(args["to"]))
    return [str(row + 1) for row in range(board.height)] if board and is_asked else []


def parse(g: TabletopGame, seat: SeatId, args: Args, typed: str) -> str | None:
    """Gives one spelling to each thing that `read` takes."""
    if not stages.here(g).battle_map or len(typed) > LONGEST:
        return None
    view, words = shared.seen(g, seat), typed.removeprefix("to ").split()
    named = _on_map(g, view)
    if typed in named:
        return UserText(typed)
    if found := _spelt(view, named, " ".join(words)):
        return found
    # In a line of orders, the rest may be `who`.
    for end in range(1, len(words)):
        with suppress(Refusal):
            if _spelt(view, named, " ".join(words[:end])):
                return None
    raise Refusal(
        f"{quote(typed)} is no cell, and no token in sight. "
        "Give a cell such as B2, someone to go next to, or a way such as north 10. /map shows the map."
    )


def _spelt(view: BattleMap, named: Collection[str], words: str) -> str | None:
    if cells.looks_like_one(words):
        return cells.name(cells.read_one(view, words))
    if (letters := words.upper().removeprefix("COLUMN ")) in COLUMNS[: view.width]:
        return f"Column {letters}"
    if _DIRECTION.fullmatch(words.casefold()):
        return words.casefold()
    near = _NEAR.fullmatch(words)
    if not closest(name := near[2] if near else words, [Option(each) for each in named])[1]:
        return None
    name = find(name, named, "token")
    return UserText(f"Toward {name}" if near and near[1] else name)


def read(g: TabletopGame, view: BattleMap, to: str, row: str) -> Destination:
    named = _on_map(g, view)
    if to in named or to.removeprefix("Toward ") in named:
        return Destination(
            target=named.get(to) or named[to.removeprefix("Toward ")], within_speed=to not in named
        )
    if found := _COLUMN.fullmatch(to):
        column = COLUMNS.index(found[1])
        return Destination((column, int(row) - 1) if row else None, column=column)
    if found := _DIRECTION.fullmatch(to):
        (x, y), (more_x, _) = _WAYS[found[2]], _WAYS.get(found[3], (0, 0))
        if (feet := int(found[1] or found[4] or FEET)) % FEET or not feet:
            raise Refusal(f"Give the distance in feet, 5 for each cell, such as {found[2]} 15.")
        steps = feet // FEET
        if measuring.alternates(g) and (x or more_x) and y:
            steps = (2 * steps + 1) // 3  # As many diagonals as these feet pay for.
        return Destination(step=(steps * (x or more_x), steps * y))
    return Destination(cells.at(to))
