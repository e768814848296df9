"""The manual's two games, and what only the whole referee can show."""

import re
from pathlib import Path

from tests.support.room import HOUR

MANUAL = (Path(__file__).parents[4] / "docs" / "table.md").read_text(encoding="utf-8")
FIGHT, WOLVES = (
    [line for line in block.splitlines() if not line.startswith("#")]
    for block in re.findall(r"```turnpost\n(.*?)```", MANUAL, re.DOTALL)
)
OPENING = ("gm: /game new table", "ann: /game join Mira", "bo: /game join Tor", "gm: /game start")


async def play(room, lines):
    """Finds the answer to the first line that holds some words."""
    answers = [(line, await room.ok(line)) for line in lines]
    return lambda words: next(answer for line, answer in answers if words in line)


async def test_the_fight(room):
    answer = await play(room, FIGHT)
    assert len(answer("option:Roll").public) == 1
    assert [len(roll["faces"]) for roll in answer("option:Roll").rolls] == [2, 1]

    mira, tor, goblins = (roll["faces"][0] for roll in answer("order start").rolls)
    assert tor + 1 > mira + 3 > goblins + 2
    assert f"Tor ({tor + 1}), Mira ({mira + 3}), Goblin ×3 ({goblins + 2})" in answer("order start").posted
    assert sorted(answer("order start").waiting) == ["ann", "bo"]

    assert answer("@Dagger").totals == [max(answer("@Dagger").rolls[0]["faces"]) + 3]
    damage = answer("who:Goblin 1").rolls[0]["faces"][0] + 3
    assert f"**Goblin 1** Hp 7/7 → {7 - damage}/7" in answer("who:Goblin 1").posted

    [spear] = answer("Hp -1d6+2").rolls
    assert (spear["id"], spear["faces"] != [1]) == (9, True)
    assert f"Hp 14/14 → {12 - spear['faces'][0]}/14" in answer("gm: /done").posted
    assert "Hp 14/14 → 11/14" in answer("override").posted
    assert "Hp 11/14 → 14/14" in answer("rest").posted

    secret = answer("secret:True")
    assert "secret roll" in secret.posted
    assert "🎲" not in secret.posted
    assert sorted(secret.private) == ["ann", "gm"]
    assert f"**{secret.totals[0]}**" in secret.told("gm")


async def test_the_night_and_the_day(room):
    answer = await play(room, WOLVES)
    dealt = answer("deck deal")
    assert "Werewolf" in dealt.told("ed")
    assert "Werewolf" not in dealt.told("ann") + dealt.told("di")
    assert "I bite Ben" in answer("I bite Ben").told("gm")
    assert "Eve is the wolf" in answer("Visions").told("di")
    assert "Dot" not in answer("Visions").posted
    assert answer("Who hangs?").waiting == ["ann", "cy", "di", "ed"]
    assert "**Eve** 2 votes: Ada, Dot" in answer("ed: /choose option:Dot").posted
    assert "**Result** Eve." in answer("ed: /choose option:Dot").posted
    *earlier, shown, _ = room.posts
    before_the_end = "\n".join(earlier)
    assert "**Play** Werewolf" in shown
    assert not re.search("Werewolf|Seer|Villager|I bite|I watch|the wolf", before_the_end)


async def test_an_override_corrects_the_order_and_a_tables_result(room):
    await room.ok(*OPENING, "gm: /table random new name:Weather entries:Sun, Rain", "gm: /gm dice 1 20 2")
    await room.ok(
        "gm: /table random roll",
        "gm: /table npc add Ogre",
        "gm: /table order start initiative who:Mira, Ogre",
    )
    assert "→ Rain" in (await room.ok("gm: /gm override roll:1 faces:2")).posted
    changed = await room.ok("gm: /gm override roll:3 modifier:19")
    assert "Ogre (21), Mira (20)" in changed.posted
    assert changed.waiting == ["gm"]


async def test_free_play_has_no_clock_and_sealed_orders_open_at_the_deadline(room):
    await room.ok(*OPENING)
    assert not (await room.wait(1000 * HOUR)).public
    await room.ok("gm: /table sealed question:Your move?", "ann: /choose option:North")
    posted = (await room.wait(37 * HOUR)).posted
    assert "**Mira** North" in posted
    assert "**Tor** No orders" in posted


async def test_the_gms_words_leave_with_them_though_a_player_resolved_the_call(room):
    await room.ok(*OPENING, "gm: /table call dice:1d20[quux]+@quux quux who:Mira", "ann: /choose option:Roll")
    await room.ok("gm: /me forget confirm:True")
    assert not await room.store.db.execute_fetchall("SELECT 1 FROM words WHERE text LIKE '%quux%'")


async def test_a_seated_gm_cannot_take_back_a_paste_over_a_private_field(room):
    await room.ok(*OPENING, "gm: /game join Sage", "bo: /table sheet set Debt 40 visibility:private")
    await room.ok("gm: /table sheet paste text:Hp: 1 who:Tor", "gm: /undo")
    await room.ok("gm: /table sheet paste text:Debt: 1 who:Tor")
    assert "cannot be undone" in await room.refused("gm: /undo")
