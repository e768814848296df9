"""When in a turn each kind of action is open. A guard gives the reason why not, or None."""

from rules.games.dungeon.content.printed import Power
from rules.games.dungeon.rules import layout, wording
from rules.games.dungeon.state import ENTRANCE, DungeonGame, DungeonMove
from rules.kit import Action, SeatId
from rules.kit.guards import Guard


def is_open(g: DungeonGame, action: Action) -> bool:
    """To the active hero."""
    return not (action.blocked_reason and action.blocked_reason(g, g.state.active.seat))


def monsters_here(g: DungeonGame) -> bool:
    room = g.state.rooms.get(g.state.active.room)
    return bool(room and room.stack)


def at_start(g: DungeonGame, seat: SeatId) -> str | None:
    if g.state.turn.stage == "start":
        return None
    return "That comes before moving, fighting or resting, so it must wait for your next turn."


def at_start_or_end(g: DungeonGame, seat: SeatId) -> str | None:
    owed = g.state.turn.stage == "owed" and monsters_here(g)
    return "A monster is upon you. Fight it first." if owed else None


def in_a_quiet_room(g: DungeonGame, seat: SeatId) -> str | None:
    if g.state.active.room == ENTRANCE:
        return "You are at the Entrance. Move into the dungeon first."
    return "There are monsters in your room." if monsters_here(g) else None


def stairs_to_find(g: DungeonGame, seat: SeatId) -> str | None:
    if reason := in_a_quiet_room(g, seat):
        return reason
    floor = g.state.floor_of(g.state.active)
    if floor == layout.lair_floor(g) or g.state.slayer:
        return "There is nothing further down to find."
    found = layout.stairs_on(g.state, floor)
    return f"This floor's stairs are in {wording.place(g, found.id)}." if found else None


def power_ready(power: Power, owner: str) -> Guard[DungeonGame, SeatId]:
    def guard(g: DungeonGame, seat: SeatId) -> str | None:
        name = g.state.active.having(power)
        if not name:
            return f"That is {owner}'s schtick."
        return (
            None if g.state.active.ready(name) else f"{name} is used up until you rest, or barred this turn."
        )

    return guard


def stop_fighting(t: DungeonMove) -> None:
    """A closing step gives up any further battle."""
    if t.state.turn.stage in ("pressing", "met"):
        t.state.turn.stage = "end"


def staying_starts_battle(g: DungeonGame) -> bool:
    hero = g.state.active
    if g.state.turn.stage != "start" or g.state.slayer or in_a_quiet_room(g, hero.seat):
        return False
    return not any(other.room == hero.room for other in g.state.others_on_floor(hero))
