"""Things that are each right alone, happening together."""

from tests.bot.referee.test_pace import miss_a_round
from tests.support.room import HOUR
from tests.support.shown import said


async def test_mail_is_shown_before_a_one_line_turn_clears_it(town):
    await town.ok(*(f"cy: /whisper to:Giles text:word{number}" for number in range(5)))
    told = (await town.ok("bo: /done")).told("bo")
    assert [told.count(f"word{number}") for number in range(5)] == [1] * 5


async def test_an_override_leaves_an_ended_game_ended_and_a_rewind_says_that_it_reopens(town):
    await town.ok("bo: /done", "ann: /game end confirm:True")
    assert (await town.ok("ann: /gm override roll:3 faces:2")).over
    assert "reopens a finished game" in await town.refused("ann: /gm rewind to:8")
    assert "open again" in (await town.ok("ann: /gm rewind to:8 confirm:True")).posted


async def test_a_gm_who_stands_up_to_look_and_sits_down_again_is_announced(town):
    assert "can now see every secret" in (await town.ok("ann: /game leave")).posted
    assert not (await town.ok("ann: /roll d20 secret")).public
    assert "could see every secret" in (await town.ok("ann: /game join")).posted


async def test_an_open_turn_that_is_rewound_is_posted_as_replaced(town):
    await town.ok("bo: /scoobies draw")
    taken_back, notice = (await town.ok("ann: /gm rewind to:8 confirm:True")).public
    assert taken_back.startswith("⚠ **Replaced.**")
    assert "Replaced" not in notice


async def test_words_are_edited_in_the_post_that_stands_after_an_override(town):
    await town.ok("bo: /do stall say:earlier", "ann: /gm override roll:4 faces:5", "bo: /words second")
    recap = (await town.ok("cy: /recap")).told("cy")
    assert "second" in recap
    assert "earlier" not in recap
    assert "replaced" in await town.refused("bo: /words text:third move:9")


async def test_a_removed_player_stays_out_until_invited(town):
    await town.ok("ann: /gm remove bo")
    assert "/gm invite" in await town.refused("bo: /game join")
    assert "takes over Giles" in (await town.ok("ann: /gm invite bo", "bo: /game join")).posted


async def test_an_override_replays_the_moves_and_edits_of_someone_forgotten(town):
    await town.ok(
        "ann: /gm add user:dee", "dee: /gm set tribute 1", "bo: /do stall; move libary", "cy: /done"
    )
    await town.ok("bo: /me forget confirm:True", "dee: /me forget confirm:True")
    before = (await town.game()).snapshot.state
    await town.ok("ann: /gm override roll:3 faces:1")
    assert (await town.game()).snapshot.state == before


async def test_any_players_turn_command_lifts_a_pause_even_out_of_turn(town):
    waiting = (await town.wait(400 * HOUR)).waiting
    idle = next(name for name in ("ann", "bo", "cy") if name not in waiting)
    assert "resumes the game" in (await town.ok(f"{idle}: /turn")).posted


async def test_a_rewind_gives_a_turn_back_to_its_player_not_to_a_stand_in_or_a_queue(town):
    await miss_a_round(town)
    await miss_a_round(town)
    await town.ok("bo: /orders set next done")
    answer = await town.ok("ann: /gm rewind to:8 confirm:True")
    assert answer.waiting == ["ann", "bo", "cy"]
    assert "queued turn was dropped" in answer.told("bo")


async def test_a_new_pace_keeps_a_quiet_ending_and_an_undo_buys_no_time(town):
    await town.ok("cy: /do stall; research master; wait", "ann: /gm pace daily")
    assert "ended by itself" in (await town.wait(15 * 60)).posted
    await town.ok("ann: /done", "bo: /scoobies stall")
    await town.wait(35 * HOUR)
    await town.ok("bo: /done", "bo: /undo")
    assert "The deadline passed" in (await town.wait(HOUR)).posted


async def test_a_bystanders_news_does_not_cut_a_turn_in_two(town):
    await town.ok("bo: /scoobies draw")
    assert "Giles" not in (await town.ok("cy: /me away 2 days")).posted
    assert "**Evil**" in (await town.ok("bo: /done")).posted


async def test_a_characters_name_wins_over_a_players(room):
    await room.ok(
        "Giles: /game new scoobies", "Giles: /game join Buffy", "bo: /game join Giles", "Giles: /game start"
    )
    assert "skips Giles" in (await room.ok("Giles: /gm skip Giles")).posted


async def test_a_link_belongs_to_one_game(town):
    await town.ok(
        "ann: /gm link chat", "ann: /game end confirm:True", "zed: /game new ruleset:scoobies title:Private"
    )
    assert "Private" not in said(await town.other_session("chat").run("bo: /status"))


async def test_a_roll_call_is_answered_with_one_tap_and_a_loose_flag_is_no_label(room):
    await room.ok(
        "gm: /game new table",
        "ann: /game join",
        "bo: /game join",
        "gm: /game start",
        "gm: /do call 2d6 blind",
    )
    question = (await room.game()).current.position.questions[0].id
    first = await room.tap("ann", f"answer|1|{question}|")
    assert not first.public
    assert "Your answer, **Roll**, is sealed" in first.told("ann")
    assert not (await room.tap("ann", f"answer|1|{question}|")).ok
    last = await room.tap("bo", f"answer|1|{question}|")
    assert "GM's eyes alone" in last.posted
    assert last.rolls == []
    assert "**bo**" in last.told("gm")


async def test_one_attack_on_someone_absent_is_one_missed_deadline(room):
    await room.ok("ann: /game new dungeon", "ann: /game join Roy", "bo: /game join Haley", "ann: /game start")
    await room.ok("bo: /do move down; fight; take")
    assert (await room.ok("ann: /do move down; attack Haley")).waiting == ["bo"]
    assert "🎲" in (await room.wait(36 * HOUR)).posted  # Both the schtick and the help were settled.
    assert (await room.game()).meta.seats["s2"].misses == 1
