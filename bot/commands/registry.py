"""Every command there is, for the front ends and the reference."""

from functools import cache

from bot.commands.framework.declaration import Command
from bot.commands.gm import corrections, management, scene
from bot.commands.lobby import opening, seats
from bot.commands.player import export, lookups, me, presets, recap, turns
from bot.commands.voices import portrait, prose, talk
from rules import catalog

_MODULES = (
    opening,
    seats,
    export,
    turns,
    talk,
    portrait,
    lookups,
    recap,
    presets,
    me,
    corrections,
    management,
    scene,
)
MESSAGE_COMMANDS = prose.MESSAGE_COMMANDS  # Given on a message, where a front end has those.
_GROUPS = {
    "game": "Open, join, start, end or export a game",
    "orders": "Private standing orders",
    "me": "Your games and settings",
    "gm": "The GM's desk",
}


@cache
def commands() -> dict[str, Command]:
    found: list[Command] = [command for module in _MODULES for command in module.COMMANDS]
    for ruleset in map(catalog.ruleset, catalog.names()):
        found += [turns.action_command(ruleset, action) for action in ruleset.actions]
    return {command.name: command for command in found}


def group_help(name: str) -> str:
    if name in catalog.names():
        return f"Moves in {catalog.ruleset(name).title}"
    return _GROUPS.get(name) or f"Actions: {name.rpartition(' ')[2]}"
