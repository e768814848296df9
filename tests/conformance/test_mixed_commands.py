"""Seeded jumbles of moves, GM commands, comings, goings and waits. JUMBLE_SEEDS=0-20 runs more."""

import os
import random
from pathlib import Path

import pytest

from bot.cli.checks.declared import check_topics
from bot.cli.verify import verify
from bot.commands.panel.screens import command_line
from bot.referee.timing import clocks
from bot.store.records import move_number
from rules.engine import legal, state_paths
from tests.support.room import HOUR, NAMES, Room
from tests.support.setups import whole_games

FIRST, LAST = map(int, os.environ.get("JUMBLE_SEEDS", "0-0").split("-"))
STEPS = 80
PEOPLE = [*NAMES[:5], "gm"]


async def standing_rolls(room, game):
    return [roll async for entry, stands in room.store.log.backwards(game) if stands for roll in entry.rolls]


async def any_line(room, game, luck):
    gm = game.people[game.meta.gms[0]].name if game.meta.gms else "gm"
    who, other, seat = luck.choice(PEOPLE), luck.choice(PEOPLE), luck.choice(game.current.seats).id
    first = move_number(game.meta.start_entry)
    rewind = f"{gm}: /gm rewind to:{max(first, game.log_mark - luck.randrange(25))} confirm:True"
    if game.over and luck.random() < 0.5:
        return rewind
    kind = luck.random()
    if kind < 0.5 and not game.over:
        seat = luck.choice(game.waiting() or [seat])
        move = legal.random_move(game.seen_by(seat), seat, room.luck)
        if move and (person := game.person_at(seat)):
            return f"{game.people[person].name}: {command_line(game, move)}" + luck.choice(
                ["", "", " say:hi [[1d6]]"]
            )
    if kind < 0.62 and (rolls := await standing_rolls(room, game)):
        roll = luck.choice(rolls[:12])
        faces = " ".join(str(luck.randint(1, roll.sides)) for _ in roll.dice)
        return f"{gm}: /gm override roll:{roll.number} faces:{faces} confirm:{luck.random() < 0.7}"
    if kind < 0.67:
        path, old = luck.choice(list(state_paths.paths(state_paths.tree(game.current))))
        value = luck.choice([0, 1, old + 1] if type(old) is int else ["[]", "null", "true", "false", "{}"])
        return f"{gm}: /gm set path:{path} value:{value}"
    own = [
        "/undo",
        "/undo",
        "/game leave",
        "/game join",
        "/game join",
        "/game join",
        "/turn",
        "/recap",
        "/status",
    ]
    own += [
        "/me forget confirm:True",
        "/me away cover:stand-in",
        "/me away until:back",
        "/me games",
        "/sheet",
    ]
    own += ["/orders set name:next value:done", "/orders clear", "/roll 2d6!", "/roll dice:d20 secret:True"]
    own += ["/say hello", "/words text:new words", f"/whisper to:{seat} text:psst", f"/gm add user:{other}"]
    own += ["/game export format:markdown", "/done", "/recap since:round 1"]
    gms = ["/gm skip", "/gm skip", f"/gm replace player:{seat} by:{other}", f"/gm remove player:{other}"]
    gms += [
        "/gm pause",
        "/gm resume",
        "/gm resume",
        "/gm dice faces:6 1",
        "/game add-bot",
        "/gm pace pace:live",
    ]
    gms += [f"/gm act player:{seat} orders:done", "/game end confirm:True", f"/gm add user:{other}"]
    return luck.choice(
        [f"{who}: {luck.choice(own)}"] * 6 + [f"{gm}: {luck.choice(gms)}"] * 3 + [rewind, None]
    )


def check_someone_is_awaited(game, had_turns):
    if game.over:
        return
    assert game.waiting() or not had_turns, "nobody is awaited"
    if game.phase:
        assert game.meta.phase.name == game.phase.name, "the phase has no clock"
    else:
        assert [clock.seat for clock in clocks.running(game)] == game.waiting(), (
            "an awaited seat has no clock"
        )
    assert not game.meta.held or any(seat in game.meta.held_seats for seat in game.waiting()), (
        "a post is stuck"
    )


@whole_games
@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
async def test_any_jumble_of_commands_leaves_a_sound_game(tmp_path, setup, seed, logged_errors):
    luck = random.Random(seed)
    async with Room(tmp_path, seed=seed) as room:
        await room.begin(setup)
        game = await room.game()
        always_has_turns = bool(game.waiting()) and not game.ruleset.late_joins
        for _ in range(STEPS):
            line = await any_line(room, game, luck)
            print(line or "(time passes)")  # Shown with a failure.
            await (room.send(line) if line else room.wait(luck.choice([1, 40, 80]) * HOUR))
            assert not logged_errors
            game = await room.game()
            check_someone_is_awaited(game, always_has_turns)
        async for entry, _ in room.store.log.backwards(game):
            check_topics(game.ruleset, entry.events)
        await room.restart()
        gm = game.people[game.meta.gms[0]].name if game.meta.gms else "gm"
        for line in (f"{gm}: /turn", f"{gm}: /game end confirm:True"):
            await room.send(line)
            export = Path((await room.ok("ann: /game export")).files[0])
            assert not verify(export.read_bytes()).failures  # noqa: ASYNC240
