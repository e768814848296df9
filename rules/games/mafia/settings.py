"""The options of `/game new`."""

from rules.games.mafia.content import THEMES
from rules.games.mafia.rules import role_list
from rules.kit import GameOption, Option, find

_FLIPS = (
    Option("role"),
    Option("side", aliases=("alignment",)),
    Option("none", aliases=("nothing", "off", "no")),
)

OPTIONS = (
    GameOption(
        "roles",
        "The roles, as in Cop + Doctor + Goon x2. The rest are Townies",
        (role_list.PRESET, "Cop + Doctor + Goon x2"),
        read=role_list.read_option,
        private=True,
    ),
    GameOption("setup", "Publish the list of roles, or keep it to a GM with no seat", ("open", "closed")),
    GameOption("deal", "Shuffle the roles, or give them out in joining order", ("shuffled", "listed")),
    GameOption("theme", "The words and the story. The rules are the same", tuple(THEMES)),
    GameOption(
        "deadline", "At the deadline the leader goes, or nobody without a majority", ("plurality", "majority")
    ),
    GameOption(
        "flip",
        "What a death shows: the role, the side alone, or nothing",
        [flip.value for flip in _FLIPS],
        read=lambda typed: find(typed, _FLIPS, "value of flip"),
    ),
    GameOption("whispers", "Whether the living may whisper to each other"),
)
