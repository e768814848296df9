"""Reads a post: its commands, in the order written, and the words that are left."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from bot.commands import registry
from bot.commands.framework.declaration import LONGEST_WORDS, Command
from bot.frontends.forum.reading import marker
from bot.frontends.forum.reading.content import BOLD, CODE, OPEN_QUOTE, Content, adding, join, styled
from bot.frontends.forum.reading.orders import roll_tags, words
from bot.frontends.forum.reading.orders.bold import Judge, Phrase
from bot.frontends.forum.reading.posts import LONGEST_POST, Post
from bot.frontends.typed import find_command
from rules.engine import GM, AnyGame, Refusal, SeatId
from rules.engine.model.ruleset import rules_of
from rules.engine.orders import split_named

MOST_COMMANDS = 50
LONG_OPTIONS = ("text", "sheet")
_LINES_BELOW = re.compile(r"(?:\n *\S.*)+")
_COMMAND = re.compile(r"(?m)^ *(/[^\W\d_][^\s/]*+(?!/).*)")  # Not a path, such as /usr/bin.
_BOLD_PHRASE = re.compile(r"\S(?:(?![.!?] +\w+ ?:).)*[.!?]?")  # In "Enough. Vote: Gus" there are two.
_AFTER_WORD = re.compile(r"[\w,] *\Z")
_DENIED = re.compile(r"(?:\bnot|\bnever|n['’]t)(?: to)? *\Z", re.IGNORECASE)
_JOINT = re.compile(r"[ ,;]*(?:and )?(?:then )?")
_REST_OF_LINE = re.compile(r"[ .,;!]*(?:\n|\Z)")


@dataclass(frozen=True)
class Reading:
    commands: tuple[str, ...] = ()  # Lines as at the local table, without the name.
    words: str = ""  # In the markdown of `say`, and within its limit.
    notes: tuple[str, ...] = ()  # For the author: what was left out, and why.
    has_update: bool = False


@dataclass(frozen=True)
class _Found:
    start: int
    end: int
    line: str
    is_order: bool = False  # Then `line` is for `/do`, and no command yet.
    is_in_words: bool = False  # Its sentence would make no sense without it.


def read_post(post: Post, seen: AnyGame | None = None, seat: SeatId | None = None) -> Reading:
    """`seen` is the author's view of the game. With no game, nothing bold is an order."""
    if len(post.content) > LONGEST_POST:
        return Reading(
            notes=(f"A post holds at most {LONGEST_POST:,} characters, so this one was not read.",)
        )
    own = marker.without_updates(post.content)
    has_update, notes = len(own) < len(post.content), []
    if unclosed := next(own.runs(OPEN_QUOTE), None):
        own = own[: unclosed[0]]
        notes.append("A quote was never closed, so nothing after it was read. Post any orders again.")
    if roll_tags.LOST.search(own.text):
        notes.append("A roll tag lost its dice, as happens after a preview or an edit. Post the roll again.")
    judge = Judge(seen, seat or GM) if seen else None
    if (found := _find(own, judge, is_private=post.private)) is None:
        note = f"A post holds at most {MOST_COMMANDS} commands and bold names of actions, so none was run."
        return Reading(notes=(note,), has_update=has_update)
    # Words may be shown to the table, and an order sent in private must not go with them.
    said, is_cut = words.as_words(_without(own, [f for f in found if post.private or not f.is_in_words]))
    if is_cut and found:
        notes.append(f"Only the first {LONGEST_WORDS:,} characters of the words are kept.")
    commands = _commands(found, seen, judge) if seen and judge else (each.line for each in found)
    return Reading(tuple(commands), said, tuple(notes), has_update)


def _find(own: Content, judge: Judge | None, *, is_private: bool) -> list[_Found] | None:
    """None if there are too many. What each kind takes is blanked out, so that a bold command counts once."""
    found = list(islice(_slash_lines(own, judge), MOST_COMMANDS + 1))
    found += islice(_rolls(_blanked(own, found)), MOST_COMMANDS + 1)
    found.sort(key=lambda each: each.start)
    rest = _blanked(own, found)
    if is_private and not any(_text_option(each.line) for each in found):
        rest = _plain_lines_in_bold(rest)
    phrases = list(islice(_bold_phrases(rest, judge), MOST_COMMANDS + 1)) if judge else []
    if len(found) + len(phrases) > MOST_COMMANDS:
        return None
    found += _bold_orders(rest, phrases, judge) if judge else ()
    found.sort(key=lambda each: each.start)
    ends = [*(each.start for each in found[1:]), len(own)]
    return [
        _with_lines_below(own, each, end, is_private=is_private)
        for each, end in zip(found, ends, strict=False)
    ]


def _plain_lines_in_bold(own: Content) -> Content:
    """A message that is copied from a browser loses its bold, and few bold an order that only the GM reads."""
    return join((line if any(line.runs(BOLD)) else adding(line, BOLD) for line in own.lines()), "\n")


def _text_option(line: str) -> tuple[Command, str, str] | None:
    """The command, the name of its option that may run over several lines, and all that was typed after it."""
    with suppress(Refusal):
        command, rest = find_command(line)
        return next(((command, opt.name, rest) for opt in command.opts if opt.name in LONG_OPTIONS), None)
    return None


def _with_lines_below(own: Content, found: _Found, end: int, *, is_private: bool) -> _Found:
    """A sheet or a speech that starts on a command's line runs on, to an empty line or the next order."""
    below = _LINES_BELOW.match(own.text, found.end, end)
    if found.is_order or not below or not (option := _text_option(found.line)):
        return found
    command, name, rest = option
    loose, named = split_named(rest, [opt.name for opt in command.opts])
    comes_last = list(named)[-1] == name if named else bool(loose) and name == "text"
    # Speech goes to the table, which must not be sent the rest of a private message.
    if not comes_last or (is_private and not command.reads_loose_words):
        return found
    lines = own[slice(*below.span())].lines()
    more = (line.text if command.reads_loose_words else words.as_words(line)[0] for line in lines)
    return replace(found, end=below.end(), line=found.line + "\\n".join(more))


def _blanked(own: Content, found: list[_Found]) -> Content:
    """Line breaks fill the gaps, so that no order reaches across one."""
    parts, position = [], 0
    for each in found:
        parts += [own[position : each.start], styled("\n" * (each.end - each.start))]
        position = each.end
    return join([*parts, own[position:]])


def _slash_lines(own: Content, judge: Judge | None) -> Iterator[_Found]:
    for line in _COMMAND.finditer(own.text):
        if own.styles[line.start(1)] & CODE:
            continue
        typed = roll_tags.as_inline(words.as_command(own[line.start(1) : line.end()].strip()))
        first = typed[1:].split()[0].casefold()
        # Players leave the ruleset's name out, as in "/vote Gus".
        is_command = any(name.partition(" ")[0] == first for name in registry.commands())
        if phrase := judge.phrase(typed[1:]) if judge and not is_command else None:
            yield _Found(*line.span(), typed[1:] if " say:" in typed else phrase.line, is_order=True)
        else:
            yield _Found(*line.span(), typed)


def _rolls(own: Content) -> Iterator[_Found]:
    for tag in roll_tags.TAG.finditer(own.text):
        if not own.styles[tag.start()] & CODE and (dice := roll_tags.dice_of(tag)):
            yield _Found(*tag.span(), f"/roll {dice}")


def _bold_runs(own: Content, judge: Judge) -> Iterator[tuple[int, int]]:
    """An editor may make the verb and the name bold apart, as in **Vote:** **Gus**."""
    runs = list(own.runs(BOLD))
    for at, (start, end) in enumerate(runs):
        following = runs[at + 1] if at + 1 < len(runs) else None
        if following and own.text[end : following[0]] == " " and end - start < 60:
            verb = judge.phrase(own.text[start:end])
            if verb and not verb.rest and not judge.phrase(own.text[following[0] : following[0] + 60]):
                end = following[1] if verb.action.params else end
        yield start, end


def _bold_phrases(own: Content, judge: Judge) -> Iterator[tuple[int, int, Phrase]]:
    """The bold stretches that start with the name of an action."""
    for run in _bold_runs(own, judge):
        for found in _BOLD_PHRASE.finditer(own.text, *run):
            start, end = found.start(), found.start() + len(found[0].rstrip())
            if own.styles[start] & CODE or own.text[start - 1 : start].isalnum():
                continue
            if judge.phrase(found[0][:60]) and (phrase := judge.phrase(words.as_command(own[start:end]))):
                yield start, end, phrase


def _bold_orders(own: Content, phrases: list[tuple[int, int, Phrase]], judge: Judge) -> Iterator[_Found]:
    taken, is_kept = 0, False
    for start, end, phrase in phrases:
        line_start, line_end = own.text.rfind("\n", 0, start) + 1, f"{own.text}\n".find("\n", end)
        before, after = own.text[line_start:start][-100:], own.text[end:line_end].strip()
        if start < taken or (not phrase.has_colon and (_DENIED.search(before) or after.startswith("?"))):
            continue
        if not before.strip() and (whole := _with_rest_of_line(own[start:line_end], phrase, judge)):
            yield _Found(start, taken := line_end, whole.line, is_order=True)
            continue
        follows_word = bool(_AFTER_WORD.search(before)) and (taken <= line_start or is_kept)
        is_listed = sum(line_start <= other < line_end for other, *_ in phrases) > 1
        if judge.is_order(phrase, in_sentence=(follows_word or after[:1].islower()) and not is_listed):
            yield _Found(
                start, taken := end, phrase.line, is_order=True, is_in_words=(is_kept := follows_word)
            )


def _with_rest_of_line(line: Content, bold: Phrase, judge: Judge) -> Phrase | None:
    """Often only the verb is bold, as in **Vote:** Gus. So it is on a sheet, as in **Attack:** +5."""
    if bold.rest or not bold.action.params or len(list(line.runs(BOLD))) > 1:
        return None
    whole = judge.phrase(words.as_command(line.strip()))
    if not (whole and whole.rest and re.match(r"@?[^\W\d]", whole.rest)):
        return None
    # Of the rest, only a lone name after a colon is a plain try.
    judged = whole if len(whole.words) == 1 else replace(whole, has_colon=False)
    return whole if judge.is_order(judged, in_sentence=True) else None


def _without(own: Content, found: list[_Found]) -> Content:
    """A line that held nothing else goes whole."""
    spans, position = list[tuple[int, int]](), 0
    for each in found:
        start, end = max(each.start, position), each.end
        line_start = own.text.rfind("\n", 0, start) + 1
        is_joint = position > line_start and _JOINT.fullmatch(own.text, position, start)
        if not own.text[max(line_start, position) : start].strip(" .,;!-•") or is_joint:
            start = spans.pop()[0] if position > line_start else line_start
        if start == line_start and (rest := _REST_OF_LINE.match(own.text, end)):
            end = rest.end()
        spans.append((start, position := end))
    return own.without(spans)


def _commands(found: list[_Found], seen: AnyGame, judge: Judge) -> Iterator[str]:
    """`/do` ends a turn, so bold orders in a row become one, and it waits if another move follows."""
    rules, held = rules_of(seen), list[str]()
    moves = ("/do ", "/done", f"/{rules.name} ")
    for at, each in enumerate(found, 1):
        later = found[at:]
        if not each.is_order:
            yield each.line
        elif not rules.has_done:  # So a vote stands even if the unvote before it fails.
            yield from (f"/do {part}" for part in judge.split(each.line))
        elif later and later[0].is_order and " say:" not in each.line:
            held.append(each.line)
        else:
            orders, say, speech = "; ".join([*held, each.line]).partition(" say:")
            goes_on = any(other.is_order or other.line.casefold().startswith(moves) for other in later)
            waits = goes_on and not re.search(r"(?i)\b(?:wait|done)$", orders)
            yield f"/do {orders}{'; wait' * waits}{say}{speech}"
            held = []
