"""Makes NPCs, and numbers the copies of one."""

import re
from collections.abc import Sequence

from rules.games.open_table.keys import EventTopic
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.kit import Refusal, SeatId, UserText

LONGEST_NAME = 40
MOST_NPCS = 50


def _known(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [
        sheet for sheet in g.state.sheets if sheet.is_npc and (people.knows(seat, sheet) or not sheet.hidden)
    ]


def room_left(g: TabletopGame, seat: SeatId) -> int:
    """Every scene's NPCs count, but for hidden ones that the seat does not know of."""
    return MOST_NPCS - len(_known(g, seat))


def _last_number(kin: Sequence[Character], kind: str) -> int:
    numbers = (re.fullmatch(r" ([0-9]{1,9})", npc.name[len(kind) :]) for npc in kin)
    return max((int(found[1]) if found else 1 for found in numbers), default=0)


def create(
    t: TabletopMove, seat: SeatId, kind: UserText, count: int, *, hidden: bool = False
) -> list[Character]:
    """More of a kind join its group, and are numbered on from it. No name in sight hints at a hidden one."""
    if count > room_left(t, seat):
        raise Refusal(f"A table holds at most {MOST_NPCS} NPCs. /table npc remove makes room.")
    family = [npc for npc in people.npcs(t, seat) if (npc.kind or "").casefold() == kind.casefold()]
    kin = [npc for npc in family if hidden or not npc.hidden]
    for npc in kin:
        if npc.hidden == hidden and npc.name.casefold() == kind.casefold():
            npc.name = UserText(f"{kind} 1")
    group, first = family[0].group if family else t.state.new_id("g"), _last_number(kin, kind) + 1
    names = [UserText(f"{kind} {first + n}") for n in range(count)] if kin or count > 1 else [kind]
    added = [
        Character(t.state.new_id("n"), name, seat, group=group, kind=kind, hidden=hidden, scene=t.room)
        for name in names
    ]
    if waiting := [npc for npc in family if npc not in kin]:
        for number, npc in enumerate(waiting, first + count):
            npc.name = UserText(f"{kind} {number}")
        t.tell(
            seat,
            "**Hidden** and renumbered: {}.",
            people.names(waiting),
            topic=EventTopic.NPC_PREPARED,
            subject=people.subject(waiting),
            weight="routine",
        )
    t.state.sheets += added
    return added


def join_their_kind(t: TabletopMove, arrivals: Sequence[Character]) -> None:
    """Those from another scene join their group here, and are numbered on from it if a name is taken."""
    came = [npc.id for npc in arrivals]
    foes = [npc for npc in people.present(t) if npc.kind and not people.is_companion(t, npc)]
    for kind in {npc.kind.casefold(): npc.kind for npc in foes if npc.kind and npc.id in came}.values():
        family = [npc for npc in foes if (npc.kind or "").casefold() == kind.casefold()]
        # Those in sight keep their numbers first, so that no gap hints at a hidden one.
        family.sort(key=lambda npc: (npc.hidden, npc.id in came))
        for at, npc in enumerate(family[1:], 1):
            npc.group = family[0].group
            if npc.name.casefold() in (other.name.casefold() for other in family[:at]):
                npc.name = UserText(f"{kind} {_last_number(family[:at], kind) + 1}")
