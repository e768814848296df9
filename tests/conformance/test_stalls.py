"""No game stalls and the GM can mend anything, in every ruleset, with no code of its own."""

import zlib

import bbcode
import pytest

from bot.commands.panel import command_line
from bot.store.games import fetch_state
from bot.verify import verify
from rules.engine import GM, Kind, Words, codec, legal
from tests.kit.room import HOUR, NAMES, Room
from tests.kit.setups import every_ruleset, every_setup, setups_of

DAY = 24 * HOUR


def name_at(m, seat):
    return m.people[m.person_at(seat)].name


@every_ruleset
async def test_a_player_vanishes_and_the_game_still_ends_or_advances(setup, room):
    setup = setup if setup.players > 1 else next(s for s in setups_of(setup.name) if s.players > 1)
    await room.begin(setup)
    gone, first_round = NAMES[setup.players - 1], (await room.match()).game.round
    for _ in range(4000):
        m = await room.match()
        if m.over or (m.ruleset.endless and m.game.round > first_round + 3):
            break
        present = [seat for seat in m.waiting() if name_at(m, seat) != gone]
        if present:
            move = legal.sensible_move(m.seen_by(present[0]), present[0], room.luck)
            await room.ok(f"{name_at(m, present[0])}: {command_line(m, move)}")
        elif m.desk.paused:
            await room.ok(f"{room.gm}: /gm resume")
        else:
            await room.wait(10 * HOUR)
    else:
        pytest.fail("the game stalled")
    posts = "\n".join(room.posts)
    assert "**Reminder**" in posts
    assert "The deadline passed, so the default move was made." in posts
    assert "has missed two deadlines running" in posts


@every_setup
async def test_everyone_vanishes_and_it_pauses(setup, room):
    await room.begin(setup)
    first_round = (await room.match()).game.round
    if not (await room.match()).waiting():
        assert not (await room.wait(400 * DAY)).public, "where nobody owes a move, no clock runs"
        return
    posted = (await room.wait(400 * DAY)).posted
    m = await room.match()
    assert "**Paused**" in posted
    assert "/gm resume" in posted
    assert not m.over
    assert m.game.round <= first_round + 2
    assert not (await room.wait(400 * DAY)).public
    await room.move()
    assert not (await room.match()).desk.paused


@every_ruleset
async def test_a_restart_across_a_deadline_gives_the_time_back(setup, room):
    await room.begin(setup)
    assert not (await room.wait(20 * HOUR)).public
    head = (await room.match()).desk.head
    await room.restart(down=10 * DAY)
    assert not (await room.ok("ann: /status")).public
    assert "Reminder" not in (await room.wait(6 * HOUR)).posted
    assert "Reminder" in (await room.wait(9 * HOUR)).posted
    assert (await room.match()).desk.head == head
    assert "The deadline passed" in (await room.wait(2 * HOUR)).posted


async def at_a_question(room, setup):
    """Plays until a seat is asked something, in whichever set-up and policy gets there first."""
    for each in setups_of(setup.name):
        await room.begin(each)
        for number in range(600):
            m = await room.match()
            if asked := [seat for seat in m.waiting() if m.game.question_for(seat) and seat != GM]:
                return m, asked[0]
            if m.over:
                break
            seat = room.luck.choice([*m.waiting(), *([GM] * each.has_gm + ["s1"]) * m.ruleset.endless])
            move = (
                legal.random_move(m.seen_by(seat), seat, room.luck)
                if number % 2 or seat not in m.waiting()
                else legal.sensible_move(m.seen_by(seat), seat, room.luck)
            )
            await room.ok(f"{name_at(m, seat)}: {command_line(m, move)}")
        await room.send(f"{room.gm}: /game end confirm:True")
    pytest.fail("no question came up")


@every_ruleset
async def test_a_replacement_at_an_open_question_is_asked_and_can_answer(setup, room):
    m, seat = await at_a_question(room, setup)
    old, question = name_at(m, seat), m.game.question_for(seat)
    answer = await room.ok(f"{room.gm}: /gm replace player:{seat} by:zed")
    assert "zed" in answer.waiting
    assert "@zed" in answer.posted
    assert await room.refused(f"{old}: /choose option:anything")
    await room.restart()
    options = [line for line in (await room.ok("zed: /turn")).options if line.startswith("/choose")]
    await room.ok(f"zed: {options[0]}")
    still_asked = (await room.match()).game.question_for(seat)
    assert not still_asked or still_asked.id != question.id


async def with_a_roll_ten_moves_back(room, setup):
    await room.begin(setup)
    for _ in range(400):
        if rolls := (await room.move()).rolls:
            await room.play(10)
            return rolls[0]
    pytest.fail("nothing was rolled")


@every_ruleset
async def test_an_override_ten_moves_back_replays_the_later_moves(setup, room):
    roll = await with_a_roll_ten_moves_back(room, setup)
    before, rolls = await room.match(), (await room.export())["rolls"]
    same = " ".join(map(str, roll["faces"]))
    await room.ok(f"{room.gm}: /gm override roll:{roll['id']} faces:{same}")
    after = await room.match()
    after.game.position.questions, before.game.position.questions = (
        [(q.ask, q.seats) for q in m.game.position.questions] for m in (after, before)
    )
    assert codec.encode(after.game.position) == codec.encode(before.game.position)
    assert [(r["id"], r["faces"]) for r in (await room.export())["rolls"]] == [
        (r["id"], r["faces"]) for r in rolls
    ]

    flipped = [roll["sides"] + 1 - face for face in roll["faces"]]
    answer = await room.ok(
        f"{room.gm}: /gm override roll:{roll['id']} faces:{' '.join(map(str, flipped))} confirm:True"
    )
    assert next(r for r in answer.rolls if r["id"] == roll["id"])["faces"][: len(flipped)] == flipped
    await room.play(10)
    await room.send(f"{room.gm}: /game end confirm:True")
    await room.ok("ann: /game export")
    verdict = verify(room.reply.files[0].data)
    assert verdict.failures == []
    assert len(verdict.overrides) == 2
    assert verdict.sealed == 0


@every_ruleset
async def test_a_rewind_can_be_replayed_to_the_same_state_or_taken_back(setup, room):
    await room.begin(setup)
    await room.play(4)
    for _ in range(200):
        start, luck = await room.match(), room.luck.below(1 << 30).to_bytes(4)
        room.luck = type(room.luck)(luck)
        answer = await room.move()
        end = await room.match()
        [entry] = await room.store.log.entries(end, [end.desk.head])
        # A shuffle never comes out the same twice; dice can be made to.
        if (
            not any(draw.key for draw in entry.draws)
            and len(answer.rolls) == len(entry.rolls)
            and not end.game.position.questions
        ):
            break
    await room.ok(f"{room.gm}: /gm rewind to:{start.desk.head} confirm:True")
    assert (await room.match()).state == start.state
    if faces := [str(face) for roll in entry.rolls for face in roll.faces]:
        await room.ok(f"{room.gm}: /gm dice faces:{' '.join(faces)}")
    room.luck = type(room.luck)(luck)
    await room.move()
    assert codec.encode((await room.match()).game.position) == codec.encode(end.game.position)
    await room.ok(f"{room.gm}: /gm rewind to:{start.desk.start_entry} confirm:True")
    await room.ok(f"{room.gm}: /gm rewind to:{end.desk.head}")
    assert (await room.match()).state == end.state


def everything_in(room):
    raw = b"".join(path.read_bytes() for path in room.folder.glob("games.db*"))
    return raw.lower()


async def inflated(room):
    rows = await room.store.db.execute_fetchall("SELECT game, number, body, state FROM entries")
    blobs = [zlib.decompress(body) for _, _, body, _ in rows]
    for game, number, _, state in rows:
        if state:
            blobs.append((await room.store.db.run(lambda db, at=(game, number): fetch_state(db, *at)))[0])
    return b"".join(blobs).lower()


@every_setup
async def test_forget_erases_all_that_a_person_typed_and_the_game_goes_on(setup, room):
    await room.begin(setup, names=["Zorblax", *NAMES[1:]])
    typists = ["Zorblax", *["gm"] * setup.has_gm]
    await room.ok("Zorblax: /say text:zorblax speaks as:Zorblaxia", "Zorblax: /roll 1d6 zorblax")
    for number in range(60):
        if (m := await room.match()).over:
            break
        for seat in ["s1", *[GM] * setup.has_gm] * (number % 10 == 0):
            for move in legal.offered_moves(m.seen_by(seat), seat, 1):
                action = legal.action_named(m.game, seat, move.action)
                if typed := [param.name for param in action.params if param.kind is Kind.TEXT]:
                    for name in typed:
                        move.typed[name] = [Words(f"{move.args.get(name, '')} zorblax".strip())]
                        await room.send(f"{name_at(m, seat)}: {command_line(m, move)}")
                        del move.typed[name]
        m = await room.match()
        if not m.over:
            await room.move(say="zorblax" if m.waiting() == ["s1"] else "")
    assert b"zorblax" in everything_in(room)
    for name in typists:
        await room.ok(f"{name}: /me forget confirm:True")
    assert b"zorblax" not in everything_in(room)
    assert b"zorblax" not in await inflated(room)
    if not (await room.match()).over:
        await room.ok("heir: /game join")
        await room.send("narrator: /gm add user:narrator")
        if setup.has_gm and not (m := await room.match()).person_at(GM):
            await room.ok(f"{m.people[m.desk.gms[0]].name}: /gm add user:narrator")
        await room.play(15)
    assert "zorblax" not in (await room.ok("bo: /recap since:round 1")).told("bo").lower()


@every_ruleset
async def test_forum_posts_parse_with_every_tag_balanced(setup, tmp_path):
    parser = bbcode.Parser()
    parser.add_simple_formatter("spoiler", "<details>%(value)s</details>")
    async with Room(tmp_path, style="bbcode") as room:
        await room.begin(setup, names=[f"[/spoiler][b]{number}" for number in range(6)])
        for _ in range(25):
            if not (await room.match()).over:
                await room.move(say="[/quote] **bold** [url=x]a[/url] ||hush|| [i]")
        await room.ok("ann: /game export format:bbcode")
        texts = [*room.posts, room.reply.files[0].data.decode()]
    assert any("[spoiler]" in post for post in texts)
    for post in texts:
        stack = []
        for kind, name, _, _ in parser.tokenize(post):
            if kind == parser.TOKEN_TAG_START:
                assert name != "url"
                stack.append(name)
            elif kind == parser.TOKEN_TAG_END:
                assert stack.pop() == name, post
        assert stack == [], post
        assert "**" not in post
