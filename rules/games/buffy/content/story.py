"""The cast, the lines for each event, and each scenario's premise and endings."""

from functools import cache

from msgspec import field

from rules.games.buffy.content.basics import EVIL, GOOD, PACKAGE, Data
from rules.kit import Story, load_story, load_toml

_FILES = [f"data/story_{theme}.toml" for theme in ("cast", "night", "moves", "fights", "cards")]


class SidePlot(Data, frozen=True):
    """What one side is after, and how the story ends if it wins."""

    goal: str
    title: str
    finale: str


class Plot(Data, frozen=True):
    pitch: str  # Its line in the lobby.
    face: str
    premise: str
    good: SidePlot = field(name=GOOD)
    evil: SidePlot = field(name=EVIL)


@cache
def plots() -> dict[str, Plot]:
    return load_toml(PACKAGE, "data/scenarios.toml", dict[str, Plot])


def story() -> Story:
    return load_story(PACKAGE, *_FILES)
