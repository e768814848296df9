"""5e's Hit Dice: `Hit Dice: 3/3 d10`, or one such track for each size of die."""

import re

from rules.games.open_table.state import Character, Field
from rules.kit import UserText

_NAME = re.compile(r"(?:d[0-9]+ )?(?:hit di(?:c?e)|hd)\b", re.IGNORECASE)
_DIE = re.compile(r"d(4|6|8|10|12|20)\b", re.IGNORECASE)
_UNSPENT = re.compile(r"([1-9][0-9]?) ?(d(?:4|6|8|10|12|20))", re.IGNORECASE)


def sides(track: Field) -> int:
    """0 if it does not say."""
    found = _DIE.search(" ".join([track.name, *track.items]))
    return int(found[1]) if found else 0


def of(sheet: Character) -> list[Field]:
    """The largest die first. `Hit Dice: 3d10` is made into a track."""
    named = [field for field in sheet.fields if _NAME.match(field.name)]
    for field in named:
        if field.amount is None and (found := _UNSPENT.fullmatch(", ".join(field.items))):
            field.amount = field.most = int(found[1])
            field.items = [UserText.builtin(found[2].lower())]
    return sorted((field for field in named if field.most), key=sides, reverse=True)
