"""Shuffles and deals."""

from rules.games.dungeon import belongings, layout, pack, turns
from rules.games.dungeon.printed import CAST, RULES, TRICK_COPIES, TRICKS
from rules.games.dungeon.state import DungeonTable, Hero


def set_up(t: DungeonTable) -> None:
    state, content = t.state, t.content
    pack.check_enough(content, layout.length(t).floors)
    state.battle_deck.cards = _shuffled(
        t, content.monsters_of("monster") + [*TRICKS] * TRICK_COPIES, "battle"
    )
    state.loot_deck.cards = _shuffled(t, content.loot_cards() + content.trap_cards(), "loot")
    state.room_deck = _shuffled(t, content.rooms_of(lair=False), "rooms")
    state.lair_deck = _shuffled(t, content.rooms_of(lair=True), "lair")
    guards = _shuffled(t, content.monsters_of("guard"), "guards")[: RULES.lair_rooms - 1]
    state.lair_monsters = _shuffled(t, guards + content.monsters_of("xykon"), "lair monsters")
    seats = {str(seat.character): seat.id for seat in t.seats}
    state.order = _shuffled(t, list(seats), "seats")
    for name in state.order:
        state.heroes[name] = _deal(t, Hero(name, seats[name]))
    schticks, loot = layout.gate(t)
    t.log(
        "**Xykon** waits in his lair, below {} floors. Kill him, get out, and brag.", layout.length(t).floors
    )
    t.log("**The lair** admits a hero with {} schtick cards and {} loot.", schticks, loot)
    t.log("**Turn order** {}.", ", ".join(state.order))
    turns.begin(t, state.heroes[state.order[0]])


def _shuffled(t: DungeonTable, cards: list[str], label: str) -> list[str]:
    t.shuffle(cards, label)
    return cards


def _deal(t: DungeonTable, hero: Hero) -> Hero:
    who = CAST[hero.name]
    hero.schticks = dict.fromkeys(who.starters, 1)
    hero.deck = _shuffled(t, [card.name for card in who.schticks for _ in range(card.copies)], hero.name)
    hero.stash = [key for _ in range(RULES.starting_loot) if (key := belongings.draw_safe_loot(t))]
    belongings.draw_hand(t, hero)
    return hero
