"""Random tables, typed in or from a pack."""

import re
from collections.abc import Sequence
from itertools import accumulate

from rules.games.open_table import pack, rolling, typed
from rules.games.open_table.state import OpenGame, OpenTable, RandomTable, Result
from rules.kit import GM, Kind, Param, Refusal, SeatId, UserText, action, notation, plural, quote, text

MOST_RESULTS = 200
_NUMBERED = re.compile(r"([0-9]{1,6})(?: ?[-–] ?([0-9]{1,6})[:.)]?|[:.)]) (.+)")


def _typed_in(g: OpenGame) -> dict[str, RandomTable]:
    return typed.by_name((table.name, table) for table in g.state.tables)


def names(g: OpenGame) -> list[str]:
    return list(dict.fromkeys([*_typed_in(g), *g.content.tables]))


def _table(g: OpenGame, name: str) -> RandomTable:
    if table := _typed_in(g).get(name):
        return table
    entries = g.content.tables[name]
    highs = accumulate(entry.count for entry in entries)
    texts = (
        UserText.builtin(f"{entry.name}: {entry.text}" if entry.text else entry.name) for entry in entries
    )
    return RandomTable(UserText.builtin(name), list(map(Result, highs, texts)))


def _read_results(lines: Sequence[str], *, has_dice: bool) -> list[Result]:
    if len(lines) > MOST_RESULTS:
        raise Refusal(f"A typed table holds at most {MOST_RESULTS} entries. /gm pack takes longer ones.")
    numbered = list(filter(None, map(_NUMBERED.fullmatch, lines)))
    if len(numbered) < len(lines):
        weighted = [typed.copies(line, pack.MOST_CARDS) for line in lines]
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


@action(
    "random new",
    "Make a random table",
    Param("name", "Its name", ("Weather",), kind=Kind.TEXT, longest=pack.LONGEST_NAME),
    Param(
        "entries",
        "Such as Sun x3, Rain; or 1-3 Sun, 4: Rain",
        ("Sun x3, Rain x2, Fog",),
        kind=Kind.TEXT,
        longest=4000,
    ),
    Param("dice", "Such as 2d6; else one die", kind=Kind.TEXT, required=False, in_panel=False),
    label="New random table",
    anytime=True,
    gm=True,
    lobby=True,
)
def new(t: OpenTable, seat: SeatId, name: UserText, entries: UserText, dice: UserText | None = None) -> None:
    if dice:
        rolling.check_single(dice, None)
    name = typed.name_of(name, pack.LONGEST_NAME)
    results = _read_results(typed.entries(entries), has_dice=bool(dice))
    others = [table for table in t.state.tables if table.name.casefold() != name.casefold()]
    if len(others) >= pack.MOST_TABLES:
        raise Refusal(f"There is room for {pack.MOST_TABLES} typed tables. /table random remove drops one.")
    replaced = " It replaces the old one." * (len(others) < len(t.state.tables))
    t.state.tables = [*others, RandomTable(name, results, dice)]
    t.log("**Random table** {}: {}.{}", name, plural(len(results), "entry", "entries"), replaced)


@action(
    "random roll",
    "Roll on a random table",
    Param("table", "Which", lambda g, seat, _: names(g), free_form=True),
    Param("secret", "Only you and a GM with no seat see it", kind=Kind.FLAG, required=False),
    blocked_reason=lambda g, seat: (
        None if names(g) else "There is no random table. A GM makes one with /table random new."
    ),
    label="Roll on a table",
    aliases=("random",),
    anytime=True,
    seatless=True,
)
def roll(t: OpenTable, seat: SeatId, table: str, secret: bool = False) -> None:
    chosen, readers = _table(t, table), list(dict.fromkeys([seat, GM])) if secret else None
    dice = rolling.unless_erased(chosen.dice) or f"d{chosen.results[-1].high}"
    outcome = notation.roll_line(
        dice, t.chance, by=seat, audience=readers, label=chosen.name, room=rolling.ROOM_FOR_A_ROLL, bare=True
    )
    result = next((each for each in chosen.results if outcome.totals[0] <= each.high), chosen.results[-1])
    line = text("**{}** {} → {}", chosen.name, outcome.results[0], result.text)
    if not readers:
        t.log("{}", line)
        return
    t.tell(readers, "{}", line)
    if seat != GM:
        t.log("**Secret** A roll on a random table.")


@action(
    "random remove",
    "Remove a random table",
    Param("table", "Which", lambda g, seat, _: _typed_in(g)),
    blocked_reason=lambda g, seat: (
        None if g.state.tables else "No table was typed in. A pack's tables leave with the pack."
    ),
    label="Remove a random table",
    anytime=True,
    gm=True,
    lobby=True,
)
def remove(t: OpenTable, seat: SeatId, table: str) -> None:
    t.state.tables.remove(gone := _typed_in(t)[table])
    t.log("**Random table** {} is removed.", gone.name)
