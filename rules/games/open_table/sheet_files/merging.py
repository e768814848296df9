"""Puts a file's fields on a sheet that may hold some already, as at a new level."""

from dataclasses import dataclass, field

from rules.games.open_table.keys import DrawKey
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import field_names, fields, sheet_actions
from rules.games.open_table.sheet_files.drafts import COINS
from rules.games.open_table.sheet_files.own_format import FiledSheet, unfiled
from rules.games.open_table.state import Character, Condition, Field, TabletopMove, Visibility
from rules.games.open_table.upkeep import conditions
from rules.kit import Refusal, SeatId, UserText

# Play changes these at the table, so a builder's site is behind.
_KEPT_AS_PLAYED = {field_names.usual(name) for name in ("Gear", "Temp Hp", *COINS.values())}


@dataclass
class Merged:
    """Names of fields, of those that the importer may see."""

    changed: list[tuple[Field, Field]] = field(default_factory=list)
    added: list[Field] = field(default_factory=list)
    spent: list[Field] = field(default_factory=list)  # Tracks that are as far from full as they were.
    played: list[Field] = field(default_factory=list)
    others: list[Field] = field(default_factory=list)  # Not in the file.
    no_room: list[Field] = field(default_factory=list)


@dataclass(frozen=True)
class Terms:
    is_exact: bool  # The file is our own, so its amounts and visibility are meant.
    afresh: bool
    visibility: Visibility  # Of new fields from any other file.


def _key(each: Field) -> str:
    return each.name if each.layout == "prose" else field_names.usual(each.name)


def _pairs(held: list[Field], new: list[Field]) -> list[Field | None]:
    """For each new field, the one that it replaces: of the same name, or else as Hit Points is to Hp."""
    found: list[Field | None] = [None] * len(new)
    for key in (lambda each: each.name.casefold(), _key):
        free: dict[str, list[Field]] = {}
        taken = set(map(id, found))
        for old in held:
            if id(old) not in taken:
                free.setdefault(key(old), []).append(old)
        for at, each in enumerate(new):
            if not found[at] and free.get(key(each)):
                found[at] = free[key(each)].pop(0)
    return found


def _as_played(old: Field, new: Field, merged: Merged) -> Field:
    if _key(new) in _KEPT_AS_PLAYED:
        if (old.amount, old.items) != (new.amount, new.items):
            merged.played.append(old)
        return old
    if old.most is not None and new.most is not None and old.amount is not None:
        spent = max(old.most - old.amount, 0)
        # A new level does not raise the fallen, and a lower top does not fell anyone.
        least = 1 if _key(new) == "hp" else 0
        is_down = least and spent and old.amount <= 0
        new.amount = 0 if is_down else min(max(new.most - spent, least), new.most)
        merged.spent += [new] if spent else []
    return new


def _fits(held: list[Field]) -> bool:
    size = sum(len(each.name) + sum(map(len, each.items)) for each in held)
    return len(held) <= fields.MOST_FIELDS and size <= fields.MOST_CHARACTERS


def merge(t: TabletopMove, seat: SeatId, sheet: Character, filed: FiledSheet, terms: Terms) -> Merged:
    """A field stays as private as it was. A seated GM can change a secret one, but learns nothing of it."""
    merged, new = Merged(), list(map(unfiled, filed.fields))
    known = set(map(id, people.readable(seat, sheet)))
    olds, placed = _pairs(sheet.fields, new), {}
    for at, (old, each) in enumerate(zip(olds, new, strict=True)):
        is_seen = id(old) in known
        if old and not is_seen:
            t.reveal(DrawKey.FIELD)  # Or an undo would hide that the GM has found it.
        if old and not (terms.is_exact or terms.afresh):
            each = new[at] = _as_played(old, each, merged if is_seen else Merged())
        if old and old.visibility != "public" and not (terms.is_exact and terms.afresh and is_seen):
            each.visibility = old.visibility
        elif not terms.is_exact:
            each.visibility = old.visibility if old else terms.visibility
        placed[id(old)] = each
        if old and is_seen and _top(old) != _top(each):
            merged.changed.append((old, each))
        merged.added += [] if is_seen else [each]
    others = [old for old in sheet.fields if id(old) not in placed]
    if terms.afresh:
        sheet.fields = [*new, *(old for old in others if id(old) not in known)]
    else:
        merged.others = [old for old in others if id(old) in known]
        fresh = [each for old, each in zip(olds, new, strict=True) if not old]
        sheet.fields = [*(placed.get(id(old), old) for old in sheet.fields), *fresh]
        _make_room(sheet, [*merged.others, *new], merged)
    _merge_conditions(sheet, filed, afresh=terms.afresh and terms.is_exact)
    return merged


def _top(each: Field) -> tuple[int | None, list[UserText]]:
    return each.amount if each.most is None else each.most, each.items


def _make_room(sheet: Character, counted: list[Field], merged: Merged) -> None:
    """The last of the new fields are left out, and actions only after all else."""
    actions = {id(each) for each, _ in sheet_actions.of(merged.added).values()}
    spare = sorted(merged.added, key=lambda each: id(each) not in actions and each.most is None)
    while spare and not _fits(counted):
        merged.no_room.append(lost := spare.pop())
        counted = [each for each in counted if each is not lost]
    lost_ids = set(map(id, merged.no_room))
    sheet.fields = [each for each in sheet.fields if id(each) not in lost_ids]
    merged.added = [each for each in merged.added if id(each) not in lost_ids]
    fields.check_size(counted)


def _merge_conditions(sheet: Character, filed: FiledSheet, *, afresh: bool) -> None:
    if afresh:
        sheet.conditions = [each for each in sheet.conditions if each.until or each.held_by or each.spell]
    held = {each.name.casefold() for each in sheet.conditions}
    sheet.conditions += [
        Condition(UserText(each.name), each.rounds)
        for each in filed.conditions
        if each.name.casefold() not in held
    ]
    if filed.conditions and len(sheet.conditions) > conditions.MOST:
        raise Refusal(
            f"A sheet holds at most {conditions.MOST} conditions. Remove some, or add replace:True."
        )
