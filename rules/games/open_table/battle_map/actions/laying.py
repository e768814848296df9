"""Laying a map, placing its tokens, and taking things off it."""

import re
from collections.abc import Iterator, Sequence

from rules.games.open_table.battle_map import measuring, tokens
from rules.games.open_table.battle_map.actions import shared
from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import LONGEST_SIDE
from rules.games.open_table.battle_map.keys import MapTopic
from rules.games.open_table.rules import parsing, stages
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.state.maps import BattleMap, Region, Token
from rules.kit import (
    IMAGE,
    Args,
    Forecast,
    Kind,
    Option,
    Param,
    Refusal,
    SeatId,
    UserText,
    action,
    join,
    quote,
    text,
    typed,
)

SHORTEST_SIDE = 2
WHOLE_MAP = "Map"
_SIZE = re.compile(r"([0-9]{1,9})(?: ?(?:[x×*,]|by) ?| )([0-9]{1,9})")


def _read_size(words: str) -> tuple[int, int]:
    if not (found := _SIZE.fullmatch(typed.normalise(words).casefold().strip())):
        raise Refusal(f"{quote(words)} is not a size. Give columns and rows of 5 ft, such as 20x15.")
    width, height = int(found[1]), int(found[2])
    if min(width, height) < SHORTEST_SIDE or max(width, height) > LONGEST_SIDE:
        raise Refusal(
            f"A map has {SHORTEST_SIDE} to {LONGEST_SIDE} cells a side, so it cannot be {width}x{height}. "
            "Lay the part where the action is."
        )
    return width, height


def _what_it_replaces(g: TabletopGame, seat: SeatId, args: Args) -> Forecast:
    return Forecast(
        warning="This replaces the map and all that is on it." if stages.here(g).battle_map else ""
    )


@action(
    "grid new",
    "Lay a battle map",
    Param("size", f"Columns x rows, to {LONGEST_SIDE}x{LONGEST_SIDE}", ("20x15", "12x10"), kind=Kind.TEXT),
    Param("image", "A picture to lay it over", required=False, upload=IMAGE),
    Param("hidden", "Start with all of it unseen", kind=Kind.FLAG, required=False),
    forecast=_what_it_replaces,
    label="Lay a map",
    anytime=True,
    gm=True,
    lobby=True,
)
def new(t: TabletopMove, seat: SeatId, size: UserText, image: str = "", hidden: bool = False) -> None:
    stage, (width, height) = stages.here(t), _read_size(size)
    if stage.battle_map:
        t.notice(seat, "This replaces the old map and all that was on it. `/undo` brings that back.")
    board = stage.battle_map = BattleMap(width, height, seat, image)
    board.fog = str(cells.whole(board)) if hidden else ""
    rule = "Diagonals count 5 ft and 10 ft by turns" if measuring.alternates(t) else "A diagonal is 5 ft too"
    about = f"{width} by {height} cells of 5 ft. {rule}"
    t.log("**Map** {}.", about, topic=MapTopic.LAID, facts={"about": about, "face": ""})
    if image:
        t.notice(
            seat,
            "The picture is stretched to fill {} by {} cells. If it has another shape, or its own squares do not "
            "line up, lay it again with the size that it was drawn for.",
            width,
            height,
        )
    t.notice(seat, "Next: `/table grid place who:Players at:B2`. `/rules maps` has walls, areas and fog.")


@action(
    "grid place",
    "Put tokens on the map",
    who_param("Who, or a group", people.cast, required=True),
    shared.cells_param("at", "A cell, list or range", "B2", "A1-B2"),
    blocked_reason=shared.has_map,
    label="Place tokens",
    aliases=("place",),
    anytime=True,
    gm=True,
    lobby=True,
)
def place(t: TabletopMove, seat: SeatId, who: Sequence[str], at: UserText) -> None:
    board, view, sheets = shared.board_of(t), shared.seen(t, seat), people.picked(people.cast(t, seat), who)
    parts = cells.read_parts(board, at)
    wanted = list(dict.fromkeys(cell for part in parts for cell in part))
    each_at = wanted if len(sheets) == len(parts) == len(wanted) else []
    sheets += _companions_to_place(t, seat, view, sheets)
    taken = set(shared.occupied(t, view, [sheet.id for sheet in sheets]))
    was_seen = [sheet for sheet in sheets if shared.in_sight(board, sheet)]
    board.tokens = {s.id: board.tokens[s.id] for s in t.state.sheets if s.id in board.tokens}
    for index, sheet in enumerate(sheets):
        size = tokens.size_of(board, sheet, seat)
        if each_at[index:]:
            cell = tokens.fitted(board, each_at[index], size)
            if not tokens.has_room(view, cell, size, taken):
                t.notice(seat, "{} shares {} with a wall or another token.", sheet.name, cells.name(cell))
        else:
            free = (cell for cell in wanted if tokens.has_room(view, cell, size, taken))
            owner = board.tokens.get(sheet.keeper) if each_at else None
            near = cells.at(owner.cell) if owner else wanted[0]
            cell = next(free, None) or tokens.room_near(view, near, size, taken)
        board.tokens[sheet.id] = Token(cells.name(cell), size)
        taken.update(cells.space(board.tokens[sheet.id]).cells)
    if shown := [sheet for sheet in sheets if shared.in_sight(board, sheet)]:
        shared.forget_last_move(board)
        places = join(shared.where(board, sheet) for sheet in shown)
        told = facts.of_sheets(shown) | {"places": places}
        t.log("**Placed** {}.", places, topic=MapTopic.PLACED, subject=people.subject(shown), facts=told)
    shared.log_vanished(t, [sheet for sheet in was_seen if not shared.in_sight(board, sheet)])
    if unseen := [sheet for sheet in sheets if not shared.in_sight(board, sheet)]:
        shared.tell_unseen(t, seat, text("{}.", join(shared.where(board, sheet) for sheet in unseen)))


def _companions_to_place(
    g: TabletopGame, seat: SeatId, view: BattleMap, sheets: Sequence[Character]
) -> list[Character]:
    """Those that are not on the map yet come with their owners."""
    named = [sheet.id for sheet in sheets]
    return [
        sheet
        for sheet in people.npcs(g, seat)
        if people.is_companion(g, sheet) and people.in_play(sheet) and sheet.keeper in named
        if sheet.id not in named and sheet.id not in view.tokens
    ]


def _removable(g: TabletopGame, seat: SeatId) -> dict[str, list[Character] | Region | None]:
    view = shared.seen(g, seat)
    on_it = [sheet for sheet in g.state.sheets if sheet.id in view.tokens]
    regions = ((region.label, region) for region in view.regions)
    return parsing.by_name([(WHOLE_MAP, None), *regions, *people.targets(on_it).items()])


def _things(g: TabletopGame, seat: SeatId, args: Args) -> Iterator[Option]:
    if stages.here(g).battle_map:
        for name, thing in list(_removable(g, seat).items())[1:]:
            yield Option(name, note="Area" if isinstance(thing, Region) else "Token")
        yield Option(WHOLE_MAP, "The whole map", aliases=("all", "grid"))


def _as_cells(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str | None:
    if not stages.here(g).battle_map or words in _removable(g, seat) or not cells.starts_with_one(words):
        return None
    if len(words) > shared.LONGEST_LIST:
        raise Refusal(f"A list of cells holds at most {shared.LONGEST_LIST:,} characters.")
    return cells.pack(cells.read(shared.board_of(g), words))


def _what_goes(g: TabletopGame, seat: SeatId, args: Args) -> Forecast:
    return Forecast(warning="The map goes, with all that is on it." if args["what"] == WHOLE_MAP else "")


@action(
    "grid remove",
    "Take something off the map",
    Param("what", "A token, an area, cells to clear, or map", _things, parse=_as_cells, free_form=True),
    blocked_reason=shared.has_map,
    forecast=_what_goes,
    label="Take off the map",
    anytime=True,
    gm=True,
    lobby=True,
)
def remove(t: TabletopMove, seat: SeatId, what: str) -> None:
    board, things = shared.board_of(t), _removable(t, seat)
    if what not in things:
        _clear(t, seat, what)
    elif (thing := things[what]) is None:
        stages.here(t).battle_map = None
        shared.log_change(t, "The map is put away")
    elif isinstance(thing, Region):
        was_seen = any(region.label == thing.label for region in shared.seen(t, None).regions)
        board.regions = [region for region in board.regions if region.label != thing.label]
        if was_seen:
            shared.log_change(t, text("{} is gone", thing.label))
        else:
            shared.tell_unseen(t, seat, text("{} is gone.", thing.label))
    else:
        if shown := [sheet for sheet in thing if shared.in_sight(board, sheet)]:
            shared.log_change(t, text("Off the map: {}", people.names(shown)))
        if unseen := [sheet for sheet in thing if not shared.in_sight(board, sheet)]:
            shared.tell_unseen(t, seat, text("Off the map: {}.", people.names(unseen)))
        for sheet in thing:
            del board.tokens[sheet.id]


def _clear(t: TabletopMove, seat: SeatId, packed: str) -> None:
    board = shared.board_of(t)
    board.walls, board.doors = cells.without(board.walls, packed), cells.without(board.doors, packed)
    for region in board.regions:
        region.cells = cells.without(region.cells, packed)
    board.regions = [region for region in board.regions if region.cells]
    shared.announce(t, seat, "No wall or area", cells.unpack(packed))
