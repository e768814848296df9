"""The facts that fill the story's lines, worded to stand in the middle of a sentence."""

import re
from collections.abc import Iterable

from rules.games.buffy.content.cards import ARTIFACT, CARDS, Card
from rules.games.buffy.hooks import BuffyGame
from rules.games.buffy.rules import pawns
from rules.games.buffy.state import Pawn
from rules.kit import Piece, series, text

_SPELL_COST = re.compile(r"^spell \d,? ")


def in_sentence(title: str) -> str:
    return "t" + title[1:] if title.startswith("The ") else title


def name(g: BuffyGame, pawn: Pawn) -> str:
    """Reads "the Master". The story's cast goes by these."""
    return in_sentence(pawns.name(g, pawn))


def about(g: BuffyGame, pawn: Pawn, **more: Piece) -> dict[str, Piece]:
    return {"who": name(g, pawn), **more}


def life(g: BuffyGame, pawn: Pawn) -> str:
    return f"{pawn.life}/{pawns.profile(g, pawn).life}"


def card(title: str) -> str:
    """Reads "a Sword", "the Glove" or "Tara". What is no card's name is left as it is."""
    known = CARDS.get(title)
    if not known or title.startswith("The "):
        return in_sentence(title)
    return ("the " if known.deck == ARTIFACT else known.article) + title


def effect(of: Card) -> str:
    return _SPELL_COST.sub("as a spell, ", of.text)


def using(cards: Iterable[Card]) -> Piece:
    names = [card(each.name) for each in cards]
    return text(" with {}", series(names)) if names else ""
