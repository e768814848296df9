"""Decks and hands."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.games.open_table.pack import MOST_DECKS
from rules.games.open_table.state import Card, OpenGame, OpenTable, Pile
from rules.kit import Piece, Refusal, UserText, join, plural, text

STANDARD = "Standard"
_RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
_SUITS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
SHORT_NAMES = {
    f"{rank} of {suit}": [(rank if rank.isdecimal() else rank[0]) + mark for mark in (suit[0], pip)]
    for suit, pip in _SUITS.items()
    for rank in _RANKS
}


def standard() -> list[UserText]:
    return list(map(UserText.builtin, SHORT_NAMES))


def deck_named(g: OpenGame, name: str) -> Pile | None:
    return next((deck for deck in g.state.decks if deck.name.casefold() == name.casefold()), None)


def lay_out(t: OpenTable, name: UserText, cards: list[UserText]) -> Pile:
    if len(t.state.decks) >= MOST_DECKS:
        raise Refusal(f"A table holds at most {MOST_DECKS} decks. /table deck remove makes room.")
    deck = Pile(t.state.new_id("d"), name, cards)
    t.state.decks.append(deck)
    t.shuffle(deck.cards, deck.id)
    t.log("**New deck** {}: {}, shuffled.", name, plural(len(cards), "card"))
    return deck


def recall(t: OpenTable, deck: Pile) -> list[UserText]:
    """Takes the deck's cards out of every hand."""
    held = [card.name for sheet in t.state.sheets for card in sheet.hand if card.deck == deck.id]
    for sheet in t.state.sheets:
        sheet.hand = [card for card in sheet.hand if card.deck != deck.id]
    return held


def put_away(t: OpenTable, deck: Pile) -> None:
    recall(t, deck)
    t.state.decks.remove(deck)


def reshuffle(t: OpenTable, deck: Pile) -> None:
    deck.cards, deck.played, deck.discards = deck.cards + deck.played + deck.discards, [], []
    t.shuffle(deck.cards, deck.id)


def take(t: OpenTable, deck: Pile) -> Card:
    if not deck.cards:
        reshuffle(t, deck)
        t.aside("{} ran out, so its played and discarded cards are shuffled back in.", deck.name)
    t.reveal(deck.id)
    return Card(deck.id, deck.cards.pop())


def shown(g: OpenGame, cards: Iterable[Card]) -> Piece:
    """With the text that a pack gives each."""
    pieces: list[Piece] = []
    for card in cards:
        rules = g.content.card_text(g.state.deck(card.deck).name, card.name)
        pieces.append(text("{} ({})", card.name, rules) if rules else card.name)
    return join(pieces)


def load_pack(t: OpenTable) -> None:
    """A deck that the new pack leaves as it was stays as it lies, hands and all."""
    for name, entries in t.content.decks.items():
        cards = [UserText.builtin(entry.name) for entry in entries for _ in range(entry.count)]
        if old := deck_named(t, name):
            if Counter(every_card(t, old)) == Counter(cards):
                old.name = UserText.builtin(name)
                continue
            put_away(t, old)
        lay_out(t, UserText.builtin(name), cards)


def every_card(g: OpenGame, deck: Pile) -> Sequence[UserText]:
    held = [card.name for sheet in g.state.sheets for card in sheet.hand if card.deck == deck.id]
    return [*deck.cards, *deck.played, *deck.discards, *held]
