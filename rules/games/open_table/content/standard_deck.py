"""The 52 playing cards, which are always to hand."""

from rules.kit import UserText

NAME = "Standard"
_RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
_SUITS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
SHORT_NAMES = {
    f"{rank} of {suit}": [(rank if rank.isdecimal() else rank[0]) + mark for mark in (suit[0], pip)]
    for suit, pip in _SUITS.items()
    for rank in _RANKS
}


def cards() -> list[UserText]:
    return list(map(UserText.builtin, SHORT_NAMES))
