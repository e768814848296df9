import sqlite3
from contextlib import closing

import pytest

from bot.store import database
from bot.store.database import StoreError
from bot.store.store import Store


async def test_it_is_durable_and_private(tmp_path):
    store = await Store.open(tmp_path / "a.db")
    settings = [await store.db.execute_fetchall(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")]
    await store.close()
    assert settings == [[("wal",)], [(2,)]]
    assert (tmp_path / "a.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (
            f"PRAGMA application_id = {database.APPLICATION_ID}; PRAGMA user_version = 999; CREATE TABLE t (x)",
            "newer release",
        ),
        ("CREATE TABLE recipes (x)", "not a Turnpost database"),
        (None, "Cannot read"),
    ],
)
async def test_a_newer_foreign_or_broken_file_is_refused_untouched(tmp_path, script, reason):
    path = tmp_path / "a.db"
    if script:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)
    else:
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=reason):
        await Store.open(path)
    assert path.read_bytes() == before


async def test_a_migration_is_backed_up_first_and_applied_whole_or_not_at_all(town, monkeypatch):
    scripts, state = database.migration_scripts(), (await town.match()).snapshot.state
    await town.store.close()
    monkeypatch.setattr(
        database, "migration_scripts", lambda: [*scripts, "DELETE FROM entries; SELECT nonsense"]
    )
    with pytest.raises(StoreError, match="No game was changed"):
        await Store.open(town.path)
    monkeypatch.setattr(database, "migration_scripts", lambda: [*scripts, "CREATE TABLE later (x)"])
    await town.__aenter__()
    assert (await town.match()).snapshot.state == state
    assert await town.store.db.execute_fetchall("PRAGMA user_version") == [(len(scripts) + 1,)]
    with closing(sqlite3.connect(f"{town.path}.v{len(scripts)}.backup")) as backup:
        assert backup.execute("PRAGMA user_version").fetchall() == [(len(scripts),)]
        assert backup.execute("SELECT count(*) FROM games").fetchall() == [(1,)]
