"""Steps and questions are stored by their tags, whatever their classes are called and wherever they are."""

import pytest

from rules.engine import Ask, Refusal, RuleError, Step, action, codec, order, runner, text
from tests.rules.engine.toy import Bid, Mark, Toy
from tests.support.bench import Bench


def bench(*listed, schedules=None, asks=None):
    """Its one action schedules that step behind that question."""

    @action("go", "Go")
    def go(t, seat):
        if schedules:
            t.then(schedules)
        if asks:
            t.ask(seat, asks)

    class Listing(Toy):
        steps, actions = listed, (go,)

    return Bench(Listing(), "One", "Two")


def reload(game, into):
    into.game = into.game.with_position(codec.decode(into.game.ruleset, codec.encode(game.game.position)))


class UntaggedStep(Step):
    pass


class UntaggedAsk(Ask):
    pass


class SecondMark(Step, tag="mark"):
    pass


class InheritsItsTag(Bid):
    pass


@pytest.mark.parametrize("kind", [UntaggedStep, UntaggedAsk, SecondMark, InheritsItsTag])
def test_a_class_with_no_tag_of_its_own_is_named_before_any_game_is_saved(kind):
    with pytest.raises(RuleError, match=f"{kind.__name__} needs a tag of its own"):
        bench(Mark, Bid, kind)


@pytest.mark.parametrize(("listed", "left_out"), [(Mark, "Bid"), (Bid, "Mark")])
def test_a_class_left_out_of_steps_is_named_when_it_is_used(listed, left_out):
    game = bench(listed, schedules=Mark("x"), asks=Bid())
    with pytest.raises(RuleError, match=f"{left_out} cannot be saved. Add it to the ruleset's `steps`"):
        game.do("One", "go")


def test_two_rulesets_share_a_question_and_take_in_none_of_each_others():
    class Other(Step, tag="mark"):
        count: int

        def run(self, t):
            t.state.coins = self.count

    first = bench(Bid, Mark, schedules=Mark("x"), asks=Bid())
    second = bench(Bid, Other, schedules=Other(7), asks=Bid())
    for game in (first, second):
        game.do("One", "go")
        reload(game, game)
        game.do("One", "choose 0")
    assert (first.state.trail, first.state.coins) == (["0", "x"], 0)
    assert (second.state.trail, second.state.coins) == (["0"], 7)


def test_a_question_may_be_defined_in_any_module():
    class Elsewhere(Bid, tag="elsewhere"):
        __module__ = "a_package_of_someone_elses"

    game = bench(Elsewhere, asks=Elsewhere())
    game.do("One", "go")
    reload(game, game)
    assert game.game.question_for("s1").ask == Elsewhere()


class Stamp(Step, tag="mark"):
    name: str

    def run(self, t):
        t.state.trail.append(f"stamped {self.name}")


class Offer(Ask, tag="bid"):
    def prompt(self, g, seat):
        return text("Offer?")

    def options(self, g, seat):
        return ["0"]

    def resolve(self, t, answers):
        t.state.trail.append(f"offered {answers['s1']}")


def test_a_saved_game_and_a_recorded_answer_outlive_a_rename():
    old, renamed = bench(Mark, Bid, schedules=Mark("x"), asks=Bid()), bench(Stamp, Offer)
    old.do("One", "go")
    recorded = runner.as_move(old.game, "s1", [order("choose", option="0")])
    reload(old, renamed)
    renamed.run("s1", recorded)
    assert renamed.state.trail == ["offered 0", "stamped x"]


def test_a_recorded_answer_never_goes_to_another_kind_of_question():
    game = bench(Bid, asks=Bid())
    game.do("One", "go")
    with pytest.raises(Refusal, match="no longer open"):
        game.run("s1", runner.Move([order("choose", option="0")], answers="another"))
