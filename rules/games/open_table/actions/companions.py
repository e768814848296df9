"""NPCs that a player owns and plays."""

from collections.abc import Sequence

from rules.games.open_table.actions import npcs as npc_actions
from rules.games.open_table.keys import DrawKey
from rules.games.open_table.rules import parsing, stages, turns
from rules.games.open_table.rules.cast import companions, facts, npcs, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.pasting.report import report
from rules.games.open_table.state import Character, Place, TabletopGame, TabletopMove
from rules.games.open_table.upkeep.keys import EventTopic
from rules.kit import Args, Kind, Option, Param, Refusal, SeatId, UserText, action, quote
from rules.kit.guards import only_if


def _why_no_more(g: TabletopGame, seat: SeatId) -> str | None:
    if len(companions.of(g, seat)) >= companions.MOST_OWN:
        return f"A player adds at most {companions.MOST_OWN} companions. A GM hands over more with /table npc assign."
    if npcs.room_left(g, seat) < 1:
        return f"A table holds {npcs.MOST_NPCS} NPCs. A GM makes room with /table npc remove."
    return None


def _sample(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    return [name for name in ("Wolf", "Owl", "Pony", "Squire") if not companions.is_taken(g, seat, name)][:1]


@action(
    "npc companion",
    "Add an NPC that you play",
    Param("name", "Its name", _sample, kind=Kind.TEXT, longest=npcs.LONGEST_NAME),
    Param("sheet", "Its fields", ("Hp 11/11, AC 13",), kind=Kind.TEXT, required=False, longest=4000),
    npc_actions.FROM,
    blocked_reason=_why_no_more,
    label="Add a companion",
    aliases=("companion",),
    anytime=True,
    lobby=True,
)
def add(t: TabletopMove, seat: SeatId, name: UserText, sheet: str = "", from_: str = "") -> None:
    name, made = parsing.name_of(name, npcs.LONGEST_NAME), npc_actions.fields_for(sheet, from_)
    if companions.is_taken(t, seat, name):
        raise Refusal(f"{quote(name)} is taken. Give your companion a name of its own.")
    companion = companions.create(t, seat, name)
    companion.fields = made
    if sheet and not from_:
        report(t, seat, made)
    _follow_owner(t, [companion], t.state.sheet(seat))
    _announce(t, [companion], t.state.sheet(seat))


def _owners(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    return [
        *people.options(people.players(g), seat, groups=False),
        Option("The GM", aliases=("gm", "nobody")),
    ]


@action(
    "npc assign",
    "Let a player play an NPC",
    who_param("Which", people.npcs, required=True),
    Param("to", "Its new owner", _owners, free_form=True),
    blocked_reason=only_if(people.npcs, "There is no NPC. /table npc add makes one."),
    label="Hand over an NPC",
    anytime=True,
    gm=True,
    lobby=True,
)
def assign(t: TabletopMove, seat: SeatId, who: Sequence[str], to: str) -> None:
    chosen = people.picked(people.npcs(t, seat), who)
    owner = next(iter(people.targets(people.players(t), groups=False).get(to, ())), None)
    groups = {npc.group: t.state.new_id("g") for npc in chosen}
    for npc in chosen:
        if npc.hidden or (owner and any(field.visibility != "public" for field in npc.fields)):
            t.reveal(DrawKey.NPC)
        # Copies share a turn and a name in menus, which those of two keepers cannot.
        npc.keeper, npc.hidden, npc.group = owner.id if owner else seat, False, groups[npc.group]
        if owner:
            npc.ally = True
            for field in npc.fields:
                field.visibility = "public"
    _split_places(t, chosen)
    if owner:
        _follow_owner(t, chosen, owner)
    _announce(t, chosen, owner or t.state.sheet(seat))


def _split_places(t: TabletopMove, chosen: Sequence[Character]) -> None:
    ids, places = [sheet.id for sheet in chosen], turns.places(t)
    for at, place in reversed(list(enumerate(places))):
        leaving = [member for member in place.members if member in ids]
        if leaving and leaving != place.members:
            place.members = [member for member in place.members if member not in leaving]
            places.insert(at + 1, Place(leaving, place.score, place.done))


def _follow_owner(t: TabletopMove, chosen: Sequence[Character], owner: Character) -> None:
    """While turns run, one that has no place takes the one after its owner's."""
    places = turns.places(t) if stages.of(t, owner) is stages.here(t) else []
    placed = [member for place in places for member in place.members]
    if owner.id in placed:
        at = next(at for at, place in enumerate(places) if owner.id in place.members)
        new = [Place([c.id], places[at].score, places[at].done) for c in chosen if c.id not in placed]
        places[at + 1 : at + 1] = new


def _announce(t: TabletopMove, chosen: Sequence[Character], owner: Character) -> None:
    t.log(
        "**Companion** {} now plays {}.",
        owner.name,
        people.names(chosen),
        topic=EventTopic.COMPANION,
        subject=people.subject(chosen),
        facts=facts.of_sheets(chosen) | {"owner": owner.name},
    )
