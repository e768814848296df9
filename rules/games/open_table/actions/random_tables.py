"""Making random tables, and rolling on them."""

import re

from rules.games.open_table.content import pack, table_reading
from rules.games.open_table.keys import EventTopic, RollKey
from rules.games.open_table.rules import parsing, random_tables, rolling
from rules.games.open_table.rules.cast import facts
from rules.games.open_table.rules.edits import old_lists
from rules.games.open_table.state import RandomTable, Result, TabletopMove
from rules.kit import GM, Kind, Param, Piece, Refusal, SeatId, UserText, action, join, notation, text
from rules.kit.guards import only_if


@action(
    "random new",
    "Make a random table",
    Param("name", "Its name", ("Weather",), kind=Kind.TEXT, longest=pack.LONGEST_NAME),
    Param(
        "entries",
        "Such as Sun x3, Rain; or 1-3 Sun, 4 Rain; or a pasted table",
        ("Sun x3, Rain x2, Fog",),
        kind=Kind.TEXT,
        longest=4000,
    ),
    Param("dice", "Such as 2d6; else the numbers decide", kind=Kind.TEXT, required=False),
    label="New random table",
    anytime=True,
    gm=True,
    lobby=True,
)
def new(
    t: TabletopMove, seat: SeatId, name: UserText, entries: UserText, dice: UserText | None = None
) -> None:
    if dice:
        rolling.read_single(t, dice, None)
    name = parsing.name_of(name, pack.LONGEST_NAME)
    if t.is_old_move:
        read = table_reading.ReadTable(*old_lists.table(entries), dice or "")
    else:
        read = table_reading.read_table(entries, dice or "", most=random_tables.MOST_RESULTS)
    results = [
        Result(high, UserText(result), list(map(UserText, random_tables.parts_of(result))))
        for high, result in zip(read.highs, read.results, strict=True)
    ]
    made = RandomTable(name, results, UserText(read.dice) if read.dice else None)
    others = [table for table in t.state.tables if table.name.casefold() != name.casefold()]
    if len(others) >= pack.MOST_TABLES:
        raise Refusal(f"There is room for {pack.MOST_TABLES} typed tables. /table random remove drops one.")
    replaced = " It replaces the old one." if len(others) < len(t.state.tables) else ""
    t.state.tables = [*others, made]
    count = random_tables.size(made)
    t.log(
        "**Random table** {}: {}.{}",
        name,
        count,
        replaced,
        topic=EventTopic.TABLE_ADDED,
        weight="routine",
        facts={"table": name, "count": count, "replaced": replaced},
    )
    t.notice(seat, "**Read as** {}", join(random_tables.first_and_last_rows(made), " · "))
    for note in read.notes:
        t.notice(seat, "{}", note)
    if any(not result.parts and re.search(r"\b[0-9]*d[0-9]", result.text) for result in results):
        t.notice(seat, "To have the dice in a result rolled with it, write them as `[[1d6]]`.")


@action(
    "random roll",
    "Roll on a random table",
    Param("table", "Which", lambda g, seat, _: random_tables.names(g), free_form=True),
    Param("secret", "Only you and a GM with no seat see it", kind=Kind.FLAG, required=False),
    blocked_reason=only_if(
        lambda g, _: random_tables.names(g),
        "There is no random table. A GM makes one with /table random new.",
    ),
    label="Roll on a table",
    aliases=("random",),
    anytime=True,
    seatless=True,
)
def roll(t: TabletopMove, seat: SeatId, table: str, secret: bool = False) -> None:
    chosen, readers = random_tables.named(t, table), list(dict.fromkeys([seat, GM])) if secret else None
    outcome = notation.roll_line(
        t,
        random_tables.dice_of(chosen),
        key=RollKey.FIELD_OR_TABLE,
        by=seat,
        audience=readers,
        label=chosen.name,
        room=rolling.ROOM_FOR_A_ROLL,
        bare=True,
    )
    result = next((each for each in chosen.results if outcome.totals[0] <= each.high), chosen.results[-1])
    words, workings = random_tables.rolled_out(t, chosen, result, seat, readers)
    line = text("**{}** {} → {}", chosen.name, outcome.results[0], words)
    line = text("{} · {}", line, join(workings, " · ")) if workings else line
    if not readers:
        few = words if len(str(words)) <= facts.LONGEST_IN_HEADLINE else f"number {outcome.totals[0]}"
        told: dict[str, Piece] = {
            "table": chosen.name,
            "roll": facts.total(outcome),
            "result": words,
            "few": few,
        }
        t.log("{}", line, topic=EventTopic.TABLE_ROLL, subject=seat, facts=told)
        return
    t.tell(readers, "{}", line, topic=EventTopic.TABLE_ROLL, subject=seat)
    if seat != GM:
        t.log(
            "**Secret** A roll on a random table.",
            topic=EventTopic.OUT_OF_SIGHT,
            subject=seat,
            weight="routine",
            beat="roll",
            facts={},
        )


@action(
    "random remove",
    "Remove a random table",
    Param("table", "Which", lambda g, seat, _: random_tables.typed_in(g)),
    blocked_reason=only_if(
        lambda g, _: g.state.tables, "No table was typed in. A pack's tables leave with the pack."
    ),
    label="Remove a random table",
    anytime=True,
    gm=True,
    lobby=True,
)
def remove(t: TabletopMove, seat: SeatId, table: str) -> None:
    t.state.tables.remove(gone := random_tables.typed_in(t)[table])
    t.log(
        "**Random table** {} is removed.",
        gone.name,
        topic=EventTopic.TABLE_REMOVED,
        weight="routine",
        facts={"table": gone.name},
    )
