"""What never changes: the map, the scoobies, the monsters and the cards, as read from `data/`."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from rules.games.scoobies.keys import DrawKey
from rules.kit import load_toml

SKILLS = ("Combat", "Evade", "Research", "Support")
FRESH, WANDERING, NESTED, BOSS = "Fresh Vampire", "Wandering Vampire", "Nested Vampire", "Boss Vampire"
MASTER = "The Master"
VAMPIRES = "Vampires"  # What research on any red cube or pyramid is filed under.
FUN = "Fun"
FULL_NEST = 5
TRIBUTE_TO_RISE = 13
UNTRAINED = -2

PlaceKind = Literal["streets", "site", "cemetery", "underground", "annex", "hub", "hellmouth"]


class Data(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: str = ""


class Hood(Data, frozen=True):
    cell: tuple[int, int]
    links: list[str]
    sites: dict[str, int]
    cemetery: str
    underground: str
    annexes: list[str] = field(default_factory=list)

    @property
    def places(self) -> list[str]:
        return [self.name, *self.sites, *self.annexes, self.cemetery, self.underground]


class Place(Data, frozen=True):
    kind: PlaceKind
    hood: str  # Empty for the hub and the Hellmouth.
    exits: list[str]
    spoken: str  # As it reads inside a sentence.
    short: str  # As it reads on the map.
    aliases: list[str]
    good_for: list[str]


class Job(Data, frozen=True):
    bond: str
    token: str
    skill: str
    place: str


class Character(Data, frozen=True):
    full_name: str
    home: str
    skills: dict[str, int]
    job: Job
    special: str
    good: str
    evil: str
    trained: tuple[str, ...] = ()
    never_trained: tuple[str, ...] = ()
    weapon_bonus: dict[str, int] = field(default_factory=dict)
    research_bonus: dict[str, int] = field(default_factory=dict)
    free_bonds: tuple[str, ...] = ()
    never_bonds: tuple[str, ...] = ()
    unfailing_bonds: tuple[str, ...] = ()
    first_fight: int = 0
    fight_cost: int = 0
    slayer: bool = False
    schoolboy: bool = False
    unseals: bool = False
    betrays: bool = False


class Quality(Data, frozen=True):
    text: str
    research: Literal["yes", "no", "in play"] = "yes"
    at: str = ""
    blocking: bool = False
    helpful: bool = False
    hides: bool = False
    gained: bool = False


class Species(Data, frozen=True):
    """One stat block."""

    tags: list[str]
    stats: dict[str, int]
    behaviour: str
    qualities: dict[str, Quality] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    mark: str = ""
    many: bool = False
    generic: bool = False
    passive: bool = False
    off_board: bool = False

    @property
    def is_vampire(self) -> bool:
        return "Vampire" in self.tags

    @property
    def subject(self) -> str:
        """The name that research on it is filed under."""
        return VAMPIRES if self.generic else self.name


class EvilCard(Data, frozen=True):
    copies: int
    kills: int | Literal["d6"] = 0
    sires: bool = False
    raises: int = 0
    charges: dict[str, int] = field(default_factory=dict)
    activates: Literal["", "hood", "city"] = ""
    brings: tuple[str, ...] = ()
    house: bool = False


class GearCard(Data, frozen=True):
    copies: int
    deck: str = ""
    skill: str = ""
    bonus: int = 0
    uses: int = 0  # 0 never runs out.
    training: str = ""
    ranged: bool = False
    wooden: bool = False
    contraband: bool = False
    phone: bool = False
    portable_study: bool = False

    @property
    def is_weapon(self) -> bool:
        return self.skill == "Combat"


class AbilityCard(Data, frozen=True):
    copies: int
    effect: Literal["training", "drills", "teamwork", "focus", "halve", "zero"]
    skill: str = ""

    @property
    def is_technique(self) -> bool:
        return self.effect in ("halve", "zero")


class Prose(Data, frozen=True):
    lines: list[str]
    aliases: tuple[str, ...] = ()


class _Map(Data, frozen=True):
    school: str
    hub: str
    hellmouth: str
    with_article: list[str]
    good_for: dict[str, list[str]]
    short_names: dict[str, str]
    aliases: dict[str, list[str]]
    hoods: list[Hood]


class _Cards(Data, frozen=True):
    evil: dict[str, EvilCard]
    equipment: dict[str, GearCard]
    armory: dict[str, GearCard]
    ability: dict[str, AbilityCard]


@dataclass(frozen=True)
class Content:
    """Every dict is in printed order, which breaks ties."""

    hoods: dict[str, Hood]
    places: dict[str, Place]
    sites: list[str]
    good_for: dict[str, list[str]]
    school: Hood
    hub: str
    hellmouth: str
    characters: dict[str, Character]
    species: dict[str, Species]
    evil: dict[str, EvilCard]
    gear: dict[str, GearCard]
    abilities: dict[str, AbilityCard]
    decks: dict[str, list[str]]
    weapon_classes: list[str]
    prose: dict[str, Prose]


D = TypeVar("D", bound=Data)


@cache
def load() -> Content:
    town = load_toml(__package__, "data/map.toml", _Map)
    cards = load_toml(__package__, "data/cards.toml", _Cards)
    cast = load_toml(__package__, "data/scoobies.toml", dict[str, list[Character]])["scoobies"]
    species = _named(load_toml(__package__, "data/monsters.toml", dict[str, Species]))
    hoods = {hood.name: hood for hood in town.hoods}
    gear = {name: replace(card, deck=DrawKey.EQUIPMENT.value) for name, card in cards.equipment.items()}
    gear |= {name: replace(card, deck=DrawKey.ARMORY.value) for name, card in cards.armory.items()}
    return Content(
        hoods=hoods,
        places=_places(town),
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
        prose=_named(load_toml(__package__, "data/topics.toml", dict[str, Prose])),
    )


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
            short=town.short_names.get(name, name.removeprefix("The ")),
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
