"""Runs lines at one local channel, and gathers all that each one caused."""

from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bot.commands.dispatch import Dispatcher, Outcome
from bot.commands.framework.model import Caller, File, Reply
from bot.commands.player.export import roll_summary
from bot.frontends.terminal import lines
from bot.referee import faults, posting
from bot.referee.referee import Referee
from bot.render import pages, pictures
from bot.render.dialect import dialect
from bot.render.images import image_name
from bot.render.split import split
from bot.store.loaded_game import LoadedGame
from bot.store.outbox import OutboxItem
from bot.store.records import LOCAL
from rules.engine import Refusal, Roll, text

DIALECTS = {"text": "plain", "json": "discord", "bbcode": "bbcode"}
NOBODY = "?"


@dataclass
class Result:
    reply: Reply = field(default_factory=Reply)
    public: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)
    private: dict[str, list[str]] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    over: bool = False

    def as_json(self) -> dict[str, object]:
        def messages(texts: list[str]) -> list[str]:
            return [part for whole in texts for part in split(str(whole))]

        return {
            "ok": self.reply.ok,
            "public": messages(self.public),
            "private": {name: messages(texts) for name, texts in self.private.items()},
            "edited": messages(self.edited),
            "files": self.files,
            "waiting": self.waiting,
            "over": self.over,
            **self.reply.extras,
            "rolls": list(map(roll_summary, self.rolls)),
        }


class TerminalSession:
    def __init__(self, referee: Referee, channel: str, style: str, folder: Path) -> None:
        self.referee = referee
        self.channel = LOCAL + channel
        self.style = style
        self.folder = folder
        self.dialect = dialect(DIALECTS[style])
        self.dispatcher = Dispatcher(referee, self.dialect)
        self.speaker: str | None = None

    def caller(self, name: str) -> Caller:
        account = lines.account(name)
        return Caller(account.key, account.name, self.channel)

    async def run(self, line: str) -> Result:
        name, rest = lines.split_speaker(line)
        self.speaker = name = name or self.speaker
        try:
            if not name:
                raise Refusal("Start the line with who is speaking, such as ann: /help")
            caller, (command, args) = self.caller(name), lines.read_command(rest)
        except Refusal as refusal:
            page = self.dialect.render("reply.j2", {}, blocks=[("", [str(refusal)])], footnote=None)
            return await self._gather(name or NOBODY, Outcome(Reply(page, ok=False), []))
        return await self._serve(caller.name, self.dispatcher.run(caller, command, args))

    async def tap(
        self, token: str, values: Sequence[str] = (), fields: Mapping[str, str] | None = None
    ) -> Result:
        caller = self.caller(self.speaker or NOBODY)
        return await self._serve(caller.name, self.dispatcher.tap(caller, token, values, fields))

    async def tick(self) -> Result:
        return await self._gather(NOBODY, Outcome(Reply(), await self._timers()))

    async def _timers(self) -> list[LoadedGame]:
        try:
            await self.referee.heartbeat()
            return await self.referee.tick(self.channel)
        except Exception as error:
            faults.record(error, "the timers")
            return []

    async def _serve(self, name: str, work: Awaitable[Outcome]) -> Result:
        woken = await self._timers()
        outcome = await work
        return await self._gather(name, Outcome(outcome.reply, woken + outcome.saved))

    async def _gather(self, name: str, outcome: Outcome) -> Result:
        reply, result = outcome.reply, Result(outcome.reply)
        if reply.form and not reply.text:
            reply.text = "That opens a form in Discord. Here, give the text on the same line."
        if reply.text:
            (result.public if reply.public else result.private.setdefault(name, [])).append(reply.text)
        result.rolls += reply.extras.get("rolls", [])  # type: ignore[arg-type]
        for saved in (saved for saved in outcome.saved if saved.channel == self.channel):
            self._read_changes(result, saved, name)
        files = list(reply.files)
        if reply.picture:
            files.append(File("map.png", pictures.draw(reply.picture)))
        try:
            game = await self.referee.load(self.channel)
            files += await self._deliver(result, game, outcome.saved)
        except Exception as error:
            faults.record(error, "posting")
            game = None
        if game:
            awaited = (posting.awaited(game, seat).person for seat in game.waiting())
            result.waiting = list(dict.fromkeys(game.people[person].name for person in awaited if person))
            result.over = game.over
        for file in files:
            self._write(result, name, file)
        return result

    def _read_changes(self, result: Result, game: LoadedGame, caller: str) -> None:
        for entry, _, _ in game.changes.entries:
            changed = (roll for roll in entry.rolls if roll.number not in game.changes.unchanged_rolls)
            result.rolls += [roll for roll in changed if roll.audience is None]
        for person, line in game.changes.mail:
            if person != game.actor or not game.changes.mail_shown:
                page = self.dialect.render(
                    "reply.j2", game.people, blocks=[("", [text("🔒 {}", line)])], footnote=None
                )
                result.private.setdefault(
                    caller if person == game.actor else game.people[person].name, []
                ).append(page)

    async def _deliver(self, result: Result, game: LoadedGame | None, saved: list[LoadedGame]) -> list[File]:
        files, outbox = [], self.referee.store.outbox
        while items := await outbox.next_in(self.channel, most=50):
            for item in items:
                self._print(result, item)
                for entry in item.entries:
                    if (
                        entry.image
                        and not item.sent
                        and (data := await self.referee.store.games.file(entry.image))
                    ):
                        files.append(File(image_name(data), data))
                await outbox.record(item)
        started = any(
            entry.number == each.meta.start_entry for each in saved for entry, _, _ in each.changes.entries
        )
        # A forum has no pinned block to keep current, so there each post carries its own.
        if game and any(each.changes.status for each in saved) and (started or self.style == "bbcode"):
            result.public.append(pages.status_text(self.dialect, game))
            if self.style != "json" and (picture := pages.picture_of(game)):
                files.append(File("map.png", pictures.draw(picture)))
        return files

    def _print(self, result: Result, item: OutboxItem) -> None:
        post = pages.replaced_mark(self.dialect, item) + pages.post_text(self.dialect, item, as_dm=True)
        if item.post.to:
            result.private.setdefault(item.people[item.post.to].name, []).append(post)
        elif item.sent:
            result.edited.append(post)
        else:
            result.public.append(post)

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
            result.private.setdefault(name, []).append(
                f"Cannot write {file.name} in {self.folder}: {error.strerror}."
            )
