"""Writes an action as a line that reads back as the same action."""

from collections.abc import Iterator, Sequence

from rules.games.open_table.action_lines import words
from rules.games.open_table.action_lines.model import Damage, Inflicted, Save, SheetAction
from rules.games.open_table.action_lines.reading import NOTE
from rules.kit import plural


def write(action: SheetAction) -> str:
    notes = [NOTE + "; ".join(action.remarks)] if action.remarks else []
    return ", ".join([*outcome(action), *_details(action), *notes])


def outcome(action: SheetAction) -> Iterator[str]:
    """What is rolled, and what comes of it."""
    if action.uses:
        yield "attacks with " + " + ".join(use.name + _times(use.times) for use in action.uses)
    if action.to_hit:
        yield f"{action.to_hit} to hit"
    elif action.damage or (action.inflicts and action.save):
        yield "always hits"
    if action.damage:
        yield _damage(action.damage)
    yield from (f"inflicts {_inflicted(each)}" for each in action.inflicts)
    if action.save:
        yield from _save(action.save, follows_a_hit=bool(action.to_hit))
    if action.heals:
        yield f"heals {action.heals}"
    if action.temp_hp:
        yield f"grants {action.temp_hp} temp Hp"
    if action.ac_bonus:
        yield f"+{action.ac_bonus} AC"
    if action.halves:
        yield "halves the damage"
    if action.blocks:
        yield f"blocks {action.blocks}"
    if action.times > 1:
        yield f"{action.times} {'attacks' if action.to_hit else 'times'}"


def _times(times: int) -> str:
    return f" x{times}" if times > 1 else ""


def _damage(parts: Sequence[Damage]) -> str:
    def written(damage: Damage) -> str:
        is_clear = damage.kind in words.KINDS or (
            not damage.kind
            and words.has_die(damage.dice)
            and "d20" not in damage.dice
            and "d100" not in damage.dice
        )
        return " ".join(filter(None, (damage.dice, damage.kind, "" if is_clear else "damage")))

    return " plus ".join(map(written, parts))


def _inflicted(inflicted: Inflicted) -> str:
    if until := inflicted.until:
        return f"{inflicted.name} until the {until.edge} of {'its' if until.whose == 'target' else 'your'} next turn"
    return inflicted.name + (f" for {plural(inflicted.rounds, 'round')}" if inflicted.rounds else "")


def _save(save: Save, *, follows_a_hit: bool) -> Iterator[str]:
    head = f"DC {save.dc} {'basic ' if save.on_success == 'basic' else ''}{save.against} save"
    inflicts = [f"inflicts {_inflicted(each)}" for each in save.inflicts]
    if save.damage:
        yield f"{head}{' or' if follows_a_hit else ','} {_damage(save.damage)}"
    elif inflicts and save.inflicts[0].name.split()[0].lower() in words.CONDITIONS:
        yield f"{head} or {inflicts.pop(0).removeprefix('inflicts ')}"
    else:
        yield head
    if save.on_success == "half":
        yield "half"
    yield from inflicts


def _details(action: SheetAction) -> Iterator[str]:
    if area := action.area:
        yield f"{area.feet} ft {area.shape}" + (f" {area.width} ft wide" if area.width != 5 else "")
    if action.reach is not None:
        yield f"reach {action.reach} ft"
    if action.range is not None:
        yield f"range {action.range}{'' if action.long_range is None else f'/{action.long_range}'} ft"
    yield from action.traits
    if action.crits_from < 20:
        yield f"crits on {action.crits_from}-20"
    if action.deadly:
        yield f"deadly d{action.deadly}"
    if action.fatal:
        yield f"fatal d{action.fatal}"
    if action.recharge:
        yield f"recharge {action.recharge}{'-6' if action.recharge < 6 else ''}"
    if action.level is not None:
        yield f"level {action.level}" if action.level else "cantrip"
    yield from (f"costs {cost.words}" for cost in action.costs)
    if upcast := action.upcast:
        per = f"per {upcast.every} levels" if upcast.every > 1 else "per level"
        yield from [f"+{upcast.dice} {per}"] if upcast.dice else []
        yield from (
            [f"+{plural(upcast.times, 'attack' if action.to_hit else 'time')} {per}"] if upcast.times else []
        )
