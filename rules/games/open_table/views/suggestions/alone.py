"""The turns to suggest for one hero or monster."""

from collections.abc import Iterator, Sequence

from rules.games.open_table.action_lines import writing
from rules.games.open_table.battle_map import measuring
from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import sheet_actions
from rules.games.open_table.state import Character
from rules.games.open_table.views.suggestions import attacks, fighters, odds, places
from rules.games.open_table.views.suggestions.attacks import Attack, Blast
from rules.games.open_table.views.suggestions.fighters import Fighter
from rules.kit import Description, Order, Plan
from rules.kit.odds import percent


def plan(
    orders: Sequence[Order], icon: str, title: str, purpose: str, chance: str = "", *, ends_turn: bool = True
) -> Plan:
    described = Description(
        title, purpose if ends_turn else f"{purpose} Your turn goes on.".strip(), chance, "", icon=icon
    )
    return Plan(title, orders, lambda: described, ends_turn=ends_turn)


def what_it_does(line: Line) -> str:
    action = line.action
    said = ", ".join([*writing.outcome(action), *(f"costs {cost.words}" for cost in action.costs)])
    return f"{said[:1].upper()}{said[1:]}."


def turns(fighter: Fighter) -> Iterator[Plan]:
    """Best first. They are made lazily, since only three are shown."""
    foes = fighter.foes
    if not measuring.is_on_map(fighter.g, fighter.sheet) and not fighter.sheet.is_npc:
        foes = sorted(foes, key=fighters.by_health)
    if not fighter.actions_left:
        yield from _healing(fighter, "down", only_bonus=True)
        bonus = attacks.best(fighter, attacks.ranked(fighter, free=True, bonus=True), foes, set())
        yield from [attack_plan(bonus)] if bonus and bonus.line else []
        return
    yield from _healing(fighter, "down")
    free = attacks.ranked(fighter, free=True)
    usual, blast = attacks.best(fighter, free, foes, set()), attacks.best_blast(fighter)
    # What costs a slot is the player's to choose, so the free attack comes first.
    yield from [blast_plan(blast)] if blast and not blast.line.action.costs else []
    if usual:
        yield attack_plan(usual)
        yield from _with_extra_damage(usual)
    yield from [blast_plan(blast)] if blast and blast.line.action.costs else []
    yield from _healing(fighter, "bloodied")
    paid = attacks.best(fighter, attacks.ranked(fighter, free=False), foes, set())
    yield from [attack_plan(paid)] if paid and paid.line else []
    if usual and usual.line:
        ways = [line for line in free if line is not usual.line and not _is_part(line, usual)]
        if (other := attacks.best(fighter, ways, foes, set())) and other.line:
            yield attack_plan(other)
        others = [foe for foe in foes if foe is not usual.targets[0]]
        while (other := attacks.best(fighter, free, others, set())) and other.line:
            yield attack_plan(other)
            others = [foe for foe in others if foe is not other.targets[0]]


def _is_part(line: Line, attack: Attack) -> bool:
    return any(use.name == line.name for use in (attack.line.action.uses if attack.line else ()))


def attack_plan(attack: Attack, extra: Line | None = None) -> Plan:
    fighter, line, walk, target = attack.fighter, attack.line, attack.walk, attack.targets[0]
    orders = [walk.order(fighter)] if walk else []
    if not line:
        assert walk
        purpose = f"{walk.feet} ft, to {cells.name(walk.to)}. No foe can be reached this turn."
        return plan(orders, "👣", f"Move toward {target.name}", purpose)
    deeds = fighter.ready(line).deeds
    # A weapon's later blows move on once the target falls. Rays and single blows would be shared out.
    goes_on = (deeds[1:] or attack.times > 1) and deeds[0].to_hit and not lines.is_spell(line.action)
    targets = attack.targets[: 2 if goes_on else 1]
    orders.append(fighters.use([fighter], line.name, targets, attack.times, extra.name if extra else None))
    title = f"{line.name}{f' ×{attack.times}' if attack.times > 1 else ''} at {target.name}"
    title += f", with {extra.name}" if extra else ""
    purpose = f"First move {walk.feet} ft, to {cells.name(walk.to)}. " if walk else ""
    purpose += what_it_does(line) + (" Only if it applies, which the bot does not check." if extra else "")
    chance = (
        ""
        if (hits := attack.chance) is None
        else f"{percent(hits)} to hit{' at first' if attack.times > 1 else ''}."
    )
    return plan(
        orders, "⚔️" if lines.is_melee(deeds[0].action) and deeds[0].to_hit else "🎯", title, purpose, chance
    )


def _with_extra_damage(attack: Attack) -> Iterator[Plan]:
    free = (line for line in attack.fighter.held.values() if attacks.is_free(line.action))
    extra = next(
        (line for line in free if sheet_actions.is_add_on(line.name) and lines.is_extra_damage(line.action)),
        None,
    )
    if extra and attack.line and attack.line.action.to_hit and attack.line.action.damage:
        yield attack_plan(attack, extra)


def blast_order(blast: Blast) -> Order:
    return fighters.use([blast.fighter], blast.line.name, blast.cell or blast.caught)


def blast_plan(blast: Blast) -> Plan:
    caught = people.names(blast.caught)
    aim = (
        f"Aimed at {blast.cell}, it catches no friend."
        if blast.cell
        else "With no map, that is a guess at whom it catches."
    )
    return plan([blast_order(blast)], "💥", f"{blast.line.name} at {caught}", what_it_does(blast.line), aim)


def _healing(fighter: Fighter, state: str, *, only_bonus: bool = False) -> Iterator[Plan]:
    def is_so(friend: Character) -> bool:
        return fighters.has_fallen(friend) if state == "down" else friend.health == state

    ways = [line for line in fighter.usable if line.action.heals and not lines.is_harmful(line.action)]
    ways.sort(key=lambda line: ("bonus action" not in line.action.traits, -odds.mean(line.action.heals)))
    for line in ways:
        action, is_bonus = line.action, "bonus action" in line.action.traits
        friends = [
            f for f in fighter.friends if is_so(f) and ("self" not in action.traits or f is fighter.sheet)
        ]
        near = places.in_reach(fighter, action, friends)
        walk = None if near else places.walk(fighter, 1, friends, set())
        friend = near[0] if near else walk.target if walk and walk.arrives else None
        if friend and (is_bonus or not only_bonus):
            orders = [walk.order(fighter)] if walk else []
            orders.append(fighters.use([fighter], line.name, [] if "self" in action.traits else [friend]))
            purpose = f"First move {walk.feet} ft, to {cells.name(walk.to)}. " if walk else ""
            title = f"{line.name} on {friend.name}, who is {state}"
            has_more = fighter.actions_left > (0 if is_bonus else 1)
            yield plan(orders, "💚", title, purpose + what_it_does(line), ends_turn=not has_more)
            return
