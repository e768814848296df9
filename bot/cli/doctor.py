"""Checks the settings and the database, changing nothing. Safe while the bot runs."""

import os
import shutil
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from bot.documents.health import missing_content
from bot.plugins import blame
from bot.plugins.loaded import PLUGINS
from bot.runtime.settings import Settings
from bot.store import packs
from bot.store.blobs.texts import fetch_texts
from bot.store.file.database import StoreError, migration_scripts, read_only, schema_version
from bot.store.file.restore import COMPANIONS, owner_for
from bot.store.games import fetch_file
from bot.store.heads import fetch_head
from bot.store.unavailable import Unavailable
from rules import catalog

Finding = tuple[bool, str]
LEAST_FREE_BYTES = 50_000_000


def address_problems(settings: Settings) -> Iterator[str]:
    for name, url, schemes in (
        ("DISCORD_API_URL", settings.api_url, ("http", "https")),
        ("DISCORD_GATEWAY_URL", settings.gateway_url, ("ws", "wss")),
    ):
        try:
            sound = not url or (urlsplit(url).scheme in schemes and bool(urlsplit(url).hostname))
        except ValueError:
            sound = False
        if not sound:
            yield f"{name} must start with {schemes[0]}:// or {schemes[1]}://. Leave it out to use Discord itself."


def examine(settings: Settings) -> Iterator[Finding]:
    if not settings.token:
        yield True, "DISCORD_TOKEN is not set, so only the local table will run."
    elif settings.token.count(".") != 2:
        yield True, "DISCORD_TOKEN is set, but a bot token has three parts. Is it the client secret?"
    else:
        yield True, "DISCORD_TOKEN is set."
    yield from ((False, problem) for problem in address_problems(settings))
    yield from ((False, warning) for warning in catalog.installed().warnings())
    yield from ((True, f"The ruleset {name} is from {each.source.shown}.") for name, each in PLUGINS.items())
    path = settings.database
    try:
        with closing(read_only(path)) as db:
            db.execute("BEGIN")
            version = schema_version(db, path)
            if not version:
                raise StoreError(f"{path} is empty. Start the bot once, or set TURNPOST_DB to its file.")
            yield True, f"The database is {path}."
            yield from _examine_place(path.resolve(), version)
            yield from _examine_database(db, version)
    except StoreError as error:
        yield False, str(error)
    except sqlite3.Error as error:
        yield False, f"{path} is damaged ({error}). Restore a backup."


def _examine_place(path: Path, version: int) -> Iterator[Finding]:
    # A migration needs room for a backup, a working copy and the log.
    needed = LEAST_FREE_BYTES + (3 * path.stat().st_size if version < len(migration_scripts()) else 0)
    free = shutil.disk_usage(path.parent).free
    advice = "" if free > needed else f" Make room for {needed // 1_000_000:,} MB."
    yield not advice, f"{free // 1_000_000:,} MB are free beside it.{advice}"
    owner = owner_for(path)
    for file in (path.parent, *(Path(f"{path}{ending}") for ending in COMPANIONS)):
        try:
            found = file.stat()
        except FileNotFoundError:
            continue
        if owner and found.st_uid != owner[0] and not found.st_mode & stat.S_IWOTH:
            yield False, f"The folder's owner cannot write {file}. Run: chown {owner[0]}:{owner[1]} {file}"
        elif not os.access(file, os.W_OK) or not found.st_mode & stat.S_IWUSR:
            yield False, f"{file} cannot be written. Mend its owner and mode, or run this as the bot's user."


def _examine_database(db: sqlite3.Connection, version: int) -> Iterator[Finding]:
    damage = [line for (line,) in db.execute("PRAGMA integrity_check(5)") if line != "ok"]
    damage += [
        f"a row of {row[0]} points nowhere" for row in db.execute("PRAGMA foreign_key_check").fetchmany(5)
    ]
    yield (
        not damage,
        f"The file is damaged: {'; '.join(damage)}. Restore a backup." if damage else "The file is sound.",
    )
    if version < len(migration_scripts()):
        yield True, "It is from an earlier release. The next start backs it up and migrates it."
        return
    for name, fault in blame.standing(dict(db.execute("SELECT name, value FROM meta")), time.time()).items():
        when, where = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(fault.at)), PLUGINS[name].home
        yield (
            False,
            f"The ruleset {name} faulted in play at {when} ({fault.what}). Run: turnpost ruleset check {where}",
        )
    games = [number for (number,) in db.execute("SELECT id FROM games")]
    broken = [(number, problem) for number in games if (problem := _load_problem(db, number))]
    yield from ((False, f"Game {number} {problem}") for number, problem in broken)
    yield not broken, f"{len(games) - len(broken)} of {len(games)} games load."
    [(waiting,)] = db.execute("SELECT count(*) FROM posts WHERE due")
    yield True, f"{waiting} posts wait for delivery."
    if erasures := db.execute("SELECT count(*) FROM erasures").fetchone()[0]:
        yield True, f"{erasures} erasures are not finished. The bot goes on with them as it runs."


def _load_problem(db: sqlite3.Connection, number: int) -> str | None:
    try:
        stored = fetch_head(db, number)
        assert stored
        snapshot = stored.chain.unpack()
        game = stored.unpacked(snapshot, fetch_texts(db, number, [stored.meta, snapshot.state])).load()
        if game.unavailable and game.over:
            return None
        if game.unavailable:
            raise game.unavailable
        ruleset, pack = game.ruleset, packs.still_stored(game, game.current.position.setup.pack)
        game.current.content = (
            packs.decode(ruleset, pack, fetch_file(db, packs.file_of(pack)))
            if pack
            else ruleset.builtin_content()
        )
        if game.current.started:
            game.waiting()
        if problem := missing_content(game):
            raise problem
    except packs.PackErased:
        return None
    except Unavailable as problem:
        return f"cannot be played: {problem.cause}. Put that back, or have its GM end it."
    except (Exception, SystemExit) as error:
        if plugin := blame.behind(error):
            return (
                f"does not load: the ruleset {plugin.ruleset.name} fails ({type(error).__name__}). Mend it."
            )
        # Its message could quote a secret.
        return f"does not load ({type(error).__name__}). Restore a backup."
    return None
