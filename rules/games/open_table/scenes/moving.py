"""Takes sheets from one scene to another, and tells each what it may know."""

from collections.abc import Sequence

from rules.games.open_table.rules import stages, turns
from rules.games.open_table.rules.cast import facts, npcs, people
from rules.games.open_table.scenes.keys import EventTopic
from rules.games.open_table.state import Character, Scene, Stage, TabletopGame, TabletopMove
from rules.kit import Piece


def with_companions(g: TabletopGame, sheets: Sequence[Character]) -> list[Character]:
    owners = {sheet.id: sheet.scene for sheet in sheets}
    following = (
        sheet
        for sheet in g.state.sheets
        if people.is_companion(g, sheet)
        and owners.get(sheet.keeper) == sheet.scene
        and sheet.id not in owners
    )
    return [*sheets, *following]


def relocate(t: TabletopMove, sheets: Sequence[Character], to: Stage) -> None:
    turns.remove_from_sequence(t, sheets)
    for sheet in sheets:
        with stages.at(t, stages.of(t, sheet)):
            for question in [each for each in t.questions if each.ask.drops_absent]:
                question.ask.drop(t, sheet.id)
        turns.forget_changes_of(sheet)  # Or a round's summary here would tell what happened there.
        sheet.scene = stages.id_of(to)


def outside_name(stage: Stage) -> Piece:
    """What the other scenes call it."""
    if not isinstance(stage, Scene):
        return "the main scene"
    return "a private scene" if stage.private else stage.name


def announce(t: TabletopMove, stage: Stage, beat: str, sheets: Sequence[Character], scene: Piece) -> None:
    """Posts in `stage` who has come or gone. Hidden NPCs go unnamed."""
    if beat != "leave":
        with stages.at(t, stage):
            npcs.join_their_kind(t, sheets)
    seen = [sheet for sheet in sheets if not sheet.hidden]
    if not seen and beat in ("leave", "arrive"):
        return
    told = facts.of_sheets(seen) if seen else {"who": "nobody", "few": "nobody"}
    label = {"open": "New scene", "leave": "Leaving", "arrive": "Arriving", "end": "Scene over"}[beat]
    link = {"open": "in", "leave": "for", "arrive": "from", "end": "back from"}[beat]
    with stages.at(t, stage):
        t.log(
            "**{}** {}, {} {}.",
            label,
            told["who"],
            link,
            scene,
            topic=EventTopic.SCENE,
            subject=people.subject(seen),
            beat=beat,
            facts={**told, "scene": scene},
        )
        if beat != "leave":
            _welcome(t, stage, seen)
    t.post()


def _welcome(t: TabletopMove, stage: Stage, sheets: Sequence[Character]) -> None:
    if stage.sequence and (able := [sheet for sheet in sheets if people.in_play(sheet)]):
        turns.add_latecomers(t, able)
    if alone := [sheet for sheet in sheets if people.is_away_from_owner(t, sheet)]:
        t.notice(t.actor, "You play {} until their owner is in the same scene.", people.names(alone))


def warn_if_deserted(t: TabletopMove, stage: Stage) -> None:
    there = t.in_room(stages.id_of(stage))
    if turns.places(there) and not people.players(there):
        t.notice(t.actor, "Turns still run where no player is left. `/table order end` there stops them.")
