from datetime import UTC, datetime

import pytest

from bot.referee.timing import times
from bot.store.records import Pace, Quiet
from rules.engine import Refusal
from tests.support.room import HOUR, MONDAY

DAY = 24 * HOUR


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("live", 1 / 6), ("Daily", 36), ("relaxed", 72), ("36h", 36), ("2 days", 48), ("1d12h", 36), ("1.5 days", 36),
     ("1,5 d", 36), ("a week", 168), ("90 min", 1.5), ("two days and 3 hours", 51), ("36h, weekends=off", 36)],
)  # fmt: skip
def test_a_pace_is_read_as_people_type_it(typed, hours):
    assert times.read_pace(typed, Pace(None)) == Pace(round(hours * HOUR), "weekends" not in typed)


@pytest.mark.parametrize(
    "typed", ["soon", "36", "-2h", "0h", "5s", "9999 years", "99999d", "2 dayz", "1,500 min"]
)
def test_an_unclear_or_absurd_pace_is_refused(typed):
    with pytest.raises(Refusal, match="pace"):
        times.read_pace(typed, Pace(None))


def test_weekends_can_be_left_out():
    friday_noon = MONDAY + 4 * DAY + 12 * HOUR
    assert times.add_time(friday_noon, 36 * HOUR, weekends=False) == MONDAY + 8 * DAY
    assert times.add_time(friday_noon + DAY, HOUR, weekends=False) == MONDAY + 7 * DAY + HOUR


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("2027-01-20", "2027-01-20 23:59"), ("20 January", "2027-01-20 23:59"), ("Jan 20th", "2027-01-20 23:59"),
        ("20/1/2027", "2027-01-20 23:59"), ("1/20", "2027-01-20 23:59"), ("20.1.", "2027-01-20 23:59"),
        ("friday", "2027-01-08 23:59"), ("next Monday", "2027-01-11 23:59"), ("tomorrow", "2027-01-05 23:59"),
        ("in 3 days", "2027-01-07 00:00"), ("next week", "2027-01-11 00:00"), ("2 January", "2028-01-02 23:59"),
        ("the 2nd", "2027-02-02 23:59"), ("Jan 20 6pm UTC+2", "2027-01-20 16:00"), ("2027-02-03", "2027-02-03 23:59"),
        ("<t:1800000000:f>", "2027-01-15 08:00"),
    ],
)  # fmt: skip
def test_a_date_is_read_any_usual_way(typed, moment):
    assert f"{datetime.fromtimestamp(times.read_until(typed, MONDAY), UTC):%Y-%m-%d %H:%M}" == moment


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("3/2/2027", "3 February or 2 March"),
        ("2020-01-01", "coming year"),
        ("whenever", "not a date"),
        ("9" * 30, "not a date"),
    ],
)
def test_an_ambiguous_or_past_date_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        times.read_until(typed, MONDAY)


@pytest.mark.parametrize(
    ("typed", "quiet"),
    [
        ("22-7", (1320, 420, "UTC")),
        ("11pm to 7:30am UTC-5", (1380, 450, "UTC-5")),
        ("22:00-07:00 new york", (1320, 420, "America/New_York")),
    ],
)
def test_quiet_hours(typed, quiet):
    assert times.read_quiet(typed) == Quiet(*quiet)


def test_quiet_hours_run_across_midnight_in_their_own_zone():
    assert times.quiet_around(Quiet(1320, 420, "UTC-5"), MONDAY + 6 * HOUR) == (
        MONDAY + 3 * HOUR,
        MONDAY + 12 * HOUR,
    )
    assert times.quiet_around(Quiet(1320, 420, "UTC-5"), MONDAY + 2 * HOUR) is None
