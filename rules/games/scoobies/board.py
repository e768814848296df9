"""Sunnydale's people and red cubes: counting them, picking among them, and taking them away."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.games.scoobies.content import BOSS, TRIBUTE_TO_RISE, Hood
from rules.games.scoobies.keys import RollKey
from rules.games.scoobies.state import Scooby, TownGame, TownTable
from rules.kit import Outcome, Roll, Text, join, text

Pick = Callable[[TownGame, Iterable[str]], str | None]


def spoken(g: TownGame, place: str) -> str:
    return g.content.places[place].spoken


def at(g: TownGame, place: str) -> str:
    """Reads "at the Library" or "in Oak Park"."""
    where = g.content.places[place]
    return f"{'at' if where.kind in ('site', 'annex') else 'in'} {where.spoken}"


def hood_of(g: TownGame, place: str) -> Hood:
    """The hub and the Hellmouth are in no hood, but wake with the school above them."""
    return g.content.hoods.get(g.content.places[place].hood, g.content.school)


def good_for(g: TownGame, place: str, use: str) -> bool:
    return use in g.content.places[place].good_for


def people_in(g: TownGame, hood: Hood) -> int:
    return sum(map(g.state.people.__getitem__, hood.sites))


def is_deserted(g: TownGame, place: str) -> bool:
    return bool(g.content.places[place].hood) and not people_in(g, hood_of(g, place))


def cubes(g: TownGame, place: str) -> int:
    return g.state.vampires.get(place, 0)


def nests(g: TownGame, hood: Hood) -> dict[str, int]:
    """The size of each nest, with its Boss."""
    bosses = [monster.place for monster in g.state.monsters if monster.kind == BOSS]
    red = g.state.vampires
    return {site: size for site in hood.sites if (size := red.get(site, 0) + bosses.count(site))}


def refuges(g: TownGame) -> list[str]:
    """The sites that people can be put in."""
    nested = [site for hood in g.content.hoods.values() for site in nests(g, hood)]
    return [site for site in g.content.sites if site not in nested]


def surface_vampires(g: TownGame, hood: Hood) -> int:
    crews = sum(monster.crew for monster in g.state.monsters if monster.place in hood.sites)
    return cubes(g, hood.name) + cubes(g, hood.cemetery) + sum(nests(g, hood).values()) + crews


def human_count(g: TownGame) -> int:
    return sum(g.state.people.values()) + g.state.captives


def vampire_count(g: TownGame) -> int:
    species = g.content.species
    named = sum(monster.crew + species[monster.kind].is_vampire for monster in g.state.monsters)
    return sum(g.state.vampires.values()) + named


# Choices that fall to the active player, made without waiting for them


def steered(g: TownGame) -> list[str]:
    """The places that the active player wants evil to pick, where the rules leave a choice."""
    turn, active = g.state.turn, g.state.active
    return [*turn.victims, *g.preset_list(active.seat, "victims")] if turn and active else []


def best(g: TownGame, places: Iterable[str], score: Callable[[str], int]) -> str | None:
    """The highest-scoring place. A tie goes to the active player's wish, then to printed order."""
    scores = {place: score(place) for place in places}
    top = max(scores.values(), default=0)
    tied = [place for place, points in scores.items() if points == top]
    if len(tied) > 1:
        return next((place for place in steered(g) if place in tied), tied[0])
    return tied[0] if tied else None


def fullest(g: TownGame, sites: Iterable[str]) -> str | None:
    people = g.state.people
    return best(g, filter(people.get, sites), people.__getitem__)


def smallest(g: TownGame, sites: Iterable[str]) -> str | None:
    people = g.state.people
    return best(g, filter(people.get, sites), lambda site: -people[site])


def chosen(g: TownGame, sites: Iterable[str]) -> str | None:
    """Any populated site will do: the active player's wish, else the fullest."""
    populated = list(filter(g.state.people.get, sites))
    return next((site for site in steered(g) if site in populated), None) or fullest(g, populated)


def how_chosen(g: TownGame, site: str | None) -> str:
    return "as ordered" if site in steered(g) else "fullest by default"


def _wish(g: TownGame, name: Literal["decoy", "refuge"]) -> str | None:
    """What the active player named with this move, else their standing order."""
    turn, active = g.state.turn, g.state.active
    if not turn or not active:
        return None
    return (turn.decoy if name == "decoy" else turn.refuge) or g.preset(active.seat, name)


def chosen_refuge(g: TownGame) -> str | None:
    sites, wish = refuges(g), _wish(g, "refuge")
    return wish if wish in sites else max(sites, key=g.state.people.__getitem__, default=None)


def foremost(among: Sequence[Scooby], score: Callable[[Scooby], int]) -> list[Scooby]:
    """Everyone who ties for the highest score."""
    top = max(map(score, among), default=0)
    return [scooby for scooby in among if score(scooby) == top]


def chosen_scooby(g: TownGame, tied: Sequence[Scooby]) -> Scooby | None:
    """The active player's decoy, else the healthiest."""
    decoy, printed = _wish(g, "decoy"), list(g.content.characters)
    return max(tied, key=lambda s: (s.name == decoy, s.health, -printed.index(s.name)), default=None)


def how_picked(g: TownGame, tied: Sequence[Scooby]) -> str:
    """Says what broke the tie, if there was one."""
    if len(tied) < 2:
        return ""
    ordered = any(scooby.name == _wish(g, "decoy") for scooby in tied)
    return f" (a tie: {'as ordered' if ordered else 'healthiest by default'})"


# Chance


def evil_die(
    t: TownTable, key: RollKey, label: str, count: int = 1, sides: int = 6, subject: str = ""
) -> Roll:
    return t.roll(key, label, count, sides, by="", subject=subject)


def hood_rolled(g: TownGame, roll: Roll) -> Hood:
    return list(g.content.hoods.values())[roll.total - 1]


def random_hood(t: TownTable, subject: str) -> tuple[Hood, Roll]:
    roll = evil_die(t, RollKey.RANDOM_HOOD, f"{subject}: hood", subject=subject)
    return hood_rolled(t, roll), roll


def random_site(t: TownTable, subject: str) -> tuple[str, Roll]:
    roll = evil_die(t, RollKey.RANDOM_SITE, f"{subject}: hood and site", 2, subject=subject)
    hood, site = roll.faces
    return t.content.sites[6 * (hood - 1) + site - 1], roll


def random_school_site(t: TownTable, subject: str, other_than: str = "") -> tuple[str, Roll]:
    sites = [site for site in t.content.school.sites if site != other_than]
    roll = evil_die(
        t, RollKey.RANDOM_SCHOOL_SITE, f"{subject}: school site", sides=len(sites), subject=subject
    )
    return sites[roll.total - 1], roll


def random_scooby(t: TownTable, subject: str) -> tuple[Scooby, Text]:
    """One of the living, of whom there must be some, and their name with the roll that picked them."""
    living = t.state.living
    if len(living) == 1:
        return living[0], text("{}", living[0].name)
    roll = evil_die(t, RollKey.RANDOM_SCOOBY, f"{subject}: scooby", sides=len(living), subject=subject)
    scooby = living[roll.total - 1]
    return scooby, text("{} {}", scooby.name, roll)


# Changes


@dataclass
class Toll:
    """People taken off the board. In a post it reads "The Bronze 8 → 6"."""

    count: int = 0
    sites: dict[str, tuple[int, int]] = field(default_factory=dict)
    decided: str = ""  # How a choice that was the player's got made.

    def take(self, t: TownTable, count: int, sites: Iterable[str], pick: Pick = chosen) -> int:
        """Picks a site afresh for each victim, and says how many were found."""
        among, before = list(sites), self.count
        while self.count < before + count and (site := pick(t, among)):
            if pick is chosen and len(among) > 1:
                self.decided = how_chosen(t, site)
            had = t.state.people[site]
            t.state.people[site] -= 1
            t.state.lost += 1
            self.sites[site] = (self.sites.get(site, (had, had))[0], had - 1)
            self.count += 1
        return self.count - before

    @property
    def outcome(self) -> Outcome:
        """How it went for the monster."""
        return "success" if self.count else "failure"

    def as_text(self) -> Text:
        losses = join(text("{} {} → {}", site, had, left) for site, (had, left) in self.sites.items())
        return text("{}; {}", losses, self.decided) if self.decided else losses

    def told(self, verb: str = "kills") -> Text:
        return text("{} {} ({})", verb, self.count, self) if self.count else text("finds nobody")


def take_people(t: TownTable, count: int, sites: Iterable[str], pick: Pick = chosen) -> Toll:
    toll = Toll()
    toll.take(t, count, sites, pick)
    return toll


def add_cubes(t: TownTable, place: str, count: int) -> None:
    """Moves cubes on or, with a negative count, off. New vampires come by `raise_vampires`."""
    t.state.vampires[place] = cubes(t, place) + count
    if not t.state.vampires[place]:
        del t.state.vampires[place]


def move_cubes(t: TownTable, source: str, destination: str, count: int) -> None:
    add_cubes(t, source, -count)
    add_cubes(t, destination, count)


def raise_vampires(t: TownTable, place: str, count: int = 1) -> None:
    t.state.risen += count
    add_cubes(t, place, count)


def pay_tribute(t: TownTable, count: int = 1) -> str:
    """Sends people, already taken, to the Master. Says where his count stands, if it moved."""
    had = t.state.tribute
    t.state.tribute = min(TRIBUTE_TO_RISE, had + count)
    return f" The Master holds {t.state.tribute} of {TRIBUTE_TO_RISE}." if t.state.tribute > had else ""


def put(scooby: Scooby, place: str) -> None:
    """Whatever saw or held the scooby in their old place no longer does."""
    if place != scooby.place:
        scooby.place, scooby.evaded, scooby.spotted, scooby.held = place, {}, False, ""


def drag(t: TownTable, scooby: Scooby, place: str) -> None:
    """A forced move: no Evade, and the scooby keeps their own move."""
    if place != scooby.place:
        put(scooby, place)
        t.interrupt(scooby.seat, f"you were drawn to {spoken(t, place)}.")
