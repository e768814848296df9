"""`/table move`. It measures and warns, and leaves the ruling to the GM."""

from collections.abc import Sequence
from dataclasses import replace

from rules.games.open_table.battle_map import measuring, tokens
from rules.games.open_table.battle_map.actions import destinations, shared, walking
from rules.games.open_table.battle_map.actions.destinations import Destination
from rules.games.open_table.battle_map.actions.walking import Walk
from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import FEET, Block, Cell
from rules.games.open_table.battle_map.keys import MapDraw, MapTopic
from rules.games.open_table.rules import systems, turns
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.state.maps import BattleMap, Token, Trail
from rules.kit import (
    Args,
    Option,
    Param,
    Piece,
    Refusal,
    SeatId,
    Text,
    action,
    closest,
    join,
    plural,
    text,
)
from rules.kit.guards import only_if, requires

USUAL_SPEED = 30
LONGEST_TRAIL = 40  # Of the cells that are kept from a turn's earlier moves.
ACTIONS_IN_A_TURN = 3  # Pathfinder's.


_ANYONE = who_param("Who; else you, or the NPCs that are up", people.playable)


def _who(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    """A player with only their own sheet is not asked, which saves a tap."""
    return [] if [sheet.id for sheet in people.playable(g, seat)] == [seat] else _ANYONE.legal(g, seat, args)


def _who_named(g: TabletopGame, seat: SeatId, args: Args, name: str) -> str | None:
    if _ANYONE.parse:
        _ANYONE.parse(g, seat, args, name)
    if len(found := closest(name, _ANYONE.legal(g, seat, args))[1]) == 1:
        return found[0].value
    if not found and closest(name, list(people.options(people.cast(g, seat), seat)))[1]:
        raise Refusal("Only a GM moves a token that is not their own.")
    return None


@action(
    "move",
    "Move on the battle map",
    Param(
        "to",
        "A cell such as D4, or whom to go next to",
        destinations.options,
        parse=destinations.parse,
        free_form=True,
        on_board=True,
    ),
    replace(_ANYONE, options=_who, parse=_who_named),
    Param("row", "With a column, its row", destinations.rows, required=False, on_board=True),
    blocked_reason=requires(shared.has_map, only_if(people.playable, "There is nobody to move.")),
    aliases=("go", "walk", "stride"),
    anytime=True,
    seatless=True,
)
def move(t: TabletopMove, seat: SeatId, to: str, who: Sequence[str] = (), row: str = "") -> None:
    board = shared.board_of(t)
    where = destinations.read(t, shared.seen(t, seat), to, row)
    sheets = people.picked(people.playable(t, seat), who) or destinations.usual_movers(t, seat)
    if not sheets:
        raise Refusal("No NPC is up, so say who goes, as in: /table move to:B2 who:NAME")
    sheets = [sheet for sheet in sheets if sheet is not where.target] or sheets
    if sheets[1:]:
        sheets = [sheet for sheet in sheets if measuring.is_standing(sheet)] or sheets
    trails: list[Trail] = []
    for sheet in sheets:
        view = shared.seen(t, seat)
        if sheet.id in view.tokens:
            trails += _walk(t, seat, view, sheet, where, is_alone=not sheets[1:])
        else:
            _enter(t, seat, view, sheet, where)
    if trails:
        board.trails, board.blast = trails, ""


def _enter(t: TabletopMove, seat: SeatId, view: BattleMap, sheet: Character, where: Destination) -> None:
    if where.step or where.via:
        raise Refusal(f"{sheet.name} is not on the map yet. Give one cell to start from, such as B2.")
    board, size = shared.board_of(t), tokens.size_of(view, sheet, seat)
    near = cells.at(view.tokens[where.target.id].cell) if where.target else where.cell_from((0, 0))
    cell = tokens.room_near(view, near, size, shared.occupied(t, view, ()))
    board.tokens[sheet.id] = Token(cells.name(cell), size)
    place = shared.where(board, sheet)
    if shared.in_sight(board, sheet):
        told = facts.of_sheets([sheet]) | {"places": place}
        t.log("**Placed** {}.", place, topic=MapTopic.PLACED, subject=sheet.id, facts=told)
    else:
        shared.tell_unseen(t, seat, text("{}.", place))


def _cell_for(view: BattleMap, sheet: Character, where: Destination, earlier: Walk | None) -> Cell:
    token = view.tokens[sheet.id]
    start = earlier.end.cell if earlier else cells.at(token.cell)
    if (cell := where.cell_from(start)) not in cells.whole(view):
        raise Refusal(f"That would take {sheet.name} off the map, from {cells.name(start)}. Go less far.")
    return tokens.fitted(view, cell, token.size)


def _plan(
    t: TabletopMove, seat: SeatId, view: BattleMap, sheet: Character, where: Destination, *, is_alone: bool
) -> Walk:
    token, taken = view.tokens[sheet.id], shared.occupied(t, view, [sheet.id])
    earlier = None
    for leg in where.via:
        cell = _cell_for(view, sheet, leg, earlier)
        earlier = walking.walk(t, view, token, frozenset([cell]), earlier)
    if where.target is sheet:
        goals = frozenset([cells.at(token.cell)])
    elif where.target:
        goals = walking.beside(view, token.size, cells.space(view.tokens[where.target.id]), taken)
    else:
        cell = _cell_for(view, sheet, where, earlier)
        goals = frozenset(
            [cell if is_alone or where.step else tokens.room_near(view, cell, token.size, taken)]
        )
    made = walking.walk(t, view, token, goals, earlier)
    if where.within_speed and (speed := tokens.speed_of(sheet, seat)):
        # Once one Speed is spent, this takes the next: a Dash, or another Stride.
        made = walking.cut_short(made, (made.stops[0].feet // speed + 1) * speed, token.size, view, taken)
    return made


def _walk(
    t: TabletopMove, seat: SeatId, view: BattleMap, sheet: Character, where: Destination, *, is_alone: bool
) -> list[Trail]:
    board = shared.board_of(t)
    made, old = _plan(t, seat, view, sheet, where, is_alone=is_alone), board.tokens[sheet.id]
    if not made.feet:
        t.notice(seat, "{} stays at {}.", sheet.name, old.cell)
        return []
    if made.end.feet > USUAL_SPEED and tokens.speed_of(sheet, seat) is None:
        t.notice(
            seat, "{} has no Speed to check that by. `/table sheet set Speed: 30 ft` gives one.", sheet.name
        )
    was_seen, public = shared.in_sight(board, sheet), shared.seen(t, None)
    token = board.tokens[sheet.id] = Token(cells.name(made.end.cell), old.size)
    is_seen = shared.in_sight(board, sheet)
    if was_seen and is_seen and (public.walls, public.regions) != (view.walls, view.regions):
        # The table's figure must not tell of a wall that only the GM knows.
        again = None
        for cell in (*made.via, made.end.cell):
            again = walking.walk(t, public, view.tokens[sheet.id], frozenset([cell]), again)
        made = again or made
    shared.tell_of_unseen(t, seat, sheet, (Block.square(stop.cell, old.size) for stop in made.stops[1:]))
    if turn := turns.turn_name(t):
        token.turn, token.feet, token.diagonals = turn, made.end.feet, made.end.diagonals
    if was_seen and is_seen:
        _log_move(t, seat, public, sheet, made, where)
        earlier = [trail.cells for trail in board.trails if trail.sheet == sheet.id and made.stops[0].feet]
        before = earlier[0][-LONGEST_TRAIL:-1] if earlier and earlier[0][-1:] == [old.cell] else []
        return [Trail(sheet.id, [*before, *(cells.name(stop.cell) for stop in made.stops)])]
    warnings = [*made.warnings, *_past_speed(t, sheet, seat, made)]
    shared.tell_unseen(t, seat, _with(text("{} {}", sheet.name, _route(made)), warnings))
    if is_seen:
        t.reveal(MapDraw.MAP)
        told: dict[str, Piece] = {"what": shared.where(board, sheet), "face": facts.face(sheet)}
        t.log("**In sight** {}.", told["what"], topic=MapTopic.REVEALED, subject=sheet.id, facts=told)
    shared.log_vanished(t, [sheet] if was_seen else [])
    return []


def _route(made: Walk) -> Text:
    way = " → ".join(map(cells.name, (made.stops[0].cell, *made.via, made.end.cell)))
    return text("{}, **{} ft**", way, made.feet)


def _with(line: Piece, warnings: Sequence[Piece]) -> Text:
    return join([text("{}.", line), *(text("⚠️ {}", warning) for warning in warnings)], " ")


def _past_speed(g: TabletopGame, sheet: Character, viewer: SeatId | None, made: Walk) -> list[Piece]:
    speed = tokens.speed_of(sheet, viewer)
    if speed is None or made.end.feet <= speed:
        return []
    goes = -(-made.end.feet // speed) if speed else 0
    if measuring.alternates(g):
        needs = f": {plural(goes, 'Stride')}" if 0 < goes <= ACTIONS_IN_A_TURN else ""
    else:
        needs = ": it takes a Dash" if goes == 2 and systems.of(g) == systems.FIFTH_EDITION else ""
    return [f"That is {made.end.feet - speed} ft past a Speed of {speed} ft{needs}."]


def _log_move(
    t: TabletopMove, seat: SeatId, public: BattleMap, sheet: Character, made: Walk, where: Destination
) -> None:
    """Everything here is worked out from what the whole table sees."""
    space = Block.square(made.end.cell, public.tokens[sheet.id].size)
    line, is_friend = _route(made), sheet.is_of_party
    if made.feet < made.end.feet and is_friend:
        line = text("{} ({} ft this turn)", line, made.end.feet)
    if where.target and where.target.id in public.tokens:
        feet = measuring.feet_between(t, sheet, where.target) or 0
        line = text("{}, {} {}", line, "next to" if feet <= FEET else f"{feet} ft from", where.target.name)
    warnings = [*made.warnings, *walking.crowding(space, shared.occupied(t, public, [sheet.id]))]
    if not cells.unpack(public.fog).isdisjoint(stop.cell for stop in made.stops[1:]):
        warnings.append("The way is not all in sight, so the GM says what is there.")
    if too_far := _past_speed(t, sheet, None, made) if is_friend or made.feet == made.end.feet else []:
        warnings += too_far
    else:
        for warning in _past_speed(t, sheet, seat, made):
            t.notice(seat, "⚠️ {}: {}", sheet.name, warning)
    result = _with(line, warnings)
    told: dict[str, Piece] = {**facts.of_sheet(sheet), "cell": cells.name(made.end.cell), "result": result}
    t.log("**Move** {} {}", sheet.name, result, topic=MapTopic.MOVE, subject=sheet.id, facts=told)
