"""Pathfinder's second edition."""

from rules.games.open_table.action_lines.model import Inflicted, SheetAction, Until
from rules.games.open_table.combat.rulebooks.model import (
    AC,
    ATTACK,
    DC,
    HALF,
    ConditionRule,
    Degree,
    Met,
    Rulebook,
    Shift,
    Verdict,
)

STEP = 10  # Between one degree of success and the next.
_SAVES = ("Fortitude", "Reflex", "Will")
_OFF_GUARD = Shift((AC,), -2, "circumstance")


def _judge(natural: int, total: int, against: int, crits_from: int = 20) -> Verdict:
    margin = total - against
    degree = sum((margin > -STEP, margin >= 0, margin >= STEP)) + (natural == 20) - (natural == 1)
    if degree == Degree.SUCCESS and crits_from <= natural < 20:
        degree += 1  # The keen rune.
    # A natural 20 succeeds unless it misses by 10, and a natural 1 fails unless it beats the number by 10.
    margin += {20: STEP - 1, 1: -STEP}.get(natural, 0)
    return Verdict(Degree(min(max(degree, Degree.FUMBLE), Degree.CRITICAL)), margin)


def _defend(amount: int, met: Met) -> int:
    return max(0, amount + (met.weakness or 0) - (met.resistance or 0))


def _by_value(*to: str) -> ConditionRule:
    return ConditionRule(shifts=(Shift(to, -1, "status", per_value=True),))


RULEBOOK = Rulebook(
    judge_attack=_judge,
    judge_save=_judge,
    critical_doubles="total",
    shares=(2, 1, HALF, 0),
    least_damage=1,
    naturals=(1, 20),
    defend=_defend,
    conditions={
        **dict.fromkeys(("frightened", "sickened"), _by_value(ATTACK, AC, DC, *_SAVES)),
        **dict.fromkeys(
            ("off guard", "flat footed", "grabbed", "restrained", "confused"),
            ConditionRule(shifts=(_OFF_GUARD,)),
        ),
        **dict.fromkeys(
            ("shield raised", "raised shield", "raise shield"),
            ConditionRule(shifts=(Shift((AC,), 2, "circumstance"),)),
        ),
        "clumsy": _by_value(AC, "Reflex"),
        "drained": _by_value("Fortitude"),
        "stupefied": _by_value("Will"),
        "fatigued": ConditionRule(shifts=(Shift((AC, *_SAVES), -1, "status"),)),
        "paralyzed": ConditionRule(shifts=(_OFF_GUARD,), stops_actions=True),
        "petrified": ConditionRule(stops_actions=True),
        "prone": ConditionRule(shifts=(_OFF_GUARD, Shift((ATTACK,), -2, "circumstance"))),
        "unconscious": ConditionRule(
            shifts=(_OFF_GUARD, Shift((AC, "Reflex"), -4, "status")), stops_actions=True
        ),
    },
    bonuses_stack=False,
    saves=_SAVES,
    other_saves={"Con": "Fortitude", "Dex": "Reflex", "Wis": "Will"},
    saves_use_abilities=False,
    attack_penalties=(0, -5, -10),
    agile_penalties=(0, -4, -8),
    actions_a_turn=3,
    common_actions={
        "Raise a Shield": SheetAction(
            inflicts=(Inflicted("Shield Raised", until=Until("start", "user")),), traits=("self",)
        )
    },
)
