"""What no pack changes: the heroes, their schticks, the Screw This! cards and the rules' numbers."""

from functools import cache
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.kit import load_toml

DIE = 12
UNLIMITED = 99
TRICK_COPIES = 2

Power = Literal["", "edge", "cleave", "oath", "help", "tip", "evade", "rest", "refresh", "cure", "greed"]


class Fixed(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Boost(Fixed, frozen=True):
    atk: int = 0
    defence: int = field(default=0, name="def")
    range: int = 0
    area: int = 0
    wounds: int = 0
    amount: int = 0


class Schtick(Fixed, frozen=True):
    """One with a `result` is used in battle. An "edge" adds its numbers to the schtick that is."""

    name: str
    copies: int = 2
    kind: Literal["", "weapon", "magic", "verbal", "armor"] = ""
    flips: bool = False
    atk: int | None = None
    defence: int | None = field(default=None, name="def")
    range: int = 0
    area: int = 1
    result: Literal["", "wound", "draw", "move"] = ""
    wounds: int = 1  # To a hero; a monster has only one to lose.
    backfire: int = 0  # Wounds to the user at range 0.
    power: Power = ""
    amount: int = 0
    only: str = ""
    when: Literal["", "close and living", "heroes", "undead"] = ""
    leaps: bool = False
    text: str = ""
    boost: Boost | None = None


class Character(Fixed, frozen=True):
    full_name: str
    info: str
    starters: tuple[str, ...]
    schticks: tuple[Schtick, ...]
    picks_from: tuple[str, ...] = ()


class Trick(Fixed, frozen=True):
    """A Screw This! card."""

    effect: Literal["monster", "hero", "add", "swap", "cancel", "reroll", "steal", "unflip", "hurry", "slow"]
    window: Literal["before", "after", "start"]
    text: str
    amount: int = 0


class Length(Fixed, frozen=True):
    floors: int
    gates: tuple[tuple[int, int], ...]


class Rules(Fixed, frozen=True):
    hp: int
    hand: int
    starting_loot: int
    steps: int
    floor_rooms: int
    lair_rooms: int
    stairs_on: int
    extra_monsters: int
    help_per_face: int
    rest_penalty: int
    price: int
    schticks_seen: int
    most_equipped: int
    spoils: int
    slayer_points: int
    exit_points: tuple[int, ...]
    rounds_per_floor: int
    lengths: dict[str, Length]
    tricks: dict[str, Trick]
    abilities: dict[str, str]


RULES = load_toml("rules.games.dungeon", "data/rules.toml", Rules)
CAST = load_toml("rules.games.dungeon", "data/heroes.toml", dict[str, Character])
SCHTICKS = {schtick.name: schtick for who in CAST.values() for schtick in who.schticks}
TRICKS = RULES.tricks
_TRICK_FOR = {trick.effect: name for name, trick in TRICKS.items()}
HERO_BOOST, MONSTER_BOOST, REROLL = _TRICK_FOR["hero"], _TRICK_FOR["monster"], _TRICK_FOR["reroll"]


@cache
def boosted(name: str, boosts: int) -> Schtick:
    card = SCHTICKS[name]
    if not card.boost:
        return card
    return replace(
        card,
        atk=None if card.atk is None else card.atk + card.boost.atk * boosts,
        defence=None if card.defence is None else card.defence + card.boost.defence * boosts,
        range=card.range + card.boost.range * boosts,
        area=card.area + card.boost.area * boosts,
        wounds=card.wounds + card.boost.wounds * boosts,
        amount=card.amount + card.boost.amount * boosts,
    )
