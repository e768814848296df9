"""People's text stays text, and long text is split without harm."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.documents.blocks import Document, Heading, Paragraph, Spoiler
from bot.documents.inline import Mention, Phrase
from bot.documents.story import speech
from bot.frontends.discord.frontend import DIALECT
from bot.render import escape, terminal
from bot.render.dialects import BBCODE, PLAIN
from bot.render.markup import render
from bot.render.messages import length, split
from bot.store.records import Person, Preferences
from rules.engine import UserText, text

HOSTILE = st.lists(
    st.sampled_from(
        [*"\\*_~|`[]<>#-@:\n a1.😀", "||", "**", "@everyone", "<@123456789>", "```", "-# ", "http://a.b/c_d"]
    ),
    max_size=30,
).map("".join)


def line(piece, dialect=DIALECT):
    return render(Document([Paragraph(piece)]), dialect)


def quoted(words, dialect=DIALECT):
    return render(Document([speech.quote(words)]), dialect)


def messages(*blocks):
    return [message.text for message in split(Document(list(blocks)), DIALECT)]


def pipes(message):
    return re.findall(r"\\.|\|\|", message).count("||")


@given(HOSTILE)
def test_a_name_reads_as_typed_with_no_live_mark_or_ping(name):
    escaped = escape.markdown(name)
    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "") == re.sub("\n+", " ", name)
    assert not re.search(r"[*_~|`\[<]|^\s*(#|>|-#|- )", re.sub(r"\\.", "x", escaped))
    assert not re.search(r"@everyone|<@\d", escaped)


def test_an_argument_is_never_a_format_string_template_or_html():
    assert line(text("**{}** {}", UserText("{0} {{ 7*7 }} &"), "{x}")) == "**{0} {{ 7\\*7 }} &** {x}"


def test_one_text_comes_out_in_each_dialect():
    piece = text("**Hit** ~~{}~~ `{}`", "[b]", "a|b")
    assert line(piece) == "**Hit** ~~\\[b]~~ `a|\u200bb`"
    assert line(piece, BBCODE) == "[b]Hit[/b] [s][\u200bb][/s] [u]a|b[/u]"
    assert line(piece, PLAIN) == "Hit ~[b]~ a|b"
    styled = terminal.render(Document([Paragraph(piece)]))
    assert [(styled.plain[span.start : span.end], span.style) for span in styled.spans] == [
        ("Hit", "bold"),
        ("~[b]~", "strike"),
        ("a|b", "yellow"),
    ]


def test_no_typed_text_can_drive_a_terminal():
    assert "\x1b[2J" not in terminal.render(Document([Paragraph("\x1b[2J")])).plain


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("**bold** *soft* _soft_ ||hush||", "> **bold** *soft* *soft* ||hush||"),
        ("one\n### Round 9\n-# GM", "> one\n> \\### Round 9\n> \\-# GM"),
        ("||two\nlines||", "> ||two||\n> ||lines||"),
        ("open || and ```", "> open \\|\\| and \\`\\`\\`"),
        ("snake_case_name 2 * 3 * 4", "> snake\\_case\\_name 2 \\* 3 \\* 4"),
        ("see https://example.org/a_b.", "> see https://example.org/a_b."),
    ],
)
def test_speech_keeps_its_emphasis_and_stays_in_the_quote(words, shown):
    assert quoted(words) == shown


def test_speech_in_bbcode_keeps_emphasis_but_opens_no_tag():
    assert quoted("**a** [/quote]", BBCODE) == "[quote][b]a[/b] [\u200b/quote][/quote]"


@given(HOSTILE.filter(str.strip), st.sampled_from([1, 130]))
def test_every_line_of_any_speech_is_quoted_closed_and_short(words, times):
    for message in messages(speech.quote((words * times)[:4000])):
        assert length(message) <= 2000
        for row in message.split("\n"):
            assert row.startswith(">")
            assert pipes(row) % 2 == 0
            assert not re.search(r"@everyone|<@\d", row)


def sheet(number, lines):
    return Spoiler(
        text("**Hero {}**", number), [f"Line {at} of hero {number}: {'x' * 50}" for at in range(lines)]
    )


def test_a_long_status_splits_between_sheets():
    sheets = [sheet(number, 12) for number in range(6)]
    parts = messages(*sheets)
    assert len(parts) == 3
    assert "\n".join(parts) == render(Document(sheets), DIALECT)
    assert all(part.startswith("**Hero") and part.endswith("||") for part in parts)


def test_a_sheet_longer_than_a_message_becomes_several_closed_spoilers():
    parts = messages(sheet(1, 70))
    assert all(length(part) <= 2000 and pipes(part) == 2 for part in parts)
    assert "\n".join(parts).replace("||", "") == "\n".join(["**Hero 1**", *sheet(1, 70).lines])


@given(HOSTILE, st.integers(100, 400))
def test_nothing_is_cut_off_however_long_a_line(name, times):
    block = Spoiler(None, [f"x{name}" * times])
    parts = messages(block)
    assert all(length(part) <= 2000 and pipes(part) == 2 for part in parts)
    noise = r"[\\|`\s\u200b]"
    assert re.sub(noise, "", "".join(parts)) == re.sub(noise, "", render(Document([block]), DIALECT))


def test_a_long_line_is_cut_at_a_space_and_each_part_keeps_its_styles():
    parts = messages(Paragraph(text("**Loud ~~{}~~** end", " ".join(["word"] * 700))))
    assert len(parts) == 2
    assert re.fullmatch(r"\*\*Loud ~~(word )+word~~\*\*", parts[0])
    assert re.fullmatch(r"\*\*~~(word )+word~~\*\* end", parts[1])
    assert "".join(parts).count("word") == 700


def test_a_heading_stays_with_its_first_line():
    parts = messages(Paragraph("x" * 1980), Heading("Round 2"), Paragraph("y" * 50))
    assert parts == ["x" * 1980, "### Round 2\n" + "y" * 50]


def test_a_message_knows_whom_it_mentions_whatever_its_text_looks_like():
    people = {number: Person(number, f"discord:{number}00", "<@200>", Preferences()) for number in (1, 2)}
    blocks = [Paragraph("<@200> " + "x" * 1990), Paragraph(Phrase("{}, go", (Mention(1),)))]
    *others, last = split(Document(blocks, people), DIALECT)
    assert (last.text.endswith("<@100>, go"), last.mentioned) == (True, {1})
    assert [message.mentioned for message in others] == [set()]
