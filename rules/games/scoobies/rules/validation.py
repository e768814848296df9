"""What must be true of a saved game."""

from collections.abc import Collection, Iterable, Iterator

from rules.games.scoobies.content.model import BOSS, FULL_NEST, MASTER, SKILLS
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.rules.zones import card_sets
from rules.games.scoobies.settings import TIES
from rules.games.scoobies.state import TownGame
from rules.kit.zones import census


def problems(g: TownGame) -> Iterator[str]:
    """What the rules could not run on."""
    if not g.started:
        return
    town, content = g.state, g.content
    scoobies, played = town.scoobies, [scooby.name for scooby in town.scoobies]
    items = [item for pile in (*(s.gear for s in scoobies), *town.lying.values()) for item in pile]
    tokens = [name for name, kind in content.species.items() if not kind.generic or name == BOSS]
    bodiless = [name for name, kind in content.species.items() if kind.off_board]
    subjects = [kind.subject for kind in content.species.values()]
    vocabularies: list[tuple[str, Collection[str], Iterable[str]]] = [
        (
            "place",
            [*town.vampires, *town.lying, *town.last_route, *(s.place for s in scoobies)],
            content.places,
        ),
        ("place", [m.place for m in town.monsters if m.place or m.kind not in bodiless], content.places),
        ("site", [*town.people, *town.ambushes, *town.nightmare_worlds], content.sites),
        ("hood", town.fleeing, content.hoods),
        ("monster", [monster.kind for monster in town.monsters], tokens),
        ("research subject", town.research, subjects),
        ("scooby", [*played, *town.entering.values()], content.characters),
        ("scooby in this game", [town.turn.scooby] if town.turn else [], played),
        ("seat", [*(s.seat for s in scoobies), *town.entering], [seat.id for seat in g.seats]),
        ("bond", [bond.tie for s in scoobies for bond in s.bonds], TIES),
        ("skill", [skill for s in scoobies for skill in s.raised], SKILLS),
        ("piece of gear", [item.name for item in items], content.gear),
        ("ability", [name for s in scoobies for name in (*s.abilities, *s.learned)], content.abilities),
        ("evil card", town.set_aside, content.evil),
        ("deck", town.decks, content.decks),
    ]
    for name, deck in town.decks.items():
        vocabularies.append((f"{name} card", [*deck.cards, *deck.discards], content.decks.get(name, ())))
    for what, used, known in vocabularies:
        if used and (unknown := set(used).difference(known)):
            yield from (f"“{name}” is no {what}" for name in sorted(unknown))
    yield from _missing(g)
    yield from _out_of_range(g)


def _missing(g: TownGame) -> Iterator[str]:
    town = g.state
    if len(town.people) < len(g.content.sites) or len(town.decks) < len(g.content.decks):
        yield "every site needs a count of people, and all four decks must exist"
    if len({scooby.name for scooby in town.scoobies}) < len(town.scoobies):
        yield "no scooby can be played twice"
    for seat in g.seats:
        own = [scooby for scooby in town.scoobies if scooby.seat == seat.id]
        if not own or any(scooby.alive for scooby in own[:-1]):
            yield "each seat needs a scooby, and only its latest can be alive"
    if not g.ending and not town.monster(MASTER):
        yield "the Master must be in play"
    if not g.ending and not (town.living or town.entering or g.questions):
        yield "a scooby must be alive or entering"


def _out_of_range(g: TownGame) -> Iterator[str]:
    town = g.state
    counts = [*town.people.values(), *town.vampires.values(), town.captives, town.fear]
    counts += [n for monster in town.monsters for n in (monster.wounds, monster.crew)]
    counts += [n for s in town.scoobies for n in (s.tokens, s.spare_bonds, s.inspired, *s.raised.values())]
    counts += [n for known in town.research.values() for n in known.cuts.values()]
    if min(counts) < 0 or max(counts) > 999:
        yield "counts run from 0 to 999"


def audit(g: TownGame) -> Iterator[str]:
    """What legal play conserves."""
    town, content = g.state, g.content
    population = sum(sum(hood.sites.values()) for hood in content.hoods.values())
    if board.human_count(g) + town.lost != population:
        yield "blue cubes are not conserved"
    red = sum(town.vampires.values()) + sum(m.crew + (m.kind == BOSS) for m in town.monsters)
    if red != town.risen - town.dusted:
        yield "red cubes are not conserved"
    for hood in content.hoods.values():
        for site, size in board.nests(g, hood).items():
            if size > FULL_NEST or town.people[site]:
                yield f"the nest at {site} is too big, or shares with people"
    yield from census(card_sets(g))
    if not g.ending and any(not scooby.has_health for scooby in town.living):
        yield "a scooby lives with no filled bond"
