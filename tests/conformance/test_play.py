"""Every ruleset can always be played on, saves whole, and fits Discord."""

import json
import os
import subprocess
import sys
from itertools import islice

import pytest

from rules import catalog
from rules.engine import GM, MoveContext, Refusal, codec, legal, order, orders, runner
from rules.engine.chance import Chance, Counters
from rules.engine.names import Fit, closest
from tests.conformance.declared import CheckedSimulation, check_move
from tests.support.setups import TEST_GAMES, every_ruleset, every_setup, setups_of


def started(setup, seed):
    simulation = CheckedSimulation(setup, seed)
    simulation.start(has_gm=setup.has_gm)
    for who, line in setup.opening:
        seat = GM if who == GM else f"s{who + 1}"
        simulation.run(
            seat, runner.as_move(simulation.game, seat, orders.read_line(simulation.game, seat, line)[0])
        )
    return simulation


def positions(setup, policy, seed=1, every=9, most=14):
    simulation = started(setup, seed)
    yield simulation.game
    yield from (g for g in islice(simulation.moves(policy), every, every * most, every) if not g.ending)


def attempt(g, seat, move):
    table = MoveContext(g.with_position(codec.copy(g.ruleset, g.position)), Chance(Counters("attempt")), seat)
    table.presets = {owner: dict(own) for owner, own in g.presets.items()}
    runner.run(table, runner.as_move(table, seat, [move]))
    return table


@every_setup
@pytest.mark.parametrize("policy", ["random", "sensible"])
def test_every_offered_move_is_accepted_and_someone_has_one(setup, policy):
    for g in positions(setup, policy):
        assert g.waiting() or g.ruleset.is_endless(g)
        for seat in dict.fromkeys([*g.waiting(), g.seats[0].id, GM]):
            seen = codec.seen_by(g, seat)
            offered = legal.offered_moves(seen, seat, 4)
            assert offered or seat not in g.waiting()
            for move in [*offered, *([legal.default_move(seen, seat)] if seat in g.waiting() else [])]:
                after = attempt(g, seat, move)
                check_move(setup, after)
                assert not list(g.ruleset.problems(after)), move
                assert after.ending or after.waiting() or g.ruleset.is_endless(g), move


@every_setup
def test_an_offered_move_reads_the_same_as_a_do_line_now_or_queued(setup):
    for g in positions(setup, "random", most=8):
        for seat in g.waiting():
            for move in legal.offered_moves(g, seat, 2):
                if any(mark in value for value in move.args.values() for mark in ";\n"):
                    continue
                line = " ".join([move.action, *(f"{name}:{value}" for name, value in move.args.items())])
                assert (
                    legal.bind(g, seat, orders.read_line(g, seat, line)[0][0])[1]
                    == legal.bind(g, seat, move)[1]
                )
                assert (
                    legal.bind(g, seat, orders.read_line(g, seat, line, later=True)[0][0])[1]
                    == legal.bind(g, seat, move)[1]
                )


@every_setup
def test_each_option_is_in_its_vocabulary_so_that_do_can_check_it_early(setup):
    for g in positions(setup, "random", most=8):
        for seat in g.waiting():
            for action in legal.open_actions(g, seat):
                param = action.params[0] if action.params else None
                if param and not param.is_typed and not param.parse and (known := param.vocabulary(g)):
                    options = param.legal(g, seat, {})
                    assert len({option.value for option in options}) == len(options)
                    for option in options[:8]:
                        names = (option.value, option.name, *option.aliases)
                        assert any(closest(name, known)[0] is Fit.EXACT for name in names), (
                            action.name,
                            option,
                        )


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


def transcript(name, reload):
    lines = []
    for setup in setups_of(name):
        simulation = started(setup, seed=2)
        for number, table in enumerate(islice(simulation.moves("sensible"), 250)):
            lines += [str(event.text) for event in table.events]
            saved = codec.encode(table.position)
            if reload:
                simulation.game = table.with_position(codec.decode(table.ruleset, saved))
                assert codec.encode(simulation.game.position) == saved, (
                    f"move {number} did not survive a save"
                )
        lines.append(saved.decode())
    return "\n".join(lines)


def transcripts(reload):
    return {name: transcript(name, reload) for name in (*catalog.names(), *TEST_GAMES)}


def test_a_game_reloaded_after_every_move_under_another_hash_seed_plays_the_same():
    code = f"import json; from {__name__} import transcripts; print(json.dumps(transcripts(reload=True)))"
    other = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "4242"}, capture_output=True
    )
    assert other.returncode == 0, other.stderr.decode()
    there = json.loads(other.stdout)
    for name, here in transcripts(reload=False).items():
        assert there[name] == here, name


@every_ruleset
def test_declarations_are_complete(setup):
    ruleset = setup.ruleset
    assert len(ruleset.how_to_play) == 3
    assert len(ruleset.blurb) <= 100
    assert len({action.name.split()[0] for action in ruleset.actions}) <= 25
    assert len({action.title for action in ruleset.actions}) == len(ruleset.actions)
    assert not any(p.required for action in ruleset.actions if action.name == "done" for p in action.params)
    assert all(param.name not in ("say", "loose") for action in ruleset.actions for param in action.params)
    for action in ruleset.actions:
        assert len({param.help for param in action.params}) == len(action.params), action.name
    assert all(topic.lines for topic in ruleset.topics(ruleset.builtin_content()))
