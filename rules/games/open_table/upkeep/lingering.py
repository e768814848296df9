"""What Pathfinder does at the end of a turn: persistent damage, and fear that fades."""

import re
from collections.abc import Callable

from rules.games.open_table.keys import EventTopic as TableTopic
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.state import Character, Condition, TabletopGame, TabletopMove
from rules.games.open_table.upkeep import conditions, health, telling
from rules.games.open_table.upkeep.keys import EventTopic, RollKey
from rules.kit import Piece, join, signed, text

# What a sheet's resistances leave of so much damage of a kind.
Defend = Callable[[TabletopGame, Character, str, int], int]

FLAT_DC = 15
_AMOUNT = re.compile(r"\b(?:([1-9][0-9]?)?d([1-9][0-9]?|100)(?: ?([-+]) ?([0-9]{1,3}))?|([0-9]{1,3}))\b")


def end_turn(t: TabletopMove, sheet: Character, defend: Defend) -> None:
    for each in list(sheet.conditions):
        amount = "persistent" in condition_names.words(each.name) and _AMOUNT.search(each.name.casefold())
        if amount and not conditions.is_dead(sheet):
            _persist(t, sheet, each, amount, defend)
    fear = condition_names.find(sheet, "Frightened")
    if not fear or conditions.is_dead(sheet):
        return
    if (was := condition_names.value(fear.name)) <= 1:
        conditions.end(t, sheet, [fear])
        return
    conditions.set_value(sheet, "Frightened", was - 1)
    told: dict[str, Piece] = {"condition": fear.name, "few": sheet.name, "lasting": f", down from {was}"}
    telling.say(t, sheet, f"Frightened {was} → {was - 1}.", topic=TableTopic.CONDITION_ADDED, facts=told)


def _persist(
    t: TabletopMove, sheet: Character, condition: Condition, amount: re.Match[str], defend: Defend
) -> None:
    count, sides, sign, bonus, flat = amount.groups()
    damage = int(flat or f"{sign or ''}{bonus or 0}")
    working: Piece = ""
    if sides:
        dice = telling.roll(t, sheet, RollKey.PERSISTENT_DAMAGE, condition.name, int(count or 1), int(sides))
        working = text("{}{} = ", dice, f" {signed(damage)}" if damage else "")
        damage = max(0, damage + dice.total)
    kind = " ".join(word for word in condition_names.words(condition.name) if word.isalpha())
    if (dealt := defend(t, sheet, kind, damage)) != damage:
        working, damage = text("{}{}, which defences make ", working, damage), dealt
    left = health.told(sheet, health.harm(t, sheet, damage))
    result = join([text("**{}** damage", damage), *([left] if str(left) else [])], " · ")
    line = text("{}: {}{}.", condition.name, working, result)
    if not conditions.is_dead(sheet):
        die = telling.roll(t, sheet, RollKey.PERSISTENT_CHECK, "Flat check")
        verdict = "ends" if die.total >= FLAT_DC else "goes on"
        line = text("{} Flat check {} against DC {}: it {}.", line, die, FLAT_DC, verdict)
        result = text("{}. It {}", result, verdict)
        if die.total >= FLAT_DC:
            sheet.conditions.remove(condition)
    telling.say(
        t,
        sheet,
        line,
        topic=EventTopic.PERSISTENT_DAMAGE,
        facts={"condition": condition.name, "result": result},
    )
    health.announce(t)
