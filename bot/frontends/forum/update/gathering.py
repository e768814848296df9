"""Sorts all that posts cause into the update's story, its list of problems, and the private messages."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from bot.commands.framework.reply import Reply
from bot.documents import wording
from bot.documents.blocks import (
    Block,
    Card,
    Document,
    Paragraph,
    People,
    Quote,
    SmallPrint,
    StoredImage,
    paragraphs,
)
from bot.documents.inline import Inline, Phrase
from bot.documents.post import SEAL_DIGITS, read_highlights, story_blocks
from bot.frontends.forum.files import Folder
from bot.frontends.forum.reading.posts import Post
from bot.frontends.forum.report import Report
from bot.frontends.forum.update.dialects import Markup
from bot.frontends.forum.update.writing import ForumWriter
from bot.protocol import Address
from bot.runtime.runtime import Runtime
from bot.store.loaded_game import LoadedGame
from bot.store.posts.outbox import OutboxItem
from rules import catalog
from rules.engine import UserText

BATCH = 50
LONGEST_QUOTE = 600  # The whole of a post's words stand just above the update, and in the export.
LINE_COST = 20  # So that many short lines are cut too.
LONGEST_ECHO = 80
MOST_OPTIONS = 12


def say(name: str, /, **values: object) -> list[Phrase]:
    return wording.block("forum.j2", name, **values)


def label_of(post: Post) -> str:
    if post.private:
        return "your message"
    return f"post #{post.place}" if post.place else f"post {post.id}" if post.id.isdecimal() else "a post"


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest].rstrip()}…"


class Gatherer:
    def __init__(
        self, runtime: Runtime, address: Address, markup: Markup, folder: Folder, report: Report
    ) -> None:
        self.report = report
        self._runtime, self._address, self._markup, self._folder = runtime, address, markup, folder

    def write(self, blocks: Sequence[Block], people: People | None = None) -> str:
        return ForumWriter(self._markup, people or {}).write(blocks)

    def note(self, name: str, /, **values: object) -> None:
        self.report.problems.append(self.write(paragraphs(say(name, **values))))

    def problem(
        self,
        post: Post,
        name: str,
        reason: str,
        line: str = "",
        *,
        hidden: bool = False,
        withheld: bool = False,
    ) -> None:
        """A `withheld` reason goes privately. Of a `hidden` order the update says nothing at all."""
        values = {"where": label_of(post), "line": UserText(_cut(line, LONGEST_ECHO))}
        if post.private or hidden or withheld:
            self.report.tell(name, self.write(paragraphs(say("failed_privately", reason=reason, **values))))
        if not (post.private or hidden):
            self.note("failed", name=UserText(name), reason="" if withheld else reason, **values)

    def warn_of_open_secret(self, post: Post, name: str) -> None:
        self.report.tell_once(name, self.write(paragraphs(say("open_secret", where=label_of(post)))))

    async def answer(self, name: str, reply: Reply, *, is_over: bool) -> None:
        document, options = reply.document, reply.extras.get("options")
        files = [*document.files, *(await self._runtime.images.files(document.images)).values()]
        lines: list[Inline] = (
            [*say("options", options=options[:MOST_OPTIONS])] if isinstance(options, list) else []
        )
        lines += say("attached", files=[file.name for file in files])
        written = self.write([*document.blocks, *paragraphs(lines)], document.people)
        if reply.public:
            self.report.story.append(written)
        else:
            self.report.tell(name, written)
        for file in files:
            if reply.public or is_over:
                self.report.files.append(self._folder.keep(file))
            else:
                self.report.private_files.setdefault(name, []).append(self._folder.keep(file, private=True))

    async def changes(self, game: LoadedGame) -> None:
        outbox = self._runtime.store.outbox
        while items := await outbox.next_in(self._address, BATCH):
            for item in items:
                await self._post(item)
                await outbox.record(item)
            if len(items) < BATCH:
                break
        for person, line in game.changes.mail:
            self.report.tell(game.people[person].name, self.write([Paragraph(line)], game.people))

    async def _post(self, item: OutboxItem) -> None:
        post, report = item.post, self.report
        report.seals += [f"{name} {digest[:SEAL_DIGITS]}" for name, digest in post.keys]
        report.has_opening |= bool(post.opening)
        if post.lobby or not (post.entries or post.buttons == "end" or post.room):
            return  # The update ends with the lobby, or with who is up.
        # How the game stands is told once, at the foot of the update.
        lines = post.lines if post.buttons == "end" else []
        bare = structs.replace(post, keys=[], meters=[], threat=None, lines=lines)
        highlights = await read_highlights(self._runtime.referee, item)
        blocks = story_blocks(replace(item, post=bare), highlights, brief=True)
        room = post.room
        if post.to or (room and room.private and not room.errand):
            for person in [post.to] if post.to else room.people if room else []:
                report.tell(item.people[person].name, self.write(blocks, item.people))
            return
        has_phases = bool(
            (rules := catalog.installed().rulesets.get(item.look.ruleset)) and rules.phase_hours
        )
        for card in Document(blocks).cards:
            if card.kind == "turn":
                _trim(card, is_one_of_many=has_phases)
        report.story += filter(None, self._grouped(blocks, item.people))
        pictures = [image for image in Document(blocks).images if isinstance(image, StoredImage)]
        report.files += map(self._folder.keep, (await self._runtime.images.files(pictures)).values())

    def _grouped(self, blocks: Sequence[Block], people: People) -> list[str]:
        """A card is one piece, unless it is too long for that."""
        pieces = []
        for block in blocks:
            if len(whole := self.write([block], people)) <= self._markup.longest // 2:
                pieces.append(whole)
            else:
                pieces += [self.write([each], people) for each in Document([block]).text_blocks()]
        return pieces


def _trim(card: Card, *, is_one_of_many: bool) -> None:
    """A day holds dozens of votes, so each is kept shorter than a turn."""
    longest = LONGEST_QUOTE // 3 if is_one_of_many else LONGEST_QUOTE
    card.blocks = [_shortened(each, longest) if isinstance(each, Quote) else each for each in card.blocks]
    if is_one_of_many and card.head[1:]:
        card.head[1:] = [SmallPrint(f"move {card.move}")]


def _shortened(quote: Quote, room: int) -> Quote:
    lines = list[Inline]()
    for line in quote.lines:
        if len(plain := str(line)) > room:
            # Cutting a line loses its styles, so one with a spoiler is left out.
            return Quote([*lines, "…" if "||" in repr(line) else _cut(plain, max(room, 0))])
        lines.append(line)
        room -= len(plain) + LINE_COST
    return quote
