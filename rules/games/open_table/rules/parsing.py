"""Small readers for the names and lists that people type."""

import re
from collections.abc import Iterable
from typing import TypeVar

from rules.kit import Refusal, UserText, quote

T = TypeVar("T")
BULLET = re.compile(r"(?:[-*•–·] |\[\*\] ?)(?=\S)")
_COPIES = re.compile(
    r"(?P<name>.+?) [x×] ?(?P<after>[0-9]{1,9})|(?P<before>[0-9]{1,9}) ?[x×] (?P<rest>.+)", re.I
)


def tidy(typed: str) -> str:
    return " ".join(re.sub("[\ufeff\u200b]", "", typed).split())


def name_of(typed: str, longest: int) -> UserText:
    name = tidy(typed)
    if not 0 < len(name) <= longest:
        raise Refusal(f"A name holds 1 to {longest} characters, and {quote(name)} has {len(name)}.")
    return UserText(name)


def split_outside_brackets(typed: str, separator: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for mark in re.finditer(rf"[(\[]|[)\]]|{separator}", typed):
        if mark[0] in ("(", "["):
            depth += 1
        elif mark[0] in (")", "]"):
            depth = max(0, depth - 1)
        elif not depth:
            parts.append(typed[start : mark.start()])
            start = mark.end()
    return [*parts, typed[start:]]


def entries(typed: str) -> list[str]:
    """One to a line, else between semicolons, else between commas."""
    parts = (
        typed.split("\n")
        if "\n" in typed.strip()
        else split_outside_brackets(typed, ";" if ";" in typed else ",")
    )
    found = [
        part[bullet.end() :] if (bullet := BULLET.match(part)) else part for part in map(tidy, parts) if part
    ]
    if not found:
        raise Refusal("That list is empty. Write it with commas, as in: Sun, Rain x2, Snow")
    return found


def copies(typed: str, most: int) -> tuple[str, int]:
    """Reads `Goblin x4` or `4x Goblin`."""
    found = _COPIES.fullmatch(typed)
    if not found:
        return typed, 1
    count = int(found["after"] or found["before"])
    if not 0 < count <= most:
        raise Refusal(f"{quote(typed)} must be from 1 to {most} copies.")
    return found["name"] or found["rest"], count


def by_name(things: Iterable[tuple[str, T]]) -> dict[str, T]:
    """For menus, whose values must differ: a repeated name gets a number."""
    named: dict[str, T] = {}
    for name, thing in things:
        unique, number = name, 1
        while unique in named:
            number += 1
            unique = UserText(f"{name} ({number})")
        named[unique] = thing
    return named
