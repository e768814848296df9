"""Durations, dates and quiet hours, as people type them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from bot.store.records import Pace, Quiet
from rules.engine import Refusal, plural
from rules.engine.names import nearest, quote

MINUTE, HOUR, DAY = 60, 3600, 86400
PACES = {"live": 10 * MINUTE, "daily": 36 * HOUR, "relaxed": 72 * HOUR, "off": None}
LONGEST_PACE = 60 * DAY
LONGEST_ABSENCE = 366 * DAY
_UNITS = (
    (r"months?|mo", 30 * DAY),
    (r"fortnights?", 14 * DAY),
    (r"weeks?|wks?|w", 7 * DAY),
    (r"days?|d", DAY),
    (r"hours?|hrs?|h", HOUR),
    (r"minutes?|mins?|m", MINUTE),
    (r"seconds?|secs?|s", 1),
)
_REGIONS = {
    "America/Los_Angeles": "PT PST PDT",
    "America/Denver": "MT MST MDT",
    "America/Chicago": "CT CST CDT",
    "America/New_York": "ET EST EDT",
    "Europe/London": "BST",
    "Europe/Berlin": "CET CEST",
    "Australia/Sydney": "AEST AEDT",
}
_ZONE_LETTERS = {letters: region for region, known in _REGIONS.items() for letters in known.split()}
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PART = re.compile(r"([0-9]{1,7}(?:\.[0-9]+|,[0-9]{1,2})?)\s*([a-z]+)(?:[\s,]|and)*")
_TIME = r"([0-9]{1,2})(?:[:.]?([0-9]{2}))?\s*(am|pm)?"


def read_duration(typed: str) -> int | None:
    rest = re.sub(r"\b(an?|next)\b", "1", typed.strip().lower())
    for number, word in enumerate(_COUNTS, 1):
        rest = re.sub(rf"\b{word}\b", str(number), rest)
    seconds = 0.0
    while rest:
        part = _PART.match(rest)
        unit = part and next((size for names, size in _UNITS if re.fullmatch(names, part[2])), None)
        if not part or not unit:
            return None
        seconds += float(part[1].replace(",", ".")) * unit
        rest = rest[part.end() :]
    return round(seconds)


def read_pace(typed: str, current: Pace) -> Pace:
    weekends = re.search(r"weekends?\s*[=: ]\s*(on|off)\b", typed, re.IGNORECASE)
    counts_weekends = weekends[1].lower() == "on" if weekends else current.weekends
    length = typed.replace(weekends[0], "").strip(" ,;").lower() if weekends else typed.strip().lower()
    if not length or length in PACES:
        return Pace(PACES[length] if length else current.seconds, counts_weekends)
    seconds = read_duration(length)
    if seconds is None:
        raise Refusal(
            f"{quote(typed)} is not a pace. Use live, daily, relaxed, off, or a time such as 36h or 2 days."
        )
    if not MINUTE <= seconds <= LONGEST_PACE:
        raise Refusal("A pace runs from 1 minute to 60 days. Use “off” for no deadlines.")
    return Pace(seconds, counts_weekends)


def describe(pace: Pace) -> str:
    if pace.seconds is None:
        return "no deadlines"
    if pace.seconds % DAY == 0 and pace.seconds > 3 * DAY:
        length = plural(pace.seconds // DAY, "day")
    elif pace.seconds % HOUR == 0:
        length = plural(pace.seconds // HOUR, "hour")
    else:
        length = plural(round(pace.seconds / MINUTE), "minute")
    return f"{length} a move" + ("" if pace.weekends else ", not counting weekends (UTC)")


def add_time(start: float, seconds: float, *, weekends: bool) -> float:
    """Without `weekends`, Saturday and Sunday (UTC) do not count."""
    while not weekends:
        midnight = (start // DAY + 1) * DAY
        if datetime.fromtimestamp(start, UTC).weekday() < 5:
            if start + seconds <= midnight:
                break
            seconds -= midnight - start
        start = midnight
    return start + seconds


def read_until(typed: str, now: float) -> float:
    """A date with no time means the end of that day, in UTC."""
    cleaned = re.sub(r"^(until|till|for|in|on)\s+", "", typed.strip().lower())
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(:\w)?>", cleaned):
        until = float(stamp[1])
    elif cleaned in ("today", "tonight", "tomorrow"):
        until = (now // DAY + 1 + (cleaned == "tomorrow")) * DAY - 1
    elif seconds := read_duration(cleaned):
        until = now + seconds
    else:
        until = _read_date(cleaned, datetime.fromtimestamp(now, UTC))
    if not now < until <= now + LONGEST_ABSENCE:
        raise Refusal(
            f"{quote(typed)} is not within the coming year. Give a date such as 5 January, or 10 days."
        )
    return until


def _read_date(typed: str, now: datetime) -> float:
    from dateutil import parser  # Rarely needed, so start-up does not pay for it.

    end_of_today = now.replace(hour=23, minute=59, second=0, microsecond=0)
    has_time = re.search(r"[0-9]:[0-9]|[0-9]\s*[ap]m\b", typed)
    default = end_of_today.replace(minute=0) if has_time else end_of_today
    cleaned = re.sub(r"\b(next|this|the)\b", "", typed).strip().upper()
    cleaned = re.sub(r"\b(?:UTC|GMT)(?=[+-])", "", cleaned)  # dateutil reads UTC+2 the POSIX way round.
    if re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}\.?", cleaned):
        cleaned = cleaned.rstrip(".").replace(".", "/")
    readings = set()
    for day_first in (False,) if re.match(r"[0-9]{4}", cleaned) else (False, True):
        try:
            date = parser.parse(cleaned, default=default, dayfirst=day_first, tzinfos=_zone_in_date)
            if not re.search(r"[0-9]", cleaned) and date.date() == now.date():
                date += timedelta(days=7)
            elif date < now and not re.search(r"[0-9]{4}", cleaned):
                in_january = default.replace(year=now.year + 1, month=1, day=1)
                month_named = not re.fullmatch(r"[0-9]{1,2}(ST|ND|RD|TH)?", cleaned)
                later = in_january if month_named else (default.replace(day=1) + timedelta(days=32))
                date = parser.parse(cleaned, default=later, dayfirst=day_first, tzinfos=_zone_in_date)
        except (ValueError, OverflowError):
            continue
        readings.add(date if date.tzinfo else date.replace(tzinfo=UTC))
    if not readings:
        raise Refusal(f"{quote(typed)} is not a date. Try 5 January, 2031-01-05, Monday or 10 days.")
    ahead = sorted(date for date in readings if date > now) or sorted(readings)
    if len(ahead) > 1:
        both = " or ".join(f"{date.day} {date:%B}" for date in ahead)
        raise Refusal(f"{quote(typed)} could be {both}. Write the month's name.")
    return ahead[0].timestamp()


def _zone_in_date(name: str | None, offset: int | None) -> tzinfo:
    return timezone(timedelta(seconds=offset)) if offset is not None else zone_named(name or "UTC")


def zone_named(name: str) -> tzinfo:
    if offset := re.fullmatch(
        r"(?:UTC|GMT)?\s*(?:([+-])(1[0-4]|0?[0-9])(?::?([0-5][0-9]))?)?", name, re.IGNORECASE
    ):
        minutes = int(offset[2] or 0) * 60 + int(offset[3] or 0)
        return timezone(timedelta(minutes=-minutes if offset[1] == "-" else minutes))
    try:
        return ZoneInfo(_ZONE_LETTERS.get(name.upper(), name))
    except (KeyError, ValueError, OSError):
        raise Refusal(
            f"{quote(name)} is not a time zone. Try Europe/London, or an offset such as UTC-5."
        ) from None


def read_quiet(typed: str) -> Quiet:
    found = re.fullmatch(rf"{_TIME}\s*(?:-|–|to|until)\s*{_TIME}[\s,]*(.*)", typed.strip(), re.IGNORECASE)
    if not found or any(int(found[at]) > 24 or int(found[at + 1] or 0) > 59 for at in (1, 4)):
        raise Refusal(
            f"{quote(typed)} is not a range of hours. Try 22:00-07:00 Europe/London, or 11pm-8am UTC-5."
        )
    start, end = (_minutes(found[at], found[at + 1], found[at + 2]) for at in (1, 4))
    if start == end:
        raise Refusal("Quiet hours must start and end at different times. To stop reminders, choose how:off.")
    zone = _ZONE_LETTERS.get(found[7].upper(), found[7]) or "UTC"
    if not re.search(r"[0-9]|^utc$|^gmt$", zone, re.IGNORECASE):
        known = sorted(available_timezones())
        wanted = zone.replace(" ", "_").casefold()
        named = (name for name in known if wanted in (name.casefold(), name.rpartition("/")[2].casefold()))
        if not (zone := next(named, "")):
            raise Refusal(f"{quote(found[7])} is not a time zone. Did you mean {nearest(found[7], known)}?")
    zone_named(zone)
    return Quiet(start, end, zone)


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour) % 24
    return hours * 60 + int(minute or 0)


def quiet_around(quiet: Quiet, moment: float) -> tuple[float, float] | None:
    """The start and end of the quiet hours that `moment` falls in, if it does."""
    today = datetime.fromtimestamp(moment, zone_named(quiet.zone)).replace(
        hour=0, minute=0, second=0, microsecond=0
    )
    for day in (today - timedelta(days=1), today):
        start = day + timedelta(minutes=quiet.start)
        end = day + timedelta(days=quiet.end < quiet.start, minutes=quiet.end)
        if start.timestamp() <= moment < end.timestamp():
            return start.timestamp(), end.timestamp()
    return None
