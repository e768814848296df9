"""Walks JSON of an undocumented shape. What is missing is empty, and what has the wrong type is refused."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from rules.games.open_table.sheet_files.own_format import UNPRINTABLE
from rules.kit import Refusal, typed

LONGEST_LIST = 2000
LONGEST_WORDS = 200


def tidied(words: str) -> str:
    return " ".join(UNPRINTABLE.sub(" ", words[:LONGEST_WORDS]).split())


@dataclass(frozen=True, slots=True)
class Node:
    value: object
    source: str  # The site that wrote it.
    path: str = ""

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def is_given(self) -> bool:
        return self.value is not None

    def damaged(self, cause: str) -> Refusal:
        return Refusal(
            f"That {self.source} file is damaged: {self.path[-80:] or 'it'} {cause}. "
            f"Save it from {self.source} again, and send the new file unedited."
        )

    def _mapping(self) -> dict[str, object]:
        if isinstance(self.value, dict):
            return self.value
        if self.value:
            raise self.damaged("should hold names and values")
        return {}

    def _child(self, value: object, step: str) -> Self:
        return type(self)(value, self.source, f"{self.path}{step}".removeprefix("."))

    def __getitem__(self, key: str) -> Self:
        return self._child(self._mapping().get(key), f".{key}")

    def pairs(self) -> list[tuple[str, Self]]:
        if len(mapping := self._mapping()) > LONGEST_LIST:
            raise self.damaged(f"has more than {LONGEST_LIST:,} entries")
        return [(tidied(key), self._child(value, f".{tidied(key)}")) for key, value in mapping.items()]

    def each(self, most: int = LONGEST_LIST) -> list[Self]:
        if not self.value:
            return []
        if not isinstance(self.value, list):
            raise self.damaged("should be a list")
        if len(self.value) > most:
            raise self.damaged(f"has more than {most:,} entries")
        return [self._child(value, f"[{at}]") for at, value in enumerate(self.value)]

    def __iter__(self) -> Iterator[Self]:
        return iter(self.each())

    def at(self, index: int) -> Self:
        return found[index] if index < len(found := self.each()) else self._child(None, f"[{index}]")

    def number(self, low: int = -9999, high: int = 9999) -> int:
        """0 if it is missing. Both sites write some numbers as text."""
        if self.value is None or self.value == "":
            return 0
        return self.needed(low, high)

    def needed(self, low: int, high: int) -> int:
        value = self.value
        if isinstance(value, str) and re.fullmatch(r" *[-+]?[0-9]{1,12} *", value):
            value = int(value)
        if value is None:
            raise self.damaged("is missing")
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not low <= value <= high
            or value % 1
        ):
            raise self.damaged(f"should be a whole number from {low:,} to {high:,}")
        return int(value)

    @property
    def text(self) -> str:
        if self.value and not isinstance(self.value, str):
            raise self.damaged("should be text")
        return tidied(self.value) if isinstance(self.value, str) else ""

    @property
    def keyword(self) -> str:
        return typed.normalise(self.text).lower().rstrip(".")

    @property
    def id(self) -> str:
        """An id is a number in one place and text in another."""
        return str(self.value).removesuffix(".0") if isinstance(self.value, int | float | str) else ""
