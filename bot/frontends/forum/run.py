"""One run of `turnpost forum`. All of it is saved, with the update that it makes, or none."""

import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from bot.documents.blocks import File
from bot.documents.status import picture_of
from bot.frontends.forum.files import Folder
from bot.frontends.forum.playing import deadlines
from bot.frontends.forum.playing.authors import Authors
from bot.frontends.forum.playing.frontend import ForumFrontend
from bot.frontends.forum.playing.place import find_place
from bot.frontends.forum.playing.session import ForumSession
from bot.frontends.forum.playing.thread import LineUp, SavedPage, forum_pages
from bot.frontends.forum.reading import marker
from bot.frontends.forum.reading.posts import Post
from bot.frontends.forum.report import Report, Update
from bot.frontends.forum.update import calls, layout
from bot.frontends.forum.update.dialects import FOR_THE_TEXT_FORM, MARKUPS
from bot.frontends.forum.update.gathering import Gatherer, label_of
from bot.frontends.typed import channel_named
from bot.referee import faults
from bot.runtime.runtime import Runtime
from bot.store.file.database import StoreError
from bot.store.forum import ForumLedger, Progress
from bot.store.loaded_game import LoadedGame
from rules.engine import Refusal, UserText

MOST_LISTED = 20


@dataclass(frozen=True)
class Job:
    pages: Sequence[SavedPage]
    database: Path
    now: float
    channel: str = "table"
    seed: int | None = None
    dialect: str = ""


@asynccontextmanager
async def opened(database: Path, now: float, seed: int | None) -> AsyncIterator[Runtime]:
    runtime = await Runtime.open(database, lambda: now, seed)
    runtime.attach(ForumFrontend())
    try:
        yield runtime
    except sqlite3.Error as error:
        raise StoreError(f"Cannot save to {database}: {error}. Mend that, and run this again.") from None
    finally:
        await runtime.close()


async def play_pages(job: Job, show: Callable[[Update], None]) -> None:
    """If `show` never returns, the next run's update begins with all that this one had to say."""
    async with opened(job.database, job.now, job.seed) as runtime:
        run = Run(job, runtime, Folder(job.database, job.channel))
        async with runtime.store.db.one_transaction():
            await run.start()
            update = await run.play()
        show(update)
        await run.ledger.note_printed()
        await runtime.referee.eraser.finish()


class Run:
    def __init__(self, job: Job, runtime: Runtime, folder: Folder) -> None:
        self._job, self._runtime, self._folder = job, runtime, folder
        self._address = channel_named(job.channel).address
        self.ledger = ForumLedger(runtime.store.db, self._address)
        self._advice: list[str] = []

    async def start(self) -> None:
        job, runtime = self._job, self._runtime
        self._progress, unprinted = await self.ledger.load()
        report = msgspec.json.decode(unprinted, type=Report) if unprinted else Report()
        self._markup = MARKUPS[job.dialect or _own_dialect(job.pages, self._progress)]
        self._gatherer = Gatherer(runtime, self._address, self._markup, self._folder, report)
        self._authors = await Authors.load(self.ledger, self._progress.authors)
        self.session = ForumSession(runtime, self._address, self._authors, self._gatherer)
        await self.session.start()
        self.place = await find_place(self.ledger, self._progress, job.pages, self.session.game)

    async def play(self) -> Update:
        found, session, report = self.place.line_up, self.session, self._gatherer.report
        known_until, counted = found.position.known_until, dict[str, str]()
        night, held, untimed = _secret_phase(session.game), list[str](), list[str]()
        for arrival in found.new:
            post = arrival.post
            # A message from after the deadline waits until the thread shows what came before it.
            if arrival.time > known_until and post.private and session.game:
                await session.pass_time(known_until)
                if deadlines.has_passed(session.game, arrival.time):
                    held.append(post.author)
                    continue
            had_ended = night and night != _secret_phase(session.game)
            report.posts.append(result := await session.play(arrival, known_until))
            counted[post.id] = post.fingerprint
            if post.private and not (post.time or result.ok) and (had_ended or session.made_defaults):
                untimed.append(post.author)
        _need_times(untimed)
        await session.pass_time(known_until)
        await session.finish()
        self._gatherer.fold_moves()
        for post in (*found.edited, *found.overtaken):
            counted[post.id] = f"{self.place.counted.get(post.id, '')} {post.fingerprint}".strip()
        self._point_out(found)
        if held:
            self._advice.append(
                f"The messages from {_listed(held)} wait for that. Give their file again too."
            )
        progress = self._progress
        progress.position, progress.authors = found.position, self._authors.to_keep()
        update = await self._update(session.game)
        await self.ledger.save(progress, counted, msgspec.json.encode(report).decode())
        return update

    def _point_out(self, found: LineUp) -> None:
        gatherer, game = self._gatherer, self.session.game
        edited = [post for post in found.edited if marker.without_updates(post.content).text.strip()]
        for name, posts in (("edited", edited), ("overtaken", found.overtaken)):
            if public := [_named(post) for post in posts if not post.private]:
                gatherer.note(name, posts=public[:MOST_LISTED], more=len(public) - MOST_LISTED)
        for post in (post for post in edited if post.private):
            gatherer.problem(post, post.author, "It was edited after it counted, and was not run again.")
        if self.place.started_late:
            gatherer.note("started_late")
        if found.gap:
            gatherer.note("gap", gap=found.gap)
            self._advice.append(f"Missing: {found.gap}. Give that together with the later pages.")
        if game and deadlines.has_passed(game, self._job.now):
            gatherer.note("deadline_waits")
            self._advice.append("A deadline has passed. Save the thread's last page again, and give it.")
        if gatherer.without_orders:
            self._advice.append(
                f"No order was found in a message from {_listed(gatherer.without_orders)}. If one was meant, "
                "write it as a command, and run this again."
            )
        if night := _secret_phase(game):
            self._advice.append(
                f"{night}: give its private messages, each with a Time, before or with the page that ends it."
            )
        if found.repeats:
            self._advice.append(
                f"In the text form, posts were passed over as having counted already: {found.repeats}. They "
                "have no Id or Time, so if one is new and only repeats earlier words, give it an Id."
            )

    async def _update(self, game: LoadedGame | None) -> Update:
        report, progress = self._gatherer.report, self._progress
        update = Update(report, advice=self._advice)
        if game and not game.unavailable:
            update.waiting, update.over = calls.waiting_names(game), game.over
            with faults.passing_over("the private part of an update"):
                # With phases, the rules tell each player their own part.
                if report.has_opening and not (game.over or game.phase):
                    for name, blocks in calls.first_hands(game).items():
                        report.tell_once(name, self._gatherer.write(blocks, game.people))
                asked = calls.private_calls(game)
                for name, blocks in (call for key, call in asked.items() if key not in progress.asked):
                    report.tell(name, self._gatherer.write(blocks, game.people))
                progress.asked = list(asked)
            update.picture = self._folder.keep(file) if (file := await self._picture(game)) else ""
        update.parts = layout.update_parts(self._markup, report, game)
        update.messages = {
            name: layout.private_message(self._markup, lines) for name, lines in report.private.items()
        }
        self._advice += [
            f"The message for {name} may be too long for the forum. If so, send it in parts."
            for name, message in update.messages.items()
            if len(message) > self._markup.longest
        ]
        update.has_news = bool(report.story or report.problems or report.seals)
        if update.has_news or update.messages:
            update.number = progress.updates = progress.updates + 1
        return update

    async def _picture(self, game: LoadedGame) -> File | None:
        with faults.passing_over("the picture of an update"):
            if picture := picture_of(game):
                return (await self._runtime.images.files([picture])).get(picture)
        return None


def _secret_phase(game: LoadedGame | None) -> str:
    """Its name, if one is on."""
    phase = game.phase if game and not (game.over or game.unavailable) else None
    return str(phase.name) if phase and phase.secret else ""


def _need_times(authors: Sequence[str]) -> None:
    """A message with no time is taken to be from now, and that must not cost anyone an order unawares."""
    if authors:
        raise Refusal(
            f"Nothing was saved. The new messages from {_listed(authors)} have no time, so they would count as "
            "sent just now, too late for their orders. Under each one's “Message from:” line, add when it was "
            "sent, as in “Time: 2026-12-25 20:00 UTC+1”. Then run this again."
        )


def _listed(names: Sequence[str]) -> str:
    return ", ".join(list(dict.fromkeys(names))[:MOST_LISTED])


def _own_dialect(pages: Sequence[SavedPage], progress: Progress) -> str:
    if of_forum := forum_pages(pages):
        return of_forum[0].page.dialect
    return progress.threads[progress.thread].split()[0] if progress.threads else FOR_THE_TEXT_FORM


def _named(post: Post) -> tuple[str, UserText]:
    return label_of(post), UserText(post.author)
