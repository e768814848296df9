"""A forum's game, stopped between runs, with the files that it has read. Its fixtures are in `forum`."""

import gzip
import json
import tempfile
from contextlib import suppress
from pathlib import Path

from bot.frontends.forum.run import play_pages
from bot.store.file.database import migration_scripts
from tests.support.forum_thread import Thread

FOLDER = Path(__file__).parent / "forum"
PLAYERS = ("ann", "bo", "cy", "di", "ed")


def forum_stem():
    return f"schema{len(migration_scripts())}"


def _lose(update):
    raise InterruptedError


async def save_forum_game(folder=FOLDER):
    """A Mafia day, in which the last run was killed before it printed. It never overwrites a fixture."""
    if (database := folder / f"{forum_stem()}.db.gz").exists():
        return
    with tempfile.TemporaryDirectory() as scratch:
        thread = Thread(Path(scratch), per_page=5)
        await thread.play(
            "gm: /game new ruleset:mafia options:roles=Goon, deal=listed",
            *(f"{name}: /game join" for name in PLAYERS),
            "gm: /game start",
            "bo: Too [i]quiet[/i].\n[b]Vote: ann[/b]",
        )
        inbox = thread.file(
            "Message from: ann\n/mafia team Alone again.\n\nMessage from: cy\nId: 7\n/sheet\n"
        )
        await thread.run(inbox)
        thread.post("cy: [b]Vote: ann[/b]")
        files = [*thread.save(), inbox]
        with suppress(InterruptedError):
            await play_pages(thread.job(files), _lose)
        facts = {"time": thread.time, "files": [path.read_text(encoding="utf-8") for path in files]}
        thread.post("di: [b]Vote: ann[/b]")
        facts["next"] = thread.save(2)[0].read_text(encoding="utf-8")
        folder.mkdir(exist_ok=True)
        database.write_bytes(gzip.compress(thread.database.read_bytes(), mtime=0))
    (folder / f"{forum_stem()}.json.gz").write_bytes(gzip.compress(json.dumps(facts).encode(), mtime=0))


def open_forum_game(database, folder):
    """A thread on a copy of the fixture, the files that it has read, and its last page with one more vote."""
    facts = json.loads(gzip.decompress(Path(str(database).replace(".db.gz", ".json.gz")).read_bytes()))
    thread = Thread(folder)
    thread.database.write_bytes(gzip.decompress(database.read_bytes()))
    thread.time = facts["time"] + 3600
    return thread, [thread.file(text) for text in facts["files"]], thread.file(facts["next"])
