"""Labels autocomplete's suggestions, and reads those labels back.

After a paste or a change of channel, Discord's client sends a suggestion's label in place of its value.
Nothing is remembered: a label is looked for among what would be suggested now.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from bot.commands.dispatch import Dispatcher, Outcome
from bot.commands.framework.declaration import Command, Opt
from bot.commands.framework.request import Caller
from bot.documents.tokens import tag
from bot.frontends.discord.components import label
from bot.render.escape import one_line
from bot.render.messages import length
from rules.engine import Option

LONGEST_LABEL = 100
LONGEST_NAME_WITH_DETAIL = 95
DOT, CUT = " · ", "…"
MOST_SEARCHES = 50


def _line(text: str) -> str:
    return one_line(text).strip()


def _whole_label(name: str, detail: str) -> str:
    return _line(f"{name}{DOT}{detail}" if detail and length(name) <= LONGEST_NAME_WITH_DETAIL else name)


def _distinct_label(option: Option) -> str:
    if option.name == option.value == label(option.value, LONGEST_LABEL):
        return option.value
    ending = DOT + (_line(option.value) if length(option.value) <= 30 else tag(option.value))
    return label(_whole_label(option.name, option.detail), LONGEST_LABEL - length(ending)) + ending


def labels_of(options: Sequence[Option]) -> dict[str, str]:
    """By value. No two are alike."""
    by_value = {option.value: option for option in reversed(options)}
    offered = [o for o in options if by_value[o.value] is o and (o.label or length(o.value) <= LONGEST_LABEL)]
    labels = [label(_whole_label(option.name, option.detail), LONGEST_LABEL) for option in offered]
    uses = Counter([*labels, *(o.value for o, text in zip(offered, labels, strict=True) if o.value != text)])
    return {
        option.value: text if uses[text] == 1 or text == option.value else _distinct_label(option)
        for option, text in zip(offered, labels, strict=True)
    }


def _is_marked(typed: object) -> bool:
    return isinstance(typed, str) and (DOT in typed or CUT in typed or typed.endswith(DOT.rstrip()))


def _spellings(option: Option, typed: str) -> Iterator[str]:
    """In a list, a label starts with the value, and is cut wherever the whole line ran out."""
    yield from (_line(option.name), _distinct_label(option))
    for name in (option.name, option.value):
        whole = _whole_label(name, option.detail)
        yield from (whole, label(whole, LONGEST_LABEL))
        stem = typed.partition(CUT)[0] if CUT not in whole else typed[: typed.rfind(CUT, 0, len(whole))]
        if len(stem) > len(_line(name)) and whole.startswith(stem):
            yield stem + CUT


def _starts_with_item(typed: str, item: str) -> bool:
    return typed == item or typed.startswith(f"{item},")


class Suggestions:
    """For one interaction."""

    def __init__(self, dispatcher: Dispatcher, caller: Caller, command: Command) -> None:
        self._dispatcher = dispatcher
        self._caller = caller
        self._command = command
        self._searches = 0

    async def offer(self, opt: Opt, typed: str, others: Mapping[str, Any]) -> dict[str, str]:
        given = {**others, opt.name: typed}
        if any(map(_is_marked, given.values())):
            given = await self._with_values(given, marked_only=True)
        return labels_of(await self._dispatcher.complete(self._caller, opt, given[opt.name], given))

    async def run(self, args: Mapping[str, Any]) -> Outcome:
        # A move understands its options' names itself, and is spared the search unless it is refused.
        read = await self._with_values(args, marked_only=self._command.cost == "quick")
        outcome = await self._dispatcher.run(self._caller, self._command, read)
        if outcome.reply.ok or outcome.saved:
            return outcome
        loosely = await self._with_values(read, outdated=True)
        return (
            outcome if loosely == read else await self._dispatcher.run(self._caller, self._command, loosely)
        )

    async def _with_values(
        self, args: Mapping[str, Any], *, marked_only: bool = False, outdated: bool = False
    ) -> dict[str, Any]:
        """`outdated` also takes a label whose odds or other details have changed since it was offered."""
        read, self._searches = dict(args), 0
        for opt in self._command.opts:
            typed = read.get(opt.name)
            if opt.complete and isinstance(typed, str) and (_is_marked(typed) or not marked_only):
                read[opt.name] = await self._value(opt, typed, read, outdated)
        return read

    async def _value(self, opt: Opt, typed: str, others: Mapping[str, Any], outdated: bool) -> str:
        """Takes the text item by item, as it may be a list. What is no label stays as it is."""
        items, rest, changed = list[str](), typed.strip(), False
        while rest and self._searches < MOST_SEARCHES:
            found = await self._candidates(opt, rest, others)
            item, value = _exact(rest, found)
            if outdated and not item:
                item, value = await self._outdated(opt, rest, found, others)
            if not item:
                item = value = rest.partition(",")[0]
            changed |= item != value
            comma, rest = rest[len(item) : len(item) + 1], rest[len(item) + 1 :].lstrip()
            items.append(value + comma)
            if not _is_marked(typed):
                return value if changed and not comma else typed
        return " ".join([*items, rest]).rstrip() if changed else typed

    async def _candidates(self, opt: Opt, typed: str, others: Mapping[str, Any]) -> list[Option]:
        """A name may hold the dot itself, so it may end at any of the first few."""
        first = typed.partition(",")[0]
        names = list(accumulate(first.split(DOT)[:3], lambda name, more: f"{name}{DOT}{more}"))
        searches = dict.fromkeys(name.partition(CUT)[0] or name for name in (*names, first))
        return [option for name in searches for option in await self._search(opt, name, others)]

    async def _search(self, opt: Opt, typed: str, others: Mapping[str, Any]) -> list[Option]:
        self._searches += 1
        await asyncio.sleep(0)  # A small game's suggestions are worked out without a pause.
        return await self._dispatcher.complete(self._caller, opt, typed, others)

    async def _outdated(
        self, opt: Opt, typed: str, found: list[Option], others: Mapping[str, Any]
    ) -> tuple[str, str]:
        named = {
            option.value: option
            for option in found
            if option.detail and typed.startswith((_line(option.name) + DOT, option.value + DOT))
        }
        if len(named) != 1:
            return "", ""
        [option] = named.values()
        further = await self._search(opt, f"{option.value},", others)
        if not any(each.value.startswith(f"{option.value}, ") for each in further):
            return typed, option.value
        commas = option.name.count(",") + option.detail.count(",")
        return ",".join(typed.split(",")[: commas + 1]), option.value


def _exact(typed: str, found: list[Option]) -> tuple[str, str]:
    """The longest start of the text that stands for one option, and its value. A value stands for itself."""
    meanings: dict[str, set[str]] = {}
    for option in found:
        for spelling in _spellings(option, typed):
            meanings.setdefault(spelling, set()).add(option.value)
    meanings |= {option.value: {option.value} for option in found}
    item = max((item for item in meanings if _starts_with_item(typed, item)), key=len, default="")
    return (item, next(iter(meanings[item])) if len(meanings[item]) == 1 else item) if item else ("", "")
