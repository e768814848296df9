"""The folder beside the database that holds pictures, exports and past updates."""

import hashlib
import re
from pathlib import Path

from bot.documents.blocks import File
from rules.engine import Refusal


class Folder:
    def __init__(self, database: Path, channel: str) -> None:
        self._path = database.resolve().parent / "turnpost-files"
        self._prefix = re.sub(r"[^\w-]", "_", channel)[:40]

    def keep(self, file: File, *, private: bool = False) -> str:
        """Its name follows its contents, so a second run adds no copy."""
        digest = hashlib.sha256(file.data).hexdigest()[:8]
        return str(self._write(f"{'private-' * private}{digest}-{Path(file.name).name}", file.data))

    def keep_update(self, number: int, printed: str) -> Path:
        return self._write(f"update-{number}.txt", printed.encode(errors="replace"))

    def latest_update(self) -> Path | None:
        found = self._path.glob(f"{self._prefix}-update-*.txt")
        return max(found, key=lambda path: (len(path.name), path.name), default=None)

    def _write(self, name: str, data: bytes) -> Path:
        path = self._path / f"{self._prefix}-{name}"
        try:
            self._path.mkdir(exist_ok=True)
            path.touch(mode=0o600)  # Some hold secrets.
            path.write_bytes(data)
        except OSError as error:
            raise Refusal(f"Cannot write {path}: {error.strerror}. Mend that, and run this again.") from None
        return path
