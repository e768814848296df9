"""What a host and the players are told in a game of Mafia: once, and only while it is true."""

from rules import catalog
from tests.bot.referee.phases.tables import begin
from tests.support.room import HOUR, NAMES


async def shown(room, name, line="/turn"):
    return (await room.ok(f"{name}: {line}")).told(name).replace("**", "")


async def test_a_gm_with_no_seat_sees_every_role_and_order_and_the_table_knows_it(room):
    await begin(room)
    await room.ok("gm: /gm skip", "bo: /do orders:act cy; kill ed; ready")
    assert "zed can now see every secret" in (await room.ok("gm: /gm add user:zed")).posted
    assert "every secret" not in (await room.ok("gm: /gm add user:flo")).posted
    for gm in ("gm", "zed"):
        panel = await shown(room, gm)
        assert panel.count("cy: Cop (Town)") == 1
        for part in ("bo is to block cy", "bo goes after ed", "Not ready ann, cy, di, ed and flo"):
            assert part in panel
    for line in ("flo: /turn", "flo: /status", "gm: /status public:True"):
        seen = str(await room.ok(line))
        assert not any(part in seen for part in ("The deal", "goes after", "Not ready"))


async def test_a_private_line_is_shown_once_and_never_after_it_is_used_up(room):
    await begin(room, roles="Goon x2 + 1-shot Cop", names=[*NAMES, "gus"])
    await room.ok("gm: /gm skip", "gm: /gm act player:cy orders:act di", "gm: /gm remove player:bo")
    assert (await shown(room, "ann")).count("With you") == 1
    assert (await shown(room, "cy", "/mafia act target:ann")).count("Tonight you investigate") == 1
    assert (await shown(room, "ann", "/mafia ready")).count("You are ready") == 1
    await room.ok(*(f"{name}: /mafia ready" for name in ("di", "ed", "flo", "gus")))
    dawn = await shown(room, "cy", "/mafia ready")
    assert dawn.count("ann reads as Mafia") == 1
    assert not any(stale in dawn for stale in ("Dawn comes", "1 of 1", "Tonight"))
    assert "For your eyes" not in await shown(room, "cy")


async def test_those_whose_orders_lapse_with_a_removal_are_told(room):
    await begin(room, names=[*NAMES, "gus"])
    await room.ok("gm: /gm skip", "ann: /mafia kill target:ed", "cy: /mafia act target:ed")
    removed = await room.ok("gm: /gm remove player:ed")
    assert "no kill" in removed.told("bo")
    assert "no order" in removed.told("cy")
    assert not removed.told("di")


async def test_once_all_have_voted_nobody_is_due_a_skip_moves_no_vote_and_all_are_reminded(room):
    await begin(room)
    await room.ok(
        *(f"{name}: /mafia vote target:{'ann' if name in ('bo', 'cy') else name}" for name in NAMES)
    )
    assert "your turn" not in await shown(room, "cy")
    assert "No game waits on you" in await shown(room, "cy", "/me games")
    await room.ok("gm: /gm skip player:cy")
    assert "3/4 · ann, bo, cy" in await shown(room, "cy", "/mafia count")
    reminder = (await room.wait(47 * HOUR)).posted
    assert reminder.startswith("@ann @bo @cy @di @ed @flo **Reminder**")
    assert "**ann** goes at the deadline" in reminder


async def test_a_game_that_a_gm_stops_shows_every_role_and_only_the_nights_that_were_played(room):
    await begin(room, "setup=closed, flip=none")
    await room.ok("gm: /gm skip", "cy: /mafia act target:ann", "gm: /gm skip", "gm: /gm skip")
    ending = (await room.ok("gm: /game end confirm:True")).posted
    for part in ("Goon", "Roleblocker", "Cop", "Doctor", "cy investigated ann (Mafia)"):
        assert part in ending
    assert "**Night 2**" not in ending


async def test_a_name_stands_once_until_a_substitute_takes_the_seat(room):
    await begin(room)
    await room.ok("ann: /say text:Hello", "ann: /mafia vote target:bo", "ed: /game leave", "ed: /game join")
    assert "hands bo's seat to zed" in (await room.ok("gm: /gm replace player:bo by:zed")).posted
    assert "bo (zed)" in (await room.ok("zed: /mafia vote target:ann")).posted
    assert "bo knows the secrets of bo's seat" in (await room.ok("gm: /gm replace player:di by:bo")).posted
    await room.ok("gm: /gm remove player:ann", "gm: /gm remove player:zed")
    posts = "\n".join(room.posts).replace("**", "")
    assert "the Town has won" in posts
    for name in NAMES:
        assert not any(f"{name} {joint}{name}" in posts for joint in ("(", "joins as ", "gives up ", "· "))


async def test_undo_names_a_move_as_people_see_it_where_only_some_phases_hide_moves(room, monkeypatch):
    mafia = catalog.ruleset("mafia")
    monkeypatch.setattr(type(mafia), "hides_moves", lambda self, g: self.phase(g).secret)
    await begin(room)
    await room.ok("gm: /gm skip", "gm: /gm skip", "ann: /mafia vote target:bo")
    vote = (await room.game()).latest_number
    assert f"Move {vote} drew or revealed" in await room.refused("ann: /undo")
