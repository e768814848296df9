"""Opening, joining, talking, looking things up, and the GM's desk."""

import dataclasses
import json

import pytest

from bot.commands import registry
from bot.commands.framework.request import Caller
from bot.frontends.terminal.lines import read_command
from tests.support.shown import said

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ann: /turn", "no game in this channel"),
        ("ann: /game new scenario:judge", "needs ruleset"),
        ("ann: /game new ruleset:chess", "scoobies"),
        ("ann: /game new scoobies options:colour=red", "matches no option"),
        ("ann: /game new ruleset:scoobies options:damage=lots", "highest"),
        ("ann: /game new ruleset:scoobies pace:soon", "36h"),
        ("ann: /game new ruleset:scoobies scenario:x", "no scenarios"),
        ("ann: /game new ruleset:scoobies title:" + "x" * 81, "80"),
        ("ann: /dance", "matches no command"),
        ("/help", "who is speaking"),
        ("ann: hello", "A line reads"),
        ("ann: /game join colour:red", "no option"),
        ("ann: /roll 9999999d999999999", "1,000"),
    ],
)
async def test_bad_input_with_no_game(room, line, reason):
    assert reason in await room.refused(line)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("zed: /done", "no seat"),
        ("zed: /game join", "no seat is open"),
        ("bo: /game join", "already play Giles"),
        ("ann: /game start", "already started"),
        ("bo: /game end", "Only a GM"),
        ("ann: /game end", "confirm"),
        ("bo: /game new scoobies", "has a game already"),
        ("bo: /choose yes", "No question"),
        ("bo: /do draw; move nowhere land", "Nothing was done"),
        ("bo: /do draw; move cemetery", "could mean"),
        ("bo: /sheet who:Zed", "Buffy"),
        ("bo: /rules zzzz", "matches no topic"),
        ("bo: /recap since:round 9", "round 1"),
        ("bo: /orders set name:zzz value:x", "next"),
        ("bo: /whisper to:Giles text:hi", "listener"),
        ("bo: /say " + "x" * 4001, "4,000"),
        ("bo: /do draw say:[[1d0]]", "rolls nothing"),
        ("ann: /gm skip player:zed", "Buffy"),
        ("ann: /gm replace player:bo by:cy", "already plays"),
        ("ann: /gm resume", "not paused"),
        ("ann: /gm pack", "takes no packs"),
        ("ann: /gm say image:missing.png", "no file"),
        ("ann: /gm set fear lots", "Expected int"),
        ("ann: /gm set fear -1", "would break the game"),
        ("ann: /gm set scoobies.0.place Atlantis", "would break the game"),
        ("ann: /gm set nothing 1", "matches no part"),
    ],
)
async def test_bad_input_in_a_game(town, line, reason):
    assert reason in await town.refused(line)


async def test_out_of_turn_and_illegal_moves_say_what_is_possible(town):
    await town.ok("bo: /scoobies stall")
    assert "Giles" in await town.refused("cy: /scoobies draw")
    assert await town.refused("bo: /scoobies fight target:Luke")


@pytest.mark.parametrize("name", [name for name in registry.commands() if name.startswith("gm ")])
async def test_every_gm_command_refuses_anyone_else(town, name):
    required = " ".join(f"{opt.name}:1" for opt in registry.commands()[name].opts if opt.required)
    assert "Only a GM" in await town.refused(f"bo: /{name} {required}")


async def test_the_lobby(room):
    opened = await room.ok(
        "ann: /game new ruleset:scoobies title:Our _game_ options:invite=@bo @Cy Jones, damage=highest"
    )
    assert "Our \\_game\\_" in opened.posted
    assert "damage=highest" in opened.posted
    assert "by invitation" in await room.refused("zed: /game join")
    await room.ok("bo: /game join")
    assert "needs at least 2" in await room.refused("ann: /game start")
    assert "Buffy is taken" in await room.refused('"Cy Jones": /game join character:buffy')
    await room.ok(
        '"Cy Jones": /game join character:gile', "bo: /game leave", "ann: /gm invite zed", "zed: /game join"
    )
    assert (await room.ok("ann: /game start")).waiting == ["Cy Jones", "zed"]


async def test_a_turn_is_one_post_however_many_commands_it_took(town):
    assert not (await town.ok("bo: /scoobies draw say:First.")).public
    assert not (await town.ok("bo: /scoobies move library")).public
    [post] = (await town.ok("bo: /scoobies research master say:Second.")).public
    assert post.split("\n")[1:4] == ["-# Round 1 · Giles (bo) · move 11", "> First.", "> Second."]
    assert "Research 4 − Obscurity 3" in post
    assert "@ann @cy Either of you may go next." in post


async def test_an_open_seat_calls_the_gm_and_goes_to_the_next_to_join(town):
    await town.ok("ann: /done", "cy: /done")
    left = await town.ok("bo: /game leave")
    assert "@ann" in left.posted
    assert left.waiting == ["ann"]
    assert "/gm skip player:s2" in (await town.ok("ann: /turn")).options
    assert (await town.ok("zed: /game join")).waiting == ["zed"]


async def test_the_gm_moves_for_a_player_or_skips_them_and_the_post_says_so(town):
    [acted] = (await town.ok("ann: /gm act player:bo orders:draw; move library")).public
    assert "ann moves for Giles" in acted
    [skipped] = (await town.ok("ann: /gm skip player:Willow")).public
    assert "ann skips Willow" in skipped
    assert "default move" in skipped


async def test_the_gm_edits_state_and_a_secret_is_announced_without_its_value(town):
    assert "`fear`: 0 → 2" in (await town.ok("ann: /gm set fear 2")).posted
    assert not (await town.ok("ann: /gm show people")).public
    card = (await town.game()).current.state.decks["evil"].cards[0]
    peek = await town.ok("ann: /gm show decks.evil.cards.0")
    assert card in peek.told("ann")
    assert "peeks" in peek.posted
    changed = (await town.ok("ann: /gm set decks.evil.cards.0 Earthquake")).posted
    assert "changes a secret" in changed
    assert card not in peek.posted + changed
    assert "Earthquake" not in changed


async def test_a_gm_with_no_seat_looks_unannounced_and_hears_secret_rolls(town):
    await town.ok("ann: /gm add user:dee")
    assert not (await town.ok("dee: /gm show decks.evil")).public
    secret = await town.ok("bo: /roll dice:1d6 secret:True")
    assert "makes a secret roll" in secret.posted
    assert sorted(secret.private) == ["bo", "dee"]
    assert len(secret.private["dee"]) == 1
    await town.ok("dee: /gm remove player:dee")
    assert "Only a GM" in await town.refused("dee: /gm pause")


async def test_manage_server_takes_over_a_game(town):
    manager = dataclasses.replace(town.session.caller("mod"), manager=True)
    command, args = read_command("/gm add user:mod")
    assert (await town.session.dispatcher.run(manager, command, args)).reply.ok
    assert "mod steps in" in (await town.ok("mod: /gm pause")).posted


async def test_look_ups_work_in_a_linked_channel_and_a_thread_but_moves_do_not(town):
    await town.ok("ann: /gm link channel:#chat")
    chat = town.other_session("chat")
    assert "Giles" in said(await chat.run("bo: /status"))
    assert "Only look-ups" in said(await chat.run("bo: /done"))
    thread = Caller("local:bo", "bo", "local:thread", parent="local:table")
    assert "Giles" in said(await town.session.dispatcher.run(thread, registry.commands()["sheet"], {}))


async def test_ending_a_game_keeps_its_record_beside_the_next(town):
    await town.ok("bo: /done say:Remember this.")
    assert (await town.ok("ann: /game end confirm:True")).over
    assert "over" in await town.refused("cy: /done")
    await town.ok("bo: /game new ruleset:scoobies", "bo: /game export game:1")
    assert "Remember this." in [
        entry["say"] for entry in json.loads(town.reply.document.files[0].data)["log"]
    ]
    assert "not played" in said(await town.other_session("elsewhere").run("zed: /game export game:1"))


async def test_a_whisper_reaches_its_reader_alone_even_after_the_end(town):
    whisper = await town.ok("bo: /whisper to:cy text:swordfish")
    assert not whisper.public
    assert [name for name in whisper.private if "swordfish" in whisper.told(name)] == ["cy"]
    assert "swordfish" in (await town.ok("cy: /turn")).told("cy")
    assert "swordfish" not in (await town.ok("ann: /recap")).told("ann") + json.dumps(await town.export("cy"))
    assert sorted((await town.ok("bo: /whisper to:side text:all of you")).private) == ["ann", "bo", "cy"]
    await town.ok("ann: /game end confirm:True")
    assert ["swordfish" in json.dumps(await town.export(name)) for name in ("ann", "bo", "cy")] == [
        False,
        True,
        True,
    ]


async def test_words_can_be_added_before_a_move_and_edited_after_it(town):
    await town.ok("bo: /turn")
    await town.tap("bo", town.button("Add words"))
    await town.tap("bo", town.reply.form.token, fields={"text": "Ahem."})
    assert "> Ahem." in (await town.ok("bo: /done")).posted
    [edited] = (await town.ok("bo: /words Good *lord*.")).edited
    assert "> Good *lord*." in edited
    assert "Ahem" not in edited
    assert "not a post of yours" in await town.refused("cy: /words text:mine now move:9")


async def test_speech_rolls_inline_and_a_gms_picture_is_passed_on(town, tmp_path):
    await town.ok("ann: /gm dice 17")
    spoken = await town.ok("bo: /say text:I lunge [[1d20+5]] as:Ripper")
    assert spoken.posted.startswith("**Ripper** (bo) says")
    assert "**22**" in spoken.posted
    (tmp_path / "map.png").write_bytes(PNG)
    (tmp_path / "fake.png").write_text("hello")
    assert "not a picture" in await town.refused(f"ann: /gm say image:{tmp_path / 'fake.png'}")
    assert len((await town.ok(f"ann: /gm say text:Behold image:{tmp_path / 'map.png'}")).files) == 1


async def test_a_recap_gives_what_happened_what_changed_and_what_i_owe(town):
    await town.ok(
        "bo: /done say:Mine.", "ann: /gm set scoobies.1.tokens 7", "cy: /done say:Hers.", "ann: /done"
    )
    recap = (await town.ok("bo: /recap")).told("bo")
    assert "Hers." in recap
    assert "Mine." not in recap
    assert "Now · Money tokens" in recap
    assert "It is your turn" in recap
    assert "Mine." in (await town.ok("bo: /recap since:round 1 public:True")).posted


async def test_look_ups_are_private_unless_asked_for_in_public(town):
    for line in ("/status", "/sheet", "/map", "/rules master", "/help", "/recap"):
        assert not (await town.ok(f"bo: {line}")).public
        assert not (await town.ok(f"bo: {line} public:True")).private
    assert (await town.ok("zed: /status")).told("zed").count("||") == 6


async def test_standing_orders_are_private_and_the_gm_can_clear_them(town):
    kind = (await town.game()).ruleset.preset_kinds[0]
    await town.other_moves("bo")
    await town.tap("bo", town.button("Standing orders"))
    for _ in range(2):
        menu = town.reply.document.rows[0]
        assert not (await town.tap("bo", menu.token, [menu.options[0].value])).public
    assert (await town.game()).current.preset("s2", kind.name)
    assert "Only a GM" in await town.refused("cy: /orders clear player:bo")
    assert "clears standing orders of Giles" in (await town.ok("ann: /orders clear player:bo")).posted
    assert not (await town.game()).current.preset("s2", kind.name)


async def test_options_need_no_commas_between_them(room):
    await room.ok("ann: /game new ruleset:table options:system=5e approval=on")
    assert (await room.game()).current.position.setup.options == {"system": "5e", "approval": "on"}


async def test_help_offers_undo_only_where_there_is_one(room):
    for name, has_undo in (("table", True), ("mafia", False)):
        await room.ok(f"ann: /game new ruleset:{name}")
        assert ("/undo" in (await room.ok("ann: /help")).told_anyone) == has_undo
        await room.ok("ann: /game end confirm:True")
