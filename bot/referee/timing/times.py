"""Lengths of time and paces as people type them, and the arithmetic of deadlines and quiet hours."""

import re
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from bot.referee.timing.hours import plain_words, spell
from bot.referee.timing.zones import zone_named
from bot.store.records import Pace, Quiet
from rules.engine import Refusal, plural
from rules.engine.names import quote

MINUTE, HOUR, DAY = 60, 3600, 86400
PACES = {"live": 10 * MINUTE, "daily": 36 * HOUR, "relaxed": 72 * HOUR, "off": None}
LONGEST_PACE = 60 * DAY
_UNITS = (
    (r"years?|yrs?", 365 * DAY),
    (r"months?|mos?", 30 * DAY),
    (r"fortnights?", 14 * DAY),
    (r"weeks?|wks?|w", 7 * DAY),
    (r"days?|d", DAY),
    (r"hours?|hrs?|h", HOUR),
    (r"minutes?|mins?|m", MINUTE),
    (r"seconds?|secs?|s", 1),
)
_SMALL = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
          "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS = {word: n for n, word in enumerate(_SMALL, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_NUMBER_WORDS = re.compile(rf"\b(?:({'|'.join(_TENS)})[ -])?({'|'.join(_NUMBERS)})\b")
_IN_DIGITS = (
    (r"^(?:the )?next (?=[0-9]|couple)", ""),
    (r"\b(?:a )?couple(?: of)?\b", "2"),
    (r"\b([0-9]+)(?: and a half| 1/2| ?½)", r"\1.5"),
    (r"^(?:a )?(?:half|1/2|½)(?: an?\b)?", "0.5"),
    (r"\b([a-z]+) and a half$", r"\1 0.5 \1"),
    (r"\b(?:an?|(?:the )?next|another)\b", "1"),
    (r"(?<![a-z])(h|hrs?) ?([0-5][0-9])$", r"\1 \2m"),
)
_PART = re.compile(r"([0-9]{1,7}(?:\.[0-9]+|,[0-9]{1,2})?|\.[0-9]+)[ -]?([a-z]+)\.?(?:[\s,&+]|and)*")
_WEEKENDS = re.compile(
    r"\(?(?:weekends? ?[=: ] ?(?:(?P<counted>on|yes)|off|no)|weekdays only"
    r"|(?:no|not counting|skip(?:ping)?|except|excluding|without) weekends?)\b(?: \(utc)?\)?"
)
_OTHER_WORDS = {"hourly": "1h", "weekly": "1w", "fortnightly": "2w", "monthly": "1mo"} | dict.fromkeys(
    ("none", "never", "no deadline", "no deadlines", "no limit", "unlimited"), "off"
)
_MOVES = "(?:moves?|turns?|posts?)"
_RATE = re.compile(
    rf"(?:(once)|(twice)|([1-9][0-9]?)(?: ?(?:x|times?|{_MOVES}))?|an? {_MOVES})"
    r"(?: an? | per | ?/ ?(?![0-9])| every | each )(.+)"
)


def _in_digits(words: str) -> str:
    return _NUMBER_WORDS.sub(lambda found: str(_NUMBERS.get(found[1], 0) + _NUMBERS[found[2]]), words)


def read_duration(words: str) -> int | None:
    """`words` are plain, and in lower case."""
    rest, seconds = _in_digits(words), 0.0
    for spelt, digits in _IN_DIGITS:
        rest = re.sub(spelt, digits, rest)
    while rest:
        part = _PART.match(rest)
        unit = part and next((size for names, size in _UNITS if re.fullmatch(names, part[2])), None)
        if not part or not unit:
            return None
        seconds += float(part[1].replace(",", ".")) * unit
        rest = rest[part.end() :]
    return round(seconds)


def read_pace(typed: str, current: Pace) -> Pace:
    length, counts_weekends = plain_words(typed).lower(), current.weekends
    if weekends := _WEEKENDS.search(length):
        length, counts_weekends = length.replace(weekends[0], "").strip(" ,;"), bool(weekends["counted"])
    length = _OTHER_WORDS.get(length, length)
    if not typed.strip() or (weekends and not length) or length in PACES:
        return replace(
            current, seconds=PACES[length] if length else current.seconds, weekends=counts_weekends
        )
    seconds = _time_for_a_move(length) if length else None
    if seconds is None:
        raise Refusal(
            f"{quote(typed)} is not a pace. Use live, daily, relaxed, off, or a time such as 36h or 2 days."
        )
    if not MINUTE <= seconds <= LONGEST_PACE:
        raise Refusal("A pace runs from 1 minute to 60 days. Use “off” for no deadlines.")
    return replace(current, seconds=seconds, weekends=counts_weekends)


def _time_for_a_move(words: str) -> int | None:
    """From "48h a move", "every other day" or "twice a week"."""
    words, moves = _in_digits(words).replace("e daily", "e a day").replace("e weekly", "e a week"), 1
    if rate := _RATE.fullmatch(words):
        words, moves = rate[4], 2 if rate[2] else int(rate[3] or 1)
    words = re.sub(rf"^(?:every|each) |(?: an? | per | each | ?/ ?| ){_MOVES}$", "", words)
    words = re.sub("^(?:other|second) ", "2 ", words)
    seconds = read_duration(words) or read_duration(f"1 {words}" if words.isalpha() else words)
    if seconds and moves > 1 and seconds > moves * HOUR:
        return round(seconds / moves / HOUR) * HOUR
    return seconds and seconds // moves


def _in_words(seconds: int) -> str:
    if seconds % DAY == 0 and seconds > 3 * DAY:
        return plural(seconds // DAY, "day")
    if seconds % HOUR == 0:
        return plural(seconds // HOUR, "hour")
    return plural(round(seconds / MINUTE), "minute")


def describe(pace: Pace) -> str:
    if pace.seconds is None:
        return "no deadlines"
    parts = [f"each {kind} {_in_words(seconds)}" for kind, seconds in pace.phases.items()]
    parts = parts or [f"{_in_words(pace.seconds)} a move"]
    parts += [f"ending at {spell(pace.ends.minutes)} {pace.ends.zone}"] if pace.ends else []
    return ", ".join([*parts, *([] if pace.weekends else ["not counting weekends (UTC)"])])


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
