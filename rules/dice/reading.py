"""From a typed line to parts that are ready to roll: forum tags, semicolons, fields and advantage."""

import re
from collections.abc import Callable

from rules.dice import grammar, limits, repairs
from rules.dice.syntax import Chain, Dice, Modifier, Node, Part, Wrapped, dice_in, walk
from rules.engine.budget import Budget
from rules.engine.errors import Refusal
from rules.engine.names import quote

FieldReader = Callable[[str], str]
MOST_CHARACTERS = 500
MOST_FIELD_CHARACTERS = 1000
DEEPEST_FIELD = 5
HAS_DICE = re.compile(rf"(?<![^\W0-9]){grammar.DICE}", re.IGNORECASE)
_FORUM_ROLL = re.compile(r"\[(roll|dice)[0-9]*(?:=([^\[\]]*))?\](.*?)\[/\1[0-9]*\]", re.IGNORECASE)
_OTHER_BOTS = re.compile(r"^[/!]r(?:oll)?\s+", re.IGNORECASE)
_AVRAE_REPEAT = re.compile(r"^!rr\s+([0-9]+)\s+", re.IGNORECASE)
_SIGNED_DIE = re.compile(r"(?:[0-9]+\s*[x#]\s*)?([-+−])d[0-9%]", re.IGNORECASE)


def read(line: str, field: FieldReader | None, budget: Budget) -> list[Part]:
    if len(line) > MOST_CHARACTERS:
        raise Refusal(f"A roll holds at most {MOST_CHARACTERS} characters, and this has {len(line):,}.")
    parts = _Reader(field, budget).parts(line, ())
    for part in parts:
        _apply_edge(part)
    limits.check(parts)
    return parts


class _Reader:
    def __init__(self, field: FieldReader | None, budget: Budget) -> None:
        self._field, self._budget = field, budget
        self._room = MOST_FIELD_CHARACTERS

    def parts(self, line: str, within: tuple[str, ...]) -> list[Part]:
        parts: list[Part] = []
        for typed in _pieces(line):
            if parts and parts[-1].label and not (HAS_DICE.search(typed) or re.match(r"[-+(@0-9]", typed)):
                parts[-1].label += f"; {typed}"
            else:
                parts += self._filled(_parse(typed, self._budget), within)
        if not parts:
            raise Refusal("There are no dice in that. Write them as 2d6+3.")
        return parts

    def _filled(self, part: Part, within: tuple[str, ...]) -> list[Part]:
        for node in [node for node in walk(part.node) if isinstance(node, Wrapped) and node.kind == "field"]:
            saved = self._saved(node.words, within)
            if len(saved) > 1 or saved[0].times > 1 or saved[0].target:
                if node is not part.node or part.times > 1 or part.target:
                    raise Refusal(f"@{node.words} holds more than one plain roll, so roll it by itself.")
                saved[0].label = part.label or saved[0].label
                return saved
            node.inner = saved[0].node
        if grammar.depth_of(part.node) > grammar.MOST_BRACKETS:
            raise Refusal(f"With its fields, that has more than {grammar.MOST_BRACKETS} nested brackets.")
        return [part]

    def _saved(self, name: str, within: tuple[str, ...]) -> list[Part]:
        if not self._field:
            raise Refusal(f"@{name} needs a sheet, and there is none here. Type the number instead.")
        if name.casefold() in within or len(within) >= DEEPEST_FIELD:
            raise Refusal(f"@{name} leads back to itself, or through more than {DEEPEST_FIELD} fields.")
        self._budget.spend(limits.STEPS_TO_FIND_A_FIELD)
        value = self._field(name)
        self._room -= len(value) + 1
        if self._room < 0:
            raise Refusal(f"The fields of one roll hold at most {MOST_FIELD_CHARACTERS:,} characters.")
        return self.parts(value, (*within, name.casefold()))


def _pieces(line: str) -> list[str]:
    line = _AVRAE_REPEAT.sub(r"\1x ", _OTHER_BOTS.sub("", line.strip()))
    tags = list(_FORUM_ROLL.finditer(line))
    if tags and not HAS_DICE.search(line[: tags[0].start()]):
        starts = [0, *(tag.end() for tag in tags)]
        labels = [
            f"{line[start : tag.start()]} {tag[2] or ''}" for start, tag in zip(starts, tags, strict=False)
        ]
        labels[-1] += line[starts[-1] :]
        pieces = [
            f"{tag[3]} #{label.strip(' :;,')}".rstrip("#") for tag, label in zip(tags, labels, strict=True)
        ]
    else:
        bare = re.fullmatch(r"\[\[(.*)\]\]|`+([^`]*)`+", line)
        pieces = re.split(r"[;\n](?![^\[]*\])", (bare[1] or bare[2] or "") if bare else line)
    return [" ".join(piece.split()) for piece in pieces if piece.strip()]


def _parse(typed: str, budget: Budget) -> Part:
    budget.spend(limits.steps_to_read(typed))
    try:
        part = grammar.parse(typed)
    except grammar.Unreadable as error:
        raise repairs.refusal(typed, error.at, budget) from None
    if found := _SIGNED_DIE.match(typed):
        if found[1] != "+":
            minus = next(node for node in walk(part.node) if isinstance(node, Chain) and len(node.links) == 1)
            minus.links[0] = ("+", minus.links[0][1])
        _double(dice_in(part.node)[0], found[1] == "+", f"a leading {found[1]}", part)
    return part


def _apply_edge(part: Part) -> None:
    edges = [node.words for node in walk(part.node) if isinstance(node, Wrapped) and node.kind == "edge"]
    wanted = dict.fromkeys(word[:3] for edge in edges for word in edge.lower().split())
    if len(wanted) > 1:
        part.notes.append("adv and dis cancel out")
    elif wanted:
        word = next(iter(wanted))
        _double(_main_die(part.node, word, part.typed), word == "adv", word, part)


def _main_die(node: Node, word: str, typed: str) -> Dice:
    every = dice_in(node)
    dice = next((dice for dice in [*(d for d in every if d.sides == 20), *every] if dice.count == 1), None)
    if not dice or (dice.sides != 20 and any(other.sides == 20 for other in every)):
        raise Refusal(
            f"“{word}” doubles a single die, and {quote(typed)} has none. "
            f"Write 1d20+5 {word}, or add a die and keep the rest, as in 3d6kh2."
        )
    return dice


def _double(dice: Dice, better: bool, word: str, part: Part) -> None:
    dice.count = 2
    # Rerolls come first, so that the better of two finished dice is kept.
    at = next(
        (i for i, m in enumerate(dice.modifiers) if not m.verb.startswith("reroll")), len(dice.modifiers)
    )
    dice.modifiers.insert(at, Modifier("", "keep highest" if better else "keep lowest"))
    part.notes.append(f"{word} rolls the d{dice.sides} twice and keeps the {'higher' if better else 'lower'}")
