"""Reads what follows a field's name: a number, a track, a score with its bonus, or words."""

import re

from msgspec.structs import replace

from rules.games.open_table.rules.sheet import field_names
from rules.games.open_table.state import Field
from rules.kit import UserText, typed

_DIGITS = r"(?:0|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}|[1-9][0-9]{0,11})"
FIGURE = rf"([-+]?{_DIGITS})(?: ?/ ?({_DIGITS}))?"
MEASURES = r"ft|feet|foot|yds?|yards?|m|meters?|metres?|km|sq|squares?|kg|lbs?|pounds?|oz"
UNIT = rf"(?:(?:[cesgp]p|g|gold|cr|xp|hp|pts|{MEASURES})\b\.?|[%'\"$£€¥])"
_NUMBER = re.compile(
    rf"{FIGURE}(?:\.?$|(?: (?![-+*/] ?(?:[0-9@(]|d[0-9]))|(?={UNIT}(?![0-9])|[(\[]))(.+))", re.IGNORECASE
)
_OLD_NUMBER = re.compile(rf"{FIGURE}(?: (?![-+*/] ?(?:[0-9@(]|d[0-9]))(.+))?")
# Other ways to write a number or a track.
_RESPELLINGS = [
    (re.compile(form, re.IGNORECASE), plain)
    for form, plain in (
        (r"""^(["'])([-+]?[0-9][^"']{0,20})\1,?$""", r"\2"),
        (r"^([-+]) (?=[0-9])", r"\1"),
        (r"^[(\[] ?([-+]?[0-9]+(?: ?/ ?[0-9]+)?) ?[)\]]$", r"\1"),
        (rf"^(-?{_DIGITS}) (?:out )?of ({_DIGITS})\b", r"\1/\2"),
        (rf"^(-?{_DIGITS}) ?[(/,] ?(?:max(?:imum)?|of)[.:]? ?({_DIGITS})\b\)?", r"\1/\2"),
        (rf"^(-?{_DIGITS}) ?\(({_DIGITS}) max\)", r"\1/\2"),
        (r"^0(?=[0-9] ?%)", ""),
        (r"^([-+]?[0-9]+)\.0(?= |$)", r"\1"),
        (rf"^([$£€¥])({_DIGITS})$", r"\2 \1"),
    )
]
_SCORE = re.compile(
    r"(?P<score>[0-9]{1,2})(?: ?[(\[] ?(?:mod(?:ifier)?:? ?)?(?P<inside>[-+]? ?[0-9]{1,2})(?: mod)? ?[)\]]"
    r"|(?: ?[/,|] ?| )(?:mod(?:ifier)?:? ?)?(?P<beside>[-+][0-9]{1,2})\b)(?P<rest>[ ,;].*)?",
    re.IGNORECASE,
)
_SPACED_THOUSANDS = re.compile(
    r"[-+]?[1-9][0-9]{0,2}(?:[ '][0-9]{3}){1,3}(?=$| ?(?:[(/$£€¥]|(?:[cesgp]p|gold|silver|cr|credits|coins|xp)\b))",
    re.IGNORECASE,
)
_HALF_AND_FIFTH = re.compile(r"([0-9]{1,3})%? ?/ ?([0-9]{1,2}) ?/ ?([0-9]{1,2})")
_WITH_REMARK = re.compile(rf"({FIGURE})(?:; |, (?![0-9]))")
_DOTS = re.compile(r"([●•⬤]{1,10})[○◦oO]{0,9}|○{1,10}")
_BONUS = re.compile(r"\( ?([-+] ?[0-9]{1,3}|0) ?(?:[,;/][^()]*)?\)")
_COIN = re.compile(r"([cesgp]p|copper|electrum|silver|gold|platinum)s?\b", re.IGNORECASE)
_FRACTIONS = ("cr", "range")  # Whose 1/4 or 80/320 is no track.


def both_ways(text: str) -> tuple[str, str]:
    """The text to keep and the text to match, in which each character has the same place."""
    plain = typed.normalise(text)
    return text if len(plain) == len(text) else plain, plain


def read_value(name: UserText, value: str, *, is_old: bool = False) -> Field:
    """`is_old` reads it as earlier releases did, for a move that an override replays."""
    kept, plain = both_ways(value)
    made, respelt = Field(name), plain if is_old else _respelt(name, plain)
    found = (_OLD_NUMBER if is_old else _NUMBER).fullmatch(respelt)
    if found and not (found[2] and not is_old and field_names.usual(name).rpartition(" ")[2] in _FRACTIONS):
        made.amount, made.signed = int(found[1].replace(",", "")), respelt[0] == "+"
        made.most = int(found[2].replace(",", "")) if found[2] else None
        rest = found[3] or ""
        kept = kept[len(kept) - len(rest) :] if plain.endswith(rest) else rest
    made.items = [UserText(item) for item in typed.split_outside_brackets(kept, ", ") if item]
    return made


def usual_bonus(score: int) -> int:
    return (score - 10) // 2


def _respelt(name: str, value: str) -> str:
    if found := _SPACED_THOUSANDS.match(value):
        value = re.sub("[ ']", ",", found[0]) + value[found.end() :]
    for form, plain in _RESPELLINGS:
        value = form.sub(plain, value)
    if field_names.is_stat(name):
        value = re.sub(r"^0(?=[0-9]\b)", "", value)
    if field_names.is_ability(name):
        value = re.sub(r"^([0-9]{1,2}) ?\((?:--?|±0)\)", r"\1 (+0)", value)
    if field_names.is_ability(name) and (found := _SCORE.fullmatch(value)):
        score, bonus = int(found["score"]), (found["inside"] or found["beside"]).replace(" ", "")
        # "10 +2" may be a sum, and "14 (7)" anything, so those need the d20 games' own bonus.
        if (found["inside"] and bonus[0] in "+-") or int(bonus) == usual_bonus(score):
            is_plain = _BONUS.match(value, len(found["score"]) + 1)
            return value if is_plain else f"{score} ({int(bonus):+}){found['rest'] or ''}"
    if found := _HALF_AND_FIFTH.fullmatch(value):
        whole, half, fifth = map(int, found.groups())
        return f"{whole} ({half}/{fifth})" if (half, fifth) == (whole // 2, whole // 5) else value
    if field_names.is_stat(name) and (found := _WITH_REMARK.match(value)):
        return f"{found[1]} ({value[found.end() :]})"
    if found := _DOTS.fullmatch(value):
        return str(len(found[1] or ""))
    return value


def coin_in(words: str) -> str:
    """`sp` for "sp", "silver" or "silver pieces from the chest"."""
    found = _COIN.match(words)
    return f"{found[1][0].lower()}p" if found else ""


def is_number(value: str) -> bool:
    return read_value(UserText(), value).amount is not None


def bonus_of(field: Field) -> int | None:
    """The +2 of `Dex: 14 (+2)`. Only an ability's may have a remark after it."""
    if field.amount is None or field.signed or not field.items or field_names.is_total(field.name):
        return None
    match = _BONUS.match if field_names.is_ability(field.name) else _BONUS.fullmatch
    found = match(typed.normalise(field.items[0]))
    # "-1 (0)" is a bonus already.
    return int(found[1].replace(" ", "")) if found and field.amount >= 0 else None


def as_read_today(field: Field) -> Field:
    """Earlier releases kept `12gp` as words, and `12 of 20` as a number with a unit."""
    if len(field.items) != 1 or field.most is not None or field.layout != "line":
        return field
    [item] = field.items
    if field.amount is None and not item[:1].isalpha() and len(item) < 30:
        read = read_value(field.name, item)
    elif field.amount is not None and item.startswith(("of ", "out of ")):
        read = read_value(field.name, f"{field.amount} {item}")
    else:
        return field
    return field if read.amount is None else replace(read, visibility=field.visibility, before=field.before)
