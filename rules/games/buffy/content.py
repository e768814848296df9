"""The characters, cards and dice, as the data files give them."""

from typing import Any, Final, Literal

from msgspec import Struct, convert
from msgspec.structs import replace

from rules.kit import load_toml

PACKAGE = "rules.games.buffy"
Side = Literal["Good", "Evil"]
GOOD: Final = "Good"
EVIL: Final = "Evil"

WEAPON, HELP, RESEARCH, ARTIFACT = "Weapon", "Help", "Research", "Artifact"
TRAY_DECKS = (WEAPON, HELP, RESEARCH)
DECKS = (*TRAY_DECKS, EVIL)
NO_TRAY, OZ_TRAY = (0, 0, 0), (1, 1, 1)
HEROES = ("Oz", "Xander", "Willow", "Buffy")
NEW, FULL, SUNRISE = "New", "Full", "Sunrise"

# Cards that have a rule of their own.
GARLIC, SEWER_MAP, SIRE, INVITATION = "Garlic", "Sewer Map", "Sire a Vampire", "You Are Invited"
GEM, MOON_STONE, COSTUME = "Gem of Amarra", "Moon Stone", "Military Costume"
MARK, ARM, BOX, CHIP = "Mark of the Anointed", "The Judge's Arm", "Box of Garvok", "Power Chip"
FLAME, PULL = "The Living Flame", "Spell of Evil Summoning"


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Wolf(Data, frozen=True):
    life: int
    fight: int


class Profile(Data, frozen=True):
    token: str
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


class Card(Data, frozen=True):
    name: str
    deck: str
    text: str
    count: int = 1
    aliases: tuple[str, ...] = ()
    fight: int = 0
    majik: int = 0
    damage: int = 0
    steps: int = 0
    heal: int = 0
    wooden: bool = False
    reach: int = 1
    once: bool = False
    against: str = ""
    price: int = 0
    spell: int = 0
    effect: str = ""
    power: int = 0
    summons: str = ""
    story: str = ""


class EvilFace(Data, frozen=True):
    name: str
    villain: bool
    servants: int

    @property
    def pips(self) -> int:
        return self.villain + self.servants


class Basics(Data, frozen=True):
    moon_track: tuple[str, ...]
    moon_faces: tuple[int, int]
    fight_die: tuple[str, ...]
    hits: tuple[str, ...]
    majik_die: tuple[str, ...]
    success: str
    evil_die: tuple[EvilFace, ...]
    evil_hand: int
    new_moon_draw: int
    last_round: int


class _Cast(Data, frozen=True):
    characters: dict[str, Profile]


BASICS = load_toml(PACKAGE, "data/basics.toml", Basics)
PROFILES = {
    key: replace(profile, name=profile.name or key)
    for key, profile in load_toml(PACKAGE, "data/characters.toml", _Cast).characters.items()
}
CARDS = {
    name: convert({"name": name, "deck": deck, **fields}, Card)
    for deck, cards in load_toml(PACKAGE, "data/cards.toml", dict[str, dict[str, dict[str, Any]]]).items()
    for name, fields in cards.items()
}
ORDINARY_ARTIFACTS = tuple(name for name, card in CARDS.items() if card.deck == ARTIFACT and not card.story)
MAJIK_CHANCE = BASICS.majik_die.count(BASICS.success) / len(BASICS.majik_die)


def full_deck(deck: str) -> list[str]:
    return [card.name for card in CARDS.values() if card.deck == deck for _ in range(card.count)]


def deck_of(card: str) -> str:
    """A concealed card in a hand can only be an Evil one."""
    return CARDS[card].deck if card in CARDS else EVIL


def other(side: Side) -> Side:
    return EVIL if side == GOOD else GOOD
