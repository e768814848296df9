"""Times of day, and quiet hours, as people type them."""

import re
from dataclasses import dataclass

from bot.referee.timing.zones import read_zone
from bot.store.records import FixedHour, Quiet
from rules.engine import Refusal, series
from rules.engine.names import quote
from rules.engine.typed.normalise import normalise, tidy, without_markdown

NOON, WHOLE_DAY = 12 * 60, 24 * 60
UNLIKELY_QUIET = 18 * 60  # Whoever types 11-7am does not mean 20 hours.
# No letter may follow, or America and Amsterdam would start with "am".
HALF_OF_DAY = r"(?:[ap]\.? ?m\b\.?|(?<=[0-9])[ap]\b)"
NAMED_TIME = r"(?:12 ?)?(?:noon|midday|midnight)\b"
_TIME = (
    rf"(?:{NAMED_TIME}|[0-9]{{1,2}}(?:[:.h]?[0-9]{{2}}(?::[0-9]{{2}})?)?(?![0-9])"
    rf"(?: ?(?:h|hrs?|uhr|o'?clock)\b)?(?: ?{HALF_OF_DAY})?)"
)
_RANGE = re.compile(
    rf"(?P<before>[^0-9]*?|(?:utc|gmt) ?[+-][0-9:]+,? )(?:from |between )?(?P<start>{_TIME})"
    rf"(?P<middle> (?:utc|gmt)[+-][0-9:]+| [^0-9]+?)?? ?(?:-+>?|~|→|\.\.+|to|until|'?till?|through|thru|and) ?"
    rf"(?P<end>{_TIME})(?P<after>.*)",
    re.IGNORECASE,
)
_HALF_AGAINST_ZONE = re.compile(r"([0-9] ?[ap]m)(?=[a-z]{1,3}t\b|utc|uk\b)", re.IGNORECASE)
_DIGITS = re.compile(r"([0-9]{1,2}?)(?:[:.h]?([0-9]{2})(?::[0-9]{2})?)?(?![0-9])(.*)")


@dataclass(frozen=True)
class TimeOfDay:
    minutes: int
    is_certain: bool  # Otherwise it may be twelve hours out.
    is_24_hour: bool = False


def plain_words(typed: str) -> str:
    words = tidy(without_markdown(normalise(typed))).strip(" \"'").rstrip(".!?,;")
    return _HALF_AGAINST_ZONE.sub(r"\1 ", words)


def read_time(typed: str) -> TimeOfDay:
    """For text that is known to have the shape of a time."""
    typed = typed.lower()
    if re.fullmatch(NAMED_TIME, typed):
        return TimeOfDay(0 if "night" in typed else NOON, is_certain=True)
    found = _DIGITS.fullmatch(typed)
    assert found
    hour, minute, half = int(found[1]), int(found[2] or 0), re.search("[ap]", found[3])
    if hour > 24 or minute > 59 or (half and half[0] == "a" and 12 < hour < 24):
        raise Refusal(f"{quote(typed)} is not a time of day. Try 22:30 or 10:30pm.")
    if half and hour <= 12:
        return TimeOfDay(hour % 12 * 60 + minute + NOON * (half[0] == "p"), is_certain=True)
    is_24_hour = not 1 <= hour <= 12 or "h" in typed
    return TimeOfDay(hour % 24 * 60 + minute, is_24_hour or typed[0] == "0", is_24_hour)


def spell(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def read_fixed_hour(typed: str) -> FixedHour:
    """Such as 20:00 Europe/London. With no zone it is UTC."""
    if not (found := re.fullmatch(rf"(?:at )?({_TIME})(.*)", plain_words(typed), re.IGNORECASE)):
        raise Refusal(f"{quote(typed)} is not a time of day. Try 20:00 Europe/London, 8pm UTC-5, or off.")
    time, zone = read_time(found[1]), found[2].strip(" ,")
    if not (time.is_certain or re.fullmatch("[0-9]{2}[:.]?[0-9]{2}", found[1])):
        raise Refusal(f"{quote(found[1])} could be morning or evening. Add am or pm, or write it as 20:00.")
    return FixedHour(time.minutes, read_zone(zone) if zone else "UTC")


def read_quiet(typed: str) -> Quiet:
    if not (found := _RANGE.fullmatch(plain_words(typed))):
        raise Refusal(
            f"{quote(typed)} is not a range of hours. Try 22:00-07:00 Europe/London, or 11pm-8am UTC-5."
        )
    start, end = read_time(found["start"]), read_time(found["end"])
    in_full = all(re.fullmatch("[0-9]{2}[:.]?[0-9]{2}", found[part]) for part in ("start", "end"))
    readings = [(start.minutes, end.minutes)] if in_full else _readings(start, end)
    if len(readings) > 1:
        spelt = series((f"{spell(first)}-{spell(last)}" for first, last in readings), "or")
        raise Refusal(f"{quote(typed)} could be {spelt}. Write it that way, or add am and pm.")
    [(first, last)] = readings
    if first == last:
        raise Refusal("Quiet hours must start and end at different times. To stop reminders, choose how:off.")
    named = [name for part in ("before", "middle", "after") if (name := (found[part] or "").strip(" ,;:"))]
    zones = list(dict.fromkeys(map(read_zone, named))) or ["UTC"]
    if len(zones) > 1:
        raise Refusal(f"{quote(typed)} names {series(zones)}. Give one time zone.")
    return Quiet(first, last, zones[0])


def _readings(start: TimeOfDay, end: TimeOfDay) -> list[tuple[int, int]]:
    """As typed, unless that is over twelve hours and an am or a pm may have been left out."""
    as_typed = first, last = start.minutes, end.minutes
    length = (last - first) % WHOLE_DAY or WHOLE_DAY
    is_long_night = first >= 18 * 60 and 6 * 60 <= last < NOON
    if length <= NOON or is_long_night or start.is_24_hour or end.is_24_hour:
        return [as_typed]
    shorter = [] if start.is_certain else [((first + NOON) % WHOLE_DAY, last)]
    shorter += [] if end.is_certain else [(first, (last + NOON) % WHOLE_DAY)]
    return shorter if shorter and length >= UNLIKELY_QUIET else [*shorter, as_typed]
