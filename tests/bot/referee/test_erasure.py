"""`/me forget` is true when it says so: through races, readers, failures and packs."""

import asyncio
import random
import sqlite3
import zlib
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.cli import doctor
from bot.frontends.terminal.lines import read_command
from bot.referee.erasing import erasure
from bot.render import markup
from bot.render.dialects import DISCORD_MARKDOWN
from bot.runtime.settings import Settings
from bot.store.accounts import erasures
from bot.store.accounts.people import BY_ACCOUNT, write_people
from bot.store.blobs import snapshots
from bot.store.file import database
from tests.saves.make import opened

FORGET = "Zorblax: /me forget confirm:True"
FORGOTTEN = "You are forgotten"


def on_disk(room):
    return b"".join(Path(f"{room.path}{ending}").read_bytes() for ending in ("", "-wal")).lower()


async def stored(room):
    """The raw files, and all that is compressed in them."""

    def inflate(db):
        rows = db.execute("SELECT game, number, body, state FROM entries").fetchall()
        states = [
            snapshots.fetch(db, game, number).unpack().state for game, number, _, state in rows if state
        ]
        return b"".join([*states, *(zlib.decompress(body) for _, _, body, _ in rows)])

    return on_disk(room) + (await room.store.db.run(inflate)).lower()


async def count(room, table):
    return (await room.store.db.execute_fetchall(f"SELECT count(*) FROM {table}"))[0][0]


async def run(room, name, line):
    """Past the local table, which would finish erasures and deliver posts as well."""
    outcome = await room.runtime.dispatcher.run(room.session.caller(name), *read_command(line))
    return markup.render(outcome.reply.document, DISCORD_MARKDOWN)


async def seat_zorblax(room):
    await room.ok("gm: /game new ruleset:table", "Zorblax: /game join", "bo: /game join", "gm: /game start")
    await room.ok(
        "Zorblax: /table sheet paste text:Motto: zorblax rules", "Zorblax: /say text:zorblax speaks"
    )
    assert b"zorblax" in on_disk(room)


@contextmanager
def reader(room):
    with closing(sqlite3.connect(room.path)) as db:
        db.execute("BEGIN")
        db.execute("SELECT count(*) FROM words").fetchall()
        yield


async def test_no_copy_is_left_in_pages_that_a_long_history_split_and_rebalanced(room):
    luck, people = random.Random(1), range(100, 400)

    def mark(person):
        return f"<mark {person}>"

    def history(db):
        db.execute("PRAGMA defer_foreign_keys = ON")
        db.executemany("INSERT INTO games (id, server, desk) VALUES (?, '', '')", [(n,) for n in range(20)])
        for number in range(6000):
            person = luck.choice(people)
            said = mark(person) * luck.choice((1, 2, 5, 9, 30, 30, 400 * (number % 20 == 0) + 1))
            db.execute("INSERT INTO words VALUES (?, ?, ?, ?)", (luck.randrange(20), number, person, said))
            if number % 4 == 0:
                write_people(db, [(person, f"x:{mark(person)}", mark(person) * luck.randint(1, 9), "{}")])
            if number % 10 == 0:
                db.execute("INSERT INTO files VALUES (?, ?, ?)", (number, person, said.encode()))

    await room.store.db.write(history)
    leaving = luck.sample(people, 150)
    rows = erasures.Erasures(room.store.db)
    for number in leaving:
        await room.store.people.erase(await room.store.people.find(f"x:{mark(number)}", ""))
        await rows.erase_words_and_pictures(number)
    assert await room.store.db.clear_log()
    left = on_disk(room)
    assert {number for number in people if mark(number).encode() in left} == set(people) - set(leaving)


@pytest.mark.parametrize(
    ("query", "values"),
    [
        (BY_ACCOUNT, {"account": "x"}),
        (erasures._BLANK_WORDS, (1, 1)),
        (erasures._DELETE_PICTURE, (1, 1)),
    ],
)
async def test_no_step_reads_a_whole_table(room, query, values):
    plan = await room.store.db.execute_fetchall(f"EXPLAIN QUERY PLAN {query}", values)
    assert [step for *_, step in plan if step.startswith("SCAN")] == []


RIVALS = [
    ("bo", "/table sheet paste text:Hp: 3"),
    ("bo", "/say text:hello"),
    ("bo", "/status"),
    ("cy", "/game join"),
    ("gm", "/gm add user:Zorblax"),
    ("Zorblax", "/say text:zorblax again"),
    ("Zorblax", "/table sheet paste text:Vice: zorblax"),
    ("Zorblax", "/me reminders how:off"),
    ("Zorblax", "/me forget"),
    ("Zorblax", "/me forget confirm:True"),
]


async def race(room, seed):
    """Each trip to the database is held back at random. All that names Zorblax has found them first."""
    luck, db, people = random.Random(seed), room.store.db, room.store.people
    await seat_zorblax(room)
    person = await people.find("local:zorblax", "Zorblax")
    if luck.random() < 0.5:
        await room.store.games.forget_cached()
    execute, find = db._execute, people.find

    async def delayed(*work):
        await asyncio.sleep(luck.choice((0, 0, 0.001, 0.003)))
        return await execute(*work)

    async def found_earlier(account, name):
        return person if name == "Zorblax" else await find(account, name)

    async def rival(name, line):
        if "Zorblax" not in name + line:
            await asyncio.sleep(luck.random() * 0.02)
        await run(room, name, line)

    async def forget():
        answer = await run(room, "Zorblax", "/me forget confirm:True")
        return answer, on_disk(room)

    db._execute, people.find = delayed, found_earlier
    *_, (answer, then) = await asyncio.gather(*(rival(*each) for each in luck.sample(RIVALS, 5)), forget())
    del db._execute, people.find
    assert FORGOTTEN in answer
    assert b"zorblax" not in then
    game = await room.game()
    assert game.seat_of(person.id) is None
    assert (
        "zorblax" not in repr([game.texts.known, game.people, room.runtime.dispatcher._confirmations]).lower()
    )
    assert "zorblax" not in str(await room.ok("bo: /status")).lower()
    assert b"zorblax" not in await stored(room)
    assert await count(room, "erasures") == 0


@pytest.mark.parametrize("seed", range(12))
async def test_no_interleaving_leaves_anything(room, seed):
    await race(room, seed)


async def test_a_move_that_holds_the_old_words_cannot_put_them_back(room):
    await seat_zorblax(room)
    async with room.referee.change(1):
        forgetting = asyncio.create_task(run(room, "Zorblax", "/me forget confirm:True"))
        while await count(room, "words WHERE typeof(text) = 'text' AND text LIKE '%zorblax%'"):  # noqa: ASYNC110
            await asyncio.sleep(0)
    assert FORGOTTEN in await forgetting
    assert "zorblax" not in str(await room.ok("bo: /status")).lower()


async def test_a_newcomer_whose_first_command_is_under_way_is_erased_too(room):
    await room.ok("gm: /game new ruleset:table")
    async with room.referee.change(1):
        joining = asyncio.create_task(run(room, "Zorblax", "/game join"))
        forgetting = asyncio.create_task(run(room, "Zorblax", "/me forget confirm:True"))
        while not room.referee.eraser._unfinished:  # noqa: ASYNC110
            await asyncio.sleep(0)
    await joining
    assert FORGOTTEN in await forgetting
    assert (await room.game()).current.seats == []
    assert b"zorblax" not in await stored(room)


async def test_someone_removed_before_there_were_fingerprints_stays_out(room):
    await seat_zorblax(room)
    await room.ok("gm: /gm remove player:Zorblax")
    async with room.referee.change(1) as game:
        [removed] = (person.id for person in game.people.values() if person.name == "Zorblax")
        game.meta.removed, game.meta.removed_accounts = [removed], []
    await room.ok(FORGET)
    assert "took you out" in await room.refused("Zorblax: /game join")


async def test_a_stranger_stores_nothing_by_asking(room):
    before = await room.dump()
    with reader(room):
        assert FORGOTTEN in (await room.ok(FORGET)).told_anyone
    assert await room.dump() == before


@pytest.mark.parametrize("work", ["_deliver", "_edit", "_refresh_status"])
@pytest.mark.parametrize(("queue", "waits"), [("local:table", True), ("local:elsewhere", False)])
async def test_only_a_delivery_that_may_hold_their_words_is_waited_for(room, monkeypatch, work, queue, waits):
    monkeypatch.setattr(erasure, "PATIENCE_SECONDS", 0.01)
    await seat_zorblax(room)
    release = asyncio.Event()

    class Stuck:
        async def deliver(self, queue):
            await release.wait()

        edit_next = refresh_status = deliver

    room.runtime._senders["local"] = Stuck()
    delivery = asyncio.create_task(getattr(room.runtime, work)(queue))
    answer = await run(room, "Zorblax", "/me forget confirm:True")
    release.set()
    await delivery
    assert (FORGOTTEN in answer, "is not finished" in answer) == (not waits, waits)
    await room.referee.eraser.finish()
    assert await count(room, "erasures") == 0


async def test_the_renderers_and_confirmations_forget_too(room):
    await seat_zorblax(room)
    await room.send("Zorblax: /me forget")
    await room.send("bo: /me forget")
    assert markup._escaped.cache_info().currsize
    await room.referee.eraser.forget(await room.store.people.find("local:zorblax", "Zorblax"))
    assert markup._escaped.cache_info().currsize == 0
    assert [asked.caller.name for asked in room.runtime.dispatcher._confirmations.values()] == ["bo"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_behind_a_reader_it_says_what_is_left_and_finishes_later(room, monkeypatch, restarts):
    monkeypatch.setattr(database, "LOG_BYTES_PER_TRIP", 100_000)  # So that the log is cut in several steps.
    await seat_zorblax(room)
    with reader(room):
        for _ in range(2):  # The second time, nothing ties them to the first.
            answer = (await room.ok(FORGET)).told_anyone
            assert FORGOTTEN not in answer
            assert "not gone from the disk yet" in answer
        assert "zorblax" not in str(await room.ok("bo: /say text:hello", "bo: /status")).lower()
        if restarts:
            await room.restart()
        await room.referee.eraser.finish()
        assert await count(room, "erasures") == 1
    assert b"zorblax" in on_disk(room)
    await room.referee.eraser.finish()
    assert b"zorblax" not in on_disk(room)
    assert await count(room, "erasures") == 0
    assert await room.store.db.execute_fetchall("PRAGMA wal_autocheckpoint") == [(1000,)]


async def test_behind_a_reader_a_large_erasure_pauses_and_says_so(room, monkeypatch):
    monkeypatch.setattr(database, "LOG_PAGES", 1)
    monkeypatch.setattr(database, "LARGEST_BACKLOG", 300_000)
    await seat_zorblax(room)
    person = await room.store.people.find("local:zorblax", "Zorblax")
    pictures = [(number, person.id, b"zorblax" * 30_000) for number in range(5)]
    await room.store.db.executemany("INSERT INTO files VALUES (?, ?, ?)", pictures)
    with reader(room):
        assert "is not finished" in (await room.ok(FORGET)).told_anyone
        await room.referee.eraser.finish()
        assert await count(room, "files") == 3
        assert (await room.game()).seat_of(person.id) is None
    await room.referee.eraser.finish()
    assert b"zorblax" not in on_disk(room)
    assert await count(room, "erasures") == 0


async def test_whichever_trip_the_disk_fails_at_the_answer_is_true_and_a_restart_finishes(
    room, logged_errors
):
    await seat_zorblax(room)
    await room.runtime.close()
    saved, answers = room.path.read_bytes(), []
    while not answers or FORGOTTEN not in answers[-1]:
        room.path.write_bytes(saved)
        await room.__aenter__()
        db, trips = room.store.db, iter(range(len(answers)))

        async def failing(*work, execute=db._execute, trips=trips):
            if next(trips, None) is None:
                raise sqlite3.OperationalError("disk I/O error")
            return await execute(*work)

        db._execute = failing
        answers.append(await run(room, "Zorblax", "/me forget confirm:True"))
        del db._execute
        assert FORGOTTEN not in answers[-1] or b"zorblax" not in on_disk(room)
        await room.restart()
        await room.referee.eraser.finish()
        status = str(await room.ok("bo: /status")).lower()
        is_untouched = "Nothing changed" in answers[-1]
        assert ("zorblax rules" in status, b"zorblax" in on_disk(room)) == (is_untouched, is_untouched)
        await room.runtime.close()
    await room.__aenter__()
    assert any("is not finished" in answer for answer in answers)
    assert any("not gone from the disk yet" in answer for answer in answers)
    logged_errors.clear()


async def test_one_broken_game_keeps_nobody_in_the_others(room, logged_errors):
    await room.other_session("first").run("Zorblax: /game new ruleset:table")
    await seat_zorblax(room)
    await room.store.db.execute("UPDATE entries SET state = x'00' WHERE game = 1")
    assert "is not finished" in await run(room, "Zorblax", "/me forget confirm:True")
    assert "earlier erasure is not finished" in await run(room, "Zorblax", "/me forget confirm:True")
    assert (await room.game()).person_at("s1") == 0
    assert b"zorblax" not in on_disk(room)
    logged_errors.clear()


async def dungeon_with_pack(room, *senders):
    await room.ok("Zorblax: /game new ruleset:dungeon", "Zorblax: /game join", "bo: /game join")
    await room.ok("Zorblax: /gm add user:bo")
    [pack] = (await room.ok("Zorblax: /gm pack")).files
    await room.ok(*(f"{sender}: /gm pack file:{pack}" for sender in senders))
    assert await count(room, "files") == 1


def is_healthy(room):
    return all(sound for sound, _ in doctor.examine(Settings(database=room.path)))


async def test_a_pack_that_a_running_game_needs_goes_when_the_game_ends(room):
    await dungeon_with_pack(room, "Zorblax")
    await room.ok("bo: /game start")
    answer = (await room.ok(FORGET)).told_anyone
    assert FORGOTTEN not in answer
    assert "1 running game cannot do without it" in answer
    await room.restart()
    await room.referee.eraser.finish()
    await room.ok("cy: /game join")
    await room.play(2)
    [(pack,)] = await room.store.db.execute_fetchall("SELECT data FROM files")
    assert pack[-200:].lower() in on_disk(room)
    await room.ok("bo: /game end confirm:True")
    log = (await room.export("bo"))["log"]
    await room.referee.eraser.finish()
    assert pack[-200:].lower() not in on_disk(room)
    assert await count(room, "erasures") == 0
    assert (await room.export("bo"))["log"] == log
    assert "erased at its sender's wish" in await room.refused("bo: /gm rewind to:12 confirm:True")
    assert is_healthy(room)


@pytest.mark.parametrize(("senders", "files"), [(["Zorblax"], 0), (["Zorblax", "bo"], 1), (["bo"], 1)])
async def test_a_lobby_loses_a_pack_unless_someone_else_sent_it(room, senders, files):
    await dungeon_with_pack(room, *senders)
    answer = await room.ok(FORGET)
    assert FORGOTTEN in answer.told_anyone
    assert ("pack was erased" in answer.posted, await count(room, "files")) == (not files, files)
    await room.ok("cy: /game join", "bo: /game start")
    await room.move()


async def test_an_open_table_plays_on_and_rewinds_without_its_pack_and_can_take_it_again(room, tmp_path):
    pack = tmp_path / "pack.csv"
    pack.write_text("kind,name,entry\ntable,Weather,Quuxstorm\n")
    await room.ok("Zorblax: /game new ruleset:table", "bo: /game join", "Zorblax: /game start")
    await room.ok(f"Zorblax: /gm pack file:{pack}")
    head = (await room.game()).meta.head
    assert b"quuxstorm" in on_disk(room)
    assert "stay in those games' records" in (await room.ok(FORGET)).told_anyone
    assert b"quuxstorm" not in await stored(room)
    assert not room.store.games._contents
    await room.ok(f"bo: /gm rewind to:{head} confirm:True")
    assert (await room.game()).current.content.tables == {}
    assert is_healthy(room)
    await room.ok(f"bo: /gm pack file:{pack}")
    await room.restart()
    assert list((await room.game()).current.content.tables) == ["Weather"]


@pytest.mark.parametrize("ruleset", ["dungeon", "table"])  # With a seated GM, and with one who has no seat.
async def test_a_pack_from_the_first_release_is_its_senders(ruleset, tmp_path):
    async with opened(f"{ruleset}-state1-schema1-mid-game", tmp_path) as (room, _):
        await room.ok("bo: /me forget confirm:True", f"{room.gm}: /game end confirm:True")
        await room.referee.eraser.finish()
        assert await count(room, "files") == 1
        await room.ok(f"{room.gm}: /me forget confirm:True")
        assert await count(room, "files") == 0
