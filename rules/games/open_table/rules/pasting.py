"""Reads a whole sheet, as people write them on forums."""

import re

from rules.games.open_table.rules import fields, parsing
from rules.games.open_table.state import Field
from rules.kit import Refusal, UserText

_WRAPPER = re.compile(r"^(?:► ?Show Spoiler|\[spoiler(?:=[^\]]*)?\])|\[/spoiler\]$", re.IGNORECASE)
_BOLD_NAME = re.compile(r"^(?:\*\*|\[b\])([^:*\[]+)(?::(?:\*\*|\[/b\])|(?:\*\*|\[/b\]) ?:)", re.IGNORECASE)
_NAMED = re.compile(
    rf"([^:：]{{1,{fields.LONGEST_NAME}}}?) ?[:：](?!//)(?<![0-9]:(?=[0-9]{{2}}\b(?!/))) ?(.*)"
)
_FIGURE = re.compile(
    r"((?:[^\W0-9][\w'’]{0,18} ){1,3})(?:= )?((?:[-+]?[0-9]|d[0-9])[-+*/0-9d ]*)", re.IGNORECASE
)
_NEXT_ON_THE_LINE = (
    r"[;|] ?(?=[^\W0-9][^:;|]{0,30}:)"
    r"|[,;] ?(?=[^\W0-9][\w' ]{0,30}:? (?:[-+]?[0-9]|d[0-9])[-+*/0-9d ]*(?:[,;]|$))"
)


def read_sheet(pasted: str) -> list[Field]:
    lines = [_WRAPPER.sub("", parsing.tidy(line)).strip() for line in pasted.splitlines()]
    lines = [line for line in lines if line]
    if len(lines) == 1:  # A slash command's option has no line breaks.
        lines = [part.strip() for part in parsing.split_outside_brackets(lines[0], _NEXT_ON_THE_LINE)]
    made: list[Field] = []
    for line in filter(None, lines):
        bullet = parsing.BULLET.match(line)
        if bullet and made and _takes_bullets(made[-1]) and not _is_figure(line[bullet.end() :]):
            made[-1].layout = "bullets"
            made[-1].items.append(UserText(line[bullet.end() :]))
        else:
            made.append(_read_line(line[bullet.end() :] if bullet else line))
    if not made:
        raise Refusal("There is nothing in that. Write one field to a line, such as Hp: 3/4")
    return made


def _takes_bullets(field: Field) -> bool:
    return field.layout == "bullets" or (field.layout == "line" and not fields.count_of(field))


def _is_figure(line: str) -> bool:
    return _read_line(line).amount is not None


def _read_line(line: str) -> Field:
    line = _BOLD_NAME.sub(r"\1:", line)
    if found := _NAMED.fullmatch(line) or _FIGURE.fullmatch(line):
        return fields.read_value(UserText(found[1].strip()), found[2].strip())
    return Field(UserText(line), layout="prose")
