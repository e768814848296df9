"""The file that `/table sheet export` writes. Every other file is turned into this, and the move stores that.

It is a released format. Its types stand apart from the state's, so that those can change.
"""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from rules.games.open_table.rules.cast import npcs
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.state import Character, Field, Visibility
from rules.games.open_table.upkeep.conditions import MOST as MOST_CONDITIONS
from rules.kit import Refusal, UserText

FORMAT, VERSION = "turnpost-sheet", 1
MOST_SHEETS = 20
# Control characters and direction marks, as the bot takes them out of typed text.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

System = Literal["none", "5e", "pf2e"]
Amount = Annotated[int, Meta(ge=-fields.LARGEST, le=fields.LARGEST)]
Name = Annotated[str, Meta(min_length=1, max_length=fields.MOST_CHARACTERS)]


class FiledField(Struct, omit_defaults=True):
    name: Name
    amount: Amount | None = None
    most: Amount | None = None
    signed: bool = False
    items: Annotated[list[str], Meta(max_length=fields.MOST_CHARACTERS // 2)] = []
    visibility: Visibility = "public"
    layout: Literal["line", "bullets", "prose"] = "line"


class FiledCondition(Struct, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    rounds: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None


class FiledSheet(Struct, omit_defaults=True):
    name: Name
    fields: list[FiledField]
    conditions: Annotated[list[FiledCondition], Meta(max_length=MOST_CONDITIONS)] = []
    npc: bool = False


class SheetFile(Struct, omit_defaults=True):
    format: Literal["turnpost-sheet"]
    version: Annotated[int, Meta(ge=1, le=VERSION)]
    system: System
    # A character and its companions, or NPCs.
    sheets: Annotated[list[FiledSheet], Meta(min_length=1, max_length=MOST_SHEETS)]


class Reading(Struct, omit_defaults=True):
    """What was made of an upload."""

    source: Literal["Turnpost", "Pathbuilder", "D&D Beyond", "SRD"]
    file: SheetFile
    left: list[str] = []  # What it does not work out, each in a few words.


def file_of(system: System, sheets: list[FiledSheet]) -> SheetFile:
    return SheetFile("turnpost-sheet", VERSION, system, sheets)


def _printable(words: str) -> str:
    made = UNPRINTABLE.sub(" ", str(words))
    return made if made.strip() else "?"


def filed(field: Field) -> FiledField:
    name, items = _printable(field.name), list(map(_printable, field.items))
    return FiledField(name, field.amount, field.most, field.signed, items, field.visibility, field.layout)


def unfiled(field: FiledField) -> Field:
    items = list(map(UserText, field.items))
    return Field(
        UserText(field.name), items, field.amount, field.most, field.signed, field.visibility, field.layout
    )


def filed_sheet(sheet: Character, shown: list[Field]) -> FiledSheet:
    """A condition that hangs on a turn or a spell stays behind with its fight."""
    lasting = (each for each in sheet.conditions if not (each.until or each.held_by or each.spell))
    conditions = [FiledCondition(_printable(each.name), each.rounds) for each in lasting]
    return FiledSheet(
        _printable(sheet.name), list(map(filed, shown)), conditions[:MOST_CONDITIONS], sheet.is_npc
    )


def write(file: SheetFile) -> bytes:
    return msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"


def read(raw: dict[str, object]) -> Reading:
    if isinstance(version := raw.get("version"), int) and version > VERSION:
        raise Refusal("A newer Turnpost wrote that sheet. Ask the host to upgrade.")
    try:
        file = msgspec.convert(raw, SheetFile, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _damaged(str(error).replace("`", "")[:150]) from None
    for sheet in file.sheets:
        _check(sheet)
    return Reading("Turnpost", file)


def _damaged(cause: str) -> Refusal:
    return Refusal(f"That Turnpost sheet is damaged: {cause}. Export it again with /table sheet export.")


def _check(sheet: FiledSheet) -> None:
    """For a file that was edited by hand: it must hold only what a command could have made."""
    names = [sheet.name, *(each.name for each in sheet.conditions), *(each.name for each in sheet.fields)]
    words = [*names, *(item for field in sheet.fields for item in field.items)]
    if any(UNPRINTABLE.search(each) or not each.strip() for each in words):
        raise _damaged("a name or an item is blank, or holds a line break or control character")
    if len(sheet.name) > npcs.LONGEST_NAME + 10:  # A copy has its number too.
        raise _damaged(f"a sheet's name holds at most {npcs.LONGEST_NAME} characters")
    for field in sheet.fields:
        if field.layout != "prose" and len(field.name) > fields.LONGEST_NAME:
            raise _damaged(f"a field's name holds at most {fields.LONGEST_NAME} characters")
        if field.most is not None and field.amount is None:
            raise _damaged(f"{field.name[:40]} has a “most” but no “amount”")
    fields.check_size(list(map(unfiled, sheet.fields)))
