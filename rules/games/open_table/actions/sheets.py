"""Editing sheets."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.games.open_table.keys import DrawKey, EventTopic
from rules.games.open_table.rules import parsing, systems
from rules.games.open_table.rules.cast import facts, naming, npcs, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.edits.editing import Editor, visibility_of
from rules.games.open_table.rules.pasting.report import report
from rules.games.open_table.rules.pasting.sheet import read_old_sheet, read_sheet
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.state import Character, Field, TabletopGame, TabletopMove, Visibility
from rules.games.open_table.upkeep import health
from rules.kit import GM, Args, Kind, Param, Refusal, SeatId, UserText, action, plural, text

WHOSE = who_param("Whose sheets; yours if left out", people.editable)
VISIBILITY = Param("visibility", "Who sees it", fields.VISIBILITIES, required=False)
_SAMPLE_CHANGES = ("Hp 10/10", "Gold +1d6", "Attack: 1d20+5", "Gear + rope")


@action(
    "sheet set",
    "Add or change a field. The bot does the arithmetic",
    Param(
        "change",
        "Such as Hp 3/4, Hp -2, Gold +1d6 or Loot + rope",
        _SAMPLE_CHANGES,
        kind=Kind.TEXT,
        longest=1000,
    ),
    WHOSE,
    VISIBILITY,
    label="Edit a sheet",
    aliases=("set", "edit"),
    anytime=True,
    seatless=True,
    lobby=True,
)
def set_field(
    t: TabletopMove,
    seat: SeatId,
    change: UserText,
    who: Sequence[str] = (),
    visibility: Visibility | None = None,
) -> None:
    sheets = people.own_unless(t, seat, who)
    try:
        Editor(t, seat, None if systems.of(t) == systems.NONE else health.harm_by_hand).edit(
            sheets, change, visibility
        )
    except Refusal as refusal:
        if t.is_gm(seat) and not who:
            raise Refusal(f"{refusal}\nFor a player or NPC, add who:NAME") from None
        if not all(people.knows(seat, sheet) for sheet in sheets):
            raise Refusal(f"{refusal}\nFor a field that is private, add visibility:private") from None
        raise
    if len(sheets) == 1:
        naming.take_name(t, sheets[0], naming.name_in(people.readable(None, sheets[0])))


@action(
    "sheet paste",
    "Paste a whole sheet",
    Param(
        "text",
        "A stat block, or one Field: value to a line",
        ("Class: Ranger\nHp: 4/4\nDex: +3",),
        kind=Kind.TEXT,
        longest=4000,
    ),
    WHOSE,
    VISIBILITY,
    Param("replace", "Drop the fields that are not in it", kind=Kind.FLAG, required=False, in_panel=False),
    label="Paste a sheet",
    aliases=("paste",),
    anytime=True,
    seatless=True,
    lobby=True,
)
def paste(
    t: TabletopMove,
    seat: SeatId,
    text: UserText,
    who: Sequence[str] = (),
    visibility: Visibility | None = None,
    replace: bool = False,
) -> None:
    pasted = read_old_sheet(text) if t.is_old_move else read_sheet(text)
    if len(pasted) == 1 and text.count(":") > 3 and not t.is_old_move:
        raise Refusal(
            "That arrived as one line, as Discord drops line breaks from an option. "
            "Send /table sheet paste with no text to get a form, or put ; between the fields."
        )
    name = naming.name_in(pasted) if visibility in (None, "public") else ""
    sheets = people.own_unless(t, seat, who)
    if seat == GM and not who and name:
        namesakes = [sheet for sheet in people.cast(t, seat) if sheet.name.casefold() == name.casefold()]
        sheets = namesakes[:1] or npcs.create(t, seat, UserText(name), 1)
    editor = Editor(t, seat)
    for sheet in sheets:
        _merge(editor, sheet, pasted, visibility, afresh=replace)
    if len(sheets) == 1:
        naming.take_name(t, sheets[0], naming.name_in(people.readable(None, sheets[0])))
    for sheet in sheets:
        _announce_paste(editor, sheet, pasted, visibility)
    report(t, seat, pasted)


def _merge(
    editor: Editor, sheet: Character, pasted: list[Field], visibility: Visibility | None, *, afresh: bool
) -> None:
    """A field that is there already keeps its place, and stays as private as it was."""
    unmatched = editor.changeable(sheet)
    for each in pasted:
        alike = (field for field in unmatched if (field.layout == "prose") == (each.layout == "prose"))
        old = fields.named(alike, each.name)
        unmatched = [field for field in unmatched if field is not old]
        if old and old.visibility != "public" and not people.knows(editor.seat, sheet):
            editor.t.reveal(DrawKey.FIELD)  # Or an undo would hide that the GM has found it.
        new = replace(each, items=list(each.items), visibility=visibility_of(sheet, old, visibility))
        at = next((at for at, field in enumerate(sheet.fields) if field is old), len(sheet.fields))
        sheet.fields[at : at + 1] = [new]
    if afresh:
        # Nobody drops a field that they cannot know is there.
        unmatched = [f for f in unmatched if f.visibility != "private" or people.knows(editor.seat, sheet)]
        sheet.fields = [field for field in sheet.fields if all(field is not old for old in unmatched)]
    fields.check_size(editor.known(sheet))


def _announce_paste(
    editor: Editor, sheet: Character, pasted: list[Field], visibility: Visibility | None
) -> None:
    count = plural(len(pasted), "field")
    line = text("**{}** {} pasted in. `/sheet` shows them.", sheet.name, count)
    if sheet.hidden or visibility_of(sheet, None, visibility) == "private":
        editor.tell_privately(sheet, line, EventTopic.SHEET_PASTED)
        editor.hint(sheet)
    else:
        told = facts.of_sheet(sheet) | {"fields": count}
        editor.t.log("{}", line, topic=EventTopic.SHEET_PASTED, subject=sheet.id, facts=told)


def _with_fields(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [sheet for sheet in people.editable(g, seat) if _fields_of(sheet, seat)]


def _fields_of(sheet: Character, seat: SeatId) -> dict[str, Field]:
    return parsing.by_name(
        (field.name if len(field.name) <= fields.LONGEST_NAME else f"Line {number}", field)
        for number, field in enumerate(people.readable(seat, sheet), 1)
    )


def _field_options(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    sheets = _with_fields(g, seat)
    sheets = people.picked(sheets, [args["who"]]) if "who" in args else sheets
    return list(dict.fromkeys(name for sheet in sheets for name in _fields_of(sheet, seat)))


def _has_fields(g: TabletopGame, seat: SeatId) -> str | None:
    return None if _with_fields(g, seat) else "There is no field yet. /table sheet set adds one."


ONE_SHEET = who_param("Whose sheet", _with_fields, required=True, many=False)
FIELD = Param("field", "Which field", _field_options, free_form=True)


@action(
    "sheet visibility",
    "Make a field public, counted or private",
    ONE_SHEET,
    FIELD,
    Param("visibility", "Who sees it", fields.VISIBILITIES),
    blocked_reason=_has_fields,
    label="Hide or show a field",
    anytime=True,
    seatless=True,
    lobby=True,
)
def set_visibility(t: TabletopMove, seat: SeatId, who: str, field: str, visibility: Visibility) -> None:
    [sheet] = people.picked(_with_fields(t, seat), [who])
    old = _fields_of(sheet, seat)[field]
    Editor(t, seat).put(sheet, old, replace(old, visibility=visibility))


@action(
    "sheet remove",
    "Remove a field",
    ONE_SHEET,
    FIELD,
    blocked_reason=_has_fields,
    label="Remove a field",
    anytime=True,
    seatless=True,
    lobby=True,
)
def remove_field(t: TabletopMove, seat: SeatId, who: str, field: str) -> None:
    [sheet] = people.picked(_with_fields(t, seat), [who])
    Editor(t, seat).put(sheet, _fields_of(sheet, seat)[field], None)
