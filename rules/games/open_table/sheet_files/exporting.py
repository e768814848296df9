"""`/table sheet export`: a sheet as a file, so that a character outlives its game."""

import re

import msgspec

from rules.games.open_table.rules import people, systems
from rules.games.open_table.rules.params import who_param
from rules.games.open_table.sheet_files import own_format
from rules.games.open_table.state import Character, TabletopGame
from rules.kit import Download, Refusal, SeatId, download, text


def _every_sheet(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [sheet for sheet in g.state.sheets if sheet.is_player or sheet.is_npc or sheet.id == seat]


@download("sheet export", "Get a sheet as a file", who_param("Whose sheet", _every_sheet, many=False))
def export_sheet(g: TabletopGame, seat: SeatId, who: str = "") -> Download:
    [sheet] = people.picked(_every_sheet(g, seat), [who]) if who else [g.state.sheet(seat)]
    if not people.readable(seat, sheet):
        whose = "Add who:NAME for another's." if not who else ""
        raise Refusal(
            f"{sheet.name} has no field that you can see, so there is nothing to export. {whose}".strip()
        )
    companions = [each for each in g.state.sheets if each.keeper == sheet.id and people.is_companion(g, each)]
    sheets = [sheet, *companions][: own_format.MOST_SHEETS]
    filed = [own_format.filed_sheet(each, people.readable(seat, each)) for each in sheets]
    system = msgspec.convert(systems.of(g), own_format.System)
    note = text(
        "{}{}. `/table sheet import` reads this file in any game.",
        people.names(sheets),
        "" if people.knows(seat, sheet) else ", with public fields only",
    )
    stem = re.sub(r"[^a-z0-9]+", "-", sheet.name.lower()).strip("-") or "sheet"
    data = own_format.write(own_format.file_of(system, filed))
    return Download(f"{stem}.turnpost.json", data, note)
