import pytest

from rules.engine import Option, Refusal, action, codec, legal, text
from rules.kit.questions import Confirm, PickOne
from tests.rules.engine.toy import Toy
from tests.support.bench import Bench


class Take(PickOne, tag="take"):
    if_none = "Empty"
    things: list[str]

    def prompt(self, g, seat):
        return text("Which?")

    def choices(self, g, seat):
        yield from map(Option, self.things[: g.state.coins])

    def on_pick(self, t, seat, choice):
        t.state.trail.append(f"{seat} {choice}")


class Trade(Confirm, tag="trade"):
    yes, no = "accept", "refuse"

    def prompt(self, g, seat):
        return text("Deal?")

    def on_answer(self, t, seat, agreed):
        t.state.trail.append(f"{seat} {agreed}")


def asked(question, seats=("s1",), coins=9):
    @action("ask", "Ask")
    def ask(t, seat):
        t.ask(seats, question)

    class Asking(Toy):
        steps = (Take, Trade)
        actions = (ask,)

    game = Bench(Asking(), "One", "Two")
    game.state.coins = coins
    game.do("One", "ask")
    return game


def test_picks_are_acted_on_once_all_are_in_and_in_the_sequence_asked():
    game = asked(Take(["Gem", "Key"]), ["s1", "s2"])
    game.do("Two", "choose gem")
    assert game.state.trail == []
    game.do("One", "choose key")
    assert game.state.trail == ["s1 Key", "s2 Gem"]


def test_the_way_out_is_offered_only_when_no_choice_is_left_and_does_nothing():
    game = asked(Take(["Gem"]))
    with pytest.raises(Refusal, match="Choose from Gem"):
        game.do("One", "choose Empty")
    game.state.coins = 0
    assert list(game.options("One", "choose", "option")) == ["Empty"]
    game.do("One", "choose Empty")
    assert (game.state.trail, game.game.position.questions) == ([], [])


def test_a_real_choice_may_be_spelt_like_the_way_out():
    game = asked(Take(["Empty"]))
    game.do("One", "choose Empty")
    assert game.state.trail == ["s1 Empty"]


def test_a_confirmation_takes_its_own_words_and_defaults_to_no():
    game = asked(Trade(), ["s1", "s2"])
    assert legal.default_move(game.seen_by("One"), "s1").args == {"option": "refuse"}
    game.do("One", "choose accept")
    game.do("Two", "choose refuse")
    assert game.state.trail == ["s1 True", "s2 False"]


@pytest.mark.parametrize(
    ("question", "stored"),
    [(Take(["Gem"]), b'{"ask":"take","things":["Gem"]}'), (Trade(), b'{"ask":"trade"}')],
)
def test_the_bases_add_nothing_to_what_is_stored(question, stored):
    assert stored in codec.encode(asked(question).game.position)
