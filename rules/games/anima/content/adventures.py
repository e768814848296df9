"""The written adventures that the automatic GM tells. No rule rests on them."""

from functools import cache
from typing import Literal

from msgspec import Struct

from rules.kit import Option, load_toml

# Games store these, as their scenario and as the adventure that it led to.
ANY, OWN = "any", "own"
WRITTEN = ("marigold", "sleeper", "winter", "regatta")

Sky = Literal["dawn", "day", "dusk", "night", "storm", "snow", "cave"]


class Written(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Role(Written, frozen=True):
    """Who a bought foe is. It must suit any stats and powers. `about` follows the name."""

    name: str
    icon: str
    about: str
    falls: str
    taunts: tuple[str, ...] = ()  # One for each of the first exchanges.


class Setting(Written, frozen=True):
    place: str
    icons: tuple[str, str, str]  # The landmark, and what stands on either side.
    sky: Sky
    text: str


class Scene(Setting, frozen=True):
    prompt: str
    answers: dict[str, str]  # A stand-in's, by ready-made hero.


class Result(Written, frozen=True):
    title: str
    bridge: str = ""  # Leads on to the next act.
    legacy: str = ""  # Follows the ending, whichever that is.


class Battle(Setting, frozen=True):
    title: str
    stakes: str
    leader: Role
    heavy: Role
    light: Role
    won: Result
    lost: Result

    def result(self, won: bool) -> Result:
        return self.won if won else self.lost


class Act(Written, frozen=True):
    threat: str
    scenes: tuple[Scene, ...]
    conflict: Battle


class Ending(Written, frozen=True):
    title: str
    text: str


class Endings(Written, frozen=True):
    triumph: Ending  # Every conflict was won.
    victory: Ending
    defeat: Ending
    ruin: Ending  # Every conflict was lost.


class Adventure(Written, frozen=True):
    title: str
    note: str
    premise: str
    aim: str
    colour: str  # Its foes'.
    ranks: tuple[Role, ...]  # Followers who may turn up in any act, mightiest first.
    acts: tuple[Act, ...]
    endings: Endings

    def followers(self, battle: Battle) -> list[Role]:
        """Mightiest first."""
        return [battle.heavy, *self.ranks, battle.light]


@cache
def adventures() -> dict[str, Adventure]:
    return {key: load_toml("rules.games.anima", f"data/adventures/{key}.toml", Adventure) for key in WRITTEN}


@cache
def roles() -> dict[str, Role]:
    return {
        role.name: role
        for adventure in adventures().values()
        for act in adventure.acts
        for role in (act.conflict.leader, *adventure.followers(act.conflict))
    }


def scenarios() -> list[Option]:
    return [
        Option(ANY, "Surprise us", "Any adventure, or a seatless GM's own"),
        *(Option(key, adventure.title, adventure.note) for key, adventure in adventures().items()),
        Option(OWN, "Our own story", "Scenes and conflicts with no written plot: you make it up"),
    ]
