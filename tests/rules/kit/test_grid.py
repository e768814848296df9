import pytest

from rules.kit.grid import Grid


def test_cells_are_named_by_column_and_row_in_reading_order():
    grid = Grid(3, 2)
    assert grid.cells == ("A1", "B1", "C1", "A2", "B2", "C2")
    assert (grid.xy("C2"), grid.cell_at(2, 1)) == ((2, 1), "C2")
    assert "C2" in grid


def test_there_is_nothing_past_an_edge():
    grid = Grid(3, 2)
    assert [grid.cell_at(*xy) for xy in ((-1, 0), (3, 0), (0, 2))] == [None] * 3
    assert "D1" not in grid


def test_a_wide_grid_is_lettered_like_a_spreadsheet():
    columns = Grid(703, 1).columns
    assert [columns[x] for x in (25, 26, 51, 52, 701, 702)] == ["Z", "AA", "AZ", "BA", "ZZ", "AAA"]


def test_neighbours_run_clockwise_from_the_top():
    grid = Grid(3, 3)
    assert grid.neighbours("B2") == ("B1", "C2", "B3", "A2")
    assert grid.neighbours("A1") == ("B1", "A2")
    assert grid.neighbours("A1", [(1, 1), (-1, 1)]) == ("B2",)


@pytest.mark.parametrize(
    ("direction", "cells"), [((1, 0), ["C2", "D2"]), ((-1, -1), ["A1"]), ((0, 1), []), ((0, 0), [])]
)
def test_a_line_runs_to_the_edge(direction, cells):
    assert list(Grid(4, 2).line("B2", direction)) == cells


def test_a_grid_with_no_cell_is_an_error():
    with pytest.raises(ValueError, match="not 0 by 4"):
        Grid(0, 4)
