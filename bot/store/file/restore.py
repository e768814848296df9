"""Puts a backup in the database's place, as a file that the bot can open."""

import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from bot.store.file.database import StoreError, back_up, only_user, read_only, schema_version

COMPANIONS = ("", "-wal", "-shm", ".lock")


def owner_for(path: Path) -> tuple[int, int] | None:
    """Whose the database must be when root works on it: its folder's owner's, unless that is root."""
    folder = path.resolve().parent.stat()
    return (folder.st_uid, folder.st_gid) if folder.st_uid and _is_root() else None


def restore(backup: Path, path: Path) -> Path | None:
    """Gives where the file that was replaced has been kept."""
    if not os.path.isfile(backup):  # noqa: PTH113 (Path's raises in a folder that may not be read.)
        raise StoreError(f"There is no backup at {backup}. Give a file that turnpost backup made.")
    path = path.resolve()
    if backup.resolve() == path:
        raise StoreError(f"{backup} is the database itself. Give a file that turnpost backup made.")
    lock = only_user(path)
    try:
        return _replace(backup, path)
    except OSError as error:
        raise StoreError(f"Could not restore {path}: {error}.") from None
    finally:
        lock.release()


def _replace(backup: Path, path: Path) -> Path | None:
    fresh = Path(f"{path}.restoring")
    owner = owner_for(path)
    if not owner and _is_root() and path.exists():
        owner = path.stat().st_uid, path.stat().st_gid
    try:
        _copy_if_sound(backup, fresh)
        if owner:
            os.chown(fresh, *owner, follow_symlinks=False)
        kept = _set_aside(path)
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)
        if owner:
            os.chown(f"{path}.lock", *owner, follow_symlinks=False)
    return kept


def _copy_if_sound(backup: Path, target: Path) -> None:
    with closing(read_only(backup)) as db:
        if not schema_version(db, backup):
            raise StoreError(f"{backup} is empty. Nothing was changed. Choose another backup.")
        try:
            sound = db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        except sqlite3.Error:
            sound = False
        if not sound:
            raise StoreError(f"{backup} is damaged. Nothing was changed. Choose another backup.")
        back_up(db, target)


def _set_aside(path: Path) -> Path | None:
    """With its log, which SQLite would otherwise apply to the restored file."""
    names = (Path(f"{path}.replaced{number}.backup") for number in count(1))
    kept = next(name for name in names if not name.exists() and not Path(f"{name}-wal").exists())
    for ending in ("-wal", ""):
        if (file := Path(f"{path}{ending}")).exists():
            file.replace(f"{kept}{ending}")
    Path(f"{path}-shm").unlink(missing_ok=True)
    return kept if kept.exists() else None


def _is_root() -> bool:
    return os.name == "posix" and os.geteuid() == 0
