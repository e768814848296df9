"""Numbers that keep their reasons, so that a post can show the working and a panel the odds."""

from collections.abc import Iterable
from typing import Self

from rules.engine.text import Piece, Text, join
from rules.kit.odds import at_least

__all__ = ["Pool", "Sum", "Term"]

Term = tuple[Piece, int]  # A reason, which may be "", and what it adds.


class Sum:
    """The first term is the base. Later terms of 0 are dropped, so a rule can add one without a test."""

    __slots__ = ("minimum", "terms")

    def __init__(self, *terms: Term, minimum: int | None = None) -> None:
        self.terms = terms if len(terms) < 2 else (terms[0], *[term for term in terms[1:] if term[1]])
        self.minimum = minimum

    @property
    def total(self) -> int:
        """Never below `minimum`."""
        total = sum([amount for _, amount in self.terms])
        return total if self.minimum is None else max(self.minimum, total)

    def plus(self, reason: Piece, amount: int) -> Self:
        """A sum with one more term."""
        return self.extended([(reason, amount)]) if amount or not self.terms else self

    def minus(self, reason: Piece, amount: int) -> Self:
        """A sum with one more term, taken away."""
        return self.plus(reason, -amount)

    def extended(self, terms: Iterable[Term]) -> Self:
        """A longer sum. This one stays as it is."""
        return type(self)(*self.terms, *terms, minimum=self.minimum)

    def working(self, *, amount_first: bool = False) -> Text:
        """Reads "Skill 3 + Rope 2 − Dark 1", or "3 Skill + 2 Rope − 1 Dark"."""
        return _written(self.terms, amount_first=amount_first, sign_first=False)

    def as_modifiers(self, *, amount_first: bool = False) -> Text:
        """To follow a roll or another number: " + Rope 2 − Dark 1", or nothing if every term is 0."""
        return _written([term for term in self.terms if term[1]], amount_first=amount_first, sign_first=True)

    def as_text(self) -> Text:
        return self.working()


class Pool(Sum):
    """A sum of dice, each of which succeeds with the chance `each`."""

    __slots__ = ("each",)

    def __init__(self, *terms: Term, each: float, minimum: int | None = 0) -> None:
        super().__init__(*terms, minimum=minimum)
        self.each = each

    def extended(self, terms: Iterable[Term]) -> Self:
        return type(self)(*self.terms, *terms, each=self.each, minimum=self.minimum)

    def chance(self, successes: int = 1) -> float:
        """Of at least that many."""
        return at_least(successes, self.total, self.each)


def _written(terms: Iterable[Term], *, amount_first: bool, sign_first: bool) -> Text:
    form, reasons = "", []
    for reason, amount in terms:
        if form or sign_first:
            form += " + " if amount > 0 else " − "
            number = str(abs(amount))
        else:
            number = str(amount).replace("-", "−")
        if reason == "":
            form += number
        else:
            form += f"{number} {{}}" if amount_first else f"{{}} {number}"
            reasons.append(reason)
    return Text(form, join(reasons).args)
