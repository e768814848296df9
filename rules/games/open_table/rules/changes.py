"""Reads an edit such as `Hp -2`, `Loot + rope` or `Notes: owes Bo a favour`, and works out its result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from rules.games.open_table.rules import fields, parsing
from rules.games.open_table.state import Field
from rules.kit import Option, Refusal, UserText, closest, listing, quote

MOST_CHANGES = 20
_AMOUNT = r"\(*(?:[0-9@]|d[0-9%]|df\b)"
_SIGNED = re.compile(rf"([^:=@/]+?)(?: |(?<=[^\W0-9])(?=.{_AMOUNT}))([-+−–])=? ?(.+)", re.IGNORECASE)
_SET = re.compile(r"([^:=]+?) ?((?::(?!//))|(?<![<>])=) ?(.*)")
_LOOSE = (rf"([^0-9@]+?(?: ?[0-9]{{1,2}})?) ({fields.FIGURE})", rf"(.+?) ({_AMOUNT}.*)", r"(\S+) (.+)")
_NEXT_CHANGE = r"[,;] ?(?=[^\W0-9][^,;:]*?(?: ?[-+−] ?| )(?:[0-9]|d[0-9]))"
_DICE = re.compile(r"(?<![^\W0-9])d(?:[0-9%]|f\b)|@", re.IGNORECASE)


@dataclass(frozen=True)
class Change:
    """With a colon the value is kept as typed. With `=` it is rolled first, if it is dice."""

    name: UserText
    how: Literal["+", "-", ":", "="]
    value: str

    @property
    def is_amount(self) -> bool:
        return self.how != ":" and bool(re.match(_AMOUNT, self.value, re.IGNORECASE))

    @property
    def literal(self) -> Field | None:
        """The value, if it is a plain number. Any words after it are its `items`."""
        read = fields.read_value(self.name, self.value)
        return read if read.amount is not None and read.most is None else None


def read_changes(line: str, known: Sequence[Field]) -> list[Change]:
    changes = []
    for each in filter(None, map(parsing.tidy, line.splitlines())):
        parts = parsing.split_outside_brackets(each, _NEXT_CHANGE)
        first = _read(parts[0], known)
        is_figure = first.is_amount or fields.NUMBER.fullmatch(first.value)
        changes += [_read(part.strip(), known) for part in (parts if is_figure else [each])]
    if not 0 < len(changes) <= MOST_CHANGES:
        raise Refusal(f"Give from 1 to {MOST_CHANGES} changes. /table sheet paste takes a whole sheet.")
    return changes


def _read(line: str, known: Sequence[Field]) -> Change:
    if (found := _SIGNED.fullmatch(line)) and not _DICE.search(found[1]):
        return _change(found[1], "+" if found[2] == "+" else "-", found[3])
    if (found := _SET.fullmatch(line)) and not _DICE.search(found[1]):
        old, value = fields.named(known, found[1]), found[3]
        # "Dex: +3" sets a bonus, but nobody means "Hp: -2" or "Gold: +1d6" as a new value.
        adjusts = old and old.amount is not None and (old.most is not None or _DICE.search(value))
        if adjusts and found[2] == ":" and re.fullmatch(rf"[-+] ?{_AMOUNT}[^/]*", value):
            return _change(found[1], "+" if value[0] == "+" else "-", value[1:].strip())
        return _change(found[1], "=" if found[2] == "=" and _DICE.search(value) else ":", value)
    return _read_loose(line, known)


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
    alike = [field for field in known if (field.amount is not None) == change.is_amount]
    if len(rivals := closest(change.name, [Option(f.name) for f in alike if f.layout != "prose"])[1]) > 1:
        raise Refusal(f"{quote(change.name)} could mean {listing(rivals)}. Say which.")
    if rivals or change.how == "+":
        return fields.meant(alike, change.name)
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
    if old and old.amount is None and old.items:
        if change.how == "+" and change.is_amount and not re.search(r" [^\W0-9]{2}", change.value):
            raise Refusal(f"{old.name} holds no number to add to. A colon sets it, as in {old.name}: 10")
        return False
    return change.is_amount


def with_amount(change: Change, old: Field | None, amount: int) -> Field:
    new = replace(old, layout="line") if old else Field(change.name)
    if new.amount is None:
        new.items = literal.items if (literal := change.literal) else []
    start = new.amount or 0
    new.amount = {"+": start + max(0, amount), "-": start - max(0, amount)}.get(change.how, amount)
    if new.most is not None and change.how != "=":
        new.amount = max(min(0, start), min(new.amount, max(new.most, start)))
    return new


def with_words(change: Change, old: Field | None) -> Field:
    if change.how == ":":
        new = fields.read_value(old.name if old else change.name, change.value)
        if old and new.amount is not None and new.most is None and not new.items:
            new.most, new.items = old.most, old.items if old.amount is not None else []
        return replace(new, visibility=old.visibility, before=old.before) if old else new
    new = replace(old, items=list(old.items)) if old else Field(change.name)
    new.layout = "line" if new.layout == "prose" else new.layout
    for item in filter(None, map(str.strip, parsing.split_outside_brackets(change.value, ","))):
        if change.how == "+":
            new.items.append(UserText(item))
            continue
        held = [Option(each) for each in new.items]
        if len(found := closest(item, held)[1]) != 1:
            names = (
                f"Choose from {listing([Option(o.value[:40]) for o in found or held])}."
                if held
                else "It is empty."
            )
            raise Refusal(f"{quote(item)} is not one thing in {new.name}. {names}")
        new.items.remove(UserText(found[0].value))
    return new
