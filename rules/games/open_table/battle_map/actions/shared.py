"""What the map's commands have in common."""

from collections.abc import Collection, Sequence

from rules.games.open_table.battle_map import measuring, visibility
from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import Cell, Cells
from rules.games.open_table.battle_map.keys import MapTopic
from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import people, stages
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.state.maps import BattleMap
from rules.kit import GM, Args, Kind, Param, Piece, SeatId, Text, text

LONGEST_LIST = 1000


def has_map(g: TabletopGame, seat: SeatId) -> str | None:
    return (
        None if stages.here(g).battle_map else "There is no battle map. A GM lays one with /table grid new."
    )


def board_of(g: TabletopGame) -> BattleMap:
    """The true one, for changing."""
    board = stages.here(g).battle_map
    assert board
    return board


def seen(g: TabletopGame, viewer: SeatId | None) -> BattleMap:
    board = visibility.as_seen(g, stages.here(g), viewer)
    assert board
    return board


def cells_param(name: str, about: str, *samples: str) -> Param:
    def on_this_map(g: TabletopGame, seat: SeatId, args: Args) -> Sequence[str]:
        return samples if stages.here(g).battle_map else ()

    return Param(name, about, on_this_map, kind=Kind.TEXT, longest=LONGEST_LIST)


def occupied(g: TabletopGame, board: BattleMap, but: Collection[str]) -> dict[Cell, Character]:
    """A fallen foe is in nobody's way."""
    return {
        cell: sheet
        for sheet in g.state.sheets
        if sheet.id in board.tokens and sheet.id not in but and measuring.is_standing(sheet)
        for cell in cells.space(board.tokens[sheet.id]).cells
    }


def in_sight(board: BattleMap, sheet: Character) -> bool:
    return sheet.id in board.tokens and visibility.is_public(board, sheet, board.tokens[sheet.id])


def where(board: BattleMap, sheet: Character) -> Text:
    return text("{} at {}", sheet.name, board.tokens[sheet.id].cell)


def tell_unseen(t: TabletopMove, seat: SeatId, what: Piece) -> None:
    """Only a GM with no seat may work wholly unannounced."""
    t.tell(seat, "**Unseen** {}", what, topic=MapTopic.CHANGED, weight="routine")
    if seat != GM and not any(event.topic == EventTopic.OUT_OF_SIGHT for event in t.events):
        t.log(
            "**Private** The GM prepares something, out of sight.",
            topic=EventTopic.OUT_OF_SIGHT,
            weight="routine",
            beat="npc",
            facts={},
        )


def log_change(t: TabletopMove, what: Piece, *, shows_map: bool = False) -> None:
    t.log(
        "**Map** {}.",
        what,
        topic=MapTopic.CHANGED,
        weight="normal" if shows_map else "routine",
        beat="shown" if shows_map else "",
        facts={"what": what, "face": ""},
    )


def log_vanished(t: TabletopMove, sheets: Sequence[Character]) -> None:
    if sheets:
        log_change(t, text("Out of sight: {}", people.names(sheets)), shows_map=True)


def forget_last_move(board: BattleMap) -> None:
    board.trails, board.blast = [], ""


def announce(t: TabletopMove, seat: SeatId, what: Piece, at: Cells) -> None:
    """The table hears only of the part that is in sight."""
    fog = cells.unpack(board_of(t).fog)
    if at - fog:
        log_change(t, text("{} at {}", what, cells.spelt(at - fog)))
    if at & fog:
        tell_unseen(t, seat, text("{} at {}.", what, cells.spelt(at & fog)))
