"""A forum's game that any release stored goes on from where it stopped."""

import pytest

from bot.render import pictures
from tests.saves.forum_game import FOLDER, forum_stem, open_forum_game

SAVES = sorted(FOLDER.glob("*.db.gz"))


def test_the_current_format_has_its_fixture():
    assert FOLDER / f"{forum_stem()}.db.gz" in SAVES, "run scripts/dev tests.saves.make"


@pytest.mark.parametrize("database", SAVES, ids=lambda path: path.name)
async def test_a_saved_forum_game_counts_no_post_twice(database, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "draw", lambda picture, sent=None: picture.fingerprint)
    thread, read, grown = open_forum_game(database, tmp_path)
    unprinted = await thread.run(*read)
    assert ([post["author"] for post in unprinted.posts], unprinted.private) == (["cy"], {})
    assert "2/3 · bo, cy" in unprinted.update
    assert "Edited" not in unprinted.update

    hammer = await thread.run(*read, grown)
    assert [(post["author"], post["ok"]) for post in hammer.posts] == [("di", True)]
    assert hammer.over  # ann was the only Goon.
