"""The types of the data files: roles, presets and each theme's words."""

from msgspec import Struct

from rules.games.mafia.keys import Chat, Result, Side
from rules.games.mafia.state import Card, MafiaGame
from rules.kit import HIDDEN, load_toml

PACKAGE = "rules.games.mafia"


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    side: Side
    icon: str
    does: str  # `{mafia}` and the like are the theme's words.
    ability: str = ""  # One of `abilities.ABILITIES`.
    survives: int = 0  # Kills, in the whole game.
    reads_as: Side | None = None  # To a Cop, where that is not the obvious.
    plain: bool = False  # A Rolecop learns only "Vanilla".
    chat: Chat | None = None
    wins: str = "with-side"  # Or "last-alive" or "eliminated".
    aliases: tuple[str, ...] = ()


class Tale(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    lines: tuple[str, ...]
    face: str = ""


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    words: dict[str, str]
    sides: dict[Side, str]
    chats: dict[Chat, str]
    roles: dict[str, str]
    epitaphs: dict[str, tuple[str, ...]]  # By role or side.
    remarks: tuple[str, ...]
    opening: Tale
    endings: dict[Result, Tale]

    def say(self, form: str) -> str:
        return form.format_map(self.words | self.roles)

    def title(self, card: Card) -> str:
        return (f"{card.shots}-shot " if card.shots else "") + self.roles[card.role]


ROLES = load_toml(PACKAGE, "data/roles.toml", dict[str, Role])
PRESETS = load_toml(PACKAGE, "data/presets.toml", dict[str, str])
THEMES = {name: load_toml(PACKAGE, f"data/theme_{name}.toml", Theme) for name in ("mafia", "werewolf")}
_UNKNOWN = Role(Side.TOWN, "❔", "")


def theme_of(g: MafiaGame) -> Theme:
    return THEMES[g.option("theme")]


def role_of(g: MafiaGame, seat: str) -> Role:
    """In a view, a role that is hidden has no ability and no chat."""
    role = g.state.players[seat].role
    return _UNKNOWN if role == HIDDEN else ROLES[role]


def known_side(g: MafiaGame, seat: str) -> Side | None:
    player = g.state.players[seat]
    if player.role != HIDDEN:
        return ROLES[player.role].side
    return Side(player.shown_side) if player.shown_side else None
