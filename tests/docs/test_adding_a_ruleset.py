"""The tutorial's code and commands work as they are printed, outside the repository, as do the reference's."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import program
from bot.cli.checks import private_lines, profiles, report, secrecy
from bot.cli.checks.faults import Fault
from bot.plugins import sources
from rules import catalog
from rules.engine import Refusal
from scripts.kit import reference
from scripts.kit.surface import read_kit
from tests.bot.plugins.conftest import folder  # noqa: F401
from tests.support.bench import Bench

TUTORIAL = (reference.PAGE.parent / "adding-a-ruleset.md").read_text("utf-8")
REFERENCE = reference.PAGE.read_text("utf-8")


def blocks(language, page=TUTORIAL):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)


GAME = "\n".join(blocks("python"))
SLOW = "after a restart|at the table"  # The page's own script plays at the table.
CHECK, SIMULATE, PLAY = "".join(blocks("sh")).splitlines()


@pytest.fixture(autouse=True)
def own_folder(folder, monkeypatch, thorough):  # noqa: F811
    """Short of a thorough run, the checker plays less and starts no other process."""
    Path("fish.py").write_text(GAME, "utf-8")
    Path("game.txt").write_text(blocks("text")[0], "utf-8")
    if not thorough:
        fewer = [replace(each, most_games=1) for each in report.CHECKS if not re.search(SLOW, each.title)]
        monkeypatch.setattr(report.run_checks, "__defaults__", (fewer,))
        monkeypatch.setattr(profiles, "FIRST_MOVES", 3)
        monkeypatch.setattr(private_lines, "MOST_FOLLOWED", 1)
        monkeypatch.setattr(private_lines, "MOST_DOUBTED", 1)


def run(command):
    settings, _, arguments = command.partition("turnpost ")
    env = dict(setting.split("=") for setting in settings.split())
    return CliRunner().invoke(program.app, shlex.split(arguments), env=env, catch_exceptions=False)


def table(pond, **hands):
    game = Bench(sources.load(str(Path("fish.py").resolve())), *hands)
    game.state.pond.cards = pond.split()
    for who, hand in hands.items():
        game.state.hands[game.seat(who)], game.state.pairs[game.seat(who)] = hand.split(), 0
    return game


def test_the_game_is_under_120_lines():
    assert len(GAME.splitlines()) < 120


def test_it_passes_the_check():
    result = run(CHECK)
    assert (result.exit_code, "No fault found" in result.output) == (0, True), result.output
    assert "\nlook " not in result.output


def test_the_check_catches_what_the_page_says_it_will(capsys):
    Path("fish.py").write_text(GAME.replace("zones.conceal(cards(g), viewer)", "pass"), "utf-8")
    assert not report.run_checks(Path("fish.py"), 1, [each for each in report.CHECKS if each.deals_again])
    assert "`conceal` leaves a secret" in capsys.readouterr().out


def test_the_check_finds_its_reveal_deleted_though_a_miss_draws():
    Path("fish.py").write_text(GAME.replace('t.reveal("hand")', "pass"), "utf-8")
    with pytest.raises(Fault, match="“ask” shows a secret"):
        secrecy.check_undo(profiles.trials_of(str(Path("fish.py").resolve()))[0])


def test_it_simulates():
    assert "finished: 20\nerrors: 0" in run(SIMULATE).output


def test_it_plays_at_the_local_table():
    result = run(f"{PLAY} --format json")
    accepted = [json.loads(line)["ok"] for line in result.stdout.splitlines()]
    assert accepted == [True] * len(blocks("text")[0].splitlines())
    assert "Go fish!" in result.output
    assert "Here you are!" in result.output


def test_a_catch_makes_a_pair_and_a_miss_draws_in_private():
    game = table("Bass Carp Sole", Heron="Cod Eel Pike", Otter="Cod Perch Trout")
    with pytest.raises(Refusal, match="Perch"):
        game.do("Heron", "ask Otter Perch")
    game.do("Heron", "ask Otter Cod")
    game.do("Otter", "ask Heron Perch")
    assert game.state.pairs == {"s1": 1, "s2": 0}
    assert game.seen_by("Otter").state.hands == {"s1": ["?", "?"], "s2": ["Perch", "Trout", "Sole"]}
    assert (game.waiting(), game.game.round) == (["Heron"], 2)


def test_an_empty_hand_ends_it_and_the_most_pairs_win():
    game = table("Bass Carp", Heron="Cod Eel", Otter="Cod")
    game.do("Heron", "ask Otter Cod")
    assert game.game.ending.winners == ["s1"]


def test_the_references_story_tells_the_game():
    _, hook = blocks("python", REFERENCE)
    Path("story.toml").write_text(blocks("toml", REFERENCE)[0], "utf-8")
    Path("fish.py").write_text(f"{GAME}\n{hook}\nGoFish.story = story\n", "utf-8")
    assert report.run_checks(Path("fish.py"), 1, [report.WHOLE_GAMES])
    assert catalog.ruleset("fish").story().face("Otter").icon == "🦦"


def test_the_references_question_is_sealed():
    question, _ = blocks("python", REFERENCE)
    declared = "GoFish.steps, GoFish.event_topics = (Bid,), (*GoFish.event_topics, 'bid')"
    asked = "GoFish.start = lambda self, t, deal=GoFish.start: (deal(self, t), open_bidding(t))"
    Path("fish.py").write_text("\n".join([GAME, question, declared, asked]), "utf-8")
    game = table("Bass", Heron="Cod", Otter="Eel")
    game.do("Heron", "choose 3")
    assert "bids" not in str(game.log("Otter"))
    game.do("Otter", "choose 1")
    assert "Heron bids 3" in str(game.log("Otter"))


def test_the_reference_is_current_and_describes_everything():
    kit = read_kit()
    assert reference.render(REFERENCE, kit) == REFERENCE, "run scripts/dev scripts.kit.reference"
    hooks = [
        each for entry in kit if entry.name in ("Ruleset", "Game", "MoveContext") for each in entry.members
    ]
    assert [each.name for each in kit + hooks if not each.words and each.kind != "field"] == []


@pytest.mark.parametrize("page", [TUTORIAL, REFERENCE], ids=["tutorial", "reference"])
def test_the_pages_name_no_module_but_the_kit(page):
    assert set(re.findall(r"(?<![\w/.])(?:rules|bot)\.\w+", page)) == {"rules.kit"}
