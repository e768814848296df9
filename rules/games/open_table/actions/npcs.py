"""The GM's characters."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.games.open_table.keys import DrawKey, EventTopic
from rules.games.open_table.rules import parsing, stages, systems, turns
from rules.games.open_table.rules.cast import facts, npcs, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.edits import old_lists
from rules.games.open_table.rules.pasting.report import report
from rules.games.open_table.rules.pasting.sheet import read_sheet
from rules.games.open_table.rules.sheet import fields, sheet_actions
from rules.games.open_table.srd import bestiary
from rules.games.open_table.state import Character, Field, TabletopGame, TabletopMove, Visibility
from rules.kit import (
    GM,
    Args,
    Kind,
    Param,
    Refusal,
    SeatId,
    action,
    closest,
    join,
    quote,
    series,
    text,
    typed,
)
from rules.kit.guards import only_if

MOST_COPIES = 20


def _parse_monster(g: TabletopGame, seat: SeatId, args: Args, name: str) -> str | None:
    if found := bestiary.called(name):
        return found.value
    if not closest(name, bestiary.options())[1]:
        raise Refusal(
            f"{quote(name)} is not among the SRD's monsters, which from lists as you type. "
            "Put a count in name, as in Goblin x4, and a monster of your own in sheet."
        )
    return None


FROM = Param(
    "from", "A monster of the D&D 5e SRD", lambda *_: bestiary.options(), required=False, parse=_parse_monster
)


def _samples(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    return ["Goblin x2", "Innkeeper"] if npcs.room_left(g, seat) > 1 else ["Innkeeper"]


def fields_for(sheet: str, monster: str) -> list[Field]:
    """A monster of the bestiary, if one is named, with what was typed laid over it."""
    made = bestiary.fields_of(monster) if monster else []
    pasted = read_sheet(sheet) if sheet else []
    own = list(made)
    for field in pasted:
        olds = fields.alike(own, field.name) if field.layout != "prose" else []
        if not olds:
            made.append(field)
            continue
        own.remove(olds[0])
        # `Hp 12` makes a tougher goblin, not a wounded one.
        is_top = olds[0].most is not None and field.most is None and (field.amount or 0) > 0
        made[made.index(olds[0])] = replace(field, most=field.amount) if is_top else field
    fields.check_size(made)
    return made


def _kind_and_count(t: TabletopMove, name: str, monster: str) -> tuple[str, int]:
    words = typed.tidy(name)
    if monster and re.fullmatch(r"([x×] ?[0-9]+|[0-9]+ ?[x×]?)?", words, re.IGNORECASE):
        words = f"{bestiary.plain_name(bestiary.title_of(monster))} x{words.strip('xX× ') or 1}"
    return old_lists.copies(words) if t.is_old_move else parsing.copies(words, MOST_COPIES)


def _advise(t: TabletopMove, seat: SeatId, npc: Character, monster: str) -> None:
    if monster:
        lines = sheet_actions.of(npc.fields)
        t.notice(
            seat,
            "**{}** from the SRD: {}. {} `/sheet` has the rest.",
            bestiary.title_of(monster),
            join(
                text("{} {}", field.name, fields.figure(field))
                for name in ("Hp", "AC")
                for field in fields.alike(npc.fields, name)
            ),
            text("`/table use` has {}.", series(lines[name][0].name for name in lines)) if lines else "",
        )
        if systems.of(t) == systems.PATHFINDER:
            t.notice(seat, "Those are D&D's numbers, which are low for Pathfinder.")
    elif (
        not npc.fields and systems.of(t) != systems.PATHFINDER and (found := bestiary.called(npc.kind or ""))
    ):
        t.notice(
            seat,
            "Its sheet is empty. D&D's bestiary has **{}**: `/undo`, then add it with `from:{}`.",
            found.name,
            found.value,
        )


@action(
    "npc add",
    "Add an NPC, or copies of one",
    Param(
        "name",
        "Such as Ogre, or Goblin x4",
        _samples,
        kind=Kind.TEXT,
        longest=npcs.LONGEST_NAME + 5,
        unless="from",
    ),
    FROM,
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
    name: str = "",
    from_: str = "",
    sheet: str = "",
    visibility: Visibility | None = None,
    hidden: bool = False,
    ally: bool = False,
) -> None:
    kind, count = _kind_and_count(t, name, from_)
    made = fields_for(sheet, from_)
    is_secret = not ally and (from_ or systems.of(t) != systems.NONE)
    visibility = visibility or ("private" if is_secret else "public")
    added = npcs.create(t, seat, parsing.name_of(kind, npcs.LONGEST_NAME), count, hidden=hidden)
    for npc in added:
        npc.ally = ally
        npc.fields = [replace(field, items=list(field.items), visibility=visibility) for field in made]
    if sheet:
        report(t, seat, read_sheet(sheet) if from_ else made)
    _advise(t, seat, added[0], from_)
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
    if stages.here(t).sequence:
        t.notice(seat, "`/table order add` gives them a place in the turn order.")


def _hidden(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [npc for npc in people.npcs(g, seat) if npc.hidden]


@action(
    "npc reveal",
    "Bring hidden NPCs on",
    who_param("Which", _hidden, required=True),
    blocked_reason=only_if(_hidden, "No NPC is hidden."),
    label="Reveal an NPC",
    aliases=("reveal",),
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
