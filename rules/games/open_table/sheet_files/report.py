"""Tells the importer what was worked out, kept and left, briefly enough for a phone."""

from collections.abc import Iterator, Sequence

from rules.games.open_table.rules import systems
from rules.games.open_table.rules.sheet import fields, sheet_actions
from rules.games.open_table.sheet_files.merging import Merged
from rules.games.open_table.sheet_files.own_format import Reading
from rules.games.open_table.state import Field, TabletopGame
from rules.kit import Piece, Text, UserText, join, text

_HEADLINE = ("Level", "CR", "Hp", "AC", "Init", "Speed", "Spell DC", "Class DC")
_SYSTEMS = {systems.FIFTH_EDITION: "D&D 5e", systems.PATHFINDER: "Pathfinder 2e"}
MOST_NAMED = 6


def _few(pieces: Sequence[Piece]) -> Text:
    rest = len(pieces) - MOST_NAMED
    return text("{} and {} more", join(pieces[:MOST_NAMED]), rest) if rest > 1 else join(pieces)


def _names(held: Sequence[Field]) -> Text:
    return _few([each.name if len(each.name) < 45 else UserText(f"{each.name[:40]}…") for each in held])


def _stated(each: Field) -> Text:
    return text("{} {}", each.name, fields.figure(each))


def _change(old: Field, new: Field) -> Piece:
    before, after = (each.amount if each.most is None else each.most for each in (old, new))
    if before is None or after is None or before == after:
        return new.name
    sign = "+" if new.signed else ""
    return text("{} {} → {}", new.name, f"{before:{sign}}", f"{after:{sign}}")


def of_sheet(name: UserText, held: list[Field], merged: Merged, *, is_update: bool) -> Iterator[Text]:
    """`held` are the sheet's fields, as far as the importer may see them."""
    figures = [
        each for each in (fields.named(held, name) for name in _HEADLINE) if each and each.amount is not None
    ]
    yield text("**{}** {}", name, join(map(_stated, figures), " · "))
    if not is_update and (actions := [each for each, _ in sheet_actions.of(held).values()]):
        yield text("**Actions** for `/table use`: {}.", _names(actions))
    if is_update and merged.changed:
        yield text("**Changed** {}.", _few([_change(*pair) for pair in merged.changed]))
    if is_update and merged.added:
        yield text("**New** {}.", _names(merged.added))
    kept = [
        *([text("what is spent of {}", _names(merged.spent))] if merged.spent else []),
        *([text("{} as played here", _names(merged.played))] if merged.played else []),
        *([text("{}, which the file lacks", _names(merged.others))] if merged.others else []),
    ]
    if kept:
        yield text("**Kept** {}. `replace:True` takes the file alone.", join(kept, "; "))
    if merged.no_room:
        yield text("⚠ The sheet is full, with no room for {}.", _names(merged.no_room))


def of_file(g: TabletopGame, reading: Reading) -> Iterator[Text]:
    yield from (text("**Left** · {}.", UserText(each)) for each in reading.left)
    theirs, ours = _SYSTEMS.get(reading.file.system), systems.of(g)
    if theirs and ours == systems.NONE:
        yield text(
            "This table has no system, so no {} rule applies. A GM can set `/table settings system:{}`.",
            theirs,
            reading.file.system,
        )
    elif theirs and ours != reading.file.system:
        yield text(
            "⚠ That file is for {}, and this table plays {}. Its numbers are not converted. `/undo` takes it back.",
            theirs,
            _SYSTEMS[ours],
        )
