"""Tells a bold order from bold prose, by the game's own actions and names."""

import re
from enum import Enum, auto

from rules.engine import AnyGame, Kind, Order, Refusal, SeatId, legal, orders
from rules.engine.model.actions import Action
from rules.engine.model.ruleset import rules_of

MOST_NAME_WORDS = 4
# Words that a sentence has and a name seldom does.
_PROSE_WORDS = """
    a about again ahead all along already am an another anyone anything are around as aside assured away be
    because but can can't careful carefully could count counts did do does don't else enough everybody everyone
    everything fast faster for forth had hard has have he her here him his history how i i'll i'm if in is isn't
    it it's its just let's like list may me might more must my never no not now of off on or our out over please
    quickly really results shall she should slowly so some somebody someone something soon tally than that their
    them there these they this those time today together tomorrow tonight too totals up us very was we well were
    what when where which while who why will wisely won't would yet you your yourself
"""
_PROSE = frozenset(_PROSE_WORDS.split())
_FILLERS = frozenset(("the", *orders.FILLERS))
_LEAD = re.compile(r"\A(?:#+|\[[xX]\]|[-•(\[]|(?:orders?|actions?) ?:)? *", re.IGNORECASE)
_WORD = re.compile(r"[\w'-]+")
_NOT_YET = (Refusal, LookupError, StopIteration, AssertionError)  # In the lobby, a game has no names yet.


class Setting(Enum):
    OWN_LINE = auto()
    OWN_SENTENCE = auto()
    MID_SENTENCE = auto()


class Judge:
    def __init__(self, seen: AnyGame, seat: SeatId) -> None:
        self._seen, self._seat = seen, seat
        self._actions = {
            " ".join(name.replace("-", " ").split()): action
            for action in (*rules_of(seen).actions, legal.choose_action(seen, seat))
            for name in (*action.aliases, action.name)
        }

    def verb_of(self, text: str) -> tuple[Action, str, str] | None:
        """The action that the text starts with, its name as typed, and what follows."""
        text = _LEAD.sub("", text)
        for pattern in (r"\w+[- ]\w+[- ]\w+", r"\w+[- ]\w+", r"\w+"):
            if found := re.match(rf"(?:try )?({pattern})(?![\w'])", text, re.IGNORECASE):
                name = found[1].casefold().replace("-", " ")
                if action := self._actions.get(name) or self._actions.get(_unswapped(name, self._actions)):
                    return action, found[0], text[found.end() :]
        return None

    def order_in(self, text: str, setting: Setting, *, must_read: bool = False) -> str | None:
        """The line for `/do`, which may yet fail, or None for prose. With `must_read`, a wrong name is prose."""
        if not (found := self.verb_of(text)) or "?" in text:
            return None
        action, verb, after = found
        has_colon, exclaims = after.lstrip().startswith(":"), after.rstrip().endswith(("!", "…", "..."))
        rest = re.sub(r"\A *(?::|[-—→]+ )? *", "", after).rstrip(
            " .,;…" if "d" in after[-4:-1] and after[-2:-1].isdigit() else " .,;…!"
        )
        rest = rest.removesuffix(")" if "(" not in rest else "").removesuffix("]" if "[" not in rest else "")
        line = f"{verb}{'' if rest[:1] in ';,' else ' '}{rest}"
        read = self._read(line)
        if not rest:
            is_everyday = not verb.casefold().startswith("un")  # Nobody stresses "unvote" in passing.
            stressed = is_everyday and (exclaims or has_colon or setting is Setting.MID_SENTENCE)
            return line if read and not stressed else None
        words = _WORD.findall(rest.casefold())
        is_sentence = any(word in _PROSE for word in _after_filler(words))
        if read:
            return (
                line
                if has_colon or self._is_meant(read, action, verb, rest, is_sentence or exclaims)
                else None
            )
        if must_read:
            return None
        if ";" in rest and any(self._read(part) for part in line.split(";")[: orders.MOST_ORDERS]):
            return line
        if has_colon:
            return line if action.params and (not is_sentence or len(words) <= MOST_NAME_WORDS) else None
        if is_sentence or exclaims or "," in rest or len(words) > MOST_NAME_WORDS or not action.params:
            return None
        is_typed_as_order = verb.islower() and setting is not Setting.MID_SENTENCE
        is_name = any(word[0].isupper() or word[0].isdigit() for word in _WORD.findall(rest)) or "@" in rest
        return line if is_typed_as_order or is_name or setting is Setting.OWN_LINE else None

    def _read(self, line: str) -> list[Order]:
        """Checks the words alone: an order out of turn is still an order, and its author is told."""
        try:
            return orders.read_line(self._seen, self._seat, line, later=True)[0]
        except _NOT_YET:
            return []

    def _is_meant(self, read: list[Order], action: Action, verb: str, rest: str, is_sentence: bool) -> bool:
        """Whether words that read as an order were one. Free text, or the start of a name, fits anything."""
        if len(read) > 1 or ";" in rest or re.search(r"\w:\S", rest):
            return True
        free = {param.name for param in action.params if param.kind is Kind.TEXT or param.free_form}
        typed = {word for word in _WORD.findall(rest.casefold()) if word not in _FILLERS} or {rest.casefold()}
        named = " ".join(value for name, value in read[0].args.items() if name not in free).casefold()
        if free & read[0].args.keys() or action.name == "choose":
            return not is_sentence and (verb.islower() or bool(named) or len(typed) <= MOST_NAME_WORDS)
        return not is_sentence or bool(typed - _PROSE) or typed <= {*_WORD.findall(named), "me"}


def _after_filler(words: list[str]) -> list[str]:
    """The "for" of "vote for Zed" belongs to the order."""
    return words[1:] if len(words) > 1 and words[0] in _FILLERS else words


def _unswapped(name: str, known: dict[str, Action]) -> str:
    """Two swapped letters are the one slip that seldom makes another word: "note" is no slip for "vote"."""
    swaps = (name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(1, min(len(name), 20) - 1))
    return next((swap for swap in swaps if swap in known), "")
