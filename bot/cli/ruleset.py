"""`turnpost ruleset`: for those who write a game, and the hosts who install one."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.service import settings_to_care_for
from bot.plugins.loaded import PLUGINS
from bot.runtime import plugins
from rules import catalog

app = typer.Typer(
    rich_markup_mode=None, no_args_is_help=True, help="Write, check and list other people's games."
)


@app.command()
def new(name: Annotated[str, typer.Argument(help="The game's command, and its new folder.")]) -> None:
    """Write a small working game into the folder NAME."""
    from bot.cli import starter

    print(starter.write(name, Path()))


@app.command()
def check(
    path: Annotated[Path, typer.Argument(exists=True, help="The game's folder, or its one file.")],
    games: Annotated[int, typer.Option(min=1, max=10_000, help="Whole games of each set-up and policy.")] = 5,
) -> None:
    """Play a game in many ways, and say what is wrong with it. This runs its code."""
    from bot.cli.checks.report import run_checks

    sys.exit(0 if run_checks(path, games) else 1)


@app.command("list")
def list_() -> None:
    """Show which rulesets loaded and from where, and which did not and why."""
    folder = settings_to_care_for().rulesets
    plugins.install_all(folder)
    failures, width = catalog.installed().failures, max(map(len, catalog.names()))
    for name in catalog.names():
        origin = f"from {PLUGINS[name].source.shown}" if name in PLUGINS else "built in"
        print(f"ok   {name:<{width}}  {catalog.ruleset(name).title}, {origin}")
    for place, cause in failures.items():
        print(f"FAIL {place} did not load: {cause}.")
    if not folder:
        print("TURNPOST_RULESETS is not set, so no folder was searched.")
