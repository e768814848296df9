"""Lays a d20 sheet out for a phone: short numbers share lines, and actions stand apart."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.games.open_table.rules.sheet import field_names, fields, sheet_actions
from rules.games.open_table.state import Field
from rules.kit import Piece, join, text

LONGEST_SHARED = 24  # Of a value that shares its line.
MOST_SCORES = 2  # To a line.
MOST_BRIEF = 8  # Of tracks, and of actions, in the status block.
_GROUPS = ("who", "vitals", "abilities", "saves", "skills", "tracks", "numbers")
_WHO = ("class", "race", "ancestry", "heritage", "species", "background", "level", "size", "cr", "type")
_VITALS = ("hp", "max hp", "temp hp", "ac", "init", "speed", "prof")


@lru_cache(maxsize=2048)
def _group_by_name(name: str) -> str:
    usual = field_names.untrimmed(name)
    if usual in _WHO or usual in _VITALS:
        return "who" if usual in _WHO else "vitals"
    if usual in field_names.ABILITIES:
        return "abilities"
    if usual.endswith(" save") or usual in ("fort", "ref", "will"):
        return "saves"
    return "numbers" if re.search(r"^(?:spell|pact level|class dc)", usual) else ""


def _group(field: Field) -> str:
    """Empty for a field that needs a line of its own."""
    if field.layout != "line" or sum(map(len, field.items)) > LONGEST_SHARED:
        return ""
    if (named := _group_by_name(field.name)) or field.amount is None:
        return named
    if field.most is not None:
        return "tracks"
    return "numbers" if not field.signed and field.amount >= 0 else "" if field.items else "skills"


def _shown(field: Field, *, known: bool, marks: bool) -> Piece:
    mark = f" ({field.visibility})" if known and marks and field.visibility != "public" else ""
    return text("{}: {}{}", field.name, fields.value_of(field) if known else fields.public_face(field), mark)


def _shared(held: Sequence[Field], groups: Sequence[str], *, known: bool, marks: bool) -> list[Piece]:
    lines: dict[str, list[Piece]] = {group: [] for group in groups}
    for field in held:
        if (group := _group(field)) in lines:
            lines[group].append(_shown(field, known=known, marks=marks))
    # Three scores are wider than a phone, which would break their line inside one of them.
    rows: list[list[Piece]] = []
    for group, line in lines.items():
        width = MOST_SCORES if group == "abilities" and any("(" in str(each) for each in line) else len(line)
        rows += [line[at : at + width] for at in range(0, len(line), width or 1)]
    return [join(row, " · ") for row in rows]


def whole(held: Sequence[Field], *, known: bool, marks: bool) -> tuple[list[Piece], list[Field], list[Field]]:
    """The shared lines, the fields that keep their own, and the actions."""
    actions = [field for field, _ in sheet_actions.of(held).values()]
    apart = set(map(id, actions))
    others = [field for field in held if id(field) not in apart]
    alone = [field for field in others if not _group(field)]
    return _shared(others, _GROUPS, known=known, marks=marks), alone, actions


def vitals(held: Sequence[Field]) -> list[Piece]:
    """Hp and AC alone."""
    wanted = (field for field in held if field_names.untrimmed(field.name) in ("hp", "temp hp", "ac"))
    return [text("{} {}", f.name, fields.figure(f)) for f in wanted if f.amount is not None]


def brief(held: Sequence[Field], *, known: bool, marks: bool) -> list[Piece]:
    """What a fight needs at a glance."""
    tracks = [field for field in held if _group(field) == "tracks"][:MOST_BRIEF]
    kept = [field for field in held if _group(field) in ("who", "vitals", "abilities")]
    lines = _shared([*kept, *tracks], _GROUPS, known=known, marks=marks)
    if names := [field.name for field, _ in sheet_actions.of(held).values()]:
        more = f" and {len(names) - MOST_BRIEF} more" if names[MOST_BRIEF:] else ""
        lines.append(text("Actions: {}{}", join(names[:MOST_BRIEF]), more))
    return lines
