"""Tells a bold order from bold prose, by the game's own actions and names."""

import re
from dataclasses import dataclass

from rules.engine import AnyGame, Kind, Order, Refusal, SeatId, legal, orders
from rules.engine.model.actions import Action, Param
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
_ALWAYS_MEANT = ("vote", "unvote")  # Forums have long bolded these as orders.
_NEVER_MEANT = ("edit",)  # And this as a note on the post.
_LEAD = re.compile(r"\A(?:#+|\[[xX]\]|[-•(\[]|(?:orders|actions?) ?:)? *", re.IGNORECASE)
_WORD = re.compile(r"@?[\w'-]+")
_NOT_YET = (Refusal, LookupError, StopIteration, AssertionError)  # In the lobby, a game has no names yet.


@dataclass(frozen=True)
class Phrase:
    """Words that start with the name of an action."""

    action: Action
    verb: str  # As typed.
    name: str  # The name or alias that it stands for.
    rest: str
    has_colon: bool
    exclaims: bool

    @property
    def line(self) -> str:
        return f"{self.verb}{'' if self.rest[:1] in ';,' else ' '}{self.rest}"

    @property
    def words(self) -> list[str]:
        """Without the "for" of "vote for Zed", which belongs to the order."""
        words = _WORD.findall(self.rest)
        return words[1:] if len(words) > 1 and words[0].casefold() in orders.FILLERS else words

    @property
    def is_alias(self) -> bool:
        return self.name != self.action.name.replace("-", " ")

    @property
    def is_sentence(self) -> bool:
        return any(word.casefold() in _PROSE for word in self.words)


class Judge:
    def __init__(self, seen: AnyGame, seat: SeatId) -> None:
        self._seen, self._seat = seen, seat
        self._actions = {
            name.replace("-", " "): action
            for action in (*rules_of(seen).actions, legal.choose_action(seen, seat))
            for name in (*action.aliases, action.name)
            if name not in _NEVER_MEANT and not action.needs_command
        }

    def phrase(self, text: str) -> Phrase | None:
        text = _LEAD.sub("", text)
        for pattern in (r"\w+[- ]\w+[- ]\w+", r"\w+[- ]\w+", r"\w+"):
            if found := re.match(rf"(?:try )?({pattern})(?![\w'])", text, re.IGNORECASE):
                name = found[1].casefold().replace("-", " ")
                if name := name if name in self._actions else self._unswapped(name):
                    after = text[found.end() :].strip()
                    ends = after.endswith(("!", "…", "...")) and not re.search(r"d\d+!$", after)
                    return Phrase(self._actions[name], found[0], name, _bare(after), after[:1] == ":", ends)
        return None

    def is_order(self, phrase: Phrase, *, in_sentence: bool) -> bool:
        """An order may yet fail: a plain try with a wrong name is one."""
        if "?" in phrase.rest or len(phrase.line) > orders.MOST_CHARACTERS:
            return False
        if not phrase.rest:
            return self._is_bare_order(phrase, in_sentence=in_sentence)
        # The form is judged first, since reading the names costs far more.
        parts = self.split(phrase.line)
        is_list = len(parts) > 1 and ";" in phrase.rest and not phrase.is_sentence
        if is_list or _is_plain_try(phrase, in_sentence=in_sentence):
            return True
        read = self._read(phrase.line)
        if len(read) > 1 or (len(parts) > 1 and self._read(parts[0])):
            return True
        is_spelt_out = phrase.has_colon or bool(re.search(r"\w:\S", phrase.rest))
        return bool(read) and (is_spelt_out or self._names_something(phrase, read[0]))

    def _is_bare_order(self, phrase: Phrase, *, in_sentence: bool) -> bool:
        stressed = phrase.exclaims or phrase.has_colon or in_sentence
        if (stressed and phrase.name not in _ALWAYS_MEANT) or not (read := self._read(phrase.line)):
            return False
        # A heading such as "Vote" names nobody, where "Fight" will do with one foe in reach.
        return not any(param.required for param in phrase.action.params) or self._is_legal(read[0])

    def _read(self, line: str) -> list[Order]:
        """Checks the words alone: an order out of turn is still an order, and its author is told."""
        try:
            return orders.read_line(self._seen, self._seat, line, later=True)[0]
        except _NOT_YET:
            return []

    def split(self, line: str) -> list[str]:
        """At each comma or semicolon that an action follows."""
        parts, position = [], 0
        for joint in re.finditer(r"[;,] *", line.partition(" say:")[0]):
            if self.phrase(line[joint.end() : joint.end() + 60]):
                parts.append(line[position : joint.start()])
                position = joint.end()
        return [*parts, line[position:]]

    def _is_legal(self, read: Order) -> bool:
        try:
            legal.bind(self._seen, self._seat, read)
        except _NOT_YET:
            return False
        return True

    def _names_something(self, phrase: Phrase, read: Order) -> bool:
        """Whether the words name things of the game. Free text fits anything, and "on" starts many a name."""
        if phrase.is_alias and phrase.exclaims:  # "Go Gus!"
            return False
        if " " in phrase.name and not (phrase.is_alias or phrase.is_sentence):  # "Sheet set"
            return True
        unknown = [param for param in phrase.action.params if param.name in read.typed]
        if any(param.kind is Kind.TEXT for param in unknown):
            return len(unknown) < len(read.args) and not phrase.is_sentence
        if unknown:
            return self._is_legal(read) or all(self._parses(param, read) for param in unknown)
        typed = {word.casefold() for word in phrase.words} - _FILLERS or {phrase.rest.casefold()}
        if typed <= {*_WORD.findall(" ".join(read.args.values()).casefold()), "me"}:
            return True
        is_cheer = phrase.is_alias and phrase.verb.istitle() and phrase.rest.islower()  # "Go to hell"
        return bool(typed - _PROSE) and not is_cheer

    def _parses(self, param: Param, read: Order) -> bool:
        try:
            return bool(param.parse and param.parse(self._seen, self._seat, {}, read.args[param.name]))
        except _NOT_YET:
            return False

    def _unswapped(self, name: str) -> str:
        """Two swapped letters are the one slip that seldom makes a word: "note" is no slip for "vote"."""
        places = range(1, min(len(name), 20) - 1)
        swaps = (name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in places)
        return next((swap for swap in swaps if swap in self._actions and len(swap) > 3), "")


def _bare(after: str) -> str:
    rest = re.sub(r"\A(?::|[-—→]+ )? *", "", after)
    rest = rest if re.search(r"d\d+!$", rest) else rest.rstrip(" .,;…!")
    return rest.removesuffix(")" if "(" not in rest else "").removesuffix("]" if "[" not in rest else "")


def _is_plain_try(phrase: Phrase, *, in_sentence: bool) -> bool:
    """Whether words that name nothing known have the form of an order."""
    words, params = phrase.words, phrase.action.params
    is_short = len(words) <= MOST_NAME_WORDS
    if not params or not words:
        return False
    if phrase.has_colon:
        return is_short or not phrase.is_sentence or phrase.name in _ALWAYS_MEANT
    if phrase.is_sentence:
        return False
    if phrase.name in _ALWAYS_MEANT:
        return is_short
    if phrase.exclaims or "," in phrase.rest:
        return False
    if phrase.verb.islower() and not in_sentence:  # A sentence would start with a capital.
        return True
    # What is left may be a heading or a cheer, such as "Team Rocket" or "Go Gus".
    has_names = all(not word[0].islower() or word in orders.FILLERS for word in words)
    return is_short and has_names and not phrase.is_alias and params[0].kind is not Kind.TEXT
