"""Adds the host's plug-ins to the catalog. One that cannot join is noted there, and stops no other."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path

from bot.plugins import blame, sources, watchdog
from bot.plugins.homes import edition_of
from bot.plugins.loaded import PLUGINS, Plugin
from bot.plugins.sources import Source, Unfit
from rules import catalog


def install_all(folder: Path | None) -> None:
    """The folder's come before those of packages, each in the order of their names."""
    failures, found = catalog.installed().failures, list[Source]()
    try:
        found += sources.under(folder) if folder else []
    except OSError as error:
        failures[str(folder)] = f"TURNPOST_RULESETS names it, but it cannot be read: {error.strerror}"
    try:
        found += sources.from_packages()
    except Exception as error:  # Any package's broken metadata can cause this.
        failures["the installed packages"] = blame.cause(error)
    install(found)


def install(found: Iterable[Source]) -> None:
    opened, known = [], {plugin.source.target for plugin in PLUGINS.values()}
    for source in (source for source in found if source.target not in known):
        try:
            opened.append(open_plugin(source))
        except Unfit as unfit:
            catalog.installed().failures[source.shown] = str(unfit)
    # So that a spare copy, such as `copy of heist.py`, never takes over the games of `heist.py`.
    for plugin in sorted(opened, key=lambda plugin: plugin.source.name != plugin.ruleset.name):
        try:
            add(plugin)
        except Unfit as unfit:
            catalog.installed().failures[plugin.source.shown] = str(unfit)


def in_use() -> list[Source]:
    return [plugin.source for plugin in PLUGINS.values()]


def install_again(found: Iterable[Source]) -> None:
    """In a child process, which has the plug-ins only if it was forked, and never their watchdog."""
    install(found)
    for plugin in PLUGINS.values():
        watchdog.watch(plugin.home)


def open_plugin(source: Source) -> Plugin:
    """Runs its code, and checks what it declares."""
    from bot.commands import admission  # It imports every command, which a start with no plug-in need not.

    home = None
    try:
        if not (home := sources.home_of(source.target)):
            raise Unfit("its entry point names a module that is not installed")
        watchdog.watch(home)
        with redirect_stdout(sys.stderr):
            admission.check_declarations(ruleset := sources.load(source.target))
        return Plugin(ruleset, source, home, edition_of(home))
    except (Exception, SystemExit) as error:
        line = blame.line_in(error, home)
        raise Unfit(
            blame.cause(error).removesuffix(".") + (line and f", at {line}") + _advice(error, home)
        ) from error


def _advice(error: BaseException, home: Path | None) -> str:
    if not isinstance(error, ModuleNotFoundError) or not home or (error.name or "").startswith("rules."):
        return ""
    if error.name in (home.name, *(entry.stem for entry in (home.iterdir() if home.is_dir() else ()))):
        return "; import its own files with a dot, as in: from .state import State"
    return "; install that library where Turnpost is installed"


def add(plugin: Plugin) -> None:
    from bot.commands import admission, registry

    name = plugin.ruleset.name
    if name in PLUGINS:
        raise Unfit(f"another ruleset is named {name}, in {PLUGINS[name].source.shown}")
    admission.check_room(name)
    PLUGINS[name] = plugin
    catalog.installed().rulesets[name] = plugin.ruleset
    catalog.installed().modules[name] = plugin.source.target
    registry.commands.cache_clear()
