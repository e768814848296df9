"""A stand-in: it grows until the lair will have it, goes for Xykon, and runs. Also the move at a deadline."""

from rules.games.dungeon.actions import combat, growth, guards, interference, loot, travel
from rules.games.dungeon.actions.combat import BattlePlan
from rules.games.dungeon.content.cards import ONE_USE
from rules.games.dungeon.content.printed import RULES, SCHTICKS, TRICKS
from rules.games.dungeon.rules import inventory, layout, stacks
from rules.games.dungeon.rules.battle import aid, tricks
from rules.games.dungeon.rules.battle.matchup import Matchup
from rules.games.dungeon.rules.layout import Spot
from rules.games.dungeon.rules.schticks import KeepSchtick
from rules.games.dungeon.state import ENTRANCE, DungeonGame, Hero
from rules.kit import Order, SeatId, Stream, as_options, order


def default_move(g: DungeonGame, seat: SeatId) -> Order:
    if g.state.turn.stage != "pressing" and guards.is_open(g, combat.fight):
        return order("fight", schtick=combat.in_room(g, {}).matchup.highest(g.state.turn.role))
    return order("rest" if guards.is_open(g, travel.rest) else "done")


def next_move(g: DungeonGame, seat: SeatId, luck: Stream) -> Order | None:
    if g.question_for(seat):
        return _answer(g, seat)
    hero, stage = g.state.active, g.state.turn.stage
    if stage == "owed":
        return _engage(g, "fight", combat.in_room(g, {}))
    if stage == "pressing" and _battle_worth(plan := combat.in_room(g, {})) > 0.1:
        return _engage(g, "fight", plan)
    if step := _free_step(g, hero):
        return step
    return (_opening_step(g, hero) or _main_step(g, hero, luck)) if stage == "start" else order("done")


def _answer(g: DungeonGame, seat: SeatId) -> Order | None:
    question, hero = g.question_for(seat), g.state.played_by(seat)
    assert question
    values = [option.value for option in as_options(question.ask.options(g, seat))]
    if isinstance(question.ask, KeepSchtick):
        return order("choose", option=max(values, key=lambda name: _schtick_worth(hero, name)))
    if isinstance(question.ask, loot.ChooseLoot):
        own = (key for key in values if key in g.content.loot and g.content.loot[key].faces_for(hero.name))
        return order("choose", option=next(own, values[0]))
    if isinstance(question.ask, aid.GiveHelp | interference.AcceptHealing):
        return order("choose", option=values[0])
    return None


def _schtick_worth(hero: Hero, name: str) -> float:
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
    if guards.is_open(g, loot.greed) and len(g.state.rooms[hero.room].pile) > g.state.turn.pickups:
        return order("greed")
    if guards.is_open(g, loot.take):
        return order("take")
    for pay in growth.currencies(g):
        if pay == growth.XS or (not g.state.slayer and hero.schtick_cards < layout.gate(g)[0]):
            return order("trade", payment=pay)
    for key in loot.equippable(g) if len(hero.equipped) < RULES.most_equipped else ():
        if g.content.loot[key].effect not in ("", *ONE_USE):
            return order("equip", loot=key)
    if guards.is_open(g, travel.search):
        return order("search")
    if guards.is_open(g, interference.heal):
        return order("heal", hero=interference.patients(g)[0].name)
    return None


def _opening_step(g: DungeonGame, hero: Hero) -> Order | None:
    for key in () if g.state.slayer else loot.usable(g):
        if g.content.loot[key].effect != "heal" or hero.hp <= 2:
            return order("use", loot=key)
    for card in () if g.state.turn.played else interference.playable(g):
        if g.state.slayer or TRICKS[card].effect in ("steal", "unflip"):
            return order("play", card=card, target=interference.targets(g, card)[0])
    return None


def _battle_worth(plan: BattlePlan) -> float:
    """The battle's worth to the hero. Xykon is worth some risk."""
    matchup = plan.matchup
    worth = matchup.worth(*matchup.best(plan.roles))
    return worth + 0.7 if matchup.threats[0].card.is_xykon and matchup.hero.hp > 1 else worth


def _engage(g: DungeonGame, verb: str, plan: BattlePlan, **target: str) -> Order:
    matchup, hero = plan.matchup, g.state.active
    name, role = matchup.best(plan.roles)
    at_xykon = matchup.threats[0].card.is_xykon
    matters = at_xykon or hero.hp <= 2 or matchup.card(name).result == "wound"
    spare = len(hero.loot) - (0 if g.state.floor_of(hero) == layout.lair_floor(g) else layout.gate(g)[1])
    paid: dict[str, str] = {}
    extra, wanted = 0, 0.8 if at_xykon else 0.5
    for offer in plan.offers() if matters else ():
        key, helper = aid.read_offer(offer.value)
        if len(paid) >= spare or matchup.odds(name, role, extra).win >= wanted:
            break
        if key not in paid and not inventory.faces(g, hero.name, [key]):
            paid[key] = offer.value
            extra += aid.strength(g, helper, [key])
    if not matchup.odds(name, role, extra).win:
        paid = {}
    cards = [
        card for card in tricks.held(hero, "before", "after") if TRICKS[card].effect in ("hero", "reroll")
    ]
    card = cards[0] if cards and 0 < matchup.odds(name, role, extra).win < wanted else None
    return order(verb, **target, schtick=name, help=list(paid.values()), card=card)


def _main_step(g: DungeonGame, hero: Hero, luck: Stream) -> Order:
    spots = travel.destinations(g)
    if g.state.slayer:
        homeward = min(spots, key=lambda value: layout.depth(g.state, spots[value].room), default=None)
        return order("move", place=homeward) if homeward else order("done")
    moves = [
        (_spot_worth(g, hero, spot) + luck.below(10) / 100, order("move", place=to))
        for to, spot in spots.items()
    ]
    here = _progress(g, hero, g.state.floor_of(hero), hero.room)
    if guards.monsters_here(g):
        plan = combat.in_room(g, {})
        pile = len(g.state.rooms[hero.room].pile)
        moves.append((here + _battle_worth(plan) + 0.05 * pile, _engage(g, "fight", plan)))
    elif hero.room != ENTRANCE:
        moves.append((here + 0.35 * (RULES.hp - hero.hp) + 0.15 * len(hero.flipped) - 0.15, order("rest")))
        moves += [
            (here + _battle_worth(f), _engage(g, "shoot", f, room=f.room)) for f in combat.ranged_targets(g)
        ]
        if guards.staying_starts_battle(g):
            moves.append((here + _fresh_battle(hero, g.state.floor_of(hero)), order("stay")))
    return max(moves, key=lambda move: move[0], default=(0, order("done")))[1]


def _fresh_battle(hero: Hero, floor: int) -> float:
    return 0.4 - 0.03 * floor - (0.8 if hero.hp == 1 else 0.15 if hero.hp == 2 else 0)


def _spot_worth(g: DungeonGame, hero: Hero, spot: Spot) -> float:
    if spot.room == ENTRANCE:
        return 0.3 * (RULES.hp - hero.hp) - 0.3
    worth = _progress(g, hero, spot.floor, spot.room)
    if not spot.room:
        return worth + _fresh_battle(hero, spot.floor) + 0.05
    room = g.state.rooms[spot.room]
    worth += 0.08 * min(3, len(room.pile))
    if room.stack:
        return worth + _battle_worth(BattlePlan(Matchup(g, hero, room.id), room.id, ("defend",)))
    if any(other.room == room.id and other.in_reach for other in g.state.heroes.values()):
        return worth + (0.15 if room.pile else 0) + (0.3 if hero.hp == 1 else 0)
    return worth + _fresh_battle(hero, spot.floor)


def _progress(g: DungeonGame, hero: Hero, floor: int, room: str) -> float:
    """How much nearer the hero's goal a place is. An unexplored one has no `room`."""
    state, lair = g.state, layout.lair_floor(g)
    if not (floor == lair or layout.passes_gate(g, hero)):
        return 0.1 * min(floor, hero.schtick_cards - 2)
    goal = stacks.xykon_room(g) if floor == lair else layout.stairs_on(state, floor)
    away: int | None = 4 if room and floor == lair else 0
    if goal:
        away = layout.distance(state, room, goal.id) if room else 4
    return (0.8 * floor - 0.1 * (away or 0)) * (1 if hero.hp > 1 else 0.3)
