"""Says where a roll stopped making sense, and finds the nearest one that does."""

import re
from collections.abc import Iterator

from rules.dice import grammar, limits
from rules.dice.syntax import Wrapped, walk
from rules.engine.budget import Budget
from rules.engine.errors import Refusal
from rules.engine.names import quote

_HABITS = (
    (r"(?<=[0-9])o|(?<=d)o(?=[0-9])", "0"),
    (r"\b[li](?=d[0-9])", "1"),
    (r"\b([0-9]*) ?[dw] ?(?=[0-9%])", r"\1d"),
    (r"=([<>])", r"\1="),
    (r",\s*(?=[0-9]*d[0-9%f])", "; "),
    (r"(?<=[0-9]),(?=[0-9]{3})", ""),
    (r"(?<=[0-9])\(", "*("),
    (r"(?<=[0-9])d(?![0-9a-z%])", "d6"),
    (r"([-+*] ?)(?!d[0-9%f])(?=[a-z]{2})", r"\1@"),
    (r"^([^0-9(@]+?):? ((?:[0-9]*d[0-9%f]|@).*)", r"\2 \1"),
    (r"\{1?(d[0-9]+), ?1?\1\}", r"2\1"),
    (r"floor ?(?=\()", ""),
    (r"\{(.*)\}", r"(\1)"),
)
_LONGEST_SUGGESTION = 100


def refusal(typed: str, at: int, budget: Budget) -> Refusal:
    before, rest = typed[:at].rstrip(), typed[at:]
    before = before if len(before) <= 30 else f"…{before[-29:]}"
    if not rest:
        place = f"The roll stops short after {quote(before)}."
    else:
        place = f"I cannot read {quote(rest)}" + (f" after {quote(before)}." if before else " as dice.")
    guess = _first_that_reads(typed, at, budget) if len(typed) <= _LONGEST_SUGGESTION else None
    advice = (
        f"Did you mean {guess}?" if guess else "Write dice as 2d6+3 or 4d6kh3, then a space and any label."
    )
    return Refusal(f"{place}\n{advice}")


def _first_that_reads(typed: str, at: int, budget: Budget) -> str | None:
    for guess in dict.fromkeys(guess for guess in _guesses(typed, at) if guess != typed):
        if (steps := limits.steps_to_read(guess)) > budget.left:
            break
        budget.spend(steps)
        if _reads(guess):
            return guess
    return None


def _guesses(typed: str, at: int) -> Iterator[str]:
    before, rest = typed[:at], typed[at:]
    for pattern, mended in _HABITS:
        yield re.sub(pattern, mended, typed, flags=re.IGNORECASE)
    if before.endswith(" "):
        yield f"{before.rstrip()}+{rest}"
    yield typed + ")" * (typed.count("(") - typed.count(")"))
    yield typed + "]"
    if rest[1:3].isalpha() and len(rest) > 2 and (word := re.search(r"[a-z]*$", before, re.IGNORECASE)):
        yield f"{before[: word.start()]} {word[0]}{rest}"
    if before:
        yield before + rest[1:]
        yield before[:-1] + rest
        yield before + rest[1:2] + rest[:1] + rest[2:]
        yield typed + "1" if rest.isalpha() else before.rstrip("-+*/( ")
        yield before.rstrip("-+*/( ")


def _reads(guess: str) -> bool:
    try:
        parts = [grammar.parse(" ".join(piece.split())) for piece in guess.split(";")]
        limits.check(parts)
    except (grammar.Unreadable, Refusal):
        return False
    has_field = any(isinstance(node, Wrapped) and node.kind == "field" for node in walk(parts[0].node))
    return has_field or bool(re.search(grammar.DICE, parts[0].typed, re.IGNORECASE))
