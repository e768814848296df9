"""`/game export format:html`: one file that reads as a book, and in which people's text stays text."""

import base64
import hashlib
import io
import re
import threading
from html.parser import HTMLParser

import pytest
from PIL import Image

from bot.documents.blocks import Card, Heading, Paragraph, StoredImage
from bot.documents.exports.book import Book, Chapter, Item
from bot.documents.inline import Link
from bot.render import images, pictures
from bot.render.book import illustrations, page
from rules import catalog
from rules.engine import Picture, passage
from tests.saves.make import SAVES, opened
from tests.support.room import HOUR
from tests.support.setups import Setup

HOSTILE = "</title><script>x</script>'\"><img src=//e onerror=x>{{7*7}}&amp;"
TAGS = {
    *("html", "head", "meta", "title", "style", "body", "main", "nav", "section", "article", "header", "footer"),
    *("h1", "h2", "h3", "p", "div", "ul", "ol", "li", "blockquote", "details", "summary", "br", "img", "a"),
    *("b", "i", "s", "code", "label", "input", "span"),
}  # fmt: skip
ATTRIBUTES = {
    *("class", "id", "lang", "dir", "charset", "name", "content", "http-equiv", "aria-hidden"),
    *("src", "alt", "width", "height", "href", "rel", "type", "title"),
}
UNCLOSED = ("meta", "br", "img", "input")


class Parsed(HTMLParser):
    """It fails on a tag or attribute that the book never writes, and on tags that do not nest."""

    def __init__(self, data):
        super().__init__()
        self.size, self.source = len(data), data.decode()
        self.open, self.tags, self.runs = [], [], []
        self.feed(self.source)
        assert not self.open

    def handle_starttag(self, tag, attrs):
        assert tag in TAGS
        assert dict(attrs).keys() <= ATTRIBUTES
        self.tags.append((tag, dict(attrs)))
        self.open += [] if tag in UNCLOSED else [tag]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.runs.append((tuple(self.open), data))

    def text(self, inside="body", outside=""):
        return "".join(data for tags, data in self.runs if inside in tags and outside not in tags)

    def values(self, tag, name):
        return [attrs[name] for each, attrs in self.tags if each == tag and name in attrs]

    @property
    def chapters(self):
        return [data for tags, data in self.runs if tags[-2:] == ("section", "h2")]


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """Drawing would be most of the time here. Lists each picture, with the thread that it was drawn on."""
    calls = []

    def draw(picture):
        calls.append((picture, threading.current_thread().name))
        return picture.fingerprint * 250

    monkeypatch.setattr(pictures, "draw", draw)
    return calls


async def exported(room, who="ann", style="html"):
    await room.ok(f"{who}: /game export format:{style}")
    return room.reply.document.files[0].data


async def read(room, who="ann"):
    return Parsed(await exported(room, who))


async def until_round(room, number):
    assert await room.play(until=lambda game: game.current.round == number)


def photograph(folder, size):
    exif = Image.Exif()
    exif[0x010F], exif[0x0112] = "A tell-tale camera", 6  # Its maker, and that it lies on its side.
    Image.new("RGB", size, "teal").save(path := folder / "photo.jpg", exif=exif)
    return path


async def test_it_is_one_file_with_a_chapter_for_each_round_and_the_whole_working(town):
    await town.move(say="Stay **close**. ||It is Luke.||")
    await until_round(town, 3)
    await town.ok("ann: /gm pause", "ann: /game end confirm:True")
    book = await read(town)
    assert book.chapters[:3] == ["Before the game", "Round 1", "Round 2"]
    assert book.chapters[3:] == ["Round 3", "The end", "The final sheets"]
    assert book.text("blockquote") == "Stay close. It is Luke."
    assert book.text("label") == "It is Luke."
    assert "ann ends the game" in book.text(outside="details")
    for credit in ("OpenMoji", "CC BY-SA 4.0", str(catalog.ruleset("scoobies").credit)):
        assert credit in book.text("footer")
    working = [line for entry in (await town.export())["log"] for line in entry["lines"]]
    words = book.text()
    assert [line for line in working if line.replace("~", "") not in words] == []

    [policy] = (content for content in book.values("meta", "content") if "default-src" in content)
    style = base64.b64encode(hashlib.sha256(book.text("style").encode()).digest()).decode()
    assert policy.startswith(f"default-src 'none'; img-src data:; style-src 'sha256-{style}';")
    fetched = [*book.values("img", "src"), *re.findall(r"url\((.*?)\)", book.text("style"))]
    assert len(fetched) > 5
    assert all(url.startswith("data:image/") for url in fetched)
    inner = [href[1:] for href in book.values("a", "href") if href.startswith("#")]
    assert set(inner) <= {attrs.get("id") for _, attrs in book.tags}


async def test_a_portrait_is_embedded_once_and_no_picture_uses_the_thread_or_cache_of_posts(town, drawn):
    await until_round(town, 3)
    drawn.clear()
    images = town.runtime.images
    cached = list(images._art), list(images._boards)
    book = await read(town)
    [buffy] = (picture for picture, _ in drawn if (picture.alt, picture.height) == ("Buffy", 128))
    encoded = base64.b64encode(buffy.fingerprint * 250).decode()
    [name] = re.findall(rf"\.(p\d+)::before{{[^}}]*{re.escape(encoded)}", book.source)
    assert book.source.count(encoded) == 1
    assert book.values("header", "class").count(f"face {name}") >= 3
    assert {thread for _, thread in drawn} == {"book-pictures_0"}
    assert (list(images._art), list(images._boards)) == cached


async def test_names_titles_and_words_stay_text(room):
    name = "<b>O'Hara</b> &lt;"
    await room.ok(
        f"ann: /game new ruleset:table title:{HOSTILE}", f'"{name}": /game join character:<i x="y">'
    )
    await room.ok("ann: /game start", f'"{name}": /say text:{HOSTILE} https://a.example/?b=1&copy=2')
    await room.ok(f"ann: /gm say as:<svg/onload=x> text:[x](javascript:x) ||{HOSTILE}||")
    book = await read(room)
    assert book.text("title") == book.text("h1") == book.text("label") == HOSTILE
    assert f"{HOSTILE} https://a.example/?b=1&copy=2" in book.text("blockquote")
    assert all(typed in book.text("header") for typed in (name, '<i x="y">', "<svg/onload=x>"))
    outer = [href for href in book.values("a", "href") if not href.startswith("#")]
    assert outer[2:] == ["https://a.example/?b=1&copy=2"]


async def test_alt_text_links_and_colours_cannot_leave_their_place(room):
    picture = Picture(1, 1, (), HOSTILE)
    links = [Paragraph(Link(url)) for url in ("javascript:x", f"https://a.example/{HOSTILE}")]
    card = Card([Heading(HOSTILE)], [picture, StoredImage("gone", HOSTILE), *links], "red}</style>", picture)
    card.gist = HOSTILE
    made = Book(HOSTILE, HOSTILE, "🎲", "", None, [card], HOSTILE, HOSTILE, True, {})
    made.chapters = [Chapter(HOSTILE, [Item(card, [Paragraph(f"In full: {HOSTILE}")])])]
    book = Parsed(await page.book_file(room.referee, made))
    assert book.values("img", "alt") == [HOSTILE]
    assert book.values("a", "href")[2:] == ["#chapter-1", f"https://a.example/{HOSTILE}", "#contents"]
    assert book.text("details") == f"The workingIn full: {HOSTILE}"
    assert "red}" not in book.source


async def test_in_mid_game_everyone_gets_the_same_bytes_whatever_is_said_in_secret(town):
    await town.play(4)
    await town.ok("ann: /gm pause")
    before = await exported(town, "cy")
    town.time += 24 * HOUR
    await town.ok("ann: /whisper to:bo text:psst")
    assert {await exported(town, who) for who in ("ann", "bo", "stranger")} == {before}
    await town.ok("ann: /game end confirm:True")
    assert ["psst" in (await read(town, who)).text() for who in ("bo", "cy")] == [True, False]


async def test_after_the_end_a_private_line_says_whom_it_was_for(room):
    await room.begin(Setup("buffy", 2))
    assert "🔒" not in (await read(room)).text()
    await room.ok("ann: /game end confirm:True")
    assert "🔒 For Evil: " in (await read(room, "bo")).text()


async def test_the_premise_is_the_one_that_the_game_began_with(town, monkeypatch):
    await until_round(town, 2)
    monkeypatch.setattr(
        catalog.ruleset("scoobies"), "opening", lambda g: passage(f"Night {g.round}", "Dusk.")
    )
    assert "Night 1" in (await read(town)).text("h3")
    assert b"### Night 1" in await exported(town, style="markdown")


@pytest.mark.parametrize(("count", "most", "kept"), [(0, 3, []), (1, 3, [0]), (9, 5, [0, 8, 4, 2, 6])])
def test_pictures_are_chosen_from_the_ends_inwards(count, most, kept):
    assert illustrations.evenly_spread(range(count), most) == kept


async def test_pictures_and_then_the_working_give_way_to_the_limits_and_the_book_says_so(town, monkeypatch):
    await until_round(town, 4)
    whole = await read(town)
    assert "left out" not in whole.text("footer")
    with monkeypatch.context() as patch:
        patch.setattr(illustrations, "MOST_BOARDS", 2)
        patch.setattr(illustrations, "MOST_BANNERS", 0)
        fewer = await read(town)
    first, *_, last = whole.values("img", "src")
    assert set(fewer.values("img", "src")) == {first, last}
    assert "Some pictures are left out" in fewer.text("footer")

    monkeypatch.setattr(page, "MOST_BYTES", whole.size - 6000)
    tight = await read(town)
    assert tight.size <= page.MOST_BYTES
    assert "Some pictures are left out" in tight.text("footer")
    assert tight.text("main").split() == whole.text("main").split()

    monkeypatch.setattr(page, "MOST_BYTES", 1000)
    bare = await read(town)
    assert (bare.values("img", "src"), bare.text("details")) == ([], "")
    assert "working of each turn is left out" in bare.text("footer")
    assert bare.text("main").split() == whole.text("main", outside="details").split()


async def test_a_gms_picture_is_shrunk_and_stripped_and_a_broken_or_huge_one_is_named(room, monkeypatch):
    (broken := room.folder / "broken.png").write_bytes(b"\x89PNG\r\n\x1a\n<script>")
    await room.ok("ann: /game new ruleset:table", "bo: /game join", "ann: /game start")
    await room.ok(*(f"ann: /gm say image:{path}" for path in (photograph(room.folder, (700, 100)), broken)))
    monkeypatch.setattr(illustrations, "LONGEST_SIDE", 350)
    book = await read(room)
    [data] = (base64.b64decode(src.split(",")[1]) for src in book.values("img", "src") if "webp" in src[:20])
    assert Image.open(io.BytesIO(data)).size == (50, 350)
    assert b"tell-tale" not in data
    assert book.text().count("is not in this copy") == 1
    monkeypatch.setattr(images, "LONGEST_JPEG_SIDE", 699)
    assert (await read(room)).text().count("is not in this copy") == 2


async def test_a_table_that_keeps_no_rounds_has_a_chapter_for_each_month(room):
    await room.ok("ann: /game new ruleset:table pace:off", "bo: /game join")
    assert (await read(room)).chapters == ["Before the game"]
    await room.ok("ann: /game start", "bo: /say text:Winter.")
    room.time += 60 * 24 * HOUR
    await room.ok("bo: /say text:Spring.")
    book = await read(room)
    assert book.chapters[1:3] == ["January 2027", "March 2027"]
    assert "4 January 2027 to 5 March 2027, and not yet over" in book.text()


async def test_words_that_outlive_a_rewind_stay_in_the_round_that_it_went_back_to(town):
    head = (await town.game()).meta.head
    await until_round(town, 2)
    await town.ok("bo: /say text:Too soon.", f"ann: /gm rewind to:{head} confirm:True")
    book = await read(town)
    assert book.chapters == ["Before the game", "Round 1", "How things stand"]
    assert book.text("blockquote") == "Too soon."


async def test_with_narration_off_nothing_is_folded_away(room):
    await room.begin(Setup("scoobies", 2, options={"narration": "off"}))
    await room.play(6)
    book = await read(room)
    assert "Round 1" in book.chapters
    assert book.text("details") == ""


async def test_a_game_whose_ruleset_is_missing_keeps_its_words(town, monkeypatch):
    await town.move(say="Still here.")
    monkeypatch.delitem(catalog.installed().rulesets, "scoobies")
    await town.restart()
    book = await read(town)
    assert book.text("blockquote") == "Still here."
    assert "is not installed here" in book.text()


@pytest.mark.parametrize("stem", [stem for stem in SAVES if stem.endswith("mid-game")])
async def test_a_game_of_an_earlier_release_makes_a_book(stem, tmp_path):
    async with opened(stem, tmp_path) as (room, _):
        book = await read(room)
    # In Mafia those words came with a night's order, so they are as secret as it is.
    assert ("And on." in book.source) == (not stem.startswith("mafia"))
    assert book.text("blockquote")
    assert "overrides roll" in book.text(outside="details")
    assert "psst" not in book.source


@pytest.mark.parametrize(
    ("style", "heading"), [("markdown", "### Game over"), ("bbcode", "[u]Game over[/u]")]
)
async def test_the_other_stories_of_a_game_that_the_gm_ended_have_an_ending(town, style, heading):
    await town.play(3)
    await town.ok("ann: /game end confirm:True")
    story = (await exported(town, style=style)).decode()
    assert "The GM brought the game to a close." in story.split(heading)[1]
    assert not re.search(r"^(-#|\|\|)", story, re.MULTILINE), "only Discord reads these marks"
