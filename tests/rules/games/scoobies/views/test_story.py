"""How Scoobies is told: its own lines, what a card folds away, and the hooks around them."""

import pytest

from bot.cli.checks.declared import forms_of
from bot.documents.story.story_lines import body
from bot.documents.story.telling import Telling
from bot.store.records import Look
from rules.games.scoobies import RULESET
from tests.rules.games.scoobies.positions import MASTER, Town

CONTENT, STORY = RULESET.builtin_content(), RULESET.story()


def with_own_lines(fact):
    owned = (beat.own.get(fact, {}) for beat in STORY.beats.values())
    return {name for choices in owned for name, own in choices.items() if own.lines}


def card(game):
    telling = Telling(Look("scoobies"), brief=True)
    return [
        str(block.text) for block in body(telling, [telling.tell(event, 1) for event in game.last.events])
    ]


@pytest.mark.parametrize(
    ("fact", "names"),
    [
        ("monster", CONTENT.species),
        ("to", CONTENT.places),
        ("hood", CONTENT.hoods),
        ("who", CONTENT.characters),
    ],
)
def test_every_monster_place_hood_and_scooby_has_lines_of_its_own(fact, names):
    assert with_own_lines(fact) == set(names)


def test_everyone_has_a_face_of_their_own():
    assert set(STORY.cast) == {*CONTENT.characters, *CONTENT.species}
    assert len({face.icon for face in STORY.cast.values()}) == len(STORY.cast)


def test_no_line_is_too_long_for_a_phone():
    for beat in STORY.beats.values():
        own = (lines for choices in beat.own.values() for lines in choices.values())
        assert [form for form in forms_of(beat, *own) if len(form) > 80] == []


def test_a_feeding_frenzy_folds_into_three_lines():
    game = Town()
    game.cubes(dict.fromkeys(CONTENT.hoods, 1) | {"Restfield Cemetery": 2})
    game.add("Darla", "The Sewers")
    game.add("Andrew Borba", "The Sewers")
    game.draw("Feeding Frenzy", [1, 1])
    named, total, monsters = card(game)
    assert "Feeding Frenzy" in named
    assert "6 people killed, 2 vampires hit the streets" in total
    assert "Darla takes two" in monsters
    assert "Andrew Borba takes two" in monsters


def test_a_fight_is_told_once_with_all_that_it_did():
    game = Town()
    game.cubes({"Oak Park": 5})
    game.turn("Buffy", "Oak Park", "Stake")
    game.do("Buffy", "fight vampire", dice=[6, 4, 1, 2, 3])
    line, dice = card(game)
    assert "4 vampires dusted, with the Stake" in line
    assert "6 4 1 2 3" in dice


def test_the_threat_is_whatever_presses_most():
    game = Town()

    def threat():
        return str(RULESET.threat(game.game))

    game.state.tribute = 12
    assert threat() == "The Master is 1 victim from breaking free."
    game.place("Giles", "Library", health=2)
    assert threat() == "Giles has only 2 health."
    game.add("Luke", "The Bronze").stage = "harvest"
    assert threat().startswith("Luke is feeding the Master at the Bronze.")
    game.cubes({"Oak Park": 120})
    assert threat() == "The town is falling: 122 vampires to 136 people."


def test_the_ending_says_why_each_player_won_or_lost():
    game = Town()
    game.researched(MASTER, "Hypnosis", "Prophecy", Combat=6)
    game[MASTER].place = "Library"
    game.turn("Buffy", "Library", "Stake").bonds[0].state = "broken"
    game.do("Buffy", "fight master", dice=[6] * 5)
    finale = RULESET.finale(game.game)
    assert str(finale.face) == "Buffy"
    assert "No win for Buffy: the objective was to have no broken bond" in str(
        RULESET.standings(game.game)[-1]
    )
    assert game.winners == ["Giles"]
    assert "Buffy through it alive (good objective)" in str(RULESET.why_won(game.game, game.seat("Giles")))


def test_a_winner_is_not_credited_with_saving_someone_who_never_played():
    game = Town("Buffy", "Xander")
    game.researched(MASTER, "Hypnosis", "Prophecy", Combat=6)
    game[MASTER].place = "Library"
    game.turn("Buffy", "Library", "Stake")
    game.do("Buffy", "fight master", dice=[6] * 5)
    assert "with Willow safely out of it" in str(RULESET.why_won(game.game, game.seat("Xander")))
