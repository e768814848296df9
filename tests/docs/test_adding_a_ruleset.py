"""The guide's example game runs as it is printed, and the guide offers only the kit."""

import re
import sys
from pathlib import Path
from types import ModuleType

import jinja2
import pytest

from bot.cli.simulate import Simulation
from rules import kit
from rules.engine import Refusal, codec
from tests.support.bench import Bench

GUIDE = (Path(__file__).resolve().parents[2] / "docs" / "adding-a-ruleset.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.M | re.S)


@pytest.fixture
def pig(monkeypatch):
    module = ModuleType("pig")
    monkeypatch.setitem(sys.modules, "pig", module)
    exec(blocks("python")[0], vars(module))
    return module.RULESET


def test_points_are_kept_by_holding_and_lost_to_a_one(pig):
    game = Bench(pig, "Red", "Blue")
    with pytest.raises(Refusal, match="Roll first"):
        game.do("Red", "hold")
    game.do("Red", "roll; roll; hold", dice=[4, 5])
    game.do("Blue", "roll; roll", dice=[6, 1])
    assert (game.state.held, game.waiting(), game.game.round) == ({"s1": 9, "s2": 0}, ["Red"], 2)


def test_its_views_show_the_scores(pig):
    game = Bench(pig, "Red", "Blue")
    game.do("Red", "roll; hold", dice=[4])
    seen = game.seen_by("Red")
    template = jinja2.Template(blocks("jinja")[0], undefined=jinja2.StrictUndefined)
    assert [template.render(s.fields) for s in pig.sheets(seen, "s1")] == ["Score: **4**", "Score: **0**"]
    assert str(pig.headline(seen)) == "The leader has 4 of 30."
    assert list(map(str, pig.panel(seen, "s1"))) == ["You hold 4. This turn has 0 at risk."]


@pytest.mark.parametrize("policy", ["sensible", "random"])
def test_it_plays_to_a_win_that_can_be_saved(pig, policy):
    game = Simulation(pig, 3, seed=1)
    game.start()
    *_, last = game.moves(policy)
    [winner] = last.ending.winners
    assert last.state.held[winner] >= 30
    assert codec.decode(pig, codec.encode(last.position)) == last.position


def test_the_guide_names_no_module_but_the_kit():
    assert set(re.findall(r"(?<![\w/.])(?:rules|bot)\.\w+", GUIDE)) == {"rules.kit"}


def test_the_table_of_pieces_has_every_module_of_the_kit():
    section = GUIDE.partition("## The kit's pieces")[2].partition("\n## ")[0]
    modules = {name for name in kit.__all__ if isinstance(getattr(kit, name), ModuleType)}
    assert set(re.findall(r"^\| `(\w+)` \|", section, re.M)) == modules
