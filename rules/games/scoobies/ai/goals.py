"""What a stand-in wants to do, and where.

The best fighter finds a stake and closes on the Master, while the rest research him.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.games.scoobies.actions import research
from rules.games.scoobies.content.model import MASTER
from rules.games.scoobies.monsters import moloch
from rules.games.scoobies.monsters.hellmouth import hypnosis_check
from rules.games.scoobies.rules import checks
from rules.games.scoobies.rules.enemies import combat, foes
from rules.games.scoobies.rules.enemies.combat import Attack
from rules.games.scoobies.rules.routes import Routes
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.state import Monster, Scooby, TownGame
from rules.kit import Order, order

HEALTH_FOR_THE_ASSAULT = 7
ODDS_TO_STRIKE = 0.55
ODDS_TO_STRIKE_UNAIDED = 0.3
DESPERATE_GAP = 25


@dataclass(frozen=True, slots=True)
class Goal:
    """Somewhere to be, and the action to take there."""

    place: str
    order: Order


def _master(g: TownGame) -> Monster:
    master = g.state.monster(MASTER)
    assert master
    return master


def best_fighter(g: TownGame) -> Scooby:
    return max(g.state.living, key=lambda scooby: checks.score(g, scooby, "Combat"))


def each_goal(g: TownGame, scooby: Scooby, routes: Routes) -> Iterator[Goal]:
    """What is worth doing, the best first."""

    def at_any(places: Iterable[str], then: Order) -> Iterator[Goal]:
        calm = [
            place for place in places if not board.is_deserted(g, place) and not foes.hostiles_at(g, place)
        ]
        if calm:
            yield Goal(
                max(calm, key=lambda place: (place == scooby.place, chance_to_reach(routes, place))), then
            )

    good_for, master = g.content.good_for, _master(g)
    if scooby is best_fighter(g):
        attack = plan_attack(g, scooby, foes.as_foe(g, master))
        if _should_strike(g, scooby, attack):
            yield Goal(master.place, fight_order(attack))
        if not any(weapon.wooden for weapon in combat.weapons(g, scooby)):
            yield from at_any(good_for["armory"], _equip(g, scooby))
        if foes.stat(g, attack.foe, "Obscurity") and not _study(g, scooby):
            yield from at_any(good_for["training"], order("train"))
        if master.place == g.content.hellmouth and len(g.state.living) > 1:
            yield Goal(g.content.hub, order("done"))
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


def chance_to_reach(routes: Routes, place: str) -> float:
    return routes.chance_along(routes.to(place))


def _equip(g: TownGame, scooby: Scooby) -> Order:
    return order("equip", use=checks.aids(g, scooby, "Support"))


def _study(g: TownGame, scooby: Scooby) -> Order | None:
    """Research on the Master, if this scooby has dice for it and anything is left to learn."""
    species, cards = g.content.species[MASTER], checks.aids(g, scooby, "Research")
    if not research.research_check(g, scooby, species, cards).total:
        return None
    left = research.weaknesses(g, species, scooby.place, studying=True)
    if not left:
        return None
    first = ["Obscurity"] * foes.stat(g, foes.Foe(species), "Obscurity")
    if best_fighter(g).health < HEALTH_FOR_THE_ASSAULT:
        first.append("Hypnosis")
    wishes = [name for name in (*first, "Prophecy", "Combat") if name in left]
    return order("research", target=MASTER, use=cards, spend=wishes)


def plan_attack(g: TownGame, scooby: Scooby, foe: foes.Foe) -> Attack:
    """Techniques are saved for the Master."""
    held = [name for name in dict.fromkeys(scooby.abilities) if g.content.abilities[name].is_technique]
    return combat.best_attack(g, scooby, foe, held if foe.name == MASTER else ())


def kill_odds(attack: Attack) -> float:
    return attack.check.chance(attack.successes_to_kill)


def _should_strike(g: TownGame, scooby: Scooby, attack: Attack) -> bool:
    master, odds = _master(g), kill_odds(attack)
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


def fight_order(attack: Attack) -> Order:
    return order("fight", target=attack.foe.name, use=list(attack.techniques))
