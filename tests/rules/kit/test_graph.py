import pytest

from rules.kit.graph import cheapest_paths, shortest_paths

# A ring of five, with a tail at d.
EXITS = {"a": "be", "b": "ac", "c": "bd", "d": "cef", "e": "ad", "f": "d"}
SQUARE = {"a": "bc", "b": "ad", "c": "ad", "d": "bc"}


def test_places_are_listed_nearest_first_with_their_steps():
    paths = shortest_paths("a", EXITS.get)
    assert list(paths.cost.items()) == [("a", 0), ("b", 1), ("e", 1), ("c", 2), ("d", 2), ("f", 3)]
    assert paths.to("f") == ["e", "d", "f"]
    assert paths.to("a") == []


def test_the_nearest_of_several_starts_counts():
    paths = shortest_paths("af", EXITS.get)
    assert paths.cost == {"a": 0, "f": 0, "b": 1, "e": 1, "d": 1, "c": 2}
    assert paths.to("d") == ["d"]


@pytest.mark.parametrize(("limit", "reached"), [(-1, "a"), (0, "a"), (1, "abe"), (2, "abecd")])
def test_a_limit_stops_the_search(limit, reached):
    assert "".join(shortest_paths("a", EXITS.get, limit=limit).cost) == reached


def test_a_limit_bounds_a_map_with_no_edge():
    assert sorted(shortest_paths([0], lambda n: (n - 1, n + 1), limit=2).cost) == [-2, -1, 0, 1, 2]


def test_a_closed_place_is_gone_round_and_has_no_path():
    paths = shortest_paths("a", EXITS.get, closed={"a", "e"})
    assert paths.to("d") == ["b", "c", "d"]
    with pytest.raises(KeyError):
        paths.to("e")


def test_a_dead_end_is_entered_but_not_left():
    assert "".join(shortest_paths("a", EXITS.get, dead_ends={"a", "d"}).cost) == "abecd"


@pytest.mark.parametrize("exits", ["bc", "cb"])
def test_a_tie_goes_to_the_neighbour_listed_first(exits):
    neighbours = (SQUARE | {"a": exits}).get
    assert shortest_paths("a", neighbours).to("d") == [exits[0], "d"]
    assert cheapest_paths("a", neighbours, lambda *_: 1).to("d") == [exits[0], "d"]


def test_the_cheapest_way_may_be_the_longer():
    paths = cheapest_paths("a", EXITS.get, lambda here, _: 5 if here == "e" else 1)
    assert paths.to("f") == ["b", "c", "d", "f"]
    assert list(paths.cost.items()) == [("a", 0), ("b", 1), ("e", 1), ("c", 2), ("d", 3), ("f", 4)]


def test_among_equally_cheap_ways_the_shortest_wins():
    assert cheapest_paths("a", EXITS.get, lambda *_: 0).to("d") == ["e", "d"]
