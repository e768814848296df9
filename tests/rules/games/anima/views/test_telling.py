"""What a conflict's cards, summary and picture say."""

import pytest

from rules.engine import GM, Label, Polygon
from rules.games.anima import RULESET
from rules.games.anima.views.picture import HEROES_BLOW
from tests.rules.games.anima.positions import arrange, fight, foe, hits, kestrel, pass_heroes
from tests.rules.games.anima.rules.test_adventure import first_conflict


def summary(game):
    return [str(event.text) for event in game.last.events if event.topic == "round-end"][1:]


def arrows(game):
    shapes = RULESET.picture(game.seen_by(None), None).shapes
    return sum(isinstance(shape, Polygon) and shape.fill == HEROES_BLOW for shape in shapes)


def test_a_summary_and_its_picture_have_only_that_exchanges_wounds():
    game = fight(hero={"strike": 3})
    game.do("Kestrel", "strike foe1", dice=hits(3, 3))
    pass_heroes(game).do(GM, "breath")
    assert (summary(game), arrows(game)) == (["💥 Others Veteran took 1 wound: ❤️ 2/3"], 1)
    assert RULESET.why_won(game.seen_by(None), "s1") == "dealt 1 wound."
    pass_heroes(game).do(GM, "breath")
    assert (summary(game), arrows(game)) == (["Nobody was wounded."], 0)


def test_an_exchange_saved_without_its_blows_does_not_claim_that_there_were_none():
    game = fight(wounds=1)
    game.state.conflict.blows = None
    pass_heroes(game).do(GM, "breath")
    assert (summary(game), game.state.conflict.blows) == (["The exchange is over."], [])


def test_the_foes_card_is_named_after_the_wound_that_they_deal():
    game = first_conflict(0, "Kestrel")
    arrange(foe(game), strike=4, vulnerability="none")
    game.state.conflict.darkness = False
    game.do("Kestrel", "done", dice=hits(2, 4))
    [heading] = [event for event in game.last.events if event.topic == "foes-act"]
    assert (heading.beat, str(heading.facts["victim"])) == ("wound", "Kestrel")


@pytest.mark.parametrize(
    ("held", "dice", "beat"),
    [
        ({"strike": 4}, hits(0, 4), "miss"),
        ({"strike": 0, "action": 0}, [], "breath"),
    ],
)
def test_the_foes_card_says_so_when_they_deal_no_wound(held, dice, beat):
    game = first_conflict(0, "Kestrel")
    arrange(foe(game), vulnerability="none", **held)
    game.state.conflict.darkness = False
    game.do("Kestrel", "done", dice=dice)
    assert [event.beat for event in game.last.events if event.topic == "foes-act"] == [beat]


def test_the_threat_is_what_presses_most():
    game = fight()
    assert str(RULESET.threat(game.game)) == "Others Veteran stands in your way."
    foe(game).strike = 5
    assert str(RULESET.threat(game.game)) == "Others Veteran is ready to strike, with 5 dice."
    kestrel(game).wounds = 2
    assert "Kestrel is one wound from falling" in str(RULESET.threat(game.game))
    game.state.conflict.exchange = 20
    assert str(RULESET.threat(game.game)) == "Win within 1 round, or the conflict is lost."


def test_the_picture_names_everyone_in_the_largest_conflict():
    game = fight(foes=12)
    picture = RULESET.picture(game.seen_by(None), None)
    labels = {shape.text for shape in picture.shapes if isinstance(shape, Label)}
    assert all(each.name in labels and each.name in picture.alt for each in game.state.fighters)
    assert len(picture.shapes) < 700
