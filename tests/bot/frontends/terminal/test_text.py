"""The local table's text format, in colour and without, and its numbered choices."""

import re

import pytest
from rich.cells import cell_len

from bot.commands.framework.reply import Reply
from bot.documents.blocks import Card, Controls, Document, Heading, Paragraph, SmallPrint
from bot.documents.controls import Button, Menu
from bot.documents.story import art, speech
from bot.frontends.terminal import output
from bot.frontends.terminal.guide import Guide
from bot.frontends.terminal.result import Result
from rules.engine import Face, Option

PIG = Face("#c04040", "🐷")
WORDS = "One more roll, and then I promise that I will stop for good."
TURN = Card(
    [Heading("Hamlet goes bust"), SmallPrint("Round 1")],
    [speech.quote(WORDS), Paragraph("[red]A one.[/red]"), SmallPrint("Score ▰▱ 1/2")],
    PIG.colour,
    art.portrait(PIG, "Hamlet"),
)
MOMENT = Card([Heading("The wolf")], [art.banner(Face("#000000", "🐺"), "💥", "")], "#000000", kind="moment")
STYLE = re.compile(r"\x1b\[[\d;]*m")


@pytest.fixture
def shown(monkeypatch, capsys):
    def show(**environment):
        for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
            monkeypatch.delenv(name, raising=False)
        for name, value in (
            {"COLUMNS": "40", "TERM": "xterm", "COLORTERM": "truecolor"} | environment
        ).items():
            monkeypatch.setenv(name, value)
        output.show(Result(public=[Document([TURN, MOMENT, Paragraph("Your turn.")])]), "text")
        return capsys.readouterr().out

    return show


def test_a_pipe_gets_whole_lines_with_no_bar_or_style(shown):
    assert shown().splitlines() == [
        *("== 🐷 Hamlet goes bust ==", "Round 1", f"> {WORDS}", "[red]A one.[/red]", "Score ▰▱ 1/2", ""),
        *("== 🐺 The wolf ==", "", "Your turn.", ""),
    ]


def test_a_terminal_gets_a_bar_in_each_cards_colour_down_every_row(shown):
    turn, moment, call, _ = shown(FORCE_COLOR="1").split("\n\n")
    assert all(row.startswith("\x1b[38;2;192;64;64m▌") for row in turn.splitlines())
    rows = STYLE.sub("", turn).splitlines()
    assert rows[0] == "▌ 🐷 Hamlet goes bust"
    assert " ".join(row[4:].strip() for row in rows if row.startswith("▌ > ")) == WORDS
    assert max(map(cell_len, rows)) <= 40
    assert "\x1b[2mRound 1" in turn
    assert moment.startswith("\x1b[38;2;115;115;115m▌"), "black would not show on a dark terminal"
    assert call == "Your turn."


def test_no_color_turns_off_colours_and_bars(shown):
    plain = shown(FORCE_COLOR="1", NO_COLOR="1")
    assert "38;" not in plain
    assert STYLE.sub("", plain).startswith("== 🐷 Hamlet goes bust ==\nRound 1\n")


class Taps:
    style = "text"

    def __init__(self):
        self.made = []

    async def tap(self, token, values):
        self.made.append((token, values))
        return Result()


async def test_numbers_pick_from_the_menus_and_buttons_of_a_card(capsys):
    options = [Option("a", "Ale", "2 gold"), Option("b", "Bread", default=True), Option("c")]
    rows = [
        Menu("buy", "Buy", options, most=2, fewest=0),
        Menu("go", "Go", options[:2]),
        [Button("Done", "done")],
    ]
    guide = Guide(taps := Taps(), None)
    await guide.show(Result(Reply(Document([Card([], [Controls(rows)])]))))
    assert capsys.readouterr().out.split("\n\n")[-1].splitlines() == [
        *("Buy (several numbers may be given):", "   1. Ale · 2 gold", "   2. ✓ Bread", "   3. c"),
        *("   4. None of these", "Go:", "   5. Ale · 2 gold", "   6. ✓ Bread", "Or:", "   7. Done"),
    ]
    for typed in ("1 2 3", "5 6", "1 5", "1 4", "7 1", "8"):
        await guide.line(typed)
        assert len(capsys.readouterr().out.splitlines()) == 1, typed
    for typed in ("1, 3", "4", "6", "bo: 7"):
        await guide.line(typed)
    assert taps.made == [("buy", ["a", "c"]), ("buy", []), ("go", ["b"]), ("done", [])]
    assert taps.speaker == "bo"
