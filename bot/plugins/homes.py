"""Which files are a plug-in's own. Its home is its folder or its single file."""

import hashlib
import os
import sys
from functools import lru_cache
from pathlib import Path

NOT_THE_GAME = ("tests", "build", "dist", "__pycache__", "conftest.py", "setup.py")


@lru_cache(maxsize=4096)
def is_within(filename: str, home: Path) -> bool:
    """An author's folder may also hold the environment that Turnpost runs in."""
    file, others = Path(filename), (Path(sys.prefix), Path(__file__).parents[2])
    return file.is_relative_to(home) and not any(
        file.is_relative_to(other) and other.is_relative_to(home) for other in others
    )


def own_files(home: Path, *suffixes: str) -> list[Path]:
    """The nearest first."""
    found = [] if home.is_dir() else [home]
    for folder, folders, files in os.walk(home):
        folders[:] = [
            name for name in folders if _is_own(name) and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        found += [Path(folder, name) for name in files if name.endswith(suffixes) and _is_own(name)]
    return sorted((file for file in found if file.is_file()), key=lambda file: (len(file.parts), file))


def _is_own(name: str) -> bool:
    return name not in NOT_THE_GAME and not name.startswith((".", "test_"))


def edition_of(home: Path) -> str:
    """Changes when its code, templates or TOML do."""
    stamps = [(file.name, file.stat().st_mtime_ns) for file in own_files(home, ".py", ".j2", ".toml")]
    return hashlib.blake2b(ascii(stamps).encode(), digest_size=6).hexdigest()
