"""A game stands on `rules.kit` alone, and has no chance, clock, disk or network of its own."""

import ast
from collections.abc import Iterator
from pathlib import Path

from bot.cli.checks.faults import Fault
from bot.plugins.homes import own_files
from rules import catalog

TURNPOST = ("bot", "rules", "templates", "migrations")
IMPURE = {
    **dict.fromkeys(("random", "secrets", "uuid"), "take chance from `t.roll`, `t.shuffle` and `t.pick`"),
    **dict.fromkeys(("time", "datetime"), "rules have no clock, since an override replays old moves"),
    **dict.fromkeys(("os", "pathlib", "sqlite3", "shutil"), "read data with `load_toml` or `data_bytes`"),
    **dict.fromkeys(
        ("asyncio", "socket", "subprocess", "threading", "urllib", "http", "aiohttp", "discord"),
        "rules only change the state that they are given",
    ),
}


def _imported(file: Path) -> Iterator[tuple[int, str]]:
    for node in ast.walk(ast.parse(file.read_bytes(), str(file))):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((node.lineno, f"{node.module}.{alias.name}") for alias in node.names)


def wrong_imports(home: Path) -> Iterator[tuple[Fault, str]]:
    """Each with its file and line."""
    for file in (file for file in own_files(home, ".py") if file.name != "conformance.py"):
        for line, name in _imported(file):
            top = name.partition(".")[0]
            if top in IMPURE:
                yield Fault(f"it imports {top}: {IMPURE[top]}"), f"{file}:{line}"
            elif top in TURNPOST and not catalog.is_in_kit(name):
                yield (
                    Fault(f"it imports {name}, and only what rules.kit offers lasts between releases"),
                    f"{file}:{line}",
                )
