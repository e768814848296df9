"""Nothing that is refused, previewed or rolled back says anything about a die or card that is used later.

Two copies of a game differ only in their next keys, the faces that the GM has set, and what is hidden.
Every command is tried on both, and discarded. FORESIGHT_SEEDS=0-20 runs more.
"""

import dataclasses
import os
import random
import shutil

import pytest

from bot.cli.checks.secrecy import scrambled
from bot.commands import registry
from bot.commands.panel.screens import command_line
from bot.frontends.terminal.lines import read_command
from bot.store.games import Games
from bot.store.records import move_number
from rules import catalog
from rules.engine import Refusal, legal
from rules.engine.chance import Counters, Forced
from tests.support.room import Room
from tests.support.setups import every_ruleset
from tests.support.shown import said

FIRST, LAST = map(int, os.environ.get("FORESIGHT_SEEDS", "0-0").split("-"))
DICE = ["1/(1d2-1)", "1d6!", "999999999999*1d1000", "1/(1d2-1); 0d6", "1d6*(1/(1d2-2))", "(1d2-1)d6"]
PROBES = [
    *DICE,
    *(f"[[{dice}]]{after}" for dice in DICE[:3] for after in ("", " [[0d6]]")),
    *(f"Hp {sign}{dice}" for dice in DICE[:3] for sign in ("+", "-", "")),
    "zzz",
]
# These answer from what is hidden by right, or change no game.
NOT_TRIED = ("gm show", "gm set", "me ", "game new", "game export")


async def commands_to_try(room, name, luck):
    game, caller = await room.game(), room.session.caller(name)
    seat = game.seat_of(next(person.id for person in game.people.values() if person.name == name))
    others = set(catalog.names()) - {game.ruleset.name}
    for command in registry.commands().values():
        if command.name.split()[0] in others or command.name.startswith(NOT_TRIED):
            continue
        args = {}
        for opt in (opt for opt in command.opts if opt.required or luck.random() < 0.6):
            offered = [o.value for o in await room.session.dispatcher.complete(caller, opt, "", args)]
            texts = (offered or opt.choices) if (offered or opt.choices) and luck.random() < 0.8 else PROBES
            if values := {"text": texts, "number": [1, 2, 99], "flag": [True, False]}.get(opt.kind):
                args[opt.name] = luck.choice(values)
        yield command, args
    for move in luck.sample(moves := list(legal.offered_moves(game.seen_by(seat), seat)), min(len(moves), 8)):
        yield read_command(f"{command_line(game, move)} say:{luck.choice(PROBES)}")
    for probe in PROBES:
        yield read_command(f"/roll dice:{probe}" if probe in DICE else f"/say text:{probe}")
    for roll in (await room.export())["rolls"][-2:]:
        faces = " ".join(str(luck.randint(1, roll["sides"])) for _ in roll["faces"])
        yield read_command(f"/gm override roll:{roll['id']} faces:{faces}")


async def change_the_future(room, setup, name, face, forced):
    async with room.referee.change(1) as game:
        counters = game.meta.counters
        counters.public, counters.secret = 100 + face, 100 + face
        counters.forced = [Forced(face)] if forced else []
    seat = game.seat_of(next(person.id for person in game.people.values() if person.name == name))
    head = room.store.games._heads[game.id]
    state = game.texts.encode(scrambled(setup, game.current, seat, face).position, 0)
    head.snapshot, head.texts, head.spare = (
        dataclasses.replace(head.snapshot, state=state),
        game.texts.known,
        [],
    )


@every_ruleset
@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
async def test_discarded_commands_get_the_same_answers_and_their_dice_never_return(
    setup, seed, tmp_path, monkeypatch
):
    luck, first, second = random.Random(seed), tmp_path / "first", tmp_path / "second"
    first.mkdir()
    async with Room(first, seed=seed) as room:
        await room.begin(setup)
        await room.play(luck.randrange(2, 12))
        if (game := await room.game()).over:
            await room.ok(f"{room.gm}: /gm rewind to:{move_number(game.meta.start_entry)} confirm:True")
        game = await room.game()
        name = game.people[game.person_at(luck.choice(game.waiting() or [game.current.seats[0].id]))].name
        await room.send(f"{room.gm}: /gm add user:{name}")
    shutil.copytree(first, second)

    async def discard(games, game):
        raise Refusal("This would have been saved.")

    def spend(counters, *, secret, spend=Counters.spend):
        spent.append(spend(counters, secret=secret))
        return spent[-1]

    spent = []
    monkeypatch.setattr(Counters, "spend", spend)
    async with Room(first) as one, Room(second) as other:
        for face, room in enumerate((one, other), 1):
            await change_the_future(room, setup, name, face, forced=seed % 2 == 0)
        with monkeypatch.context() as patch:
            patch.setattr(Games, "save", discard)
            async for command, args in commands_to_try(one, name, luck):
                caller = one.session.caller(name)
                answers = [await room.runtime.dispatcher.run(caller, command, args) for room in (one, other)]
                if not all(answer.reply.ok for answer in answers):
                    assert said(answers[0]) == said(answers[1]), (command.name, args)
        assert spent, "some command must have seen dice"
        await one.restart()
        await one.ok(
            f"{name}: /gm dice faces:clear", f"{name}: /roll 3d6", f"{name}: /roll dice:3d6 secret:True"
        )
        assert len(set(spent)) == len(spent)


async def test_dice_that_a_failed_save_saw_are_not_rolled_again(town, monkeypatch, logged_errors):
    await town.ok("ann: /roll 1d6")
    await town.store.db.execute("PRAGMA query_only = ON")
    assert not (await town.send("ann: /roll 3d6")).ok
    await town.store.db.execute("PRAGMA query_only = OFF")
    await town.ok("ann: /roll 1d6")
    before, after = (roll["dice"][0]["counter"] for roll in (await town.export())["rolls"][-2:])
    assert after == before + 4
    logged_errors.clear()
