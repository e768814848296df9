"""Decks and random tables."""

from msgspec import field

from rules.kit import Saved, UserText


class Pile(Saved, omit_defaults=True):
    """A deck. The top card is the last; `played` lie face up and `discards` face down."""

    id: str
    name: UserText
    cards: list[UserText] = field(default_factory=list)
    played: list[UserText] = field(default_factory=list)
    discards: list[UserText] = field(default_factory=list)

    @property
    def drawable(self) -> int:
        return len(self.cards) + len(self.played) + len(self.discards)

    def take_discards(self) -> list[UserText]:
        taken, self.played, self.discards = self.played + self.discards, [], []
        return taken


class Result(Saved, array_like=True, omit_defaults=True):
    """It comes up on every total above the previous result's, up to `high`."""

    high: int
    text: UserText
    # If it has [[dice]]: words and dice by turns, cut up by their author, who alone can have them erased.
    parts: list[UserText] = field(default_factory=list)


class RandomTable(Saved, omit_defaults=True):
    name: UserText
    results: list[Result]
    dice: UserText | None = None
