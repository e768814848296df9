"""When in a turn each kind of action is open."""

from collections.abc import Iterable
from dataclasses import replace

from rules.games.dungeon.state import ENTRANCE, DungeonGame, DungeonTable, Room
from rules.kit import Action, Args, Option, Param, SeatId

FIGHT_FIRST = "A monster is upon you. Fight it first."


def on_own_turn(action: Action) -> Action:
    """Options are worked out for the active hero, so nobody else's words may be checked against them."""

    def guarded(param: Param) -> Param:
        def options(g: DungeonGame, seat: SeatId, args: Args) -> Iterable[Option | str]:
            return param.each_option(g, seat, args) if g.state.active.seat == seat else ()

        return replace(param, options=options) if param.options else param

    return replace(action, params=[guarded(param) for param in action.params])


def here(g: DungeonGame) -> Room | None:
    return g.state.rooms.get(g.state.active.room)


def monsters_here(g: DungeonGame) -> bool:
    room = here(g)
    return bool(room and room.stack)


def only_at_start(g: DungeonGame, _: SeatId = "") -> str | None:
    if g.state.turn.stage == "start":
        return None
    return "That comes before moving, fighting or resting, so it must wait for your next turn."


def at_start_or_end(g: DungeonGame, _: SeatId = "") -> str | None:
    return FIGHT_FIRST if g.state.turn.stage == "owed" and monsters_here(g) else None


def in_a_quiet_room(g: DungeonGame) -> str | None:
    if g.state.active.room == ENTRANCE:
        return "You are at the Entrance. Move into the dungeon first."
    return "There are monsters in your room." if monsters_here(g) else None


def stop_fighting(t: DungeonTable) -> None:
    """A closing step gives up any further battle."""
    if t.state.turn.stage in ("pressing", "met"):
        t.state.turn.stage = "end"


def staying_starts_battle(g: DungeonGame) -> bool:
    hero = g.state.active
    if g.state.turn.stage != "start" or g.state.slayer or in_a_quiet_room(g):
        return False
    return not any(other.room == hero.room for other in g.state.others_on_floor(hero))
