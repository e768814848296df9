"""What is refused before any die is rolled."""

from collections.abc import Sequence

from rules.dice.syntax import Chain, Dice, Modifier, Number, Part, dice_in, value_of, walk
from rules.engine.errors import Refusal
from rules.engine.names import quote

MOST_DICE = 1000
MOST_SIDES = 1_000_000
MOST_MODIFIERS = 10
LARGEST = 10**15


def too_many_dice(why: str = "") -> Refusal:
    return Refusal(f"One line rolls at most {MOST_DICE:,} dice{why}. Roll fewer.")


def too_large() -> Refusal:
    return Refusal(f"Numbers and totals stop at {LARGEST:,}. Use smaller ones.")


def check(parts: Sequence[Part]) -> None:
    for part in parts:
        if not part.times:
            raise Refusal(f"{quote(part.typed)} repeats no times. Write 6x 4d6 to roll six times.")
        if part.times > 1 and not dice_in(part.node):
            raise Refusal(f"{quote(part.typed)} repeats no dice. Write 6x 4d6 to roll six times.")
        _check_numbers(part)
    every = [(part.times, dice) for part in parts for dice in dice_in(part.node)]
    if sum(times * dice.count for times, dice in every) > MOST_DICE:
        raise too_many_dice()
    if sum(min(times, MOST_DICE) * _expected(dice) for times, dice in every) > MOST_DICE:
        raise too_many_dice(", and rerolls or explosions would take this past that")


def _check_numbers(part: Part) -> None:
    for node in walk(part.node):
        if isinstance(node, Number) and value_of(node, {}) > LARGEST:
            raise too_large()
        if isinstance(node, Chain):
            for operator, inner in node.links:
                if operator == "÷" and not dice_in(inner):
                    value_of(Chain([(operator, inner)]), {})


def _expected(dice: Dice) -> float:
    """How many dice this takes on average, at the most."""
    if dice.sides > MOST_SIDES:
        raise Refusal(f"A die has at most {MOST_SIDES:,} sides, and {quote(dice.typed)} has more.")
    if not dice.sides or not dice.count:
        raise Refusal(f"{quote(dice.typed)} rolls nothing. Did you mean {dice.count or 1}d{dice.sides or 6}?")
    if len(dice.modifiers) > MOST_MODIFIERS:
        raise Refusal(f"{quote(dice.typed)} takes at most {MOST_MODIFIERS} modifiers.")
    expected, in_play = float(dice.count), float(dice.count)
    for modifier in dice.modifiers:
        _check_modifier(dice, modifier, in_play)
        share = dice.faces_fitting(modifier) / dice.sides
        if modifier.verb == "reroll once":
            expected += in_play * share
        elif modifier.verb in ("reroll", "explode", "compound"):
            extra = in_play * share / (1 - share)
            expected += extra
            in_play += extra if modifier.verb == "explode" else 0
    return expected


def _check_modifier(dice: Dice, modifier: Modifier, in_play: float) -> None:
    where = f"{quote(modifier.typed)} after {quote(dice.typed)}"
    if max([modifier.number, *(min(abs(span.low), abs(span.high)) for span in modifier.spans)]) > LARGEST:
        raise too_large()
    if modifier.verb in ("reroll", "explode", "compound") and dice.faces_fitting(modifier) == dice.sides:
        example = "2d6rr1, or ro to reroll once" if modifier.verb == "reroll" else "3d6!"
        raise Refusal(f"{where} fits every face, so it would never end. Name fewer faces, as in {example}.")
    if modifier.verb.startswith("keep") and not modifier.number:
        raise Refusal(f"{where} keeps no dice. Did you mean {dice.typed}kh1?")
    if modifier.verb.startswith("drop") and modifier.number >= in_play:
        raise Refusal(
            f"{where} drops every die. Drop fewer, as in 4d6d1, "
            f"or add another die with a plus: {dice.typed}+d{max(2, modifier.number)}."
        )
