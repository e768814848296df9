"""What `to` can say: a cell, someone to go next to or toward, a direction, or a column to pick a row of."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from rules.games.open_table.battle_map import measuring, tokens
from rules.games.open_table.battle_map.actions import shared
from rules.games.open_table.battle_map.geometry import cells, directions, routes
from rules.games.open_table.battle_map.geometry.cells import COLUMNS, FEET, Cell
from rules.games.open_table.rules import parsing, stages, turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame
from rules.games.open_table.state.maps import BattleMap
from rules.kit import GM, Args, Option, Refusal, SeatId, UserText, closest, find, quote

LONGEST = 100
MOST_LEGS = 5
_THEN = " then "
_NEXT_LEG = re.compile(r" ?(?:,(?: then)?|-?>|→) ?| (?:then|and) ", re.IGNORECASE)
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
    via: tuple["Destination", ...] = ()  # Cells and steps to take first.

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
        side = mover.is_of_party
        for name in sorted(others, key=lambda n: (others[n].is_of_party == side, feet[n])):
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
    if found := _in_legs(view, " ".join(words)) or _spelt(view, named, " ".join(words)):
        return found
    # In a line of orders, the rest may be `who`.
    for end in range(1, len(words)):
        with suppress(Refusal):
            if _in_legs(view, start := " ".join(words[:end])) or _spelt(view, named, start):
                return None
    raise Refusal(
        f"{quote(typed)} is no cell, and no token in sight. "
        "Give a cell such as B2, someone to go next to, or a way such as north 10. /map shows the map."
    )


def _in_legs(view: BattleMap, words: str) -> str | None:
    """A cell or a direction, or several to take one after another."""
    legs = _NEXT_LEG.split(words)
    if not all(directions.read(leg) or cells.looks_like_one(leg) for leg in legs):
        return None
    if len(legs) > MOST_LEGS:
        raise Refusal(f"A move has at most {MOST_LEGS} parts. Give only the cells at which it turns.")
    return _THEN.join(
        f"{way[0]} {way[1]}" if (way := directions.read(leg)) else cells.name(cells.read_one(view, leg))
        for leg in legs
    )


def _spelt(view: BattleMap, named: Collection[str], words: str) -> str | None:
    if (letters := words.upper().removeprefix("COLUMN ")) in COLUMNS[: view.width]:
        return f"Column {letters}"
    near = _NEAR.fullmatch(words)
    if not closest(name := near[2] if near else words, [Option(each) for each in named])[1]:
        return None
    name = find(name, named, "token")
    return UserText(f"Toward {name}" if near and near[1] else name)


def read(g: TabletopGame, view: BattleMap, to: str, row: str) -> Destination:
    named = _on_map(g, view)
    if target := named.get(to) or named.get(to.removeprefix("Toward ")):
        return Destination(target=target, within_speed=to not in named)
    if found := _COLUMN.fullmatch(to):
        column = COLUMNS.index(found[1])
        return Destination((column, int(row) - 1) if row else None, column=column)
    *before, last = (_leg(g, words) for words in to.split(_THEN))
    return replace(last, via=tuple(before))


def _leg(g: TabletopGame, words: str) -> Destination:
    if not (found := directions.read(words)):
        return Destination(cells.at(words))
    name, feet = found
    if feet % FEET or not feet:
        raise Refusal(f"Give the distance in feet, 5 for each cell, such as {name} 15, or {name} 3 squares.")
    (x, y), steps = directions.COMPASS[name], feet // FEET
    if measuring.alternates(g) and x and y:
        steps = (2 * steps + 1) // 3  # As many diagonals as these feet pay for.
    return Destination(step=(steps * x, steps * y))
