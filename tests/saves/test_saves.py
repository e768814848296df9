"""Games stored by any release open whole, and play to the end."""

import gzip
import json

import pytest

from bot.cli.verify import verify
from rules import catalog
from tests.saves.make import FOLDER, stems
from tests.support.room import Room

SAVES = sorted(path.name.removesuffix(".db.gz") for path in FOLDER.glob("*.db.gz"))


@pytest.mark.parametrize("name", catalog.names())
def test_the_current_formats_have_their_fixtures(name):
    assert set(stems(name)) <= set(SAVES), "run scripts/dev tests.saves.make"


@pytest.mark.parametrize("stem", SAVES)
async def test_a_saved_game_opens_at_the_same_position_and_plays_to_the_end(stem, tmp_path):
    facts = json.loads(gzip.decompress((FOLDER / f"{stem}.json.gz").read_bytes()))
    room = Room(tmp_path)
    room.path.write_bytes(gzip.decompress((FOLDER / f"{stem}.db.gz").read_bytes()))
    async with room:
        game = await room.match()
        assert (game.current.round, len(game.current.position.questions)) == (
            facts["round"],
            facts["questions"],
        )
        assert (await room.ok("ann: /status")).waiting == facts["waiting"]
        record = await room.export()
        for part in ("rolls", "abandoned_rolls", "overrides", "keys", "log"):
            assert len(record[part]) == len(facts["export"][part])
            assert all(
                now.items() >= then.items()
                for now, then in zip(record[part], facts["export"][part], strict=True)
            )
        await room.play(40 if game.ruleset.endless else 5000)
        if game.ruleset.endless:
            await room.ok(f"{facts['gm']}: /game end confirm:True")
        assert (await room.match()).over
        assert verify(json.dumps(await room.export()).encode()).failures == []
    assert verify(json.dumps(facts["export"]).encode()).failures == []


async def test_a_game_saved_at_a_question_finishes_after_a_rule_has_changed(tmp_path, monkeypatch):
    room = Room(tmp_path)
    room.path.write_bytes(gzip.decompress((FOLDER / "scoobies-state1-schema1-question.db.gz").read_bytes()))
    async with room:
        before = (await room.match()).current.position
        monkeypatch.setattr("rules.games.scoobies.rules.feeding.KILLS_TO_RAISE", 1)
        await room.restart()
        assert (await room.match()).current.position == before
        await room.play()
        assert (await room.match()).current.ending
