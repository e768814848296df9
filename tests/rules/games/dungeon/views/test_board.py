"""The picture."""

import pytest
from msgspec.structs import replace

from bot.render.pictures import icon_file
from rules.games.dungeon import RULESET
from rules.games.dungeon.content import looks
from rules.games.dungeon.content.cards import ROOM_EFFECTS, RoomCard
from rules.games.dungeon.content.printed import RULES
from rules.games.dungeon.views.board.picture import TRAIL
from rules.kit import Box, Icon, Label, Polygon
from tests.rules.games.dungeon.positions import EVERYONE, FILLER, JUNK, Scene


def picture(scene):
    return RULESET.picture(scene.seen_by(None), None)


def in_room(scene, key):
    """The words and icons inside that room's walls."""
    shapes = picture(scene).shapes
    mark = next(s for s in shapes if isinstance(s, Label) and s.text == key)

    def holds(box, shape):
        return box.x <= shape.x <= box.x + box.width and box.y <= shape.y <= box.y + box.height

    walls = max((s for s in shapes if isinstance(s, Box) and holds(s, mark)), key=lambda box: box.height)
    inside = [s for s in shapes if isinstance(s, Label | Icon) and holds(walls, s)]
    return {s.text if isinstance(s, Label) else s.emoji for s in inside}


def face(name):
    return looks.STORY.cast[name].icon


def test_a_room_shows_its_name_icon_heroes_monsters_and_loot():
    scene = Scene("Roy", "Haley")
    scene.row(2, 2)
    scene.put("2B", FILLER, FILLER, FILLER)
    scene.room("1C").pile = [JUNK] * 2
    for key, extra in (("1A", {face("Roy")}), ("1E", {face("Haley")}), ("1C", {"2"}), ("2B", {"👺", "3"})):
        assert in_room(scene, key) == {key, "Mop Closet", "🧹", *extra}
    for fact in ("Roy: 1A.", "1A Mop Closet (stairs)", "(2 loot)", "(3 monsters)", "The lair is unexplored."):
        assert fact in picture(scene).alt


def test_a_tables_own_cards_get_icons_by_kind_and_effect():
    scene = Scene("Roy")
    rooms = {**scene.game.content.rooms, "Den": RoomCard("Den", 1, False, "", 0)}
    scene.game.content = replace(scene.game.content, rooms=rooms)
    scene.room("1B").card = "Den"
    scene.put("1B", scene.monster(kind="robot"))
    scene.put("1C", scene.monster(kind="undead"))
    assert in_room(scene, "1B") == {"1B", "Den", "🚪", "👾"}
    assert "🧟" in in_room(scene, "1C")


def test_every_room_and_effect_has_an_icon_that_can_be_drawn():
    assert set(looks.BOARD.rooms) == {card.name for card in RULESET.builtin_content().rooms.values()}
    assert set(looks.BOARD.effects) == {"", *ROOM_EFFECTS}
    icons = [*(icon for icon, _ in looks.BOARD.rooms.values()), *looks.BOARD.effects.values()]
    assert [icon for icon in icons if not icon_file(icon)] == []


@pytest.mark.parametrize("length", RULES.lengths)
def test_a_full_dungeon_fits_the_picture_in_legible_type(length):
    scene, floors = Scene(*EVERYONE, length=length), RULES.lengths[length].floors
    for floor in range(1, floors + 2):
        scene.row(floor, 8 if floor <= floors else 4)
    drawn = picture(scene)
    marks = [shape for shape in drawn.shapes if isinstance(shape, Label | Icon)]
    labels = [mark for mark in marks if isinstance(mark, Label)]
    assert all(0 < mark.x < drawn.width and 0 < mark.y < drawn.height for mark in marks)
    assert min(label.size for label in labels) >= drawn.width / 36
    assert {*scene.state.rooms, "Xykon's Lair"} <= {label.text for label in labels}
    assert {face(name) for name in EVERYONE[1:]} <= in_room(scene, "1E")


def test_the_last_move_is_an_arrow_that_points_the_way():
    def arrows(scene):  # The legend's is the last.
        return [s.points for s in picture(scene).shapes if isinstance(s, Polygon) and s.fill == TRAIL][:-1]

    scene = Scene("Roy")
    assert arrows(scene) == []
    scene.act("move 1C")
    [(tip, base, _)] = arrows(scene)
    assert tip[0] > base[0]


def test_a_fallen_room_is_rubble():
    scene = Scene("Roy")
    scene.state.slayer = "Roy"
    scene.skip_turn()
    shapes = picture(scene).shapes
    assert "1E" not in {s.text for s in shapes if isinstance(s, Label)}
    assert "🪨" in {s.emoji for s in shapes if isinstance(s, Icon)}
