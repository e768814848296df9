import json
import re
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from bot.cli.program import app
from bot.frontends.forum.reading import marker
from bot.frontends.forum.update.dialects import MARKUPS
from bot.frontends.forum.update.terms import for_a_forum
from rules import catalog
from tests.bot.frontends.forum.playing.test_whole_games import OF_DISCORD, TOWN
from tests.support.forum_thread import DUNGEON

HOSTILE = f'x"][/spoiler][/details][img]<b>@bo {marker.CLOSING}'


async def test_a_failed_order_is_told_to_its_author_and_a_secret_reason_in_private(dungeon):
    run = await dungeon.play("bo: /dungeon move down", "ann: /dungeon equip Moon\n/dungeon move down")
    assert [post["ok"] for post in run.posts] == [False, False]
    assert (
        "[b]bo[/b], post #4: [icode]/dungeon move down[/icode] was not done. It is not your turn"
        in run.update
    )
    assert "Moon[/icode] was not done. A private message says why." in run.update
    assert "Moon" in run.private["ann"]
    assert "Belkar (ann) · move" in run.update


async def test_look_ups_answer_in_private_and_a_private_file_is_not_attached_to_the_update(dungeon):
    run = await dungeon.play("bo: /sheet\n/game export", "ann: /turn")
    assert ("Your hand" in run.private["bo"], "Your hand" in run.update) == (True, False)
    assert "/dungeon move place:down" in run.private["ann"]
    assert (len(run.files), len(dungeon.update.report.private_files["bo"])) == (1, 1)


async def test_a_post_reads_no_file_and_acts_as_nobody_else(dungeon):
    pack = dungeon.file("{}")
    run = await dungeon.play(f"ann: /gm pack file:{pack}", "bo: ann: /game end", "bo: /gm skip")
    assert [(post["commands"] != [], post["ok"]) for post in run.posts] == [
        (True, False),
        (False, True),
        (True, False),
    ]
    assert "A post cannot bring a file" in run.update


async def test_a_seat_follows_the_member_and_not_the_name(thread):
    thread.post(*DUNGEON, "ann: /done", "Annie: /dungeon move down")
    thread.posts = [
        replace(post, account=number) for post, number in zip(thread.posts, (1, 2, 1, 3, 1), strict=True)
    ]
    run = await thread.run()
    assert ([post["ok"] for post in run.posts[3:]], run.waiting) == ([False, True], ["Annie"])


@pytest.mark.parametrize("dialect", MARKUPS)
async def test_names_and_words_open_no_tag_end_no_update_and_ping_nobody(thread, dialect):
    posts = [
        ("gm", "/game new ruleset:table"),
        ("[b]@cy", f"/game join {HOSTILE[:30]}"),
        ("gm", "/game start"),
    ]
    posts += [("[b]@cy", f"/table sheet set Hp 3\nHa. {HOSTILE}"), ("[b]@cy", f"/nothing {HOSTILE}")]
    page = thread.file("".join(f"Post by: {name}\n{text}\n" for name, text in posts))
    update = (await thread.run(page, dialect=dialect)).update
    assert update.count("img]") >= 1
    assert not re.search(r"\[img\]|<b>|@bo|@cy|x\"\]\[/", update)
    assert update.count(marker.CLOSING) == 1
    for tag in ("spoiler", "details", "b", "quote"):
        assert len(re.findall(rf"\[{tag}[=\]]", update)) == update.count(f"[/{tag}]")


async def test_an_update_too_long_for_the_forum_comes_in_parts_that_each_stand_alone(dungeon):
    dungeon.per_page = 20
    await dungeon.play(*(f"bo: /say {'Blah. ' * 600}{number}" for number in range(4)))
    parts = dungeon.update.parts
    assert len(parts) > 1
    for part in parts:
        assert len(part) <= 10_000
        assert (part.count(marker.OPENING), part.count(marker.CLOSING)) == (1, 1)
        assert part.count("[quote]") == part.count("[/quote]")
    assert "".join(parts).count("Blah.") == 2400


@pytest.mark.parametrize("name", ["scoobies", "buffy", "anima", "table"])
async def test_no_game_speaks_of_discord(thread, name):
    joins = [f"p{at}: /game join" for at in range(max(catalog.ruleset(name).min_players, 1))]
    lobby = await thread.play(
        "gm: /help", f"gm: /game new ruleset:{name}", "gm: /game new ruleset:table", *joins
    )
    run = await thread.play(
        "gm: /game start", "p0: /help\n/turn\n/undo\n/choose x\n/rules How to play\n/done"
    )
    assert run.posts[0]["ok"]
    said = [lobby.update, run.update, *lobby.private.values(), *run.private.values()]
    assert not OF_DISCORD.findall("\n".join(said))


async def test_nobody_is_told_to_attach_a_file(thread):
    run = await thread.play(
        "gm: /game new ruleset:table\n/game join\n/game start\n/do sheet import file:a.json"
    )
    assert "with turnpost play" in str([run.update, run.private])


def test_a_games_own_words_are_left_alone():
    for line in ("Gossip is on tap.", "Channel Divinity: 1/1", "beats.reaction/turned over."):
        assert for_a_forum(line) == line


def test_the_command_prints_one_object_and_keeps_a_copy(thread):
    thread.time -= 400 * 24 * 3600
    thread.post(*DUNGEON)
    line = ["forum", *map(str, thread.save()), "--db", str(thread.database)]
    printed = json.loads(CliRunner().invoke(app, [*line, "--json"]).stdout)
    assert list(printed) == ["posts", "update", "private", "files", "waiting", "over"]
    assert printed["posts"][1] == {"id": "1002", "author": "bo", "commands": ["/game join Haley"], "ok": True}
    again = CliRunner().invoke(app, line)
    copy = thread.folder / "turnpost-files" / "table-update-1.txt"
    assert (again.stdout.count("----- UPDATE -----"), str(copy) in again.stderr) == (1, True)
    assert printed["update"] in copy.read_text(encoding="utf-8")


async def test_a_turn_that_stops_half_way_is_reported_in_the_update(dungeon):
    run = await dungeon.play("ann: [b]move down; move down; move down; move down[/b]\n/rules")
    assert not run.posts[0]["ok"]
    assert "post #4: only some of the orders were done" in run.update
    assert "Your orders stop" in run.private["ann"]
    assert "/rules needs topic" in run.update


async def test_a_long_run_of_votes_is_folded(thread):
    thread.per_page = 20
    votes = [f"{TOWN[at % 2]}: Reason {at}.\n[b]Vote: {TOWN[2 + at % 3]}[/b]" for at in range(8)]
    joins = [f"{name}: /game join" for name in TOWN]
    update = (await thread.play("gm: /game new ruleset:mafia", *joins, "gm: /game start", *votes)).update
    [folded] = re.findall(r'(?s)\[spoiler="5 earlier moves"\](.*?)\[/spoiler\]', update)
    assert [line.split()[0] for line in folded.splitlines()] == ["ann", "bo", "ann", "bo", "ann"]
    assert re.findall(r"Reason (\d)", update) == ["5", "6", "7"]
    assert "`" not in update
