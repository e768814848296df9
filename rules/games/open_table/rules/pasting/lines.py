"""Finds the fields of one line: where each begins, and where its name ends."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rules.games.open_table.rules.pasting import markup
from rules.games.open_table.rules.sheet import action_spans, field_names, fields, values
from rules.games.open_table.rules.sheet.action_spans import NEXT_FIELD
from rules.kit import typed

_WORD = r"[^\W0-9][\w'&-]{0,18}(?<!-)"
_NAME = rf"{_WORD}(?: {_WORD}){{0,2}}(?: \([^\W0-9][^()0-9]{{0,24}}\))?"
_STARTS_FIGURE = r"(?:[-+]?[0-9]|d[0-9%]|[●○½])"
_ASIDE = r"(?: ?[(\[][^()\[\]]{0,80}[)\]])"
_FIGURE = (
    rf"(?:(?:[-+]?[0-9]|d[0-9%])(?:[0-9]|d(?=[0-9%f])|,(?=[0-9]{{3}}\b)| ?[-+*/] ?(?=[0-9]|d[0-9]|@)"
    rf"|@\w+|@\{{[^{{}}]{{1,60}}\}}| (?:out )?of (?=[0-9]))*+(?: ?{values.UNIT})?|[●○]+){_ASIDE}{{0,2}}+"
)
_NAMED = re.compile(rf"([^:]{{1,{fields.LONGEST_NAME}}}?) ?:(?!//)(?<![0-9]:(?=[0-9]{{2}}\b(?!/))) ?(.*)")
_TITLED = re.compile(r"([A-Z][\w' -]{1,30}(?: \([^()]{1,30}\))?)\. ((?:Melee|Ranged)\b.*)")
_NUMBERED_TRACK = re.compile(r"((?:spell )?slots? (?:10|[1-9])) ([0-9]{1,2}/[0-9]{1,2})", re.IGNORECASE)
_JOINT = r"(?: ?= ?| ?\.{2,} ?| |(?=[-+][0-9]))"
_PAIR = re.compile(rf"({_NAME}){_JOINT}({_FIGURE})\.?", re.IGNORECASE)
_NAME_THEN_FIGURE = re.compile(rf"({_NAME}){_JOINT}((?:{_STARTS_FIGURE}|\+ [0-9]).*)", re.IGNORECASE)
_SUM = re.compile(r"[-+*/0-9d ]+", re.IGNORECASE)
_DASHED = re.compile(rf"({_NAME}) (?:-|->|=|=>) (.+)")
_BRACKETED = re.compile(rf"({_NAME}) ?([(\[](?:[-+]?[0-9]+|[0-9]+/[0-9]+)[)\]])")
_FIGURE_FIRST = re.compile(rf"([-+]?[0-9]+(?:/[0-9]+)?) ({_WORD}(?: Points)?)({_ASIDE}?)\.?")
_ONLY_FIGURE = re.compile(rf"{_FIGURE}\.?", re.IGNORECASE)
_PAIRS = re.compile(rf"(?:{_NAME}(?:: ?|{_JOINT}){_FIGURE}(?: |\.?$))++", re.IGNORECASE)
_GAP = re.compile(
    rf"(?P<opens>[(\[])|(?P<closes>[)\]])|(?P<bold> ?[,;|·•]? ?{NEXT_FIELD} ?)"
    r"|(?P<bar> ?(?<!\|)\|(?!\|) ?| [·•/] | ?\t ?)|(?P<semicolon>; ?)|(?P<comma>,(?![0-9]{3}) ?|\. )| "
)
_PART_OF_THE_LAST = ("dmg", "sv", "mod", "modifier", "hit", "to hit", "crit", "range", "reach", "dc", "max")
_LOOK_AHEAD = 160
_MOST_TO_LEAD = 80
_MOST_GAPS = 400  # Between the words of one line. What lies past them stays with the last field.


@dataclass(frozen=True)
class Entry:
    """A field as it was written. Prose has no value."""

    name: str
    value: str | None = None
    is_figure_first: bool = False

    @property
    def is_figure(self) -> bool:
        return bool(re.match(_STARTS_FIGURE, typed.normalise(self.value or "").lstrip("(["), re.IGNORECASE))


def read_entry(text: str) -> Entry:
    whole = typed.tidy(text)
    kept, plain = values.both_ways(markup.without_icon(whole))
    found = _TITLED.fullmatch(plain) or _NAMED.fullmatch(plain) or _NUMBERED_TRACK.fullmatch(plain)
    labelled = _after_label(kept, plain)
    if found and labelled and len(labelled.name) < found.end(1) and re.search(r"\([^)]*$|[,;] ", found[1]):
        return labelled  # AC 15 (shield: 17)
    found = found or _bracketed(plain) or _dashed(plain)
    if not found and labelled:
        return labelled
    if found := found or _name_then_figure(plain):
        return Entry(kept[: found.end(1)].strip(), kept[found.start(2) :].strip())
    found = _FIGURE_FIRST.fullmatch(plain)
    if found and field_names.is_stat(found[2]):
        return Entry(found[2], found[1] + found[3], is_figure_first=True)
    return Entry(whole)


def _bracketed(plain: str) -> re.Match[str] | None:
    """`AC [15]` and `Stealth (+4)`, but not `Bandits (4)`."""
    found = _BRACKETED.fullmatch(plain)
    return found if found and (field_names.is_stat(found[1]) or not found[2][1:-1].isdigit()) else None


def _dashed(plain: str) -> re.Match[str] | None:
    """In `Init - 2` the dash may be a sign, so that stays prose."""
    found = _DASHED.fullmatch(plain)
    if not found or (" - " in plain and re.fullmatch(r"[0-5]", found[2])):
        return None
    is_plain = _ONLY_FIGURE.fullmatch(found[2]) or field_names.is_known(found[1])
    return found if is_plain or found[1].casefold() in ("name", "class", "race") else None


def _after_label(kept: str, plain: str) -> Entry | None:
    """A stat block's own labels need no colon."""
    words = plain.split(" ", 4)
    for count in range(min(4, len(words) - 1), 0, -1):
        name = " ".join(words[:count])
        value = plain[len(name) + 1 :].removeprefix("= ")
        if not (
            name[:1].isalpha() and (name[-1].isalnum() or name[-1] in ".)") and field_names.is_known(name)
        ):
            continue
        if field_names.is_stat(name):
            fits = bool(re.match(rf"{_STARTS_FIGURE}|\+ [0-9]|-$", value))
        else:
            is_sentence = re.match(r"(?:is|are|and|of|to|the|in|with|that|&|-) ", value)
            fits = name[0].isupper() and not is_sentence and not _is_longer_name(name, plain)
        if fits:
            return Entry(kept[: len(name)], kept[len(kept) - len(value) :])
    return None


def _is_longer_name(label: str, plain: str) -> bool:
    """`Melee Attack +5` is one name, and `Skills Stealth +6` is not."""
    return (
        not label.isupper()
        and field_names.usual(label) not in field_names.LISTS
        and bool((found := _PAIR.fullmatch(plain)) and found[1] != label and not found[2].endswith(")"))
    )


def _name_then_figure(plain: str) -> re.Match[str] | None:
    found = _NAME_THEN_FIGURE.fullmatch(plain)
    if not found:
        return None
    value, figure = found[2].replace("+ ", "+"), _ONLY_FIGURE.match(found[2].replace("+ ", "+"))
    rest = value[figure.end() :] if figure else value
    if plain[found.end(1)] == "-" and not (re.fullmatch(r"-[0-5]", value) and " " not in found[1]):
        return None  # AK-47
    is_roll = figure and re.search(r"d[0-9%]", figure[0]) and len(rest.split()) <= 4
    is_attack = rest.startswith((" to hit", ", ", "; ")) and (value[0] in "+-" or "%" in value)
    return found if not rest or _SUM.fullmatch(value) or is_roll or is_attack else None


def split(line: str, *, is_alone: bool) -> list[str]:
    """`is_alone`: it is the whole paste, so it may have had line breaks before Discord dropped them."""
    line = re.sub(r"\s*\t\s*| {3,}", "\t", line.strip(" \t").replace(NEXT_FIELD, "\0"))
    line = re.sub(r":\t(?![^\t:]*:)", ": ", line)
    line = re.sub(r"[^\S\t]+", " ", line).replace("\0", NEXT_FIELD)
    parts = []
    for span in action_spans.split(line.removeprefix("| ").removesuffix(" |")):
        parts += [f"{span.name}: {span.text}"] if span.name else _fields(span.text, is_alone=is_alone)
    return parts


def _fields(line: str, *, is_alone: bool) -> list[str]:
    kept, plain = values.both_ways(line)
    if lead := _lead(plain):
        start, end = lead[1], len(plain)
        if plain[start - 1] == "(":
            end = start + len(_up_to_closing_bracket(plain[start:]))
        parts = [kept[: lead[0]], *_split(kept[start:end], plain[start:end], is_alone=is_alone)]
        parts += _split(kept[end + 1 :], plain[end + 1 :], is_alone=is_alone)
        return [part for part in parts if re.search(r"\w", part)]
    return _split(kept, plain, is_alone=is_alone)


def _up_to_closing_bracket(text: str) -> str:
    depth = 1
    for bracket in re.finditer(r"[()]", text):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return text[: bracket.start()]
    return text


def _first_entry(text: str) -> Entry:
    return read_entry(re.split(rf"[,;{NEXT_FIELD}]", text)[0])


def _lead(plain: str) -> tuple[int, int] | None:
    """Where a title ends and its figures begin, as in `Goblin: AC 6, HD 1` or `Stats: Cool +1, Hot -1`."""
    if found := re.match(r"([^:]{1,30}:) ?", plain):
        is_scores = field_names.usual(found[1]) == "abilities"
        if is_scores and _PAIR.match(plain, found.end()):
            return found.end(1), found.end()
    if field_names.is_known(_first_entry(plain).name):
        return None
    for gap in re.finditer(r" - | ?\(|(?<=[:.,]) | ", plain[:_MOST_TO_LEAD]):
        title, rest = plain[: gap.start()], plain[gap.end() :][:_LOOK_AHEAD]
        if field_names.is_known(title) or field_names.is_stat(read_entry(title).name):
            return None
        if re.search(rf"[;|\t{NEXT_FIELD}]", title):
            return None
        first = _first_entry(rest)
        if first.is_figure and field_names.is_stat(first.name):
            pairs = re.findall(r"([^\W0-9]+(?: Class| Points)?):? ([-+]?)[0-9]", rest)
            signs = [sign for name, sign in pairs if field_names.is_stat(name)]
            # "Racial: Dex +2, Cha +1" changes scores, and gives none.
            is_block = signs.count("") > 1 or len(signs) > 3
            is_name = re.fullmatch(_NAME, title) and gap[0] == " "  # Pony Hp 9, Pony AC 12
            is_name = is_name and (
                title in rest or rest.startswith(f"{first.name}:") or field_names.usual(first.name) != "ac"
            )
            return (gap.start(), gap.end()) if is_block and not is_name else None
    return None


def _gaps(plain: str) -> Iterator[re.Match[str]]:
    depth = 0
    for gap in _GAP.finditer(plain):
        if gap["opens"] or gap["closes"]:
            depth = depth + 1 if gap["opens"] else max(0, depth - 1)
        elif not depth:
            yield gap


def _split(kept: str, plain: str, *, is_alone: bool) -> list[str]:
    gaps = list(islice(_gaps(plain), _MOST_GAPS))
    marks = [gap.start() for gap in gaps if gap.lastgroup and gap[0] != ". "] + [len(plain)]
    parts, start, in_block = [], 0, False
    for gap in gaps:
        if gap.lastgroup or plain[gap.start() - 1 : gap.start()] != ":":
            end = marks[bisect_left(marks, gap.end())]
            before = plain[start : gap.start()][:_LOOK_AHEAD]
            after = plain[gap.end() : end][:_LOOK_AHEAD]
            if gap.lastgroup:
                last = read_entry(before)
                is_block = in_block or (last.is_figure and field_names.is_stat(last.name))
                cuts = _begins_at_mark(gap, last, read_entry(after), is_alone=is_alone, in_block=is_block)
            else:
                cuts = is_block = _begins_at_space(before, after, in_block=in_block)
            if cuts:
                parts.append(kept[start : gap.start()])
                start, in_block = gap.end(), is_block
    parts.append(kept[start:].rstrip(", ") if parts else kept)
    return [typed.tidy(part) for part in parts if typed.tidy(part)]


def _begins_at_mark(gap: re.Match[str], last: Entry, new: Entry, *, is_alone: bool, in_block: bool) -> bool:
    mark = gap.lastgroup
    if mark == "bold":
        return not _is_part_of(last, new) or in_block
    if new.value is None or not new.name[:1].isalpha():
        # The weapon that ends "4 HP, 8 STR, spear (d6)", or the name that ends a row.
        is_plain = bool(_ONLY_FIGURE.fullmatch(typed.normalise(last.value or "")))
        ends_figures = mark == "bar" or (mark == "comma" and last.is_figure_first)
        return in_block and is_plain and ends_figures and new.name[:1].isalpha()
    if _is_part_of(last, new) and not (in_block and field_names.is_known(new.name)):
        return is_alone and mark != "bar" and bool(_SUM.fullmatch(new.value))
    is_pair = bool(_ONLY_FIGURE.fullmatch(typed.normalise(new.value)))
    is_known = field_names.is_known(new.name)
    has_colon = gap.string[gap.end() + len(new.name) :].startswith((":", " :"))
    if mark == "bar":
        return "/" not in gap[0] or last.is_figure or (has_colon and last.value is not None)
    if mark == "semicolon":
        is_brief = len((last.value or "").split()) < 4 and new.name[0].isupper()
        return is_alone or in_block or is_known or last.is_figure or is_brief
    if gap[0] == ". ":
        return field_names.is_stat(new.name) and (in_block or last.is_figure)
    if _is_list(last):
        return (is_alone or in_block) and field_names.usual(new.name) in ("hp", "ac", "init", "speed")
    if field_names.usual(last.name) in ("speed", "move") and new.name.islower() and not is_known:
        return False  # Speed 30 ft., fly 60 ft.
    is_short = last.value is not None and len(last.value.split()) < 4 and "," not in last.value
    if has_colon and is_short and new.name[0].isupper() and len(new.name.split()) < 3:
        return True
    if in_block and is_known:
        return True
    is_roll = new.is_figure and bool(re.search(r"d[0-9]", new.value))
    return (is_pair or is_roll) and (is_alone or in_block or bool(_ONLY_FIGURE.fullmatch(last.value or "")))


def _is_list(entry: Entry) -> bool:
    """Such as `Skills Stealth +6`, whose next item is no field."""
    return field_names.usual(entry.name) in field_names.LISTS and not entry.is_figure


def _is_part_of(last: Entry, new: Entry) -> bool:
    """An attack's damage, or an ability's save."""
    if field_names.is_stat(last.name) and not field_names.is_ability(last.name):
        return field_names.usual(new.name) in ("max", "passive")
    return field_names.usual(new.name) in _PART_OF_THE_LAST and bool(re.search("[0-9]", last.value or ""))


def _begins_at_space(before: str, after: str, *, in_block: bool) -> bool:
    if not after[:1].isalnum() or not (in_block or re.search(r"[0-9●○]", before)):
        return False
    if _FIGURE_FIRST.fullmatch(before):  # 3 HP 1 Armor
        first = _FIGURE_FIRST.match(after)
        return bool(first and field_names.is_stat(first[2]) and field_names.is_stat(read_entry(before).name))
    if after[0].isdigit() or re.match(
        rf"{values.UNIT}(?! ?[:=]? ?[-+]?[0-9])|(?:out )?of ", after, re.IGNORECASE
    ):
        return False
    if not in_block and not re.search(r"[0-9●○)\]%'.]$|\b(?:ft|feet|[cesgp]p)$", before):
        return False
    last, new = read_entry(before), read_entry(" ".join(after.split(" ")[:4]))
    if last.value is None or (_is_part_of(last, new) and not field_names.is_stat(last.name)):
        return False
    is_label = new.value is not None and field_names.is_known(new.name) and not _is_part_of(last, new)
    if not _ONLY_FIGURE.fullmatch(last.value):
        is_item = field_names.is_ability(new.name) or before.casefold().endswith(("passive", "throws"))
        is_heading = not field_names.is_stat(new.name) or field_names.usual(new.name) != "perception"
        return (
            in_block and is_label and after[0].isupper() and is_heading and not is_item and bool(last.value)
        )
    if is_label and field_names.is_stat(last.name):
        return True
    if ":" in after and ":" not in before:  # Level 1 Slots: 2/2
        return False
    return bool(_PAIRS.fullmatch(after) or len(_PAIR.findall(after)) > 3) and after[0].isupper()
