"""The story's data, and the face or icon of each card. A table's own cards get one by kind or effect."""

from rules.games.dungeon.content.cards import Monster, RoomCard
from rules.games.dungeon.content.printed import Fixed
from rules.kit import Face, load_story, load_toml

XYKON, COLLAPSE = "Xykon", "The collapse"  # Names in the cast.
_SPOKEN = {  # Built-in monsters that are not simply "the" and their name.
    XYKON: XYKON,
    "Sir Reginald the Relentlessly Nice": "Sir Reginald",
    "Penny Dreadful of Collections": "Penny Dreadful",
    "Chad Valedictorian": "Chad Valedictorian",
    "Reviewer Number Two": "Reviewer Number Two",
    "The One-Star Critic": "the One-Star Critic",
    "An Extremely Smug Oak": "the Extremely Smug Oak",
}


class Board(Fixed, frozen=True):
    floors: tuple[str, ...]
    rooms: dict[str, tuple[str, str]]
    effects: dict[str, str]
    kinds: dict[str, str]


BOARD = load_toml("rules.games.dungeon", "data/board.toml", Board)
STORY = load_story(
    "rules.games.dungeon",
    *(f"data/story-{theme}.toml" for theme in ("cast", "travel", "monsters", "battle", "loot", "ending")),
)


def pictured_as(card: Monster) -> str:
    """Its name in the cast."""
    if card.name in STORY.cast:
        return card.name
    kind = next((kind for kind in card.kinds if kind in BOARD.kinds), "")
    return XYKON if card.is_xykon else BOARD.kinds[kind]


def foe_facts(name: str) -> dict[str, str]:
    """`foe` picks its own lines, and `monster` goes in a sentence. A table's own name may take no article."""
    is_built_in = name in STORY.beats["kill"].own["foe"]
    return {"foe": name, "monster": _SPOKEN.get(name, f"the {name}" if is_built_in else name)}


def monster_face(card: Monster) -> Face:
    return STORY.cast[pictured_as(card)]


def room_icon(card: RoomCard) -> str:
    return BOARD.rooms[card.name][0] if card.name in BOARD.rooms else BOARD.effects[card.effect]


def short_name(card: RoomCard) -> str:
    return BOARD.rooms[card.name][1] if card.name in BOARD.rooms else card.name


def with_article(card: RoomCard) -> str:
    """A table's own name may not take one."""
    return f"the {card.name}" if card.name in BOARD.rooms else card.name
