"""Games stored by any release open whole, play to the end, and can still be corrected."""

import json
import re

import pytest
from msgspec.structs import replace

from bot.cli.verify import verify
from bot.store.records import move_number
from rules import catalog
from rules.engine import text
from rules.engine.chance import Chance
from tests.saves.make import SAVES, opened, stems

MID_GAME = [stem for stem in SAVES if stem.endswith("mid-game")]


@pytest.mark.parametrize("name", catalog.names())
def test_the_current_formats_have_their_fixtures(name):
    assert set(stems(name)) <= set(SAVES), "run scripts/dev tests.saves.make"


@pytest.mark.parametrize("stem", SAVES)
async def test_a_saved_game_opens_at_the_same_position_and_plays_to_the_end(stem, tmp_path, thorough):
    """The rules end the oldest game of each ruleset. Unless `--thorough`, the GM ends the others after 12 moves."""
    async with opened(stem, tmp_path) as (room, facts):
        game = await room.game()
        assert game.current.round == facts["round"]
        assert len(game.current.position.questions) == facts["questions"]
        assert (await room.ok("ann: /status")).waiting == facts["waiting"]
        record = await room.export()
        for part in ("rolls", "abandoned_rolls", "overrides", "keys", "log"):
            pairs = zip(record[part], facts["export"][part], strict=True)
            assert all(now.items() >= then.items() for now, then in pairs)
        if re.search("schema[6-9]-mid-game", stem):
            [portrait] = game.meta.portraits
            assert await room.store.games.file(portrait.file)
        whole = not game.ruleset.endless and (thorough or stem.endswith("schema1-mid-game"))
        await room.play(5000 if whole else 30 if thorough else 12)
        if not whole and not (await room.game()).over:
            await room.ok(f"{room.gm}: /game end confirm:True")
        assert (await room.game()).over
        assert verify(json.dumps(await room.export()).encode()).failures == []
    assert verify(json.dumps(facts["export"]).encode()).failures == []


async def test_a_game_saved_at_a_question_finishes_after_a_rule_has_changed(tmp_path, monkeypatch):
    async with opened("scoobies-state1-schema1-question", tmp_path) as (room, _):
        before = (await room.game()).current.position
        monkeypatch.setattr("rules.games.scoobies.rules.feeding.KILLS_TO_RAISE", 1)
        await room.restart()
        assert (await room.game()).current.position == before
        await room.play()
        assert (await room.game()).current.ending


async def standing(room):
    game = await room.game()
    return [entry async for entry, stands in room.store.log.backwards(game) if stands][::-1]


@pytest.mark.parametrize("stem", SAVES)
async def test_an_old_roll_is_overridden_after_every_label_is_reworded(stem, tmp_path, monkeypatch):
    def reworded(chance, key, label, *args, roll=Chance.roll, **named):
        return roll(chance, key, text("In other words, {}", label), *args, **named)

    monkeypatch.setattr(Chance, "roll", reworded)
    async with opened(stem, tmp_path) as (room, _):
        rolls = [roll for entry in await standing(room) for roll in entry.rolls]
        assert rolls or stem not in MID_GAME
        for old in rolls[-1:] + rolls[:1]:
            faces = [old.faces[0] % old.sides + 1, *old.faces[1:]]
            typed = " ".join(map(str, faces))
            await room.ok(f"{room.gm}: /gm override roll:{old.number} faces:{typed} confirm:True")
            *_, new = (r for entry in await standing(room) for r in entry.rolls if r.number == old.number)
            assert new.faces[0] == faces[0]
            assert str(new.label).startswith("In other words")
        assert verify(json.dumps(await room.export()).encode()).failures == []


@pytest.mark.parametrize("stem", SAVES)
async def test_every_old_commit_loads_and_an_old_move_is_rewound(stem, tmp_path):
    async with opened(stem, tmp_path) as (room, _):
        commits = [entry for entry in await standing(room) if entry.input]
        game = await room.game()
        now = replace(game.current.position)
        for entry in commits:
            await room.store.games.check_out(game, entry.number)
        assert game.current.position == now

        start = game.meta.start_entry
        await room.move()  # One fixture stands at its very start.
        await room.store.games.check_out(game, start)
        await room.ok(f"{room.gm}: /gm rewind to:{move_number(start)} confirm:True")
        await room.restart()
        assert (await room.game()).current.position == game.current.position
        await room.move()
