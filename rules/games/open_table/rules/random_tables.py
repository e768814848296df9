"""Random tables, typed in or from a pack."""

import re
from collections.abc import Sequence
from itertools import accumulate

from rules.games.open_table.content import pack
from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules import parsing
from rules.games.open_table.state import RandomTable, Result, TabletopGame, TabletopMove
from rules.kit import Refusal, UserText, quote, series

MOST_RESULTS = 200
_NUMBERED = re.compile(r"([0-9]{1,6})(?: ?[-–] ?([0-9]{1,6})[:.)]?|[:.)]) (.+)")


def typed_in(g: TabletopGame) -> dict[str, RandomTable]:
    return parsing.by_name((table.name, table) for table in g.state.tables)


def names(g: TabletopGame) -> list[str]:
    return list(dict.fromkeys([*typed_in(g), *g.content.tables]))


def named(g: TabletopGame, name: str) -> RandomTable:
    if table := typed_in(g).get(name):
        return table
    entries = g.content.tables[name]
    highs = accumulate(entry.count for entry in entries)
    texts = (
        UserText.builtin(f"{entry.name}: {entry.text}" if entry.text else entry.name) for entry in entries
    )
    return RandomTable(UserText.builtin(name), list(map(Result, highs, texts)))


def read_results(lines: Sequence[str], *, has_dice: bool) -> list[Result]:
    if len(lines) > MOST_RESULTS:
        raise Refusal(f"A typed table holds at most {MOST_RESULTS} entries. /gm pack takes longer ones.")
    numbered = list(filter(None, map(_NUMBERED.fullmatch, lines)))
    if len(numbered) < len(lines):
        weighted = [parsing.copies(line, pack.MOST_CARDS) for line in lines]
        highs = accumulate(weight for _, weight in weighted)
        return [Result(high, UserText(entry)) for high, (entry, _) in zip(highs, weighted, strict=True)]
    results, expected = list[Result](), int(numbered[0][1]) if has_dice else 1
    for found in numbered:
        low, high = int(found[1]), 100 if found[2] == "00" else int(found[2] or found[1])
        if low != expected or high < low:
            way_out = "Leave no gap or overlap." if results or has_dice else "For 2 to 12, add dice:2d6"
            raise Refusal(f"{quote(found[0])} should start at {expected} and count up. {way_out}")
        results.append(Result(high, UserText(found[3])))
        expected = high + 1
    return results


def load_tables(t: TabletopMove) -> None:
    """A pack's table replaces a typed one of the same name."""
    loaded = [name.casefold() for name in t.content.tables]
    t.state.tables = [table for table in t.state.tables if table.name.casefold() not in loaded]
    if loaded:
        t.log(
            "**Random tables** {}.",
            series(t.content.tables),
            topic=EventTopic.TABLE_ADDED,
            weight="routine",
            beat="pack",
            facts={"tables": series(t.content.tables)},
        )
