"""The written adventures, voices and story lines cover all that the built-in content can bring."""

import re

import pytest

from bot.cli.checks.declared import forms_of
from bot.render import pictures
from rules.games.anima import RULESET
from rules.games.anima.ai.remarks import voices
from rules.games.anima.content.adventures import adventures, roles
from rules.games.anima.content.charts import HOUSE, TIERS, ready_made

every_adventure = pytest.mark.parametrize("adventure", adventures().values(), ids=list(adventures()))
CONTENT, STORY = RULESET.builtin_content(), RULESET.story()


def words(names):
    return {word for name in names for word in re.findall(r"\w+", name.casefold())}


@every_adventure
def test_an_adventure_has_every_scene_answer_foe_and_bridge(adventure):
    assert len(adventure.acts) == HOUSE.conflicts
    for act in adventure.acts:
        assert len(act.scenes) == HOUSE.scenes
        for scene in act.scenes:
            assert scene.prompt.endswith("?")
            assert set(scene.answers) == set(ready_made())
        battle = act.conflict
        cast = [battle.leader, *adventure.followers(battle)]
        assert len({role.icon for role in cast}) == RULESET.max_players
        assert battle.leader.taunts
        for result in (battle.won, battle.lost):
            assert bool(result.bridge) == bool(result.legacy) == (act is not adventure.acts[-1])
        assert all(pictures.icon_file(icon) for place in (*act.scenes, battle) for icon in place.icons)


@every_adventure
def test_an_opening_fits_one_screen(adventure):
    first = adventure.acts[0].scenes[0]
    assert len(adventure.premise + adventure.aim + first.text + first.prompt) <= 310
    assert len(adventure.note) <= 100


def test_no_foe_takes_a_word_that_a_command_could_already_mean():
    ranks = [tier.rank for tier in TIERS.values()]
    taken = words([*ready_made(), *ranks, *CONTENT.factions, *CONTENT.powers, "Ledger"])
    assert words(roles()) & taken == set()


def test_every_named_thing_has_a_face_or_lines_of_its_own():
    unnamed = {f"{faction} {tier.rank}" for faction in CONTENT.factions for tier in TIERS.values()}
    assert {*ready_made(), *roles(), *unnamed} <= set(STORY.cast)
    assert set(voices()) == set(ready_made())
    assert set(STORY.beats["foe-arrives"].own["faction"]) == set(CONTENT.factions)
    assert set(STORY.beats["area"].own["area"]) == set(CONTENT.areas)
    skills = {skill for hero in ready_made().values() for skill in hero.skills}
    assert set(STORY.beats["maneuver-result/good"].own["skill"]) == skills
    places = [act.conflict.place for adventure in adventures().values() for act in adventure.acts]
    assert list(STORY.beats["conflict-start"].own["place"]) == places


def test_story_lines_are_short():
    for beat in STORY.beats.values():
        own = [lines for choices in beat.own.values() for lines in choices.values()]
        assert [form for form in forms_of(beat, *own) if len(form) > 110] == []
