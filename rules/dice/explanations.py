"""Says in words how anything unusual was read, since dice bots disagree."""

import re
from collections.abc import Iterator

from rules.dice.grammar import EDGE
from rules.dice.reading import HAS_DICE
from rules.dice.syntax import Chain, Dice, Modifier, Number, Part, walk

_MEANINGS = {
    "keep highest": "keeps the highest {number}",
    "keep lowest": "keeps the lowest {number}",
    "drop highest": "drops the highest {number}",
    "drop lowest": "drops the lowest {number}",
    "reroll": "rerolls {faces} until it is gone",
    "reroll once": "rerolls {faces} once",
    "explode": "explodes: each {faces} adds another die",
    "compound": "explodes: each {faces} is rolled again and added to the same die",
    "at least": "counts any lower die as {number}",
    "at most": "counts any higher die as {number}",
    "succeed": "counts each {faces} as a success",
    "fail": "takes a success away for each {faces}",
}


def notes_on(part: Part) -> Iterator[str]:
    """None of these holds a word of the label, so they need no erasing."""
    yield from part.notes
    if part.times > 1:
        yield f"rolled {part.times} separate times"
    for dice in part.dice:
        yield from _on_dice(dice)
    if part.target:
        yield f"{part.target.typed} asks for a total of {part.target.spans[0]}"
    if any(isinstance(node, Chain) and "÷" in dict(node.links) for node in walk(part.node)) or any(
        isinstance(node, Number) and "." in node.typed for node in walk(part.node)
    ):
        yield "the total is rounded down"
    if part.times == 1 and re.search(r"[0-9)] ?x ?[0-9(]", part.typed, re.IGNORECASE):
        yield "x after the dice multiplies; 6x 4d6 repeats"
    if isinstance(part.node, Number):
        yield "a number with no dice; a die is written d20"
    if HAS_DICE.search(part.label) or re.search(rf"\b{EDGE}|(?<!\S)[-+] ?[0-9]", part.label, re.IGNORECASE):
        yield "all that follows the first word of the label is label too, and changes nothing"
    if HAS_DICE.search(part.label):
        yield "a semicolon starts another roll"


def _on_dice(dice: Dice) -> Iterator[str]:
    if dice.fate:
        yield "dF is a Fate die: −1, 0 or +1"
    elif dice.typed.endswith("%"):
        yield "d% is 1 to 100"
    for modifier in (modifier for modifier in dice.modifiers if modifier.typed):
        yield f"{modifier.typed} {_meaning(modifier)}"
        if modifier.verb == "succeed" and not dice.faces_fitting(modifier) and len(dice.modifiers) == 1:
            yield f"no one die shows that; ({dice.typed}){modifier.typed} tests the total"


def _meaning(modifier: Modifier) -> str:
    faces = " or ".join(dict.fromkeys(map(str, modifier.spans)))
    return _MEANINGS[modifier.verb].format(number=modifier.number, faces=faces)
