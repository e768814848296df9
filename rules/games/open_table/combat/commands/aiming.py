"""Whom a use is for: those named, those that an area catches, or whoever is the obvious one."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.combat.resolving import turn
from rules.games.open_table.combat.resolving.plans import Plan
from rules.games.open_table.combat.resolving.turn import Aim
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame
from rules.games.open_table.upkeep import conditions, health
from rules.kit import Refusal, SeatId

Known = dict[str, list[Character]]


class Pointless(Refusal):
    """It rests on who has fallen, which an override can change. A replay says so, and goes on."""


@dataclass(frozen=True, slots=True)
class Aimed:
    plan: Plan
    aim: Aim
    spot: str | None = None  # The cell or token that its area is laid on.


def obvious(g: TabletopGame, seat: SeatId, user: Character, line: Line) -> list[Character]:
    """With nobody named: those around the user, the user, or the only foe that stands."""
    action = line.action
    if action.area and action.area.shape == "emanation" and measuring.is_on_map(g, user):
        return measuring.caught(g, user, action.area, "")
    if not lines.is_harmful(action) and (not action.inflicts or "self" in action.traits):
        return [user]
    others = (sheet for sheet in people.in_sight(g, seat) if sheet.is_of_party != user.is_of_party)
    foes = [sheet for sheet in others if people.in_play(sheet) and not health.is_down(sheet)]
    return foes if len(foes) == 1 else []


def _spot(g: TabletopGame, plan: Plan, named: Sequence[str], known: Known) -> str | None:
    """Several names, or a map that lacks either token, leave it a list of targets."""
    area, cells = plan.line.action.area, [name for name in named if name not in known]
    if cells and not area:
        raise Refusal(
            f"{plan.line.name} has no area to aim at {cells[0]}. "
            "Name who it is for, or give its line a shape, such as 15 ft cone."
        )
    if cells and named[1:]:
        raise Refusal("Give one cell to aim at, or else the names of those that it catches.")
    if cells:
        return cells[0]
    if not area or not measuring.is_on_map(g, plan.user):
        return None
    if not named or area.shape == "emanation":
        return "" if not named and area.shape == "emanation" else None
    first, *others = (sheet for name in named for sheet in known[name])
    return first.name if not others and measuring.feet_between(g, plan.user, first) else None


def _listed(plans: Sequence[Plan], named: Sequence[str], known: Known) -> list[Character]:
    action, found = plans[0].line.action, list[Character]()
    # One blow at "Goblin" is for one of them.
    is_one_blow = turn.attacks_each(plans[0]) and not plans[1:] and not action.area
    for sheets in (known[name] for name in named if name in known):
        living = [sheet for sheet in sheets if not conditions.is_dead(sheet)] or sheets
        if lines.is_harmful(action):  # A group's name is not meant to take in the attackers.
            living = [sheet for sheet in living if all(sheet is not plan.user for plan in plans)] or living
        found += [min(living, key=health.is_down)] if is_one_blow else living
    living = [sheet for sheet in found if not conditions.is_dead(sheet)]
    if found and not living and (lines.is_harmful(action) or action.heals):
        raise Pointless(f"{people.names(found)} {'are' if found[1:] else 'is'} dead. Pick another target.")
    return living or found


def aimed(g: TabletopGame, seat: SeatId, plans: Sequence[Plan], named: Sequence[str]) -> list[Aimed]:
    known = people.targets(people.in_sight(g, seat))
    shared, found = Aim(_listed(plans, named, known)), []
    for plan in plans:
        area, spot = plan.line.action.area, _spot(g, plan, named, known)
        if area and spot is not None:
            found.append(Aimed(plan, Aim(measuring.caught(g, plan.user, area, spot)), spot))
        else:
            found.append(Aimed(plan, shared if named else Aim(obvious(g, seat, plan.user, plan.line))))
    turn.check_size(plans, max(len(each.aim.targets) for each in found))
    return found
