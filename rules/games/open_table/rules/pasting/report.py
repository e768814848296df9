"""Tells whoever pasted a sheet what was understood."""

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence

from rules.games.open_table.action_lines import multiattack, reading, writing
from rules.games.open_table.action_lines.model import SheetAction
from rules.games.open_table.action_lines.words import KIND, SAVE
from rules.games.open_table.rules import systems
from rules.games.open_table.rules.sheet import field_names, fields, lookup, sheet_actions, values
from rules.games.open_table.state import Field, TabletopMove
from rules.kit import Piece, SeatId, Text, UserText, join, text

MOST_NUMBERS = 30
MOST_OTHERS = 10
MOST_ACTIONS = 20
LONGEST_SHOWN = 24
LONGEST_REMARK = 60
_LIKE_AN_ACTION = re.compile(
    rf"[0-9] to hit|\bDC ?[0-9]+ (?:basic )?{SAVE}|[0-9]d[0-9][-+0-9 )]* (?:damage|dmg|{KIND})", re.IGNORECASE
)


def report(t: TabletopMove, seat: SeatId, pasted: Sequence[Field]) -> None:
    """It is private, and holds only what they sent, so it gives no secret field away."""
    for line in _lines(pasted, systems.of(t)):
        t.notice(seat, "{}", line)


def edited(t: TabletopMove, seat: SeatId, names: Sequence[str], known: Sequence[Field]) -> None:
    """After an edit, only actions need a word: the post shows the rest."""
    changed = [field for name in names if (field := fields.named(known, name))]
    if any(multiattack.NAME.match(field.name) or _may_be_action(field) for field in changed):
        for line in _actions(changed, sheet_actions.of(known)):
            t.notice(seat, "{}", line)


def _may_be_action(field: Field) -> bool:
    return field.most is None and reading.may_be_one(sheet_actions.line_of(field))


def _actions(shown: Sequence[Field], actions: Mapping[str, tuple[Field, SheetAction]]) -> Iterator[Text]:
    read = [(field, action) for field, action in actions.values() if any(field is each for each in shown)]
    if read:
        yield text("**Read as actions**, for `/table use`:")
        yield from (_as_read(field, action) for field, action in read[:MOST_ACTIONS])
        yield from [text("and {} more", len(read) - MOST_ACTIONS)] if read[MOST_ACTIONS:] else []
    missed = [field for field in shown if all(field is not each for each, _ in read) and _was_meant(field)]
    if missed:
        yield text(
            "**Not read as actions** {}. Write one as in Spear: +4 to hit, 1d6+2 piercing, "
            "or Multiattack: Bite, Claw x2 beside a Bite and a Claw.",
            _some([_short(field.name) for field in missed], MOST_OTHERS),
        )


def _as_read(field: Field, action: SheetAction) -> Text:
    written = writing.write(dataclasses.replace(action, remarks=()))
    if sheet_actions.is_add_on(field.name):
        written = written.replace("always hits,", "an attack's extra")
    understood = UserText(written)
    left = (
        text(". Left to the GM: “{}”", _short("; ".join(action.remarks), LONGEST_REMARK))
        if action.remarks
        else ""
    )
    return text("**{}**: {}{}", field.name, understood, left)


def _was_meant(field: Field) -> bool:
    if field.layout == "prose":
        return bool(_LIKE_AN_ACTION.search(field.name))
    is_like = multiattack.NAME.match(field.name) or _LIKE_AN_ACTION.search(sheet_actions.line_of(field))
    return bool(is_like) and sheet_actions.may_name_one(field.name)


def _lines(pasted: Sequence[Field], system: str) -> Iterator[Text]:
    actions = sheet_actions.of(pasted)
    yield from _others(
        [field for field in pasted if field.name not in actions or actions[field.name][0] is not field],
        system,
    )
    yield from _actions(pasted, actions)


def _others(pasted: Sequence[Field], system: str) -> Iterator[Text]:
    numbers = [field for field in pasted if field.amount is not None]
    others = [field for field in pasted if field.amount is None]
    yield text("**Read as numbers** {}", _some([*map(_number, numbers)], MOST_NUMBERS) if numbers else "none")
    if rolls := [text("{} {}", _short(f.name), _short(dice)) for f in others if (dice := lookup.as_dice(f))]:
        yield text("**Saved rolls and attack bonuses** {}", _some(rolls, MOST_OTHERS))
    if listed := [_number(each) for each in lookup.listed(pasted)]:
        yield text("**In lists, for rolls** {}", _some(listed, MOST_OTHERS))
    words = [field for field in others if not lookup.as_dice(field)]
    if named := [_short(field.name) for field in words if field.layout != "prose"]:
        yield text("**Kept as words** {}", _some(named, MOST_OTHERS))
    # A line with a figure in it is the likeliest to have been meant as a field.
    prose = sorted((f.name for f in words if f.layout == "prose"), key=lambda n: not re.search("[0-9]", n))
    if prose:
        shown = _some([text("“{}”", _short(line)) for line in prose], MOST_OTHERS)
        yield text("**Kept as prose** {}. A colon makes a field, as in Hp: 3/4", shown)
    scores = [f for f in numbers if field_names.usual(f.name) in ("dex", "wis") and _is_bare_score(f)]
    if len(scores) > 1 and system == systems.NONE:
        name, score = scores[0].name, scores[0].amount or 0
        bonus = f"{values.usual_bonus(score):+}"
        yield text("`@{}` is the whole score, {}. To roll a bonus, write {} ({}).", name, score, score, bonus)


def _is_bare_score(field: Field) -> bool:
    return not field.signed and not field.items and field.most is None and 5 < (field.amount or 0) <= 30


def _number(field: Field) -> Text:
    bonus = values.bonus_of(field)
    figure = fields.figure(field) + ("" if bonus is None else f" ({bonus:+})")
    return text("{} {}", _short(field.name), figure)


def _short(words: str, longest: int = LONGEST_SHOWN) -> UserText:
    return UserText(words if len(words) <= longest else f"{words[: longest - 1]}…")


def _some(pieces: Sequence[Piece], most: int) -> Text:
    more = [f"and {len(pieces) - most} more"] if len(pieces) > most else []
    return join([*pieces[:most], *more], " · ")
