import random

import pytest

from rules.engine import Refusal
from rules.games.open_table.action_lines.model import Area
from rules.games.open_table.battle_map.geometry import cells, routes, templates
from rules.games.open_table.battle_map.geometry.cells import Block
from rules.games.open_table.state.maps import BattleMap

BOARD = BattleMap(30, 15)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d4", "D4"),
        ("B2-F6", "B2-F6"),
        ("f6:b2", "B2-F6"),
        ("B2 to C3", "B2-C3"),
        ("B2 – B4", "B2-B4"),
        ("a1, A2 and ab 3; c1", "A1-A2 C1 AB3"),
        ("C3 5 ft", "B2-D4"),
        ("All", "A1-AD15"),
    ],
)
def test_cells_are_read_as_people_write_them(typed, meant):
    assert cells.pack(cells.read(BOARD, typed)) == meant


@pytest.mark.parametrize("typed", ["A0", "A16", "AE1", "ZZ9", "B2-", "4D", ",", "B2 wall", "A1-AD15 " * 99])
def test_what_is_no_cell_is_refused(typed):
    with pytest.raises(Refusal):
        cells.read(BOARD, typed)


def cheapest(walls, rough, start, alternating):
    """Relaxes every step until nothing improves."""
    best, changed = {(start, 0): 0}, True
    while changed:
        changed = False
        for ((x, y), odd), feet in list(best.items()):
            for to in Block(max(x - 1, 0), max(y - 1, 0), min(x + 1, 5), min(y + 1, 5)).cells:
                diagonal = to[0] != x and to[1] != y
                cost = feet + 5 + 5 * (to in rough) + 5 * (diagonal and odd and alternating)
                if walls.isdisjoint([to, (x, to[1]), (to[0], y)]) and cost < best.get(
                    (to, odd ^ diagonal), 999
                ):
                    best[to, odd ^ diagonal], changed = cost, True
    return best


@pytest.mark.parametrize("alternating", [False, True])
def test_a_route_is_the_cheapest_there_is(alternating):
    rng, every = random.Random(1), Block(0, 0, 5, 5).cells
    for _ in range(12):
        walls, rough = set(rng.sample(every[1:], 7)), set(rng.sample(every, 8))
        assert cells.unpack(cells.pack(walls)) == walls
        ground = routes.Ground(BattleMap(6, 6, walls=cells.pack(walls)), 1, alternating=alternating)
        ground.rough, best = rough, cheapest(walls, rough, (0, 0), alternating)
        for goal in rng.sample(every, 6):
            found = [stop.feet for stop in ground.route(routes.Stop((0, 0)), frozenset([goal]))]
            assert found[-1:] == sorted(feet for (to, _), feet in best.items() if to == goal)[:1]


def test_a_line_slips_past_one_corner_but_not_between_two():
    assert routes.is_clear({(1, 0)}, (0, 0), (2, 2))
    assert not routes.is_clear({(1, 0), (0, 1)}, (0, 0), (2, 2))
    assert not routes.is_clear({(2, 1)}, (0, 0), (4, 2))


@pytest.mark.parametrize(
    ("area", "aim", "pathfinder", "covers"),
    [
        (Area("cone", 15), "K8", False, "J7-K9 I8"),
        (Area("cone", 15), "K8", True, "J7-K9 I8"),
        (Area("cone", 15), "I9", True, "I9-K9 I10-J10 I11"),
        (Area("line", 30), "H7", False, "H2-H7"),
        (Area("line", 15), "I9", False, "I9 J10 K11"),
        (Area("line", 10, 10), "I8", False, "I8-J9"),
        (Area("burst", 10), "C3", False, "C1 B2-D4 A3 E3 C5"),
        (Area("cube", 15), "I8", False, "I7-K9"),
        (Area("cube", 15), "M3", False, "L2-N4"),
        (Area("emanation", 5), "A1", False, "G7-I7 G8 I8 G9-I9"),
        (Area("emanation", 10), "A1", True, "G6-I7 F7-G9 I7-J9 G9-I10"),
    ],
)
def test_the_shapes_of_areas_from_h8(area, aim, pathfinder, covers):
    found = templates.covered(BOARD, area, Block.square(cells.at("H8")), cells.at(aim), pathfinder=pathfinder)
    assert found == cells.unpack(covers)


def test_a_wall_stops_a_burst():
    board = BattleMap(5, 3, walls="C1-C3")
    assert cells.pack(templates.covered(board, Area("burst", 20), None, (1, 1), pathfinder=False)) == "A1-B3"
