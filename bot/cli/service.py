"""Finds the settings of the systemd service, which a host's shell does not have."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from bot.runtime import settings
from bot.runtime.settings import Settings
from bot.store.file.database import StoreError

UNIT = Path("/etc/systemd/system/turnpost.service")


def settings_to_care_for() -> Settings:
    """The service's if it is installed, unless TURNPOST_DB in the environment names another file."""
    if os.environ.get("TURNPOST_DB", "").strip() or not UNIT.is_file():
        return _load()
    try:
        folder, variables = _read_unit()
        shell = dict(os.environ)
        try:
            for name in shell:
                if name.startswith(("DISCORD_", "TURNPOST_")):
                    del os.environ[name]
            os.environ.update(variables)
            with chdir(folder):
                found = _load()
        finally:
            os.environ.clear()
            os.environ.update(shell)
    except PermissionError as error:
        raise StoreError(
            f"Turnpost is installed as a service, and you may not read {error.filename}. "
            "Run this with sudo, or set TURNPOST_DB to work on another file."
        ) from None
    except (OSError, ValueError) as error:
        raise StoreError(
            f"Cannot find the settings of {UNIT}: {error}. "
            "Start the service once, or set TURNPOST_DB to work on another file."
        ) from None
    print(f"Using the settings of {UNIT}. For another file, set TURNPOST_DB.", file=sys.stderr)
    return found


def _load() -> Settings:
    found = settings.load()
    return replace(found, database=found.database.absolute())


def _read_unit() -> tuple[Path, dict[str, str]]:
    """As systemd has it: a later line wins, an empty one resets, and files win over `Environment=`."""
    folder, variables, files = Path("/"), dict[str, str](), list[str]()
    for key, value in _assignments():
        if key == "WorkingDirectory":
            folder = Path(value.removeprefix("-") or "/")
        elif key == "Environment":
            pairs = (pair.partition("=")[::2] for pair in shlex.split(value))
            variables = variables | dict(pairs) if value else {}
        elif key == "EnvironmentFile":
            files = [*files, value] if value else []
    for file in files:
        if not file.startswith("-"):
            Path(file).stat()  # The service would not start without it.
        variables |= settings.read_env_file(Path(file.removeprefix("-")))
    return folder, variables


def _assignments() -> Iterator[tuple[str, str]]:
    for file in (UNIT, *sorted(UNIT.parent.glob(f"{UNIT.name}.d/*.conf"))):
        for line in file.read_text(encoding="utf-8").replace("\\\n", " ").splitlines():
            key, _, value = line.partition("=")
            yield key.strip(), value.strip()
