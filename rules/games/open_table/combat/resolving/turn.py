"""Shares one command's attacks out among its targets, and carries them out."""

from collections.abc import Sequence

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.combat import rounds
from rules.games.open_table.combat.resolving import deeds, telling
from rules.games.open_table.combat.resolving.deeds import Run
from rules.games.open_table.combat.resolving.plans import Deed, Plan
from rules.games.open_table.combat.sheets import costs, lines
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character
from rules.games.open_table.upkeep import conditions, health
from rules.kit import Refusal, Text, UserText, join, text

MOST_STEPS = 4000  # Of a command's budget, were every attack a critical hit.


def attacks_each(plan: Plan) -> bool:
    """A single attack is made at each target that is named."""
    return len(plan.deeds) == 1 and plan.deeds[0].to_hit is not None


def check_size(plans: Sequence[Plan], targets: int) -> None:
    steps = 0
    for plan in plans:
        repeats = max(targets, 1) if attacks_each(plan) and not plans[1:] else 1
        steps += sum(deed.steps * repeats + (0 if deed.to_hit else 4 * targets) for deed in plan.deeds)
    if steps > MOST_STEPS:
        raise Refusal("That is too many dice for one command. Name fewer in who or targets, and repeat it.")


class Aim:
    """Whom the attacks are for. Once a target falls, they move on to the next that stands."""

    def __init__(self, targets: Sequence[Character]) -> None:
        self.targets = targets
        # Only when nobody else is named are the dying attacked.
        self._spares_fallen = not all(map(health.is_down, targets))

    def is_open(self, sheet: Character) -> bool:
        return not (health.is_down(sheet) if self._spares_fallen else conditions.is_dead(sheet))

    def at(self, place: int) -> Character | None:
        count = len(self.targets)
        in_turn = (self.targets[(place + step) % count] for step in range(count))
        return next(filter(self.is_open, in_turn), None)


def carry_out(run: Run, plan: Plan, aim: Aim, place: int | None = None) -> None:
    """One of a group has a `place`, and starts with the target in the same place."""
    t, user, action = run.t, plan.user, plan.line.action
    first = plan.deeds[0]
    if aim.targets and first.to_hit and not aim.at(0):
        telling.note(t, text("{} has nobody left to attack", user.name), user.id)
        return
    if "concentration" in action.traits:
        conditions.concentrate(t, user, plan.line.name)
    rounds.count_use(t, user, plan.line)
    if attacks_each(plan) and place is None and aim.targets:
        for target in filter(aim.is_open, aim.targets):
            _perform(run, plan, first, [target])
    elif len(plan.deeds) == 1 and not first.to_hit and (place is None or action.area):
        _perform(run, plan, first, aim.targets)
    elif not (action.uses or first.to_hit or first.dc):
        _darts(run, plan, aim, place or 0)
    else:
        _one_by_one(run, plan, aim, place or 0)
    costs.pay(t, user, plan.price)
    _tell_remarks(run, plan)
    if plan.price.above and not action.upcast and (first.damage or first.save_damage or first.heals):
        t.notice(
            t.actor,
            "{}'s line gains nothing from a higher slot. If it should, add words such as: +1d6 per level",
            plan.line.name,
        )


def _one_by_one(run: Run, plan: Plan, aim: Aim, place: int) -> None:
    spreads = lines.is_spell(plan.line.action)
    for number, deed in enumerate(plan.deeds):
        target = aim.at(place + number * spreads)
        if aim.targets and not target:
            telling.note(run.t, text("{} has nobody left to attack", plan.user.name), plan.user.id)
            return
        is_wide = deed.action.area and not deed.to_hit
        _perform(run, plan, deed, aim.targets if is_wide or not target else [target])


def _darts(run: Run, plan: Plan, aim: Aim, place: int) -> None:
    """They strike together, so they are dealt out before any lands."""
    is_harmful = lines.is_harmful(plan.line.action)
    targets = [sheet for sheet in aim.targets if not is_harmful or aim.is_open(sheet)]
    dealt = [targets[(place + number) % len(targets)] for number in range(len(plan.deeds))] if targets else []
    for target in {sheet.id: sheet for sheet in dealt}.values():
        deeds.certain(run, plan.deeds[0], [target], plan.extra, sum(sheet is target for sheet in dealt))
    if not dealt:
        deeds.certain(run, plan.deeds[0], [], plan.extra, len(plan.deeds))


def _perform(run: Run, plan: Plan, deed: Deed, named: Sequence[Character]) -> None:
    living = (sheet for sheet in named if not (conditions.is_dead(sheet) and lines.is_harmful(deed.action)))
    targets = list({sheet.id: sheet for sheet in living}.values())
    if deed.to_hit:
        deeds.attack(run, deed, targets[0] if targets else None, plan.extra)
    elif deed.dc:
        deeds.saves(run, deed, targets, plan.extra)
    else:
        deeds.certain(run, deed, targets, plan.extra)
    for target in targets:
        warning = measuring.reach_warning(run.t, deed.user, target, deed.action)
        if warning and warning not in run.warned:
            run.warned.append(warning)
            telling.note(
                run.t, text("⚠️ {}", Text(warning.form.removesuffix("."), warning.args)), deed.user.id
            )


def _tell_remarks(run: Run, plan: Plan) -> None:
    """What the line leaves to people goes to the table, or for a private line to whoever may read it."""
    landed = [deed for deed in run.landed if deed.user is plan.user]
    remarks = [each for deed in landed for each in deed.action.remarks if each not in run.remarked]
    if remarks := list(dict.fromkeys(remarks)):
        run.remarked += remarks
        words = text("{}: {}", plan.line.name, join(map(UserText, remarks), "; "))
        if plan.line.is_public:
            telling.note(run.t, words, plan.user.id)
        elif people.knows(run.t.actor, plan.user):
            run.t.notice(run.t.actor, "For you to rule on. {}", words)
