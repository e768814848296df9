"""No game stalls and the GM can mend anything, in every ruleset, with no code of its own."""

import zlib

import bbcode
import pytest

from bot.cli.verify import verify
from bot.commands.panel.screens import command_line
from bot.render import pictures
from bot.store.blobs import snapshots
from bot.store.records import move_number
from rules.engine import GM, Kind, UserText, codec, legal, runner
from tests.support.room import HOUR, NAMES, Room
from tests.support.setups import every_ruleset, every_ruleset_that, every_setup, setups_of

DAY = 24 * HOUR


def name_at(game, seat):
    return game.people[game.person_at(seat)].name


@every_ruleset_that("has_own_clocks")
async def test_a_player_vanishes_and_the_game_still_ends_or_advances(setup, room):
    setup = setup if setup.players > 1 else next(s for s in setups_of(setup.name) if s.players > 1)
    await room.begin(setup)
    gone, first_round = NAMES[setup.players - 1], (await room.game()).current.round
    for _ in range(4000):
        game = await room.game()
        if game.over or (game.ruleset.endless and game.current.round > first_round + 3):
            break
        present = [seat for seat in game.waiting() if name_at(game, seat) != gone]
        if present:
            move = legal.sensible_move(game.seen_by(present[0]), present[0], room.luck)
            await room.ok(f"{name_at(game, present[0])}: {command_line(game, move)}")
        elif game.meta.paused:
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
    first_round = (await room.game()).current.round
    if not (await room.game()).waiting():
        assert not (await room.wait(400 * DAY)).public, "where nobody owes a move, no clock runs"
        return
    posted = (await room.wait(400 * DAY)).posted
    game = await room.game()
    if setup.has_phases and game.over:
        return  # The deadlines alone have decided it.
    assert "**Paused**" in posted
    assert "/gm resume" in posted
    assert not game.over
    assert game.current.round <= first_round + 2
    assert not (await room.wait(400 * DAY)).public
    await room.move()
    assert not (await room.game()).meta.paused


@every_ruleset_that("has_own_clocks")
async def test_a_restart_across_a_deadline_gives_the_time_back(setup, room):
    await room.begin(setup)
    assert not (await room.wait(20 * HOUR)).public
    head = (await room.game()).meta.head
    await room.restart(down=10 * DAY)
    assert not (await room.ok("ann: /status")).public
    assert "Reminder" not in (await room.wait(6 * HOUR)).posted
    assert "Reminder" in (await room.wait(9 * HOUR)).posted
    assert (await room.game()).meta.head == head
    assert "The deadline passed" in (await room.wait(2 * HOUR)).posted


@every_ruleset_that("has_phases")
async def test_a_phase_gets_lost_time_back_then_reminds_and_ends_by_its_deadline(setup, room):
    await room.begin(setup)
    first = runner.phase_of((await room.game()).current)
    await room.wait(HOUR)
    await room.restart(down=10 * DAY)
    await room.ok("ann: /status")
    assert "Reminder" in (await room.wait((setup.ruleset.phase_hours[first.kind] - 1.1) * HOUR)).posted
    assert runner.phase_of((await room.game()).current).name == first.name
    await room.wait(0.2 * HOUR)
    assert runner.phase_of((await room.game()).current).name != first.name


async def at_a_question(room, setup):
    """Plays until a seat is asked something, in whichever set-up and policy gets there first."""
    for each in setups_of(setup.name):
        await room.begin(each)
        for number in range(600):
            game = await room.game()
            if asked := [seat for seat in game.waiting() if game.current.question_for(seat) and seat != GM]:
                return game, asked[0]
            if game.over:
                break
            seat = room.luck.choice([*game.waiting(), *([GM] * each.has_gm + ["s1"]) * game.ruleset.endless])
            move = (
                legal.random_move(game.seen_by(seat), seat, room.luck)
                if number % 2 or seat not in game.waiting()
                else legal.sensible_move(game.seen_by(seat), seat, room.luck)
            )
            await room.ok(f"{name_at(game, seat)}: {command_line(game, move)}")
        await room.send(f"{room.gm}: /game end confirm:True")
    pytest.fail("no question came up")


@every_ruleset_that("asks_questions")
async def test_a_replacement_at_an_open_question_is_asked_and_can_answer(setup, room):
    game, seat = await at_a_question(room, setup)
    old, question = name_at(game, seat), game.current.question_for(seat)
    answer = await room.ok(f"{room.gm}: /gm replace player:{seat} by:zed")
    assert "zed" in answer.waiting
    assert "@zed" in answer.posted
    assert await room.refused(f"{old}: /choose option:anything")
    await room.restart()
    options = [line for line in (await room.ok("zed: /turn")).options if line.startswith("/choose")]
    await room.ok(f"zed: {options[0]}")
    still_asked = (await room.game()).current.question_for(seat)
    assert not still_asked or still_asked.id != question.id


async def with_a_roll_ten_moves_back(room, setup):
    await room.begin(setup)
    for _ in range(400):
        if rolls := (await room.move()).rolls:
            await room.play(10)
            return rolls[0]
    pytest.fail("nothing was rolled")


@every_ruleset_that("rolls_in_public")
async def test_an_override_ten_moves_back_replays_the_later_moves(setup, room):
    roll = await with_a_roll_ten_moves_back(room, setup)
    before, rolls = await room.game(), (await room.export())["rolls"]
    same = " ".join(map(str, roll["faces"]))
    await room.ok(f"{room.gm}: /gm override roll:{roll['id']} faces:{same}")
    after = await room.game()
    after.current.position.questions, before.current.position.questions = (
        [(q.ask, q.seats) for q in game.current.position.questions] for game in (after, before)
    )
    assert codec.encode(after.current.position) == codec.encode(before.current.position)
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
    verdict = verify(room.reply.document.files[0].data)
    assert verdict.failures == []
    assert len(verdict.overrides) == 2
    assert verdict.sealed == 0


@every_ruleset
async def test_a_rewind_can_be_replayed_to_the_same_state_or_taken_back(setup, room):
    await room.begin(setup)
    await room.play(4)
    for _ in range(200):
        start, luck = await room.game(), room.luck.below(1 << 30).to_bytes(4)
        room.luck = type(room.luck)(luck)
        answer = await room.move()
        end = await room.game()
        [entry] = await room.store.log.entries(end, [end.meta.head])
        # A shuffle never comes out the same twice; dice can be made to.
        if (
            not any(draw.dice_key for draw in entry.draws)
            and len(answer.rolls) == len(entry.rolls)
            and not end.current.position.questions
            and all(end.entry_number(move_number(g.meta.head)) == g.meta.head for g in (start, end))
        ):
            break
    await room.ok(f"{room.gm}: /gm rewind to:{move_number(start.meta.head)} confirm:True")
    assert (await room.game()).snapshot.state == start.snapshot.state
    if faces := [str(face) for roll in entry.rolls for face in roll.faces]:
        await room.ok(f"{room.gm}: /gm dice faces:{' '.join(faces)}")
    room.luck = type(room.luck)(luck)
    await room.move()
    assert codec.encode((await room.game()).current.position) == codec.encode(end.current.position)
    await room.ok(f"{room.gm}: /gm rewind to:{move_number(start.meta.start_entry)} confirm:True")
    await room.ok(f"{room.gm}: /gm rewind to:{move_number(end.meta.head)} confirm:{end.meta.hiding}")
    assert (await room.game()).snapshot.state == end.snapshot.state


def everything_in(room):
    raw = b"".join(path.read_bytes() for path in room.folder.glob("games.db*"))
    return raw.lower()


async def inflated(room):
    rows = await room.store.db.execute_fetchall("SELECT game, number, body, state FROM entries")
    blobs = [zlib.decompress(body) for _, _, body, _ in rows]
    for game, number, _, state in rows:
        if state:
            blobs.append(
                (
                    await room.store.db.run(lambda db, at=(game, number): snapshots.fetch(db, *at).unpack())
                ).state
            )
    return b"".join(blobs).lower()


@every_setup
async def test_forget_erases_all_that_a_person_typed_and_the_game_goes_on(setup, room, thorough, is_brief):
    await room.begin(setup, names=["Zorblax", *NAMES[1:]])
    typists = ["Zorblax", *["gm"] * setup.has_gm]
    await room.ok("Zorblax: /say text:zorblax speaks as:Zorblaxia", "Zorblax: /roll 1d6 zorblax")
    for number in range(60 if thorough else 11 if is_brief else 30):
        if (game := await room.game()).over:
            break
        for seat in ["s1", *[GM] * setup.has_gm] * (number % 10 == 0):
            for move in legal.offered_moves(game.seen_by(seat), seat, 1):
                action = legal.action_named(game.current, seat, move.action)
                if typed := [param.name for param in action.params if param.kind is Kind.TEXT]:
                    for name in typed:
                        move.typed[name] = [UserText(f"{move.args.get(name, '')} zorblax".strip())]
                        await room.send(f"{name_at(game, seat)}: {command_line(game, move)}")
                        del move.typed[name]
        game = await room.game()
        if not game.over:
            await room.move(say="zorblax" if game.waiting() == ["s1"] else "")
    assert b"zorblax" in everything_in(room)
    for name in typists:
        await room.ok(f"{name}: /me forget confirm:True")
    assert b"zorblax" not in everything_in(room)
    assert b"zorblax" not in await inflated(room)
    if not (await room.game()).over:
        await room.ok("heir: /game join")
        await room.send("narrator: /gm add user:narrator")
        if setup.has_gm and not (game := await room.game()).person_at(GM):
            await room.ok(f"{game.people[game.meta.gms[0]].name}: /gm add user:narrator")
        await room.play(15 if thorough else 5)
    assert "zorblax" not in (await room.ok("bo: /recap since:round 1")).told("bo").lower()


@every_ruleset
async def test_forum_posts_parse_with_every_tag_balanced(setup, tmp_path, monkeypatch, thorough):
    if not thorough:  # Drawing would be most of its time.
        monkeypatch.setattr(pictures, "draw", lambda picture: picture.fingerprint)
    parser = bbcode.Parser()
    parser.add_simple_formatter("spoiler", "<details>%(value)s</details>")
    async with Room(tmp_path, style="bbcode") as room:
        await room.begin(setup, names=[f"[/spoiler][b]{number}" for number in range(6)])
        for _ in range(25):
            if not (await room.game()).over:
                await room.move(say="[/quote] **bold** [url=x]a[/url] ||hush|| [i]")
        await room.ok("ann: /game export format:bbcode")
        texts = [*room.posts, room.reply.document.files[0].data.decode()]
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
