"""A forum's thread, its saved pages and a clock that the test moves."""

import os
from datetime import UTC, datetime
from types import SimpleNamespace

from bot.frontends.forum import output
from bot.frontends.forum.dry_run import read_pages
from bot.frontends.forum.playing.thread import open_page
from bot.frontends.forum.run import Job, opened, play_pages
from tests.support import blank_database
from tests.support.forum_pages import Posted, page
from tests.support.room import MONDAY

DUNGEON = ("ann: /game new ruleset:dungeon", "bo: /game join Haley", "ann: /game join Belkar\n/game start")


class Thread:
    def __init__(self, folder, form="xenforo", per_page=20):
        self.folder, self.form, self.per_page = folder, form, per_page
        self.folder.mkdir(exist_ok=True)
        self.database = folder / "games.db"
        self.time, self.posts, self.files = float(MONDAY), [], 0

    def post(self, *posts):
        """Each is `NAME: text`, a minute after the one before."""
        for author, text in (each.split(": ", 1) for each in posts):
            self.time += 60
            self.posts.append(Posted(author, text, datetime.fromtimestamp(self.time, UTC)))

    def bold(self, text):
        return f"**{text}**" if self.form in ("discourse", "text") else f"[b]{text}[/b]"

    def save(self, *numbers, **options):
        """Those pages, or all, as they are now."""
        numbers = numbers or range(1, -(-len(self.posts) // self.per_page) + 1)
        return [
            self.file(page(self.form, self.posts, at, per_page=self.per_page, **options)) for at in numbers
        ]

    def file(self, text):
        self.files += 1
        (path := self.folder / f"page-{self.files}").write_text(text, encoding="utf-8")
        os.utime(path, (self.time, self.time))
        return path

    def messages(self, *messages):
        """A file of private messages, each `NAME: text`."""
        parts = (each.split(": ", 1) for each in messages)
        return self.file(
            "".join(
                f"Message from: {who}\nId: {self.files}-{at}\n{text}\n\n"
                for at, (who, text) in enumerate(parts)
            )
        )

    def job(self, paths, dialect=""):
        pages = [open_page(path, self.time) for path in paths or self.save()]
        return Job(pages, self.database, self.time, seed=1, dialect=dialect)

    async def run(self, *paths, dialect=""):
        """The JSON of a run on those files, or on the whole thread."""
        blank_database.create_if_missing(self.database)
        shown = []
        await play_pages(self.job(paths, dialect), shown.append)
        [self.update] = shown
        return SimpleNamespace(**output.as_json(self.update))

    async def play(self, *posts):
        self.post(*posts)
        return await self.run()

    async def dry_run(self, *paths):
        return SimpleNamespace(**output.as_json(await read_pages(self.job(paths))))

    async def game(self):
        async with opened(self.database, self.time, 1) as runtime:
            return await runtime.referee.load_at("local:table")
