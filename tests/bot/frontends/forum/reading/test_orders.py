from functools import cache

import pytest

from bot.cli.simulate import Simulation
from bot.documents.story import speech
from bot.frontends.forum.reading import marker
from bot.frontends.forum.reading.orders.post import read_post
from bot.frontends.forum.reading.pages.files import read_bytes
from bot.render import escape
from rules import catalog
from rules.engine import legal
from tests.support.forum_pages import FORMS, Posted, page

every_form = pytest.mark.parametrize("form", FORMS)


@cache
def game(name):
    simulation = Simulation(catalog.ruleset(name), 7 if name == "mafia" else 2, 1)
    simulation.start()
    return simulation.game


def read(text, name=None, form="text"):
    (post,) = read_bytes(page(form, [Posted("ann", text, edited=True)]).encode()).posts
    return read_post(post, name and game(name), name and game(name).seats[0].id)


def orders(text, name):
    gus = game("mafia").seats[2].character
    return [line.replace(gus, "Gus") for line in read(text.replace("Gus", gus), name).commands]


@every_form
def test_commands_come_in_the_order_written_and_the_rest_is_words(form):
    reading = read(
        "Off we [i]go[/i]. [roll=Stealth]1d20+5[/roll]\n[b]/status[/b]\n[b]draw[/b]\n"
        "[b]Move along, please![/b]\n[b]move Library; research Master[/b]",
        "scoobies",
        form,
    )
    assert reading.commands == (
        "/roll 1d20+5 # Stealth",
        "/status",
        "/do draw; move Library; research Master",
    )
    assert reading.words == "Off we *go*.\n**Move along, please!**"


@every_form
def test_what_is_not_the_authors_own_is_no_order(form):
    bad = "\n/undo\n[b]move Library[/b] [roll]1d6[/roll] "
    text = f"[quote=bo]a[quote=cy]{bad}[/quote]{bad}[/quote]\n\n[s]{bad}[/s]\n\n[code]{bad}[/code]\n\n/done"
    reading = read(text, "scoobies", form)
    assert (reading.commands, reading.words) == (("/done",), "")


@every_form
def test_an_update_is_no_order_but_the_lines_round_it_are(form):
    said = marker.defuse(escape.bbcode(f"[quote] {marker.CLOSING}"))
    update = f"[b]{marker.OPENING}[/b]\n{said}\n/turn\n[b]move Library[/b]\n{marker.CLOSING}"
    reading = read(f"/gm pause\n{update}\n/gm resume", "scoobies", form)
    assert (reading.commands, reading.words, reading.has_update) == (("/gm pause", "/gm resume"), "", True)


@pytest.mark.parametrize("text", [f"/done\n{marker.OPENING}\n/undo", f"/undo\n{marker.CLOSING}\n/done"])
def test_an_update_that_lost_a_marker_runs_to_that_end(text):
    assert read(text).commands == ("/done",)


@every_form
def test_a_spoiler_counts_and_stays_hidden(form):
    reading = read("[spoiler]I lied. [roll]1d6[/roll][/spoiler]", form=form)
    assert (reading.commands, reading.words) == (("/roll 1d6",), "||I lied.||")


@every_form
@pytest.mark.parametrize(
    "line",
    [
        "/table move to:D4",
        "/game new ruleset:dungeon options:pace=off",
        '/gm act player:"Ann Lee" orders:draw',
        "/roll 1d6*2*3",
        "/gm replace player:bo by:@cy_2",
    ],
)
def test_no_forum_damages_a_command(form, line):
    assert read(line.replace(" ", "\xa0", 1), form=form).commands == (line,)


@every_form
def test_speech_in_a_command_keeps_its_style(form):
    reading = read("/done say:“[b]No[/b].” [roll]1d6[/roll]", form=form)
    assert reading.commands == ("/done say:“**No**.” [[1d6]]",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[ROLL]2d6[/ROLL] [dice]d20[/dice]", ["2d6", "d20"]),
        ("[roll=1d20+5]Stealth[/roll]", ["1d20+5 # Stealth"]),
        ("[roll=2d6] and [roll 1d8]", ["2d6", "1d8"]),
        ('[rollv="To hit"]4d6[/rollv]', ["4d6 # To hit"]),
        ("[dice]Attack: 1d20[/dice] [roll]{Fire} 1d6[/roll]", ["1d20 # Attack", "1d6 # Fire"]),
        ("[roll]2d6[cold]>=4[/roll]", ["2d6[cold]>=4"]),
        ("[dice=hidden]1d20[/dice]", ["1d20 secret:yes"]),
        ("[roll]lots[/roll]", ["lots"]),
        ("Stealth: (1d20+5)[17] [roll=151]1d6[/roll] [dice seed=9 secure=ab]1d6[/dice]", []),
        ("[roll]1d20+5 = 17[/roll] Use a [roll] tag, or [dice rolling] in general.", []),
    ],
)
def test_roll_tags(text, expected):
    assert list(read(text).commands) == [f"/roll {dice}" for dice in expected]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("mafia", "He lies. **Vote: Gus**", ["Vote Gus"]),
        ("mafia", "**Enough. VOTE: Gus!**", ["VOTE Gus"]),
        ("mafia", "**Vote:** Gus", ["Vote Gus"]),
        ("mafia", "**##Vote @Gus**", ["Vote @Gus"]),
        ("mafia", "[b]Vote:[/b] [b]Gus[/b] for that", ["Vote Gus"]),
        ("mafia", "**Vtoe: Gus**", ["Vtoe Gus"]),
        ("mafia", "I **unvote** for now", ["unvote"]),
        ("mafia", "**Unvote, vote Gus**", ["Unvote", "vote Gus"]),
        ("mafia", "/vote Gus", ["vote Gus"]),
        ("mafia", "**Vote: Zed**", ["Vote Zed"]),
        ("mafia", "**Vote for zed**", ["Vote for zed"]),
        ("scoobies", "**Move Narnia**", ["Move Narnia"]),
        ("scoobies", "**draw; move Narnia**", ["draw; move Narnia"]),
        ("scoobies", "**Move to the library**", ["Move to the library"]),
        ("scoobies", "She will **draw** and then **move Library**.", ["draw; move Library"]),
        ("scoobies", "**draw**\n**Done**", ["draw; Done"]),
        ("table", "**Sheet set Gold 5**", ["Sheet set Gold 5"]),
    ],
)
def test_bold_orders(name, text, expected):
    assert orders(text, name) == [f"/do {line}" for line in expected]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        (
            "mafia",
            "**Note: Gus**|**Vote count**|**Vote wisely**|Please **vote** today|**Vote**|**Team Rocket**",
        ),
        (
            "mafia",
            "Don't **vote Gus**|Should we **vote Gus**?|I am **ready** to go|Vote: Gus|`**Vote: Gus**`",
        ),
        ("scoobies", "**Move along, please!**|**Move on**|**Fight!**|**Research** is key|**Rest in peace**"),
        ("scoobies", "**Go to hell**|**Go Buffy!**|**Attack:** +5|I am **done** here|**Vote: Gus**|/usr/bin"),
        ("table", "**Edit: typo**|**Change of plans**|**Save the Queen**|**Round 2**|/ or //"),
    ],
)
def test_bold_prose_is_no_order(name, texts):
    assert {text: found for text in texts.split("|") if (found := orders(text, name))} == {}


@pytest.mark.parametrize("name", ["mafia", "scoobies", "dungeon", "buffy", "anima"])
def test_a_legal_move_in_bold_is_an_order(name):
    g = game(name)
    moves = [(seat.id, move) for seat in g.seats[:2] for move in legal.offered_moves(g, seat.id, 2)]
    assert moves
    for seat, move in moves:
        line = " ".join([move.action, *move.args.values()]).capitalize()
        (post,) = read_bytes(f"Post by: ann\n**{line}**".encode()).posts
        assert read_post(post, g, seat).commands == (f"/do {line}",)


def test_a_turn_stays_open_for_a_later_move():
    assert orders("**draw**\n/roll 1d6\n**move Library**\n/done", "scoobies") == [
        "/do draw; wait",
        "/roll 1d6",
        "/do move Library; wait",
        "/done",
    ]


def test_with_no_game_nothing_bold_is_an_order():
    assert read("**move Library**").commands == ()


@pytest.mark.parametrize(
    ("head", "words"), [("Post by", "I will **move Library** now"), ("Message from", "I will now")]
)
def test_a_sentence_keeps_its_order_unless_that_is_private(head, words):
    (post,) = read_bytes(f"{head}: ann\nI will **move Library** now".encode()).posts
    assert read_post(post, game("scoobies"), game("scoobies").seats[0].id).words == words


def test_words_stay_text():
    typed = "a_b_c 2*3 *x* ||y|| \\ https://example.org/a_b_c"
    assert str(speech.one_line(read(typed, form="xenforo").words)) == typed


@pytest.mark.parametrize(
    ("text", "commands", "note"),
    [
        ("/done\n[quote=bo]\n/undo", ("/done",), "never closed"),
        ("/done\n" + "**a** _ " * 600, ("/done",), "first 4,000 characters"),
        ("/done\n" * 51, (), "at most 50"),
        ("/done\n" + "a" * 200_000, (), "at most 200,000"),
        ("[roll0]", (), "lost its dice"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_author_is_told_what_was_left_out(text, commands, note):
    reading = read(text)
    assert reading.commands == commands
    assert note in reading.notes[0]
    assert len(reading.words) <= 4000


@pytest.mark.parametrize(
    ("text", "commands", "words"),
    [
        (
            "/table sheet paste text:Hp 9\nAC 12\n\nThere.",
            (r"/table sheet paste text:Hp 9\nAC 12",),
            "There.",
        ),
        ("/table npc add Rat sheet:Hp 2\nAC 9\n/done", (r"/table npc add Rat sheet:Hp 2\nAC 9", "/done"), ""),
        ("/say Hello.\nIs *anyone* in?", (r"/say Hello.\nIs *anyone* in?",), ""),
        ("/table npc add Rat\nIt squeaks.", ("/table npc add Rat",), "It squeaks."),
        ("/say text:Halt! as:Guard\nHe waits.", ("/say text:Halt! as:Guard",), "He waits."),
    ],
)
def test_a_sheet_or_a_speech_runs_on_over_the_lines_below(text, commands, words):
    reading = read(text, "table")
    assert (reading.commands, reading.words) == (commands, words)


def test_a_long_post_with_no_order_draws_no_warning():
    assert read("Blah. " * 1000).notes == ()


@pytest.mark.parametrize(
    ("written", "shown"), [("utf-8", "cp1252"), ("utf-8", "cp437"), ("cp1252", "utf-8"), ("ascii", "ascii")]
)
def test_an_update_that_was_pasted_in_the_wrong_encoding_is_still_no_order(written, shown):
    update = f"{marker.OPENING}\n**move Library**\n{marker.CLOSING}".encode(written, "replace")
    assert read(f"{update.decode(shown, 'replace')}\n/status", "scoobies").commands == ("/status",)
    assert read("Well? Turnpost update?\n/status").commands == ("/status",)
