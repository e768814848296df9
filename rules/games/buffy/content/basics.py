"""The two sides, the dice and the moon track."""

from typing import Final, Literal

from msgspec import Struct

from rules.kit import load_toml

PACKAGE = "rules.games.buffy"
Side = Literal["Good", "Evil"]
GOOD: Final = "Good"
EVIL: Final = "Evil"

NEW, FULL, SUNRISE = "New", "Full", "Sunrise"


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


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
    stake: str
    fang: str
    majik_die: tuple[str, ...]
    success: str
    evil_die: tuple[EvilFace, ...]
    evil_hand: int
    new_moon_draw: int
    last_round: int


BASICS = load_toml(PACKAGE, "data/basics.toml", Basics)
MAJIK_CHANCE = BASICS.majik_die.count(BASICS.success) / len(BASICS.majik_die)


def other(side: Side) -> Side:
    return EVIL if side == GOOD else GOOD
