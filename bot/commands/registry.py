"""Every command there is, for the front ends and the reference."""

from dataclasses import replace
from functools import cache

from bot.commands.framework.declaration import Command
from bot.commands.gm import corrections, management, scene
from bot.commands.lobby import opening, seats
from bot.commands.player import export, lookups, me, presets, recap, turns
from bot.commands.voices import portrait, prose, talk
from rules import catalog
from rules.engine import AnyRuleset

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
    """Clear the cache when the catalog changes."""
    found = [_offering_every_game(command) for module in _MODULES for command in module.COMMANDS]
    for ruleset in map(catalog.ruleset, catalog.names()):
        found += commands_of(ruleset)
    return {command.name: command for command in found}


def _offering_every_game(command: Command) -> Command:
    if command is not opening.new:
        return command
    opts = [replace(opt, choices=catalog.names()) if opt.name == "ruleset" else opt for opt in command.opts]
    return replace(command, opts=opts)


def commands_of(ruleset: AnyRuleset) -> list[Command]:
    return [turns.action_command(ruleset, action) for action in ruleset.actions]


def own_names() -> set[str]:
    """The first words of the commands that belong to no ruleset."""
    return {command.name.split()[0] for module in _MODULES for command in module.COMMANDS}


def ruleset_help(ruleset: AnyRuleset) -> str:
    return f"Moves in {ruleset.title}"


def group_help(name: str) -> str:
    if name in catalog.names():
        return ruleset_help(catalog.ruleset(name))
    return _GROUPS.get(name) or f"Actions: {name.rpartition(' ')[2]}"
