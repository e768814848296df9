"""One deadline for a whole phase."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.referee.timing import phase_clock
from bot.store.records import FixedHour, Pace
from rules import catalog
from tests.bot.referee.phases.tables import begin, deadline, hours_to_deadline, phase
from tests.support.room import HOUR, NAMES


async def test_days_and_nights_end_by_themselves_and_nobody_misses_a_turn(room):
    started = await begin(room)
    assert hours_to_deadline(started.posted) == 48
    assert all(f"@{name}" in started.posted for name in NAMES)
    await room.ok("ann: /mafia vote target:nobody", "bo: /me away until:10 days", "cy: /me reminders how:dm")
    assert not (await room.wait(36 * HOUR - 1)).public
    reminded = await room.wait(1)
    assert reminded.posted.startswith("@bo @di @ed @flo **Reminder** Day 1 ends")
    assert "Day 1 ends" in reminded.told("cy")
    dusk = await room.wait(12 * HOUR)
    assert hours_to_deadline(dusk.posted) == 72
    assert (await room.ok("ann: /mafia ready")).waiting == NAMES
    assert (await room.wait(18 * HOUR)).posted.startswith("@ann @bo @di @ed @flo **Reminder** Night 1")
    assert "Day 2" in (await room.wait(6 * HOUR)).posted
    await room.wait(72 * HOUR)
    assert await phase(room) == "Day 3"
    assert not any(seat.misses for seat in (await room.game()).meta.seats.values())


async def test_a_fixed_hour_holds_through_downtime_and_pauses(room):
    await begin(room, "ends=8pm Europe/Paris")
    assert await deadline(room) == 43  # Tuesday, 19:00 UTC.
    await room.restart(down=HOUR / 2)
    assert await deadline(room) == 43
    await room.restart(down=5 * HOUR)
    assert await deadline(room) == 67
    await room.ok("gm: /gm pause")
    assert not (await room.wait(96 * HOUR)).public
    assert hours_to_deadline((await room.ok("gm: /gm resume")).posted) == 67 + 96
    await room.restart(down=HOUR / 2)
    await room.wait(61 * HOUR - 1)
    assert await phase(room) == "Day 1"
    assert hours_to_deadline((await room.wait(1)).posted) == 67 + 96 + 24


async def test_weekends_pauses_and_the_gm_change_the_deadline(room):
    room.time += 4 * 24 * HOUR  # Friday.
    await begin(room, "weekends=off, night=10h")
    assert await deadline(room) == 8 * 24
    await room.ok("gm: /gm pause")
    await room.wait(HOUR)
    await room.ok("gm: /gm resume")
    assert await deadline(room) == 8 * 24 + 1
    assert hours_to_deadline((await room.ok("gm: /gm skip")).posted) == 4 * 24 + 11
    assert "each day 8 hours, each night 4 hours" in (await room.ok("gm: /gm pace pace:8h")).posted
    assert await deadline(room) == 4 * 24 + 5
    assert "Deadline" not in (await room.ok("gm: /gm pace pace:off")).posted
    await room.ok("gm: /gm options options:night=90m")
    assert await deadline(room) == 4 * 24 + 2.5


@pytest.mark.parametrize(("day", "hours"), [("2027-03-27", 23), ("2027-10-30", 25), ("2027-06-01", 24)])
def test_the_hour_is_kept_across_daylight_saving(day, hours):
    start = datetime.fromisoformat(f"{day} 20:00").replace(tzinfo=ZoneInfo("Europe/London")).timestamp()
    found = phase_clock.next_hour(FixedHour(20 * 60, "Europe/London"), start + 18 * HOUR, weekends=True)
    assert found - start == hours * HOUR


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("", (2880, 1440)), ("daily", (2880, 1440)), ("36h", (2160, 1080)), ("live", (10, 5))],
)
def test_a_pace_is_the_length_of_a_day(typed, minutes):
    pace = phase_clock.read_pace(catalog.ruleset("mafia"), typed, Pace(36 * HOUR))
    assert (pace.phases["day"] // 60, pace.phases["night"] // 60) == minutes


async def test_quiet_hours_put_a_call_off(room):
    await room.ok("flo: /me reminders how:off quiet:23:00-07:00 UTC")
    await begin(room)
    assert (await room.wait(7 * HOUR)).posted.startswith("@flo It is **Day 1**.")


async def test_stand_ins_play_each_phase_and_hold_nobody_up(room):
    started = await begin(room, "deadline=majority", roles="Goon + Cop", names=NAMES[:4], bots=2)
    assert (started.posted.count("(stand-in) · move"), started.waiting) == (2, NAMES[:4])
    living = (await room.ok("gm: /gm skip")).waiting
    assert {*living} <= {*NAMES}
    assert not (await room.wait(HOUR)).public
    assert "Day 2" in (await room.ok(*(f"{name}: /mafia ready" for name in living))).posted
