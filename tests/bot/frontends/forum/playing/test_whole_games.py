import re

import pytest

from bot.commands.panel.screens import command_line
from rules.engine import orders
from tests.support.forum_pages import FORMS
from tests.support.forum_thread import DUNGEON, Thread
from tests.support.room import Room, next_move

OF_DISCORD = re.compile(
    r"(?i)/turn|<t:|\b(?:buttons?|taps?|pinned|channel|discord|server)\b|in Details|Details has"
)
SPOILERS = {"xenforo": '[spoiler="', "discourse": '[details="'}
TOWN = ["ann", "bo", "cy", "di", "Gus"]
_played = {}


async def dungeon_game(folder):
    """The moves of a whole game at the local table, and how it ends. It is played once."""
    if not _played:
        async with Room(folder) as room:
            await room.ok(*DUNGEON[:2], "ann: /game join Belkar", "ann: /game start")
            moves = []
            while not (game := await room.game()).over:
                seat, move = next_move(game, room.luck)
                moves.append((game.people[game.person_at(seat)].name, command_line(game, move), move))
                await room.ok("{}: {}".format(*moves[-1]))
            _played.update(moves=moves, state=game.current.state)
    return _played["moves"], _played["state"]


@pytest.mark.parametrize("form", FORMS[:4])
async def test_a_whole_dungeon_game_comes_out_as_at_the_local_table(tmp_path, form):
    moves, final_state = await dungeon_game(tmp_path)
    thread = Thread(tmp_path / form, form, per_page=40)
    posts = [
        f"{name}: Onward.\n{thread.bold(orders.write_line([move], ends_turn=False)) if at % 2 else line}"
        for at, (name, line, move) in enumerate(moves)
    ]
    middle = await thread.play(*DUNGEON, *posts[:12])
    thread.post(f"ann: {middle.update}", *posts[12:])
    end = await thread.run(*reversed(thread.save()))

    assert [post for post in (*middle.posts, *end.posts) if not post["ok"]] == []
    assert len(middle.posts) + len(end.posts) == len(thread.posts)
    assert end.posts[0]["commands"] == []
    assert (middle.over, end.over, end.waiting) == (False, True, [])
    assert (await thread.game()).current.state == final_state
    for hero in ("Belkar Bitterleaf", "Haley Starshine"):
        assert middle.update.count(SPOILERS.get(form, "[spoiler=") + hero) == 1
    assert all(each in middle.update for each in ("Onward.", "🎲", "Turn order", "Tue 5 Jan 2027, 12:15 UTC"))
    assert [path[-4:] for path in middle.files] == [".png"]
    assert "Game over" in end.update
    assert not OF_DISCORD.findall("\n".join([middle.update, end.update, *end.private.values()]))


async def town(thread):
    start = await thread.play(
        "gm: /game new ruleset:mafia", *(f"{n}: /game join" for n in TOWN), "gm: /game start"
    )
    [goon] = [name for name in TOWN if "You are a [b]Goon" in start.private[name]]
    return start, goon, [name for name in TOWN if name != goon]


@pytest.mark.parametrize("form", FORMS)
async def test_a_mafia_day_and_its_night(tmp_path, form):
    thread = Thread(tmp_path, form, per_page=5)
    start, goon, (first, second, third, victim) = await town(thread)
    assert "You are a" not in start.update

    vote = thread.bold(f"Vote: {third}")
    day = await thread.play(
        f"{first}: Too quiet.\n{vote}",
        f"{second}: [quote={first}]{thread.bold(f'Vote: {goon}')}[/quote]\nThat is {thread.bold('very odd')}.",
        f"{goon}: {thread.bold('Vote: Zebedee')}",
        f"{goon}: {vote}",
    )
    assert [(len(post["commands"]), post["ok"]) for post in day.posts] == [
        (1, True),
        (0, True),
        (1, False),
        (1, True),
    ]
    assert f"2/3 · {first}, {goon}" in day.update
    assert "“Zebedee” matches no" in day.update
    assert (sorted(day.waiting), day.private) == (sorted([second, third, victim]), {})

    dusk = await thread.play(f"{second}: {vote}")
    assert "Night 1" in dusk.update
    assert "/mafia vote" not in dusk.update

    living = (f"{name}: /mafia ready" for name in (goon, first, second, victim))
    dawn = await thread.run(thread.messages(f"{goon}: My secret plan.\n/mafia kill {victim}", *living))
    assert all(post["ok"] for post in dawn.posts)
    assert sorted(dawn.waiting) == sorted([goon, first, second])
    assert "secret plan" not in dawn.update
    assert not OF_DISCORD.findall(str([(run.update, run.private) for run in (start, day, dusk, dawn)]))


async def test_the_update_is_the_same_whoever_tries_a_secret_order_in_the_open(tmp_path):
    updates = []
    for is_goon in (True, False):
        thread = Thread(tmp_path / str(is_goon))
        _, goon, (first, second, third, fourth) = await town(thread)
        kill = f"{goon if is_goon else first}: /mafia kill {second}"
        votes = [f"{name}: /mafia vote {third}" for name in (first, second, fourth)]
        run = await thread.play(kill, *votes, kill)
        assert [post["ok"] for post in run.posts] == [False, True, True, True, is_goon]
        assert ("everyone can read it" if is_goon else "Only the Mafia") in run.private[kill.split(":")[0]]
        updates.append((run.update, run.waiting))
    assert updates[0] == updates[1]
