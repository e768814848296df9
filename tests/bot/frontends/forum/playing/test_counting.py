import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.frontends.forum.playing.session import ForumSession
from bot.frontends.forum.run import play_pages
from rules.engine import Refusal
from tests.support.forum_thread import DUNGEON, Thread

ROLLS = [f"ann: /roll 1d6 try {word}" for word in ("one", "two", "three", "four", "five", "six")]


def ids(run):
    return [int(post["id"]) - 1000 for post in run.posts]


def dump(thread):
    with closing(sqlite3.connect(thread.database)) as db:
        return list(db.iterdump())


async def test_posts_beyond_a_gap_wait_and_each_counts_once(dungeon):
    dungeon.post(*ROLLS)
    first, second, third = dungeon.save()
    early = await dungeon.run(third, first)
    assert (ids(early), "Missing: page 2" in early.update) == ([], True)
    assert ids(await dungeon.run(third, second, third, first)) == [4, 5, 6, 7, 8, 9]
    again = await dungeon.run(second, third)
    assert (ids(again), "try one" in again.update, again.waiting) == ([], False, ["ann"])


async def test_a_page_that_has_grown_since_it_was_read_is_a_gap(dungeon):
    await dungeon.play(ROLLS[0])
    dungeon.post(*ROLLS[1:])
    assert "page 2 has grown" in (await dungeon.run(*dungeon.save(3))).update


async def test_a_first_page_that_comes_late_is_waited_for(thread):
    thread.post(*DUNGEON, *ROLLS[:2])
    assert ids(await thread.run(*thread.save(2))) == []
    assert ids(await thread.run()) == [1, 2, 3, 4, 5]


async def test_a_game_may_open_on_a_later_page_and_earlier_posts_never_count(thread):
    thread.post(*ROLLS[:3], *DUNGEON)
    assert ids(await thread.run(*thread.save(2))) == [4, 5, 6]
    late = await thread.run()
    assert (ids(late), "not run: post #1 (ann)" in late.update) == ([], True)


async def test_an_edit_is_pointed_out_once_and_not_run(dungeon):
    await dungeon.play(ROLLS[0])
    old = dungeon.save()
    dungeon.posts[-1] = replace(dungeon.posts[-1], text="/game end confirm:True")
    edited = await dungeon.run()
    assert (ids(edited), edited.over, "not run again: post #4 (ann)" in edited.update) == ([], False, True)
    assert "Edited" not in (await dungeon.run()).update + (await dungeon.run(*old)).update


async def test_another_threads_page_is_refused(dungeon):
    before = dump(dungeon)
    with pytest.raises(Refusal, match="another thread"):
        await dungeon.run(*dungeon.save(thread=78))
    assert dump(dungeon) == before


async def test_a_run_that_dies_half_way_leaves_no_trace(dungeon, monkeypatch):
    async def die(session):
        raise MemoryError

    dungeon.post(*ROLLS[:2])
    before = dump(dungeon)
    with monkeypatch.context() as patch, pytest.raises(MemoryError):  # noqa: PT012
        patch.setattr(ForumSession, "finish", die)
        await dungeon.run()
    assert dump(dungeon) == before
    assert ids(await dungeon.run()) == [4, 5]


async def test_an_update_that_was_saved_and_not_printed_opens_the_next(dungeon):
    def broken(update):
        raise BrokenPipeError

    dungeon.post(ROLLS[0], "bo: /sheet")
    with pytest.raises(BrokenPipeError):
        await play_pages(dungeon.job(()), broken)
    run = await dungeon.play(ROLLS[1])
    assert (ids(run), run.update.count("try one"), run.update.count("try two")) == ([4, 5, 6], 1, 1)
    assert "Your hand" in run.private["bo"]
    assert "try one" not in (await dungeon.run()).update


async def test_a_dry_run_reads_past_game_new_and_changes_nothing(tmp_path):
    thread = Thread(tmp_path)
    thread.post(*DUNGEON, "ann: In we go.\n[b]move down; fight[/b]", "bo: /rolll")
    pages = thread.save()
    read = await thread.dry_run(*pages)
    assert [post["commands"] for post in read.posts[3:]] == [["/do move down; fight"], ["/rolll"]]
    assert (read.update, read.private, read.files, list(tmp_path.iterdir())) == ("", {}, [], pages)

    await thread.run()
    thread.post("ann: /roll 1d20")
    before = dump(thread)
    assert (ids(await thread.dry_run()), list(tmp_path.glob("*-wal"))) == ([6], [])
    assert dump(thread) == before


async def test_the_post_that_opens_a_game_may_hold_a_bold_order(thread):
    thread.post("ann: /game new ruleset:table\n/game join Mira\n/game start\n[b]set Hp 5[/b]")
    read, [post] = await thread.dry_run(), (await thread.run()).posts
    assert (post["commands"][3:], post["ok"], read.posts) == (["/do set Hp 5"], True, [post])


async def test_someone_who_asks_to_be_forgotten_is_gone_from_the_file(dungeon):
    await dungeon.play("bo: /say Remember the marmalade.")
    run = await dungeon.play("bo: /me forget confirm:True", "ann: /roll 1d6")
    assert [post["ok"] for post in run.posts] == [True, True]
    assert b"marmalade" not in b"".join(path.read_bytes() for path in dungeon.folder.glob("games.db*"))
    assert (await dungeon.run()).posts == []


async def test_a_post_that_a_deletion_moved_to_an_earlier_page_is_waited_for(dungeon):
    dungeon.post("cy: Spam.", "cy: More spam.", "cy: Spam again.", "cy: Yet more.")
    await dungeon.run()
    dungeon.post("ann: /done", "bo: /done")
    dungeon.posts = [replace(post, id=1001 + at) for at, post in enumerate(dungeon.posts)]
    del dungeon.posts[3:5]
    early = await dungeon.run(*dungeon.save(3))
    assert (early.posts, "Missing: page 2 (posts were deleted" in early.update) == ([], True)
    both = await dungeon.run(*dungeon.save(2, 3))
    assert [(post["author"], post["ok"]) for post in both.posts] == [("ann", True), ("bo", True)]
