"""Refuses an edit that would go through, but not as it was meant."""

import re
from collections.abc import Sequence

from rules.games.open_table.rules.edits.changes import Change
from rules.games.open_table.rules.sheet import field_names, fields, values
from rules.games.open_table.state import Field
from rules.kit import Refusal, quote, typed

_UNITS = """
second sec; minute min; hour hr h; day; week wk; month; year yr; round; turn; watch;
ml; cl; l liter litre; pint; quart; gallon gal; mg; gram; kg kilo; oz ounce; lb pound; ton tonne;
mm; cm; m meter metre; km; inch inche; ft foot feet; yd yard; mile mi; sq square
"""
_USUAL_UNIT = {name: group.split()[0] for group in _UNITS.split(";") for name in group.split()}
_VERB = re.compile(
    r"(?:i )?(?:takes?|took|suffers?|loses?|lost|gains?|spends?|spent|pays?|paid|uses?|add|remove|subtract"
    r"|deduct|restore|regains?|recover|gets?|gives?|earns?|plus|minus|(heal(?:s|ed)?))",
    re.IGNORECASE,
)


def check(line: str, wanted: Sequence[Change], known: Sequence[Field]) -> None:
    numbers = [field for field in known if field.amount is not None]
    for change in wanted:
        if change.how in "+-":
            _check_is_one_change(change, known)
            _check_amount(change, known)
        elif change.how == ":" and not re.search("[:=：]", line):
            _check_new_value(change, numbers)


def _check_is_one_change(change: Change, known: Sequence[Field]) -> None:
    value = typed.normalise(change.value)
    numbers = [field for field in known if field.amount is not None]
    for word in re.findall(r" ([^\W0-9]+) ?[-+] ?[0-9]", value):
        if other := fields.named(numbers, word):
            way = f"Put a comma before {other.name}" if change.is_amount else "Put the numbers first"
            raise Refusal(f"{way}, as in Hp -2, Gold +5, Loot + rope")
    for found in re.finditer(r"[,;] ?(?:([^,;]+?) )?[-+] ?[^\W0-9][^,;]*", value):
        if not change.is_amount and (not found[1] or fields.named(known, found[1])):
            raise Refusal(
                f"{quote(found[0].lstrip(',; '))} is a second change. Send it by itself, after its field's name."
            )


def _check_amount(change: Change, known: Sequence[Field]) -> None:
    old = fields.named(known, change.name) or next(iter(fields.alike(known, change.name)), None)
    old = old or fields.meant(known, change.name)
    if not change.is_amount or (old and old.amount is None and old.items):
        return
    value = typed.normalise(change.value)
    if re.match(
        r"[0-9]+(?:\.[0-9]*[1-9]|,[0-9]{1,2}\b|/[0-9]+ [^\W0-9]| [0-9]/[0-9]|[½¼¾]| [½¼¾])(?![0-9]* ?\*)",
        value,
    ):
        raise Refusal(f"{quote(change.value)} is no whole number. Round it, or count in a smaller unit.")
    if (
        not old
        or not old.items
        or fields.coin_of(old)
        or (field_names.is_total(old.name) and not _unit(old.items[0]))
    ):
        return
    own, given = old.items[0], re.sub(r"(?i)^(?:[-+*/0-9,() ]|d[0-9])*", "", value)
    if own[:1].isalpha() and given and _are_different_units(own, given):
        raise Refusal(
            f"{old.name} is counted in {quote(own)}, not {quote(given)}. Give the amount in that unit, "
            "or leave the unit out."
        )


def _first_word(words: str) -> str:
    return re.split(r"\W", words.casefold())[0]


def _unit(words: str) -> str | None:
    word = _first_word(words)
    return _USUAL_UNIT.get(word) or _USUAL_UNIT.get(word.removesuffix("s"))


def _are_different_units(own: str, given: str) -> bool:
    """As days and weeks are, or arrows and bolts. Other words after an amount give its reason."""
    if _unit(given):
        return _unit(given) != _unit(own)
    held, word = _first_word(own), _first_word(given)
    return (
        held.endswith("s") and word.endswith("s") and word not in own.casefold() and word == given.casefold()
    )


def _check_new_value(change: Change, numbers: Sequence[Field]) -> None:
    """With no colon, it was likelier meant as arithmetic than to wipe a track or make a stray field."""
    old = fields.named(numbers, change.name)
    wipes = old and old.most is not None and not values.is_number(change.value)
    bare = re.sub(r"(?i)^set | (?:to|minus|plus)$", "", change.name)
    if re.fullmatch("[0-9]{3}", change.value):  # "Gold 1 250"
        bare = re.sub(" [0-9]{1,2}$", "", bare)
    if meant := old if wipes else not old and fields.named(numbers, bare):
        raise Refusal(
            f"{meant.name} is a number: write {meant.name} 7 to set it, or {meant.name} -2 to change it. "
            "A colon keeps words as they are."
        )
    verb = not old and re.match("[0-9]|d[0-9]", change.value) and _VERB.fullmatch(change.name)
    if verb and (not verb[1] or any(field.most is not None for field in numbers)):  # Heal is also a skill.
        raise Refusal(
            f"{quote(f'{change.name} {change.value}')} names no field. Put the field first, as in Hp -2 or Hp +2. "
            "A colon makes a new field."
        )
