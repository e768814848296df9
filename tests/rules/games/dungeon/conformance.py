from rules.games.dungeon.printed import SCHTICKS, TRICKS

SETUPS = [
    {"players": 2, "scenario": "", "options": {}},
    {"players": 6, "scenario": "", "options": {}},
    {"players": 3, "scenario": "", "options": {"prompt": "on", "length": "short"}},
]


def _redeal(piles, rng):
    pool = [card for pile in piles for card in pile]
    rng.shuffle(pool)
    for pile in piles:
        pile[:] = [pool.pop() for _ in pile]


def scramble(g, viewer, rng):
    """Decks, discards, piles, and other heroes' hands, stashes, drawn schticks and battle plans."""
    state = g.state
    me = next((hero for hero in state.heroes.values() if hero.seat == viewer), None)
    others = [hero for hero in state.heroes.values() if hero is not me]
    _redeal([state.battle_deck.cards, state.battle_deck.discards, *(hero.hand for hero in others)], rng)

    looking_at = me.room if me and state.turn.peeking and state.turn.hero == me.name else None
    face_down = [room.pile for room in state.rooms.values() if room.id != looking_at]
    face_down += [state.loot_deck.cards, state.loot_deck.discards]
    _redeal(face_down, rng)
    for hero in others:
        for at in range(len(hero.stash)):
            # A stash never holds a trap.
            swaps = [(pile, n) for pile in face_down for n, key in enumerate(pile) if key in g.content.loot]
            if swaps:
                pile, n = rng.choice(swaps)
                hero.stash[at], pile[n] = pile[n], hero.stash[at]

    for hero in state.heroes.values():
        _redeal([hero.deck] if hero is me else [hero.deck, hero.drawn], rng)
    for deck in (state.room_deck, state.lair_deck, state.lair_monsters):
        rng.shuffle(deck)

    for side in state.battle.sides if state.battle else ():
        hero = state.heroes[side.hero]
        if hero is me:
            continue
        side.card = rng.choice(["", *TRICKS])
        if len(state.battle.sides) == 2 and not side.total:
            side.schtick = rng.choice([name for name in hero.schticks if SCHTICKS[name].result])
        for aid in side.aid:
            if not me or aid.helper != me.name:
                aid.cards = rng.sample(hero.loot, len(aid.cards))
