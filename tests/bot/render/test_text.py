"""People's text stays text, and long text is split without harm."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from bot.render import speech
from bot.render.dialect import dialect
from bot.render.escape import ESCAPES
from bot.render.split import length, pages, split
from rules.engine import UserText, text

HOSTILE = st.lists(
    st.sampled_from(
        [*"\\*_~|`[]<>#-@:\n a1.😀", "||", "**", "@everyone", "<@123456789>", "```", "-# ", "http://a.b/c_d"]
    ),
    max_size=30,
).map("".join)


def line(piece, style="discord"):
    return dialect(style).render("reply.j2", {}, blocks=[("", [piece])], footnote=None)


def quoted(words, style="discord"):
    return dialect(style)._env.from_string("{{ m.quote(words|speech) }}").render(words=words).rstrip("\n\0")


def pipes(message):
    return re.findall(r"\\.|\|\|", message).count("||")


@given(HOSTILE)
def test_a_name_reads_as_typed_with_no_live_mark_or_ping(name):
    escaped = ESCAPES["discord"].text(name)
    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "") == re.sub("\n+", " ", name)
    assert not re.search(r"[*_~|`\[<]|^\s*(#|>|-#|- )", re.sub(r"\\.", "x", escaped))
    assert not re.search(r"@everyone|<@\d", escaped)


def test_an_argument_is_never_a_format_string_template_or_html():
    assert line(text("**{}** {}", UserText("{0} {{ 7*7 }} &"), "{x}")) == "**{0} {{ 7\\*7 }} &** {x}"


def test_one_text_comes_out_in_each_dialect():
    piece = text("**Hit** ~~{}~~ `{}`", "[b]", "a|b")
    assert line(piece) == "**Hit** ~~\\[b]~~ `a|\u200bb`"
    assert line(piece, "bbcode") == "[b]Hit[/b] [s][\u200bb][/s] [u]a|b[/u]"
    assert re.sub(r"\x1b\[\d+m", "", line(piece, "plain")) == "Hit ~[b]~ a|b"


def test_no_typed_text_can_drive_a_terminal():
    assert "\x1b[2J" not in line(text("{}", "\x1b[2J"), "plain")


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
    assert quoted("**a** [/quote]", "bbcode") == "[quote][b]a[/b] [\u200b/quote][/quote]"


@given(HOSTILE.filter(str.strip), st.sampled_from([1, 130]))
def test_every_line_of_any_speech_is_quoted_closed_and_short(words, times):
    for row in quoted((words * times)[:4000]).split("\n"):
        assert row.startswith(">")
        assert pipes(row) % 2 == 0
        assert len(row) <= speech.LONGEST_LINE + 2
        assert not re.search(r"@everyone|<@\d", row)


def sheet(number, lines):
    return (
        f"**Hero {number}**\n||"
        + "\n".join(f"Line {at} of hero {number}: {'x' * 50}" for at in range(lines))
        + "||"
    )


def test_a_long_status_splits_between_sheets():
    sheets = [sheet(number, 12) for number in range(6)]
    parts = split("\n".join(sheets))
    assert len(parts) == 3
    assert "\n".join(parts) == "\n".join(sheets)
    assert all(part.startswith("**Hero") and part.endswith("||") for part in parts)


def test_a_sheet_longer_than_a_message_becomes_several_closed_spoilers():
    parts = split(sheet(1, 70))
    assert all(length(part) <= 2000 and pipes(part) == 2 for part in parts)
    assert "\n".join(parts).replace("||", "") == sheet(1, 70).replace("||", "")


@given(HOSTILE, st.integers(100, 400))
def test_nothing_is_cut_off_however_long_a_line(name, times):
    whole = line(Markup("||") + Markup(ESCAPES["discord"].text(f"x{name}" * times)) + Markup("||"))
    parts = split(whole)
    assert all(length(part) <= 2000 and pipes(part) % 2 == 0 for part in parts)
    assert re.sub(r"[\\|`\s]", "", "".join(parts)) == re.sub(r"[\\|`\s]", "", whole)


def test_a_block_that_is_edited_in_place_overflows_into_embeds():
    [page] = pages("\n".join(sheet(number, 12) for number in range(6)))
    assert length(page.content) <= 2000
    assert sum(map(length, page.embeds)) <= 6000
    assert pipes("\n".join([page.content, *page.embeds])) == 12
