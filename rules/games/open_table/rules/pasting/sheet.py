"""From a paste to its fields."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.games.open_table.action_lines.reading import LONGEST
from rules.games.open_table.rules.pasting import grids, lines, markup
from rules.games.open_table.rules.pasting.markup import Line
from rules.games.open_table.rules.sheet import action_spans, field_names, fields, sheet_actions, values
from rules.games.open_table.rules.sheet.action_spans import NEXT_FIELD
from rules.games.open_table.state import Field
from rules.kit import Refusal, UserText, typed

MOST_LINES = 300
_ATTACK = re.compile(r"(?:Melee|Ranged)[\w ]{0,24} Attack(?: Roll)?:")
_IN_SENTENCES = re.compile(r"Attack(?: Roll)?:|Saving Throw:|saving throw")
_OUTCOME = re.compile(r"(?:Hit|Miss|(?:Critical )?(?:Failure|Success))(?::| The) ")
_HIT_POINTS = re.compile(r"\(([0-9]{1,4}) ?hp\)", re.IGNORECASE)
_BARE_FIGURE = re.compile(r"[-+]?[0-9]+(?: ?/ ?[0-9]+|%)?(?: ?\([-+][0-9]+\))?")


def read_sheet(pasted: str) -> list[Field]:
    found = markup.lines_of(pasted)
    if sum(not line.is_bullet for line in found) > MOST_LINES:
        raise Refusal(
            f"That is over {MOST_LINES} lines, and a sheet holds {fields.MOST_FIELDS} fields. Paste less."
        )
    is_alone = len(found) == 1
    flat = _with_actions_whole(grids.flattened(found))
    made = _with_hit_points(_read(flat, _parts(flat, is_alone=is_alone)))
    _tell_actions_apart(made)
    if len(made) > fields.MOST_FIELDS >= len(found):  # It fits only as it was written.
        whole = markup.lines_of(pasted)
        made = made if is_alone else _read(whole, [[_whole(line)] for line in whole])
    if not made:
        raise Refusal("There is nothing in that. Write one field to a line, such as Hp: 3/4")
    return made


def read_old_sheet(pasted: str) -> list[Field]:
    """An earlier release took this paste, so an override must too: a field to a line, if need be."""
    try:
        return read_sheet(pasted)
    except Refusal:
        found = markup.lines_of(pasted)
        return _read(found, [[_whole(line)] for line in found])


def _with_actions_whole(found: Sequence[Line]) -> list[Line]:
    """A book breaks an attack's line before `Hit:`, or wherever its column ends."""
    joined: list[Line] = []
    for line in found:
        last = joined[-1].text if joined else ""
        is_wrapped = (
            _IN_SENTENCES.search(last) and not last.endswith(".") and re.match(r"[a-z(0-9+]", line.text)
        )
        if (is_wrapped or _OUTCOME.match(line.text)) and len(last) < LONGEST and _ends_in_action(last):
            joined[-1] = replace(joined[-1], text=f"{last} {line.text}")
        else:
            joined.append(line)
    return joined


def _ends_in_action(text: str) -> bool:
    return bool(action_spans.split(text)[-1].name)


def _tell_actions_apart(made: Sequence[Field]) -> None:
    """Pathfinder lists a dart twice, under Melee and under Ranged."""
    seen: Counter[str] = Counter()
    for field in made:
        for name, (_, action) in sheet_actions.of([field]).items():
            seen[name] += 1
            if seen[name] > 1:
                is_thrown = seen[name] == 2 and "ranged" in action.traits
                field.name = UserText(f"{name} ({'ranged' if is_thrown else seen[name]})")


def _whole(line: Line) -> str:
    return typed.tidy(line.text)


def _parts(found: Sequence[Line], *, is_alone: bool) -> list[list[str]]:
    """`Shield: 10 gp, AC +2` stays whole on a sheet that has an AC of its own."""
    parts = {line.text: lines.split(line.text, is_alone=is_alone) for line in found}
    names = {text: [lines.read_entry(part).name for part in each] for text, each in parts.items()}
    uses = Counter(name for each in names.values() for name in dict.fromkeys(map(field_names.usual, each)))

    def stays_whole(text: str) -> bool:
        first, *others = names[text] or [""]
        repeats = [uses[field_names.usual(name)] > 1 for name in others]
        return any(repeats) and not field_names.is_known(first)

    return [
        [_whole(line)] if line.is_one_field or stays_whole(line.text) else parts[line.text] for line in found
    ]


def _read(found: Sequence[Line], parts: Sequence[list[str]]) -> list[Field]:
    made: list[Field] = []
    open_list: Field | None = None
    in_saves = False
    for line, texts in zip(found, parts, strict=True):
        own = [_field(text) for text in texts]
        if not own:
            continue
        if line.is_bullet and open_list and _is_item(line, own[0], open_list):
            open_list.layout = "bullets"
            open_list.items.append(UserText(_whole(line)))
            continue
        if open_list and open_list.layout == "prose" and _ATTACK.match(line.text.strip(NEXT_FIELD)):
            own = [values.read_value(made.pop().name, _whole(line))]
        for last, field in pairwise(own):
            if field_names.is_ability(last.name) and field.name.casefold() == "save":
                field.name = UserText(f"{last.name} Save")
        for field in own:
            is_save = in_saves and field_names.is_ability(field.name) and _is_signed(field)
            field.name = UserText(f"{field.name} Save") if is_save else field.name
            is_aside = field.layout == "prose" and field.name.startswith("(")
            in_saves = is_save or _heads_saves(field) or (in_saves and is_aside)
        made += own
        is_empty = own[-1].layout == "line" and not fields.count_of(own[-1])
        is_title = line.is_heading and own[-1].layout == "prose" and len(own[-1].name) <= fields.LONGEST_NAME
        open_list = own[-1] if is_empty or is_title else None
    return made


def _heads_saves(field: Field) -> bool:
    return not fields.count_of(field) and field_names.usual(field.name) == "saves"


def _is_signed(field: Field) -> bool:
    return field.amount is not None and (field.signed or field.amount <= 0)


def _with_hit_points(made: list[Field]) -> list[Field]:
    """Old-school blocks give them only beside the Hit Dice: `HD 1 (4hp)`."""
    for at, field in enumerate(made):
        found = field_names.usual(field.name) == "hd" and _HIT_POINTS.search(" ".join(field.items))
        if found and not fields.alike(made, "Hp"):
            return [*made[: at + 1], Field(UserText.builtin("Hp"), amount=int(found[1])), *made[at + 1 :]]
    return made


def _is_item(line: Line, field: Field, heading: Field) -> bool:
    """Under `Gear:`, `- Rope 50 ft` is one of a list, and `- Gold 12` a field of its own."""
    if sheet_actions.may_name_one(heading.name) and sheet_actions.of([field]):
        return False
    if heading.layout == "prose" or line.has_bold_name:
        return field.layout == "prose"
    if field.amount is None:
        return True
    value = typed.normalise(str(fields.value_of(field)))
    return not (field_names.is_stat(field.name) or ":" in line.text or _BARE_FIGURE.fullmatch(value))


def _field(text: str) -> Field:
    entry = lines.read_entry(text)
    if entry.value is None:
        return Field(UserText(entry.name), layout="prose")
    return values.read_value(UserText(entry.name), entry.value)
