"""What events give the story's lines, where several need the same."""

import re
from collections.abc import Sequence

from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character
from rules.kit import Piece, Text, notation, plural, series, text

MOST_NAMED = 3
LONGEST_IN_HEADLINE = 30
_PLAIN_SUM = re.compile(r"[^🎲]* = −?[0-9]+")


def face(sheet: Character) -> str:
    """Copies of an NPC share one portrait."""
    return sheet.kind or sheet.name


def of_sheet(sheet: Character) -> dict[str, Piece]:
    return {"who": sheet.name, "face": face(sheet)}


def of_sheets(sheets: Sequence[Character]) -> dict[str, Piece]:
    """Several that are not copies have no one face."""
    first, are_alike = sheets[0], len({sheet.group or sheet.id for sheet in sheets}) == 1
    short = (
        text("{} ×{}", face(first), len(sheets))
        if are_alike and sheets[1:]
        else few([s.name for s in sheets])
    )
    return {"who": people.names(sheets), "few": short, "face": face(first) if are_alike else ""}


def few(names: Sequence[Piece]) -> Text:
    if len(names) <= MOST_NAMED:
        return series(names)
    return series([*names[: MOST_NAMED - 1], plural(len(names) - MOST_NAMED + 1, "other")])


def for_headline(words: str, otherwise: Piece) -> Piece:
    return words if len(words) <= LONGEST_IN_HEADLINE else otherwise


def total(outcome: notation.RolledLine) -> Text:
    """A card shows a plain sum's dice under it. Dropped dice and a target's verdict need the whole working."""
    working = outcome.results[0]
    return text("**{}**", outcome.totals[0]) if _PLAIN_SUM.fullmatch(str(working)) else working
