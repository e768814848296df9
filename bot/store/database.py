"""Opens the file safely, migrates it, and runs each transaction in one trip to its thread."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from typing import TypeVar, cast

import aiosqlite
from filelock import FileLock, Timeout

from bot.workers import on_loop

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

APPLICATION_ID = 0x5475726E  # "Turn"
BUSY_SECONDS = 1.0


class StoreError(Exception):
    """The file cannot be used. The message is for the host, and says what to do."""


def migration_scripts() -> list[str]:
    scripts = sorted(
        (f for f in files("migrations").iterdir() if f.name.endswith(".sql")), key=lambda f: f.name
    )
    return [script.read_text(encoding="utf-8") for script in scripts]


class Database(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)
        self.path = path
        self._only_user = FileLock(f"{path.resolve()}.lock", thread_local=False)

    async def open(self) -> None:
        try:
            self._only_user.acquire(timeout=0)
        except Timeout:
            raise StoreError(
                f"Another Turnpost is using {self.path}. Stop it first, or use another file (TURNPOST_DB, or --db)."
            ) from None
        except OSError as error:
            raise StoreError(
                f"Cannot write beside {self.path}: {error.strerror}. Choose another place."
            ) from None
        try:
            await self
        except BaseException:
            # Or it reports to a closed loop, and buries our advice in a traceback.
            self._thread.join(BUSY_SECONDS)
            self._only_user.release()
            raise

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            self._only_user.release()

    @on_loop
    async def run(self, work: Work[T]) -> T:
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]

    async def write(self, work: Work[T]) -> T:
        def transaction(db: sqlite3.Connection) -> T:
            db.execute("BEGIN IMMEDIATE")
            try:
                result = work(db)
                db.execute("COMMIT")
            except BaseException:
                db.rollback()
                raise
            return result

        return await self.run(transaction)


def read_only(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise StoreError(f"There is no database at {path}. Set TURNPOST_DB to the bot's file.")
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def schema_version(db: sqlite3.Connection, path: Path) -> int:
    """Refuses, without writing a byte, a file that is not ours or is from a later release."""
    try:
        [(owner,)] = db.execute("PRAGMA application_id")
        [(version,)] = db.execute("PRAGMA user_version")
        [(tables,)] = db.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.Error as error:
        raise StoreError(f"Cannot read {path}: {error}. Restore a backup, or choose another file.") from None
    if owner != APPLICATION_ID and tables:
        raise StoreError(f"{path} is not a Turnpost database. Choose another file.")
    if version > len(migration_scripts()):
        raise StoreError(
            f"{path} comes from a newer release of Turnpost, and was left untouched. Upgrade Turnpost."
        )
    return int(version)


def back_up(source: sqlite3.Connection, target: Path) -> None:
    """A consistent copy that appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        with suppress(OSError):
            partial.unlink(missing_ok=True)
        raise StoreError(f"Could not write the backup {target}: {error}.") from None


def _connect(path: Path) -> sqlite3.Connection:
    try:
        if not path.exists():
            path.touch(mode=0o600)  # It holds every hand and the dice keys.
        db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot open {path}: {error}. Choose another file.") from None
    try:
        version = schema_version(db, path)
        for pragma in ("journal_mode = WAL", "synchronous = FULL"):
            db.execute(f"PRAGMA {pragma}")
        _migrate(db, path, version)
        # Only now, as a migration may rebuild a table that others name.
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException as error:
        db.close()
        if isinstance(error, sqlite3.Error):
            raise StoreError(f"Cannot prepare {path}: {error}. No game was changed.") from None
        raise
    return db


def _migrate(db: sqlite3.Connection, path: Path, version: int) -> None:
    scripts = migration_scripts()
    if 0 < version < len(scripts):
        back_up(db, path.with_name(f"{path.name}.v{version}.backup"))
    for number, script in enumerate(scripts[version:], version + 1):
        db.executescript(
            f"BEGIN IMMEDIATE; {script}; "
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
        )
