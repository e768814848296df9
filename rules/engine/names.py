"""Matches what people type to the names that they meant."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import repeat

from rules.engine.errors import Refusal
from rules.engine.text import series
from rules.engine.typed.normalise import normalise

MOST_LISTED = 12
_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"\d+")


@dataclass(slots=True)
class Option:
    """One legal value. `value` reaches the rules and shows in typed commands, so keep it readable."""

    value: str
    label: str = ""  # What menus show, if not the value.
    note: str | Callable[[], str] = ""  # Odds or a price. A function is called only to show it.
    default: bool = False  # A question's answer at its deadline.
    aliases: Sequence[str] = ()

    @property
    def name(self) -> str:
        """Its label, else its value."""
        return self.label or self.value

    @property
    def detail(self) -> str:
        """Its note, worked out."""
        return self.note if isinstance(self.note, str) else self.note()


class Fit(IntEnum):
    """How well a typed name fits, best first."""

    EXACT = 0
    WORD = 1
    PREFIX = 2
    TYPO = 3
    NONE = 4


def as_options(values: Iterable[Option | str]) -> list[Option]:
    """Makes an `Option` of each plain value."""
    return [value if isinstance(value, Option) else Option(value) for value in values]


def closest(typed: str, options: Sequence[Option]) -> tuple[Fit, list[Option]]:
    """The options that fit best, and how well. More than one means that the text is ambiguous."""
    return Matcher(options).closest(typed)


class Matcher:
    """`closest`, for many texts against the same options. Each index is built when it is first needed."""

    def __init__(self, options: Sequence[Option]) -> None:
        self.options = options
        self._alike: dict[tuple[Fit, str], set[str]] = {}

    def closest(self, typed: str) -> tuple[Fit, list[Option]]:
        for option in self.options:
            if option.value == typed:
                return Fit.EXACT, [option]
        for fit, names in self._tries(typed):
            if places := sorted({at for name in names for at in self._places[name]}):
                return fit, list({self.options[at].value: self.options[at] for at in places}.values())
        return Fit.NONE, []

    def _tries(self, typed: str) -> Iterator[tuple[Fit, Iterable[str]]]:
        folded = typed.strip().casefold()
        yield Fit.EXACT, [folded] if folded in self._places else []
        if words := _words(typed):
            joined = "".join(words)
            yield Fit.EXACT, self._by_letters.get(joined, ())
            yield Fit.WORD, self._with_words(words, Fit.WORD)
            yield Fit.PREFIX, self._with_words(words, Fit.PREFIX)
            slips = _slips(joined, self._by_letters.keys())
            yield Fit.TYPO, [name for letters in slips for name in self._by_letters[letters]]
            yield Fit.TYPO, self._with_words(words, Fit.TYPO)

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        """The options that go by each name."""
        places = defaultdict(list)
        for at, option in enumerate(self.options):
            for name in {option.value, option.name, *option.aliases}:
                places[name.casefold()].append(at)
        return places

    @cached_property
    def _words_of(self) -> dict[str, tuple[str, ...]]:
        return {name: _words(name) for name in self._places}

    @cached_property
    def _by_letters(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name, words in self._words_of.items():
            names["".join(words)].append(name)
        return names

    @cached_property
    def _by_word(self) -> dict[str, set[str]]:
        names = defaultdict(set)
        for name, words in self._words_of.items():
            for word in set(words):
                names[word].add(name)
        return names

    def _with_words(self, typed: Sequence[str], fit: Fit) -> list[str]:
        wanted = []
        for word in typed:
            wanted.append(self._words_like(word, fit))
            if not wanted[-1]:
                return []
        names = min((set[str]().union(*map(self._by_word.__getitem__, each)) for each in wanted), key=len)
        return [name for name in names if _in_order(wanted, self._words_of[name])]

    def _words_like(self, typed: str, fit: Fit) -> set[str]:
        if (fit, typed) not in self._alike:
            found = {typed} if typed in self._by_word else set()
            if fit is Fit.TYPO:
                found = set(_slips(typed, self._by_word.keys()))
            elif fit is Fit.PREFIX and not typed[-1].isdigit():
                found = {word for word in self._by_word if word.startswith(typed)}
            self._alike[fit, typed] = found
        return self._alike[fit, typed]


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
    from rapidfuzz import fuzz, process  # The planner's process reads no typing, and is smaller without it.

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
    """Reads "A, B or C", and cuts a long list short."""
    names = list(dict.fromkeys(option.name for option in options))
    if len(names) < len(options):
        names = list(dict.fromkeys(option.value for option in options))
    if len(names) > MOST_LISTED:
        names = [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED} more"]
    return str(series(names, "or"))


def quote(typed: str) -> str:
    """Typed text in quotation marks and cut short, for a refusal."""
    return f"“{typed if len(typed) <= 60 else typed[:59] + '…'}”"


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    letters = name.casefold()
    if not letters.isascii():
        letters = "".join(
            c for c in unicodedata.normalize("NFKD", normalise(letters)) if not unicodedata.combining(c)
        )
    words = _WORD.findall(letters.replace("'", ""))
    return tuple(words[1:] if len(words) > 1 and words[0] == "the" else words)


def _in_order(wanted: Sequence[set[str]], name: Sequence[str]) -> bool:
    remaining = iter(name)
    # Each test uses up the name's words as far as the first that it wants.
    return len(name) >= len(wanted) and not any(map(set.isdisjoint, wanted, repeat(remaining)))


def _slips(typed: str, words: Collection[str]) -> list[str]:
    from rapidfuzz import distance, process

    allowed = 0 if len(typed) < 4 else 1 if len(typed) < 8 else 2
    near = process.extract(typed, words, scorer=distance.OSA.distance, score_cutoff=allowed, limit=None)
    # A wrong digit names another thing (Goblin 2, Goblin 3), so it is never a typo.
    return [word for word, *_ in near if _NUMBER.findall(word) == _NUMBER.findall(typed)]
