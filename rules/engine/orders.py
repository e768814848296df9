"""Reads a line such as `draw; move library; fight luke with stake`, and checks its words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.engine.errors import Refusal
from rules.engine.legal import (
    NO_DONE,
    YES_NO,
    action_named,
    choose_action,
    own_command,
    read_number,
    read_text,
    split_values,
    why_not,
)
from rules.engine.model.actions import Action, Args, Kind, Param
from rules.engine.model.game import AnyGame
from rules.engine.model.position import GM, Order, SeatId, if_legal, order
from rules.engine.model.ruleset import DONE, rules_of
from rules.engine.names import Fit, Matcher, Option, ambiguous, closest, find, quote, unknown
from rules.engine.text import UserText

MOST_ORDERS = 20
MOST_CHARACTERS = 2000
MOST_LOOSE_WORDS = 14
_TOO_LONG = f"One line holds at most {MOST_ORDERS} orders and {MOST_CHARACTERS:,} characters."
FILLERS = ("to", "at", "on", "with", "using", "for", "from", "against", "in", "into", "and")
_WORD = re.compile(r'["“”„][^"“”]*["“”]|\S+')
_THEN = re.compile(r"\A(?:and )?then,? +", re.IGNORECASE)
_JOINT = re.compile(
    r"(?:[,，.] ?| )(?P<then>(?:and )?then),? +|(?:[,，、；] ?|\. )(?:and )?| (?:and|&|[-=]?>|→) ", re.I
)
_NOT_YET = (LookupError, StopIteration, AssertionError, Refusal)
_TRY = re.compile(r"try\s+", re.IGNORECASE)


def write_line(moves: Sequence[Order], *, ends_turn: bool) -> str:
    """What `read_line` reads as these."""
    parts = [
        " ".join((f"try {move.action}" if move.if_legal else move.action, *map(":".join, move.args.items())))
        for move in moves
    ]
    return "; ".join(parts if ends_turn or moves[-1].action == DONE else [*parts, "wait"])


def read_line(g: AnyGame, seat: SeatId, line: str, *, later: bool = False) -> tuple[list[Order], bool]:
    """The orders, and whether the turn should end after them. `later` checks their words alone."""
    parts = [_THEN.sub("", part.strip()) for part in re.split(r"[;\n]", line) if part.strip()]
    if len(parts) <= MOST_ORDERS and len(line) <= MOST_CHARACTERS:
        parts = [
            each
            for at, part in enumerate(parts)
            for each in _split_joined(g, seat, part, first=not (at or later))
        ]
    if not parts:
        raise Refusal(f"Give at least one order, such as: {rules_of(g).sample_orders}")
    if len(parts) > MOST_ORDERS or len(line) > MOST_CHARACTERS:
        raise Refusal(_TOO_LONG)
    waits = parts[-1].casefold() == "wait"
    if waits and len(parts) == 1:
        way_out = "/done ends a turn." if rules_of(g).has_done else NO_DONE
        raise Refusal(f"“wait” only keeps your turn open after other orders. {way_out}")
    orders = []
    for number, part in enumerate(parts[:-1] if waits else parts, 1):
        try:
            orders.append(_read_part(g, seat, part, first=number == 1 and not later))
        except Refusal as refusal:
            if len(parts) == 1:
                raise
            raise Refusal(f"Order {number}, {quote(part)}: {refusal} Nothing was done.") from None
    return orders, not waits


def _read_part(g: AnyGame, seat: SeatId, part: str, *, first: bool) -> Order:
    tried = _TRY.match(part)
    action, rest = _read_verb(g, seat, part[tried.end() :] if tried else part)
    if action.needs_command:
        raise own_command(g, action)
    loose, named = split_named(rest, [param.name for param in action.params])
    move = read_order(g, seat, action, loose, named, first=first and not tried)
    return if_legal(move) if tried else move


def _read_or_none(g: AnyGame, seat: SeatId, part: str, *, first: bool) -> Order | None:
    try:
        return _read_part(g, seat, part, first=first)
    except Refusal:
        return None


def _split_joined(g: AnyGame, seat: SeatId, part: str, *, first: bool) -> list[str]:
    """Splits `draw, then move library`, but not a list or a text that reads well as it stands."""
    joints = list(_JOINT.finditer(part))
    verbs = Matcher([*_verbs(g, seat)[1], Option("wait"), Option("try"), Option(DONE)] if joints else [])
    joints = [joint for joint in joints if joint.start() and _starts_order(verbs, part, joint)]
    if not joints:
        return [part]
    whole = _read_or_none(g, seat, part, first=first)
    for joint in joints[:MOST_ORDERS]:
        head, tail = part[: joint.start()].strip(), part[joint.end() :].strip()
        if whole and not _swallowed(g, seat, whole, head, tail, joint):
            continue
        if _read_or_none(g, seat, head, first=first):
            if len(joints) > 2 * MOST_ORDERS:
                raise Refusal(_TOO_LONG)
            return [head, *_split_joined(g, seat, tail, first=False)]
    return [part] if whole else [part[: joints[0].start()], part[joints[0].end() :]]


def _starts_order(verbs: Matcher, part: str, joint: re.Match[str]) -> bool:
    words = part[joint.end() :].split(maxsplit=2)[:2]
    loosest = Fit.PREFIX if joint["then"] else Fit.EXACT
    return any(verbs.closest(" ".join(words[:count]))[0] <= loosest for count in (1, 2))


def _swallowed(g: AnyGame, seat: SeatId, whole: Order, head: str, tail: str, joint: re.Match[str]) -> bool:
    """Whether an option that takes any words has taken the next order for more of them."""
    taker = next((name for name, value in whole.args.items() if tail in value), None)
    if not taker:
        return False
    is_last = tail.casefold() in ("wait", DONE)
    if all(
        param.kind is not Kind.TEXT
        for param in action_named(g, seat, whole.action).params
        if param.name == taker
    ):
        return bool(joint["then"]) or is_last
    if f"{taker}:" in head.casefold():
        return False
    is_again = " " in tail and tail.casefold().split()[0] == head.casefold().split()[0]
    return is_again or bool(joint["then"] and (is_last or head[-1].isdigit()))


def _verbs(g: AnyGame, seat: SeatId) -> tuple[dict[str, Action], list[Option]]:
    actions = {action.name: action for action in (*rules_of(g).actions, choose_action(g, seat))}
    return actions, [Option(action.name, aliases=action.aliases) for action in actions.values()]


def _read_verb(g: AnyGame, seat: SeatId, part: str) -> tuple[Action, str]:
    actions, verbs = _verbs(g, seat)
    words = part.removeprefix("/").split(maxsplit=1) or [part]
    if words[0].casefold() == rules_of(g).name and len(words) > 1 and part.startswith("/"):
        words = words[1].split(maxsplit=1)
    if words[0].casefold() == "wait":
        raise Refusal("“wait” can only be the last order.")
    if words[0].casefold() == DONE and DONE not in actions and closest(DONE, verbs)[0] is not Fit.EXACT:
        raise Refusal(NO_DONE)  # Or it would be taken for a slip, and play some other action.
    rest = "".join(words[1:])
    if meant := rules_of(g).old_short_verbs.get(words[0].casefold()):
        return actions[meant], rest
    if rest:
        second, *others = rest.split(maxsplit=1)
        fit, found = closest(f"{words[0]} {second}", verbs)
        if len(found) == 1 and (fit is Fit.EXACT or len(closest(words[0], verbs)[1]) != 1):
            return actions[found[0].value], "".join(others)
    return actions[find(words[0], verbs, "action")], rest


def split_named(line: str, names: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Splits `loose words name:value other:value`. A value runs up to the next name not yet used."""
    if not names:
        return line.strip(), {}
    pattern = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, names))})[:：]", re.IGNORECASE)
    marks: dict[str, re.Match[str]] = {}
    for mark in pattern.finditer(line):
        marks.setdefault(mark[1].lower(), mark)
    starts = [mark.start() for mark in marks.values()] + [len(line)]
    named = {
        name: line[mark.end() : end].strip()
        for (name, mark), end in zip(marks.items(), starts[1:], strict=True)
    }
    return line[: starts[0]].strip(), named


def read_order(
    g: AnyGame, seat: SeatId, action: Action, loose: str, named: dict[str, str], *, first: bool = True
) -> Order:
    """Shares out the words after the verb among the action's parameters."""
    if first and not action.makes_file and (reason := why_not(g, seat, action)):
        raise Refusal(reason)
    if any(param.upload and param.name in named for param in action.params):
        raise own_command(g, action)
    speller = _Speller(g, seat, first=first, may_act=seat != GM or action.seatless)
    if action.name == "choose" and not first:
        return order("choose", option=UserText(named.get("option", loose)))
    for param in action.params:
        if named.get(param.name):
            spelt = speller.spell_after(param, named[param.name], named)
            if isinstance(spelt, Refusal):
                raise spelt
            named[param.name] = spelt[1]
    # Or a text would swallow the flag, and "call 2d6 blind" would roll in the open.
    flags = [param.name for param in action.params if param.kind is Kind.FLAG]
    while (last := "".join(loose.casefold().split()[-1:])) in flags and last not in named:
        named[last], loose = "yes", loose[: -len(last)].rstrip(" ,")
    unnamed = [param for param in action.params if param.name not in named and not param.upload]
    if loose and not unnamed:
        raise Refusal(
            f"{action.title} takes nothing more, so {quote(loose)} is left over. Put ; between orders."
        )
    given = named | (speller.share(unnamed, loose, named) if loose else {})
    for param in action.params:
        if param.required and param.is_typed and not (given.get(param.name) or given.get(param.unless)):
            raise Refusal(f"{action.title} needs {param.name}: {param.help}.")
    return order(action.name, **given)


class _Unknown(Refusal):
    """Most readings of a line are dropped unread, so the search for a hint waits until it is shown."""

    def __str__(self) -> str:
        return str(unknown(*self.args))


class _Speller:
    """Checks words against all that a parameter could ever mean, since the position may yet change."""

    def __init__(self, g: AnyGame, seat: SeatId, *, first: bool, may_act: bool) -> None:
        self._g, self._seat, self._first, self._may_act = g, seat, first, may_act
        self._lists: dict[str, tuple[Matcher, Matcher]] = {}
        self._dependent: list[str] = []
        self._spelt: dict[tuple[str, str], tuple[int, str] | Refusal] = {}

    def spell(self, param: Param, typed: str) -> tuple[int, str]:
        """How badly the text fits, and the text to keep."""
        match param.kind:
            case Kind.TEXT:
                return Fit.NONE, read_text(param, typed)
            case Kind.NUMBER:
                return Fit.EXACT, str(read_number(param, typed))
            case Kind.FLAG:
                return Fit.EXACT, "yes" if typed.casefold() == param.name else find(typed, YES_NO, param.name)
            case Kind.MANY:
                every = (option for matcher in self._options(param) for option in matcher.options)
                spelt = [self._spell_choice(param, part) for part in split_values(typed, every)]
                return max(fit for fit, _ in spelt), order("", value=[name for _, name in spelt]).args[
                    "value"
                ]
        return self._spell_choice(param, typed)

    def _legal(self, param: Param, earlier: Args) -> list[Option]:
        try:
            return param.legal(self._g, self._seat, earlier)
        except RuntimeError as error:  # Which is what a generator makes of a StopIteration.
            raise (error.__cause__ if isinstance(error.__cause__, StopIteration) else error) from None

    def _options(self, param: Param) -> tuple[Matcher, Matcher]:
        if param.name not in self._lists:
            try:
                now = self._legal(param, {}) if self._may_act else []
            except _NOT_YET:
                # These options rest on an earlier parameter, or on a point in the turn not yet reached.
                self._dependent.append(param.name)
                now = []
            self._lists[param.name] = Matcher(now), Matcher(param.vocabulary(self._g))
        return self._lists[param.name]

    def _spell_choice(self, param: Param, typed: str) -> tuple[int, str]:
        legal, vocabulary = self._options(param)
        now, ever = legal.options, vocabulary.options
        fit, found = legal.closest(typed)
        if fit is Fit.EXACT and len(found) == 1 and (self._first or not ever):
            return fit, found[0].value
        ever_fit, known = vocabulary.closest(typed)
        if ever_fit is Fit.EXACT and len(known) == 1:
            return ever_fit, known[0].value
        if self._parses(param, typed):
            return Fit.WORD, UserText(typed)
        if len(found) == 1 and (fit <= ever_fit or fit < Fit.TYPO):
            return fit, found[0].value
        if len(known) == 1:
            return ever_fit, known[0].value
        if known and self._first and not found:
            return ever_fit, UserText(typed)  # Binding tells these apart, with the earlier values in hand.
        if found or known:
            raise ambiguous(typed, (found if self._first else known) or found)
        if (not now and not ever) or (param.free_form and not self._first):
            return Fit.NONE, UserText(typed)
        raise _Unknown(typed, (now if self._first else ever) or now or ever, param.noun)

    def _parses(self, param: Param, typed: str) -> bool:
        if not (param.parse and self._may_act):
            return False
        try:
            return param.parse(self._g, self._seat, {}, typed) is not None
        except Refusal:
            return True  # The words are known; whether they are legal is decided in their turn.
        except (LookupError, StopIteration, AssertionError):
            return False

    def spell_after(self, param: Param, typed: str, earlier: Args) -> tuple[int, str] | Refusal:
        """Also knows the names that only an earlier value gives, as a foe's cost gives its stats."""
        if (param.name, typed) not in self._spelt:
            try:
                self._spelt[param.name, typed] = self.spell(param, typed)
            except Refusal as refusal:
                self._spelt[param.name, typed] = refusal
        spelt = self._spelt[param.name, typed]
        if (
            isinstance(spelt, Refusal)
            and earlier
            and param.kind is Kind.CHOICE
            and param.name in self._dependent
        ):
            with suppress(*_NOT_YET, ValueError):
                fit, found = closest(typed, self._legal(param, earlier))
                if fit is Fit.EXACT and len(found) == 1:
                    return fit, found[0].value
        return spelt

    def _try(self, param: Param, words: Sequence[str], earlier: Args) -> tuple[int, str] | Refusal:
        return self.spell_after(param, " ".join(word.strip('"“”„') for word in words).strip(", "), earlier)

    def share(self, params: Sequence[Param], loose: str, named: Args) -> dict[str, str]:
        words = _WORD.findall(loose)
        if params[0].kind is Kind.TEXT and not any(param.required for param in params[1:]):
            return {params[0].name: read_text(params[0], loose)}
        best = min(self._readings(params, words, named), key=lambda reading: reading[0], default=None)
        if best:
            return best[1]
        raise self._blame(params, words)

    def _readings(
        self, params: Sequence[Param], words: list[str], earlier: Args
    ) -> Iterator[tuple[float, dict[str, str]]]:
        if not words:
            yield 10 * sum(param.required for param in params), {}
            return
        for index, param in enumerate(params):
            skipped = 10 * sum(before.required for before in params[:index]) + index / 10
            for start, lead in self._starts(param, words):
                ends = list(range(start + 1, min(len(words), MOST_LOOSE_WORDS + 1)))
                for end in (len(words), *ends):
                    spelt = self._try(param, words[start:end], earlier)
                    if isinstance(spelt, Refusal):
                        continue
                    later = [*params[index + 1 :], *(p for p in params[:index] if not p.required)]
                    settled = {**earlier, param.name: spelt[1]}
                    rest = min(self._readings(later, words[end:], settled), key=lambda r: r[0], default=None)
                    if rest:
                        yield skipped + lead + spelt[0] + 1 + rest[0], {param.name: spelt[1]} | rest[1]

    @staticmethod
    def _starts(param: Param, words: list[str]) -> Iterator[tuple[int, float]]:
        """Where the value may begin: at once, or after the parameter's own name or a word such as "to"."""
        yield 0, 0
        if len(words) > 1 and words[0].casefold() == param.name:
            yield 1, -0.9
        elif len(words) > 1 and words[0].casefold() in FILLERS and param.kind is not Kind.TEXT:
            yield 1, 0

    def _blame(self, params: Sequence[Param], words: list[str]) -> Refusal:
        """The refusal for the first words that fit nothing."""
        if len(words) > 1 and words[0].casefold() in FILLERS:
            words = words[1:]
        for end in range(min(len(words) - 1, MOST_LOOSE_WORDS), 0, -1):
            spelt = self._try(params[0], words[:end], {})
            if len(params) > 1 and not isinstance(spelt, Refusal) and spelt[0] < Fit.PREFIX:
                return self._blame(params[1:], words[end:])
        spelt = self._try(params[0], words, {})
        return spelt if isinstance(spelt, Refusal) else Refusal(f"{quote(' '.join(words))} is left over.")
