"""Choices that fall to the active player, made without waiting for them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from rules.games.scoobies.rules.town.board import refuges
from rules.games.scoobies.state import Scooby, TownGame


def preferred(g: TownGame) -> list[str]:
    """The places that the active player wants evil to pick, where the rules leave a choice."""
    turn, active = g.state.turn, g.state.active
    return [*turn.victims, *g.preset_list(active.seat, "victims")] if turn and active else []


def best(g: TownGame, places: Iterable[str], score: Callable[[str], int]) -> str | None:
    """The highest-scoring place. A tie goes to the active player's wish, then to printed order."""
    scores = {place: score(place) for place in places}
    top = max(scores.values(), default=0)
    tied = [place for place, points in scores.items() if points == top]
    if len(tied) > 1:
        return next((place for place in preferred(g) if place in tied), tied[0])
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
    return next((site for site in preferred(g) if site in populated), None) or fullest(g, populated)


def how_chosen(g: TownGame, site: str | None) -> str:
    return "as ordered" if site in preferred(g) else "fullest by default"


def _wish(g: TownGame, name: Literal["decoy", "refuge"]) -> str | None:
    """What the active player named with this move, else their standing order."""
    turn, active = g.state.turn, g.state.active
    if not turn or not active:
        return None
    return (turn.decoy if name == "decoy" else turn.refuge) or g.preset(active.seat, name)


def chosen_refuge(g: TownGame) -> str | None:
    sites, wish = refuges(g), _wish(g, "refuge")
    return wish if wish in sites else max(sites, key=g.state.people.__getitem__, default=None)


def highest(among: Sequence[Scooby], score: Callable[[Scooby], int]) -> list[Scooby]:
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
    named = any(scooby.name == _wish(g, "decoy") for scooby in tied)
    return f" (a tie: {'as ordered' if named else 'healthiest by default'})"
