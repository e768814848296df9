"""Gives someone who joined without a name the one on their sheet."""

from collections.abc import Sequence

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules.cast import npcs, people
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.state import Character, Field, TabletopMove
from rules.kit import UserText


def name_in(held: Sequence[Field]) -> str:
    titled = fields.named(held, "Name")
    name = str(fields.value_of(titled)) if titled else ""
    return name if len(name) <= npcs.LONGEST_NAME else ""


def take_name(t: TabletopMove, sheet: Character, name: str) -> None:
    is_free = all(other.name.casefold() != name.casefold() for other in people.players(t))
    if name and is_free and people.is_nameless(sheet):
        was, sheet.name = sheet.name, UserText(name)
        t.log(
            "**{}** is now {}.",
            was,
            sheet.name,
            topic=EventTopic.NAMING,
            subject=sheet.id,
            facts={"was": was, "who": sheet.name},
        )
        if sheet.is_player:
            t.seat(sheet.id).character = sheet.name
