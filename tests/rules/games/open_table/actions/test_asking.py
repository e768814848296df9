import pytest

from rules.engine import Refusal


def test_a_roll_call_is_one_post_with_each_sheets_bonus(table):
    table.do("Ann", "set Dex: +3")
    table.do("gm", "call 1d20+@Dex Stealth who:Ann, Bo")
    assert table.waiting() == ["Ann", "Bo"]
    assert not table.do("Bo", "choose roll", dice=[]).post_due
    table.do("Ann", "choose advantage", dice=[4, 15, 7])
    _, ann, bo, *_ = table.log().split("\n")
    assert ann.endswith("+ 3 = 18")
    assert "+ 0 = 7" in bo


def test_a_call_may_name_a_field_alone(table):
    table.do("Ann", "set Sense Motive: +2")
    table.do("gm", "call sense motive who:Ann")
    table.do("Ann", "choose roll", dice=[17])
    assert "+ 2 = 19" in table.log()


def test_a_blind_call_reaches_the_gm_alone(table):
    table.do("gm", "call d100 who:Ann blind:yes")
    table.do("Ann", "choose roll", dice=[73])
    assert "73" in table.log("gm")
    assert "73" not in table.log("Ann")
    assert table.last.chance.rolls[0].audience == ("gm",)


def test_bad_dice_are_refused_when_the_roll_is_called(table):
    with pytest.raises(Refusal, match="Did you mean 1d20"):
        table.do("gm", "call 1d2o")


@pytest.mark.parametrize(
    ("flags", "votes", "lines"),
    [
        ("", ["no", "yes", "no"], ["No 2 votes: Ann, Cy", "Yes 1 vote: Bo", "Result No."]),
        (
            "anonymous:yes options:Inn, Road",
            ["road", "abstain", "inn"],
            ["Inn 1 vote", "Road 1 vote", "Abstain 1 vote", "Result A tie between Inn and Road."],
        ),
        ("blind:yes", ["no", "yes", "no"], []),
    ],
)
def test_a_vote_is_counted_when_all_are_in(table, flags, votes, lines):
    table.do("gm", f"vote Press on? {flags}")
    for who, vote in zip(("Ann", "Bo", "Cy"), votes, strict=True):
        table.do(who, f"choose {vote}")
    assert table.log().split("\n")[1:] == lines


def test_sealed_orders_stay_sealed_until_the_gm_closes_them(table):
    table.do("gm", "sealed Spring moves")
    table.do("Ann", "choose March on Kiel")
    assert "Kiel" not in table.log("Bo")
    table.do("Bo", "set Gold 1")
    table.do("gm", "close")
    assert table.log().split("\n")[2:] == ["Ann March on Kiel", "Bo No orders", "Cy No orders"]


def test_a_cancelled_question_shows_nothing(table):
    table.do("gm", "sealed Spring moves")
    table.do("Ann", "choose March on Kiel")
    table.do("gm", "close cancel:yes")
    assert "Kiel" not in table.log("gm")
    assert table.waiting() == []


def test_a_second_question_says_who_has_an_earlier_one(table):
    table.do("gm", "vote Press on? who:Bo")
    table.do("gm", "sealed Night")
    assert "An earlier question comes first for Bo." in table.log()
