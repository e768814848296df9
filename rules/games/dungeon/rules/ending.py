"""The collapse, leaving the dungeon, and the score."""

from typing import NoReturn

from rules.games.dungeon.content.printed import RULES
from rules.games.dungeon.keys import DrawKey, EventTopic
from rules.games.dungeon.rules import inventory, layout, stacks, wording
from rules.games.dungeon.state import ENTRANCE, DungeonGame, DungeonMove, Hero
from rules.kit import series, text


def begin_collapse(t: DungeonMove, slayer: Hero) -> None:
    t.state.slayer, t.state.slain_in = slayer.name, t.round
    for room in t.state.rooms.values():
        for foe in room.stack:
            stacks.discard(t, foe.card)
        room.stack = []
    t.log(
        "**Xykon is dead!** The monsters scatter, and a room falls after every turn. Run for the Entrance.",
        topic=EventTopic.XYKON_SLAIN,
        subject=slayer.name,
        outcome="success",
        weight="major",
    )
    for name in t.state.sequence:
        if t.state.heroes[name].room == ENTRANCE:
            leave(t, t.state.heroes[name])


def leave(t: DungeonMove, hero: Hero, *, with_dignity: bool = True) -> None:
    ahead = sum(bool(other.out) for other in t.state.heroes.values())
    hero.out, hero.fleeing, hero.resting, hero.misses = ahead + 1, False, False, ""
    hero.exit_points = RULES.exit_points[ahead] if with_dignity and ahead < len(RULES.exit_points) else 0
    reward = f", and scores {hero.exit_points} for an early exit" if hero.exit_points else ""
    t.log(
        "**Out** {} leaves the dungeon{}.",
        hero.name,
        reward,
        topic=EventTopic.EXIT,
        subject=hero.name,
        outcome="success" if with_dignity else "mixed",
        weight="major",
    )


def drop_a_room(t: DungeonMove) -> None:
    state = t.state
    depths = {key: layout.depth(state, key) for key in state.rooms}
    key = t.pick([key for key, depth in depths.items() if depth == max(depths.values())], DrawKey.COLLAPSE)
    refuge, room = layout.toward_exit(state, key), state.rooms[key]
    t.log(
        "**Collapse** {} falls{}.",
        wording.place(t, key),
        f", with {len(room.pile)} loot" if room.pile else "",
        topic=EventTopic.COLLAPSE,
        subject=key,
    )
    for hero in state.round_from(state.turn.hero):
        if hero.room != key:
            continue
        hero.room = refuge
        t.log(
            "**Pushed** {} scrambles to {}.",
            hero.name,
            wording.place(t, refuge),
            topic=EventTopic.PUSHED,
            subject=hero.name,
            outcome="failure",
        )
        if not hero.shaken:
            inventory.discard_loot(t, hero, 1, "Rubble")
        hero.shaken = True
        if refuge == ENTRANCE:
            leave(t, hero, with_dignity=False)
    state.loot_deck.discards += room.pile
    del state.rooms[key]


def points(g: DungeonGame, hero: Hero, *, exits: bool = True) -> dict[str, int]:
    return {
        "schticks": hero.schtick_cards,
        "loot": inventory.faces(g, hero.name, hero.loot),
        "Xykon": RULES.slayer_points if hero.name == g.state.slayer else 0,
        "exit": hero.exit_points if exits else 0,
    }


def score(t: DungeonMove, *, stalled: bool = False) -> NoReturn:
    state = t.state

    def rank(hero: Hero) -> tuple[int, bool, int]:
        total = sum(points(t, hero, exits=not stalled).values())
        return total, hero.name == state.slayer, -(hero.out or len(state.sequence) + 1)

    ranked = sorted(state.heroes.values(), key=rank, reverse=True)
    t.heading("Bragging points", topic=EventTopic.SCORE, weight="major")
    for hero in ranked:
        parts = " + ".join(f"{n} {what}" for what, n in points(t, hero, exits=not stalled).items() if n)
        t.log("**{}** {} = {}", hero.name, rank(hero)[0], parts, topic=EventTopic.SCORE, subject=hero.name)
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
