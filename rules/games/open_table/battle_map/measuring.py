"""What a fight asks of the map. No answer rests on anything that the asker may not see."""

from rules.games.open_table.action_lines.model import Area, SheetAction
from rules.games.open_table.battle_map import visibility
from rules.games.open_table.battle_map.geometry import cells, directions, routes, templates
from rules.games.open_table.battle_map.geometry.cells import FEET, Block, Cell, Cells
from rules.games.open_table.battle_map.keys import MapDraw, MapTopic
from rules.games.open_table.rules import stages, systems
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.state.maps import BattleMap
from rules.kit import GM, Option, Refusal, Text, UserText, find, text

MOST_AIMED_AT = 5
_THROWN = ("burst", "cube")
_ROUND_ABOUT = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def alternates(g: TabletopGame) -> bool:
    """Whether every second diagonal counts double."""
    return systems.of(g) == systems.PATHFINDER


def is_standing(sheet: Character) -> bool:
    """False for the dead, and for a foe that is down. A fallen hero can still be hurt or helped."""
    is_dead = any(people.out_of_play(condition.name) for condition in sheet.conditions)
    return not is_dead and (sheet.is_of_party or sheet.health != "down")


def _spaces(g: TabletopGame, a: Character, b: Character) -> tuple[BattleMap, Block, Block] | None:
    stage = stages.of(g, a)
    if not (board := stage.battle_map) or stages.of(g, b) is not stage:
        return None
    if not all(s.id in board.tokens and visibility.is_public(board, s, board.tokens[s.id]) for s in (a, b)):
        return None
    return board, cells.space(board.tokens[a.id]), cells.space(board.tokens[b.id])


def feet_between(g: TabletopGame, a: Character, b: Character) -> int | None:
    """In a straight line; 5 if they touch. None unless the whole table sees both on one map."""
    found = _spaces(g, a, b)
    return routes.straight(found[1], found[2], alternating=alternates(g)) if found else None


def reach_warning(g: TabletopGame, user: Character, target: Character, action: SheetAction) -> Text | None:
    """A sentence, if the target is too far or behind a wall. It gives none of the action's own numbers."""
    if user.id == target.id:
        return None
    if not (found := _spaces(g, user, target)):
        is_lost = _spaces(g, user, user) and not target.is_of_party
        return text("{} is not in sight on the map.", target.name) if is_lost else None
    board, here, there = found
    feet = routes.straight(here, there, alternating=alternates(g))
    if action.area:
        most = _furthest(action.area, action.range)
        return text("{} is {} ft away, out of range.", target.name, feet) if most and feet > most else None
    is_melee = "melee" in action.traits or (bool(action.to_hit) and "ranged" not in action.traits)
    reach = action.reach or (FEET if is_melee and not action.range else 0)
    # Pathfinder lets a reach of 10 ft take in the second diagonal.
    if not (feet <= reach or (reach == 2 * FEET and max(here.gap(there)) <= 2)):
        if action.range and feet > action.range:
            # A Pathfinder weapon's range is one increment of six.
            has_increments = alternates(g) and action.to_hit and not (action.level or action.costs)
            if feet > (action.long_range or action.range * (6 if has_increments else 1)):
                return text("{} is {} ft away, out of range.", target.name, feet)
            return text("{} is {} ft away, at long range.", target.name, feet)
        if reach and not action.range:
            return text("{} is {} ft away, out of reach.", target.name, feet)
    if not routes.in_sight(cells.unpack(cells.without(board.walls, board.fog)), here, there):
        return text("A wall stands between {} and {}.", user.name, target.name)
    return None


def _furthest(area: Area, thrown: int | None) -> int:
    """How far from its user it can catch anyone. 0 for one that starts where it is aimed."""
    if area.shape in _THROWN:
        return 0
    return (thrown or 0) + (
        area.feet * 9 // 8 if area.shape == "cone" else area.feet
    )  # Its corners stick out.


def aim_warning(g: TabletopGame, user: Character, action: SheetAction, aim: str) -> Text | None:
    """With no full stop, if the middle of a burst or cube is too far or behind a wall."""
    if not action.area or action.area.shape not in _THROWN or not (found := _spaces(g, user, user)):
        return None
    board, here, _ = found
    seen = visibility.as_seen(g, stages.of(g, user), user.keeper)
    assert seen
    cell = _aimed_at(g, seen, here, action.area, aim)
    feet = routes.straight(here, Block.square(cell), alternating=alternates(g))
    if action.range and feet > action.range:
        return text("{} is {} ft away, out of range", cells.name(cell), feet)
    if not routes.in_sight(cells.unpack(cells.without(board.walls, board.fog)), here, Block.square(cell)):
        return text("A wall stands between {} and {}", user.name, cells.name(cell))
    return None


def is_cell(g: TabletopGame, words: str) -> bool:
    """Whether there is a map, and this is written as a cell or a compass point. `caught` refuses one off it."""
    if not stages.here(g).battle_map:
        return False
    if not cells.looks_like_one(words) and words.strip().casefold() not in directions.COMPASS:
        return False
    return all(s.hidden or s.name.casefold() != words.strip().casefold() for s in people.present(g))


def is_on_map(g: TabletopGame, sheet: Character) -> bool:
    """As the sheet's own keeper knows."""
    board = stages.of(g, sheet).battle_map
    return bool(board and sheet.id in board.tokens)


def _template(g: TabletopGame, user: Character, area: Area, aim: str) -> tuple[Cells, BattleMap]:
    stage = stages.of(g, user)
    if not (board := visibility.as_seen(g, stage, user.keeper)):
        raise Refusal(
            "There is no battle map to aim on. Name the targets, or a GM lays one: /table grid new."
        )
    here = cells.space(board.tokens[user.id]) if user.id in board.tokens else None
    if not here and area.shape not in _THROWN:
        raise Refusal(f"{user.name} is not on the map. /table move steps onto it, or name each target.")
    cell = (0, 0) if area.shape == "emanation" else _aimed_at(g, board, here, area, aim)
    if here and cell in here and area.shape in ("cone", "line"):
        raise Refusal(f"A {area.shape} starts at {user.name}. Aim it at another cell, or at someone else.")
    return templates.covered(board, area, here, cell, pathfinder=alternates(g)), board


def _aimed_at(g: TabletopGame, board: BattleMap, here: Block | None, area: Area, aim: str) -> Cell:
    named = {sheet.name: sheet for sheet in g.state.sheets if sheet.id in board.tokens}
    if aim not in named and cells.looks_like_one(aim):
        return cells.read_one(board, aim)
    if aim not in named and (way := directions.COMPASS.get(aim.casefold())):
        if not here or area.shape == "burst":
            raise Refusal(f"Aim this {area.shape} at a cell, such as B2, or at someone.")
        middle = (here.left + here.right) // 2, (here.top + here.bottom) // 2
        x, y = here.nearest((middle[0] + way[0] * here.width, middle[1] + way[1] * here.width))
        return x + way[0], y + way[1]
    if aim not in named and any(sheet.name == aim and not sheet.hidden for sheet in people.present(g)):
        raise Refusal(f"{aim} is not in sight on the map. Aim at a cell, such as B2.")
    there = cells.space(board.tokens[named[UserText(find(aim, named, "token or cell"))].id])
    return there.nearest((here.left, here.top)) if here else (there.left, there.top)


def _inside(g: TabletopGame, board: BattleMap, user: Character, covered: Cells) -> list[Character]:
    return [
        sheet
        for sheet in visibility.sheets_on(g, stages.of(g, user)).values()
        if sheet.id in board.tokens and is_standing(sheet)
        if not covered.isdisjoint(cells.space(board.tokens[sheet.id]).cells)
    ]


def caught(g: TabletopGame, user: Character, area: Area, aim: str) -> list[Character]:
    """Those in the area whom the table sees, friends too. Nobody is no refusal, as someone may be hiding there.

    `aim` is a cell or a token's name. An emanation needs none.
    """
    covered, board = _template(g, user, area, aim)
    inside = _inside(g, board, user, covered)
    return [sheet for sheet in inside if visibility.is_public(board, sheet, board.tokens[sheet.id])]


def show_area(t: TabletopMove, user: Character, area: Area, aim: str) -> None:
    """Draws an area that was used on the map, and tells the GM of anyone unseen who is in it."""
    covered, _ = _template(t, user, area, aim)
    board = stages.of(t, user).battle_map
    assert board
    board.blast, board.blast_turn = cells.pack(covered - cells.unpack(board.fog)), t.turns_taken
    t.reveal(MapDraw.MAP)  # Always, or /undo would be refused only when someone was hiding there.
    inside = _inside(t, board, user, covered)
    unseen = [sheet for sheet in inside if not visibility.is_public(board, sheet, board.tokens[sheet.id])]
    for keeper in dict.fromkeys(sheet.keeper for sheet in unseen):
        t.tell(
            list(dict.fromkeys([keeper, *([GM] if t.has_gm else [])])),
            "**Unseen** The {} also covers {}. Nothing was done to them, so that is yours to settle.",
            area.shape,
            people.names(sheet for sheet in unseen if sheet.keeper == keeper),
            topic=MapTopic.CHANGED,
        )


def cell_options(g: TabletopGame, user: Character, area: Area) -> list[Option]:
    """A few aims for a menu, each catching a different set. Those with most foes and fewest friends are first."""
    board = visibility.as_seen(g, stages.of(g, user), user.keeper)
    if not board or user.id not in board.tokens:
        return []
    here, side = cells.space(board.tokens[user.id]), user.is_of_party
    sheets = visibility.sheets_on(g, stages.of(g, user))
    spaces = {
        key: cells.space(token)
        for key, token in board.tokens.items()
        if is_standing(sheets[key]) and visibility.is_public(board, sheets[key], token)
    }
    foes = [space for key, space in spaces.items() if sheets[key].is_of_party != side]
    foes = sorted(foes, key=lambda space: max(here.gap(space)))[:MOST_AIMED_AT]
    aims = [space.nearest((here.left, here.top)) for space in foes]
    step = max(area.feet // FEET - 1, 1) if area.shape == "burst" else 1
    aims += [(x + dx * step, y + dy * step) for x, y in aims[:2] for dx, dy in _ROUND_ABOUT]
    best: dict[tuple[str, ...], Cell] = {}
    for aim in aims[:1] if area.shape == "emanation" else dict.fromkeys(aims):
        if aim in cells.whole(board) and aim not in here:
            covered = templates.covered(board, area, here, aim, pathfinder=alternates(g))
            best.setdefault(
                tuple(k for k, space in spaces.items() if not covered.isdisjoint(space.cells)), aim
            )

    def friends(ids: tuple[str, ...]) -> int:
        return sum(sheets[key].is_of_party == side for key in ids)

    useful = sorted(
        (ids for ids in best if len(ids) > friends(ids)), key=lambda ids: 3 * friends(ids) - len(ids)
    )
    return [
        Option(cells.name(best[ids]), f"Aim at {cells.name(best[ids])}", _catches(sheets, ids))
        for ids in useful[:MOST_AIMED_AT]
    ]


def _catches(sheets: dict[str, Character], ids: tuple[str, ...]) -> str:
    return f"Catches {people.names(sheets[key] for key in ids)}"
