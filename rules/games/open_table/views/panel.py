"""The top of `/turn`."""

from collections.abc import Iterator

from rules.games.open_table.rules import people, turns
from rules.games.open_table.state import Character, TabletopGame
from rules.games.open_table.views import sheets, status
from rules.kit import GM, Piece, SeatId, join, meter, text

METER_WIDTH = 5


def _vitals(sheet: Character) -> list[Piece]:
    tracks = [
        text("{}{} {}", sheets.icon_of(field), field.name, meter(field.amount or 0, field.most, METER_WIDTH))
        for field in sheet.fields
        if field.most is not None
    ]
    return [*tracks[:6], *([text("🌀 {}", join(sheets.conditions(sheet)))] if sheet.conditions else [])]


def panel(g: TabletopGame, seat: SeatId) -> Iterator[Piece]:
    own = g.state.sheet(seat)
    if counters := status.counters(g):
        yield text("🧮 {}", join(counters, " · "))
    yield from _vitals(own)
    for sheet in turns.npcs_due(g) if g.is_gm(seat) else ():
        if vitals := _vitals(sheet):
            yield text("**{}** {}", sheet.name, join(vitals, " · "))
    for deck, hand in sheets.hands(g, own, seat):
        yield text("🃏 **Your hand** ({}) {}", deck, hand)
    if people.is_nameless(own):
        yield text("`/table sheet set Name: Wren` gives you a name in place of {}.", own.name)
    if seat in turns.turn_of(g):
        yield text("Post what you do, roll with `/roll`, then tap **Done**.")
    elif seat == GM:
        yield text(
            "`/table sheet set Hp -2 who:NAME` edits a sheet. See `/rules fights` and `/rules werewolf`."
        )
    elif not own.fields:
        yield text("Your sheet is blank. **Paste a sheet** fills it in one go.")
    elif not g.state.sequence:
        yield text("Post whenever you like. `/roll` rolls, and `/table sheet set Hp -2` keeps count.")
