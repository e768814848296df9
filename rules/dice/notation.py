"""Reads a typed line of dice, rolls it and lays out the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import explanations, reading, showing
from rules.dice.pools import Roller
from rules.dice.reading import FieldReader
from rules.engine.chance import Chance
from rules.engine.text import Piece, Text, UserText, text

FREE_ROLL = "free"
LONGEST_RESULT = 1500
LONGEST_NOTE = 400


@dataclass(frozen=True)
class Outcome:
    results: list[Text]
    notes: list[Text]  # How the line was read, and whether its result was shortened.
    totals: list[int]  # One for each repetition of each part.

    @property
    def lines(self) -> list[Text]:
        return self.results + self.notes


def count_totals(line: str, field: FieldReader | None = None) -> int:
    """How many totals the line would give. It refuses as `roll_line` does, and rolls nothing."""
    return sum(part.times for part in reading.read(line, field))


def roll_line(
    line: str,
    chance: Chance,
    *,
    key: str = FREE_ROLL,
    by: str = "",
    audience: Sequence[str] | None = None,
    field: FieldReader | None = None,
    label: Piece | None = None,
    subject: str = "",
    room: int = LONGEST_RESULT,
    bare: bool = False,
) -> Outcome:
    """`field` gives what `@name` stands for. `label` names the rolls, in place of the typed text.

    An override finds them again by `key`, `subject` and `by`.

    A `bare` result repeats no typed word. That is for a line that someone other than the actor wrote,
    whose words would otherwise be stored as the actor's.
    """
    parts = reading.read(line, field)
    roller = Roller(chance, key, by, subject, None if audience is None else tuple(audience))
    throws = [
        showing.throw(
            part,
            UserText(f"{part.typed} {part.label}".strip()[:100]) if label is None else label,
            roller,
            bare=bare,
        )
        for part in parts
        for _ in range(part.times)
    ]
    note = "; ".join(dict.fromkeys(note for part in parts for note in explanations.notes_on(part)))
    notes = [text("*Read as:* {}.", note[:LONGEST_NOTE])] if note else []
    cut = text("*Shortened to fit. Every die counts in the total.*")
    results, shortened = showing.lay_out(throws, room - sum(map(showing.size, [*notes, cut])))
    if shortened or len(note) > LONGEST_NOTE:
        notes.append(cut)
    return Outcome(results, notes, [each.total for each in throws])
