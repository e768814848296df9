"""Opening and ending scenes, and moving between them."""

from collections.abc import Iterable, Sequence

from rules.games.open_table.rules import parsing, stages
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.questions import Asked
from rules.games.open_table.scenes import moving
from rules.games.open_table.scenes.keys import DrawKey, EventTopic
from rules.games.open_table.state import Character, Scene, Stage, TabletopGame, TabletopMove
from rules.kit import Args, Kind, Param, Refusal, SeatId, UserText, action, quote
from rules.kit.guards import only_if, requires

MOST_SCENES = 8
LONGEST_NAME = 40
MAIN = "Main"
_IDS = range(16**8)


def _some_open(g: TabletopGame, seat: SeatId) -> str | None:
    return None if g.state.scenes else "The party is together. /table scene new splits it."


def _by_name(g: TabletopGame) -> dict[str, Stage]:
    return parsing.by_name([(MAIN, g.state), *((scene.name, scene) for scene in g.state.scenes)])


def _is_taken(g: TabletopGame, name: str) -> bool:
    return any(name.casefold() == other.casefold() for other in _by_name(g))


def _sample_names(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    numbered = (f"Scene {number}" for number in range(2, MOST_SCENES + 3))
    return [next(name for name in numbered if not _is_taken(g, name))]


@action(
    "scene new",
    "Split the party",
    Param("name", "Its name", _sample_names, kind=Kind.TEXT, longest=LONGEST_NAME),
    who_param("Who goes", people.cast, required=True),
    Param("private", "Hide it from the rest", kind=Kind.FLAG, required=False),
    blocked_reason=requires(
        only_if(people.cast, "Nobody is here. /game join takes a seat, and /table npc add makes an NPC."),
        only_if(
            lambda g, seat: len(g.state.scenes) < MOST_SCENES,
            f"A table holds {MOST_SCENES} scenes besides the main one. /table scene end closes one.",
        ),
    ),
    label="Open a scene",
    anytime=True,
    gm=True,
    by_bots=False,
)
def new(t: TabletopMove, seat: SeatId, name: UserText, who: Sequence[str], private: bool = False) -> None:
    name = parsing.name_of(name, LONGEST_NAME)
    if _is_taken(t, name):
        raise Refusal(
            f"There is a scene called {quote(name)} already. Pick another name, or use /table scene move."
        )
    origin, sheets = stages.here(t), moving.with_companions(t, people.picked(people.cast(t, seat), who))
    # Drawn, so that a scene opened after a rewind never gets the thread of one that was taken back.
    scene = Scene(f"{t.pick(_IDS, DrawKey.SCENE):08x}", name, private)
    t.state.scenes.append(scene)
    moving.announce(t, origin, "leave", sheets, moving.outside_name(scene))
    moving.relocate(t, sheets, scene)
    moving.announce(t, scene, "open", sheets, name)
    moving.warn_if_deserted(t, origin)
    if private:
        t.notice(
            seat, "Server moderators who may manage threads can read a private thread, even if they play."
        )


def _anyone(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [sheet for stage in stages.every(g) for sheet in people.cast(g.in_room(stages.id_of(stage)), seat)]


def _destinations(g: TabletopGame, seat: SeatId, args: Args) -> Iterable[str]:
    sheets = people.picked(_anyone(g, seat), args.get("who", ()))
    for name, stage in _by_name(g).items():
        if not sheets or any(sheet.scene != stages.id_of(stage) for sheet in sheets):
            yield name


@action(
    "scene move",
    "Send to another scene",
    who_param("Who goes", _anyone, required=True),
    Param("to", "A scene, or Main", _destinations, names=_by_name, free_form=True),
    blocked_reason=_some_open,
    label="Move to a scene",
    anytime=True,
    gm=True,
    by_bots=False,
)
def move(t: TabletopMove, seat: SeatId, who: Sequence[str], to: str) -> None:
    goal, chosen = _by_name(t)[to], moving.with_companions(t, people.picked(_anyone(t, seat), who))
    for origin in (stage for stage in stages.every(t) if stage is not goal):
        if sheets := [sheet for sheet in chosen if sheet.scene == stages.id_of(origin)]:
            # Both are told once the move is made, so that a private scene's audience is its new one.
            moving.relocate(t, sheets, goal)
            moving.announce(t, origin, "leave", sheets, moving.outside_name(goal))
            moving.announce(t, goal, "arrive", sheets, moving.outside_name(origin))
            moving.warn_if_deserted(t, origin)
    if all(sheet.hidden for sheet in chosen):
        t.notice(seat, "Moved, and still hidden: {}.", people.names(chosen))


def _may_end(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    """In a scene, only that one."""
    return [
        name for name, stage in _by_name(g).items() if isinstance(stage, Scene) and g.room in ("", stage.id)
    ]


@action(
    "scene end",
    "Rejoin the party",
    # A typed command may leave it out, and then means the only scene that it could.
    Param("name", "Which, if not this one", _may_end, free_form=True, unless="name"),
    blocked_reason=_some_open,
    label="End a scene",
    anytime=True,
    gm=True,
    by_bots=False,
)
def end(t: TabletopMove, seat: SeatId, name: str) -> None:
    scene = _by_name(t)[name]
    assert isinstance(scene, Scene)
    with stages.at(t, scene):
        sheets = list(people.present(t))
        for question in list(t.questions):
            assert isinstance(question.ask, Asked)
            question.ask.cancel(t)
            t.notice(seat, "A question that was open there is dropped.")
        t.log(
            "**Scene over** Play goes on in the main scene.", topic=EventTopic.SCENE, beat="closed", facts={}
        )
        moving.relocate(t, sheets, t.state)
        t.state.scenes.remove(scene)
    left = [sheet for sheet in sheets if sheet.is_npc and not people.is_companion(t, sheet)]
    for npc in left:
        npc.hidden = True
    if scene.private:
        t.reveal(DrawKey.SCENE)  # Its sheets are in sight again.
    moving.announce(t, t.state, "end", sheets, moving.outside_name(scene))
    if left:
        t.notice(
            seat,
            "Now hidden: {}. `/table npc reveal` brings them on, and `/table npc remove` drops them.",
            people.names(left),
        )
    if scene.battle_map or scene.sequence:
        t.notice(seat, "The scene's map and turn order are gone.")
