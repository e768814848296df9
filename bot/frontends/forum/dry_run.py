"""Shows how each post would be read. It works on a copy, with other dice, and plays no move."""

import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from bot.frontends.forum import commands
from bot.frontends.forum.files import Folder
from bot.frontends.forum.playing.session import ForumSession
from bot.frontends.forum.playing.thread import Arrival
from bot.frontends.forum.report import PostResult, Report, Update
from bot.frontends.forum.run import Job, Run, opened
from bot.frontends.forum.update.calls import waiting_names
from bot.frontends.forum.update.gathering import label_of
from bot.store.file.database import back_up, read_only, schema_version
from rules.engine import Refusal
from rules.engine.chance import Counters

# They decide which game's orders, and whose names, the later posts are read for.
SETTING_UP = ("game new", "game join", "game add-bot", "game leave", "game start", "game end")
OTHER_SEED = -1


async def read_pages(job: Job) -> Update:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "copy.db"
        if job.database.exists():
            _copy(job.database, copy)
        seed = OTHER_SEED - (job.seed == OTHER_SEED)
        async with opened(copy, job.now, seed) as runtime, runtime.store.db.one_transaction():
            run = Run(job, runtime, Folder(copy, job.channel))
            await run.start()
            update, found = Update(Report()), run.place.line_up
            if game := run.session.game:
                update.waiting, update.over = waiting_names(game), game.over
                game.meta.counters = Counters("dry run")
                await runtime.store.games.save_meta(game)
            update.report.posts = [await _read(run.session, each) for each in (*found.new, *found.beyond_gap)]
    for result in update.report.posts[len(found.new) :]:
        result.remarks.append("It waits beyond the gap.")
    update.advice += [f"There is a gap. Missing: {found.gap}."] if found.gap else []
    for why, posts in (
        ("Edited after it counted", found.edited),
        ("Seen too late to count", found.overtaken),
    ):
        update.advice += [f"{why}: {label_of(post)} ({post.author})." for post in posts]
    return update


def _copy(database: Path, copy: Path) -> None:
    """Opening a file that has no log would leave one beside it."""
    has_log = Path(f"{database.resolve()}-wal").exists()
    if not has_log:
        with suppress(OSError):  # Then `read_only` says what is wrong.
            shutil.copyfile(database, copy)
    with closing(read_only(copy if copy.exists() else database)) as source:
        schema_version(source, database)
        if not copy.exists():
            back_up(source, copy)


async def _read(session: ForumSession, arrival: Arrival) -> PostResult:
    post, (account, _, reading) = arrival.post, await session.read(arrival)
    result = PostResult(
        post.id, post.author, list(reading.commands), True, reading.words, list(reading.notes)
    )
    result.remarks += ["It holds an update, which is never read."] * reading.has_update
    result.remarks += ["It is a private message."] * post.private
    async for line in session.each_command(arrival, result):
        try:
            command, args = commands.read(line)
        except Refusal as refusal:
            result.ok = False
            result.remarks.append(str(refusal))
        else:
            if command.name in SETTING_UP:
                await session.dispatch(account, command, args)
    return result
