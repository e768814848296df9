"""Reads, judges and writes a list of roles, such as `Cop + 1-shot Doctor + Goon x2`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from rules.games.mafia.content import PRESETS, ROLES, THEMES, Theme
from rules.games.mafia.keys import Result, Side
from rules.games.mafia.rules import ending
from rules.games.mafia.state import Card
from rules.kit import Option, Refusal, find, plural, quote, typed

PRESET = "preset"
MIN_PLAYERS, MAX_PLAYERS = 5, 24
LONGEST = 600
FILLER = Card("townie")
_EXAMPLE = "as in roles=Cop + Doctor + Goon x2"
_ENTRY = re.compile(
    r"(?:(?P<before>[0-9]{1,3})(?: ?[x×*] ?| )(?!shot))?"
    r"(?:(?P<shots>[0-9]{1,3}|one)[- ]?shot[- ])?"
    r"(?P<name>[^\W0-9_][^0-9]*?)"
    r"(?: ?[x×*] ?(?P<after>[0-9]{1,3}))?",
    re.IGNORECASE,
)


def names_of(role: str) -> list[str]:
    """All that someone may call it, its name in the default theme first."""
    return [*dict.fromkeys(theme.roles[role] for theme in THEMES.values()), *ROLES[role].aliases]


def _option(role: str) -> Option:
    names = names_of(role)
    sided = f"{ROLES[role].side} {names[0]}"
    return Option(role, names[0], aliases=[*names, sided, *(f"{name}s" for name in names)])


def _read_entry(entry: str) -> list[Card]:
    found = _ENTRY.fullmatch(entry)
    if not found or (found["before"] and found["after"]):
        raise Refusal(f"{quote(entry)} is not a role with a count. Put + between roles, {_EXAMPLE}.")
    role = find(found["name"], map(_option, ROLES), "role")
    count = int(found["before"] or found["after"] or 1)
    shots = int(found["shots"].casefold().replace("one", "1")) if found["shots"] else 0
    if not count or (found["shots"] and not shots):
        raise Refusal(f"{quote(entry)} has a 0. Leave that role out instead.")
    if shots and not ROLES[role].ability and not (ROLES[role].survives == shots):
        raise Refusal(f"A {names_of(role)[0]} has no night action to limit. Leave out “{shots}-shot”.")
    return [Card(role, shots if ROLES[role].ability else 0)] * count


@lru_cache(maxsize=64)
def read(line: str) -> tuple[Card, ...]:
    """In the order given."""
    if len(line) > LONGEST:
        raise Refusal(f"A list of roles holds at most {LONGEST} characters, not {len(line):,}.")
    entries = [" ".join(entry.split()) for entry in re.split("[+,;]", typed.normalise(line))]
    cards = tuple(card for entry in entries if entry for card in _read_entry(entry))
    if not cards:
        raise Refusal(f"Name the roles, {_EXAMPLE}.")
    if len(cards) > MAX_PLAYERS:
        raise Refusal(f"That is {len(cards)} roles, and a game seats at most {MAX_PLAYERS}.")
    return cards


def write(cards: Sequence[Card], theme: Theme = THEMES["mafia"], between: str = " + ") -> str:
    runs = ((theme.title(card), len(list(run))) for card, run in groupby(cards))
    return between.join(title if count == 1 else f"{title} x{count}" for title, count in runs)


def read_option(line: str) -> str:
    """The value of `roles` as it is stored. It refuses a list that no head count can play."""
    if line.strip().casefold() == PRESET:
        return PRESET
    if reason := why_unplayable(cards := read(line), MAX_PLAYERS):
        raise Refusal(reason)
    return write(cards)


def named(option: str, players: int) -> tuple[Card, ...]:
    return read(PRESETS[str(max(players, MIN_PLAYERS))] if option == PRESET else option)


def filled(cards: Sequence[Card], players: int) -> list[Card]:
    return [*cards, *[FILLER] * (players - len(cards))]


def published(cards: Sequence[Card]) -> list[Card]:
    """In an order that does not show the one in which they were listed or dealt."""
    return sorted(cards, key=lambda card: (list(ROLES).index(card.role), card.shots))


def why_unplayable(cards: Sequence[Card], players: int) -> str:
    if len(cards) > players:
        return f"The set-up names {len(cards)} roles for {players} players. Seat more, or name fewer."
    result = ending.result_for([ROLES[card.role] for card in filled(cards, players)])
    if result is Result.TOWN:
        return "That set-up is already won by the Town: it has no Mafia or Serial Killer. Add a Goon."
    if result is Result.MAFIA:
        mafia = sum(ROLES[card.role].side is Side.MAFIA for card in cards)
        needed = 2 * mafia + 1
        more = f"Seat at least {plural(needed, 'player')}, or name" if needed <= MAX_PLAYERS else "Name"
        return f"That set-up is already won by the Mafia, who are {mafia} of {players}. {more} fewer Mafia."
    return ""
