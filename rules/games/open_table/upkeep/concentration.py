"""5e's concentration checks, and the other ways in which it is lost."""

from rules.games.open_table.rules.sheet import hit_points
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.state import Character, TabletopMove
from rules.games.open_table.upkeep import conditions, stats, telling
from rules.games.open_table.upkeep.conditions import CONCENTRATING
from rules.games.open_table.upkeep.keys import EventTopic, RollKey
from rules.kit import Piece, signed, text

LOWEST_DC = 10
_INCAPACITATING = ("Incapacitated", "Paralyzed", "Petrified", "Stunned", "Unconscious", "Dead")


def _is_broken(sheet: Character) -> bool:
    return any(conditions.has(sheet, name) for name in _INCAPACITATING)


def check(t: TabletopMove, sheet: Character, damage: int) -> None:
    held = condition_names.find(sheet, CONCENTRATING)
    if not held or _is_broken(sheet):
        return
    dc, bonus = max(LOWEST_DC, damage // 2), stats.con_save(sheet)
    die = telling.roll(t, sheet, RollKey.CONCENTRATION, "Concentration")
    total = die.total + bonus
    holds = total >= dc
    working = text("{} {} =", die, signed(bonus)) if hit_points.is_public(sheet) else text("{} →", die)
    told: dict[str, Piece] = {"spell": held.spell or "the spell", "total": total, "dc": dc}
    telling.say(
        t,
        sheet,
        text("Concentration: {} **{}** against DC {}, {}.", working, total, dc, "held" if holds else "lost"),
        topic=EventTopic.CONCENTRATION,
        outcome="success" if holds else "failure",
        facts=told,
    )
    if not holds:
        conditions.drop(sheet, CONCENTRATING)
        conditions.stop_concentrating(t, sheet)


def settle(t: TabletopMove) -> None:
    """Ends the spells of those who cannot keep them up, and what is held by a spell that has ended."""
    marked = [sheet for sheet in t.state.sheets if sheet.conditions]
    holders = []
    for sheet in marked:
        if conditions.has(sheet, CONCENTRATING):
            if _is_broken(sheet):
                conditions.stop_concentrating(t, sheet)
            else:
                holders.append(sheet.id)
    for sheet in marked:
        conditions.end(t, sheet, [c for c in sheet.conditions if c.held_by and c.held_by not in holders])
