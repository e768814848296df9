"""Finds and imports plug-ins. A target is an absolute path, or an entry point's `module` or `module:name`."""

import hashlib
import importlib
import importlib.util
import os
import re
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

GROUP = "turnpost.rulesets"


class Unfit(Exception):
    """Why a plug-in is left out, as a clause for its host or author."""


@dataclass(frozen=True)
class Source:
    name: str  # Of its file, folder or entry point.
    target: str
    shown: str


def at(path: Path) -> Source:
    path = path.resolve() if path.name in ("", "..") else path.absolute()
    path = path.parent if path.name == "__init__.py" else path
    return Source(path.name.removesuffix(".py"), str(path), str(path))


def under(folder: Path) -> list[Source]:
    """A folder of rulesets, or just one. A folder with no Python in it may be a single file's data."""
    if folder.is_file() or (folder / "__init__.py").is_file():
        return [at(folder)]
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith(("_", ".")))
    return [at(entry) for entry in entries if _holds_code(entry)]


def _holds_code(entry: Path) -> bool:
    try:
        return any(entry.rglob("*.py")) if entry.is_dir() else entry.suffix == ".py"
    except OSError:
        return True  # Loading it will say what is wrong.


def from_packages() -> list[Source]:
    if not any(map(_may_offer_one, sys.path)):
        return []
    from importlib.metadata import entry_points

    found = [
        Source(
            point.name, point.value, f"the package {point.dist.name if point.dist else ''} ({point.value})"
        )
        for point in entry_points(group=GROUP)
    ]
    return sorted(found, key=lambda source: (source.name, source.shown))


def _may_offer_one(place: str) -> bool:
    """Several times quicker than importing `importlib.metadata` and having it read every package's files."""
    try:
        folders = [entry for entry in os.scandir(place or ".") if entry.name.endswith("-info")]
        files = (Path(folder, "entry_points.txt") for folder in folders)
        return any(file.is_file() and GROUP.encode() in file.read_bytes() for file in files)
    except FileNotFoundError:
        return False
    except OSError:
        return True  # Such as a zip file.


def home_of(target: str) -> Path | None:
    """The folder or the single file that holds its code."""
    if Path(target).is_absolute():
        return Path(target)
    spec = importlib.util.find_spec(re.split(r"[.:\s]", target)[0])
    if spec and spec.submodule_search_locations:
        return Path(next(iter(spec.submodule_search_locations)))
    return Path(spec.origin) if spec and spec.origin else None


def module_of(target: str) -> ModuleType:
    with redirect_stdout(sys.stderr):  # Standard output may be JSON for a program.
        if Path(target).is_absolute():
            return _import_path(Path(target))
        return importlib.import_module(target.partition(":")[0].strip())


def load(target: str) -> Any:
    """Whatever it offers as its ruleset."""
    module = module_of(target)
    names = "" if Path(target).is_absolute() else target.partition(":")[2].strip()
    if not names and not hasattr(module, "RULESET"):
        raise Unfit("it has no RULESET; end it with a line such as RULESET = MyGame()")
    return reduce(getattr, (names or "RULESET").split("."), module)


def _import_path(path: Path) -> ModuleType:
    """As a package with a name of its own, so that it shadows nothing and can read the files beside it."""
    name = f"turnpost_ruleset_{hashlib.blake2b(bytes(path), digest_size=6).hexdigest()}"
    if name in sys.modules:
        return sys.modules[name]
    file = path / "__init__.py" if path.is_dir() else path
    if path.is_dir() and not file.is_file():
        raise Unfit("the folder has no __init__.py, which must offer RULESET")
    spec = importlib.util.spec_from_file_location(name, file, submodule_search_locations=[str(file.parent)])
    if not spec or not spec.loader:
        raise Unfit("it is neither a folder nor a .py file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module
