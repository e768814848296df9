"""Where cards lie and who may look, declared once, for `conceal`, `guess`, `audit` and `hidden_decks`.

A zone is a view onto the game's own state, so declare the zones afresh for each call.
"""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from rules.engine import HIDDEN, SeatId, Stream
from rules.engine.model.ruleset import CardPlace

__all__ = [
    "EVERYONE",
    "NOBODY",
    "Audience",
    "CardPlace",
    "CardSet",
    "Slot",
    "Zone",
    "census",
    "conceal",
    "decks",
    "guess",
    "scramble",
]

Audience = Collection[SeatId] | None  # The seats that may look.
EVERYONE: Audience = None  # Spectators too.
NOBODY: Audience = ()  # Face down.


class Zone(Struct):
    """A list of cards, which is changed in place. Its length is public."""

    cards: list[Any]
    audience: Audience = NOBODY
    only: Container[str] | None = None  # For a list that mixes sets, of which at most one is secret.
    never: Container[str] = ()  # Cards that everyone knows cannot be here.
    deck: str = ""  # The draw key, if these cards lie in an order that a shuffle gave them.
    put_under: int = 0  # How many of a deck's cards the rules have put at its bottom since.

    def _places(self) -> list[CardPlace]:
        first = self.put_under if self.put_under < len(self.cards) else 0
        return [(self.cards, at) for at in range(first, len(self.cards))]

    def _read(self) -> list[str]:
        only = self.only
        if only is None:
            return self.cards
        secret = self.audience is not EVERYONE
        return [card for card in self.cards if card in only or (secret and card == HIDDEN)]

    def _write(self, cards: list[str]) -> None:
        if self.only is None:
            self.cards[:] = cards
        else:
            own, new = self._read(), iter(cards)
            self.cards[:] = [next(new) if card in own else card for card in self.cards]


class Slot(Struct):
    """Room for one card: `holder[key]` in a list or dict, else that attribute. It holds "" when empty."""

    holder: Any
    key: Any
    audience: Audience = NOBODY
    never: Container[str] = ()
    deck: str = ""  # As for a zone. The holder must then be a list or dict.

    def _places(self) -> list[CardPlace]:
        return [(self.holder, self.key)] if self._read() else []

    def _read(self) -> list[str]:
        indexed = isinstance(self.holder, list | dict)
        card = self.holder[self.key] if indexed else getattr(self.holder, self.key)
        return [card] if card else []

    def _write(self, cards: list[str]) -> None:
        for card in cards:
            if isinstance(self.holder, list | dict):
                self.holder[self.key] = card
            else:
                setattr(self.holder, self.key, card)


class CardSet(Struct):
    """Cards that mix with each other, and every zone that they can be in."""

    name: str
    zones: Sequence[Zone | Slot]
    cards: Sequence[str] | None = None  # Each copy that is always in play. None if that is not public.
    spares: Sequence[str] = ()  # Copies that may be in play or out of it.
    blank: str = HIDDEN  # For zones of `UserText`, pass `HIDDEN` as one.


def conceal(sets: Iterable[CardSet], viewer: SeatId | None) -> None:
    """Blanks each card that `viewer` may not see. None is a spectator."""
    for card_set in sets:
        for zone in card_set.zones:
            if zone.audience is not None and viewer not in zone.audience and (cards := zone._read()):
                zone._write([card_set.blank] * len(cards))


def guess(sets: Iterable[CardSet], luck: Stream) -> None:
    """Fills the blanks of a concealed view at random, with the cards that it does not show.

    A set whose `cards` are not public stays blank.
    """
    for card_set in sets:
        if card_set.cards is not None:
            _fill(card_set, card_set.cards, luck)


def scramble(sets: Iterable[CardSet], viewer: SeatId | None, luck: Stream) -> None:
    """Deals again all that `viewer` may not see. Tests use it to show that no view depends on a secret."""
    for card_set in sets:
        cards = _present(card_set) if card_set.cards is None else card_set.cards
        conceal([card_set], viewer)
        _fill(card_set, cards, luck)


def decks(sets: Iterable[CardSet]) -> dict[str, list[CardPlace]]:
    """For `Ruleset.hidden_decks`. Zones that name the same `deck` are shuffled together."""
    found: dict[str, list[CardPlace]] = {}
    for zone in (zone for card_set in sets for zone in card_set.zones if zone.deck):
        found.setdefault(zone.deck, []).extend(zone._places())
    return found


def census(sets: Iterable[CardSet]) -> Iterator[str]:
    """Names the cards that have been lost or copied."""
    for card_set in sets:
        if card_set.cards is not None and (astray := _astray(card_set, card_set.cards)):
            yield f"a card of {card_set.name} was lost or copied: {', '.join(sorted(astray))}"


def _astray(card_set: CardSet, cards: Sequence[str]) -> set[str]:
    # Simulations count after every turn, and Counter's arithmetic is several times slower than this.
    found = _present(card_set)
    if sorted(found) == sorted(cards):
        return set()
    lost = set()
    for card in cards:
        if card in found:
            found.remove(card)
        else:
            lost.add(card)
    return lost | {card for card in found if found.count(card) > card_set.spares.count(card)}


def _present(card_set: CardSet) -> list[str]:
    cards: list[str] = []
    for zone in card_set.zones:
        cards += zone._read()
    return cards


def _fill(card_set: CardSet, cards: Sequence[str], luck: Stream) -> None:
    seen, expected = Counter(_present(card_set)), Counter(cards)
    blanks = seen.pop(card_set.blank, 0)
    unseen = list((expected - seen).elements())
    spares = list((Counter(card_set.spares) - (seen - expected)).elements())
    while spares and len(unseen) < blanks:
        unseen.append(spares.pop(luck.below(len(spares))))
    # Zones that bar some cards go first, or only barred cards might be left for them.
    for zone in sorted(card_set.zones, key=lambda zone: not zone.never):
        held = zone._read()
        if card_set.blank in held:
            zone._write([_take(card_set, zone, unseen, luck) if c == card_set.blank else c for c in held])


def _take(card_set: CardSet, zone: Zone | Slot, unseen: list[str], luck: Stream) -> str:
    fitting = [card for card in unseen if card not in zone.never] if zone.never else unseen
    if fitting:
        unseen.remove(card := luck.choice(fitting))
        return card
    # A GM has added cards, so there are more blanks than cards to fill them.
    copies = [card for card in (*(card_set.cards or ()), *card_set.spares) if card not in zone.never]
    return luck.choice(copies or [card_set.blank])
