"""An action while its line is being read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from rules.games.open_table.action_lines.model import SheetAction, Trait


@dataclass(frozen=True, slots=True)
class Draft:
    action: SheetAction
    on_success: Literal["none", "half", "basic"] = "none"
    is_plain: bool = False  # Some word says that it is an action, so it is no mere saved roll or note.
    is_failing: bool = False  # What comes next is what a failed save does.
    is_certain: bool = False  # Its damage lands whatever the save.
    in_brackets: bool = False

    def having(self, **parts: Any) -> "Draft":
        return replace(self, action=replace(self.action, **parts))

    def plainly(self, **parts: Any) -> "Draft":
        return replace(self, action=replace(self.action, **parts), is_plain=True)

    def with_traits(self, *traits: Trait) -> "Draft":
        return self.having(traits=tuple(dict.fromkeys((*self.action.traits, *traits))))

    def remarking(self, words: str) -> "Draft":
        words = words.strip(" .,:")
        return self.having(remarks=(*self.action.remarks, words)) if words else self

    @property
    def effects(self) -> int:
        action, save = self.action, self.action.save
        failing = len(save.damage) + len(save.inflicts) if save else 0
        return len(action.damage) + len(action.inflicts) + failing + bool(action.heals) + bool(action.temp_hp)


Found = re.Match[str]
Reader = Callable[[Draft, Found], Draft | None]


@dataclass(frozen=True)
class Phrase:
    """Its reader returns None where the words make no sense, as for a second bonus to hit."""

    form: str
    reader: Reader

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(rf"(?:{self.form})(?!(?<=\w)\w)", re.IGNORECASE)


class Phrases(list[Phrase]):
    def reads(self, *forms: str) -> Callable[[Reader], Reader]:
        def register(reader: Reader) -> Reader:
            self.extend(Phrase(form, reader) for form in forms)
            return reader

        return register
