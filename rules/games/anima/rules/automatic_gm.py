"""The automatic GM: what it buys, and how it plays a foe."""

import math

from rules.games.anima.content.charts import HOUSE, PLAY, PRICES, TIERS
from rules.games.anima.content.model import Power
from rules.games.anima.keys import DrawKey
from rules.games.anima.rules import budget, foes, roster
from rules.games.anima.rules.combat import maneuvers, powers, strikes, turns
from rules.games.anima.state import Fighter, Foe, StoryGame, StoryMove


def buy_foes(t: StoryMove, *, finale: bool) -> None:
    story = t.state
    keeps = 0 if finale else story.points - math.ceil(story.points / HOUSE.early_share)
    factions = t.content.factions
    faction = t.pick([name for name in factions if factions[name].common] or list(factions), DrawKey.FACTION)
    if story.points <= keeps:
        foes.buy_foe(t, faction, min(TIERS), free=True)
    while len(story.waiting_foes) < len(story.heroes) and story.points - keeps >= min(TIERS):
        foe = foes.buy_foe(t, faction, max(cost for cost in TIERS if cost <= story.points - keeps))
        _add_common_power(t, foe, keeps)
    while sum(_add_common_power(t, foe, keeps) for foe in story.waiting_foes):
        pass
    if finale:
        _add_boss_powers(t, max(story.waiting_foes, key=lambda foe: foe.cost))


def _add_common_power(t: StoryMove, foe: Foe, keeps: int) -> bool:
    wanted = [name for name in foes.price_list(t, foe.faction).common if name not in foe.powers]
    if not wanted or t.state.points - keeps < PRICES.common:
        return False
    foes.buy_power(t, foe, t.content.powers[t.pick(wanted, DrawKey.POWER)])
    return True


def _add_boss_powers(t: StoryMove, foe: Foe) -> None:
    bills = [
        (power, foes.power_bill(t, foe.faction, power))
        for power in t.content.powers.values()
        if power.is_boss
    ]
    for power, bill in sorted(bills, key=lambda priced: -priced[1].tokens):
        if budget.can_pay(t.state, [bill]):
            foes.buy_power(t, foe, power)


def play_foe(t: StoryMove, foe: Foe) -> None:
    target = t.pick(roster.enemies(t, foe), DrawKey.TARGET)
    if not foe.actions_taken:
        turns.take_action(t, foe)
        _act(t, foe, target)
    if turns.can_act_again(t, foe) and (left := roster.enemies(t, foe)):
        target = target if target in left else t.pick(left, DrawKey.TARGET)
        if _is_ready(t, foe, target):
            turns.take_action(t, foe)
            _strike(t, foe, target)
    foe.done = True


def _act(t: StoryMove, foe: Foe, target: Fighter) -> None:
    usable = [(power, on) for power in powers.usable(t, foe) for on in _aims(t, foe, power, target)]
    if boss := next((use for use in usable if use[0].is_boss), None):
        powers.use(t, foe, *boss)
    elif _is_ready(t, foe, target):
        _strike(t, foe, target)
    elif usable:
        powers.use(t, foe, *usable[0])
    elif foe.action:
        skill = next((skill for skill in foe.skills if not skill.marked), foe.skills[0])
        maneuvers.maneuver(t, foe, skill, maneuvers.most_dice(foe))
    else:
        maneuvers.catch_breath(t, foe)


def _aims(g: StoryGame, foe: Foe, power: Power, target: Fighter) -> list[Fighter | None]:
    """On whom the foe would use a power, if at all. None is every enemy."""
    if power.effect in powers.ON_ALL_ENEMIES:
        ready = foe.strike >= HOUSE.blast_dice if power.effect == "blast" else not foe.drained
        return [None] if ready else []
    return [fighter for fighter in powers.targets(g, foe, power) if fighter is target or fighter is foe]


def _is_ready(g: StoryGame, foe: Foe, target: Fighter) -> bool:
    return foe.strike >= min(PLAY.strike_dice, 2 * strikes.own_defence(g, target))


def _strike(t: StoryMove, foe: Foe, target: Fighter) -> None:
    attack = next(iter(strikes.attacks(t, foe)), None)
    force = strikes.most_force(t, foe, attack)
    strikes.strike(t, strikes.Plan(foe, [target], roster.strike_dice(t, foe), attack, force))
