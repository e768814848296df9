"""Logs and rolls for one sheet. All of it goes to the GM alone while the sheet is hidden."""

from typing import Unpack

from rules.games.open_table.rules import stages
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.state import Character, TabletopMove
from rules.games.open_table.upkeep.keys import RollKey
from rules.kit import GM, Meaning, Piece, Roll, SeatId, text


def keepers(sheet: Character) -> list[SeatId]:
    return list(dict.fromkeys([sheet.keeper, GM]))


def say(t: TabletopMove, sheet: Character, news: Piece, **meaning: Unpack[Meaning]) -> None:
    """The story's lines get the news as the fact `news`."""
    meaning["subject"] = sheet.id
    with stages.at(t, stages.of(t, sheet)):
        if sheet.hidden:
            t.tell(keepers(sheet), "**{}** {}", sheet.name, news, **meaning)
        else:
            meaning["facts"] = {**facts.of_sheet(sheet), **(meaning.get("facts") or {"news": news})}
            t.log("**{}** {}", sheet.name, news, **meaning)


def roll(
    t: TabletopMove,
    sheet: Character,
    key: RollKey,
    label: Piece,
    count: int = 1,
    sides: int = 20,
    *,
    secret: bool = False,
) -> Roll:
    with stages.at(t, stages.of(t, sheet)):
        return t.roll(
            key,
            text("{}, {}", label, sheet.name),
            count,
            sides,
            by=people.controller(t, sheet),
            subject=sheet.id,
            audience=keepers(sheet) if secret or sheet.hidden else None,
        )
