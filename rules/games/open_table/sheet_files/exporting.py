"""`/table sheet export`: a sheet as a file, so that a character outlives its game."""

import re

import msgspec

from rules.games.open_table.rules import systems
from rules.games.open_table.rules.cast import companions, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.sheet_files import own_format
from rules.games.open_table.state import Character, TabletopGame
from rules.kit import Download, Refusal, SeatId, download, text


def _every_sheet(g: TabletopGame, seat: SeatId) -> list[Character]:
    return list({sheet.id: sheet for sheet in (*people.editable(g, seat), *people.cast(g, seat))}.values())


@download("sheet export", "Get a sheet as a file", who_param("Whose sheet", _every_sheet, many=False))
def export_sheet(g: TabletopGame, seat: SeatId, who: str = "") -> Download:
    [sheet] = people.picked(_every_sheet(g, seat), [who]) if who else [g.state.sheet(seat)]
    if not people.readable(seat, sheet):
        whose = "Add who:NAME for another's." if not who else ""
        raise Refusal(
            f"{sheet.name} has no field that you can see, so there is nothing to export. {whose}".strip()
        )
    sheets = [sheet, *companions.of(g, sheet.id)][: own_format.MOST_SHEETS]
    filed = [own_format.filed_sheet(each, people.readable(seat, each)) for each in sheets]
    system = msgspec.convert(systems.of(g), own_format.System)
    note = text(
        "Here is {}{}. `/table sheet import` reads this file in any game.",
        people.names(sheets),
        "" if people.knows(seat, sheet) else ", with public fields only",
    )
    stem = re.sub(r"[^a-z0-9]+", "-", sheet.name.lower()).strip("-") or "sheet"
    data = own_format.write(own_format.file_of(system, filed))
    return Download(f"{stem}.turnpost.json", data, note)
