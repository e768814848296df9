"""What this adds to the ruleset."""

from collections.abc import Iterator

from rules.games.open_table.parts import Part
from rules.games.open_table.rules import stages, turns
from rules.games.open_table.scenes import actions
from rules.games.open_table.scenes.keys import DrawKey, EventTopic
from rules.games.open_table.state import TabletopGame
from rules.kit import GM, Topic, text


def _topics() -> Iterator[Topic]:
    yield Topic(
        "Scenes",
        [
            text(
                "`/table scene new` splits the party. A scene has its own thread, NPCs, map, turns and clock."
            ),
            text("Give commands in a scene's thread. With no thread, a GM picks the scene with `/gm scene`."),
            text(
                "A private scene reaches only its players and the GMs. Server moderators can read its thread."
            ),
            text(
                "`/table scene move` sends someone to another scene, and `/table scene end` rejoins them all."
            ),
        ],
        ("threads", "split the party"),
    )


def _problems(g: TabletopGame) -> Iterator[str]:
    ids = [stages.id_of(stage) for stage in stages.every(g)]
    if len(dict.fromkeys(ids)) < len(ids) or any(sheet.scene not in ids for sheet in g.state.sheets):
        yield "each scene needs an id of its own, and each sheet a scene that is open."
    scene_of = {sheet.id: sheet.scene for sheet in g.state.sheets}
    placed = (
        (each, member) for each in ids for place in turns.places(g.in_room(each)) for member in place.members
    )
    if scene_of.get(GM) or any(scene_of.get(member, each) != each for each, member in placed):
        yield "a turn order holds only sheets of its own scene, and the GM's sheet is in none."
    if any(question.room not in ids for question in g.every_question):
        yield "a scene cannot go while a question is open in it."


PART = Part(
    actions=(actions.new, actions.move, actions.end),
    draw_keys=DrawKey,
    event_topics=EventTopic,
    story_files=("data/story_scenes.toml",),
    topics=_topics,
    problems=_problems,
)
