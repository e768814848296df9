"""A front end that the bot has never heard of, beside the local table, in one runtime."""

import ast
from pathlib import Path

import pytest

import bot
from bot.commands.framework.request import Caller
from bot.documents.post import post_document
from bot.frontends.terminal.lines import read_command
from bot.protocol import Capabilities, Detached
from bot.render.dialects import PLAIN
from bot.render.markup import render
from bot.store.addresses import Binding
from tests.support.room import HOUR


class Noticeboard(Detached):
    """It can neither edit, pin, nor reach anyone directly."""

    name = "board"
    capabilities = Capabilities()

    def __init__(self, runtime):
        self.runtime, self.posts = runtime, []
        runtime.attach(self, self)

    def is_online(self):
        return True

    async def deliver(self, queue):
        for item in await self.runtime.store.outbox.next_in(queue, 100):
            self.posts.append((queue, render(post_document(item), PLAIN)))
            await self.runtime.store.outbox.record(item)

    async def refresh_status(self, address):
        pytest.fail("It has no pins.")

    async def send(self, name, line, place="hall"):
        caller = Caller(f"board:{name}", name, f"board:{place}")
        reply = (await self.runtime.dispatcher.run(caller, *read_command(line))).reply
        await self.settled()
        return render(reply.document, PLAIN)

    async def settled(self):
        for _ in range(1000):
            if not any(queue.startswith("board:") for queue in await self.runtime.store.outbox.queues()):
                return
        pytest.fail("Its posts were never delivered.")

    def read(self, place):
        return "\n".join(post for queue, post in self.posts if queue == f"board:{place}")


@pytest.fixture
async def board(room):
    board = Noticeboard(room.runtime)
    await board.send("gm", "/game new ruleset:table")
    for name in ("ann", "bo"):
        await board.send(name, "/game join")
    await board.send("gm", "/game start")
    return board


async def test_it_gets_posts_but_nothing_that_it_cannot_do(board):
    await board.send("ann", "/roll 1d20 luck")
    await board.send("ann", "/whisper to:bo text:under the mat")
    before = len(board.posts)
    await board.send("gm", "/gm override roll:1 faces:20")
    assert len(board.posts) == before + 1, "the old post is not sent again as an edit"
    assert {queue for queue, _ in board.posts} == {"board:hall"}
    assert "under the mat" not in board.read("hall")
    assert "under the mat" in await board.send("bo", "/turn")


async def test_two_front_ends_share_a_store_and_keep_their_own_games_and_people(board, room):
    room.session = room.other_session("hall")
    await room.ok("ann: /game new ruleset:scoobies")
    assert (await room.game()).id == 2
    assert "Scoobies" not in board.read("hall") + await board.send("ann", "/me games")


async def test_the_runtimes_timers_serve_its_deadlines(board, room):
    await board.send("gm", "/table order start kind:initiative")
    room.time += 37 * HOUR
    await room.store.set_meta(alive_at=room.time)
    await room.runtime.tick()
    await board.settled()
    assert "The deadline passed" in board.read("hall")


async def test_a_side_address_answers_its_audience_alone_and_gets_what_they_share(board, room):
    async with room.referee.change(1) as game:
        game.bind(Binding("board:den", "side", ("s1",)))
    await board.send("gm", "/table deck new name:Roles cards:Werewolf, Seer")
    await board.send("gm", "/table deck deal")
    own, other = (
        ("Werewolf", "Seer") if "Werewolf" in await board.send("ann", "/turn") else ("Seer", "Werewolf")
    )
    assert own in board.read("den")
    assert other not in board.read("den")
    assert "The open table" in await board.send("ann", "/status", "den")
    assert "no game" in await board.send("bo", "/status", "den")


def test_no_code_outside_the_front_ends_names_one():
    root = Path(bot.__file__).parent
    lists_libraries = {root / "cli/checks/imports.py"}  # There "discord" is a module that no game may import.
    for path in set(root.rglob("*.py")) - set((root / "frontends").rglob("*.py")) - lists_libraries:
        constants = (n.value for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.Constant))
        assert not [c for c in constants if str(c).partition(":")[0] in ("discord", "local")], path
