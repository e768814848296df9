"""Reads the files of `data/` into one `Content`."""

from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from rules.games.scoobies.content.model import (
    AbilityCard,
    Character,
    Content,
    Data,
    EvilCard,
    GearCard,
    Hood,
    Place,
    PlaceKind,
    Prose,
    Species,
)
from rules.games.scoobies.keys import DrawKey
from rules.kit import Story, load_story, load_toml

_PACKAGE = "rules.games.scoobies"
_STORY_FILES = [
    f"data/story{part}.toml" for part in ("", "-evil", "-fights", "-monsters", "-places", "-scoobies")
]


class _Map(Data, frozen=True):
    school: str
    hub: str
    hellmouth: str
    with_article: list[str]
    good_for: dict[str, list[str]]
    signs: dict[str, tuple[str, str]]
    aliases: dict[str, list[str]]
    hoods: list[Hood]


class _Cards(Data, frozen=True):
    evil: dict[str, EvilCard]
    equipment: dict[str, GearCard]
    armory: dict[str, GearCard]
    ability: dict[str, AbilityCard]


D = TypeVar("D", bound=Data)


@cache
def load() -> Content:
    town = load_toml(_PACKAGE, "data/map.toml", _Map)
    cards = load_toml(_PACKAGE, "data/cards.toml", _Cards)
    cast = load_toml(_PACKAGE, "data/scoobies.toml", dict[str, list[Character]])["scoobies"]
    species = _named(load_toml(_PACKAGE, "data/monsters.toml", dict[str, Species]))
    hoods = {hood.name: hood for hood in town.hoods}
    gear = {name: replace(card, deck=DrawKey.EQUIPMENT.value) for name, card in cards.equipment.items()}
    gear |= {name: replace(card, deck=DrawKey.ARMORY.value) for name, card in cards.armory.items()}
    places = _places(town)
    return Content(
        hoods=hoods,
        places=places,
        junctions={
            name: [to for to in place.exits if len(places[to].exits) > 1] for name, place in places.items()
        },
        sites=[site for hood in town.hoods for site in hood.sites],
        good_for=town.good_for,
        school=hoods[town.school],
        hub=town.hub,
        hellmouth=town.hellmouth,
        characters={character.name: character for character in cast},
        species={name: replace(kind, qualities=_named(kind.qualities)) for name, kind in species.items()},
        evil=_named(cards.evil),
        gear=_named(gear),
        abilities=_named(cards.ability),
        decks={
            deck.value: [name for name, card in getattr(cards, deck).items() for _ in range(card.copies)]
            for deck in DrawKey
        },
        weapon_classes=sorted({card.training for card in gear.values() if card.training}),
        prose=_named(load_toml(_PACKAGE, "data/topics.toml", dict[str, Prose])),
    )


def story() -> Story:
    return load_story(_PACKAGE, *_STORY_FILES)


def _named(entries: dict[str, D]) -> dict[str, D]:
    return {name: replace(entry, name=name) for name, entry in entries.items()}


def _places(town: _Map) -> dict[str, Place]:
    places: dict[str, Place] = {}

    def add(name: str, kind: PlaceKind, hood: str, exits: list[str]) -> None:
        places[name] = Place(
            name=name,
            kind=kind,
            hood=hood,
            exits=exits,
            spoken=f"the {name}" if name in town.with_article else name.replace("The ", "the "),
            icon=town.signs[name][0],
            short=town.signs[name][1],
            aliases=town.aliases.get(name, []),
            good_for=[use for use, where in town.good_for.items() if name in where],
        )

    for hood in town.hoods:
        add(hood.name, "streets", hood.name, [*hood.links, *hood.places[1:]])
        for site in hood.sites:
            add(site, "site", hood.name, [hood.name])
        for annex in hood.annexes:
            add(annex, "annex", hood.name, [hood.name])
        add(hood.cemetery, "cemetery", hood.name, [hood.name])
        add(hood.underground, "underground", hood.name, [hood.name, town.hub])
    add(town.hub, "hub", "", [*(hood.underground for hood in town.hoods), town.hellmouth])
    add(town.hellmouth, "hellmouth", "", [town.hub])
    return places
