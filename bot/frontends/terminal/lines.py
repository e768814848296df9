"""Reads `NAME: /command option:value ...`."""

import re
from pathlib import Path
from typing import Any

from bot.commands.framework.declaration import Command
from bot.commands.framework.request import Upload
from bot.frontends import typed
from rules.engine import Refusal
from rules.engine.names import quote

_SPEAKER = re.compile(r'\s*(?:"((?:[^"\\]|\\.)+)"|([^\s"/:][^":]*?))\s*:\s*')


def split_speaker(line: str) -> tuple[str | None, str]:
    found = _SPEAKER.match(line)
    if not found:
        return None, line.strip()
    return re.sub(r'\\(["\\])', r"\1", found[1]) if found[1] else found[2], line[found.end() :].strip()


def read_command(line: str) -> tuple[Command, dict[str, Any]]:
    return typed.read_command(line, _upload)


def _upload(given: str) -> Upload:
    if re.match(r"https?://", given, re.IGNORECASE):
        raise Refusal("Turnpost opens no links. Save the file, and give its path.")
    path = Path(given)

    async def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise Refusal(f"Cannot read {path}: {error.strerror}.") from None

    try:
        path = path.expanduser()
        if path.is_file():
            return Upload(path.name, path.stat().st_size, read)
    except (OSError, ValueError, RuntimeError):
        pass
    raise Refusal(f"There is no file {quote(str(path))}. Give its path from the folder that you are in.")
