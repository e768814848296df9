"""A sheet's AC and saves, and what its conditions do to a roll."""

import re
from dataclasses import dataclass

from rules.games.open_table.combat.rulebooks.model import AC, ConditionRule, Rulebook, Shift
from rules.games.open_table.rules.sheet import abilities, field_names, fields, lookup
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.state import Character
from rules.kit import Piece, UserText, typed

_AC_BONUS = re.compile(r"([-+][0-9]{1,2}) ?AC\b|\bAC ?([-+][0-9]{1,2})", re.IGNORECASE)
_WHOLE = re.compile(r"[-+]?[0-9]{1,12}")

Reason = tuple[Piece, int]  # An edge or an amount, and what gives it.


@dataclass(frozen=True, slots=True)
class Held:
    name: UserText
    rule: ConditionRule
    value: int


@dataclass(frozen=True, slots=True)
class Number:
    amount: int
    is_public: bool


def conditions(book: Rulebook, sheet: Character) -> list[Held]:
    """Those that have a rule now. One such as `+2 AC` has the same rule at any table."""
    found = []
    for condition in sheet.conditions:
        words, value = condition_names.words(condition.name), condition_names.value(condition.name)
        rule = book.conditions.get(" ".join(words[:2])) or book.conditions.get("".join(words[:1]))
        if rule and value >= rule.from_value:
            found.append(Held(condition.name, rule, value))
        elif bonus := _AC_BONUS.search(typed.normalise(condition.name)):
            shift = Shift((AC,), int(bonus[1] or bonus[2]), "circumstance")
            found.append(Held(condition.name, ConditionRule(shifts=(shift,)), 1))
    is_stopped = any(held.rule.stops_actions for held in found)
    return [held for held in found if not (is_stopped and held.rule.needs_actions)]


def edges(book: Rulebook, sheet: Character, on: str) -> list[Reason]:
    return [(held.name, held.rule.edges[on]) for held in conditions(book, sheet) if on in held.rule.edges]


def shifts(book: Rulebook, sheet: Character, to: str) -> list[Reason]:
    best: dict[object, Reason] = {}
    for held in conditions(book, sheet):
        for shift in (shift for shift in held.rule.shifts if to in shift.to):
            amount = shift.amount * (held.value if shift.per_value else 1)
            slot = held.name if book.bonuses_stack else (shift.kind, amount > 0)
            if abs(amount) > abs(best.get(slot, ("", 0))[1]):
                best[slot] = held.name, amount
    return list(best.values())


def number(sheet: Character, name: str) -> Number | None:
    field = lookup.by_usual_name(sheet.fields, name)
    if not field or not (dice := lookup.as_dice(field)):
        return None
    # A save may be written as its roll.
    if not _WHOLE.fullmatch(dice := re.sub(r"^1?d20(?=[-+])", "", dice.replace(" ", ""))):
        return None
    return Number(int(dice), field.visibility == "public")


def save_name(book: Rulebook, against: str) -> str:
    return book.other_saves.get(against, against)


def save_bonus(book: Rulebook, sheet: Character, save: str) -> Number | None:
    if not field_names.is_ability(save):
        return number(sheet, save)
    if (own := number(sheet, f"{save} Save")) or not book.saves_use_abilities:
        return own
    field = lookup.by_usual_name(sheet.fields, save)
    if not field or (bonus := abilities.bonus(field)) is None:
        return None
    return Number(bonus, field.visibility == "public")


def has_trait(sheet: Character, trait: str) -> bool:
    listed = (item for field in fields.alike(sheet.fields, "Traits") for item in field.items)
    names = (field.name for field in sheet.fields)
    return any(each.casefold().startswith(trait.casefold()) for each in (*listed, *names))
