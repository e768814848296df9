import pytest

from rules.engine import Refusal
from rules.games.buffy import RULESET
from tests.rules.games.buffy.positions import (
    Play,
)
from tests.support.bench import Bench

HEROES = ["Oz", "Xander", "Willow", "Buffy"]


@pytest.mark.parametrize(
    ("count", "teams"),
    [
        (2, [{"Buffy", "Willow", "Xander", "Oz"}]),
        (3, [{"Buffy", "Willow"}, {"Xander", "Oz"}]),
        (4, [{"Buffy"}, {"Xander", "Willow"}, {"Oz"}]),
        (5, [{"Buffy"}, {"Xander"}, {"Oz"}, {"Willow"}]),
    ],
)
def test_bare_joins_share_out_the_heroes(count, teams):
    g = Play("master", *[None] * count)
    assert [seat.side for seat in g.game.seats] == ["Evil", *["Good"] * (count - 1)]
    assert [
        {hero for hero in HEROES if g.state.players[hero] == seat.id} for seat in g.game.seats[1:]
    ] == teams


@pytest.mark.parametrize("names", [("Willow", "Buffy"), ("Good", "Buffy", "Oz"), ("Good", "Good"), ("Oz",)])
def test_every_good_player_gets_the_hero_asked_for_or_at_least_one(names):
    g = Play("master", *names, "Evil")
    for name, seat in zip(names, g.game.seats, strict=False):
        assert g.state.players.get(name, seat.id) == seat.id
        assert seat.id in g.state.players.values()


def test_somebody_must_be_evil():
    with pytest.raises(Refusal, match="must play Evil"):
        Bench(RULESET, "Buffy", "Willow")
