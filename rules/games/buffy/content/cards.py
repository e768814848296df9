"""The four decks and the Artifacts."""

from typing import Any

from msgspec import convert

from rules.games.buffy.content.basics import EVIL, PACKAGE, Data
from rules.kit import Option, load_toml

WEAPON, HELP, RESEARCH, ARTIFACT = "Weapon", "Help", "Research", "Artifact"
TRAY_DECKS = (WEAPON, HELP, RESEARCH)
DECKS = (*TRAY_DECKS, EVIL)

# Cards that have a rule of their own.
GARLIC, SEWER_MAP, SIRE, INVITATION = "Garlic", "Sewer Map", "Sire a Vampire", "You Are Invited"
GEM, MOON_STONE, COSTUME = "Gem of Amarra", "Moon Stone", "Military Costume"
MARK, ARM, BOX, CHIP = "Mark of the Anointed", "The Judge's Arm", "Box of Garvok", "Power Chip"
FLAME, PULL = "The Living Flame", "Spell of Evil Summoning"


class Card(Data, frozen=True):
    name: str
    deck: str
    text: str
    count: int = 1
    article: str = ""  # Before its name in a sentence. An Artifact needs none here.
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


CARDS = {
    name: convert({"name": name, "deck": deck, **fields}, Card)
    for deck, cards in load_toml(PACKAGE, "data/cards.toml", dict[str, dict[str, dict[str, Any]]]).items()
    for name, fields in cards.items()
}
ORDINARY_ARTIFACTS = tuple(name for name, card in CARDS.items() if card.deck == ARTIFACT and not card.story)
ALL_CARDS = tuple(Option(card.name, aliases=card.aliases) for card in CARDS.values())


def full_deck(deck: str) -> list[str]:
    return [card.name for card in CARDS.values() if card.deck == deck for _ in range(card.count)]


def deck_of(card: str) -> str:
    """A concealed card in a hand can only be an Evil one."""
    return CARDS[card].deck if card in CARDS else EVIL
