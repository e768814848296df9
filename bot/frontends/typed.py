"""Reads a typed `/command option:value ...`, for the local table and for forums.

The two share their people and channels, so that a GM can reach a forum's game from the terminal.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from bot.commands import registry
from bot.commands.framework.declaration import Command, Opt
from bot.commands.framework.request import Upload
from bot.protocol import Account, make_address
from bot.render.escape import clean
from rules.engine import Refusal
from rules.engine.legal import YES_NO
from rules.engine.names import find, quote
from rules.engine.orders import split_named

LOCAL = "local"
LONGEST_LINE = 12_000
LONGEST_NAME = 32
_WORD = re.compile(r'\s*(?:"([^"]*)"|(\S+))')


def person_named(name: str) -> Account:
    return Account(make_address(LOCAL, name.casefold()), name)


def channel_named(name: str) -> Account:
    return Account(make_address(LOCAL, name), name)


def read_people(typed: str) -> Sequence[Account]:
    names = (name.strip('@" ,') for name in re.split(r"(?=@)" if "@" in typed else r"[\s,]+", typed))
    return list({person.address: person for person in map(person_named, filter(None, names))}.values())


def account(name: str) -> Account:
    name = clean(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A name holds 1 to {LONGEST_NAME} characters, as in Discord.")
    return person_named(name)


def find_command(typed: str) -> tuple[Command, str]:
    if not typed.startswith("/"):
        raise Refusal("A line reads NAME: /command option:value, such as ann: /help")
    commands, path, rest = registry.commands(), "", typed[1:]
    while path.strip() not in commands:
        word, _, rest = rest.strip().replace("\t", " ").partition(" ")
        if path + word in commands:
            return commands[path + word], rest
        choices = dict.fromkeys(name[len(path) :].split()[0] for name in commands if name.startswith(path))
        if not word:
            raise Refusal(
                f"After /{path}comes one of: {', '.join(choices)}." if path else "/help lists the commands."
            )
        path += find(word, choices, f"command of /{path.strip()}" if path else "command") + " "
    return commands[path.strip()], rest


def read_command(typed: str, open_file: Callable[[str], Upload]) -> tuple[Command, dict[str, Any]]:
    if len(typed) > LONGEST_LINE:
        raise Refusal(f"A line holds at most {LONGEST_LINE:,} characters.")
    command, rest = find_command(typed)
    loose, named = split_named(rest, [opt.name for opt in command.opts])
    stray = re.match(r"([a-z_-]+):\S", loose)
    free_text = next((opt.rest and opt.longest > 200 for opt in command.opts if opt.name not in named), False)
    if stray and (command.reads_loose_words or not free_text):
        options = ", ".join(opt.name for opt in command.opts) or "none"
        raise Refusal(f"/{command.name} has no option {quote(stray[1])}. Its options: {options}.")
    args: dict[str, Any] = {}
    if command.reads_loose_words:
        if (first := command.opts[0]).kind == "file" and first.name not in named:
            named[first.name], loose = loose, ""
        args["loose"] = loose.replace("\\n", "\n")
    else:
        named |= _share(command, [opt for opt in command.opts if opt.name not in named], loose)
    return command, args | {
        opt.name: _value(opt, named[opt.name], open_file) for opt in command.opts if named.get(opt.name)
    }


def _share(command: Command, opts: list[Opt], loose: str) -> dict[str, str]:
    """Unnamed words go to the options in order. A flag's own name, at the end, sets it."""
    given = {}
    for flag in (opt for opt in reversed(opts) if opt.kind == "flag"):
        if loose.casefold().split()[-1:] == [flag.name]:
            given[flag.name], loose = "yes", loose[: -len(flag.name)].strip()
    for opt in (opt for opt in opts if opt.name not in given):
        if not (word := _WORD.match(loose)):
            break
        whole = opt.rest or opt.kind == "file"
        given[opt.name], loose = (
            (loose.strip(), "") if whole else (word[1] or word[2] or "", loose[word.end() :])
        )
    if loose.strip():
        raise Refusal(
            f"/{command.name} does not know what to do with {quote(loose.strip())}. Name each option."
        )
    return given


def _value(opt: Opt, typed: str, open_file: Callable[[str], Upload]) -> Any:
    unquoted = (
        typed[1:-1] if len(typed) > 1 and typed[0] == typed[-1] == '"' and typed.count('"') == 2 else typed
    )
    match opt.kind:
        case "flag":
            return find(typed, YES_NO, f"value of {opt.name}") == "yes"
        case "number":
            if not re.fullmatch(r"[+-]?[0-9]{1,12}", typed):
                raise Refusal(f"{opt.name} takes a whole number, not {quote(typed)}.")
            return int(typed)
        case "user":
            return account(unquoted.removeprefix("@").strip('"'))
        case "channel":
            return channel_named(unquoted.removeprefix("#"))
        case "file":
            return open_file(unquoted)
    # Speech keeps its quotation marks. A line has no other way to hold a line break.
    return (typed if opt.longest > 200 else unquoted).replace("\\n", "\n")
