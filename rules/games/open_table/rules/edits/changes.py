"""Reads an edit such as `Hp -2`, `Loot + rope` or `Notes: owes Bo a favour`, and works out its result."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from rules.games.open_table.rules import parsing
from rules.games.open_table.rules.sheet import action_spans, field_names, fields, lists, sheet_actions, values
from rules.games.open_table.rules.sheet.action_spans import Span
from rules.games.open_table.state import Field
from rules.kit import Option, Refusal, UserText, closest, listing, quote, typed

MOST_CHANGES = 20
_AMOUNT = r"\(*(?:[0-9@]|d[0-9%]|df\b)"
_SIGNED = re.compile(rf"([^:=@/]+?)(?: |(?<=[^\W0-9])(?=.{_AMOUNT}))([-+])=? ?(.+)", re.IGNORECASE)
_SET = re.compile(r"([^:=]+?) ?((?::(?!//))|(?<![<>])=) ?(.*)")
_LOOSE = (rf"([^0-9@]+?(?: ?[0-9]{{1,2}})?) ({values.FIGURE})", rf"(.+?) ({_AMOUNT}.*)", r"(\S+) (.+)")
_NEXT_CHANGE = r"[,;] ?(?=[^\W0-9][^,;:]*?(?: ?[-+] ?| )(?:[0-9]|d[0-9]))"
_NEXT_NAMED = r"[,;] ?(?=[^\W0-9][^,;:=]*(?::(?!//)|(?<![<>])=))"
_AMOUNT_FIRST = re.compile(
    rf"(?:([-+]) ?|(?:(gain|heal|add|earn)|lose|spend|pay|use) )({_AMOUNT}\S*) ([^\W0-9][^:=]*)",
    re.IGNORECASE,
)
_NEXT_AMOUNT = r"[,;] ?(?=[-+][0-9]\S* [^\W0-9])"
_NEXT_ITEM = r"[，、]|(?<![0-9]),|,(?![0-9]{3}\b)"
_DICE = re.compile(r"(?<![^\W0-9])d(?:[0-9%]|f\b)|@", re.IGNORECASE)


@dataclass(frozen=True)
class Change:
    """With a colon the value is kept as typed. With `=` it is rolled first, if it is dice."""

    name: UserText
    how: Literal["+", "-", ":", "="]
    value: str
    is_old: bool = False  # An earlier release took it, so an override must replay it as it went then.

    @property
    def is_amount(self) -> bool:
        return self.how != ":" and bool(re.match(_AMOUNT, self.value, re.IGNORECASE))

    @property
    def literal(self) -> Field | None:
        """The value, if it is a plain number. Any words after it are its `items`."""
        read = values.read_value(self.name, self.value, is_old=self.is_old)
        return read if read.amount is not None and read.most is None else None

    @property
    def coin(self) -> str:
        """The `sp` of `5 sp` or `2d6 silver`."""
        return values.coin_in(re.sub(r"(?i)^(?:[-+*/0-9,() ]|d[0-9])*", "", self.value))


def read_changes(line: str, known: Sequence[Field], *, is_old: bool = False) -> list[Change]:
    changes = []
    for each in filter(None, map(typed.tidy, line.splitlines())):
        for span in [Span(each)] if is_old else _spans(each, known):
            changes += (
                [_change(span.name, ":", span.text)] if span.name else _edits(span.text, known, is_old=is_old)
            )
    if not 0 < len(changes) <= MOST_CHANGES:
        raise Refusal(f"Give from 1 to {MOST_CHANGES} changes. /table sheet paste takes a whole sheet.")
    return [dataclasses.replace(change, is_old=is_old) for change in changes]


def _spans(line: str, known: Sequence[Field]) -> list[Span]:
    """`Stress +1 (1d6 damage)` is still a sum, on a sheet whose Stress is a plain number."""
    spans = action_spans.split(typed.without_markdown(line) if line.startswith("**") else line)
    for span in spans:
        old = fields.named(known, span.name) if span.name and not span.has_colon else None
        if old and old.amount is not None and not old.signed and not sheet_actions.of([old]):
            return [Span(line)]
    return spans if any(span.name for span in spans) else [Span(line)]


def _edits(line: str, known: Sequence[Field], *, is_old: bool) -> list[Change]:
    runs: list[str] = []
    while not is_old and len(runs) < MOST_CHANGES and (halves := _before_a_colon(line, known)):
        runs, line = [*runs, halves[0]], halves[1]
    return [change for run in (*runs, line) for change in _run_of_edits(run, known, is_old=is_old)]


def _run_of_edits(line: str, known: Sequence[Field], *, is_old: bool) -> list[Change]:
    parts = typed.split_outside_brackets(line, _NEXT_CHANGE) if is_old else _parts(line)
    first = _read(parts[0], known, is_old=is_old)
    is_figure = first.is_amount or values.is_number(first.value)
    return [_read(part.strip(), known, is_old=is_old) for part in (parts if is_figure else [line])]


def _before_a_colon(line: str, known: Sequence[Field]) -> tuple[str, str] | None:
    """Cuts `AC 16, Speed: 25 ft` in two, but neither `Speed: 30 ft, fly: 60 ft` nor `Notes: a, b: c`."""
    head, *others = typed.split_outside_brackets(line, _NEXT_NAMED)
    if not others or (":" not in head and fields.named(known, line.partition(":")[0])):
        return None
    try:
        first, last = (_read(_parts(head)[at].strip(), known, is_old=False) for at in (0, -1))
    except Refusal:
        return None
    if not all(each.is_amount or values.is_number(each.value) for each in (first, last)):
        return None
    tail = line[line.index(head) + len(head) :].lstrip(",; ")
    goes_on = ":" in _parts(head)[-1] and last.literal and last.literal.items
    name = re.split("[:=]", tail)[0].strip()
    return None if goes_on and not (fields.named(known, name) or field_names.is_stat(name)) else (head, tail)


def _parts(line: str) -> list[str]:
    kept, plain = values.both_ways(line)
    separator = _NEXT_AMOUNT if _AMOUNT_FIRST.match(plain) else _NEXT_CHANGE
    parts, start = [], 0
    for part in typed.split_outside_brackets(plain, f"{separator}|{_NEXT_CHANGE}"):
        start = plain.index(part, start)
        parts.append(kept[start : start + len(part)])
        start += len(part)
    return parts


def _read(line: str, known: Sequence[Field], *, is_old: bool) -> Change:
    kept, plain = values.both_ways(
        typed.without_markdown(line) if line.startswith("**") and not is_old else line
    )

    def as_typed(found: re.Match[str], group: int) -> str:
        return kept[found.start(group) : found.end(group)]

    if not is_old and (found := re.fullmatch(r"([-+][0-9]+)([^\W0-9]{2,})", plain)):
        kept = plain = f"{found[1]} {found[2]}"
    if not is_old and (found := _AMOUNT_FIRST.fullmatch(plain)):
        name, is_gain = _name_after_amount(as_typed(found, 4), known), found[1] == "+" or bool(found[2])
        if name or found[1]:
            coin = f" {found[4]}" if values.coin_in(found[4]) else ""
            return _change(name or as_typed(found, 4), "+" if is_gain else "-", found[3] + coin)
    if (found := _SIGNED.fullmatch(plain)) and not _DICE.search(found[1]):
        value = (
            found[3]
            if found[3][0].isdecimal() and not as_typed(found, 3)[0].isascii()
            else as_typed(found, 3)
        )
        return _change(as_typed(found, 1), "+" if found[2] == "+" else "-", value)
    if (found := _SET.fullmatch(plain)) and not _DICE.search(found[1]):
        name, value = as_typed(found, 1), found[3]
        old = fields.named(known, name)
        # "Dex: +3" sets a bonus, but nobody means "Hp: -2" or "Gold: +1d6" as a new value.
        adjusts = old and old.amount is not None and (old.most is not None or _DICE.search(value))
        if adjusts and found[2] == ":" and re.fullmatch(rf"[-+] ?{_AMOUNT}[^/]*", value):
            return _change(name, "+" if value[0] == "+" else "-", value[1:].strip())
        return _change(name, "=" if found[2] == "=" and _DICE.search(value) else ":", as_typed(found, 3))
    change = _read_loose(kept, known)
    is_figure = re.fullmatch(r"[-+]?[0-9/d]*[0-9]|[-+]\w*", typed.normalise(change.name))
    if is_figure and not is_old and not fields.named(known, change.name):
        raise Refusal(f"{quote(line)} needs its field first, as in Hp 3/4, Hp -2 or Loot + rope")
    return change


def _name_after_amount(words: str, known: Sequence[Field]) -> str:
    """The number that `-2 Hp` or `+5 gp` edits, if there is one."""
    numbers = [field for field in known if field.amount is not None]
    coin = values.coin_in(words)
    purses = [field for field in numbers if coin and fields.coin_of(field) == coin]
    found = fields.named(numbers, words) or next(iter(fields.alike(numbers, words) or purses[:1]), None)
    return found.name if found else ""


def _read_loose(line: str, known: Sequence[Field]) -> Change:
    """With no colon, the name is a known field that holds words, or else runs up to the figure."""
    starts = [field for field in known if line.casefold().startswith(f"{field.name.casefold()} ")]
    start = max(starts, key=lambda field: len(field.name), default=None)
    patterns = list(_LOOSE)
    if start:
        holds_words = start.amount is None and not _DICE.search("".join(start.items[:1]))
        patterns.insert(0 if holds_words else -1, rf"(.{{{len(start.name)}}}) (.+)")
    for pattern in patterns:
        if found := re.fullmatch(pattern, line, re.IGNORECASE):
            return _change(found[1], ":", found[2])
    raise Refusal(f"{quote(line)} needs a field and a value, such as Hp 3/4, Hp -2 or Notes: afraid of bees")


def _change(name: str, how: Literal["+", "-", ":", "="], value: str) -> Change:
    return Change(parsing.name_of(name, fields.LONGEST_NAME), how, value)


def field_for(change: Change, known: Sequence[Field], owner: str) -> Field | None:
    """The field that the change edits. None if it makes a new one."""
    if (exact := fields.named(known, change.name)) or change.how in ":=":
        return exact
    alike = [
        field for field in map(values.as_read_today, known) if (field.amount is not None) == change.is_amount
    ]
    rivals = [Option(field.name) for field in fields.alike(alike, change.name)] or fields.near(
        alike, change.name
    )
    if change.is_old:
        held = (field for field in known if (field.amount is not None) == change.is_amount)
        rivals = closest(change.name, [Option(f.name) for f in held if f.layout != "prose"])[1]
        rivals = rivals or (
            [] if change.how == "+" else [Option(f.name) for f in fields.alike(alike, change.name)]
        )
    if len(rivals) > 1:
        raise Refusal(f"{quote(change.name)} could mean {listing(rivals)}. Say which.")
    if rivals or change.how == "+":
        return fields.named(known, rivals[0].value) if rivals else None
    hint = f" It has {listing([Option(field.name[:40]) for field in alike])}." if alike else ""
    raise Refusal(
        f"{owner} has no {quote(change.name)} to take from.{hint} "
        f"A colon makes a new field, as in {change.name}: 10"
    )


def is_arithmetic(change: Change, old: Field | None) -> bool:
    if change.how in ":=":
        return change.how == "="
    if old and old.amount is not None and not change.is_amount:
        raise Refusal(f"{old.name} is a number, so give a number or dice, as in {old.name} {change.how}2")
    if (
        old
        and old.amount is not None
        and re.match("[0-9]+ ?%", change.value)
        and not (fields.is_percentage(old) or change.is_old)
    ):
        raise Refusal(f"{old.name} is no percentage. Give the amount itself, as in {old.name} {change.how}2")
    if old and old.amount is None and old.items:
        if change.how == "+" and change.is_amount and not re.search(r" [^\W0-9]{2}", change.value):
            raise Refusal(f"{old.name} holds no number to add to. A colon sets it, as in {old.name}: 10")
        return False
    return change.is_amount


def as_edited(change: Change, old: Field | None) -> Field | None:
    """`12gp` from an earlier release is a number, and `2 torches, rope` a list unless its torches are meant."""
    if not old or change.how in ":=" or change.is_old:
        return old
    old = values.as_read_today(old)
    if old.amount is None or old.most is not None or len(old.items) < 2 or fields.coin_of(old):
        return old
    items = [UserText(f"{fields.figure(old)} {old.items[0]}"), *old.items[1:]]
    words = change.literal.items if change.literal else []
    is_list = not change.is_amount or (words and not lists.holds(items[:1], words[0]))
    is_list = is_list or (change.how == "-" and change.value.casefold() == items[0].casefold())
    return (
        replace(old, amount=None, signed=False, items=items)
        if is_list and not field_names.is_stat(old.name)
        else old
    )


def with_words(change: Change, old: Field | None) -> Field:
    if change.how == ":":
        new = values.read_value(old.name if old else change.name, change.value, is_old=change.is_old)
        if old and new.amount is not None and new.most is None and not new.items:
            new.most, new.items = old.most, old.items if old.amount is not None else []
        return replace(new, visibility=old.visibility, before=old.before) if old else new
    new = replace(old, items=list(old.items)) if old else Field(change.name)
    new.layout = "line" if new.layout == "prose" else new.layout
    items = typed.split_outside_brackets(change.value, "," if change.is_old else _NEXT_ITEM)
    for item in filter(None, map(str.strip, items)):
        if change.is_old and change.how == "+":
            new.items.append(UserText(item))
        elif change.is_old and len(found := closest(item, list(map(Option, new.items)))[1]) == 1:
            new.items.remove(UserText(found[0].value))
        elif change.how == "+":
            lists.add(new.items, item)
        else:
            lists.take(new.items, item, new.name)
    return new
