"""Ways in which a player could once gain time, a seat, a channel or a secret."""

import dataclasses

import pytest

from bot.frontends.terminal.lines import read_command
from bot.referee.timing import clocks
from rules.games.buffy.state import UNSEEN
from tests.support.room import HOUR, Room
from tests.support.setups import Setup

YEAR = 365 * 24 * HOUR


async def hours_left(room, seat="s2"):
    game = await room.game()
    [clock] = (clock for clock in clocks.running(game) if clock.seat == seat)
    return round((clocks.deadline(game, clock) - game.clock) / HOUR)


@pytest.mark.parametrize(
    "lines",
    [["/game leave"], ["/me forget confirm:True"], ["/game leave", "/me forget confirm:True"]],
    ids=" ".join,
)
async def test_leaving_and_joining_again_gains_no_time(town, lines):
    await town.wait(35 * HOUR)
    for _ in range(2):
        await town.ok(*(f"bo: {line}" for line in lines), "bo: /game join")
        assert await hours_left(town) == 1


async def test_the_first_newcomer_gets_a_full_allowance_as_does_anyone_that_the_gm_seats(town):
    await town.wait(35 * HOUR)
    await town.ok("bo: /game leave", "di: /game join")
    assert await hours_left(town) == 36
    await town.ok("ann: /done", "cy: /done")
    await town.wait(30 * HOUR)
    await town.ok("di: /game leave", "ed: /game join")
    assert await hours_left(town) == 6
    await town.ok("ann: /gm replace player:Giles by:flo")
    assert await hours_left(town) == 36


async def test_a_removed_player_stays_out_even_once_forgotten_until_invited(town):
    await town.ok("ann: /gm remove player:bo")
    for _ in range(2):
        for line in ("/game join", "/roll 1d6", "/roll dice:1d6 secret:True"):
            assert "took you out" in await town.refused(f"bo: {line}")
        await town.ok("bo: /me forget confirm:True")
    assert "local:bo" not in repr(await town.dump())
    await town.ok("di: /roll 1d6", "ann: /gm invite user:bo", "bo: /roll 1d6", "bo: /game join")


async def test_a_linked_channel_is_moved_only_by_its_gm_or_a_manager(town):
    await town.ok("ann: /gm link channel:chat")
    town.session = town.other_session("elsewhere")
    await town.ok("di: /game new ruleset:table")
    assert "linked to another game" in await town.refused("di: /gm link channel:chat")
    manager = dataclasses.replace(town.session.caller("di"), manager=True)
    assert (await town.runtime.dispatcher.run(manager, *read_command("/gm link channel:chat"))).reply.ok
    await town.ok("di: /game end")
    town.session = town.other_session("table")
    await town.ok("ann: /gm link channel:chat")


async def test_whoever_takes_a_seat_over_gets_its_whispers_but_not_its_players_words_with_the_gm(town):
    await town.ok("cy: /whisper to:Giles text:under the mat", "bo: /whisper to:Willow text:which mat")
    await town.ok("bo: /whisper to:GM text:my own affair", "cy: /whisper to:GM text:for the GM")
    await town.ok("ann: /gm replace player:Giles by:di", "ann: /gm replace player:Buffy by:ed")
    assert "under the mat" in (await town.ok("di: /turn")).told("di")
    recap = (await town.ok("di: /recap")).told("di")
    assert ["under the mat" in recap, "which mat" in recap, "own affair" in recap] == [True, True, False]
    for line in ("ed: /recap", "ed: /turn", "di: /recap public:True"):
        answer = await town.ok(line)
        assert " mat" not in answer.posted + answer.told_anyone
        assert "for the GM" not in answer.posted + answer.told_anyone


@pytest.mark.parametrize("jump", [YEAR, -YEAR, 2 * HOUR])
@pytest.mark.parametrize("command_meanwhile", [False, True])
async def test_a_wall_clock_that_is_wrong_for_one_tick_moves_no_deadline(town, jump, command_meanwhile):
    await town.wait(30 * HOUR)
    town.time += jump
    if command_meanwhile:
        await town.runtime.dispatcher.run(town.session.caller("cy"), *read_command("/done"))
    assert not (await town.session.tick()).public or command_meanwhile
    town.time -= jump
    assert await hours_left(town) == 6
    await town.session.tick()
    await town.restart(down=100 * HOUR)
    assert not (await town.session.tick()).public
    assert await hours_left(town) == 6


async def test_a_rewind_says_that_seen_cards_will_come_again_and_can_shuffle_them(town):
    start = (await town.game()).meta.head
    decks = (await town.game()).current.state
    await town.ok("ann: /scoobies draw")
    assert "shuffle:True" in await town.refused(f"ann: /gm rewind to:{start}")
    assert "shuffle:True" in (await town.ok(f"ann: /gm rewind to:{start} confirm:True")).told("ann")
    assert (await town.game()).current.state == decks
    answer = await town.ok(f"ann: /gm rewind to:{start} shuffle:True")
    assert "has the decks shuffled" in answer.posted
    assert (await town.game()).current.state != decks


def harmony_is_up_unseen(game):
    state = game.current.state
    is_up = state.active and state.active.pawn == "Harmony" and not game.current.blocked
    return is_up and UNSEEN in state.pawns["Harmony"].marks


async def test_nothing_public_tells_whether_an_invisible_pawn_moved(tmp_path):
    async def seen(hidden_moves):
        (folder := tmp_path / str(hidden_moves)).mkdir()
        async with Room(folder) as room:
            await room.begin(Setup("buffy", 2, "invisible"))
            assert await room.play(until=harmony_is_up_unseen)
            [hider] = (await room.ok("ann: /status")).waiting
            for _ in range(hidden_moves):
                move = next(
                    o for o in (await room.ok(f"{hider}: /turn")).options if o.startswith("/buffy move")
                )
                assert not (await room.ok(f"{hider}: {move}")).public
            await room.ok("bo: /say Anyone there?")
            asked = [
                await room.send(line) for line in ("bo: /recap since:move 999", "di: /recap", "bo: /undo")
            ]
            asked.append(await room.send("ann: /gm rewind to:999"))
            await room.ok(f"{hider}: /done")
            record = await room.export("bo")
            return room.posts, [answer.private for answer in asked], record["log"]

    assert await seen(0) == await seen(1)


async def test_a_seated_gm_cannot_feel_for_a_secret_with_edits_that_fail(room):
    await room.begin(Setup("buffy", 2, "invisible"))
    assert await room.play(until=lambda game: UNSEEN in game.current.state.pawns["Willow"].marks)
    cell = (await room.game()).current.state.pawns["Willow"].cell
    for line in (f"path:pawns.The Judge.cell value:{cell}", "pawns.Willow.cell nowhere"):
        answer = await room.send(f"ann: /gm set {line}")
        assert not answer.ok
        assert "tries an edit" in answer.posted
    assert "does not fit" in await room.refused("ann: /gm set pawns.Spike.life many")


async def test_someone_who_leaves_first_or_never_sat_down_can_be_kept_out_too(town):
    await town.ok("bo: /game leave", "di: /roll 1d6 rude")
    assert "open already" in await town.refused("ann: /gm remove Giles")
    for name in ("bo", "di"):
        await town.ok(f"ann: /gm remove {name}")
        assert "took you out" in await town.refused(f"{name}: /game join")


async def test_a_seated_gm_gets_no_preview_of_a_roll_that_is_secret_from_them(room):
    await room.ok("ann: /game new ruleset:table", "ann: /game join", "bo: /game join", "ann: /game start")
    await room.ok("bo: /table sheet set change:Luck 13/13 visibility:private")
    await room.ok("bo: /table sheet set change:Luck -1d20", "bo: /table sheet set change:Hp @Luck")
    [warning] = {await room.refused(f"ann: /gm override roll:1 faces:{face}") for face in (1, 20)}
    assert "secret from your seat" in warning
    assert "overrides secret roll" in (await room.ok("ann: /gm override roll:1 faces:1 confirm:True")).posted
