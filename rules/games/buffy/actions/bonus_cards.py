"""Naming the bonus cards to spend on a roll."""

from collections.abc import Callable, Iterator, Sequence

from rules.games.buffy.content.cards import Card
from rules.kit import Option, Refusal


def copies(cards: Sequence[Card], note: Callable[[Card], str]) -> Iterator[Option]:
    """A menu cannot pick one entry twice, so a second copy has an entry of its own."""

    def option(card: Card, copy: int) -> Option:
        value = f"{card.name} #{copy}" if copy > 1 else card.name
        return Option(value, note=lambda: note(card), aliases=card.aliases if copy == 1 else ())

    for index, card in enumerate(cards):
        yield option(card, cards[: index + 1].count(card))


def declared(values: Sequence[str], available: Sequence[Card]) -> list[Card]:
    left, chosen = list(available), []
    for value in values:
        name = value.partition(" #")[0]
        card = next((card for card in left if card.name == name), None)
        if not card:
            raise Refusal(f"You named {name} more often than you hold it. Name each card once.")
        left.remove(card)
        chosen.append(card)
    return chosen
