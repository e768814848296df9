"""`/table spell add`."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.edits.editing import Editor
from rules.games.open_table.rules.sheet import fields, sheet_actions
from rules.games.open_table.srd import casters, spells
from rules.games.open_table.state import Character, Field, TabletopGame, TabletopMove
from rules.kit import (
    GM,
    Args,
    Kind,
    Option,
    Param,
    Refusal,
    SeatId,
    Text,
    UserText,
    action,
    closest,
    quote,
    series,
    text,
)

STEPS_FOR_A_SPELL = 8
_EXAMPLES = {spells.DC: "13", spells.ATTACK: "+5", spells.MODIFIER: "+3"}


@cache
def _options() -> list[Option]:
    """By level, so that a menu's first pages serve most casters."""
    return [
        Option(name, note=f"Level {level}" if level else "Cantrip")
        for level, name in sorted((spells.level_of(name), name) for name in spells.names())
    ]


def _parse(g: TabletopGame, seat: SeatId, args: Args, typed: str) -> str | None:
    if known := spells.named(typed):
        return known
    if found := sorted((option.value for option in closest(typed, _options())[1]), key=len):
        # A slip for Fireball is not one for Delayed Blast Fireball.
        return found[0] if all(name.endswith(found[0]) for name in found) else None
    # More words after a spell's name may be the `who` that follows it.
    if any(typed.casefold().startswith(f"{name.casefold()} ") for name in spells.names()):
        return None
    raise Refusal(
        f"{quote(typed)} is not among the SRD's spells that hurt, heal or give a condition, so nothing "
        "is added. Leave it out, or write a line for it, as in "
        "/table sheet set Word of Radiance: DC 13 Con save, 1d6 radiant"
    )


def _advice(held: Sequence[Field], names: Sequence[str]) -> Iterator[Text]:
    caster, how = casters.of(held)
    needed = dict.fromkeys(number for name in names for number in spells.needs(name))
    known = {spells.DC: caster.dc, spells.ATTACK: caster.attack, spells.MODIFIER: caster.modifier}
    yield from (text("**Worked out** {} {}.", number, how[number]) for number in needed if number in how)
    if missing := [number for number in needed if known[number] is None]:
        example = ", ".join(f"{number}: {_EXAMPLES[number]}" for number in missing)
        yield text("**Still needed** {}, as in `/table sheet set {}`", series(missing), example)
    levels = sorted({spells.level_of(name) for name in names})
    if 0 in levels and not caster.level:
        yield text("The sheet has no Level, so cantrips are as at level 1. Set it, and add them again.")
    lacking = [f"Slots {level}" for level in levels if level and not fields.named(held, f"Slots {level}")]
    if lacking and not any(fields.named(held, name) for name in ("Slots", "Pact Slots")):
        yield text("**Still needed** slots, as in `/table sheet set {}: 2/2`", lacking[0])


def _write(editor: Editor, sheet: Character, names: Sequence[str]) -> list[Field]:
    """A spell is as private as its old line, or as the sheet's Hp and spell numbers."""
    held = editor.known(sheet)
    caster = casters.of(held)[0]
    is_secret = sheet.id == GM or caster != casters.of(people.readable(None, sheet))[0]
    is_secret = is_secret or (sheet.is_npc and not sheet.ally and all(f.visibility != "public" for f in held))
    written = []
    for name, line in (each for spell in names for each in spells.lines_for(spell, caster).items()):
        new = sheet_actions.as_field(UserText.builtin(name), line, is_builtin=True)
        # Someone's own Shield may be the one on their arm.
        old = fields.named(held, name)
        if old and not sheet_actions.of([old]):
            new.name = UserText.builtin(f"{name} (spell)")
            old = fields.named(held, new.name)
        new = replace(new, visibility=old.visibility if old else "private" if is_secret else "public")
        at = next((at for at, field in enumerate(sheet.fields) if field is old), len(sheet.fields))
        sheet.fields[at : at + 1] = [new]
        written.append(new)
    fields.check_size(editor.known(sheet))
    return written


@action(
    "spell add",
    "Add D&D 5e spells to a sheet",
    Param("name", "Such as Fire Bolt, Shield", lambda *_: _options(), kind=Kind.MANY, parse=_parse),
    who_param("Whose; yours if left out", people.editable),
    label="Add spells",
    aliases=("learn",),
    anytime=True,
    seatless=True,
    lobby=True,
)
def add(t: TabletopMove, seat: SeatId, name: Sequence[str], who: Sequence[str] = ()) -> None:
    names, sheets, editor = list(dict.fromkeys(name)), people.own_unless(t, seat, who), Editor(t, seat)
    t.spend(STEPS_FOR_A_SPELL * len(names) * len(sheets))
    told: dict[str, Text] = {}
    for sheet in sheets:
        written = _write(editor, sheet, names)
        lines = [text("**{}** {}", field.name, fields.value_of(field)) for field in written]
        told |= {str(line): line for line in (*lines, *_advice(editor.known(sheet), names))}
        line = text("**{}** adds {}.", sheet.name, series(names))
        if sheet.hidden or any(field.visibility != "public" for field in written):
            editor.tell_privately(sheet, line, EventTopic.SHEET_PASTED)
            editor.hint(sheet)
        else:
            about = facts.of_sheet(sheet) | {"spells": series(names)}
            t.log("{}", line, topic=EventTopic.SHEET_PASTED, subject=sheet.id, beat="spells", facts=about)
    for line in told.values():
        t.notice(seat, "{}", line)
    if seat == GM and not who:
        t.notice(seat, "Those are on your own sheet. For a player or NPC, add `who:NAME`.")
