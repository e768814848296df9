"""The body of a card: its events as lines of story, in brief or with the whole working."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.documents import wording
from bot.documents.blocks import Paragraph, SmallPrint, TextBlock
from bot.documents.inline import Inline, Phrase, joined
from bot.documents.story.telling import Telling, Told, dice_in

MOST_FOLDED = 7


def private(line: Inline) -> Inline:
    """Marks a line as one that the table cannot see."""
    return wording.line("log.j2", "private", line=line)


def body(telling: Telling, events: Sequence[Told], lead: Told | None = None) -> list[TextBlock]:
    return list(_in_brief(events, lead) if telling.brief else _in_full(events))


def _in_full(events: Sequence[Told]) -> Iterator[TextBlock]:
    for told in events:
        event = told.event
        working = event.text if event.audience is None else private(event.text)
        if told.line and not (told.is_routine or _is_for_details(told)):
            yield Paragraph(_with_icon(told, told.line))
            yield SmallPrint(working)
        else:
            yield SmallPrint(working) if event.kind == "aside" else Paragraph(working)


def _in_brief(events: Sequence[Told], lead: Told | None) -> Iterator[TextBlock]:
    """Routine events fold into a line, unless one is the `lead` that the card is named after."""
    for folds, run in groupby(
        events, lambda told: (told.is_routine or _is_for_details(told)) and told is not lead
    ):
        if not folds:
            for told in run:
                yield from _told_briefly(told)
        elif parts := _fold(run):
            yield SmallPrint(joined(parts, " · "))


def _fold(run: Iterable[Told]) -> list[Inline]:
    """Steps that read the same are counted. Past a few, only those with dice are shown."""
    steps = [(part, any(dice_in(told.event.text))) for told in run if (part := _folded(told))]
    parts, left_out = list[Inline](), 0
    for _, alike in groupby(steps, key=lambda step: step[0]):
        (part, has_dice), *others = alike
        if len(parts) < MOST_FOLDED or has_dice:
            parts.append(Phrase("{} ×{}", (part, len(others) + 1)) if others else part)
        else:
            left_out += len(others) + 1
    return [*parts, f"{left_out} more in Details"] if left_out else parts


def _without_stop(line: Phrase) -> Phrase:
    return Phrase(line.form.removesuffix("."), line.args)


def _with_stop(line: Phrase) -> Phrase:
    return Phrase(f"{line.form}.", line.args) if str(line)[-1:].isalpha() else line


def _is_for_details(told: Told) -> bool:
    return bool(told.beat and told.beat.details_only)


def _with_icon(told: Told, line: Inline) -> Inline:
    return Phrase("{} {}", (told.beat.icon, line)) if told.beat and told.beat.icon else line


def _told_briefly(told: Told) -> Iterator[TextBlock]:
    line: Inline = told.event.text
    if told.line and told.result:
        line = _with_icon(told, joined([told.line, _with_stop(told.result)], " "))
    elif told.line:
        line = _with_icon(told, _with_stop(told.line))
    yield Paragraph(line if told.event.audience is None else private(line))
    if told.line and (dice := _dice(told)):
        yield SmallPrint(dice)


def _folded(told: Told) -> Inline | None:
    if not told.line:
        line: Inline | None = told.event.text
    else:
        parts = [None if _is_for_details(told) else _without_stop(told.result or told.line), _dice(told)]
        line = joined(kept, " ") if (kept := [part for part in parts if part]) else None
    return private(line) if line and told.event.audience is not None else line


def _dice(told: Told) -> Inline | None:
    rolls = [
        Phrase("`{}` #{}{}", (roll.shown, roll.number, roll.mark and f", {roll.mark}"))
        for roll in dice_in(told.event.text)
    ]
    return Phrase("🎲 {}", (joined(rolls, " "),)) if rolls else None
