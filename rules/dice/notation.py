"""Reads a typed line of dice, rolls it and lays out the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.dice import explanations, first_edition, limits, reading, showing
from rules.dice.pools import Roller
from rules.dice.reading import FieldReader
from rules.dice.syntax import Part
from rules.engine.budget import Budget
from rules.engine.chance import Chance
from rules.engine.errors import Refusal
from rules.engine.text import Piece, Text, UserText, text

FREE_ROLL = "free"
EDITION = 2
LONGEST_RESULT = 1500
LONGEST_NOTE = 400


@dataclass(frozen=True)
class Outcome:
    """A line that has been rolled."""

    results: list[Text]
    notes: list[Text]  # How the line was read, what the dice ran into, and whether it was shortened.
    totals: list[int]  # One for each repetition of each part.

    @property
    def lines(self) -> list[Text]:
        """The results and then the notes, ready to log."""
        return self.results + self.notes


@dataclass(frozen=True)
class ReadLine:
    """A line that has passed every check but that of the budget.

    Not promised: `__init__`, `parts`, `need_public`.
    """

    parts: list[Part]
    secret: bool = False  # The line itself asks to be hidden, as "p 1d20" does.

    def need_public(self) -> "ReadLine":
        if self.secret:
            raise Refusal(
                "That asks for a private roll, and here everyone would see it. Use /roll with its secret "
                "option, or take out the word that hides it."
            )
        return self

    @property
    def totals(self) -> int:
        """How many totals rolling it gives."""
        return sum(part.times for part in self.parts)

    @property
    def steps(self) -> int:
        """What rolling it takes from the command's budget."""
        return sum(map(limits.steps_to_roll, self.parts))


def read_line(line: str, field: FieldReader | None, budget: Budget, edition: int = EDITION) -> ReadLine:
    """A stored line gives the `edition` that first read it, so that its label stays a label."""
    return ReadLine(*reading.read(line, field, budget, is_first_edition=edition == 1))


def count_totals(line: str, field: FieldReader | None = None) -> int:
    """How many totals the line would give. It refuses as `roll_line` does, and rolls nothing."""
    return read_line(line, field, Budget()).need_public().totals


def as_stored(line: str) -> str:
    """For a line that was checked when it was stored. What was a label then, and is refused now, gets a #."""
    try:
        count_totals(line, reading.any_field)
    except Refusal:
        piece = first_edition.piece(line)
        return f"{piece.typed.plain} # {piece.label}" if piece.label else line
    return line


def roll_line(
    line: str | ReadLine,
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
    read = read_line(line, field, chance.budget) if isinstance(line, str) else line
    if audience is None:
        read.need_public()
    chance.budget.spend(read.steps)
    parts = read.parts
    spare = limits.MOST_DICE - sum(part.times * dice.count for part in parts for dice in part.dice)
    roller = Roller(chance, key, by, subject, None if audience is None else tuple(audience), spare)
    labels = [
        UserText(f"{part.typed} {part.label}".strip()[:100]) if label is None else label for part in parts
    ]
    throws = [
        showing.throw(part, named, roller, bare=bare)
        for part, named in zip(parts, labels, strict=True)
        for _ in range(part.times)
    ]
    note = "; ".join(dict.fromkeys(note for part in parts for note in explanations.notes_on(part)))
    notes = [text("*Read as:* {}.", note[:LONGEST_NOTE])] if note else []
    notes += _limits_met(throws, roller)
    cut = text("*Shortened to fit. Every die counts in the total.*")
    results, shortened = showing.lay_out(throws, room - sum(map(showing.size, [*notes, cut])))
    if shortened or len(note) > LONGEST_NOTE:
        notes.append(cut)
    return Outcome(results, notes, [each.total for each in throws])


def _limits_met(throws: Sequence[showing.Throw], roller: Roller) -> Iterator[Text]:
    """A refusal here would tell of dice that were never shown, so the roll stands."""
    if any(each.divided_by_zero for each in throws):
        yield text("*The dice made a divisor zero, so that division counts as 0.*")
    if any(each.capped for each in throws):
        yield text("*Totals stop at {}, so a larger one counts as that.*", f"{limits.LARGEST:,}")
    if roller.ran_out:
        yield text("*Rerolls and explosions stopped at the line's {} dice.*", f"{limits.MOST_DICE:,}")
