"""What the source alone shows: a game stands on `rules.kit`, with no chance, clock, disk or network of its own."""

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
FORM_AT = {"log": 0, "heading": 0, "aside": 0, "narrate": 0, "tell": 1, "notice": 1}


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


def _form_of(call: ast.Call) -> ast.expr | None:
    if isinstance(call.func, ast.Attribute) and isinstance(call.func.value, ast.Name):
        at = FORM_AT.get(call.func.attr) if call.func.value.id == "t" else None
    else:
        at = 0 if isinstance(call.func, ast.Name) and call.func.id == "text" else None
    return call.args[at] if at is not None and at < len(call.args) else None


def _holds_a_name(form: ast.expr | None) -> bool:
    parts = ast.walk(form) if isinstance(form, ast.JoinedStr) else ()
    return any(isinstance(part, ast.Attribute) and part.attr == "character" for part in parts)


def unescaped_names(home: Path) -> Iterator[tuple[Fault, str]]:
    """A form is trusted as markup and stored for good, so a character's name must be an argument."""
    for file in own_files(home, ".py"):
        for node in ast.walk(ast.parse(file.read_bytes(), str(file))):
            if isinstance(node, ast.Call) and _holds_a_name(_form_of(node)):
                yield (
                    Fault(
                        "an f-string puts a character's name in a form: write {}, and pass it as an argument"
                    ),
                    f"{file}:{node.lineno}",
                )
