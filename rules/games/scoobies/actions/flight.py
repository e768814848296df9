"""People fleeing a hood where red cubes outnumber them."""

from collections.abc import Iterator

from rules.games.scoobies.actions.guards import scooby_requires
from rules.games.scoobies.keys import EventTopic
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.rules.turns import announce
from rules.games.scoobies.settings import PLACES, SITES
from rules.games.scoobies.state import Scooby, TownGame, TownMove
from rules.kit import Args, Kind, Option, Param, SeatId, action, plural, series

EVERYONE = 200


def start_flight(t: TownMove) -> None:
    before = t.state.fleeing
    t.state.fleeing = [
        hood.name
        for hood in t.content.hoods.values()
        if 0 < board.people_in(t, hood) < board.surface_vampires(t, hood)
    ]
    if new := [name for name in t.state.fleeing if name not in before]:
        t.log(
            "**Outnumbered** in {}, people stay put unless moved with flee.",
            series(new),
            topic=EventTopic.FLIGHT,
            subject="" if new[1:] else new[0],
            outcome="failure",
            weight="routine",
            facts={"hoods": series(new)},
        )


def _may_flee(g: TownGame, scooby: Scooby) -> str | None:
    if not any(board.people_in(g, g.content.hoods[name]) for name in g.state.fleeing):
        return "People flee only from a hood where red cubes outnumber them."
    if scooby.name != g.state.last_turn:
        return f"That is for {g.state.last_turn} to decide, until the next turn begins."
    return None


def _fleeing_sites(g: TownGame, seat: SeatId, args: Args) -> Iterator[Option]:
    for name in g.state.fleeing:
        hood = g.content.hoods[name]
        if people := board.people_in(g, hood):
            yield Option(name, note=f"all {people}", aliases=g.content.places[name].aliases)
        for site in filter(g.state.people.get, hood.sites):
            yield Option(site, note=plural(g.state.people[site], "person", "people"))


def refuge_options(g: TownGame, seat: SeatId, args: Args) -> list[Option]:
    people, places = g.state.people, g.content.places
    sites = sorted(board.refuges(g), key=lambda site: -people[site])
    return [
        Option(site, note=f"{people[site]} there, {places[site].hood}", aliases=places[site].aliases)
        for site in sites
        if site != args.get("from")
    ]


@action(
    "flee",
    "Free: move people out of a hood where vampires outnumber them",
    Param(
        "from",
        "A site, or the whole hood",
        _fleeing_sites,
        names=[place.value for place in PLACES],
        on_board=True,
    ),
    Param("to", "Any site with no nest", refuge_options, names=[site.value for site in SITES], on_board=True),
    Param(
        "count",
        "How many (default: all)",
        kind=Kind.NUMBER,
        low=1,
        high=EVERYONE,
        required=False,
        in_panel=False,
    ),
    blocked_reason=scooby_requires(_may_flee),
    label="Help people flee",
    off_turn=True,
)
def flee(t: TownMove, seat: SeatId, from_: str, to: str, count: int = EVERYONE) -> None:
    people, moved = t.state.people, 0
    for site in t.content.hoods[from_].sites if from_ in t.content.hoods else [from_]:
        leaving = min(people[site], count - moved) if site != to else 0
        people[site] -= leaving
        moved += leaving
    people[to] += moved
    t.log(
        "**Flight** {} from {} to {}.",
        plural(moved, "flees", "flee"),
        *(board.spoken(t, p) for p in (from_, to)),
        topic=EventTopic.FLIGHT,
        subject=board.hood_of(t, from_).name,
        outcome="success",
        facts={
            "who": t.state.played_by(seat).name,
            "people": plural(moved, "person", "people"),
            "source": board.spoken(t, from_),
            "place": board.spoken(t, to),
        },
    )
    announce(t, seat)
