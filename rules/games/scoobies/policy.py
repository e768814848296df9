"""The stand-in's play. It wants the team to win, and ignores evil objectives.

The best fighter finds a stake and closes on the Master, while the rest research him.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import prod

from rules.games.scoobies import board, cast, checks, combat, evasion, feeding, foes
from rules.games.scoobies.actions import evil, research, rest, training, upkeep
from rules.games.scoobies.combat import Attack
from rules.games.scoobies.content import MASTER, Hood
from rules.games.scoobies.monsters import moloch
from rules.games.scoobies.monsters.hellmouth import hypnosis_check
from rules.games.scoobies.routes import Routes
from rules.games.scoobies.state import Monster, Scooby, TownGame
from rules.games.scoobies.turns import may_still_move
from rules.kit import Order, SeatId, Stream, legal, order

# Evil's choices are priced in how far they close the gap between humans and vampires.
COST_OF_A_DRAW = 6.0
COST_OF_AN_EMPTY_HOOD = 10.0
COST_OF_A_SPECIAL = 3.0
COST_OF_A_STALL = 2.5
HEALTH_TO_KEEP = 3
HEALTH_FOR_THE_ASSAULT = 7
ODDS_TO_STRIKE = 0.55
ODDS_TO_STRIKE_UNAIDED = 0.3
SAFE_ODDS = 0.8
DESPERATE_GAP = 25


@dataclass(frozen=True, slots=True)
class Errand:
    """Somewhere to be, and the action to take there."""

    place: str
    deed: Order


def next_move(g: TownGame, seat: SeatId, luck: Stream) -> Order:
    if g.question_for(seat):
        recruit = max(cast.unused(g), key=lambda who: (who.slayer, who.skills["Research"]))
        return order("choose", option=recruit.name)
    scooby = g.state.played_by(seat)
    if free_move := next(_free_moves(g, scooby), None):
        return free_move
    if g.state.turn:
        return _own_move(g, scooby)
    # Half its turns go to the deck, or a table of stand-ins would never meet a card's monster.
    return order("draw") if luck.below(2) else _least_evil(g, scooby)


def _master(g: TownGame) -> Monster:
    master = g.state.monster(MASTER)
    assert master
    return master


def _champion(g: TownGame) -> Scooby:
    return max(g.state.living, key=lambda scooby: checks.score(g, scooby, "Combat"))


def _free_moves(g: TownGame, scooby: Scooby) -> Iterator[Order]:
    if scooby.tokens and upkeep.failed_bonds(scooby):
        yield order("bond clear")
    for card in training.playable(g, scooby):
        lessons = training.lessons(g, scooby, card)
        skill = "Combat" if scooby is _champion(g) else "Research"
        wanted = [skill, *(weapon.training for weapon in combat.weapons(g, scooby)), *lessons]
        yield order("learn", card=card.name, choice=next(name for name in wanted if name in lessons))
    if not scooby.held:
        for item in g.state.lying.get(scooby.place, ()):
            yield order("gear take", item=item.name)
    for friend in g.state.beside(scooby):
        if checks.score(g, friend, "Research") > checks.score(g, scooby, "Research"):
            for name in checks.aids(g, scooby, "Research"):
                yield order("gear give", item=name, friend=friend.name)


# Evil's move


def _least_evil(g: TownGame, scooby: Scooby) -> Order:
    choices = [(COST_OF_A_DRAW, order("draw"))]
    choices += [(_cost(g, hood), order("activate", hood=name)) for name, hood in g.content.hoods.items()]
    reserve = HEALTH_FOR_THE_ASSAULT if scooby is _champion(g) else HEALTH_TO_KEEP
    if scooby.health > reserve and not evil.may_stall(g, scooby):
        choices.append((COST_OF_A_STALL, order("stall")))
    return min(choices, key=lambda choice: choice[0])[1]


def _cost(g: TownGame, hood: Hood) -> float:
    listed, (kills, _) = feeding.muster(g, hood), evil.forecast(g, hood)
    raised = sum(size > feeding.KILLS_TO_RAISE for size in listed.nests.values())
    cost = kills + raised + listed.fresh / 2 + (COST_OF_AN_EMPTY_HOOD if listed.idle else 0)
    # Vampires that reach the streets stand between the scoobies there and everywhere else.
    if _champion(g).place in hood.places:
        cost += listed.fresh
    return cost + COST_OF_A_SPECIAL * len(feeding.specials_in(g, [hood]))


# The scooby's own move and action


def _own_move(g: TownGame, scooby: Scooby) -> Order:
    if scooby.held:
        return order("escape" if scooby.held == "trapped" and not scooby.acted else "done")
    routes = Routes(g, scooby)
    errand = next(_errands(g, scooby, routes), None)
    if errand and _sets_out(g, scooby, routes, errand.place):
        return order("move", place=errand.place)
    if scooby.acted:
        return order("done")
    if errand and errand.place == scooby.place and errand.deed.action != "done":
        return errand.deed
    return _make_do(g, scooby)


def _sets_out(g: TownGame, scooby: Scooby, routes: Routes, place: str) -> bool:
    """With the action still to take, any way will do. Once it is spent, only a safe one."""
    if place == scooby.place or not may_still_move(g, scooby):
        return False
    return not scooby.acted or (_odds(routes, place) > SAFE_ODDS and not foes.hostiles_at(g, place))


def _errands(g: TownGame, scooby: Scooby, routes: Routes) -> Iterator[Errand]:
    """What is worth doing, the best first."""

    def at_any(places: Iterable[str], deed: Order) -> Iterator[Errand]:
        calm = [
            place for place in places if not board.is_deserted(g, place) and not foes.hostiles_at(g, place)
        ]
        if calm:
            yield Errand(max(calm, key=lambda place: (place == scooby.place, _odds(routes, place))), deed)

    good_for, master = g.content.good_for, _master(g)
    if scooby is _champion(g):
        attack = _strike(g, scooby, foes.as_foe(g, master))
        if _should_strike(g, scooby, attack):
            yield Errand(master.place, _fight(attack))
        if not any(weapon.wooden for weapon in combat.weapons(g, scooby)):
            yield from at_any(good_for["armory"], _equip(g, scooby))
        if foes.stat(g, attack.foe, "Obscurity") and not _study(g, scooby):
            yield from at_any(good_for["training"], order("train"))
        if master.place == g.content.hellmouth and len(g.state.living) > 1:
            yield Errand(g.content.hub, order("done"))
    if (
        not moloch.can_bind(g, scooby)
        and research.research_check(g, scooby, g.content.species[moloch.MOLOCH]).total > 1
    ):
        yield from at_any(good_for["research"], order("bind"))
    if study := _study(g, scooby):
        yield from at_any(good_for["research"], study)
    homes = [checks.character(g, friend).home for friend in g.state.living if _study(g, friend)]
    shops = [place for place in (*homes, *g.content.sites) if not board.good_for(g, place, "armory")]
    yield from at_any(shops, _equip(g, scooby))


def _odds(routes: Routes, place: str) -> float:
    return prod(chance for _, chance in routes.hurdles(routes.to(place)))


def _equip(g: TownGame, scooby: Scooby) -> Order:
    return order("equip", use=checks.aids(g, scooby, "Support"))


def _study(g: TownGame, scooby: Scooby) -> Order | None:
    """Research on the Master, if this scooby has dice for it and anything is left to learn."""
    species, cards = g.content.species[MASTER], checks.aids(g, scooby, "Research")
    left = research.weaknesses(g, species, scooby.place, studying=True)
    if not left or not research.research_check(g, scooby, species, cards).total:
        return None
    first = ["Obscurity"] * foes.stat(g, foes.Foe(species), "Obscurity")
    if _champion(g).health < HEALTH_FOR_THE_ASSAULT:
        first.append("Hypnosis")
    wishes = [name for name in (*first, "Prophecy", "Combat") if name in left]
    return order("research", target=MASTER, use=cards, spend=wishes)


def _strike(g: TownGame, scooby: Scooby, foe: foes.Foe) -> Attack:
    """Techniques are saved for the Master."""
    held = [name for name in dict.fromkeys(scooby.abilities) if g.content.abilities[name].is_technique]
    return combat.best_attack(g, scooby, foe, held if foe.name == MASTER else ())


def _kill_odds(attack: Attack) -> float:
    return attack.check.chance(attack.successes_to_kill)


def _should_strike(g: TownGame, scooby: Scooby, attack: Attack) -> bool:
    master, odds = _master(g), _kill_odds(attack)
    if scooby.place == master.place:
        return attack.expected_damage > 0
    if foes.has(g, master, "Hypnosis") and not scooby.immune:
        odds *= hypnosis_check(scooby).chance()
    desperate = board.human_count(g) - board.vampire_count(g) < DESPERATE_GAP
    no_help_coming = not any(_study(g, friend) for friend in g.state.living)
    return (
        odds >= ODDS_TO_STRIKE
        or (odds > 0 and desperate)
        or (odds > ODDS_TO_STRIKE_UNAIDED and no_help_coming)
    )


def _fight(attack: Attack) -> Order:
    return order("fight", target=attack.foe.name, use=list(attack.techniques))


def _make_do(g: TownGame, scooby: Scooby) -> Order:
    """The best use of an action away from any errand."""
    if evasion.threats(g, scooby):
        attacks = [_strike(g, scooby, foe) for foe in combat.targets(g, scooby.place) if foe.hostile]
        attack = max(attacks, key=_kill_odds, default=None)
        if attack and (attack.expected_damage or scooby.spotted):
            return _fight(attack)
    return order("done" if legal.why_not(g, scooby.seat, rest.refresh) else "refresh")
