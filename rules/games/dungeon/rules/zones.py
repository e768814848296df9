"""Where each card can lie, and who may look at it there."""

from functools import cache

from rules.games.dungeon.content.printed import CAST, RULES
from rules.games.dungeon.keys import DrawKey
from rules.games.dungeon.state import DungeonGame, Hero
from rules.kit.zones import EVERYONE, NOBODY, CardSet, Zone


def card_sets(g: DungeonGame) -> list[CardSet]:
    return [*_monsters(g), _loot(g), *_rooms(g), *map(_schticks, g.state.heroes.values())]


def _monsters(g: DungeonGame) -> list[CardSet]:
    state, decks = g.state, g.content.decks
    face_up = [foe.card for room in state.rooms.values() for foe in room.stack]
    battle = [Zone(state.battle_deck.cards, deck=DrawKey.BATTLE_DECK), Zone(state.battle_deck.discards)]
    for hero in state.heroes.values():
        face_up += hero.kills
        battle.append(Zone(hero.hand, [hero.seat]))
    battle.append(Zone(face_up, EVERYONE, only=decks.battle))
    in_lair = decks.guards + decks.xykon
    lair = [Zone(state.lair_monsters, deck=DrawKey.LAIR_MONSTERS), Zone(face_up, EVERYONE, only=in_lair)]
    # Only some guards are dealt, and the lair's dead leave the game.
    sure, spares = ((), in_lair) if state.slayer else (decks.xykon, decks.guards)
    return [
        CardSet("the battle deck", battle, decks.battle),
        CardSet("the lair's monsters", lair, sure, spares),
    ]


def _loot(g: DungeonGame) -> CardSet:
    state = g.state
    zones = [Zone(state.loot_deck.cards, deck=DrawKey.LOOT_DECK), Zone(state.loot_deck.discards)]
    for hero in state.heroes.values():
        zones += [Zone(hero.stash, [hero.seat], never=g.content.traps), Zone(hero.equipped, EVERYONE)]
    open_pile = state.active.room if state.turn.peeking else None
    for room in state.rooms.values():
        if room.pile:
            zones.append(Zone(room.pile, [state.active.seat] if room.id == open_pile else NOBODY))
    return CardSet("the loot deck", zones, g.content.decks.loot)


def _rooms(g: DungeonGame) -> list[CardSet]:
    state, decks = g.state, g.content.decks
    explored = [room.card for room in state.rooms.values()]

    def card_set(name: str, key: str, deck: list[str], cards: tuple[str, ...]) -> CardSet:
        zones = [Zone(deck, deck=key), Zone(explored, EVERYONE, only=cards)]
        # A room that falls leaves the game.
        return CardSet(name, zones, (), spares=cards) if state.slayer else CardSet(name, zones, cards)

    return [
        card_set("the rooms", DrawKey.ROOM_DECK, state.room_deck, decks.rooms),
        card_set("the lair's rooms", DrawKey.LAIR_DECK, state.lair_deck, decks.lair),
    ]


def _schticks(hero: Hero) -> CardSet:
    held = [name for name, count in hero.schticks.items() for _ in range(count)]
    # For each schtick gained, the others that were drawn with it went under the deck.
    passed_over = max(0, len(held) - len(CAST[hero.name].starters)) * (RULES.schticks_seen - 1)
    zones = [
        Zone(hero.deck, deck=hero.name, put_under=passed_over),
        Zone(hero.drawn, [hero.seat]),
        Zone(held, EVERYONE),
    ]
    return CardSet(f"{hero.name}'s schticks", zones, _every_schtick(hero.name))


@cache
def _every_schtick(hero: str) -> tuple[str, ...]:
    who = CAST[hero]
    return (*who.starters, *(card.name for card in who.schticks for _ in range(card.copies)))
