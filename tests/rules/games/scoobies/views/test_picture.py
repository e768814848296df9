import math

from rules.engine import Icon, Label, Polygon
from rules.games.scoobies import RULESET
from rules.games.scoobies.views import picture, town_plan
from tests.rules.games.scoobies.positions import HELLMOUTH, HUB, Town


def near(game, place, kind):
    shapes = RULESET.picture(game.game, None).shapes
    spot = town_plan.spots()[place]
    return [shape for shape in shapes if isinstance(shape, kind) and math.dist((shape.x, shape.y), spot) < 60]


def test_every_place_is_named_where_it_lies():
    game = Town()
    for place in game.game.content.places.values():
        if place.kind not in ("streets", "hub", "hellmouth"):
            assert place.short in [label.text for label in near(game, place.name, Label)]
    assert set(town_plan.spots()) == set(game.game.content.places)


def test_a_site_shows_its_people_or_its_nest_and_whoever_is_there():
    game = Town()
    game.empty("The Beach")
    game.cubes({"The Beach": 4})
    game.add("Boss Vampire", "The Beach")
    game.place("Buffy", "The Bronze")
    assert "8" in [label.text for label in near(game, "The Bronze", Label)]
    assert RULESET.story().face("Buffy").icon in [icon.emoji for icon in near(game, "The Bronze", Icon)]
    assert "5" in [label.text for label in near(game, "The Beach", Label)]
    assert picture.CROWN in [icon.emoji for icon in near(game, "The Beach", Icon)]


def test_the_last_move_is_marked_as_far_as_it_got():
    game = Town()
    game.cubes({"Oak Park": 1})
    game.turn("Buffy")
    game.do("Buffy", "move Library")  # Evade 1 against Perception 1 leaves her no dice.
    drawn = RULESET.picture(game.game, None)
    [arrow] = [shape for shape in drawn.shapes if isinstance(shape, Polygon) and shape.fill == picture.TRAIL]
    assert math.dist(arrow.points[0], town_plan.spots()["Oak Park"]) < 2 * picture.PAWN
    assert "Last move: Buffy's House to Oak Park." in drawn.alt


def test_a_trail_breaks_where_it_goes_underground():
    spots = town_plan.spots()
    above, below = town_plan.legs(["Library", "Sunnydale High", "The Basement", HUB, HELLMOUTH])
    assert (above[0], above[-1], below[-1]) == (spots["Library"], spots["Sunnydale High"], spots[HELLMOUTH])


def test_a_crowded_map_stays_legible_and_its_alt_text_fits():
    game = Town("Buffy", "Xander", "Willow", "Giles", "Angel")
    content = game.game.content
    for species in content.species.values():
        if not species.generic:
            game.add(species.name, "Sunnydale Shopping Center")
    game.cubes({place: 12 for place in content.places if place not in content.sites})
    drawn = RULESET.picture(game.game, None)
    labels = [shape for shape in drawn.shapes if isinstance(shape, Label)]
    assert all(label.size >= drawn.width / 36 and label.y < drawn.height for label in labels)
    assert "+15" in [label.text for label in labels]  # 19 monsters, and room for 4.
    assert len(drawn.alt) <= 1024
    assert "Buffy is at Buffy's House" in drawn.alt
