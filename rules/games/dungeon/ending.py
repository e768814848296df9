"""The collapse, leaving the dungeon, and the score."""

from typing import NoReturn

from rules.games.dungeon import belongings, layout, stacks, wording
from rules.games.dungeon.printed import RULES
from rules.games.dungeon.state import ENTRANCE, DungeonGame, DungeonTable, Hero
from rules.kit import series, text


def begin_collapse(t: DungeonTable, slayer: Hero) -> None:
    t.state.slayer, t.state.slain_in = slayer.name, t.round
    for room in t.state.rooms.values():
        for foe in room.stack:
            stacks.discard(t, foe.card)
        room.stack = []
    t.log("**Xykon is dead!** The monsters scatter, and a room falls after every turn. Run for the Entrance.")
    for name in t.state.order:
        if t.state.heroes[name].room == ENTRANCE:
            leave(t, t.state.heroes[name])


def leave(t: DungeonTable, hero: Hero, *, with_dignity: bool = True) -> None:
    ahead = sum(bool(other.out) for other in t.state.heroes.values())
    hero.out, hero.fleeing, hero.resting, hero.misses = ahead + 1, False, False, ""
    hero.exit_points = RULES.exit_points[ahead] if with_dignity and ahead < len(RULES.exit_points) else 0
    reward = f", and scores {hero.exit_points} for an early exit" * bool(hero.exit_points)
    t.log("**Out** {} leaves the dungeon{}.", hero.name, reward)


def drop_a_room(t: DungeonTable) -> None:
    state = t.state
    depths = {key: layout.depth(state, key) for key in state.rooms}
    key = t.pick([key for key, depth in depths.items() if depth == max(depths.values())], "collapse")
    refuge, room = layout.toward_exit(state, key), state.rooms[key]
    t.log(
        "**Collapse** {} falls{}.", wording.place(t, key), f", with {len(room.pile)} loot" * bool(room.pile)
    )
    for hero in state.round_from(state.turn.hero):
        if hero.room != key:
            continue
        hero.room = refuge
        t.log("**Pushed** {} scrambles to {}.", hero.name, wording.place(t, refuge))
        belongings.discard_loot(t, hero, not hero.shaken, "Rubble")
        hero.shaken = True
        if refuge == ENTRANCE:
            leave(t, hero, with_dignity=False)
    state.loot_deck.discards += room.pile
    del state.rooms[key]


def points(g: DungeonGame, hero: Hero, *, exits: bool = True) -> dict[str, int]:
    return {
        "schticks": hero.schtick_cards,
        "loot": belongings.faces(g, hero.name, hero.loot),
        "Xykon": RULES.slayer_points * (hero.name == g.state.slayer),
        "exit": hero.exit_points * exits,
    }


def score(t: DungeonTable, *, stalled: bool = False) -> NoReturn:
    state = t.state

    def rank(hero: Hero) -> tuple[int, bool, int]:
        total = sum(points(t, hero, exits=not stalled).values())
        return total, hero.name == state.slayer, -(hero.out or len(state.order) + 1)

    ranked = sorted(state.heroes.values(), key=rank, reverse=True)
    t.heading("Bragging points")
    for hero in ranked:
        parts = " + ".join(f"{n} {what}" for what, n in points(t, hero, exits=not stalled).items() if n)
        t.log("**{}** {} = {}", hero.name, rank(hero)[0], parts)
    winners = [hero for hero in ranked if rank(hero) == rank(ranked[0])]
    deed = f"{state.slayer} killed Xykon" if state.slayer else "Time ran out with Xykon undefeated"
    late = state.slain_in > layout.last_gated_round(t)
    t.finish(
        "stalled" if stalled else "Xykon slain late" if late else "Xykon slain",
        text(
            "{}. Best bragging rights: {}, with {} points.",
            deed,
            series(h.name for h in winners),
            rank(ranked[0])[0],
        ),
        [hero.seat for hero in winners],
    )
