"""A roll once it has been read, and the arithmetic on it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from rules.engine.text import UserText

Verb = Literal[
    "keep highest", "keep lowest", "drop highest", "drop lowest", "reroll", "reroll once",
    "explode", "compound", "at least", "at most", "succeed", "fail",
]  # fmt: skip
ENDLESS = 10**18


@dataclass(frozen=True)
class Span:
    """The values from `low` to `high`, both included."""

    low: int = -ENDLESS
    high: int = ENDLESS

    def __str__(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} or more" if self.high == ENDLESS else f"{self.high} or less"


@dataclass
class Modifier:
    typed: str
    verb: Verb
    number: int = 1
    spans: list[Span] = field(default_factory=list)

    def fits(self, value: int | Fraction) -> bool:
        return any(span.low <= value <= span.high for span in self.spans)


@dataclass(eq=False)
class Dice:
    typed: str
    count: int
    sides: int
    fate: bool = False
    modifiers: list[Modifier] = field(default_factory=list)

    def worth(self, face: int) -> int:
        return face - 2 if self.fate else face

    def faces_fitting(self, modifier: Modifier) -> int:
        fitting, next_value = 0, self.worth(1)
        for span in sorted(modifier.spans, key=lambda span: span.low):
            low, high = max(span.low, next_value), min(span.high, self.worth(self.sides))
            if low <= high:
                fitting, next_value = fitting + high - low + 1, high + 1
        return fitting

    @property
    def counts_successes(self) -> bool:
        return any(modifier.verb in ("succeed", "fail") for modifier in self.modifiers)


@dataclass
class Number:
    typed: str

    @cached_property
    def value(self) -> int | Fraction:
        return Fraction(self.typed) if "." in self.typed else int(self.typed)


@dataclass
class Chain:
    """A sum or a product. Each link is an operator, one of + − × ÷, and what it applies to."""

    links: list[tuple[str, Node]]

    @property
    def is_sum(self) -> bool:
        return self.links[0][0] in "+−"


@dataclass
class Wrapped:
    """Brackets, a `[tag]`, an `adv` or an `@field` round something. A field is filled in after parsing."""

    kind: Literal["brackets", "tag", "edge", "field"]
    inner: Node
    words: UserText = field(default_factory=UserText)


Node = Dice | Number | Chain | Wrapped


@dataclass
class Part:
    """What stands between two semicolons."""

    typed: str
    node: Node
    times: int = 1
    target: Modifier | None = None
    label: str = ""
    notes: list[str] = field(default_factory=list)

    @cached_property
    def dice(self) -> list[Dice]:
        """Ask only once its fields are filled in."""
        return dice_in(self.node)


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Chain):
            waiting += [inner for _, inner in reversed(node.links)]
        elif isinstance(node, Wrapped):
            waiting.append(node.inner)


def dice_in(node: Node) -> list[Dice]:
    return [found for found in walk(node) if isinstance(found, Dice)]


def value_of(node: Node, rolled: Mapping[Dice, int], zero_divisors: list[Node]) -> int | Fraction:
    """A division by zero counts as 0, and its divisor joins `zero_divisors`."""
    if isinstance(node, Dice):
        return rolled[node]
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Wrapped):
        return value_of(node.inner, rolled, zero_divisors)
    result: int | Fraction = 0 if node.is_sum else 1
    for operator, inner in node.links:
        value = value_of(inner, rolled, zero_divisors)
        if operator in "+−":
            result += value if operator == "+" else -value
        elif operator == "×":
            result *= value
        elif value:
            result = Fraction(result, value)
        else:
            result = 0
            zero_divisors.append(inner)
    return result


def with_bonus(node: Node, bonus: int) -> Node:
    """The same dice, with `bonus` in place of everything that was simply added or taken away."""
    links = [(sign, term) for sign, term in _terms(node, "+") if dice_in(term)]
    return Chain([*links, ("−" if bonus < 0 else "+", Number(str(abs(bonus))))])


def _terms(node: Node, sign: str) -> Iterator[tuple[str, Node]]:
    if isinstance(node, Chain) and node.is_sum:
        for operator, inner in node.links:
            yield from _terms(inner, "+" if operator == sign else "−")
    elif isinstance(node, Wrapped) and not isinstance(node.inner, Dice):
        yield from _terms(node.inner, sign)
    else:
        yield sign, node
