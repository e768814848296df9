from rules.games.buffy.content import board
from rules.games.buffy.content.board import (
    ADJACENT,
    AREAS,
    BLUE,
    DECK_AT,
    INDOORS,
    LANDMARKS,
    OUTDOORS,
    STARTS,
)
from rules.kit.graph import shortest_paths

SHELTER = INDOORS - BLUE
HOMES = ("Summers' House", "Harris' House", "Giles' Apartment")


def test_the_grid_runs_from_a1_to_p17():
    assert set(board.CELLS) == {f"{column}{row}" for column in "ABCDEFGHIJKLMNOP" for row in range(1, 18)}
    assert board.GRID.xy("A1") == (0, 0)


def test_the_corners_run_counter_clockwise_from_the_museum():
    assert [(corner, board.area_name(corner)) for corner in board.CORNERS] == [
        ("P1", "Museum"),
        ("A1", "Loading Docks"),
        ("A17", "Buried Church"),
        ("P17", "Initiative"),
    ]


def test_every_named_area_is_there_with_at_least_four_joined_cells():
    indoor = {
        "Loading Docks", "Museum", "Initiative", "Buried Church", "Mausoleum", "Lowell House", "Sunnydale High",
        "Library", "Factory", "Mayor's Office", "Bronze", "Majik Shop", "Warehouse", "Hunting Store",
        "University Library", "Stevenson Hall", *HOMES,
    }  # fmt: skip
    assert {name for name, cells in AREAS.items() if cells <= INDOORS} == indoor
    for cells in AREAS.values():
        assert len(cells) >= 4
        assert set(shortest_paths([min(cells)], ADJACENT.get, closed=board.EVERYWHERE - cells).cost) == cells


def test_the_three_homes_are_the_blue_zones():
    assert {cell for home in HOMES for cell in AREAS[home]} == BLUE


def test_the_graveyard_is_outdoors_and_fenced():
    yard = AREAS["Graveyard"]
    edges = [(cell, near) for cell in yard for near in board.TOUCHING[cell] if near in OUTDOORS - yard]
    assert yard <= OUTDOORS
    assert 0 < sum(near in ADJACENT[cell] for cell, near in edges) < len(edges) / 2


def test_three_pairs_of_areas_are_connected_but_distinct():
    for one, two in (
        ("Buried Church", "Mausoleum"),
        ("Lowell House", "Initiative"),
        ("Sunnydale High", "Library"),
    ):
        assert AREAS[one].isdisjoint(AREAS[two])
        assert any(board.BESIDE[cell] & AREAS[two] for cell in AREAS[one])
    assert {LANDMARKS["upper step"], LANDMARKS["lower step"]} <= AREAS["Mausoleum"]
    assert LANDMARKS["elevator"] in AREAS["Initiative"]
    assert board.BESIDE[LANDMARKS["elevator"]] & AREAS["Lowell House"]
    x, y = board.GRID.xy(board.HELLMOUTH)
    assert board.HELLMOUTH in AREAS["Sunnydale High"]
    assert {board.GRID.cell_at(x + 1, y), board.GRID.cell_at(x + 2, y)} <= AREAS["Library"]


def test_the_fourteen_starts_are_in_their_areas_with_two_free_neighbours():
    assert {who: board.area_name(cell) for who, cell in STARTS.items()} == {
        "Buffy": "Graveyard", "Faith": "Graveyard", "Judge": "Factory", "Vamp X": "Factory",
        "Master": "Buried Church", "Mayor": "Mayor's Office", "Mr. Trick": "Mayor's Office", "Adam": "Initiative",
        "Spike": "Mausoleum", "Darla": "Bronze", "Drusilla": "Warehouse", "Willow": "Stevenson Hall",
        "Xander": "Harris' House", "Oz": "University Library",
    }  # fmt: skip
    assert len(set(STARTS.values())) == 14
    assert all(len(board.BESIDE[cell] - set(STARTS.values())) >= 2 for cell in STARTS.values())


def test_partners_have_their_cells():
    assert LANDMARKS["Church corner"] in board.BESIDE[STARTS["Master"]] & set(board.CORNERS)
    assert LANDMARKS["Oz Help"] in board.BESIDE[STARTS["Oz"]] & board.SPACES["Help"]
    assert LANDMARKS["Harris Weapon"] in board.BESIDE[STARTS["Xander"]] & board.SPACES["Weapon"]
    x, y = board.GRID.xy(STARTS["Drusilla"])
    assert LANDMARKS["above Drusilla"] == board.GRID.cell_at(x, y - 1)
    assert LANDMARKS["above Drusilla"] in board.BESIDE[STARTS["Drusilla"]] - set(STARTS.values())


def test_willow_and_drusilla_start_further_apart_than_any_roll():
    assert board.outward(STARTS["Willow"])[STARTS["Drusilla"]] > 12


def test_card_spaces_and_grates():
    assert {deck: len(cells) for deck, cells in board.SPACES.items()} == dict.fromkeys(
        ("Weapon", "Help", "Research", "Evil"), 6
    )
    assert len({*DECK_AT, *board.GRATES, *board.CORNERS, board.HELLMOUTH}) == 24 + 6 + 4 + 1
    assert set(board.GRATES) <= OUTDOORS
    assert LANDMARKS["Summers Help"] in board.SPACES["Help"] & AREAS["Summers' House"]
    assert LANDMARKS["Harris Weapon"] in AREAS["Harris' House"]
    assert board.SPACES["Evil"] & AREAS["Majik Shop"]
    assert board.SCHOOL_HELP in board.SPACES["Help"] & OUTDOORS
    assert AREAS["Sunnydale High"].intersection(board.TOUCHING[board.SCHOOL_HELP])


def test_the_scene_outside_giles_apartment():
    grate, doorstep = LANDMARKS["Giles grate"], LANDMARKS["Giles doorstep"]
    away = board.distances(AREAS["Giles' Apartment"])
    assert grate in board.GRATES
    assert all(away[other] > away[grate] for other in board.GRATES if other != grate)
    assert doorstep in board.BESIDE[grate]
    assert away[doorstep] == 1
    x, y = board.GRID.xy(doorstep)
    assert {DECK_AT[board.GRID.cell_at(x, y - 1)], DECK_AT[board.GRID.cell_at(x, y + 1)]} == {
        "Evil",
        "Weapon",
    }
    assert board.distances(SHELTER)[grate] <= 2


def test_the_factory_has_at_least_two_exits():
    assert sum(bool(board.BESIDE[cell] & OUTDOORS) for cell in AREAS["Factory"]) >= 2


def test_doors_lie_on_edges_between_areas_and_every_cell_is_reachable():
    for one, two in board.DOORS:
        assert two in board.TOUCHING[one]
        assert board.area_name(one) != board.area_name(two)
    assert len(board.outward("A1")) == 16 * 17


def test_no_outdoor_cell_is_over_five_steps_from_open_shelter():
    steps = shortest_paths(sorted(SHELTER), ADJACENT.get, closed=BLUE).cost
    assert max(steps[cell] for cell in OUTDOORS) <= 5
