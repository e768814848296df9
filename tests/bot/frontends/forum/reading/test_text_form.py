from datetime import UTC, datetime

import pytest

from bot.frontends.forum.reading.orders.post import read_post
from bot.frontends.forum.reading.pages.files import read_bytes
from rules.engine import Refusal


def posts(text):
    return read_bytes(text.encode()).posts


def ids(text):
    return [post.id for post in posts(text)]


def test_posts_and_messages_with_their_fields():
    first, second = posts(
        "Thread: Halls\r\n\r\nPost by: Ann Lee\r\nId: #12\r\nTime: 2026-12-25 20:00 UTC+1\r\nHello.\r\n\r\n"
        "message from:bo\r\nId: 12\r\n/status\r\nTime: to go"
    )
    assert (first.id, first.author, first.private, first.content.text) == ("12", "Ann Lee", False, "Hello.")
    assert first.time == datetime(2026, 12, 25, 19, 0, tzinfo=UTC)
    assert (second.id, second.author, second.private, second.time) == ("message-12", "bo", True, None)
    assert second.content.text == "/status\nTime: to go"


def test_a_post_with_no_id_keeps_the_one_that_it_is_given():
    done = "Post by: bo\n/done\n"
    first, second = ids(done * 2)
    assert first != second
    assert ids(f"Post by: ann\nHi\n{done}Post by: cy\nHo\n{done}")[1::2] == [first, second]
    assert ids(f"Page: 2\n{done}") != [first]
    assert ids(done.replace("Post by", "Message from")) != [first]


def test_with_a_time_an_edit_is_the_same_post():
    before, after = (posts(f"Post by: bo\nTime: 2026-12-25T20:00Z\n{text}")[0] for text in ("/done", "/undo"))
    assert before.id == after.id
    assert before.fingerprint != after.fingerprint


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("/done\nPost by: bo", "Line 1: .* has no author"),
        ("Post by: bo /done", "Line 1: the author's name stands alone"),
        ("Post by:\n/done", "Line 1: the author's name"),
        ("Post by: ann\nHi\nPost by bo\n/done", "Line 3: a colon"),
        ("Post by: bo\nTime: 2026-12-25 20:00\n/done", "Line 2: .* no clear time"),
        ("Post by: bo\nTime: 01/02/2026 20:00 UTC\n/done", "Line 2: .* no clear time"),
        ("Post by: bo\nId: 1\n/done\nPost by: cy\nId: 1\n/done", "Line 4: another post has the id"),
    ],
)
def test_a_slip_is_refused_with_its_line(text, problem):
    with pytest.raises(Refusal, match=problem):
        posts(text)


def test_markdown_is_read():
    (post,) = posts(
        "Post by: bo\n> /undo\n```\n/undo\n```\n`/undo` ~~no~~ *so* **very** ||odd||\n/roll 2*3*4\n-- \n/undo"
    )
    reading = read_post(post)
    assert reading.commands == ("/roll 2*3*4",)
    assert reading.words == "/undo *so* **very** ||odd||"
