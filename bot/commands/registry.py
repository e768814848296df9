"""Every command there is, for the front ends and the reference."""

from functools import cache

from bot.commands import export, game, gm_mend, gm_table, lookups, me, play, recap, standing, talk
from bot.commands.model import Command
from rules import catalog

_MODULES = (game, export, play, talk, lookups, recap, standing, me, gm_mend, gm_table)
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
        found += [play.action_command(ruleset, action) for action in ruleset.actions]
    return {command.name: command for command in found}


def group_help(name: str) -> str:
    if name in catalog.names():
        return f"Moves in {catalog.ruleset(name).title}"
    return _GROUPS.get(name) or f"Actions: {name.rpartition(' ')[2]}"
