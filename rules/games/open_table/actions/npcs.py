"""The GM's characters."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.games.open_table import fields, pasting, people, turns, typed
from rules.games.open_table.state import Character, OpenGame, OpenTable, Visibility
from rules.kit import GM, Args, Kind, Param, Refusal, SeatId, UserText, action, series

LONGEST_NAME = 40
MOST_NPCS = 50
MOST_COPIES = 20


def _room(g: OpenGame, seat: SeatId) -> int:
    return MOST_NPCS - len(people.npcs(g, seat))


def _full(g: OpenGame, seat: SeatId) -> str | None:
    return None if _room(g, seat) > 0 else f"A table holds {MOST_NPCS} NPCs. /table npc remove makes room."


def _samples(g: OpenGame, seat: SeatId, args: Args) -> list[str]:
    return ["Goblin x2"] * (_room(g, seat) > 1) + ["Innkeeper"]


def _last_number(kin: Sequence[Character], kind: str) -> int:
    numbers = (re.fullmatch(r" ([0-9]{1,9})", npc.name[len(kind) :]) for npc in kin)
    return max((int(found[1]) if found else 1 for found in numbers), default=0)


def bring_in(
    t: OpenTable, seat: SeatId, kind: UserText, count: int, *, hidden: bool = False
) -> list[Character]:
    """More of a kind join its group, and are numbered on from it. No name in sight hints at a hidden one."""
    if count > _room(t, seat):
        raise Refusal(f"A table holds at most {MOST_NPCS} NPCs. /table npc remove makes room.")
    family = [npc for npc in people.npcs(t, seat) if (npc.kind or "").casefold() == kind.casefold()]
    kin = [npc for npc in family if hidden or not npc.hidden]
    for npc in kin:
        if npc.hidden == hidden and npc.name.casefold() == kind.casefold():
            npc.name = UserText(f"{kind} 1")
    group, first = family[0].group if family else t.state.new_id("g"), _last_number(kin, kind) + 1
    names = [UserText(f"{kind} {first + n}") for n in range(count)] if kin or count > 1 else [kind]
    added = [
        Character(t.state.new_id("n"), name, seat, group=group, kind=kind, hidden=hidden) for name in names
    ]
    if waiting := [npc for npc in family if npc not in kin]:
        for number, npc in enumerate(waiting, first + count):
            npc.name = UserText(f"{kind} {number}")
        t.tell(seat, "**Hidden** and renumbered: {}.", series(npc.name for npc in waiting))
    t.state.sheets += added
    return added


@action(
    "npc add",
    "Add an NPC, or copies of one",
    Param("name", "Such as Ogre, or Goblin x4", _samples, kind=Kind.TEXT, longest=LONGEST_NAME + 5),
    Param(
        "sheet",
        "Its fields, such as Hp 7/7, Init +2",
        ("Hp 7/7, Init +2",),
        kind=Kind.TEXT,
        required=False,
        longest=4000,
    ),
    Param("visibility", "Who sees its fields", fields.VISIBILITIES, required=False),
    Param("hidden", "Keep it off the table until you reveal it", kind=Kind.FLAG, required=False),
    Param("ally", "It is on the players' side", kind=Kind.FLAG, required=False),
    blocked_reason=_full,
    label="Add an NPC",
    aliases=("npc",),
    anytime=True,
    gm=True,
    lobby=True,
)
def add(
    t: OpenTable,
    seat: SeatId,
    name: UserText,
    sheet: str = "",
    visibility: Visibility = "public",
    hidden: bool = False,
    ally: bool = False,
) -> None:
    kind, count = typed.copies(typed.tidy(name), MOST_COPIES)
    pasted = pasting.read_sheet(sheet) if sheet else []
    fields.check_size(pasted)
    added = bring_in(t, seat, typed.name_of(kind, LONGEST_NAME), count, hidden=hidden)
    for npc in added:
        npc.ally = ally
        npc.fields = [replace(field, items=list(field.items), visibility=visibility) for field in pasted]
    if not hidden:
        _announce(t, seat, added)
        return
    t.tell(seat, "**Hidden** {}. `/table npc reveal` brings them on.", series(npc.name for npc in added))
    if seat != GM:
        t.log("**Private** The GM prepares something, out of sight.")


def _announce(t: OpenTable, seat: SeatId, npcs: Sequence[Character]) -> None:
    t.log("**Enter** {}.", series(npc.name for npc in npcs))
    if t.state.order:
        t.notice(seat, "`/table order add` gives them a place in the turn order.")


def _hidden(g: OpenGame, seat: SeatId) -> list[Character]:
    return [npc for npc in people.npcs(g, seat) if npc.hidden]


@action(
    "npc reveal",
    "Bring hidden NPCs on",
    people.who_param("Which", _hidden, required=True),
    blocked_reason=lambda g, seat: None if _hidden(g, seat) else "No NPC is hidden.",
    label="Reveal an NPC",
    anytime=True,
    gm=True,
)
def reveal(t: OpenTable, seat: SeatId, who: Sequence[str]) -> None:
    npcs = people.picked(_hidden(t, seat), who)
    for npc in npcs:
        npc.hidden = False
    t.reveal("npc")
    _announce(t, seat, npcs)


@action(
    "npc remove",
    "Remove NPCs for good",
    people.who_param("Which", people.npcs, required=True),
    blocked_reason=lambda g, seat: (
        None if people.npcs(g, seat) else "There is no NPC. /table npc add makes one."
    ),
    label="Remove an NPC",
    anytime=True,
    gm=True,
    lobby=True,
)
def remove(t: OpenTable, seat: SeatId, who: Sequence[str]) -> None:
    npcs = people.picked(people.npcs(t, seat), who)
    turns.take_out(t, npcs)
    t.state.sheets = [sheet for sheet in t.state.sheets if all(sheet is not npc for npc in npcs)]
    if seen := [npc.name for npc in npcs if not npc.hidden]:
        t.log("**Exit** {}.", series(seen))
    if unseen := [npc.name for npc in npcs if npc.hidden]:
        t.tell(seat, "**Removed** {}.", series(unseen))
