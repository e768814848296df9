"""The grammar of one roll. Lark is imported, and the parser built, on first use."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from rules.dice.syntax import Chain, Dice, Modifier, Node, Number, Part, Span, Verb, Wrapped
from rules.engine.errors import Refusal
from rules.engine.names import quote
from rules.engine.text import UserText

if TYPE_CHECKING:
    from lark import Lark, Token

MOST_BRACKETS = 20
VERBS: dict[str, Verb] = {
    "kh": "keep highest", "kl": "keep lowest", "k": "keep highest",
    "dh": "drop highest", "ph": "drop highest", "dl": "drop lowest", "pl": "drop lowest", "d": "drop lowest",
    "ro": "reroll once", "rr": "reroll", "ir": "reroll", "r": "reroll",
    "!!": "compound", "!": "explode", "ie": "explode", "e": "explode",
    "min": "at least", "mi": "at least", "max": "at most", "ma": "at most",
    "t": "succeed", "f": "fail", "": "succeed",
}  # fmt: skip
DICE = r"[0-9]*d(?:[0-9]+|%|f(?![a-z]{3}))"
EDGE = r"(?:adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![\w'’]|-[a-z]{2})"
_TEST = r"(?:[<>]=?|=)?[0-9]+"
_NUMBERED = rf"(?:(?:k[hl]?|d[hl]?|p[hl]|min?|max?)[0-9]+|(?:r[or]?|ir|i?e|t|f){_TEST})"
_BREAK = r"(?:$|[-−+*\/×÷)\[<>=!\s])"
_NOT_A_LABEL = rf"[-−–+*\/×÷)]|x\s*[0-9(]|{DICE}{_NUMBERED}*{_BREAK}|[0-9.]+\s*(?:$|[-+*\/])|[<>=]+\s*$"

# A word after a space is a modifier only if the whole of it is one, so "2d6 kick" has a label.
_GRAMMAR = rf"""
start: [REPEAT] [EDGE] sum [TARGET] [EDGE] [LABEL]
sum: product (ADD product)*
product: factor (MULTIPLY factor)*
factor: ADD* (dice | number | field | brackets) (TAG | EDGE)*
dice: DICE (MODIFIER | SPACED | TARGET)*
number: NUMBER
field: FIELD
brackets: "(" sum ")"

REPEAT.9: /[0-9]+(?:\s*[x#](?=.*(?:d[0-9%f]|@))|\s+(?=[0-9]+d[0-9%f]))/i
EDGE.8: /{EDGE}/i
MODIFIER.7: /(?<!\s)(?:{_NUMBERED}|!!?(?:{_TEST})?|k[hl]?|[dp][hl]|i?e(?![a-z]{{3}}))/i
SPACED.7: /(?<=\s)(?:{_NUMBERED}|k[hl])(?={_NUMBERED}*{_BREAK})/i
TARGET.6: /(?:[<>]=?|==?|≥|≤)\s*[0-9]+/
TAG.6: /(?<!\s)\[[^\[\]]*\]|\[[^\[\]]*\](?={_BREAK})/
LABEL.5: /(?:#|[:,]\s(?!{DICE})|(?<=\s)(?:(?:[-–]\s|\*+)(?!{DICE})[^\W0-9]|(?!{_NOT_A_LABEL})\S)).*/i
DICE.4: /{DICE}/i
NUMBER: /[0-9]+(?:\.[0-9]+)?/
FIELD: /@\w+(?:\.\w+)?|@\{{[^{{}}]+\}}/
ADD: /[-+−–]/
MULTIPLY: /[*\/×÷]|x(?=\s*[0-9(@])/i
%ignore " "
"""


class Unreadable(Exception):
    def __init__(self, at: int) -> None:
        self.at = at


def parse(typed: str) -> Part:
    """`typed` has single spaces, and none at either end."""
    from lark import UnexpectedInput

    try:
        parsed: Any = _parser().parse(typed)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        raise Unreadable(len(typed) if ended else error.pos_in_stream or 0) from None
    repeat, edge_before, node, target, edge_after, label = parsed
    for edge in filter(None, (edge_before, edge_after)):
        node = Wrapped("edge", node, UserText(edge))
    part = Part(typed[: label.start_pos].strip() if label else typed, node)
    part.times = int(repeat.strip(" xX#")) if repeat else 1
    part.target = _modifier(target, 0) if target else None
    part.label = re.sub(r"^(?:[#!]|[-–:,]\s)\s*", "", label or "")
    if label and label[0] == "!":
        part.notes.append("! after a space starts a label; 3d6! explodes")
    return part


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


class _Builder:
    """Lark calls the method that is named after each rule."""

    def start(self, children: list[Any]) -> list[Any]:
        return children

    def sum(self, children: list[Any]) -> Node:
        return _chain("+", children)

    def product(self, children: list[Any]) -> Node:
        return _chain("×", children)

    def factor(self, children: list[Any]) -> Node:
        at = next(index for index, child in enumerate(children) if not isinstance(child, str))
        node: Node = children[at]
        tags = [after[1:-1].strip() for after in children[at + 1 :] if after.type == "TAG"]
        edges = [after for after in children[at + 1 :] if after.type == "EDGE"]
        if any(tags):
            node = Wrapped("tag", node, UserText(", ".join(filter(None, tags))))
        if edges:
            node = Wrapped("edge", node, UserText(" ".join(edges)))
        minuses = [sign for sign in children[:at] if sign != "+"]
        return Chain([("−", node)]) if len(minuses) % 2 else node

    def dice(self, children: "list[Token]") -> Dice:
        count, sides = children[0].lower().split("d")
        dice = Dice(
            str(children[0]), int(count or 1), int({"%": 100, "f": 3}.get(sides, sides)), sides == "f"
        )
        for token in children[1:]:
            new, last = _modifier(token, dice.worth(dice.sides)), dice.modifiers[-1:]
            if last and new.spans and last[0].verb == new.verb:  # r1r2 is one test of two faces.
                last[0].typed += new.typed
                last[0].spans += new.spans
            else:
                dice.modifiers.append(new)
        return dice

    def number(self, children: "list[Token]") -> Number:
        return Number(str(children[0]))

    def field(self, children: "list[Token]") -> Wrapped:
        return Wrapped("field", Number("0"), UserText(children[0].strip("@{}")))

    def brackets(self, children: list[Node]) -> Wrapped:
        if depth_of(children[0]) >= MOST_BRACKETS:
            raise Refusal(f"A roll holds at most {MOST_BRACKETS} nested brackets. Take some out.")
        return Wrapped("brackets", children[0])


def depth_of(node: Node) -> int:
    if isinstance(node, Chain):
        return max([depth_of(inner) for _, inner in node.links])
    return depth_of(node.inner) + (node.kind == "brackets") if isinstance(node, Wrapped) else 0


def _chain(first: str, children: Sequence[Any]) -> Node:
    if len(children) == 1:
        only: Node = children[0]
        return only
    spelling = {"-": "−", "–": "−", "*": "×", "x": "×", "/": "÷"}
    operators = [first, *(spelling.get(token.lower(), str(token)) for token in children[1::2])]
    return Chain(list(zip(operators, children[::2], strict=True)))


def _modifier(token: str, highest: int) -> Modifier:
    typed = token.replace(" ", "").replace("≥", ">=").replace("≤", "<=").lower()
    found = re.fullmatch(r"([a-z!]*)([<>=]*)([0-9]*)", typed)
    if not found or found[1] not in VERBS:  # A letter of another alphabet that folds to one of ours.
        raise Refusal(f"{quote(token)} is no modifier. Try kh3, dl1, r1, ! or >=4.")
    name, sign, digits = found.groups()
    verb = VERBS[name]
    if verb.startswith(("keep", "drop", "at ")):
        return Modifier(typed, verb, int(digits or 1))
    number = int(digits or highest)
    spans = {
        ">": Span(low=number + 1),
        ">=": Span(low=number),
        "<": Span(high=number - 1),
        "<=": Span(high=number),
    }
    sign = sign or {"t": ">=", "ie": ">=", "f": "<=", "ir": "<="}.get(name, "=")
    return Modifier(typed, verb, number, [spans.get(sign, Span(number, number))])
