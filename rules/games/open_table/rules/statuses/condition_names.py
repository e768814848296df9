"""What a condition's name says: `Frightened 2` and `🤢 poisoned (save ends)` are both known conditions."""

import re
from functools import lru_cache

from rules.games.open_table.state import Character, Condition
from rules.games.open_table.state.conditions import DeathSaves
from rules.kit import plural

VALUED = frozenset(
    "clumsy doomed drained dying enfeebled exhaustion frightened sickened slowed stunned stupefied wounded".split()  # noqa: SIM905
)
_SPELLINGS = {
    "exhausted": "exhaustion",
    "paralysed": "paralyzed",
    "stabilised": "stable",
    "stabilized": "stable",
    "concentration": "concentrating",
}


@lru_cache(maxsize=1024)
def words(name: str) -> tuple[str, ...]:
    found = re.findall(r"[^\W\d_]+|[0-9]+", re.sub(r"<a?:\w+:[0-9]+>|:\w+:", "", name).casefold())
    return tuple(_SPELLINGS.get(word, word) for word in found if word != "level")


def is_a(name: str, kind: str) -> bool:
    """Whether it starts with those words, as `Grappled by the ogre` does with Grappled."""
    return bool(wanted := words(kind)) and words(name)[: len(wanted)] == wanted


def value(name: str) -> int:
    """1 if it gives none."""
    second = "".join(words(name)[1:2])
    return int(second) if second.isdecimal() and len(second) < 4 else 1


def valued_kind(name: str) -> str:
    """`frightened` for Frightened or Frightened 2. Empty for a condition that takes no value."""
    first, *rest = words(name) or ("",)
    return first if first in VALUED and (not rest or rest[0].isdecimal()) else ""


def same(name: str, other: str) -> bool:
    return name.casefold() == other.casefold() or "" != valued_kind(name) == valued_kind(other)


def find(sheet: Character, kind: str) -> Condition | None:
    return next((each for each in sheet.conditions if is_a(each.name, kind)), None)


def tally(saves: DeathSaves) -> str:
    return f"{plural(saves.successes, 'success', 'successes')}, {plural(saves.failures, 'failure')}"
