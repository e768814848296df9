"""The two ways of carrying out an override agree."""

import json

from bot.cli.verify import verify
from bot.referee.revising import override
from tests.support.room import Room
from tests.support.setups import whole_games


@whole_games
async def test_a_correction_leaves_the_same_game_as_posting_every_move_again(setup, tmp_path, monkeypatch):
    async def after_overrides(most_reposted):
        monkeypatch.setattr(override, "MOST_REPOSTED", most_reposted)
        (folder := tmp_path / str(most_reposted)).mkdir()
        async with Room(folder) as room:
            await room.begin(setup)
            await room.play(12)
            states, rolls = [], (await room.export())["rolls"]
            for pick in (-1, 0, -2):
                for roll in rolls[pick:][:1]:
                    faces = " ".join(str(face % roll["sides"] + 1) for face in roll["faces"])
                    answer = await room.send(
                        f"{room.gm}: /gm override roll:{roll['id']} faces:{faces} confirm:True"
                    )
                    if setup.ruleset.endless and "dropped" in answer.posted:
                        return states  # There the two differ on purpose.
                    game, rolls = await room.game(), (await room.export())["rolls"]
                    shown = [(each["id"], each["faces"]) for each in rolls]
                    states.append((answer.ok, game.current.state, game.waiting(), shown))
            assert verify(json.dumps(await room.export()).encode()).failures == []
            return states

    assert await after_overrides(-1) == await after_overrides(1000)
