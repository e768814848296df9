"""Opens the file safely, migrates it, and runs each transaction in one trip to its thread."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from importlib.resources import files
from pathlib import Path
from typing import TypeVar, cast

import aiosqlite
from filelock import FileLock, Timeout

from bot.store.file import old_packs
from bot.workers import in_worker, on_loop

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

APPLICATION_ID = 0x5475726E  # "Turn"
BUSY_SECONDS = 1.0
LOG_PAGES = 1000  # SQLite's own threshold for a checkpoint.
LOG_BYTES_PER_TRIP = 16_000_000
LARGEST_BACKLOG = 32_000_000
CHECKPOINT_PASSES = 4
PAGE_BYTES = 4096
FIRST_ERASABLE_SCHEMA = 4
# On macOS a plain fsync leaves data in the drive's cache.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"


class StoreError(Exception):
    """The file cannot be used. The message is for the host, and says what to do."""


def migration_scripts() -> list[str]:
    scripts = sorted(
        (f for f in files("migrations").iterdir() if f.name.endswith(".sql")), key=lambda f: f.name
    )
    return [script.read_text(encoding="utf-8") for script in scripts]


def only_user(path: Path) -> FileLock:
    """Takes the lock that keeps every other Turnpost from writing to the file."""
    lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StoreError(
            f"Another Turnpost is using {path}. Stop it first, or use another file (TURNPOST_DB, or --db)."
        ) from None
    except OSError as error:
        raise StoreError(f"Cannot write beside {path}: {error.strerror}. Choose another place.") from None
    return lock


class Database(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)
        self.path = path
        self.log_holds_erased = False  # Then the file, too, may still have the pages as they were.
        self._log = Path(f"{path.resolve()}-wal")
        self._log_size_before = 0
        self._clearing = asyncio.Lock()
        self._in_one_transaction = False

    async def open(self) -> None:
        self._only_user = only_user(self.path)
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

        def part(db: sqlite3.Connection) -> T:
            if not db.in_transaction:  # SQLite gives the whole transaction up when the disk is full.
                raise sqlite3.OperationalError("an earlier write failed")
            db.execute("SAVEPOINT part")
            try:
                result = work(db)
            except BaseException:
                if db.in_transaction:
                    db.execute("ROLLBACK TO part")
                raise
            db.execute("RELEASE part")
            return result

        return await self.run(part if self._in_one_transaction else transaction)

    @asynccontextmanager
    async def one_transaction(self) -> AsyncIterator[None]:
        """Saves all the writes inside it, or none. After a failure the caches are wrong, so close the store."""
        await self.run(lambda db: db.execute("BEGIN IMMEDIATE"))
        self._in_one_transaction = True
        try:
            yield
            await self.run(lambda db: db.execute("COMMIT"))
        finally:
            self._in_one_transaction = False
            await self.run(sqlite3.Connection.rollback)

    @on_loop
    async def erase(self, work: Work[T]) -> T:
        """A write whose old values must not linger. Call `clear_log` after the last one."""

        def noted(db: sqlite3.Connection) -> T:
            before = db.total_changes
            result = work(db)
            if db.total_changes > before:
                if not self.log_holds_erased:
                    self.log_holds_erased, self._log_size_before = True, self._log.stat().st_size
                # Behind a reader the log grows long, and the next move's commit would have to copy it all.
                db.execute("PRAGMA wal_autocheckpoint = 0")
            return result

        return await self.write(noted)

    async def has_room_to_erase(self) -> bool:
        """Behind a reader, erasing stops before flushing its backlog would stall the disk."""
        if self._in_one_transaction:
            return True
        if self._log.stat().st_size <= LOG_PAGES * PAGE_BYTES or await self.clear_log():
            return True
        return self._log.stat().st_size - self._log_size_before < LARGEST_BACKLOG

    @on_loop
    async def clear_log(self) -> bool:
        """Whether nothing erased is left in the file or its log. A reader prevents it, and is not waited for."""
        async with self._clearing:
            may_clear = self.log_holds_erased and not self._in_one_transaction
            if may_clear and await in_worker(self._copy_log, long=True):
                while await self.run(self._shorten_log):
                    pass
            return not self.log_holds_erased

    def _copy_log(self) -> bool:
        """The long part, on a connection of its own, while moves are saved."""
        with closing(sqlite3.connect(f"{self._log.as_uri().removesuffix('-wal')}?mode=rw", uri=True)) as db:
            db.executescript(DURABLE)
            # One that a move overtakes leaves its flush to the next, which must not be on the moves' thread.
            for _ in range(CHECKPOINT_PASSES):
                [(_, pages, copied)] = db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        return bool(pages - copied < LOG_PAGES)

    def _shorten_log(self, db: sqlite3.Connection) -> bool:
        """Cuts a long log in steps, as a file system is slow to free it. Says whether to take another."""
        size = self._log.stat().st_size
        is_long = size > LOG_BYTES_PER_TRIP
        db.execute("PRAGMA busy_timeout = 0")
        try:
            [(busy, _, _)] = db.execute(f"PRAGMA wal_checkpoint({'RESTART' if is_long else 'TRUNCATE'})")
            if is_long and not busy:
                # The limit takes effect at the next write, and this one changes nothing.
                db.execute(f"PRAGMA journal_size_limit = {size - LOG_BYTES_PER_TRIP}")
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            elif not busy:
                self.log_holds_erased = False
                db.execute(f"PRAGMA wal_autocheckpoint = {LOG_PAGES}")
        finally:
            db.executescript(
                f"PRAGMA journal_size_limit = -1; PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f};"
            )
        return self.log_holds_erased and self._log.stat().st_size < size


def read_only(path: Path) -> sqlite3.Connection:
    try:
        if path.is_file():
            return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    except (sqlite3.Error, OSError):
        raise StoreError(f"You may not read {path}. Run this as its owner, or with sudo.") from None
    raise StoreError(f"There is no database at {path}. Start the bot once, or set TURNPOST_DB to its file.")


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
            copy.execute("PRAGMA journal_mode = DELETE")  # So that reading it makes no files beside it.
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
        db.execute(f"PRAGMA page_size = {PAGE_BYTES}")  # The padding of erasable rows counts on it.
        if db.execute("PRAGMA journal_mode = WAL").fetchone() != ("wal",):
            raise StoreError(f"SQLite cannot keep a write-ahead log beside {path}. Put it on a local disk.")
        db.executescript(f"{DURABLE} PRAGMA secure_delete = ON;")
        _migrate(db, path, version)
        # Only now: a migration may rebuild a table that others name, and may need more room than memory has.
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;")
    except BaseException as error:
        db.close()
        if isinstance(error, sqlite3.Error):
            raise StoreError(f"Cannot prepare {path}: {error}. No game was changed.") from None
        raise
    return db


def _migrate(db: sqlite3.Connection, path: Path, version: int) -> None:
    scripts = migration_scripts()
    is_upgrade = 0 < version < len(scripts)
    if is_upgrade:
        back_up(db, path.with_name(f"{path.name}.v{version}.backup"))
    if 0 < version < FIRST_ERASABLE_SCHEMA:
        _rebuild(db, path)
    for number, script in enumerate(scripts[version:], version + 1):
        [(dangling,)] = db.execute("SELECT count(*) FROM pragma_foreign_key_check")
        db.executescript(f"BEGIN IMMEDIATE; {script};")
        if number == FIRST_ERASABLE_SCHEMA:
            old_packs.record_senders(db)
        if db.execute("SELECT count(*) FROM pragma_foreign_key_check").fetchone()[0] > dangling:
            raise sqlite3.IntegrityError(f"migration {number} would leave rows that point nowhere")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {number}")
        db.execute("COMMIT")
    if is_upgrade:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # Only to give the space back.


def _rebuild(db: sqlite3.Connection, path: Path) -> None:
    """Earlier releases left old values in free space. SQLite's working copy stays on the database's disk."""
    [(folder,)] = db.execute("SELECT quote(?)", (str(path.resolve().parent),))
    db.execute(f"PRAGMA temp_store_directory = {folder}")
    try:
        db.execute("VACUUM")
    finally:
        db.execute("PRAGMA temp_store_directory = ''")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
