"""Moving, staying, resting, searching for stairs and ending the turn."""

from collections.abc import Iterator
from functools import partial

from rules.games.dungeon import belongings, ending, layout, muster, stacks, turns, wording
from rules.games.dungeon.actions import timing
from rules.games.dungeon.layout import Spot
from rules.games.dungeon.printed import DIE, RULES
from rules.games.dungeon.state import ENTRANCE, DungeonGame, DungeonTable, Room
from rules.kit import Args, Option, Param, Refusal, SeatId, action, plural
from rules.kit.odds import percent

_FLOORS = range(1, max(length.floors for length in RULES.lengths.values()) + 2)
ROOM_IDS = [layout.room_id(floor, found) for floor in _FLOORS for found in range(RULES.floor_rooms)]
_WAYS = [ENTRANCE, "west", "east", "up", "down", *(f"{f} {way}" for f in _FLOORS for way in ("west", "east"))]


def room_names(g: DungeonGame) -> list[Option | str]:
    rooms = g.state.rooms
    return [
        Option(key, wording.place(g, key), aliases=(g.content.name(rooms[key].card),))
        if key in rooms
        else key
        for key in ROOM_IDS[: layout.lair_floor(g) * RULES.floor_rooms]
    ]


def destinations(g: DungeonGame) -> dict[str, Spot]:
    hero = g.state.active
    floor = max(1, g.state.floor_of(hero))
    found = {}
    for spot in layout.reachable(g, hero, g.state.turn.steps):
        way = "down" if spot.column == 0 else "west" if spot.column < 0 else "east"
        found[spot.room or (way if spot.floor == floor or way == "down" else f"{spot.floor} {way}")] = spot
    return found


def what_waits(g: DungeonGame, spot: Spot) -> str:
    state, steps = g.state, plural(spot.steps, "step")
    fresh = f"defend against {spot.floor} or more new monsters"
    if spot.room == ENTRANCE:
        return f"{steps} · {'leave for good' if state.slayer else 'safe; heals all next turn'}"
    if not spot.room:
        return f"{steps} · {fresh}"
    room = state.rooms[spot.room]
    company = [hero.name for hero in state.heroes.values() if hero.room == room.id and hero.in_reach]
    if room.stack:
        top = stacks.threats(g, room, state.turn.hero)[0]
        more = f" and {len(room.stack) - 1} more" * (len(room.stack) > 1)
        battle = f"defend against {top.card.name} (Atk {top.number('defend')}){more}"
    else:
        battle = "no battle" if company or state.slayer else fresh
    extras = [f"{len(room.pile)} loot"] * bool(room.pile) + ["stairs"] * room.stairs + company
    return " · ".join([steps, battle, *extras])


def _destination_options(g: DungeonGame, seat: SeatId, _: Args) -> Iterator[Option]:
    hero = g.state.active
    floor = g.state.floor_of(hero)
    for value, spot in destinations(g).items():
        if not spot.room:
            label = f"Explore {value.split()[-1]} ({layout.floor_name(g, spot.floor)})"
            aliases = [f"{spot.floor} {value}"] * (value in ("west", "east"))
        elif spot.room == ENTRANCE:
            label, aliases = ENTRANCE, ["up"] * (floor == 1)
        else:
            room = g.state.rooms[spot.room]
            label, aliases = wording.place(g, room.id), [g.content.name(room.card)]
            aliases += ["down"] * (room.column == 0 and room.floor == floor + 1)
            aliases += ["up"] * (room.stairs and room.floor == floor - 1)
        yield Option(value, label, partial(what_waits, g, spot), aliases=aliases)


def _explain_down(g: DungeonGame, seat: SeatId, _: Args, typed: str) -> None:
    hero = g.state.played_by(seat)
    floor, floors = g.state.floor_of(hero), layout.length(g).floors
    if typed.casefold() != "down" or g.state.slayer:
        return
    if 1 <= floor <= floors and not layout.stairs_on(g.state, floor):
        raise Refusal("Nobody has found this floor's stairs. Search for them in a room with no monsters.")
    if floor == floors and not layout.passes_gate(g, hero):
        schticks, loot = layout.gate(g)
        raise Refusal(
            f"The lair admits a hero with {schticks} schtick cards and {loot} loot. "
            f"You have {hero.schtick_cards} and {len(hero.loot)}."
        )


@action(
    "move",
    "Go up to 3 rooms. You defend against whatever is where you stop",
    Param(
        "place",
        "Where to: a room, or west, east or down to explore",
        _destination_options,
        names=lambda g: [*_WAYS, *room_names(g)],
        parse=_explain_down,
    ),
    blocked_reason=timing.only_at_start,
    note=lambda g, _: f"{plural(g.state.turn.steps, 'step')} this turn" * (g.state.turn.steps != RULES.steps),
    aliases=("go", "explore"),
)
def move(t: DungeonTable, seat: SeatId, place: str) -> None:
    state, hero, spot = t.state, t.state.active, destinations(t)[place]
    origin, hero.room = hero.room, spot.room or _new_room(t, spot).id
    state.turn.stage = "end"
    t.log("**{}** {} → {}.", "Move" if spot.room else "Explore", origin, wording.place(t, hero.room))
    if hero.room == ENTRANCE:
        if state.slayer:
            ending.leave(t, hero)
            state.turn.stage = "over"
        return
    room = state.rooms[hero.room]
    if not spot.room:
        _furnish(t, room)
        t.then(muster.Muster(room.id, "defend"))
    elif room.stack:
        muster.confront(t, room, "defend")
    elif any(other.room == room.id for other in state.others_on_floor(hero)):
        state.turn.stage = "met"
    elif not state.slayer:
        t.then(muster.Muster(room.id, "defend"))


def _new_room(t: DungeonTable, spot: Spot) -> Room:
    state = t.state
    deck = state.lair_deck if spot.floor == layout.lair_floor(t) else state.room_deck
    key = layout.room_id(spot.floor, len(layout.rooms_on(state, spot.floor)))
    t.reveal("room")
    state.rooms[key] = Room(key, deck.pop(), spot.floor, spot.column)
    state.news.rooms += 1
    return state.rooms[key]


def _furnish(t: DungeonTable, room: Room) -> None:
    state = t.state
    if rules := wording.room_rules(t.content.rooms[room.card]):
        t.log("**Special room** {}.", rules[0].upper() + rules[1:])
    belongings.drop_new_loot(t, room, layout.feature(t, room.id, "loot"))
    if room.floor == layout.lair_floor(t):
        stacks.add(t, room, key := state.lair_monsters.pop())
        t.log("**{}** is waiting: {}", t.content.name(key), wording.monster_numbers(t.content.monsters[key]))
    elif len(layout.rooms_on(state, room.floor)) == RULES.floor_rooms and not layout.stairs_on(
        state, room.floor
    ):
        room.stairs = True
        t.log("**Stairs** The floor's last room has them.")


def _no_stay(g: DungeonGame, seat: SeatId) -> str | None:
    if timing.staying_starts_battle(g):
        return None
    return timing.only_at_start(g) or "No new monsters would come. Fight any that are here, or end your turn."


@action("stay", "Stay in your empty room, and attack the monsters that come", blocked_reason=_no_stay)
def stay(t: DungeonTable, seat: SeatId) -> None:
    t.log("**Stay** in {}, and monsters come.", wording.place(t, t.state.active.room))
    t.then(muster.Muster(t.state.active.room, "attack"))


def no_rest(g: DungeonGame, seat: SeatId) -> str | None:
    collapsing = "Nobody can rest while the dungeon falls." if g.state.slayer else None
    return timing.only_at_start(g) or collapsing or timing.in_a_quiet_room(g)


def _rest_note(g: DungeonGame, seat: SeatId) -> str:
    return f"heals {turns.rest_heals(g, g.state.active)} and unflips all; −{RULES.rest_penalty} Def meanwhile"


@action(
    "rest",
    "Neither move nor fight. Heal and unflip as your next turn starts",
    blocked_reason=no_rest,
    note=_rest_note,
)
def rest(t: DungeonTable, seat: SeatId) -> None:
    t.state.active.resting, t.state.turn.stage = True, "end"
    t.log(
        "**Rest** in {}, at −{} Def until next turn.",
        wording.place(t, t.state.active.room),
        RULES.rest_penalty,
    )


def no_stairs_to_find(g: DungeonGame) -> str | None:
    floor = g.state.floor_of(g.state.active)
    if reason := timing.in_a_quiet_room(g):
        return reason
    if floor == layout.lair_floor(g) or g.state.slayer:
        return "There is nothing further down to find."
    found = layout.stairs_on(g.state, floor)
    return f"This floor's stairs are in {wording.place(g, found.id)}." if found else None


def no_search(g: DungeonGame, seat: SeatId) -> str | None:
    searched = "You have searched once this turn." if g.state.turn.searched else None
    return timing.at_start_or_end(g) or searched or no_stairs_to_find(g)


def _stairs_on(g: DungeonGame) -> int:
    return RULES.stairs_on + layout.feature(g, g.state.active.room, "easy stairs")


@action(
    "search",
    "Look for the stairs down. It is free, once a turn",
    blocked_reason=no_search,
    note=lambda g, _: f"finds the stairs {percent(_stairs_on(g) / DIE)} of the time",
)
def search(t: DungeonTable, seat: SeatId) -> None:
    timing.stop_fighting(t)
    room, roll = t.state.rooms[t.state.active.room], t.roll("stairs", "Stairs", 1, DIE, by=seat)
    t.state.turn.searched, room.stairs = True, roll.total <= _stairs_on(t)
    outcome = f"stairs in {room.id}!" if room.stairs else "nothing."
    t.log("**Search** {}, needing {} or less: {}", roll, _stairs_on(t), outcome)


def _no_done(g: DungeonGame, seat: SeatId) -> str | None:
    if g.state.turn.stage == "start" and timing.monsters_here(g):
        return "There are monsters in your room. Fight, or move away."
    if timing.staying_starts_battle(g):
        return "Staying in an empty room starts a battle. Choose stay for that, or else move, rest or shoot."
    return timing.at_start_or_end(g)


@action("done", "End your turn", blocked_reason=_no_done)
def done(t: DungeonTable, seat: SeatId) -> None:
    if t.state.turn.stage == "start":
        t.log("**Wait** at {}.", wording.place(t, t.state.active.room))
    turns.finish(t)
