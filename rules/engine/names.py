"""Matches what people type to the names that they meant."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.engine.errors import Refusal
from rules.engine.text import series

MOST_LISTED = 12


@dataclass(slots=True)
class Option:
    """One legal value. `value` reaches the rules and shows in typed commands, so keep it readable."""

    value: str
    label: str = ""
    note: str | Callable[[], str] = ""  # Odds or a price. A function is called only to show it.
    default: bool = False
    aliases: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.label or self.value

    @property
    def detail(self) -> str:
        return self.note if isinstance(self.note, str) else self.note()


class Fit(IntEnum):
    EXACT = 0
    WORD = 1
    PREFIX = 2
    TYPO = 3
    NONE = 4


def as_options(values: Iterable[Option | str]) -> list[Option]:
    return [value if isinstance(value, Option) else Option(value) for value in values]


def closest(typed: str, options: Sequence[Option]) -> tuple[Fit, list[Option]]:
    """The options that fit best, and how well. More than one means that the text is ambiguous."""
    for option in options:
        if option.value == typed:
            return Fit.EXACT, [option]
    spellings = [(option, (option.value, option.name, *option.aliases)) for option in options]
    folded, words = typed.strip().casefold(), _words(typed)
    tests: list[tuple[Fit, Callable[[str], bool]]] = [(Fit.EXACT, lambda name: name.casefold() == folded)]
    if words:
        tests += [
            (Fit.EXACT, lambda name: "".join(_words(name)) == "".join(words)),
            (Fit.WORD, lambda name: _in_order(words, _words(name), str.__eq__)),
            (Fit.PREFIX, lambda name: _in_order(words, _words(name), _starts)),
            (Fit.TYPO, lambda name: _slip("".join(_words(name)), "".join(words))),
            (Fit.TYPO, lambda name: _in_order(words, _words(name), _slip)),
        ]
    for fit, test in tests:
        found = {option.value: option for option, names in spellings if any(map(test, names))}
        if found:
            return fit, list(found.values())
    return Fit.NONE, []


def find(typed: str, values: Iterable[Option | str], what: str) -> str:
    """The one value that `typed` means, or a refusal that lists the candidates."""
    options = as_options(values)
    _, found = closest(typed, options)
    if len(found) == 1:
        return found[0].value
    raise ambiguous(typed, found) if found else unknown(typed, options, what)


def ambiguous(typed: str, found: Sequence[Option]) -> Refusal:
    return Refusal(f"{quote(typed)} could mean {listing(found)}. Say which.")


def unknown(typed: str, options: Sequence[Option], what: str) -> Refusal:
    if not options:
        return Refusal(f"{quote(typed)} matches no {what}: there is none to choose from now.")
    guess = nearest(typed, [option.name for option in options], cutoff=60)
    hint = f" Did you mean {guess}?" if guess else ""
    return Refusal(f"{quote(typed)} matches no {what}.{hint} Choose from {listing(options)}.")


def nearest(typed: str, names: Sequence[str], cutoff: int = 0) -> str | None:
    best = process.extractOne(
        typed[:100], names, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=cutoff
    )
    return best[0] if best else None


def suggest(typed: str, options: Sequence[Option]) -> list[Option]:
    """Autocomplete: every option that contains the text, else those that it could be a slip for."""
    folded = typed.strip().casefold()
    found = [o for o in options if folded in o.name.casefold() or folded in o.value.casefold()]
    found.sort(key=lambda option: not option.name.casefold().startswith(folded))
    return found or closest(typed, options)[1]


def listing(options: Sequence[Option]) -> str:
    names = list(dict.fromkeys(option.name for option in options))
    if len(names) < len(options):
        names = list(dict.fromkeys(option.value for option in options))
    if len(names) > MOST_LISTED:
        names = [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED} more"]
    return str(series(names, "or"))


def quote(typed: str) -> str:
    return f"“{typed if len(typed) <= 60 else typed[:59] + '…'}”"


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    words = re.findall(r"[^\W_]+", bare)
    return tuple(words[1:] if len(words) > 1 and words[0] == "the" else words)


def _in_order(typed: Sequence[str], name: Sequence[str], same: Callable[[str, str], bool]) -> bool:
    remaining = iter(name)
    return all(any(same(word, part) for word in remaining) for part in typed)


def _starts(word: str, typed: str) -> bool:
    return word == typed or (word.startswith(typed) and not typed[-1].isdigit())


def _slip(word: str, typed: str) -> bool:
    # A wrong digit names another thing (Goblin 2, Goblin 3), so it is never a typo.
    allowed = 0 if len(typed) < 4 else 1 if len(typed) < 8 else 2
    if OSA.distance(word, typed, score_cutoff=allowed) > allowed:
        return False
    return re.findall(r"\d+", word) == re.findall(r"\d+", typed)
