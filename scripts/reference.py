"""Writes docs/commands.md from the declarations: scripts/dev scripts.reference"""

from itertools import groupby
from pathlib import Path

from bot.commands import registry
from bot.commands.framework.declaration import SAY, Command, Opt
from rules import catalog

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
OPENING = """\
# Commands

Generated from the declarations by `scripts/dev scripts.reference`. Options in brackets may be left out.
Each ruleset's actions also take `[say]`, and work as orders in `/do`.
"""


def _cell(words: str) -> str:
    return words.replace("|", "\\|").replace("<", "\\<")


def _option(opt: Opt) -> str:
    name = f"`{opt.name}`" if opt.required else f"`[{opt.name}]`"
    return f"{name} {_cell(opt.help)}" + (f" ({', '.join(opt.choices)})" if opt.choices else "")


def _section(command: Command) -> str:
    first, _, rest = command.name.partition(" ")
    return f"/{first}" if rest else "Playing"


def render() -> str:
    lines = [OPENING]
    commands = sorted(registry.commands().values(), key=lambda command: _section(command) != "Playing")
    for section, group in groupby(commands, _section):
        lines += [f"## {section}\n", "| Command | What it does | Options |", "|---|---|---|"]
        for command in group:
            opts = [opt for opt in command.opts if opt is not SAY or section[1:] not in catalog.names()]
            lines.append(f"| `/{command.name}` | {_cell(command.help)} | {'<br>'.join(map(_option, opts))} |")
        lines.append("")
    lines += ["## On a message\n", "Hold or right-click a message, and open Apps.\n"]
    lines += [f"- **{command.name}**: {command.help}\n" for command in registry.MESSAGE_COMMANDS]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
