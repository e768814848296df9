"""What each viewer may not know."""

from rules.games.dungeon.state import Battle, Dungeon
from rules.kit import HIDDEN, SeatId


def _face_down(cards: list[str]) -> list[str]:
    return [HIDDEN] * len(cards)


def conceal(state: Dungeon, viewer: SeatId | None) -> None:
    me = next((hero.name for hero in state.heroes.values() if hero.seat == viewer), None)
    state.battle_deck.conceal(discards=True)
    state.loot_deck.conceal(discards=True)
    state.room_deck, state.lair_deck = _face_down(state.room_deck), _face_down(state.lair_deck)
    state.lair_monsters = _face_down(state.lair_monsters)
    for hero in state.heroes.values():
        hero.deck = _face_down(hero.deck)
        if hero.name != me:
            hero.hand, hero.stash, hero.drawn = map(_face_down, (hero.hand, hero.stash, hero.drawn))
    open_pile = state.active.room if state.turn.peeking and state.turn.hero == me else None
    for room in state.rooms.values():
        if room.id != open_pile:
            room.pile = _face_down(room.pile)
    if state.battle:
        _conceal_battle(state.battle, me)


def _conceal_battle(battle: Battle, me: str | None) -> None:
    for side in battle.sides:
        if side.hero == me:
            continue
        side.card = HIDDEN
        if battle.between_heroes:
            side.schtick = HIDDEN
        for aid in side.aid:
            if aid.helper != me:
                aid.cards = _face_down(aid.cards)
