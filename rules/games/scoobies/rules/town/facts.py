"""The facts that fill story lines, worded so that they read inside a sentence."""

from rules.games.scoobies.rules.town import board
from rules.games.scoobies.state import Scooby, TownGame
from rules.kit import Piece, Text, text

Facts = dict[str, Piece]
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def of_place(g: TownGame, place: str) -> Facts:
    """Reads "the Library" and "at the Library"."""
    return {"place": board.spoken(g, place), "at": board.at(g, place)}


def of_scooby(g: TownGame, scooby: Scooby) -> Facts:
    return {"who": scooby.name, "at": board.at(g, scooby.place)}


def of_monster(g: TownGame, kind: str, place: str = "") -> Facts:
    """`monster` picks its portrait and its own lines, and `foe` goes in a sentence."""
    return {"monster": kind, "foe": g.content.species[kind].spoken} | (of_place(g, place) if place else {})


def health_change(had: int, now: int) -> Text:
    return text("❤️ {} → **{}**", had, now) if now != had else text("❤️ {}", now)
