from rules.kit import Box, Disc, Label, map_parts
from rules.kit.grid import Grid
from rules.kit.map_parts import GridLayout, LegendEntry, alt_text, legend, token


def laid_out(*name_widths):
    entries = [LegendEntry(lambda x, y: [Disc(x, y, 5)], "name", 20, width) for width in name_widths]
    shapes = legend(entries, left=10, right=215, y=50, row_height=30, size=24, ink="#000000", gap=5)
    return [(shape.x, shape.y) for shape in shapes]


def test_a_token_has_its_mark_on_top_and_in_the_middle():
    disc, label = token(40, 50, "B", radius=18, size=28, fill="#ff0000", ink="#ffffff")
    assert disc == Disc(40, 50, 18, "#ff0000")
    assert label == Label(40, 50, "B", 28, "#ffffff", "centre", bold=True)


def test_a_legend_fills_a_row_before_it_starts_the_next():
    assert laid_out(80, 80, 80) == [(20, 50), (30, 50), (125, 50), (135, 50), (20, 80), (30, 80)]


def test_an_entry_wider_than_the_legend_leaves_no_empty_row():
    assert laid_out(500) == [(20, 50), (30, 50)]


def test_a_layout_places_cells_and_their_labels():
    layout = GridLayout(Grid(2, 3), left=40, top=100, cell_size=60)
    assert (layout.right, layout.bottom) == (160, 280)
    assert (layout.corner("B3"), layout.centre("B3")) == ((100, 220), (130, 250))
    assert layout.tile("B3", "#ffffff", inset=5) == Box(105, 225, 50, 50, "#ffffff", None, 1)
    labels = {label.text: label for label in layout.labels(30, "#000000")}
    assert list(labels) == ["A", "B", "1", "2", "3"]
    assert (labels["B"].x, labels["3"].y) == (130, 250)
    assert labels["B"].y + 15 < 100
    assert labels["3"].x < 40


def test_alt_text_that_just_fits_is_whole():
    sentences = ["a" * 1000, "b" * 23]
    assert alt_text(sentences) == alt_text(sentences, if_cut="More.") == " ".join(sentences)


def test_alt_text_that_is_too_long_shows_that_it_was_cut():
    sentences = ["a" * 1000, "b" * 20, "c" * 3]
    assert alt_text(sentences) == f"{'a' * 1000} {'b' * 20} c…"
    assert alt_text(sentences, if_cut="More.") == f"{'a' * 1000} More."
    assert alt_text(["a" * 2000], if_cut="More.") == "a" * 1023 + "…"


def test_a_trail_follows_its_corners_and_points_at_where_it_ends():
    *dots, head = map_parts.trail([(0, 0), (0, 0), (100, 0), (100, 100)], "#ffffff", width=10, short=20)
    assert [(dot.x, dot.y) for dot in dots[:2]] == [(0, 0), (18, 0)]
    assert all(dot.y == 0 or dot.x == 100 for dot in dots)
    assert head.points[0] == (100, 80)
    assert map_parts.trail([(5, 5), (5, 5)], "#ffffff") == []
