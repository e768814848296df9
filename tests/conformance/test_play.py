"""Every ruleset can always be played on, saves whole, and fits Discord."""

import json
import os
import subprocess
import sys

import pytest

from bot.cli.checks import declared, moves, saves
from bot.cli.checks.trials import attempt
from bot.commands import admission
from rules import catalog
from rules.engine import Refusal, order
from tests.support.setups import TEST_GAMES, every_ruleset, every_setup, setups_of


@every_setup
@pytest.mark.parametrize("policy", ["random", "sensible"])
def test_every_offered_move_is_accepted_and_someone_has_one(sampled, policy):
    moves.check_offered_moves(sampled, policy)


@every_setup
def test_an_offered_move_reads_the_same_as_a_do_line_now_or_queued(sampled):
    moves.check_do_lines(sampled)


@every_setup
def test_each_option_is_in_its_vocabulary_so_that_do_can_check_it_early(setup):
    moves.check_vocabularies(setup)


@every_ruleset
async def test_a_refusal_changes_nothing(setup, room):
    await room.begin(setup)
    await room.play(5)
    game = await room.game()
    name = game.people[game.person_at((game.waiting() or ["s1"])[0])].name
    for action in game.ruleset.actions:
        if action.params and not action.params[0].is_typed and not action.params[0].parse:
            assert await room.refused(
                f"{name}: /{game.ruleset.name} {action.name} {action.params[0].name}:zzzqqq"
            )
    assert "zzzqqq" in await room.refused(f"{name}: /do zzzqqq")
    with pytest.raises(Refusal):
        attempt(game.current, "s1", order("no such action"))


def transcripts(reload, thorough):
    return {
        name: [
            saves.transcript(setup, reload=reload, most=50 if at and not thorough else saves.MOST_MOVES)
            for at, setup in enumerate(setups_of(name))
        ]
        for name in (*catalog.names(), *TEST_GAMES)
    }


def test_a_game_reloaded_after_every_move_under_another_hash_seed_plays_the_same(thorough):
    code = (
        f"import json; from {__name__} import transcripts; print(json.dumps(transcripts(True, {thorough})))"
    )
    other = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "4242"}, capture_output=True
    )
    assert other.returncode == 0, other.stderr.decode()
    there = json.loads(other.stdout)
    for name, here in transcripts(False, thorough).items():
        assert there[name] == here, name


@every_ruleset
def test_declarations_are_complete(setup):
    admission.check_declarations(setup.ruleset)
    declared.check_ruleset(setup.ruleset)
