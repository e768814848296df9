"""Reads a sheet's Hp, however it is spelt, and says what the table may know of it."""

from collections.abc import Iterator

from rules.games.open_table.rules.sheet import field_names
from rules.games.open_table.state import Character, Field, Health
from rules.kit import Text, text


def number(sheet: Character, usual_name: str) -> Field | None:
    """`usual_name` is as `field_names.usual` gives it."""
    for field in sheet.fields:
        if field.amount is not None and field_names.untrimmed(field.name) == usual_name:
            return field
    return None


def of(sheet: Character) -> Field | None:
    """`Hp 0/0` is a blank that waits to be filled in."""
    hp = number(sheet, "hp")
    return hp if hp and (hp.most != 0 or hp.amount) else None


def top(sheet: Character, hp: Field) -> int:
    """A bare `Hp: 7` takes its top from `Max Hp`, or else from the most that it has been."""
    if hp.most:
        return hp.most
    given = number(sheet, "max hp")
    return (given and given.amount) or max(hp.highest or 0, hp.amount or 0)


def health(sheet: Character, hp: Field) -> Health:
    left, full = hp.amount or 0, top(sheet, hp)
    return "down" if left <= 0 else "unhurt" if left >= full else "bloodied" if left * 2 <= full else "hurt"


def change(sheet: Character, field: Field, amount: int) -> None:
    """Sets any number of a sheet, so that the round's summary tells it if it is public."""
    if field.before is None and field.visibility == "public" and not sheet.hidden:
        field.before = field.amount
    field.amount = amount


def note_top(hp: Field) -> None:
    if not hp.most:
        hp.highest = max(hp.highest or 0, hp.amount or 0)


def note_health(sheet: Character, hp: Field) -> None:
    note_top(hp)
    if (now := health(sheet, hp)) != sheet.health:
        sheet.health_before = "" if sheet.hidden else sheet.health_before or sheet.health
        sheet.health = now


def is_public(sheet: Character) -> bool:
    hp = of(sheet)
    return hp is not None and hp.visibility == "public"


def round_news(sheet: Character) -> Iterator[Text]:
    """For a round's summary, where the numbers are not public. It starts the next round's count."""
    before, sheet.health_before = sheet.health_before, ""
    if before and sheet.health and before != sheet.health and not is_public(sheet):
        yield text("{} → {}", before, sheet.health)
