"""Making random tables, and rolling on them."""

from rules.games.open_table.content import pack
from rules.games.open_table.keys import EventTopic, RollKey
from rules.games.open_table.rules import facts, parsing, random_tables, rolling
from rules.games.open_table.state import RandomTable, TabletopMove
from rules.kit import GM, Kind, Param, Piece, Refusal, SeatId, UserText, action, notation, plural, text
from rules.kit.guards import only_if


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
def new(
    t: TabletopMove, seat: SeatId, name: UserText, entries: UserText, dice: UserText | None = None
) -> None:
    if dice:
        rolling.read_single(t, dice, None)
    name = parsing.name_of(name, pack.LONGEST_NAME)
    results = random_tables.read_results(parsing.entries(entries), has_dice=bool(dice))
    others = [table for table in t.state.tables if table.name.casefold() != name.casefold()]
    if len(others) >= pack.MOST_TABLES:
        raise Refusal(f"There is room for {pack.MOST_TABLES} typed tables. /table random remove drops one.")
    replaced = " It replaces the old one." if len(others) < len(t.state.tables) else ""
    t.state.tables = [*others, RandomTable(name, results, dice)]
    count = plural(len(results), "entry", "entries")
    t.log(
        "**Random table** {}: {}.{}",
        name,
        count,
        replaced,
        topic=EventTopic.TABLE_ADDED,
        weight="routine",
        facts={"table": name, "count": count, "replaced": replaced},
    )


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
    dice = rolling.unless_erased(chosen.dice) or f"d{chosen.results[-1].high}"
    outcome = notation.roll_line(
        t,
        dice,
        key=RollKey.FIELD_OR_TABLE,
        by=seat,
        audience=readers,
        label=chosen.name,
        room=rolling.ROOM_FOR_A_ROLL,
        bare=True,
    )
    result = next((each for each in chosen.results if outcome.totals[0] <= each.high), chosen.results[-1])
    line = text("**{}** {} → {}", chosen.name, outcome.results[0], result.text)
    if not readers:
        few = facts.for_headline(result.text, f"number {outcome.totals[0]}")
        told: dict[str, Piece] = {
            "table": chosen.name,
            "roll": facts.total(outcome),
            "result": result.text,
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
