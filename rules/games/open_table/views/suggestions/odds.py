"""What an action is likely to do, as far as the seat's own view tells."""

import re
from collections.abc import Sequence

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.combat import rulebooks
from rules.games.open_table.combat.resolving import checks
from rules.games.open_table.combat.resolving.plans import Deed
from rules.games.open_table.combat.rulebooks.model import Degree
from rules.games.open_table.combat.sheets.standing import Reason
from rules.games.open_table.state import Character, TabletopGame

FACES = range(1, 21)
_TERM = re.compile(r"(-?)\(?(?:([0-9]*)d([0-9]+)\w*|([0-9]+))")


def mean(dice: str) -> float:
    """Near enough to rank actions by: it ignores rerolls and dropped dice."""
    return sum(
        (-1 if sign else 1) * (int(count or 1) * (int(sides) + 1) / 2 if sides else int(flat))
        for sign, count, sides, flat in _TERM.findall(dice)
    )


def power(deeds: Sequence[Deed]) -> float:
    """Their mean damage to one foe, against a middling AC or save."""

    def lands(deed: Deed) -> float:
        return min(0.95, max(0.05, 0.4 + mean(deed.to_hit.words) / 20)) if deed.to_hit else 1

    def failing(deed: Deed) -> float:
        share = 0.5 if deed.action.save and deed.action.save.on_success == "none" else 0.75
        return share * sum(mean(each.dice.words) for each in deed.save_damage)

    return sum(lands(d) * (sum(mean(each.dice.words) for each in d.damage) + failing(d)) for d in deeds)


def _with_edge(chance: float, edges: Sequence[Reason]) -> float:
    signs = {edge > 0 for _, edge in edges}
    return chance if len(signs) != 1 else 1 - (1 - chance) ** 2 if True in signs else chance**2


def to_hit(g: TabletopGame, deed: Deed, target: Character, *, closes_in: bool = False) -> float | None:
    """Of its next attack. None if the AC is hidden, or the bonus has dice in it."""
    book, user, action = rulebooks.of(g), deed.user, deed.action
    feet = (action.reach or checks.CLOSE) if closes_in else measuring.feet_between(g, user, target)
    on = checks.bearing(g, deed, target, user.fight.attacks if user.fight else 0, feet)
    if not on.ac or not deed.to_hit or (bonus := deed.to_hit.constant) is None:
        return None
    bonus += sum(amount for _, amount in on.shifts)
    verdicts = (book.judge_attack(face, face + bonus, on.ac.amount, action.crits_from) for face in FACES)
    return _with_edge(sum(verdict.degree >= Degree.SUCCESS for verdict in verdicts) / len(FACES), on.edges)
