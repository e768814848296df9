"""`/table sheet import`: which sheets a file goes to, and what the table is told."""

from collections.abc import Iterator

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import systems
from rules.games.open_table.rules.cast import companions, facts, naming, npcs, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.edits.editing import Editor
from rules.games.open_table.sheet_files import reading, report
from rules.games.open_table.sheet_files.keys import FileTopic
from rules.games.open_table.sheet_files.merging import Terms, merge
from rules.games.open_table.sheet_files.own_format import FiledSheet, Reading, unfiled
from rules.games.open_table.state import Character, TabletopMove, Visibility
from rules.kit import GM, Kind, Param, Refusal, SeatId, UserText, action, join

MOST_REPORTED = 4  # Sheets.


@action(
    "sheet import",
    "Import a character or monster",
    Param("file", "JSON from D&D Beyond, Pathbuilder or Turnpost", upload=reading.READER),
    who_param("Whose sheet", people.editable, many=False),
    Param("replace", "Keep nothing of the old sheet", kind=Kind.FLAG, required=False),
    label="Import a sheet",
    aliases=("import",),
    anytime=True,
    seatless=True,
    lobby=True,
)
def import_sheet(t: TabletopMove, seat: SeatId, file: UserText, who: str = "", replace: bool = False) -> None:
    read = reading.stored(file)
    present = {sheet.id for sheet in t.state.sheets}
    placed = _places(t, seat, read, who)
    for at, (sheet, filed) in enumerate(placed):
        known = people.readable(seat, sheet)
        if known and not replace:
            _check_same_character(t, seat, sheet, filed)
        merged = merge(
            t, seat, sheet, filed, Terms(read.source == "Turnpost", replace, _secrecy(t, sheet, read))
        )
        naming.take_name(t, sheet, filed.name[: npcs.LONGEST_NAME])
        _announce(t, seat, sheet, is_new=sheet.id not in present)
        if at < MOST_REPORTED:
            held, is_update = people.readable(seat, sheet), len(known) > len(merged.others) and not replace
            for line in report.of_sheet(sheet.name, held, merged, is_update=is_update):
                t.notice(seat, "{}", line)
        if (
            sheet.id == seat
            and sheet.is_player
            and not known
            and sheet.name.casefold() != filed.name.casefold()
        ):
            t.notice(
                seat,
                "You still go by {}. For the file's name, use `/table sheet set` Name: {}",
                sheet.name,
                UserText(filed.name[: npcs.LONGEST_NAME]),
            )
    if rest := placed[MOST_REPORTED:]:
        t.notice(seat, "And {}.", join(sheet.name for sheet, _ in rest))
    for line in report.of_file(t, read):
        t.notice(seat, "{}", line)


def _places(t: TabletopMove, seat: SeatId, read: Reading, who: str) -> list[tuple[Character, FiledSheet]]:
    first, *others = read.file.sheets
    if who and first.npc and others:
        raise Refusal(f"That file holds {len(others) + 1} NPCs. Leave out who, and each is added.")
    if who:
        [sheet] = people.picked(people.editable(t, seat), [who])
    elif first.npc and not t.is_gm(seat):
        raise Refusal(
            f"That file is an NPC, {first.name}, and only a GM adds those. For a companion, "
            "add one with /table npc companion, and name it as who."
        )
    elif first.npc:
        return [(_new_npc(t, seat, filed), filed) for filed in read.file.sheets]
    elif seat == GM:
        sheet = _namesake(people.cast(t, seat), first) or _new_npc(t, seat, first)
    else:
        sheet = t.state.sheet(seat)
    return [(sheet, first), *_companions(t, seat, sheet, others)]


def _namesake(sheets: list[Character], filed: FiledSheet) -> Character | None:
    return next((sheet for sheet in sheets if sheet.name.casefold() == filed.name.casefold()), None)


def _new_npc(t: TabletopMove, keeper: SeatId, filed: FiledSheet) -> Character:
    [made] = npcs.create(t, keeper, UserText(filed.name[: npcs.LONGEST_NAME]), 1)
    return made


def _companions(
    t: TabletopMove, seat: SeatId, owner: Character, listed: list[FiledSheet]
) -> Iterator[tuple[Character, FiledSheet]]:
    """One whose name is taken, as Familiar soon is, goes by its owner's too."""
    for filed in listed:
        names = [filed.name, f"{owner.name}'s {filed.name}"[: npcs.LONGEST_NAME].strip()]
        own = companions.of(t, owner.keeper)
        kept = (each for each in own if each.name.casefold() in map(str.casefold, names))
        free = next((name for name in names if not companions.is_taken(t, seat, name)), "")
        has_room = npcs.room_left(t, seat) > 0 and (t.is_gm(seat) or len(own) < companions.MOST_OWN)
        if owner.is_player and (found := next(kept, None)):
            yield found, filed
        elif owner.is_player and free and has_room:
            yield companions.create(t, owner.keeper, UserText(free)), filed
        else:
            t.notice(
                seat,
                "⚠ The companion {} is left out. A player adds at most {}, each with a name of its own.",
                UserText(filed.name),
                companions.MOST_OWN,
            )


def _check_same_character(t: TabletopMove, seat: SeatId, sheet: Character, filed: FiledSheet) -> None:
    """Or two characters would be mixed on one sheet."""
    old, new = naming.name_in(people.readable(seat, sheet)), naming.name_in(list(map(unfiled, filed.fields)))
    if old and new and not (old.casefold() in new.casefold() or new.casefold() in old.casefold()):
        raise Refusal(
            f"That file is {new}, and the sheet is {old}'s. Add replace:True to swap them. "
            f"If it is only a new name, first send /table sheet set change:Name: {new}"
        )


def _secrecy(t: TabletopMove, sheet: Character, read: Reading) -> Visibility:
    is_foe = sheet.is_npc and not (sheet.ally or people.is_companion(t, sheet))
    has_system = read.source == "SRD" or systems.of(t) != systems.NONE
    return "private" if sheet.id == GM or (is_foe and has_system) else "public"


def _announce(t: TabletopMove, seat: SeatId, sheet: Character, *, is_new: bool) -> None:
    if is_new and not sheet.hidden:
        t.log(
            "**Enter** {}.",
            sheet.name,
            topic=EventTopic.NPC_ARRIVAL,
            subject=sheet.id,
            facts=facts.of_sheets([sheet]),
        )
    elif sheet.hidden or not people.readable(None, sheet):
        Editor(t, seat).hint(sheet)
    else:
        t.log(
            "**{}** has a sheet from a file. `/sheet` shows it.",
            sheet.name,
            topic=FileTopic.SHEET_IMPORTED,
            subject=sheet.id,
            facts=facts.of_sheet(sheet),
        )
