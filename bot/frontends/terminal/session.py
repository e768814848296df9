"""Runs lines at one local channel, and gathers all that each one caused."""

from collections.abc import Awaitable, Mapping, Sequence
from functools import partial
from pathlib import Path

from bot.commands.dispatch import Outcome
from bot.commands.framework.reply import Reply, refused
from bot.commands.framework.request import Caller
from bot.documents.blocks import Board, Document, File, Paragraph, StoredImage
from bot.documents.post import post_document, read_highlights, replaced_mark
from bot.documents.status import picture_of, status_document
from bot.documents.story import story_lines
from bot.frontends.terminal import lines
from bot.frontends.terminal.frontend import TerminalFrontend
from bot.frontends.terminal.result import Result
from bot.frontends.typed import account, channel_named
from bot.referee import faults, posting
from bot.runtime.runtime import Runtime
from bot.store.loaded_game import LoadedGame
from bot.store.posts.outbox import OutboxItem
from rules.engine import Refusal

NOBODY = "?"
BATCH = 50


class TerminalSession:
    def __init__(self, runtime: Runtime, channel: str, style: str, folder: Path) -> None:
        runtime.attach(TerminalFrontend())
        self.runtime = runtime
        self.dispatcher = runtime.dispatcher
        self.address = channel_named(channel).address
        self.style = style
        self.folder = folder
        self.speaker: str | None = None

    def caller(self, name: str) -> Caller:
        person = account(name)
        return Caller(person.address, person.name, self.address, is_host=True)

    async def game(self) -> LoadedGame | None:
        return await self.runtime.referee.load_at(self.address)

    async def run(self, line: str) -> Result:
        name, rest = lines.split_speaker(line)
        self.speaker = name = name or self.speaker
        try:
            if not name:
                raise Refusal("Start the line with who is speaking, such as ann: /help")
            caller, (command, args) = self.caller(name), lines.read_command(rest)
        except Refusal as refusal:
            return await self._gather(name or NOBODY, Outcome(refused(refusal), []))
        return await self._serve(caller.name, self.dispatcher.run(caller, command, args))

    async def tap(
        self, token: str, values: Sequence[str] = (), fields: Mapping[str, str] | None = None
    ) -> Result:
        caller = self.caller(self.speaker or NOBODY)
        return await self._serve(caller.name, self.dispatcher.tap(caller, token, values, fields))

    async def tick(self) -> Result:
        return await self._gather(NOBODY, Outcome(Reply(), await self.runtime.serve_timers(self.address)))

    async def _serve(self, name: str, work: Awaitable[Outcome]) -> Result:
        woken = await self.runtime.serve_timers(self.address)
        outcome = await work
        return await self._gather(name, Outcome(outcome.reply, woken + outcome.saved))

    async def _gather(self, name: str, outcome: Outcome) -> Result:
        reply = outcome.reply
        result = Result(reply, rolls=list(reply.rolls))
        if reply.form:
            reply.adding(Paragraph("That opens a form in Discord. Here, give the text on the same line."))
        if reply.public:
            result.public.append(reply.document)
        elif reply.document.blocks:
            result.tell(name, reply.document)
        saved_here = [saved for saved in outcome.saved if saved.address == self.address]
        for saved in saved_here:
            self._read_changes(result, saved, name)
        files = reply.document.files
        files += (await self.runtime.images.files(reply.document.images)).values()
        try:
            game = saved_here[-1] if saved_here else await self.game()
            if game and game.room:
                game.enter("")  # What follows is for the whole table.
            status = self._status(game, outcome.saved) if game else None
            files += await self._deliver(result, status)
            if status and game and self.style == "bbcode" and (picture := picture_of(game)):
                files += (await self.runtime.images.files([picture])).values()
        except faults.CAUGHT as error:
            faults.record(error, "posting")
            game = None
        if game:
            awaited = (posting.awaited(game, seat).person for _, seat in game.waiting_anywhere())
            result.waiting = list(dict.fromkeys(game.people[person].name for person in awaited if person))
            result.over = game.over
        for file in files:
            self._write(result, name, file)
        return result

    def _read_changes(self, result: Result, game: LoadedGame, caller: str) -> None:
        unchanged = set(game.changes.unchanged_rolls)
        for entry in game.changes.entries:
            made = [*entry.rolls, *(roll for revision in entry.revisions for roll in revision.rolls)]
            changed = (roll for roll in made if roll.number not in unchanged)
            result.rolls += [roll for roll in changed if roll.audience is None]
        for person, line in game.changes.mail:
            if person != game.actor or not game.changes.mail_shown:
                name = caller if person == game.actor else game.people[person].name
                result.tell(name, Document([Paragraph(story_lines.private(line))], game.people))

    async def _deliver(self, result: Result, status: Document | None) -> list[File]:
        """The status block comes before a game's opening, as in Discord, and after any other post."""
        files, outbox = list[File](), self.runtime.store.outbox
        waiting = partial(outbox.next_in, self.address, BATCH)
        while items := await waiting() or await waiting(edits=True):
            for item in items:
                if status and item.post.opening and not item.sent and self.style != "bbcode":
                    result.public.append(status)
                    status = None
                document = await self._print(result, item)
                # A program asks for a board with /map, and a forum gets one with each status block.
                kinds = (StoredImage, Board) if self.style == "text" else StoredImage
                images = [image for image in document.images if isinstance(image, kinds) and not item.sent]
                files += (await self.runtime.images.files(images)).values()
                await outbox.record(item)
        result.public += [status] if status else []
        return files

    def _status(self, game: LoadedGame, saved: list[LoadedGame]) -> Document | None:
        started = any(each.meta.start_entry in each.changes.commits for each in saved)
        # A forum has no pinned block to keep current, so there each post carries its own.
        is_due = any(each.changes.status for each in saved) and (started or self.style == "bbcode")
        try:
            return status_document(game) if is_due else None
        except faults.CAUGHT as error:
            faults.record(error, "the status block")  # The posts still go out.
            return None

    async def _print(self, result: Result, item: OutboxItem) -> Document:
        document = post_document(item, await read_highlights(self.runtime.referee, item))
        document.blocks = [*replaced_mark(item), *document.blocks]
        if item.post.to:
            result.tell(item.people[item.post.to].name, document)
        elif (room := item.post.room) and room.private and not room.errand:
            for person in room.people:
                result.tell(item.people[person].name, document)
        elif document.blocks or not room:
            (result.edited if item.sent else result.public).append(document)
        return document

    def _write(self, result: Result, name: str, file: File) -> None:
        stem, _, extension = file.name.rpartition(".")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            number = sum(1 for _ in self.folder.iterdir()) + 1
            while (path := self.folder / f"{number}-{stem}.{extension}").exists():
                number += 1
            path.write_bytes(file.data)
            result.files.append(str(path.resolve()))
        except OSError as error:
            result.tell(
                name, Document([Paragraph(f"Cannot write {file.name} in {self.folder}: {error.strerror}.")])
            )
