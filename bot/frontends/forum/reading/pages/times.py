"""The times of posts, where a page makes them clear. One that could mean two moments is None."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone

CLOCK_SLACK = timedelta(minutes=20)  # Between loading a page and saving it.
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ZONE = re.compile(r"\b(?:UTC|GMT|WEZ) ?(?:([-+−]) ?(\d\d?)(?::(\d\d)|(\.\d\d?))?)?")
_CLOCK = re.compile(r"(?<![\d:])(\d\d?)[:h](\d\d)(?::(\d\d))?(?: ?([ap])\.?m\b)?", re.IGNORECASE)
_IN_FIGURES = re.compile(r"\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b")
_YEAR_FIRST = re.compile(r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_DAYS_BACK = {"today": 0, "yesterday": 1}


def exact(written: str) -> datetime | None:
    """An ISO time with its zone."""
    try:
        moment = datetime.fromisoformat(written)
        return moment.astimezone(UTC) if moment.tzinfo else None
    except (ValueError, OverflowError):
        return None


def zone_in(words: str) -> timezone | None:
    """From such as "All times are UTC - 5 hours [ DST ]", where the hour of summer time is yet to be added."""
    if not (found := _ZONE.search(words)):
        return None
    offset = timedelta(hours=int(found[2] or 0) + float(found[4] or 0), minutes=int(found[3] or 0))
    offset = (offset if found[1] == "+" else -offset) + timedelta(hours="DST" in words)
    return timezone(offset) if abs(offset) <= timedelta(hours=15) else None


def page_clock(footer: str, file_time: datetime | None) -> datetime | None:
    """A footer's "The time now is 05:23 AM" has no date. The file has one, which is trusted if they agree."""
    zone = zone_in(footer)
    if not (zone and file_time and (clock := _clock_in(_ZONE.sub("", footer)))):
        return None
    today = file_time.astimezone(zone).date()
    moments = (datetime.combine(today + timedelta(days), clock, zone) for days in (-1, 0, 1))
    return next((moment for moment in moments if abs(moment - file_time) <= CLOCK_SLACK), None)


def read_times(written: Sequence[str], zone: timezone | None, now: datetime | None) -> list[datetime | None]:
    """The times of one page, which share a format: one 25-12-2026 shows how 01-12-2026 is meant."""
    figures = [found for each in written if (found := _IN_FIGURES.search(each))]
    orders = [order for order in (True, False) if all(_fits(found, order, now) for found in figures)]
    order = orders[0] if len(orders) == 1 else None
    return [exact(each) or _read(each, zone, now, order) for each in written]


def _fits(figures: re.Match[str], day_first: bool, now: datetime | None) -> bool:
    first, second, year = map(int, figures.groups())
    month, day = (second, first) if day_first else (first, second)
    is_future = bool(now and (year, month, day) > (now + timedelta(1)).timetuple()[:3])
    return month <= 12 and not is_future and (day_first or "." not in figures[0])


def _read(
    written: str, zone: timezone | None, now: datetime | None, day_first: bool | None
) -> datetime | None:
    if zone and (clock := _clock_in(written)):
        with suppress(ValueError, OverflowError):
            if day := _date_in(_CLOCK.sub(" ", written).lower(), now and now.astimezone(zone), day_first):
                return datetime.combine(day, clock, zone).astimezone(UTC)
    return None


def _clock_in(words: str) -> time | None:
    if not (found := _CLOCK.search(words)):
        return None
    hour = int(found[1]) % 12 + 12 * (found[4].lower() == "p") if found[4] else int(found[1])
    try:
        return time(hour, int(found[2]), int(found[3] or 0))
    except ValueError:
        return None


def _date_in(words: str, now: datetime | None, day_first: bool | None) -> date | None:
    if found := _YEAR_FIRST.search(words):
        return date(*map(int, found.groups()))
    if found := _IN_FIGURES.search(words):
        first, second, year = map(int, found.groups())
        if day_first is None and first != second:
            return None
        return date(year, second, first) if day_first else date(year, first, second)
    names = re.findall(r"[^\W\d]+", words)
    if back := [_DAYS_BACK[name] for name in names if name in _DAYS_BACK]:
        return now.date() - timedelta(back[0]) if now else None
    months = [_MONTHS.index(name[:3]) + 1 for name in names if name[:3] in _MONTHS]
    numbers = sorted(map(int, re.findall(r"\d+", words)))
    # In other languages a weekday can look like a month, as "mar" does.
    if len(months) == 1 and len(numbers) == 2 and numbers[1] > 1900 and _is_english(names):
        return date(numbers[1], months[0], numbers[0])
    return None


def _is_english(names: list[str]) -> bool:
    known = (*_MONTHS, "mon", "tue", "wed", "thu", "fri", "sat", "sun", "st", "nd", "rd", "th", "at", "on")
    return all(name[:3] in known for name in names)
