"""The same order gets the same refusal, or none, whatever the dice and the cards that its seat cannot see."""

from bot.cli.checks import secrecy
from tests.support.setups import every_setup


@every_setup
def test_a_refusal_depends_on_no_die_or_hidden_card(sampled):
    answers = secrecy.check_refusals(sampled)
    assert None in answers
    assert len(answers) > 1
