"""Finds the actions within a typed line, so that nothing cuts them at their own commas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rules.games.open_table.action_lines import multiattack, reading
from rules.games.open_table.rules.sheet import field_names, fields, sheet_actions, values

NEXT_FIELD = "\x1f"  # Stands where bold type began a field.
_MOST_PIECES = 200
_MOST_IN_AN_ACTION = 24
_MARK = re.compile(
    rf"(?P<opens>[(\[])|(?P<closes>[)\]])| ?[,;|·•]? ?{NEXT_FIELD} ?|,"
    rf"(?![0-9]{{3}}) ?|; ?| ?\| ?| [·•] |\t|(?<=\.) (?=[A-Z])"
)
_WORD = r"[^\W0-9][\w'/&-]{0,24}(?<!-)"
_NAME = rf"(?:\+[1-3] |[2-9] ?x? )?{_WORD}(?: {_WORD}){{0,3}}?"
_ASIDE = r"(?: \((?![^()]*(?:d[0-9]|DC))[^()+]{1,40}\))?"
_ICONS = r"(?:(?:[◆◇❖⬻⬺⬽►>]+|\[[\w -]{1,16}\]|(?:Single|Two|Three) Actions?) ?)?"
_BEGINS = (
    r"[(\[]?(?:[-+][0-9@]|[0-9]{0,2}d[0-9]|DC ?[0-9@]|(?:heals|atk|attack|to hit|dmg|damage):? [-+0-9d])"
)
_STARTS = [
    re.compile(form)
    for form in (
        rf"(?P<way>Melee|Ranged|Attacks):? {_ICONS}(?![Aa]ttack|Weapon|Spell|or )"
        rf"(?P<name>{_NAME}) (?=[-+][0-9]+\b(?! to hit| [a-z]+ [-+]))",
        rf"(?:(?:Bonus )?(?:Actions|ACTIONS|Reactions) )?(?P<name>(?=[A-Z]){_NAME}{_ASIDE})\. (?=[A-Z])",
        rf"(?P<name>[^:=,;|.({NEXT_FIELD}]{{1,{fields.LONGEST_NAME}}}?(?:\([^():]{{1,40}}\))?) ?(?P<colon>[:=]) ?",
        rf"(?P<name>{_NAME}(?: \+[1-3](?= \(?[-+]))?{_ASIDE})(?: -| ->|,| \|)? (?={_BEGINS})",
        rf"(?P<name>(?=[A-Z]){_NAME}) (?=[◆⬻⬺⬽]|\[(?:one|two|three)[ -]action)",
    )
]
_FIELD = re.compile(rf"({_NAME}(?: [0-9]{{1,2}})?{_ASIDE})(?:(?P<colon>:)| [-+]? ?(?:[0-9]|d[0-9]))")
_PART = re.compile(
    r"(?:hit|miss|hit or miss|(?:critical |first |second )?"
    r"(?:fail|success)[\w ]*|trigger|effect|response|note|damage|dmg|dc"
    r"|range|reach|targets?|crit\w*|versatile|costs?|uses|save|duration|stage|saving throw|heightened|upcast)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Span:
    """An action, or with no `name` the text between actions."""

    text: str
    name: str = ""
    has_colon: bool = False


def split(line: str) -> list[Span]:
    kept, plain = values.both_ways(line)
    if not (reading.may_be_one(plain) or multiattack.NAME.search(plain)):
        return [Span(line)]
    pieces = list(islice(_pieces(plain), _MOST_PIECES))
    spans, done, at = [], 0, 0
    while at < len(pieces):
        if found := _action_at(kept, plain, pieces, at):
            spans += [Span(kept[done : pieces[at - 1][1]])] if pieces[at][0] > done else []
            span, at = found
            spans.append(span)
            done = pieces[at][0] if at < len(pieces) else pieces[-1][1]
        else:
            at += 1
    return (
        [span for span in (*spans, Span(kept[done:])) if re.search(r"\w", span.text)]
        if spans
        else [Span(line)]
    )


def _pieces(plain: str) -> Iterator[tuple[int, int]]:
    depth = start = 0
    for mark in _MARK.finditer(plain):
        if mark["opens"] or mark["closes"]:
            depth = depth + 1 if mark["opens"] else max(0, depth - 1)
        elif not depth:
            yield start, mark.start()
            start = mark.end()
    yield start, len(plain)


def _action_at(kept: str, plain: str, pieces: list[tuple[int, int]], at: int) -> tuple[Span, int] | None:
    """The action that begins with this piece, and the piece after it."""
    if at and not _may_follow(plain, pieces, at):
        return None
    for form in _STARTS:
        found = form.match(plain, pieces[at][0])
        if not found or _PART.fullmatch(found["name"]) or not sheet_actions.may_name_one(found["name"]):
            continue
        name, parts = kept[found.start("name") : found.end("name")].strip(), found.groupdict()
        after = _end(plain, pieces, at, found)
        value = kept[found.end() : pieces[after - 1][1]].replace(NEXT_FIELD, "").replace("\t", ", ").strip()
        if parts.get("way"):
            name, value = name[0].upper() + name[1:], value + (", ranged" if parts["way"] == "Ranged" else "")
        action = sheet_actions.read(name, value)
        is_named = parts.get("colon") or found[0].endswith(". ")
        if action and (is_named or action.to_hit or action.save or action.heals):
            return Span(value, name, bool(parts.get("colon"))), after
    return None


def _may_follow(plain: str, pieces: list[tuple[int, int]], at: int) -> bool:
    """The weapons of `Gear: rope, dagger +1 (1d4+1)` and the sentences of a note stay where they are."""
    label = re.match(r"([^:]{1,30}):", plain)
    is_listed = label and not sheet_actions.may_name_one(label[1]) and not field_names.is_stat(label[1])
    return not is_listed or plain[pieces[at - 1][1]] != "," or ":" in plain[slice(*pieces[at])]


def _end(plain: str, pieces: list[tuple[int, int]], at: int, start: re.Match[str]) -> int:
    for after in range(at + 1, min(len(pieces), at + _MOST_IN_AN_ACTION)):
        begins, ends = pieces[after]
        is_bare = not (start.groupdict().get("colon") or start[0].endswith(". "))
        if is_bare and after == at + 3 and not reading.read(plain[start.end() : begins]):
            return after  # With no colon, it shows early that it is an action.
        if begins > start.end() and _is_new_field(
            plain, plain[start.end() : pieces[after - 1][1]], begins, ends
        ):
            return after
    return min(len(pieces), at + _MOST_IN_AN_ACTION)


def _is_new_field(plain: str, so_far: str, begins: int, ends: int) -> bool:
    piece = plain[begins:ends]
    title = _STARTS[1].match(plain, begins)
    if so_far.endswith(".") and title and title["name"].split(" (")[0].replace(" of ", " ").istitle():
        return not _PART.match(piece)
    if _STARTS[0].match(piece):
        return True
    if not (found := _FIELD.match(piece)) or _PART.match(piece):
        return False
    name = found[1]
    if field_names.is_stat(name) and name[0].isupper():
        return not re.match(r"AC \+|\w+ (?:DC|save)", piece) or not reading.fits(so_far, piece)
    if reading.fits(so_far, piece):
        return False
    if so_far.endswith(".") and not so_far.endswith("ft."):
        return field_names.is_known(name) or bool(found["colon"] and name.istitle())
    is_attack = re.search(r"[-+][0-9]+ (?:\([0-9]*d[0-9]|to hit)", piece)
    is_pair = name[0].isupper() and (found["colon"] or values.is_number(piece[found.end(1) :].strip()))
    return bool(
        is_pair or is_attack or field_names.is_known(name) or (found["colon"] and len(name.split()) < 3)
    )
