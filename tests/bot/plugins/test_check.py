"""`turnpost ruleset check` passes the starter game, and finds each way of breaking it."""

import re
from dataclasses import replace

import pytest

from bot.cli.checks import moves, private_lines, profiles, report, saves

PEEK = "    opens = die.total >= LOCK\n"
ACCUSE = '    t.reveal("prize")  # The answer shows a secret, so this move cannot be undone.\n'
HIDE = "                g.state.prizes[owner] = HIDDEN\n"
TURN = "        return [g.seats[g.state.turn].id]"
HEADLINE = '        return text("{} still in.", plural(len(still_in(g)), "thief", "thieves"))'
DEALT = '            t.tell(seat.id, "You hide'
GUESS = """
def guess(self, g, viewer, luck):
    g.state.prizes = {seat: held if seat == viewer else luck.choice(PRIZES) for seat, held in g.state.prizes.items()}
Thieves.guess = guess
"""
SCRAMBLE = """
def scramble(g, viewer, rng):
    g.state.prizes = {seat: held if seat == viewer else rng.choice(PRIZES) for seat, held in g.state.prizes.items()}
"""
NUMBERS = "Thieves.actions += (action('bid', 'Bid', Param('n', 'N', lambda g, seat, args: [1]))(lambda t, s, n: 0),)"
CENTER = """from rules.kit import Label, Picture
Thieves.picture = lambda self, g, viewer: Picture(9, 9, (Label(0, 0, "A", align="center"),), "A")
"""
CONTENT = "Thieves.builtin_content = lambda self: []"
FOR_A_STORY = '"rival": rival},  # These'

# The check that must fail, an edit (or lines to add), what it must say, and a piece of the line that it must name.
BROKEN = {
    "crash": ("Whole", (PEEK, "    opens = 1 / (die.total < 3)\n"), "ZeroDivisionError", "opens = 1 /"),
    "exit": ("Whole", (PEEK, "    raise SystemExit\n"), "It called exit", "raise SystemExit"),
    "dead end": ("Whole", (TURN, TURN + " * (g.round < 2)"), "Dead end", "def turn_of"),
    "endless": ("Whole", (PEEK, "    opens = False\n"), "has not ended after", "def sensible"),
    "roll key": ("Whole", ('t.roll("lock"', 't.roll("pin"'), "Add 'pin' to heist's roll_keys", 'roll("pin"'),
    "topic": ("Whole", ('topic="peek"', 'topic="look"'), "Add 'look' to heist's event_topics", '="look"'),
    "fact": ("Whole", (FOR_A_STORY, "},  #"), "needs the fact rival", "**Peek**"),
    "refused": (
        "Every offered",
        (ACCUSE, ACCUSE + "    if rival == 'Fox':\n        raise Refusal('Not Fox.')\n"),
        "was offered was refused: Not Fox.",
        "raise Refusal",
    ),
    "save": (
        "Saves",
        (PEEK, PEEK + "    t.state.out += [7] * (seat == 's2')\n"),
        "match its types",
        '@action("peek"',
    ),
    "shared list": (
        "Saves",
        (PEEK, PEEK + "    t.state.peeked.setdefault('x', t.state.peeked['s4']).append('s9')\n"),
        "goes differently once it is saved",
        "@action(",
    ),
    "memory": (
        "Saves",
        (PEEK, PEEK + "    t.notice(seat, '{}', next(COUNT))\n"),
        "same seed gave two different games",
        '@action("peek"',
    ),
    "set": (
        "A seed repeats",
        ("list(PRIZES), ", "list(set(PRIZES)), "),
        "Never iterate over a set",
        '@action("peek"',
    ),
    "view": ("Every view", (HEADLINE, '        return text("{} {}", 1)'), "`headline` fails", "def headline"),
    "late view": (
        "Every view",
        (HEADLINE, '        return text("{}", still_in(g)[1])'),
        "`headline` fails for a spectator: IndexError",
        "still_in(g)[1]",
    ),
    "field": ("Every view", ('{"prize": g.state.prizes[s.id], ', "{"), "'prize' is undefined", "def sheets"),
    "no conceal": ("What is told", (HIDE, "                pass\n"), "in state.prizes.s", "def conceal"),
    "announced": (
        "What is told",
        (DEALT, "            t.narrate('Shh: {}', t.state.prizes[seat.id], topic='prize')\n" + DEALT),
        "“Shh: {}” gives it to a spectator too",
        "Shh:",
    ),
    "undo": ("No hidden", (ACCUSE, ""), "Call `t.reveal`", "@action("),
    "refusal": (
        "No hidden",
        (ACCUSE, ACCUSE + "    if t.state.prizes[seat_of(t, rival)] < 'P':\n        raise Refusal('No.')\n"),
        "is refused depends on a die or a secret",
        "@action(",
    ),
    "fact leak": (
        "No hidden",
        (FOR_A_STORY, '"rival": rival, "held": t.state.prizes[target]},  #'),
        "hold a secret",
        "**Peek**",
    ),
    "by guess": ("No hidden", (HIDE, "                pass\n", GUESS), "`conceal` must hide it", "def guess"),
    "by scramble": (
        "No hidden",
        (HIDE, "                pass\n", SCRAMBLE),
        "leaves a secret",
        "def conceal",
    ),
    "table": (
        "It plays",
        ("    def goal(", "    def turn_sequence(self, g):\n        return g.nothing\n\n    def goal("),
        "“p1: /game start” fails: AttributeError",
        "g.nothing",
    ),
}
BROKEN |= {
    "silent peek": (
        "No hidden",
        (
            "    target, die = seat_of(t, rival), ",
            "    return t.state.peeked[seat].append(seat_of(t, rival))\n    x = ",
        ),
        "Call `t.reveal`",
        '@action("peek"',
    ),
    "one seat": ("Whole", (TURN, "        return g.seats[0].id"), "must give a list", "def turn_of"),
    "a name's turn": (
        "Whole",
        (TURN, "        return ['Fox']"),
        "'Fox', which is no seat's id",
        "def turn_of",
    ),
    "told by name": ("Whole", (DEALT, DEALT.replace(".id", ".character")), "is no seat's id", "You hide"),
    "winner": ("Whole", ("[0])), left)", "[0])), ['Fox'])"), "the winner 'Fox'", "t.finish("),
    "too few": ("Whole", (DEALT, DEALT + " {}"), "one argument for each {}, and has 1", "You hide {}"),
    "a list": ("Whole", (PEEK, "    text('{}', [])\n"), "use `series` or `join`", "text('{}', [])"),
    "numbers": (
        "Whole",
        ('hiding", PRIZES', 'hiding", PRIZES', NUMBERS),
        "but gave [1]",
        "lambda g, seat, args",
    ),
    "no lines": ("Whole", ('topic="peek",', 'topic="peek", beat="x",'), '[beats."peek/x"]', "**Peek**"),
    "a class": ("Whole", (PEEK, "    t.then(State)\n"), "State is a class", "t.then(State)"),
    "label": ("Every view", (PEEK, PEEK, CENTER), "not 'center'", "Thieves.picture"),
    "no post": ("Each turn", ("    t.end_turn(seat)\n", ""), "Call `t.end_turn`", '@action("peek"'),
    "plain headline": ("Every view", (HEADLINE, "        return 'On'"), "must give a Text", "def headline"),
    "content": (
        "Saves",
        (PEEK, PEEK + "    t.content.append(1)\n", CONTENT),
        "changes `t.content`",
        "@action(",
    ),
}
# These are found before any game is played.
MISDECLARED = {
    "hook": (("def goal(", "def goals("), "Did you mean `goal`?", "def goals"),
    "comma": (('("lock",)', '("lock")'), "needs a comma: ('lock',)", "roll_keys"),
    "arguments": (("def goal(self, g: View", "def goal(self"), "`goal` must take (self, g)", "def goal"),
    "options": (("seat: SeatId, args: Args", "seat: SeatId"), "must take (g, seat, args)", "def rivals"),
    "sample": (('"peek Fox"', '"look Fox"'), "must start with one of: peek, accuse", "sample_orders"),
    "f-string": ((DEALT, "            t.log(f'{seat.character}')\n" + DEALT), "an f-string", "t.log(f'"),
}
HEAD = "\nfrom itertools import count\nfrom rules.kit import Refusal\nCOUNT = count()\nSETUPS = [{'players': 4}]\n"


@pytest.fixture
def check(capsys, monkeypatch, thorough):
    """Gives what it printed. Short of a thorough run it plays less, and only the checks whose titles so start."""
    if not thorough:
        monkeypatch.setattr(moves, "MOST_MOVES", 60)
        monkeypatch.setattr(profiles, "FIRST_MOVES", 3)
        monkeypatch.setattr(private_lines, "MOST_FOLLOWED", 1)
        monkeypatch.setattr(private_lines, "MOST_DOUBTED", 1)
        monkeypatch.setattr(saves, "HASH_SEEDS", saves.HASH_SEEDS[:1])

    def run(path, *titles):
        checks = [each for each in report.CHECKS if each.title.startswith(titles)]
        passed = report.run_checks(
            path, 1, [replace(each, most_games=None if thorough else 1) for each in checks]
        )
        said = capsys.readouterr().out
        assert passed == ("FAIL" not in said)
        return said

    return run


def line_named(folder, said):
    file, number = re.search(r"^ +at (.+):(\d+)$", said, re.M).groups()
    return (folder.path / file).read_text("utf-8").splitlines()[int(number) - 1]


@pytest.mark.parametrize(("title", "edit", "message", "line"), BROKEN.values(), ids=BROKEN)
def test_a_broken_game_is_told_what_is_wrong_and_where(folder, check, title, edit, message, line):
    said = check(folder.starter(edit[:2], more=HEAD + "".join(edit[2:])), title)
    assert message in said
    assert line in line_named(folder, said)
    assert re.search(r"with \d players.*; seed \d+, (move \d+|at the start)", said)


@pytest.mark.parametrize(("edit", "message", "line"), MISDECLARED.values(), ids=MISDECLARED)
def test_a_slip_in_a_declaration_is_named(folder, check, edit, message, line):
    said = check(folder.starter(edit), "Its declarations")
    assert message in said
    assert line in line_named(folder, said)


def test_a_helper_with_a_name_like_a_hooks_is_no_slip(folder, check):
    helper = "    def threats(self):\n        return self.threats\n\n    def goal("
    assert "FAIL" not in check(folder.starter(("    def goal(", helper)), "Its declarations")


def test_more_players_than_characters(folder, check):
    said = check(folder.starter(more="SETUPS = [{'players': 5}]"), "Whole")
    assert "5 players cannot join" in said
    assert "def characters" in line_named(folder, said)


@pytest.mark.parametrize(
    ("edit", "doubt"),
    [
        (
            (DEALT, '            t.narrate("You hide'),
            "“You hide the **{}**.” shows everyone what `conceal` hides",
        ),
        ((HIDE, "                pass\n"), "chance decides state.prizes, which `conceal` leaves"),
    ],
)
def test_what_may_be_a_leak_is_put_to_the_author(folder, edit, doubt):
    trial = replace(profiles.trials_of(str(folder.starter(edit)))[0], first_moves=0)
    assert [doubt in str(each) for each in private_lines.doubts_about([trial])] == [True]


def test_a_bad_data_file_is_named(folder, check):
    ((game := folder.starter()) / "story.toml").write_text("icon = 1", "utf-8")
    assert "story.toml: Expected `str`" in check(game, "")


def test_the_starter_passes(folder, check):
    said = check(folder.starter(), "")
    assert "No fault found" in said
    assert "\nlook " not in said
    assert "The secrets checked were those that `conceal` hides" in said


def test_a_missing_template_is_named(folder, check):
    ((game := folder.starter()) / "templates" / "sheet.j2").unlink()
    assert "There is no template sheet.j2" in check(game, "Every view")


def test_imports_beyond_the_kit_are_listed(folder, check):
    more = (
        "import random\nfrom rules.engine import codec\nfrom rules.kit.zones import Zone, _fill\nimport math"
    )
    said = check(file := folder.nim("stones.py", more), "none")
    last = len(file.read_text("utf-8").splitlines())
    assert re.findall(r"it imports ([\w.]+).*\n +at .*:(\d+)", said) == [
        ("random", str(last - 3)),
        ("rules.engine.codec", str(last - 2)),
        ("rules.kit.zones._fill", str(last - 1)),
    ]


def test_it_says_when_secrets_could_not_be_checked(folder, check):
    assert "Secrets could not be checked" in check(folder.nim("stones.py"), "none")


@pytest.mark.parametrize(
    ("more", "why"), [("Nim.blurb *= 9", "its blurb has"), ("Nim.name = 'roll'", "/roll is")]
)
def test_one_that_could_not_be_installed_fails(folder, check, more, why):
    assert f"FAIL It does not load: {why}" in check(folder.nim("stones.py", more), "")
