"""Sorts all that posts cause into the update's story, its list of problems, and the private messages."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from msgspec import structs

from bot.commands.framework.reply import Reply
from bot.documents import wording
from bot.documents.blocks import (
    Block,
    Card,
    Document,
    Heading,
    Paragraph,
    People,
    Quote,
    SmallPrint,
    Spoiler,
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
MOST_SMALL_MOVES, LAST_SMALL_MOVES = 6, 3


def say(name: str, /, **values: object) -> list[Phrase]:
    return wording.block("forum.j2", name, **values)


def label_of(post: Post) -> str:
    if post.private:
        return "your message"
    return f"post #{post.place}" if post.place else f"post {post.id}" if post.id.isdecimal() else "your post"


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest].rstrip()}…"


class Gatherer:
    def __init__(
        self, runtime: Runtime, address: Address, markup: Markup, folder: Folder, report: Report
    ) -> None:
        self.report = report
        self.without_orders: list[str] = []  # The senders of private messages that held none.
        self._runtime, self._address, self._markup, self._folder = runtime, address, markup, folder
        self._people: People = {}
        self._small_moves: dict[int, Inline] = {}  # Their headings, by their places in the story.
        self._last_room: dict[str, tuple[str, int]] = {}  # For each reader, with where it ends.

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
        # Bold orders are shown as they were written.
        line = line.removeprefix("/do ").removesuffix("; wait")
        reason = reason.removesuffix(" Nothing was done.") if line else reason
        values = {"where": label_of(post), "line": UserText(_cut(line, LONGEST_ECHO))}
        if post.private or hidden or withheld:
            self.report.tell(name, self.write(paragraphs(say("failed_privately", reason=reason, **values))))
        if not (post.private or hidden):
            self.note("failed", name=UserText(name), reason="" if withheld else reason, **values)

    def no_order(self, name: str) -> None:
        self.without_orders.append(name)
        self.report.tell_once(name, self.write(paragraphs(say("no_order"))))

    def fold_moves(self) -> None:
        """The votes stand in the thread just above, so most of a long run of them go in a spoiler."""
        story, headings = list[str](), self._small_moves
        for is_small, run in groupby(enumerate(self.report.story), lambda each: each[0] in headings):
            pieces = list(run)
            if is_small and len(pieces) > MOST_SMALL_MOVES:
                folded, pieces = pieces[:-LAST_SMALL_MOVES], pieces[-LAST_SMALL_MOVES:]
                spoiler = Spoiler(f"{len(folded)} earlier moves", [headings[at] for at, _ in folded])
                story += ForumWriter(self._markup, self._people).lines(spoiler)
            story += [piece for _, piece in pieces]
        self.report.story, self._small_moves = story, {}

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
                self._tell_from_room(
                    item.people[person].name, post.room_key if room else "", blocks, item.people
                )
            return
        has_phases = bool(
            (rules := catalog.installed().rulesets.get(item.look.ruleset)) and rules.phase_hours
        )
        for card in Document(blocks).cards:
            if card.kind == "turn":
                _trim(card, is_one_of_many=has_phases)
        for block in blocks:
            pieces = [piece for piece in self._pieces(block, item.people) if piece]
            if has_phases and isinstance(block, Card) and block.kind == "turn" and len(pieces) == 1:
                headings = (each.text for each in block.head if isinstance(each, Heading))
                self._people = {**self._people, **item.people}
                self._small_moves |= {len(report.story): heading for heading in headings}
            report.story += pieces
        pictures = [image for image in Document(blocks).images if isinstance(image, StoredImage)]
        report.files += map(self._folder.keep, (await self._runtime.images.files(pictures)).values())

    def _tell_from_room(self, name: str, room: str, blocks: Sequence[Block], people: People) -> None:
        """A room's post opens with its name, which the next in a row need not repeat."""
        goes_on = room and self._last_room.get(name) == (room, len(self.report.private.get(name, ())))
        has_name = blocks and isinstance(blocks[0], Paragraph)
        self.report.tell(name, self.write(blocks[1:] if goes_on and has_name else blocks, people))
        self._last_room[name] = room, len(self.report.private.get(name, ()))

    def _pieces(self, block: Block, people: People) -> list[str]:
        """A card is one piece, unless it is too long for that."""
        if len(whole := self.write([block], people)) <= self._markup.longest // 2:
            return [whole]
        return [self.write([each], people) for each in Document([block]).text_blocks()]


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
