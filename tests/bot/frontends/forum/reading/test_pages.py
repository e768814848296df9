import codecs
import json
import os
import quopri
from datetime import UTC, datetime

import pytest

from bot.frontends.forum.reading.pages import times
from bot.frontends.forum.reading.pages.files import read_bytes, read_page
from rules.engine import Refusal
from tests.support.forum_pages import TITLE, Posted, page

FORUMS = ("xenforo", "vbulletin", "phpbb", "discourse")
NOON = datetime(2026, 6, 4, 12, 0, tzinfo=UTC)


def read(form, *texts, **options):
    return read_bytes(page(form, [Posted("Zoë", text) for text in texts], **options).encode())


@pytest.mark.parametrize("form", FORUMS)
def test_a_page_gives_its_thread_and_posts(form):
    posts = [Posted(f"Zoë & {n}", f"Post {n}", NOON, account=n, edited=True) for n in range(1, 6)]
    found = read_bytes(page(form, posts, 2, per_page=2).encode())
    assert (found.dialect, found.thread, found.title) == (form, "77", TITLE)
    assert found.total_posts == 5 if form == "discourse" else (found.number, found.pages) == (2, 3)
    assert [(p.id, p.place, p.author, p.account, p.time, p.content.text) for p in found.posts] == [
        ("1003", 3, "Zoë & 3", "3", NOON, "Post 3"),
        ("1004", 4, "Zoë & 4", "4", NOON, "Post 4"),
    ]


@pytest.mark.parametrize("form", FORUMS[:3])
def test_a_thread_of_one_page_says_so(form):
    found = read(form, "Hello")
    assert (found.number, found.pages) == (1, 1)


def test_a_fingerprint_changes_with_an_edit_and_not_with_the_page():
    text = "Hm :D  [b]Vote: Gus[/b] [quote=bo]So?[/quote] See https://example.org/a"
    prints = {read(form, text).posts[0].fingerprint for form in (*FORUMS, "text")}
    assert len(prints) == 1
    edits = [text.replace("Gus", "Guy"), text.replace("b]", "i]"), text.replace("b]", "s]"), f"{text} too"]
    assert len(prints | {post.fingerprint for post in read("xenforo", *edits).posts}) == 5


def test_a_page_tells_when_it_was_sent():
    assert read("xenforo", "Hi", saved=NOON).saved == NOON


@pytest.mark.parametrize(
    ("hours_later", "expected"), [(0, datetime(2026, 6, 3, 0, 1, tzinfo=UTC)), (3, None)]
)
def test_yesterday_is_clear_only_if_the_file_agrees_with_the_page(tmp_path, hours_later, expected):
    path = tmp_path / "page.html"
    path.write_text(page("vbulletin", [Posted("ann", "Hi")], saved=NOON).replace("2026-06-25", "Yesterday"))
    os.utime(path, (0, NOON.timestamp() + 60 + hours_later * 3600))
    assert read_page(path).posts[0].time == expected


@pytest.mark.parametrize(
    ("footer", "written", "now", "expected"),
    [
        ("GMT -5.", ["06-15-2026, 03:03 PM"], None, "2026-06-15 20:03"),
        ("GMT +5.5.", ["06-06-2026, 12:30 AM"], None, "2026-06-05 19:00"),
        ("GMT", ["04-06-2026, 09:00"], None, None),
        ("GMT", ["04-06-2026, 09:00", "13-06-2026, 09:00"], None, "2026-06-04 09:00"),
        ("GMT", ["05-09-2026, 09:00"], NOON, "2026-05-09 09:00"),
        ("WEZ +2", ["04.06.2026, 09:00"], None, "2026-06-04 07:00"),
        ("UTC - 5 hours [ DST ]", ["Sun May 26, 2019 4:34 pm"], None, "2019-05-26 20:34"),
        ("UTC+01:00", ["26 May 2019, 16:34"], None, "2019-05-26 15:34"),
        ("UTC", ["mar. 8 févr. 2022 18:17"], None, None),
        ("UTC", ["Feb 30, 2022 18:17"], None, None),
        ("UTC", ["5 minutes ago"], NOON, None),
        ("", ["Sun May 26, 2019 4:34 pm"], None, None),
    ],
)
def test_a_time_is_read_only_if_it_is_clear(footer, written, now, expected):
    found = times.read_times(written, times.zone_in(footer), now)[0]
    assert (found and f"{found:%Y-%m-%d %H:%M}") == expected


def as_archive(html):
    return (
        b'From: <Saved by Blink>\r\nContent-Type: multipart/related;\r\n\tboundary="--Cut--"\r\n\r\n'
        b"\r\n----Cut--\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        + quopri.encodestring(html.encode())
        + b"\r\n----Cut--\r\nContent-Type: image/png\r\n\r\nAAAA\r\n----Cut----\r\n"
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda html: codecs.BOM_UTF8 + html.encode(),
        lambda html: html.encode("utf-16"),
        lambda html: html.replace("utf-8", "ISO-8859-1").encode("cp1252"),
        lambda html: html.replace("utf-8", "ISO-8859-1").encode(),
        lambda html: html.replace("utf-8", "windows-1250").encode("cp1250"),
        lambda html: f"<!-- saved from url=(0019)https://example.org -->\r\n{html}".encode(),
        as_archive,
    ],
)
def test_a_page_reads_the_same_however_it_was_saved(save):
    html = page("vbulletin", [Posted("Zoë", "“Šah”")])
    (post,) = read_bytes(save(html)).posts
    assert (post.author, post.content.text) == ("Zoë", "“Šah”")


def test_a_shortened_link_is_whole_again():
    address = "https://example.org/a/long/way/down"
    assert (
        read("phpbb", f"[url={address}]https://example.org/a ... down[/url]").posts[0].content.text == address
    )


def test_an_advertisement_does_not_replace_the_post_whose_id_it_has():
    html = page("vbulletin", [Posted("ann", "/done", id=5), Posted("Sponsor", "", id=5)])
    assert [post.author for post in read_bytes(html.encode()).posts] == ["ann"]


@pytest.mark.parametrize("change", [{"post_type": 3}, {"post_type": 4}, {"user_deleted": True}])
def test_a_discourse_notice_or_whisper_keeps_its_place_and_says_nothing(change):
    topic = json.loads(page("discourse", [Posted("ann", "/game end")]))
    topic["post_stream"]["posts"][0] |= change
    (post,) = read_bytes(json.dumps(topic).encode()).posts
    assert (post.place, post.content.text) == (1, "")


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"%PDF-1.7\nPost by: ann",
        b"\x89PNG\r\n\x1a\n\xff\x00",
        b"<html><body><p>\nPost by: ann</p></body></html>",
        b'<html id="XF" data-template="login"><body>Log in</body></html>',
        b'<html><head><meta name="generator" content="Discourse 3"></head></html>',
        b'{"topic_list": {"topics": []}}',
        b'{"post_stream": {"posts": [{"id": ',
        b'{"a":' * 100_000,
        b"ann: /game new",
        b"<div>" * 30_000,
        b"<span><div></span><object></div></object>" * 7000,
        b"<p " + b" ".join(b"a%d" % n for n in range(20_000)) + b">",
        b"".join(b"<p><b id=%d></p>" % n for n in range(2000)),
    ],
    ids=lambda data: str(data[:16]),
)
def test_what_cannot_be_read_is_refused_naming_the_text_form(data):
    with pytest.raises(Refusal, match="text form"):
        read_bytes(data)


def test_a_page_that_is_cut_short_is_refused():
    html = page("xenforo", [Posted("ann", "/do draw; move Library")])
    with pytest.raises(Refusal, match="cut short"):
        read_bytes(html[: html.index("; move")].encode())


def test_a_refusal_names_the_file(tmp_path):
    with (tmp_path / "huge.html").open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(Refusal, match=r"huge\.html: It is over 20 MB"):
        read_page(tmp_path / "huge.html")
    with pytest.raises(Refusal, match=r"lost\.html: There is no such file"):
        read_page(tmp_path / "lost.html")


def test_a_post_may_nest_deeper_than_python_can_recurse():
    html = page("xenforo", [Posted("ann", "DEEP")]).replace("DEEP", f"{'<span>' * 1500}Hi{'</span>' * 1500}")
    assert read_bytes(html.encode()).posts[0].content.text == "Hi"
