"""A stand-in: it grows until the lair will have it, goes for Xykon, and runs. Also the move at a deadline."""

from rules.games.dungeon import aid, belongings, layout, stacks, tricks
from rules.games.dungeon.actions import combat, growth, loot, meddling, timing, travel
from rules.games.dungeon.actions.combat import Matchup
from rules.games.dungeon.cards import ONE_USE
from rules.games.dungeon.clash import Clash
from rules.games.dungeon.layout import Spot
from rules.games.dungeon.printed import RULES, SCHTICKS, TRICKS
from rules.games.dungeon.state import ENTRANCE, DungeonGame, Hero
from rules.kit import Order, SeatId, Stream, as_options, order


def at_deadline(g: DungeonGame, seat: SeatId) -> Order:
    if g.state.turn.stage != "pressing" and not combat.no_fight(g, seat):
        return order("fight", schtick=combat.in_room(g, {}).clash.highest(g.state.turn.role))
    return order("done" if travel.no_rest(g, seat) else "rest")


def next_move(g: DungeonGame, seat: SeatId, luck: Stream) -> Order | None:
    if g.question_for(seat):
        return _answer(g, seat)
    hero, stage = g.state.active, g.state.turn.stage
    if stage == "owed":
        return _engage(g, "fight", combat.in_room(g, {}))
    if stage == "pressing" and _prospect(found := combat.in_room(g, {})) > 0.1:
        return _engage(g, "fight", found)
    if chore := _free_step(g, hero):
        return chore
    return (_opening_step(g, hero) or _main_step(g, hero, luck)) if stage == "start" else order("done")


def _answer(g: DungeonGame, seat: SeatId) -> Order | None:
    question, hero = g.question_for(seat), g.state.played_by(seat)
    assert question
    values = [option.value for option in as_options(question.ask.options(g, seat))]
    if isinstance(question.ask, growth.KeepSchtick):
        return order("choose", option=max(values, key=lambda name: _appeal(hero, name)))
    if isinstance(question.ask, loot.ChooseLoot):
        own = (key for key in values if key in g.content.loot and g.content.loot[key].faces_for(hero.name))
        return order("choose", option=next(own, values[0]))
    if isinstance(question.ask, aid.GiveHelp | meddling.AcceptHealing):
        return order("choose", option=values[0])
    return None


def _appeal(hero: Hero, name: str) -> float:
    """Roughly what a schtick adds to the rolls that kill."""
    card = SCHTICKS[name]
    gain = card.boost if name in hero.schticks and card.boost else card
    numbers = (gain.atk or 0) + (gain.defence or 0)
    if card.result == "wound":
        return numbers * (0.3 if card.flips else 1 if name in hero.schticks else 0.55)
    if card.power == "edge":
        return numbers * (1.3 if not (card.when or card.only) else 0 if card.when == "heroes" else 0.7)
    return 1


def _free_step(g: DungeonGame, hero: Hero) -> Order | None:
    seat = hero.seat
    if not loot.no_greed(g, seat) and len(g.state.rooms[hero.room].pile) > g.state.turn.pickups:
        return order("greed")
    if not loot.no_take(g, seat):
        return order("take")
    for pay in growth.currencies(g):
        if pay == growth.XS or (not g.state.slayer and hero.schtick_cards < layout.gate(g)[0]):
            return order("trade", payment=pay)
    for key in loot.wearable(g) if len(hero.equipped) < RULES.most_equipped else ():
        if g.content.loot[key].effect not in ("", *ONE_USE):
            return order("equip", loot=key)
    if not travel.no_search(g, seat):
        return order("search")
    return None if meddling.no_heal(g, seat) else order("heal", hero=meddling.patients(g)[0].name)


def _opening_step(g: DungeonGame, hero: Hero) -> Order | None:
    for key in () if g.state.slayer else loot.usable(g):
        if g.content.loot[key].effect != "heal" or hero.hp <= 2:
            return order("use", loot=key)
    for card in () if g.state.turn.played else meddling.playable(g):
        if g.state.slayer or TRICKS[card].effect in ("steal", "unflip"):
            return order("play", card=card, target=meddling.targets(g, card)[0])
    return None


def _prospect(found: Matchup) -> float:
    """The battle's worth to the hero. Xykon is worth some risk."""
    clash = found.clash
    worth = clash.worth(*clash.best(found.roles))
    return worth + 0.7 * (clash.threats[0].card.is_xykon and clash.hero.hp > 1)


def _engage(g: DungeonGame, verb: str, found: Matchup, **target: str) -> Order:
    clash, hero = found.clash, g.state.active
    name, role = clash.best(found.roles)
    at_xykon = clash.threats[0].card.is_xykon
    matters = at_xykon or hero.hp <= 2 or clash.card(name).result == "wound"
    spare = len(hero.loot) - (0 if g.state.floor_of(hero) == layout.lair_floor(g) else layout.gate(g)[1])
    paid: dict[str, str] = {}
    extra, wanted = 0, 0.8 if at_xykon else 0.5
    for offer in found.offers() if matters else ():
        key, helper = aid.read_offer(offer.value)
        if len(paid) >= spare or clash.odds(name, role, extra).win >= wanted:
            break
        if key not in paid and not belongings.faces(g, hero.name, [key]):
            paid[key] = offer.value
            extra += aid.strength(g, helper, [key])
    if not clash.odds(name, role, extra).win:
        paid = {}
    cards = [
        card for card in tricks.held(hero, "before", "after") if TRICKS[card].effect in ("hero", "reroll")
    ]
    card = cards[0] if cards and 0 < clash.odds(name, role, extra).win < wanted else None
    return order(verb, **target, schtick=name, help=list(paid.values()), card=card)


def _main_step(g: DungeonGame, hero: Hero, luck: Stream) -> Order:
    spots = travel.destinations(g)
    if g.state.slayer:
        homeward = min(spots, key=lambda value: layout.depth(g.state, spots[value].room), default=None)
        return order("move", place=homeward) if homeward else order("done")
    plans = [
        (_spot_worth(g, hero, spot) + luck.below(10) / 100, order("move", place=to))
        for to, spot in spots.items()
    ]
    here = _pull(g, hero, g.state.floor_of(hero), hero.room)
    if timing.monsters_here(g):
        found = combat.in_room(g, {})
        pile = len(g.state.rooms[hero.room].pile)
        plans.append((here + _prospect(found) + 0.05 * pile, _engage(g, "fight", found)))
    elif hero.room != ENTRANCE:
        plans.append((here + 0.35 * (RULES.hp - hero.hp) + 0.15 * len(hero.flipped) - 0.15, order("rest")))
        plans += [
            (here + _prospect(f), _engage(g, "shoot", f, room=f.room)) for f in combat.ranged_targets(g)
        ]
        if timing.staying_starts_battle(g):
            plans.append((here + _fresh_battle(hero, g.state.floor_of(hero)), order("stay")))
    return max(plans, key=lambda plan: plan[0], default=(0, order("done")))[1]


def _fresh_battle(hero: Hero, floor: int) -> float:
    return 0.4 - 0.03 * floor - (0.8 if hero.hp == 1 else 0.15 * (hero.hp == 2))


def _spot_worth(g: DungeonGame, hero: Hero, spot: Spot) -> float:
    if spot.room == ENTRANCE:
        return 0.3 * (RULES.hp - hero.hp) - 0.3
    worth = _pull(g, hero, spot.floor, spot.room)
    if not spot.room:
        return worth + _fresh_battle(hero, spot.floor) + 0.05
    room = g.state.rooms[spot.room]
    worth += 0.08 * min(3, len(room.pile))
    if room.stack:
        return worth + _prospect(Matchup(Clash(g, hero, room.id), room.id, ("defend",)))
    if any(other.room == room.id and other.in_reach for other in g.state.heroes.values()):
        return worth + 0.15 * bool(room.pile) + 0.3 * (hero.hp == 1)
    return worth + _fresh_battle(hero, spot.floor)


def _pull(g: DungeonGame, hero: Hero, floor: int, room: str) -> float:
    """How much nearer the hero's goal a place is. An unexplored one has no `room`."""
    state, lair = g.state, layout.lair_floor(g)
    if not (floor == lair or layout.passes_gate(g, hero)):
        return 0.1 * min(floor, hero.schtick_cards - 2)
    goal = stacks.xykon_room(g) if floor == lair else layout.stairs_on(state, floor)
    away = (
        (layout.distance(state, room, goal.id) if room else 4) if goal else 4 * bool(room) * (floor == lair)
    )
    return (0.8 * floor - 0.1 * (away or 0)) * (1 if hero.hp > 1 else 0.3)
