"""A d20 fight in Discord, with nothing typed."""

from rules.games.open_table import RULESET
from tests.support.guild import controls, labels, menus, simulated, text_of

HERO = "Hp 30/30; AC 12; Init +30; Slots 1: 2/2; Mace: +5 to hit, 1d4; Shield: reaction, +5 AC, costs Slots 1"


async def start_fight(guild):
    gm, heroes = guild.outsider, guild.players[:4]
    await guild.slash(gm, "game new", ruleset=RULESET.name, options="system=5e")
    for hero, name in zip(heroes, ("Mira", "Tor", "Wren", "Ash"), strict=True):
        await guild.slash(hero, "game join", character=name)
    await guild.slash(gm, "game start")
    await guild.slash(gm, "table sheet paste", text=HERO, who="players")
    await guild.slash(
        gm, "table npc add", name="Goblin x4", sheet="Hp 40/40, AC 15, Scimitar: +4 to hit, 3 slashing"
    )
    await guild.slash(gm, "table npc add", name="Wolf", sheet="Hp 40/40, AC 13, Bite: +4 to hit, 5 piercing")
    await guild.slash(gm, "table order start", kind="initiative")
    return gm, heroes


async def open_panel(guild, actor):
    return (await guild.click(actor, guild.latest("Take my turn"), "Take my turn")).response


async def tap_first(actor, panel):
    assert labels(panel)[0] == "Go"
    await actor.click(panel, custom_id=controls(panel)[0]["custom_id"])


async def choose(actor, panel, label):
    menu = menus(panel)[0]
    [value] = [option["value"] for option in menu["options"] if option["label"] == label]
    await actor.select(panel, [value], custom_id=menu["custom_id"])


async def test_a_round_of_four_heroes_and_five_monsters_takes_two_taps_each(tmp_path):
    async with simulated(tmp_path) as guild:
        gm, heroes = await start_fight(guild)
        await guild.slash(gm, "gm dice", faces="15 2 15 2 15 2 15 2 10 10 10 10 10")
        posts = len(guild.channel.history())
        for actor in (*heroes, gm):
            panel = await open_panel(guild, actor)
            assert ("% to hit" in text_of(panel)) == (actor is gm)  # A monster's AC is the GM's secret.
            await tap_first(actor, panel)
        game = await guild.game()
        hp = {sheet.name: sheet.fields[0].amount for sheet in game.current.state.sheets if sheet.fields}
        assert game.current.round == 2
        assert [hp[name] for name in ("Goblin 1", "Mira", "Tor", "Wren", "Ash")] == [32, 22, 27, 27, 27]
        assert sum("Scimitar" in text_of(post) for post in guild.channel.history()[posts:]) == 1

        panel = await open_panel(guild, heroes[1])
        assert "React with Shield" in text_of(panel)
        await tap_first(heroes[1], panel)
        game = await guild.game()
        assert (game.current.state.sheet("s2").fields[0].amount, "s2" in game.waiting()) == (30, True)

        await guild.click(heroes[1], panel, "Use an action")
        await choose(heroes[1], panel, "Mace")
        await choose(heroes[1], panel, "Wolf")
        await guild.click(heroes[1], panel, "Go")
        await guild.click(heroes[1], panel, "Done")
        assert any(
            "Mace" in text_of(post) and "Wolf" in text_of(post) for post in guild.channel.history()[-2:]
        )


async def test_a_result_is_rejected_two_taps_from_its_post(tmp_path):
    async with simulated(tmp_path) as guild:
        gm, heroes = await start_fight(guild)
        await guild.slash(gm, "table settings", approval="on")
        await guild.slash(gm, "gm dice", faces="15 2")
        await tap_first(heroes[0], await open_panel(guild, heroes[0]))
        panel = await open_panel(guild, gm)
        await gm.click(panel, custom_id=controls(panel)[1]["custom_id"])
        game = await guild.game()
        assert not game.current.questions
        assert {
            sheet.fields[0].amount for sheet in game.current.state.sheets if sheet.is_npc and sheet.fields
        } == {40}


async def start_duel(room, faces):
    """The ogre has just attacked Mira, and it is her turn."""
    await room.ok(
        "gm: /game new ruleset:table options:system=5e",
        "ann: /game join character:Mira",
        "gm: /game start",
        f"ann: /table sheet paste text:{HERO}",
        "gm: /table npc add name:Ogre sheet:Hp 40/40, AC 15, Club: +4 to hit, 1d6",
        "gm: /table order start kind:fixed who:Ogre, Mira",
        f"gm: /gm dice faces:{faces}",
    )
    return await room.ok("gm: /do use Club Mira")


async def test_the_offer_of_a_reaction_is_shown_once_and_only_while_it_holds(room):
    assert "can answer" in (await start_duel(room, "10 3")).told("ann")
    assert (await room.ok("ann: /turn")).told("ann").count("can answer") == 1
    assert "can answer" not in (await room.ok("ann: /table use action:Shield")).told("ann")
    assert "can answer" not in (await room.ok("ann: /turn")).told("ann")
    await room.ok("ann: /done", "gm: /gm dice faces:10 3", "gm: /do use Club Mira", "gm: /gm skip")
    assert "can answer" not in (await room.ok("ann: /turn")).told("ann")


async def test_a_miss_made_a_hit_says_what_becomes_of_later_moves_and_map_says_how_to_lay_one(room):
    await start_duel(room, "2")
    await room.ok("ann: /done")
    asked = (await room.send("gm: /gm override roll:1 faces:19")).told("gm")
    assert "(Mira) with the same dice as before. A move stands unless" in asked
    assert "dropped" not in (await room.ok("gm: /gm override roll:1 faces:19 confirm:True")).posted
    assert "/table grid new" in await room.refused("ann: /map")
