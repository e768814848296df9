"""Reads and words how long a condition lasts: `until the end of Mira's next turn`."""

import re
from dataclasses import dataclass

from rules.games.open_table.rules import turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, Condition, TabletopGame
from rules.games.open_table.state.conditions import Edge
from rules.kit import (
    GM,
    Args,
    Option,
    Piece,
    Refusal,
    SeatId,
    UserText,
    find,
    plural,
    quote,
    series,
    text,
    typed,
)

_UNTIL = re.compile(
    r"(?:(?:until|till) )?(?:the )?(start|beginning|end)\b(?: of\b)?(?: the\b)?(.*?)(?:['’]s?)?"
    r"(?: (next|this|current))?(?: turn)?\.?",
    re.IGNORECASE,
)
_BEARER = ("", "their", "his", "her", "its", "target")


@dataclass(frozen=True)
class Until:
    edge: Edge
    whose: Character | None  # None for whoever has the condition.
    is_next: bool  # A turn that is under way does not count.


def read(g: TabletopGame, seat: SeatId, words: str) -> Until:
    found = _UNTIL.fullmatch(typed.normalise(typed.tidy(words)))
    name = found[2].strip() if found else ""
    if not found or name.casefold() in ("round", "next round", "this round"):
        raise Refusal(
            f"{quote(words)} is not the start or end of a turn. Write it as until:end of Mira's next turn, "
            "or until:start for their own. For whole rounds, use rounds."
        )
    edge: Edge = "end" if found[1].casefold() == "end" else "start"
    is_next = (found[3] or "").casefold() == "next"
    if name.casefold() in _BEARER or (name.casefold() == "your" and seat == GM):
        return Until(edge, None, is_next)
    cast = people.in_sight(g, seat)
    options = people.options(cast, seat)
    meant = people.picked(cast, [find("me" if name.casefold() in ("my", "your") else name, options, "name")])
    if len({sheet.group or sheet.id for sheet in meant}) > 1:
        raise Refusal(f"{quote(name)} take several turns. Name one of them.")
    if not (whose := next(filter(people.in_play, meant), None)):
        raise Refusal(f"{meant[0].name} is out of play, and takes no turn. Name someone else, or use rounds.")
    return Until(edge, whose, is_next)


def parse(g: TabletopGame, seat: SeatId, args: Args, words: str) -> str:
    read(g, seat, words)
    return UserText(words)


def options(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    own = [Option(f"{edge} of their next turn") for edge in ("end", "start")]
    takers = (members[0] for place in turns.places(g) if (members := turns.members(g, place)))
    named = people.targets(people.in_sight(g, seat), groups=False)
    names = {sheet.id: name for name, [sheet] in named.items()}
    return own + [
        Option(UserText(f"{edge} of {names[sheet.id]}'s next turn"))
        for sheet in takers
        if sheet.id in names
        for edge in ("end", "start")
    ]


def ending(g: TabletopGame, condition: Condition) -> Piece:
    """Such as "until the end of Mira's next turn". It is empty if no turn ends it."""
    if not (until := condition.until):
        return ""
    name = next((sheet.name for sheet in g.state.sheets if sheet.id == until.whose), "someone")
    turn = "turn" if until.begun and until.edge == "end" else "next turn"
    return text("until the {} of {}'s {}", until.edge, name, turn)


def lasting(g: TabletopGame, condition: Condition) -> Piece:
    """To follow its name: ", for 2 rounds". It is empty for one that lasts until it is removed."""
    limits: list[Piece] = [f"for {plural(condition.rounds, 'round')}"] if condition.rounds else []
    limits += [ending(g, condition)] if condition.until else []
    return text(", {}", series(limits, "or")) if limits else ""
