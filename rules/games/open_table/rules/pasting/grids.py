"""Turns tables of abilities and skills, across or down, into lines of one field each."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from rules.games.open_table.action_lines.words import KIND
from rules.games.open_table.rules.pasting.markup import Line
from rules.games.open_table.rules.sheet import field_names, sheet_actions, values
from rules.games.open_table.rules.sheet.action_spans import NEXT_FIELD
from rules.kit import Refusal, quote, typed

_BONUS = r"[-+][0-9]{1,2}"
_CELL = re.compile(r"(?:[-+]?[0-9]+(?:/[0-9]+)?%?|-)(?: ?\( ?[-+]?[0-9]+ ?\))?(?= |$)|d[0-9]+(?= |$)")
_ABILITY = "|".join(name for name, usual in field_names.NUMBERS.items() if usual in field_names.ABILITIES)
_ABILITY_NAMES = re.compile(
    rf"\b(?:(?:{_ABILITY})\s+){{2,11}}(?:{_ABILITY})\b(?=\s+[-+]?[0-9])", re.IGNORECASE
)
_WITH_SAVE = re.compile(rf"\b({_ABILITY}):? +([0-9]{{1,2}}) +({_BONUS}) +({_BONUS})\b", re.IGNORECASE)
_ROLES = {
    **dict.fromkeys(("score", "scores", "value", "total", "rating", "regular", "reg", "current"), "score"),
    **dict.fromkeys(("mod", "mods", "modifier", "modifiers", "bonus"), "bonus"),
    **dict.fromkeys(("save", "saves", "saving throw", "saving throws", "save bonus"), "save"),
    **dict.fromkeys(("max", "maximum"), "top"),
}
_CAPTIONS = frozenset(
    ("", "ability", "abilities", "attribute", "attributes", "stat", "stats", "skill", "field", "trait")
) | {"characteristic", "property", "ability score", "statistic"}
Row = list[str]


def flattened(lines: Sequence[Line]) -> list[Line]:
    made: list[Line] = []
    lines, at = _unstacked(_with_bars(lines)), 0
    while at < len(lines):
        used, texts = _across(lines, at) or _down(lines, at) or (0, [])
        if used:
            made += [Line(text, is_one_field=bool(re.match(r"[^:]*: ", text))) for text in texts]
        else:
            made.append(lines[at])
            made[-1].text = _inline(made[-1].text)
        at += used or 1
    return made


def _with_bars(lines: Sequence[Line]) -> Sequence[Line]:
    """A paste that is all rows of a CSV file, or of quoted cells, as a table."""
    for separator in ",;\t":
        rows = [typed.table_cells(line.text, separator) for line in lines]
        is_even = len(rows) > 1 and len(rows[0]) > 1 and all(len(row) == len(rows[0]) for row in rows)
        cells = [cell for row in rows for cell in row] if is_even else []
        has_bare_figures = sum(bool(_figures(cell)) for cell in cells) > 1
        has_fields = any(re.search(r"[:|]|[^\W0-9] [-+]?[0-9]", cell) for cell in cells)
        if has_bare_figures and not has_fields and (separator != "\t" or lines[0].text.startswith('"')):
            return [Line(f"|{'|'.join(row)}|") for row in rows]
    return lines


def _cells(line: Line) -> Row:
    text = line.text
    if NEXT_FIELD in text or ("||" in text and not text.startswith("|")):  # Fields, or a spoiler.
        return [text]
    if "|" not in text and re.search(r":.*(?:\t|  ).*:", text):  # Fields in columns.
        return [text]
    cells = typed.table_cells(text)
    cells = cells if "|" in text or "\t\t" not in text.strip() else list(filter(None, cells))
    return (
        cells if len(cells) > 1 or "|" in text else list(map(typed.tidy, re.split(r"\s{2,}", text.strip())))
    )


def _is_figure(cell: str) -> bool:
    return bool(re.match(r"[(\[]?[-+]? ?[0-9]|d[0-9]|-$", typed.normalise(cell)))


def _is_name(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\W0-9][^0-9:,;]{0,30}:?|THAC0", cell))


def _role(cell: str) -> str:
    return _ROLES.get(cell.casefold().strip(":."), "")


def _is_caption(cell: str) -> bool:
    return cell.casefold() in _CAPTIONS or bool(_role(cell))


def _figures(text: str) -> Row:
    """Those of a line that holds nothing else."""
    plain = typed.tidy(typed.normalise(text).replace("|", " "))
    return [] if _CELL.sub("", plain).strip() else _CELL.findall(plain)


def _unstacked(lines: Sequence[Line]) -> list[Line]:
    """A web page's table arrives a cell to a line: a name and its figures, or all the names first."""
    made: list[Line] = []
    at = 0
    while at < len(lines):
        names = _run(lines, at, figures=False)
        figures = _run(lines, at + len(names), figures=True) if names else []
        name = names[0].rstrip(": ") if names else ""
        if len(names) > 2 and figures and all(map(field_names.is_stat, names)):
            made.append(Line("|".join(names)))
            made.append(Line(" ".join(figures)))
        elif len(names) == 1 and figures and field_names.is_ability(name) and len(figures) <= 3:
            made += map(Line, _fields(name, _by_shape(name, figures)))
        elif len(names) == 1 and len(figures) == 1 and (field_names.is_stat(name) or names[0][-1] == ":"):
            made.append(Line(f"{name}: {figures[0]}"))
        else:
            names, figures = [""], []
            made.append(lines[at])
        at += len(names) + len(figures)
    return made


def _run(lines: Sequence[Line], start: int, *, figures: bool) -> Row:
    found: Row = []
    for line in lines[start : start + 24]:
        text = typed.tidy(line.text)
        if figures:
            fits = re.fullmatch(
                rf"\(?[-+]?[0-9/]+\)?%?(?: ?\([^()]*\)| {values.UNIT})?", typed.normalise(text)
            )
        else:
            fits = re.fullmatch(r"[^\W0-9][^0-9:,;|]{0,30}:?", text)
        if line.is_bullet or not fits:
            break
        found.append(text)
    return found


def _by_shape(name: str, cells: Row) -> list[tuple[str, str]]:
    """With no header to say so, an ability's figures are its score, its bonus and its save."""
    cells = [cell.strip("()") if cell.startswith("(") else cell for cell in cells]
    signed = [bool(re.fullmatch(rf"{_BONUS}|0", typed.normalise(cell))) for cell in cells]
    if field_names.is_ability(name) and len(cells) > 1:
        if signed[1] and not signed[0]:
            roles = ["score", "bonus", *(["save"] if signed[2:] == [True] else [])]
            return list(zip_longest(roles, cells, fillvalue=""))
        if signed == [True, False]:
            return [("bonus", cells[0]), ("score", cells[1])]
    return [("", cell) for cell in cells]


def _fields(name: str, cells: Sequence[tuple[str, str]]) -> Row:
    """`cells` have their headers."""
    name, parts, remarks = name.rstrip(": "), dict[str, str](), list[str]()
    for header, cell in cells:
        role = _role(header) or ("score" if not header and cell.isdigit() and not remarks else "")
        if role and role not in parts and _is_figure(cell):
            parts[role] = cell
        elif cell:
            remarks.append(f"{header} {cell}" if header and not _is_caption(header) else cell)
    if (bonus := parts.get("bonus", "")).isdigit():
        bonus = f"+{bonus}"
    value = parts.get("score", "") + (f"/{parts['top']}" if "top" in parts and "score" in parts else "")
    value = f"{value} ({bonus.strip('()')})" if value and bonus else value or bonus or parts.get("top", "")
    if not value and remarks:
        value = remarks.pop(0)
    if remarks:
        value += f" ({', '.join(remarks)})" if values.is_number(value) else f", {', '.join(remarks)}"
    saves = [f"{name} Save: {parts['save']}"] if "save" in parts else []
    return [f"{name}: {value}", *saves] if value or not saves else saves


def _header(line: Line) -> Row:
    cells, words = _cells(line), line.text.split()
    if len(cells) == 1 and len(words) > 2 and all(map(_is_name, words)):
        return words
    return cells if len(cells) > 1 and all(_is_name(cell) or not cell for cell in cells) else []


def _across(lines: Sequence[Line], at: int) -> tuple[int, Row] | None:
    """Names in one row, and their figures in the rows below."""
    header = _header(lines[at])
    names = header[1:] if header and _is_caption(header[0]) else header
    stats = sum(map(field_names.is_stat, names))
    if len(names) < 2 or not all(names) or any(map(_role, names)):
        return None
    rows: list[tuple[str, Row]] = []
    for line in lines[at + 1 : at + 4]:
        if not (row := _row_under(line, len(names), is_sure=stats > 1 and not rows)):
            break
        rows.append(row)
    if not rows:
        below = _figures(lines[at + 1].text) if lines[at + 1 :] else []
        if stats == len(names) > 2 and below:
            raise Refusal(
                f"The line {quote(' '.join(names))} has {len(names)} names, and the line under it "
                f"{len(below)} figures. Give one for each, or write them as {names[0]}: {below[0]}"
            )
        return None
    made = []
    for column, name in enumerate(names):
        cells = [(label, row[column]) for label, row in rows]
        made += _fields(name, cells if rows[0][0] else _by_shape(name, [cell for _, cell in cells]))
    return len(rows) + 1, made


def _row_under(line: Line, width: int, *, is_sure: bool) -> tuple[str, Row] | None:
    cells, (first, _, rest) = _cells(line), typed.tidy(line.text).partition(" ")
    label = ""
    if len(cells) == width + 1 and _is_caption(cells[0]):
        label, cells = cells[0], cells[1:]
    elif len(cells) != width:
        label, cells = (first, _figures(rest)) if _role(first) else ("", _figures(line.text))
        if len(cells) == 2 * width and all(re.fullmatch(_BONUS, cell) for cell in cells[1::2]):
            cells = [f"{score} ({bonus})" for score, bonus in zip(cells[::2], cells[1::2], strict=True)]
    figures = sum(map(_is_figure, cells))
    return (label, cells) if len(cells) == width and figures >= (2 if is_sure else width) else None


def _down(lines: Sequence[Line], at: int) -> tuple[int, Row] | None:
    """A name at the start of each row. A wide table repeats its columns."""
    header = _cells(lines[at])
    if len(header) == 1 and len(words := header[0].split()) > 1 and all(map(_is_caption, words)):
        return 1, []
    if len(header) > 1 and field_names.usual(header[0]) == "saves" and _role(header[1]):
        return 1, [header[0]]
    is_header = len(header) > 1 and not any(map(_is_figure, header))
    is_header = is_header and (sum(map(_is_caption, header)) > 1 or _heads_rows(lines, at))
    if not is_header:
        return (1, made) if (made := _row(lines[at], [])) else None
    made, used = [], 1
    for line in lines[at + 1 :]:
        if len(_cells(line)) < 2 or _across(lines, at + used) or not (more := _row(line, header)):
            break
        if len(header) > 2 and _heads_rows(lines, at + used):  # Another table begins.
            break
        made, used = made + more, used + 1
    return (used, made) if made or all(map(_is_caption, header)) else None


def _heads_rows(lines: Sequence[Line], at: int) -> bool:
    header, below = _cells(lines[at]), _cells(lines[at + 1]) if lines[at + 1 :] else []
    is_wide = len(header) > 2 or _is_caption(header[0]) or _is_caption(header[1])
    return is_wide and all(map(_is_name, header)) and len(below) == len(header) and _is_name(below[0])


def _attack(cells: Row) -> str:
    """A row such as `Rapier | +5 | 1d8+3 | piercing` is one action, whatever its headers."""
    value = re.sub(rf"(?i), (?={KIND})", " ", ", ".join(filter(None, cells[1:])))
    action = sheet_actions.read(cells[0], value) if len(cells) > 2 and ":" not in value else None
    return f"{cells[0].rstrip(': ')}: {value}" if action and (action.to_hit or action.save) else ""


def _row(line: Line, header: Row) -> Row:
    cells = _cells(line)
    if header and _role(header[0]) and len(cells) == len(header):  # The names are in a later column.
        at = next((at for at, caption in enumerate(header) if not _role(caption)), 0)
        header, cells = ([row[at], *row[:at], *row[at + 1 :]] for row in (header, cells))
    is_ruled = line.text.lstrip().startswith("|")
    if len(cells) < 2 or not (_is_name(cells[0]) or (header and cells[0][:1].isalpha())):
        return []
    if header and all(map(_is_caption, cells)):
        return []
    if attack := _attack(cells):
        return [attack]
    header = [""] * (len(cells) - len(header)) + header if len(header) == len(cells) - 1 else header
    starts = [0] + [
        at
        for at in range(2, len(cells) - 1)
        if _is_name(cells[at])
        and _is_figure(cells[at + 1])
        and (len(header) != len(cells) or header[at] == header[0] or field_names.is_ability(cells[at]))
    ]
    if not (header or is_ruled or _is_figure(cells[1]) or (len(cells) == 2 and "\t" in line.text)):
        return []
    if not header and not is_ruled and any(re.search(r"[^\W0-9]{2}.*[:0-9]", cell) for cell in cells[1:]):
        return []  # Several fields to a line.
    made = []
    for start, end in zip(starts, [*starts[1:], len(cells)], strict=True):
        name, own = cells[start], cells[start + 1 : end]
        labelled = list(zip(header[start + 1 : end], own, strict=False))
        is_labelled = len(header) == len(cells) and len(own) > 1
        made += _fields(name, labelled if is_labelled else _by_shape(name, list(filter(None, own))))
    return made


def _inline(text: str) -> str:
    """Tables that have lost their rules or their line breaks."""
    kept, plain = values.both_ways(text)
    if names := _ABILITY_NAMES.search(plain):
        pairs, end = [], names.end()
        for name in names[0].split():
            end += len(plain[end:]) - len(plain[end:].lstrip())
            if not (cell := _CELL.match(plain, end)):
                return text
            pairs.append(f"{name}: {cell[0]}")
            end = cell.end()
        return NEXT_FIELD.join([kept[: names.start()], *pairs, kept[end:]])
    if _WITH_SAVE.search(plain):
        plain = re.sub(r"(?i)\bmod save\b", "", plain)
        return _WITH_SAVE.sub(rf"{NEXT_FIELD}\1: \2 (\3){NEXT_FIELD}\1 Save: \4{NEXT_FIELD}", plain)
    return text
