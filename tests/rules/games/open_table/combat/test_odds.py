"""Every face of every die goes through the resolver, and the damage must be what icepool makes of the rules."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import Die, d

from rules.engine import GM, MoveContext
from rules.engine.chance import Chance, Counters, Forced, FreshChance
from rules.games.open_table.combat.resolving import deeds, plans
from rules.games.open_table.combat.resolving.checks import Asked
from rules.games.open_table.combat.sheets import lines
from tests.rules.games.open_table.combat.fights import Fight


class Scripted(Chance):
    """Stops at the first die that has no face yet."""

    def _fresh_die(self, roll):
        if not self.counters.forced:
            raise FreshChance(roll.sides)
        return super()._fresh_die(roll)


def every_outcome(system, line, orc=(), edge=0):
    fight = Fight(system, mira=[f"Blow: {line}"], orcs=orc)
    g, mira, target = fight.game, fight.sheet("Mira"), fight.sheet("Orc 1")
    held = lines.of(g, GM, mira)
    [deed] = plans.make(g, GM, mira, held, held["blow"]).deeds
    odds, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        t = MoveContext(g, Scripted(Counters("odds", forced=list(map(Forced, faces)))), "s1")
        run = deeds.Run(t, Asked(edge), held=[])
        try:
            if deed.to_hit:
                deeds.attack(run, deed, target, plans.Extra())
            else:
                deeds.saves(run, deed, [target], plans.Extra())
        except FreshChance as fresh:
            [sides] = fresh.args
            waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
            continue
        odds[sum(effect.damage for effect in run.held)] += chance
    return odds


def exactly(die):
    return {amount: Fraction(count, die.denominator()) for amount, count in die.items()}


def degree(face, bonus, dc):
    total = face + bonus
    plain = 3 if total >= dc + 10 else 2 if total >= dc else 1 if total > dc - 10 else 0
    return min(3, plain + 1) if face == 20 else max(0, plain - 1) if face == 1 else plain


@pytest.mark.parametrize(
    ("edge", "d20", "sides"), [(0, d(20), 4), (1, d(20).highest(2, 1), 0), (-1, d(20).lowest(2, 1), 0)]
)
def test_a_fifth_edition_attack(edge, d20, sides):
    weapon = d(sides) if sides else Die([0])
    expected = d20.map(lambda face: weapon + weapon + 3 if face == 20 else weapon + 3 if face >= 10 else 0)
    line = f"+5 to hit, {f'1d{sides}+' if sides else ''}3 slashing"
    assert every_outcome("5e", line, edge=edge) == exactly(expected)


def test_a_fifth_edition_save_against_resisted_fire():
    expected = d(20).map(lambda face: (d(8) // 2 if face + 2 >= 13 else d(8)) // 2)
    orc = ["Dex: 14 (+2)", "Resistances: fire"]
    assert every_outcome("5e", "DC 13 Dex save, 1d8 fire, half", orc) == exactly(expected)


@pytest.mark.parametrize(
    ("bonus", "trait", "critical"),
    [
        (7, ", deadly d4", (d(3) + 1) * 2 + d(4)),
        (6, ", fatal d4", (d(4) + 1) * 2 + d(4)),
        (-8, "", (d(3) + 1) * 2),
        (24, "", (d(3) + 1) * 2),
    ],
)
def test_a_pathfinder_strike(bonus, trait, critical):
    expected = d(20).map(lambda face: (0, 0, d(3) + 1, critical)[degree(face, bonus, 15)])
    assert every_outcome("pf2e", f"{bonus:+} to hit, 1d3+1 piercing{trait}") == exactly(expected)


def test_a_basic_save():
    half = (d(4) // 2).clip(1, None)
    expected = d(20).map(lambda face: (d(4) * 2, d(4), half, 0)[degree(face, 3, 15)])
    assert every_outcome("pf2e", "DC 15 basic Reflex save, 1d4 fire", ["Reflex: +3"]) == exactly(expected)
