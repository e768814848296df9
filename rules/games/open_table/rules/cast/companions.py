"""Makes the NPCs that a player owns."""

from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.kit import SeatId, UserText

MOST_OWN = 3  # That a player adds. A GM may hand over more.


def of(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [sheet for sheet in g.state.sheets if sheet.keeper == seat and people.is_companion(g, sheet)]


def is_taken(g: TabletopGame, seat: SeatId, name: str) -> bool:
    return name.casefold() in map(str.casefold, people.targets(people.cast(g, seat)))


def create(t: TabletopMove, keeper: SeatId, name: UserText) -> Character:
    made = Character(t.state.new_id("n"), name, keeper, kind=name, ally=True, scene=t.room)
    made.group = t.state.new_id("g")
    t.state.sheets.append(made)
    return made
