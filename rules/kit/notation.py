"""Rolls dice that a person typed, such as "2d6+@Dex", as numbered rolls of a move."""

from collections.abc import Sequence
from typing import Any

from rules.dice import notation
from rules.dice.notation import Outcome as RolledLine
from rules.dice.notation import count_totals
from rules.dice.reading import FieldReader
from rules.engine import MoveContext, Piece, SeatId

__all__ = ["RolledLine", "count_totals", "roll_line"]


def roll_line(
    t: MoveContext[Any, Any],
    line: str,
    *,
    key: str,
    by: SeatId | None = None,
    subject: str = "",
    audience: Sequence[SeatId] | None = None,
    field: FieldReader | None = None,
    label: Piece | None = None,
    room: int = notation.LONGEST_RESULT,
    bare: bool = False,
) -> RolledLine:
    """`key`, `by`, `subject` and `audience` are as for `MoveContext.roll`. Bad notation is refused.

    field: gives what `@name` stands for.
    label: names the rolls, in place of the typed text.
    room:  how many characters the result may take.
    bare:  repeats no typed word, for a line that someone other than the actor wrote.
    """
    return notation.roll_line(
        line,
        t.chance,
        key=key,
        by=t.actor if by is None else by,
        subject=subject,
        audience=audience,
        field=field,
        label=label,
        room=room,
        bare=bare,
    )
