"""`turnpost forum`."""

import asyncio
import time
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.runtime import settings


class Dialect(StrEnum):
    xenforo = "xenforo"
    vbulletin = "vbulletin"
    phpbb = "phpbb"
    discourse = "discourse"


def forum(
    pages: Annotated[
        list[Path], typer.Argument(metavar="PAGE...", help="Saved pages, or files in the text form.")
    ],
    db: Annotated[
        Path | None, typer.Option(help="The database. Default: TURNPOST_DB, or turnpost.db.")
    ] = None,
    channel: Annotated[str, typer.Option(help="Each thread needs its own.")] = "table",
    seed: Annotated[int | None, typer.Option(help="Makes the same posts give the same game.")] = None,
    dialect: Annotated[Dialect | None, typer.Option(help="The markup. Default: the page's own.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how each post is read, and change nothing.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play a web forum's saved thread, and print one reply to paste."""
    from bot.frontends.forum import output
    from bot.frontends.forum.dry_run import read_pages
    from bot.frontends.forum.files import Folder
    from bot.frontends.forum.playing.thread import open_page
    from bot.frontends.forum.run import Job, play_pages

    now, database = time.time(), db or settings.load().database
    saved = [open_page(path, now) for path in pages]
    job = Job(saved, database, now, channel.removeprefix("#"), seed, dialect.value if dialect else "")
    if dry_run:
        output.show_reading(asyncio.run(read_pages(job)), in_json=as_json)
    else:
        asyncio.run(
            play_pages(job, partial(output.show, folder=Folder(database, job.channel), in_json=as_json))
        )
