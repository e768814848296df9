"""Reads a post: its commands, in the order written, and the words that are left."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.commands import registry
from bot.commands.framework.declaration import LONGEST_WORDS
from bot.frontends.forum.reading import marker
from bot.frontends.forum.reading.content import BOLD, CODE, OPEN_QUOTE, Content, join
from bot.frontends.forum.reading.orders import roll_tags, words
from bot.frontends.forum.reading.orders.bold import Judge, Setting
from bot.frontends.forum.reading.posts import LONGEST_POST, Post
from rules.engine import GM, AnyGame, SeatId
from rules.engine.model.ruleset import rules_of

MOST_COMMANDS = 50
MOST_JUDGED = 200  # Bold phrases that start with the name of an action.
_COMMAND = re.compile(r"(?m)^ *(/[^\W\d_].*)")
_SENTENCE_ENDS = tuple('.!?:;…"”)*-—')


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
    is_bold: bool = False  # Then `line` is orders, and no command yet.


class _TooMany(Exception):
    pass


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
    try:
        found = _find(own, Judge(seen, seat or GM) if seen else None)
    except _TooMany:
        return Reading(notes=(f"A post holds at most {MOST_COMMANDS} commands and orders, so none was run.",))
    said, is_cut = words.as_words(_without(own, found))
    if is_cut:
        notes.append(f"Only the first {LONGEST_WORDS:,} characters of the words are kept.")
    return Reading(tuple(_commands(found, seen)), said, tuple(notes), has_update)


def _find(own: Content, judge: Judge | None) -> list[_Found]:
    """What each kind takes is blanked out for the next, so that a bold command counts once."""
    found: list[_Found] = []
    for kind in (_slash_lines, _rolls, _bold_orders):
        earlier = len(found)
        for each in kind(own, judge):
            found.append(each)
            if len(found) > MOST_COMMANDS:
                raise _TooMany
        for each in found[earlier:]:
            size = each.end - each.start
            own = join([own[: each.start], Content(" " * size, bytes(size)), own[each.end :]])
    return sorted(found, key=lambda each: each.start)


def _slash_lines(own: Content, judge: Judge | None) -> Iterator[_Found]:
    for line in _COMMAND.finditer(own.text):
        if own.styles[line.start(1)] & CODE:
            continue
        typed = words.as_command(own[line.start(1) : line.end()].strip())
        typed = roll_tags.TAG.sub(
            lambda tag: f"[[{dice}]]" if (dice := roll_tags.dice_of(tag)) else tag[0], typed
        )
        first = typed[1:].split()[0].casefold().rstrip(":")
        # Players shorten "/mafia vote Gus" to "/vote Gus".
        verb = judge.verb_of(typed[1:]) if judge and not _is_command(first) else None
        if verb and not verb[0].needs_command:
            yield _Found(*line.span(), f"{verb[1]} {verb[2].lstrip(': ')}".strip(), is_bold=True)
        else:
            yield _Found(*line.span(), typed)


def _is_command(word: str) -> bool:
    return any(name.partition(" ")[0] == word for name in registry.commands())


def _rolls(own: Content, _: Judge | None) -> Iterator[_Found]:
    for tag in roll_tags.TAG.finditer(own.text):
        if not own.styles[tag.start()] & CODE and (dice := roll_tags.dice_of(tag)):
            yield _Found(*tag.span(), f"/roll {dice}")


def _bold_phrases(own: Content) -> Iterator[tuple[int, int]]:
    for start, end in own.runs(BOLD):
        for phrase in re.finditer(r"\S(?:.*\S)?", own.text[start:end]):
            if not own.styles[start + phrase.start()] & CODE:
                yield start + phrase.start(), start + phrase.end()


def _bold_orders(own: Content, judge: Judge | None) -> Iterator[_Found]:
    judged = taken = 0
    for start, end in _bold_phrases(own) if judge else ():
        assert judge
        if start < taken or not judge.verb_of(own.text[start : min(end, start + 100)]):
            continue
        if (judged := judged + 1) > MOST_JUDGED:
            raise _TooMany
        line_start, line_end = own.text.rfind("\n", 0, start) + 1, f"{own.text}\n".find("\n", end)
        before, after = own.text[line_start:start].strip(), own.text[end:line_end].strip()
        if before[-1:].isalnum() and own.text[start - 1] != " ":
            continue
        follows_order = taken > line_start
        setting = _setting(before, after, follows_order=follows_order)
        typed = words.as_command(own[start:end])
        verb = judge.verb_of(typed)
        order = None
        if verb and verb[0].params and verb[2].strip() in ("", ":") and after and not before:
            # Only the verb is bold, as in **Vote:** Gus. So it is on a sheet, as in **Attack:** +5.
            whole = words.as_command(own[start:line_end].strip())
            is_name = re.fullmatch(r"\S+ ?: ?@?[^\W\d]\w*", whole)
            if order := judge.order_in(whole, Setting.OWN_LINE, must_read=not is_name):
                end = line_end
        if order := order or judge.order_in(typed, setting):
            taken = end
            yield _Found(start, end, order, is_bold=True)


def _setting(before: str, after: str, *, follows_order: bool) -> Setting:
    if not re.search(r"\w", before + after):
        return Setting.OWN_LINE
    starts = not re.search(r"\w", before) or before.endswith(_SENTENCE_ENDS)
    return Setting.OWN_SENTENCE if starts or follows_order else Setting.MID_SENTENCE


def _without(own: Content, found: list[_Found]) -> Content:
    """A line that held nothing else goes whole."""
    spans, position = list[tuple[int, int]](), 0
    for each in found:
        start, end = each.start, each.end
        rest = re.compile(r"[ .,;!]*(?:\n|\Z)").match(own.text, end)
        line_start = own.text.rfind("\n", 0, start) + 1
        is_alone = not own.text[max(line_start, position) : start].strip(" .,;!-•")
        if rest and is_alone and (position <= line_start or spans[-1][0] <= line_start):
            start, end = line_start, rest.end()
        spans.append((max(start, position), position := end))
    return own.without(spans)


def _commands(found: list[_Found], seen: AnyGame | None) -> Iterator[str]:
    """`/do` ends a turn, so bold orders in a row become one, and it waits if another move follows."""
    has_turns = bool(seen and rules_of(seen).has_done)
    moves = ("/do ", "/done", f"/{rules_of(seen).name} ") if seen else ()
    held: list[str] = []
    for at, each in enumerate(found, 1):
        if not each.is_bold:
            yield each.line
            continue
        held.append(each.line)
        later = found[at:]
        if has_turns and later and later[0].is_bold and " say:" not in each.line:
            continue
        orders, say, speech = "; ".join(held).partition(" say:")
        goes_on = has_turns and any(
            other.is_bold or other.line.casefold().startswith(moves) for other in later
        )
        waits = goes_on and not re.search(r"(?i)\b(?:wait|done)$", orders)
        yield f"/do {orders}{'; wait' * waits}{say}{speech}"
        held = []
