"""What of a map a seat may know. Whatever a player is told is worked out on the map that this leaves."""

from msgspec.structs import replace

from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.rules import stages
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, Stage, TabletopGame
from rules.games.open_table.state.maps import BattleMap, Token
from rules.kit import GM, SeatId


def sees_under_fog(board: BattleMap, viewer: SeatId | None) -> bool:
    return viewer in (GM, board.keeper)


def is_public(board: BattleMap, sheet: Character, token: Token) -> bool:
    """The party always knows where its own are. A foe is seen if any of its cells is."""
    if sheet.hidden:
        return False
    return sheet.is_of_party or not (
        board.fog and cells.unpack(board.fog).issuperset(cells.space(token).cells)
    )


def sheets_on(g: TabletopGame, stage: Stage) -> dict[str, Character]:
    """A token waits, unseen, while its sheet is in another scene."""
    tokens = stage.battle_map.tokens if stage.battle_map else {}
    return {s.id: s for s in g.state.sheets if s.id in tokens and stages.of(g, s) is stage}


def as_seen(g: TabletopGame, stage: Stage, viewer: SeatId | None) -> BattleMap | None:
    """A copy to read. It is the same whether `g` is the true game or that viewer's own."""
    if not (board := stage.battle_map):
        return None
    sees_all, tokens = sees_under_fog(board, viewer), {}
    for sheet in sheets_on(g, stage).values():
        token = board.tokens[sheet.id]
        if people.knows(viewer, sheet):
            tokens[sheet.id] = token
        elif is_public(board, sheet, token) or (sees_all and not sheet.hidden):
            # A foe's count of feet may include some that it walked unseen.
            tokens[sheet.id] = token if sheet.is_of_party else Token(token.cell, token.size)
    seen = replace(board, tokens=tokens, trails=[trail for trail in board.trails if trail.sheet in tokens])
    if board.fog and not sees_all:
        fog = cells.unpack(board.fog)
        seen.walls, seen.doors, seen.blast = (
            cells.without(stored, board.fog) for stored in (board.walls, board.doors, board.blast)
        )
        regions = (replace(each, cells=cells.without(each.cells, board.fog)) for each in board.regions)
        seen.regions = [region for region in regions if region.cells]
        seen.trails = [trail for trail in seen.trails if fog.isdisjoint(map(cells.at, trail.cells))]
    return seen


def conceal(g: TabletopGame, viewer: SeatId | None) -> None:
    for stage in stages.every(g):
        stage.battle_map = as_seen(g, stage, viewer)
