"""Each character's numbers, before any scenario or mark changes them."""

from typing import Literal

from msgspec.structs import replace

from rules.games.buffy.content.basics import PACKAGE, Data
from rules.kit import Option, load_toml

NO_TRAY, OZ_TRAY = (0, 0, 0), (1, 1, 1)
HEROES = ("Oz", "Xander", "Willow", "Buffy")


class Wolf(Data, frozen=True):
    life: int
    fight: int


class Profile(Data, frozen=True):
    kind: Literal["human", "vampire", "werewolf", "demon"]
    stand: Literal["own", "red", "blue", "green", "black"]
    life: int
    wounded: int
    fight: int
    majik: int
    name: str = ""
    evil_name: str = ""
    slot: int = 0
    tray: tuple[int, int, int] = NO_TRAY
    first_card: str = ""
    invited: bool = False
    has_soul: bool = False  # One that the Soul spell can give back, though the character was never sired.
    sired_fight: int = 0
    extra_stakes: int = 0
    wolf: Wolf | None = None
    becomes: str = ""
    shares_hand: bool = False
    own_hand: int = 0  # Evil cards held apart from the shared hand.
    ghost: bool = False
    stacks_weapons: bool = False


class _File(Data, frozen=True):
    characters: dict[str, Profile]


PROFILES = {
    key: replace(profile, name=profile.name or key)
    for key, profile in load_toml(PACKAGE, "data/characters.toml", _File).characters.items()
}


def _known_as(key: str) -> Option:
    who = PROFILES[key]
    later = (PROFILES[who.becomes].name,) if who.becomes else ()
    return Option(key, who.name, aliases=(*filter(None, [who.evil_name]), *later))


_LATER_FORMS = [who.becomes for who in PROFILES.values()]
ALL_CHARACTERS = tuple(_known_as(key) for key in PROFILES if key not in _LATER_FORMS)
