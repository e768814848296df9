"""What the map's commands have in common."""

from collections.abc import Collection, Iterable, Sequence

from rules.games.open_table.battle_map import measuring, visibility
from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import Block, Cell, Cells
from rules.games.open_table.battle_map.keys import MapTopic
from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import stages
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.state.maps import BattleMap
from rules.kit import GM, Args, Kind, Param, Piece, SeatId, Text, series, text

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


def tell_of_unseen(t: TabletopMove, seat: SeatId, mover: Character, way: Iterable[Block]) -> None:
    """Tells the GM what a player walked into unawares. A notice leaves no trace, not even in `/undo`."""
    board, gm = board_of(t), GM if t.has_gm else board_of(t).keeper
    if t.is_gm(seat):
        return
    crossed, known, truth = {cell for space in way for cell in space.cells}, seen(t, seat), seen(t, gm)
    in_fog = crossed & cells.unpack(board.fog)
    met = [
        where(truth, sheet)
        for sheet in {s.id: s for c, s in occupied(t, truth, known.tokens).items() if c in crossed}.values()
    ]
    for name, stored in (("a wall", truth.walls), *((each.label, each.cells) for each in truth.regions)):
        if at := in_fog & cells.unpack(stored):
            met.append(text("{} at {}", name, cells.spelt(at)))
    if met:
        t.notice(gm, "**Unseen** {} walks into {}. That is yours to settle.", mover.name, series(met))


def log_change(t: TabletopMove, what: Piece, *, hides: bool = False) -> None:
    t.log(
        "**Map** {}.",
        what,
        topic=MapTopic.CHANGED,
        weight="normal" if hides else "routine",
        beat="hidden" if hides else "",
        facts={"what": what, "face": ""},
    )


def log_vanished(t: TabletopMove, sheets: Sequence[Character]) -> None:
    if sheets:
        log_change(t, text("Out of sight: {}", people.names(sheets)), hides=True)


def forget_last_move(board: BattleMap) -> None:
    board.trails, board.blast = [], ""


def announce(t: TabletopMove, seat: SeatId, what: Piece, at: Cells) -> None:
    """The table hears only of the part that is in sight."""
    fog = cells.unpack(board_of(t).fog)
    if at - fog:
        log_change(t, text("{} at {}", what, cells.spelt(at - fog)))
    if at & fog:
        tell_unseen(t, seat, text("{} at {}.", what, cells.spelt(at & fog)))
