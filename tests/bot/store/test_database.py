import sqlite3
from contextlib import closing

import pytest

from bot.store.file import database
from bot.store.file.database import StoreError
from bot.store.store import Store


async def test_it_is_durable_and_private(tmp_path):
    store = await Store.open(tmp_path / "a.db")
    names = ("journal_mode", "synchronous", "fullfsync", "secure_delete", "foreign_keys")
    settings = [await store.db.execute_fetchall(f"PRAGMA {name}") for name in names]
    await store.close()
    assert settings == [[("wal",)], [(2,)], [(1,)], [(1,)], [(1,)]]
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
    scripts, state = database.migration_scripts(), (await town.game()).snapshot.state
    await town.store.close()
    monkeypatch.setattr(
        database, "migration_scripts", lambda: [*scripts, "DELETE FROM entries; SELECT nonsense"]
    )
    with pytest.raises(StoreError, match="No game was changed"):
        await Store.open(town.path)
    monkeypatch.setattr(database, "migration_scripts", lambda: [*scripts, "CREATE TABLE later (x)"])
    await town.__aenter__()
    assert (await town.game()).snapshot.state == state
    assert await town.store.db.execute_fetchall("PRAGMA user_version") == [(len(scripts) + 1,)]
    with closing(sqlite3.connect(f"{town.path}.v{len(scripts)}.backup")) as backup:
        assert backup.execute("PRAGMA user_version").fetchall() == [(len(scripts),)]
        assert backup.execute("SELECT count(*) FROM games").fetchall() == [(1,)]


async def test_schema_1_channels_links_accounts_and_queues_become_addresses(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db")) as db:
        db.executescript(f"""{database.migration_scripts()[0]};
            PRAGMA application_id = {database.APPLICATION_ID}; PRAGMA user_version = 1;
            INSERT INTO games (id, channel, server, desk)
            VALUES (1, '10', '8', ''), (2, '10', '8', ''), (3, 'local:table', '', '');
            INSERT INTO links VALUES ('11', 2);
            INSERT INTO people VALUES (1, '77', 'ann', '{{}}'), (2, 'local:bo', 'bo', '{{}}'), (3, NULL, '', '{{}}');
            INSERT INTO posts (game, lane, last_entry, entries, body)
            VALUES (2, '10', 0, '[]', ''), (2, 'dm:1', 0, '[]', ''), (3, 'local:table', 0, '[]', '');""")
    store = await Store.open(tmp_path / "a.db")
    queries = (
        "SELECT game, role, address FROM addresses ORDER BY game, role",
        "SELECT account FROM people ORDER BY id",
        "SELECT lane FROM posts ORDER BY id",
        "PRAGMA foreign_key_check",
    )
    addresses, accounts, queues, dangling = [await store.db.execute_fetchall(query) for query in queries]
    await store.close()
    assert addresses == [
        (1, "main", "discord:10"),
        (2, "main", "discord:10"),
        (2, "side", "discord:11"),
        (3, "main", "local:table"),
    ]
    assert accounts == [("discord:77",), ("local:bo",), (None,)]
    assert queues == [("discord:10",), ("discord:dm:1",), ("local:table",)]
    assert dangling == []


async def test_an_older_file_is_rebuilt_once_so_that_its_free_space_holds_nothing(tmp_path):
    path = tmp_path / "a.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"""PRAGMA secure_delete = OFF; {database.migration_scripts()[0]};
            PRAGMA application_id = {database.APPLICATION_ID}; PRAGMA user_version = 1;
            INSERT INTO files VALUES ('', 1, '{"zorblax" * 100_000}'); DELETE FROM files;""")
    assert b"zorblax" in path.read_bytes()
    await (await Store.open(path)).close()
    assert b"zorblax" not in path.read_bytes()


async def test_a_migration_that_would_orphan_rows_is_refused(town, monkeypatch):
    scripts = database.migration_scripts()
    await town.store.close()
    monkeypatch.setattr(database, "migration_scripts", lambda: [*scripts, "DELETE FROM games"])
    with pytest.raises(StoreError, match="point nowhere"):
        await Store.open(town.path)
    monkeypatch.undo()
    await town.__aenter__()
    assert await town.game()


async def test_a_place_that_cannot_keep_a_write_ahead_log_is_refused(tmp_path, monkeypatch):
    connect = sqlite3.connect
    # Without locks there is no shared memory, as on some network shares.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **how: connect(f"file:{path}?nolock=1", uri=True, **how)
    )
    with pytest.raises(StoreError, match="local disk"):
        await Store.open(tmp_path / "a.db")
