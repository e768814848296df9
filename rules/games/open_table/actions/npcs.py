"""The GM's characters."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.games.open_table.keys import DrawKey, EventTopic
from rules.games.open_table.rules import facts, fields, npcs, old_lists, parsing, people, turns
from rules.games.open_table.rules.params import who_param
from rules.games.open_table.rules.pasting.report import report
from rules.games.open_table.rules.pasting.sheet import read_sheet
from rules.games.open_table.state import Character, TabletopGame, TabletopMove, Visibility
from rules.kit import GM, Args, Kind, Param, SeatId, UserText, action, typed
from rules.kit.guards import only_if

MOST_COPIES = 20


def _samples(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    return ["Goblin x2", "Innkeeper"] if npcs.room_left(g, seat) > 1 else ["Innkeeper"]


@action(
    "npc add",
    "Add an NPC, or copies of one",
    Param("name", "Such as Ogre, or Goblin x4", _samples, kind=Kind.TEXT, longest=npcs.LONGEST_NAME + 5),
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
    blocked_reason=only_if(
        lambda g, seat: npcs.room_left(g, seat) > 0,
        f"A table holds {npcs.MOST_NPCS} NPCs. /table npc remove makes room.",
    ),
    label="Add an NPC",
    aliases=("npc",),
    anytime=True,
    gm=True,
    lobby=True,
)
def add(
    t: TabletopMove,
    seat: SeatId,
    name: UserText,
    sheet: str = "",
    visibility: Visibility = "public",
    hidden: bool = False,
    ally: bool = False,
) -> None:
    words = typed.tidy(name)
    kind, count = old_lists.copies(words) if t.is_old_move else parsing.copies(words, MOST_COPIES)
    pasted = read_sheet(sheet) if sheet else []
    fields.check_size(pasted)
    added = npcs.create(t, seat, parsing.name_of(kind, npcs.LONGEST_NAME), count, hidden=hidden)
    for npc in added:
        npc.ally = ally
        npc.fields = [replace(field, items=list(field.items), visibility=visibility) for field in pasted]
    if pasted:
        report(t, seat, pasted)
    if not hidden:
        _announce(t, seat, added)
        return
    t.tell(
        seat,
        "**Hidden** {}. `/table npc reveal` brings them on.",
        people.names(added),
        topic=EventTopic.NPC_PREPARED,
        subject=people.subject(added),
    )
    if seat != GM:
        t.log(
            "**Private** The GM prepares something, out of sight.",
            topic=EventTopic.OUT_OF_SIGHT,
            weight="routine",
            beat="npc",
            facts={},
        )


def _announce(t: TabletopMove, seat: SeatId, chosen: Sequence[Character], *, is_reveal: bool = False) -> None:
    t.log(
        "**Enter** {}.",
        people.names(chosen),
        topic=EventTopic.NPC_ARRIVAL,
        subject=people.subject(chosen),
        weight="major" if is_reveal else "normal",
        facts=facts.of_sheets(chosen),
    )
    if t.state.sequence:
        t.notice(seat, "`/table order add` gives them a place in the turn order.")


def _hidden(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [npc for npc in people.npcs(g, seat) if npc.hidden]


@action(
    "npc reveal",
    "Bring hidden NPCs on",
    who_param("Which", _hidden, required=True),
    blocked_reason=only_if(_hidden, "No NPC is hidden."),
    label="Reveal an NPC",
    anytime=True,
    gm=True,
)
def reveal(t: TabletopMove, seat: SeatId, who: Sequence[str]) -> None:
    chosen = people.picked(_hidden(t, seat), who)
    for npc in chosen:
        npc.hidden = False
    t.reveal(DrawKey.NPC)
    _announce(t, seat, chosen, is_reveal=True)


@action(
    "npc remove",
    "Remove NPCs for good",
    who_param("Which", people.npcs, required=True),
    blocked_reason=only_if(people.npcs, "There is no NPC. /table npc add makes one."),
    label="Remove an NPC",
    anytime=True,
    gm=True,
    lobby=True,
)
def remove(t: TabletopMove, seat: SeatId, who: Sequence[str]) -> None:
    chosen = people.picked(people.npcs(t, seat), who)
    turns.remove_from_sequence(t, chosen)
    t.state.sheets = [sheet for sheet in t.state.sheets if all(sheet is not npc for npc in chosen)]
    if seen := [npc for npc in chosen if not npc.hidden]:
        t.log(
            "**Exit** {}.",
            people.names(seen),
            topic=EventTopic.NPC_EXIT,
            subject=people.subject(seen),
            facts=facts.of_sheets(seen),
        )
    if unseen := [npc for npc in chosen if npc.hidden]:
        t.tell(
            seat,
            "**Removed** {}.",
            people.names(unseen),
            topic=EventTopic.NPC_EXIT,
            subject=people.subject(unseen),
            weight="routine",
        )
