"""The story's lines and hooks."""

from bot.cli.checks.declared import forms_of
from bot.documents.story.telling import Telling
from bot.store.records import Look
from rules.games.dungeon import RULESET
from rules.games.dungeon.content import looks
from rules.games.dungeon.content.printed import CAST, TRICKS
from tests.rules.games.dungeon.positions import FILLER, JUNK, Scene

STORY, CARDS = RULESET.story(), RULESET.builtin_content()


def own(fact, *beats):
    return {name for key in beats for name, lines in STORY.beats[key].own[fact].items() if lines.lines}


def threat(scene):
    return str(RULESET.threat(scene.seen_by(None)))


def test_each_built_in_card_has_lines_of_its_own():
    monsters = {card.name for card in CARDS.monsters.values()}
    assert own("foe", "arrival", "arrival/guard", "arrival/xykon") == monsters
    assert own("foe", "kill") == monsters - {"Xykon"}
    assert own("room", "explore") == {f"the {card.name}" for card in CARDS.rooms.values()}
    assert own("trap", "trap") == {card.name for card in CARDS.traps.values()}
    assert own("card", "trick") == set(TRICKS)


def test_each_hero_and_monster_has_a_face_of_its_own():
    names = [*CAST, *(card.name for card in CARDS.monsters.values())]
    assert len({(STORY.cast[name].icon, STORY.cast[name].badge) for name in names}) == len(names)


def test_lines_are_short():
    for beat in STORY.beats.values():
        special = [lines for choices in beat.own.values() for lines in choices.values()]
        assert [form for form in forms_of(beat, *special) if len(form) > 80] == []


def test_a_tables_own_monster_is_named_in_the_general_lines():
    scene = Scene("Roy")
    name = scene.face()
    kill = scene.act("fight", 12).events[-1]
    for move in range(12):
        assert name in Telling(Look("dungeon")).tell(kill, move).line.args


def test_a_built_in_monster_takes_one_article_and_a_proper_name_none():
    names = ("Goblin Intern", "An Extremely Smug Oak", "Xykon", "Grandma Bones")
    spoken = [looks.foe_facts(name)["monster"] for name in names]
    assert spoken == ["the Goblin Intern", "the Extremely Smug Oak", "Xykon", "Grandma Bones"]


def test_the_threat_follows_the_race():
    scene = Scene("Roy", "Elan")
    assert threat(scene) == "Nobody leads the race to Xykon's lair."
    scene.me.stash = [JUNK] * 3
    assert threat(scene) == "Roy leads the race to the lair, 3 schticks and 1 loot short."
    scene.me.stash, scene.me.schticks["Greenhilt Sword"] = [JUNK] * 4, 4
    assert threat(scene) == "Roy is ready for Xykon's lair."
    scene.put("1A", "Xykon", FILLER)
    assert threat(scene) == "Xykon is in room 1A, with 1 minion."
    scene.act("fight sword", 12)
    assert threat(scene) == "The dungeon is falling in, with 5 rooms left. Run!"


def test_the_ending_shows_a_spectator_every_score_though_the_loot_is_hidden():
    scene = Scene("Roy", "Elan")
    scene.state.slayer, scene.hero("Elan").room = "Roy", "1A"
    scene.hero("Elan").stash = ["Jar of Glitter"] * 7
    scene.act("move Entrance")
    scene.act("move Entrance")
    seen = scene.seen_by(None)
    assert [str(line) for line in RULESET.standings(seen)] == [
        "🥇 Elan 12: 3 for schticks, 7 for loot, 2 for a quick exit",
        "🥈 Roy 11: 3 for schticks, 5 for Xykon, 3 for a quick exit",
    ]
    why = RULESET.why_won(seen, scene.seat("Elan"))
    assert str(why) == "hung on to the right loot, and beat Roy by 1 point."


def test_the_ending_says_what_broke_a_tie():
    scene = Scene("Roy", "Elan")
    scene.state.slayer, scene.hero("Elan").room = "Roy", "1A"
    scene.hero("Elan").stash = ["Jar of Glitter"] * 6
    scene.act("move Entrance")
    scene.act("move Entrance")
    why = RULESET.why_won(scene.seen_by(None), scene.seat("Roy"))
    assert str(why) == "killed Xykon, and took the tie with Elan as the slayer."


def test_a_missed_turn_has_a_card_of_its_own():
    scene = Scene("Roy", "Elan")
    scene.hero("Elan").misses = "trapped"
    scene.skip_turn()
    missed = scene.last.events[0]
    assert (missed.kind, missed.topic, missed.facts["who"]) == ("heading", "missed-turn", "Elan")
