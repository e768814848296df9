"""An action's dice: checked before anything is rolled, and shown without the numbers of a private sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.games.open_table.rules import systems
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import abilities, lookup
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.kit import Piece, Refusal, SeatId, Text, join, notation, quote, text

DEEPEST_FIELD = 3
LONGEST = 200
ROOM = 200  # For one roll's working.
DIE = re.compile(r"(?<![\w@])([0-9]*)d([0-9]+)", re.IGNORECASE)
_LEADING = re.compile(r"([0-9]*)d([0-9]+)(?=$| ?[-+])")
_FIELD = re.compile(r"@(?:\{([^}]+)\}|(\w+))")
_WHOLE = re.compile(r"[-+]?[0-9]{1,9}")
_SUM = re.compile(r"[-+]?[0-9]{1,9}(?:[-+][0-9]{1,9}){0,20}")


@dataclass(frozen=True, slots=True)
class Dice:
    """Notation in which every field has been filled in."""

    words: str
    is_public: bool = True

    @property
    def constant(self) -> int | None:
        plain = re.sub(r"(?:^|\+)\((-[0-9]+)\)", r"\1", self.words.replace(" ", ""))
        return sum(map(int, _WHOLE.findall(plain))) if _SUM.fullmatch(plain) else None

    def doubled(self) -> "Dice":
        return Dice(DIE.sub(lambda die: f"{2 * int(die[1] or 1)}d{die[2]}", self.words), self.is_public)


@dataclass(frozen=True, slots=True)
class Rolled:
    total: int
    working: Text


def merged(terms: Sequence[str]) -> str:
    """Their sum. Dice like those that it starts with join them, so 3d6 and 1d6 are one roll of 4d6."""
    whole, *others = terms
    for term in others:
        first, more = _LEADING.match(whole), DIE.fullmatch(term := term.removeprefix("+"))
        if first and more and first[2] == more[2]:
            whole = f"{int(first[1] or 1) + int(more[1] or 1)}d{first[2]}{whole[first.end() :]}"
        else:
            whole = f"{whole}+{term}"
    return whole


def filled(g: TabletopGame, seat: SeatId, sheet: Character, words: str, *, is_public: bool = True) -> Dice:
    held, used = people.readable(seat, sheet) if "@" in words else [], []

    def value(found: re.Match[str]) -> str:
        field = abilities.for_roll(systems.of(g), held, name := found[1] or found[2])
        if not field or not (dice := lookup.as_dice(field)):
            raise Refusal(
                f"That needs {quote(name)}, and {sheet.name}'s sheet has no such number. "
                f"Add it with /table sheet set {name}: +3"
            )
        used.append(field)
        return dice if dice.isdecimal() else f"({dice})"

    for _ in range(DEEPEST_FIELD):
        if len(words := _FIELD.sub(value, words)) > LONGEST:
            raise Refusal(f"With its fields filled in, an action's roll holds at most {LONGEST} characters.")
    return Dice(words.removeprefix("+"), is_public and all(field.visibility == "public" for field in used))


@lru_cache(maxsize=1024)
def steps(dice: Dice) -> int:
    """About the most that a roll of it takes from the command's budget. Bad notation is refused."""
    if dice.constant is not None:
        return 1
    if notation.count_totals(dice.words) != 1:
        raise Refusal(f"{quote(dice.words)} is several rolls. Give one, such as 1d8+2.")
    return 4 + len(dice.words) + sum(int(count or 1) for count, _ in DIE.findall(dice.words))


def roll(t: TabletopMove, dice: Dice, key: str, label: Piece, roller: Character, subject: str) -> Rolled:
    if (constant := dice.constant) is not None:
        return Rolled(constant, text("**{}**", constant))
    first = len(t.rolls)
    outcome = notation.roll_line(
        t,
        dice.words,
        key=key,
        by=people.controller(t, roller),
        subject=subject,
        label=text("{}, {}", label, roller.name),
        room=ROOM,
        bare=True,
    )
    total, working, faces = outcome.totals[0], outcome.results[0], join(t.rolls[first:], " ")
    if not dice.is_public:
        return Rolled(total, text("{} → **{}**", faces, total))
    # Dice that were rerolled or dropped are written out, and a card needs the roll itself.
    return Rolled(total, text("{}: {}", faces, working) if "🎲" in str(working) else working)
