"""The outbox's trips to the database stay short, however long a game or a post is."""

from bot.store.posts import outbox
from bot.store.records import Post
from tests.load.recording import CHANNEL, Recorder
from tests.support.setups import Setup


async def replace_entries(recorder, numbers):
    """The hundreds of steps that SQLite took."""
    game, steps = await recorder.game(), []
    game.changes.replaced.append((numbers, 99_999))

    def mark(db):
        db.set_progress_handler(lambda: steps.append(1), 100)
        outbox.mark_changed(db, game)
        db.set_progress_handler(None, 0)

    await recorder.store.db.write(mark)
    return len(steps)


async def add_posts(recorder, entry_lists):
    game = await recorder.game()
    rows = [outbox.as_post_row(game, Post(entries)) for entries in entry_lists]
    await recorder.store.db.write(lambda db: outbox.write_posts(db, rows))


async def test_the_posts_of_old_entries_are_found_without_reading_the_later_ones(tmp_path):
    async with Recorder(tmp_path / "game.db") as recorder:
        await recorder.begin(Setup("scoobies", 2))
        holding = [[100], [99, 100, 163], [100, 164], [100, 165], [50, 100, 4000], [300], [100, 300]]
        await add_posts(recorder, [*holding, [99, 101], [50, 4000], *([n] for n in range(301, 400))])
        while_short = await replace_entries(recorder, [300, 100])
        await add_posts(recorder, [[n] for n in range(400, 3000)])
        assert await replace_entries(recorder, [300, 100]) < 2 * while_short
        marked = await recorder.store.db.execute_fetchall("SELECT entries FROM posts WHERE replaced_by")
        assert [entries for (entries,) in marked] == list(map(str, holding))


async def test_a_large_post_is_read_in_pages_and_comes_out_the_same(tmp_path, monkeypatch):
    async with Recorder(tmp_path / "game.db") as recorder:
        await recorder.begin(Setup("table", 2))
        await recorder.run(1, "/say text:" + "word " * 200)
        await add_posts(recorder, [[1, 2, 3, 4]])
        *_, speech, small = await recorder.store.outbox.next_in(CHANNEL, 99)
        monkeypatch.setattr(outbox, "ENTRIES_PER_TRIP", 3)
        *_, large = await recorder.store.outbox.next_in(CHANNEL, 99)
        assert (speech.is_large, small.is_large, large.is_large) == (True, False, True)
        assert [entry.number for entry in large.entries] == [1, 2, 3, 4]
        assert (large.post, large.entries[-1].events) == (small.post, small.entries[-1].events)
