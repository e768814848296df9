"""D&D's fifth edition, as in its System Reference Document 5.1."""

from dataclasses import replace

from rules.games.open_table.action_lines.model import Inflicted, SheetAction, Until
from rules.games.open_table.combat.rulebooks.model import (
    ADVANTAGE,
    ALWAYS,
    ATTACK,
    DISADVANTAGE,
    FAR,
    NEAR,
    ConditionRule,
    Degree,
    Met,
    Rulebook,
    Verdict,
)

_SAVES = Rulebook().saves
_EXPOSED = {NEAR: ADVANTAGE, FAR: ADVANTAGE}
_ELUSIVE = {NEAR: DISADVANTAGE, FAR: DISADVANTAGE}
_HAMPERED = {ATTACK: DISADVANTAGE}
_HELPLESS = ConditionRule(edges=_EXPOSED, fails=("Str", "Dex"), stops_actions=True)


def _judge_attack(natural: int, total: int, ac: int, crits_from: int) -> Verdict:
    if natural == 1:
        return Verdict(Degree.FUMBLE, -ALWAYS)
    if natural >= crits_from:
        return Verdict(Degree.CRITICAL, ALWAYS)
    return Verdict(Degree.SUCCESS if total >= ac else Degree.FAILURE, total - ac)


def _defend(amount: int, met: Met) -> int:
    amount = amount if met.resistance is None else amount // 2
    return amount if met.weakness is None else amount * 2


RULEBOOK = Rulebook(
    judge_attack=_judge_attack,
    naturals=(1, 20),
    defend=_defend,
    conditions={
        "blinded": ConditionRule(edges=_HAMPERED | _EXPOSED),
        "dodging": ConditionRule(edges=_ELUSIVE | {"Dex": ADVANTAGE}, needs_actions=True),
        "exhaustion": ConditionRule(edges=dict.fromkeys((ATTACK, *_SAVES), DISADVANTAGE), from_value=3),
        "frightened": ConditionRule(edges=_HAMPERED),
        "incapacitated": ConditionRule(stops_actions=True),
        "invisible": ConditionRule(edges=_ELUSIVE | {ATTACK: ADVANTAGE}),
        "paralyzed": replace(_HELPLESS, critical_from_near=True),
        "petrified": replace(_HELPLESS, resists_all=True),
        "poisoned": ConditionRule(edges=_HAMPERED),
        "prone": ConditionRule(edges=_HAMPERED | {NEAR: ADVANTAGE, FAR: DISADVANTAGE}),
        "restrained": ConditionRule(edges=_HAMPERED | _EXPOSED | {"Dex": DISADVANTAGE}),
        "stunned": _HELPLESS,
        "unconscious": replace(_HELPLESS, critical_from_near=True),
    },
    other_saves={"Fortitude": "Con", "Reflex": "Dex", "Will": "Wis"},
    magic_resistance=True,
    long_range_edge=DISADVANTAGE,
    actions_a_turn=1,
    common_actions={
        "Dodge": SheetAction(inflicts=(Inflicted("Dodging", until=Until("start", "user")),), traits=("self",))
    },
)
