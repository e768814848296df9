"""A game stands on `rules.kit` alone, and has no chance, clock, disk or network of its own."""

import ast
from collections.abc import Iterator
from pathlib import Path

from bot.cli.checks.faults import Fault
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
NOT_THE_GAME = ("tests", "build", "dist", "venv", "conformance.py", "conftest.py", "setup.py")


def files_of(home: Path) -> list[Path]:
    """Its own Python, with `__init__.py` first."""
    found = sorted(home.rglob("*.py"), key=lambda file: (len(file.parts), file)) if home.is_dir() else [home]
    return [
        file
        for file in found
        if not any(
            part in NOT_THE_GAME or part.startswith((".", "test_")) for part in file.relative_to(home).parts
        )
    ]


def _imported(file: Path) -> Iterator[tuple[int, str]]:
    for node in ast.walk(ast.parse(file.read_bytes(), str(file))):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((node.lineno, f"{node.module}.{alias.name}") for alias in node.names)


def wrong_imports(home: Path) -> Iterator[tuple[Fault, str]]:
    """Each with its file and line."""
    for file in files_of(home):
        for line, name in _imported(file):
            top = name.partition(".")[0]
            if top in IMPURE:
                yield Fault(f"it imports {top}: {IMPURE[top]}"), f"{file}:{line}"
            elif top in TURNPOST and not catalog.is_in_kit(name):
                yield (
                    Fault(f"it imports {name}, and only what rules.kit offers lasts between releases"),
                    f"{file}:{line}",
                )
