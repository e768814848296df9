"""What `@Name` finds on a sheet, and what that gives a roll."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from rules.games.open_table.rules.sheet import field_names, fields, values
from rules.games.open_table.state import Field
from rules.kit import UserText, typed

_ROLL = re.compile(r"(?:\[roll[^\]]*\])?[-+(0-9x ]*(?:d[0-9%f]|@)", re.IGNORECASE)
_TO_HIT = re.compile(r"(?:Attack(?: Roll)?:|^to hit:?) ?([-+][0-9]{1,3})\b|([-+][0-9]{1,3}) to hit", re.I)
_LISTED = re.compile(
    r"([^\W0-9][^0-9:@+]{0,40}?):? ([-+][0-9]{1,3}|[0-9]{1,3}%?|[0-9]?d[0-9]{1,3}(?:[-+][0-9])?)(?: ?\(.*)?[.,]?"
)


def as_dice(field: Field) -> str | None:
    field = values.as_read_today(field)
    if field.amount is not None:
        bonus = values.bonus_of(field)
        return str(field.amount if bonus is None else bonus)
    if not field.items:
        return None
    # "1d20+5, reach 10 feet" is a roll with a remark.
    first = typed.normalise(field.items[0])
    if _ROLL.match(first):
        return field.items[0]
    if field.layout != "line":
        return None
    if re.fullmatch("[-+][0-9]{1,2}", first) and re.search("[0-9]d[0-9]", "".join(field.items[1:])):
        return str(int(first))  # Dagger: +5, 1d4+3
    attack = _TO_HIT.search(first)
    return str(int(attack[1] or attack[2])) if attack else None


def reference(name: str) -> str:
    return f"@{name}" if name.isalnum() else f"@{{{name}}}"


def check_with(field: Field, name: str) -> str:
    """What a field's bare name stands for: a d20 plus its bonus, a roll under its percentage, or its dice."""
    field, named = values.as_read_today(field), reference(name)
    if fields.is_percentage(field):
        return f"1d100<={named}"
    return f"1d20+{named}" if re.fullmatch("-?[0-9]+", as_dice(field) or "") else named


def _lists(held: Sequence[Field]) -> Iterator[tuple[Field, str]]:
    for field in held:
        kind = field_names.usual(field.name)
        if kind in field_names.LISTS or kind in field_names.ABILITIES or "skills" in kind:
            yield from ((field, part) for item in field.items for part in item.split("; "))


def listed(held: Sequence[Field]) -> list[Field]:
    """The Stealth of `Skills: Stealth +6`, and the Dex Save of `Saving Throws: Dex +5`."""
    read = ((field, _listed(field.name, item)) for field, item in islice(_lists(held), fields.MOST_FIELDS))
    return [replace(each, visibility=field.visibility) for field, each in read if each]


@lru_cache(maxsize=2048)
def _listed(heading: str, item: str) -> Field | None:
    if not (found := _LISTED.fullmatch(typed.normalise(item))):
        return None
    name = f"{heading} {found[1]}" if field_names.is_ability(heading) else found[1]
    is_save = field_names.usual(heading) == "saves" and field_names.is_ability(name)
    return values.read_value(UserText(f"{name} Save" if is_save else name), found[2])


def steps_to_search(held: Sequence[Field]) -> int:
    return fields.steps_to_search(held) + sum(1 for _ in islice(_lists(held), fields.MOST_FIELDS)) // 5


def by_usual_name(held: Sequence[Field], name: str) -> Field | None:
    """A number or roll under this name or one that means the same, on its own line or in a list."""
    if (exact := fields.named(held, name)) and as_dice(exact):
        return exact
    alike = [field for field in fields.alike(held, name) if as_dice(field)]
    alike = alike or fields.alike(listed(held), name)
    # Dex Mod comes before Dexterity, but Experience before XP Bonus.
    wants_bonus = field_names.is_ability(name)
    return min(alike, key=lambda field: field_names.is_bonus(field.name) != wants_bonus, default=None)


def for_roll(held: Sequence[Field], name: str) -> Field | None:
    """As `by_usual_name`, or else the only one that the name is short or a slip for."""
    if found := by_usual_name(held, name):
        return found
    return fields.meant([field for field in held if as_dice(field)], name) or fields.meant(listed(held), name)
