"""The entries of `/rules`."""

from collections.abc import Iterator

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import PACKAGE, Data
from rules.games.buffy.content.cards import CARDS, TRAY_DECKS
from rules.games.buffy.content.characters import PROFILES, Profile
from rules.games.buffy.content.story import story
from rules.games.buffy.hooks import Scenarios
from rules.games.buffy.rules import facts, setup
from rules.kit import Topic, load_toml, text


class _Entry(Data, frozen=True):
    name: str
    aliases: tuple[str, ...]
    lines: tuple[str, ...]


_WRITTEN = load_toml(PACKAGE, "data/topics.toml", dict[str, list[_Entry]])["topics"]


def _character(key: str, who: Profile) -> Iterator[str]:
    yield f"A {who.kind} with {who.life} life, wounded at {who.wounded}. Fight {who.fight}, Majik {who.majik}."
    if who.wolf:
        yield f"As a wolf: {who.wolf.life} life, Fight {who.wolf.fight}."
    if any(who.tray):
        yield (
            "Tray: "
            + ", ".join(f"{room} {deck}" for room, deck in zip(who.tray, TRAY_DECKS, strict=True))
            + "."
        )
    if who.stand != "own":
        yield f"Uses the {who.stand} stand."
    if key in board.STARTS:
        yield f"START: {board.where(board.STARTS[key])}."
    yield f"Shown on the map as {story().face(facts.in_sentence(who.name)).icon}."


def topics(scenarios: Scenarios) -> Iterator[Topic]:
    for entry in _WRITTEN:
        yield Topic(entry.name, entry.lines, entry.aliases)
    for scenario in scenarios.values():
        lines = [*setup.briefing(scenario), text("{}", setup.credit(scenario))]
        yield Topic(f"Scenario: {scenario.title}", lines, (f"scenario {scenario.slug}",))
    for key, who in PROFILES.items():
        yield Topic(who.name, list(_character(key, who)), (who.evil_name,) if who.evil_name else ())
    for card in CARDS.values():
        name = f"{card.name} card" if card.name in PROFILES else card.name
        yield Topic(name, [f"{card.deck}, {card.count} in the game: {card.text}."], card.aliases)
