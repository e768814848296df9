"""Dice as people type them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.engine.chance import Chance
from rules.engine.errors import Refusal
from rules.engine.text import Text, Words, signed, text


@dataclass(frozen=True)
class Outcome:
    lines: list[Text]
    totals: list[int]


def roll_line(
    line: str,
    chance: Chance,
    *,
    by: str = "",
    audience: Sequence[str] | None = None,
    field: Callable[[str], str] | None = None,
) -> Outcome:
    found = re.fullmatch(r"([1-9][0-9]?)?d([1-9][0-9]{0,2})([+-][0-9]{1,4})?", line.replace(" ", "").lower())
    if not found:
        raise Refusal("Write dice as 2d6+3.")
    roll = chance.roll(Words(line), int(found[1] or 1), int(found[2]), by=by, audience=audience)
    roll.free = True
    bonus = int(found[3] or 0) if roll.bonus is None else roll.bonus
    total = roll.total + bonus
    return Outcome([text("{}: {} {} = **{}**", Words(line), roll, signed(bonus), total)], [total])
