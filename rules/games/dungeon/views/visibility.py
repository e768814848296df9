"""What each viewer may not know, and a guess at it."""

from collections import Counter

from rules.games.dungeon.content.printed import SCHTICKS
from rules.games.dungeon.rules.zones import card_sets
from rules.games.dungeon.state import UNARMED, Battle, DungeonGame, Hero, Side
from rules.kit import HIDDEN, SeatId, Stream, zones


def conceal(g: DungeonGame, viewer: SeatId | None) -> None:
    zones.conceal(card_sets(g), viewer)
    if g.state.battle:
        me = next((hero.name for hero in g.state.heroes.values() if hero.seat == viewer), None)
        _conceal_battle(g.state.battle, me)


def _conceal_battle(battle: Battle, me: str | None) -> None:
    for side in battle.sides:
        if side.hero == me:
            continue
        side.card = HIDDEN
        if battle.between_heroes:
            side.schtick = HIDDEN
        for aid in side.aid:
            if aid.helper != me:
                aid.cards = [HIDDEN] * len(aid.cards)


def guess(g: DungeonGame, luck: Stream) -> None:
    sides = g.state.battle.sides if g.state.battle else []
    for side in sides:
        _place_offered_loot(g.state.heroes[side.hero], side)
    zones.guess(card_sets(g), luck)
    for side in sides:
        _guess_plans(g.state.heroes[side.hero], side, luck)


def _offered_in_sight(side: Side) -> Counter[str]:
    return Counter(key for aid in side.aid for key in aid.cards if key != HIDDEN)


def _place_offered_loot(hero: Hero, side: Side) -> None:
    """A helper who has been offered a card knows that its owner holds it."""
    for key in (_offered_in_sight(side) - Counter(hero.loot)).elements():
        if HIDDEN in hero.stash:
            hero.stash[hero.stash.index(HIDDEN)] = key


def _guess_plans(hero: Hero, side: Side, luck: Stream) -> None:
    if side.card == HIDDEN:
        side.card = ""
    if side.schtick == HIDDEN:
        ready = [name for name in hero.schticks if SCHTICKS[name].result and hero.ready(name)]
        side.schtick = luck.choice(ready or [UNARMED])
    left = list((Counter(hero.loot) - _offered_in_sight(side)).elements())
    luck.shuffle(left)
    for aid in side.aid:
        if HIDDEN in aid.cards:
            aid.cards, left = left[: len(aid.cards)], left[len(aid.cards) :]
