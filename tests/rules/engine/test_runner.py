import msgspec
import pytest

from rules.engine import Refusal, RuleError, codec, legal
from tests.rules.engine.toy import Toy
from tests.support.bench import Bench


@pytest.fixture
def game():
    return Bench(Toy(), "One", "Two")


def test_steps_run_in_order_and_a_steps_own_come_first(game):
    game.do("One", "steps a")
    assert game.state.trail == ["a", "a1", "a2", "b"]


def test_rules_that_loop_are_stopped(game):
    with pytest.raises(RuleError, match="without needing a player"):
        game.do("One", "steps loop")


@pytest.mark.parametrize(
    ("line", "paid"),
    [
        ("pay smith", "Smith/coins"), ("pay to old miller with red coin", "Old Miller/Red Coin"),
        ("pay miller gem", "Old Miller/Gem"), ("PAY with:gem to:smtih", "Smith/Gem"), ("pa smith, gem", "Smith/Gem"),
    ],
)  # fmt: skip
def test_an_orders_words_are_shared_among_its_parameters(game, line, paid):
    game.do("One", f"earn 1; {line}")
    assert game.state.trail == [paid]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("earn 1; pay baker", "Order 2.*baker.*Old Miller or Smith"), ("earn 1; earn 10", "from 1 to 9"),
        ("earn 1; dance", "matches no action"), ("earn 1; wait; earn 1", "only be the last"),
        ("earn 1; done now", "left over"), ("earn 1;" * 21, "at most 20 orders"), (" ; ", "at least one order"),
    ],
)  # fmt: skip
def test_every_orders_words_are_checked_before_any_runs(game, line, reason):
    with pytest.raises(Refusal, match=reason):
        game.do("One", line)
    assert game.state.coins == 0


def test_an_order_that_has_become_illegal_stops_the_line_and_leaves_no_trace(game):
    game.do("One", "earn 1; pay smith; pay miller; earn 5", end=True)
    assert (game.state.coins, game.state.trail, game.waiting()) == (0, ["Smith/coins"], ["One"])
    assert "stop at “pay”: You have no coin." in game.log("One")


def test_a_line_carries_on_after_a_sealed_question(game):
    game.do("One", "earn 2; auction; earn 5", end=True)
    game.do("Two", "choose 2")
    assert game.seen_by("One").position.questions[0].answers["s2"].args == {}
    assert (game.state.trail, game.waiting()) == ([], ["One"])
    with pytest.raises(Refusal, match="Answer your open question first"):
        game.do("One", "earn 1")
    game.do("One", "choose 1")
    assert (game.state.trail, game.state.coins, game.waiting()) == (["1+2", "after"], 7, ["Two"])


def test_a_questions_options_and_default_follow_the_state_of_the_moment(game):
    game.do("One", "auction")
    game.state.coins = 3
    assert list(game.options("Two", "choose", "option")) == ["0", "1", "2", "3"]
    assert legal.default_move(game.game, "s2").args == {"option": "0"}


def test_a_standing_order_answers_at_once_and_the_post_says_so(game):
    game.preset("Two", "bid", "0")
    game.do("One", "auction")
    assert game.waiting() == ["One"]
    assert game.log() == "A standing order answers for Two."


def test_a_wrong_type_or_unknown_field_never_loads(game):
    saved = codec.encode(game.game.position)
    with pytest.raises(msgspec.ValidationError, match="unknown field"):
        codec.decode(game.game.ruleset, saved.replace(b'"coins"', b'"cions"'))
    game.state.coins = "three"
    with pytest.raises(RuleError, match="does not match its types"):
        codec.copy(game.game.ruleset, game.game.position)


def test_an_older_format_is_migrated_and_a_newer_one_refused(game):
    class Later(Toy):
        version = 3

        def migrate(self, position, version):
            position["state"]["trail"].append(f"from {version}")

    migrated = codec.decode(Later(), codec.encode(game.game.position))
    assert (migrated.version, migrated.state.trail) == (3, ["from 1", "from 2"])
    with pytest.raises(codec.NewerSave):
        codec.decode(Toy(), codec.encode(migrated))
