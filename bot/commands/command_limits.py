"""Holds a ruleset's commands to Discord's limits. Discord refuses every command if one is past them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from bot.commands.framework.declaration import Command
from bot.render.messages import length

MOST_ENTRIES = 25  # Of a command or group, and the options of a subcommand.
MOST_CHARACTERS = 8000
LONGEST_HELP = 100
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,31}")
# An option goes by Python's spelling on its way to the rules, from which an underscore reads back as a hyphen.
_OPTION_NAME = re.compile(r"[a-z][a-z0-9-]{0,31}(?<!-)")
NAME_RULE = "1 to 32 lower-case letters, digits or hyphens"


def too_long(what: str, words: object, most: int) -> Iterator[str]:
    if not isinstance(words, str) or not words.strip():
        yield f"{what} must be some text"
    elif length(words) > most:
        yield f"{what} has {length(words)} characters, and there is room for {most}"


def past_limits(commands: Sequence[Command], group_helps: dict[str, str]) -> Iterator[str]:
    """`commands` all lie under one top-level name. `group_helps` has the help of it and of its groups."""
    for command in commands:
        yield from _in_command(command)
    names = Counter([*(command.name for command in commands), *group_helps])
    yield from (
        f"/{name} is declared twice, or as an action and a group" for name in names if names[name] > 1
    )
    for group, count in Counter(name.rpartition(" ")[0] for name in names).items():
        if group and count > MOST_ENTRIES:
            yield (
                f"/{group} has {count} entries, and Discord allows {MOST_ENTRIES}; "
                "group some actions under two-word names, such as “deck draw”"
            )
    parts = [*group_helps.items(), *((command.name, command.help) for command in commands)]
    parts += [(opt.name, opt.help) for command in commands for opt in command.opts]
    total = sum(len(str(name).rpartition(" ")[2]) + length(str(words)) for name, words in parts)
    if total > MOST_CHARACTERS:
        yield f"its commands' names and help come to {total:,} characters, and Discord allows {MOST_CHARACTERS:,}"


def _in_command(command: Command) -> Iterator[str]:
    words, shown = command.name.split(" "), f"/{command.name}"
    if len(words) > 3 or not all(map(NAME.fullmatch, words)):
        yield f"{shown} needs a name of one or two words, each {NAME_RULE}"
    yield from too_long(f"the help of {shown}", command.help, LONGEST_HELP)
    if len(command.opts) > MOST_ENTRIES:
        yield f"{shown} has {len(command.opts)} options with `say`, and Discord allows {MOST_ENTRIES}"
    names = [opt.name for opt in command.opts]
    for opt in command.opts:
        if not _OPTION_NAME.fullmatch(opt.name):
            yield f"the parameter “{opt.name}” of {shown} needs a name of {NAME_RULE}, starting with a letter"
        elif names.count(opt.name) > 1 or opt.name in ("loose", "ctx", "interaction"):
            yield f"{shown} cannot have a parameter named “{opt.name}”, as that name is taken"
        if not isinstance(opt.longest, int) or not isinstance(opt.required, bool):
            yield f"the parameter “{opt.name}” of {shown} needs a number for `longest` and a bool for `required`"
        yield from too_long(f"the help of “{opt.name}” in {shown}", opt.help, LONGEST_HELP)
