"""The options that every game has. They are no part of its rules, so a GM may change them at any time."""

from msgspec.structs import replace

from bot.referee.timing import hours, times
from bot.store.records import GameMeta, Pace
from rules.engine import AnyRuleset, GameOption, Refusal
from rules.engine.names import quote

WEEKENDS = GameOption("weekends", "Whether Saturday and Sunday count toward deadlines", ("on", "off"))
NARRATION = GameOption("narration", "Whether posts tell a story, or give only the plain facts", ("on", "off"))
HINTS = GameOption("hints", "Whether each player's panel suggests turns", ("on", "off"))
MISSED = GameOption(
    "missed", "What plays a missed turn: the default move, or the planner", ("default", "planner")
)
OTHER_LENGTHS = ("12h", "24h", "48h", "72h")


def _spell_length(seconds: int) -> str:
    return f"{seconds // times.HOUR}h" if seconds % times.HOUR == 0 else f"{seconds // times.MINUTE}m"


def _read_length(typed: str) -> str:
    words = hours.plain_words(typed).lower()
    seconds = times.read_duration(f"{words}h" if words.isdecimal() else words)
    if not seconds or not times.MINUTE <= seconds <= times.LONGEST_PACE:
        raise Refusal(f"{quote(typed)} is not a length from 1 minute to 60 days. Try 36h, 2 days or 10m.")
    return _spell_length(seconds)


def _spell_hour(pace: Pace) -> str:
    return f"{hours.spell(pace.ends.minutes)} {pace.ends.zone}" if pace.ends else "off"


def _read_hour(typed: str) -> str:
    is_off = hours.plain_words(typed).casefold() in ("off", "no", "none")
    return "off" if is_off else _spell_hour(Pace(None, ends=hours.read_fixed_hour(typed)))


ENDS = GameOption(
    "ends", "The hour at which phases end, such as 20:00 Europe/London", ("off", "20:00 UTC"), read=_read_hour
)


NAMES = [option.name for option in (WEEKENDS, NARRATION, HINTS, MISSED, ENDS)]


def _length_option(kind: str, usual_hours: float) -> GameOption:
    suggested = dict.fromkeys([_spell_length(round(usual_hours * times.HOUR)), *OTHER_LENGTHS])
    return GameOption(kind, f"How long each {kind} lasts, such as 36h", tuple(suggested), read=_read_length)


def offered(ruleset: AnyRuleset) -> list[GameOption]:
    if ruleset.phase_hours:  # Nobody misses a turn, or is suggested one.
        return [*(_length_option(*each) for each in ruleset.phase_hours.items()), ENDS, WEEKENDS, NARRATION]
    hints = [HINTS] if ruleset.has_stand_in or ruleset.has_ready_turns else []
    return [WEEKENDS, NARRATION, *hints, *([MISSED] if ruleset.has_stand_in else [])]


def names(ruleset: AnyRuleset) -> list[str]:
    """No rule of that game may have one of these."""
    return [*NAMES, *ruleset.phase_hours]


def values(meta: GameMeta) -> dict[str, str]:
    pace = meta.pace
    switches = {WEEKENDS.name: pace.weekends, NARRATION.name: meta.narration, HINTS.name: meta.hints}
    chosen = {name: "on" if is_on else "off" for name, is_on in switches.items()}
    chosen |= {kind: _spell_length(seconds) for kind, seconds in pace.phases.items() if pace.seconds}
    chosen |= {ENDS.name: _spell_hour(pace)} if pace.phases else {}
    return chosen | {MISSED.name: "planner" if meta.planner_plays_missed else "default"}


def apply(meta: GameMeta, chosen: dict[str, str]) -> None:
    wanted, pace = values(meta) | chosen, meta.pace
    pace = replace(pace, weekends=wanted[WEEKENDS.name] == "on")
    if lengths := {kind: times.read_duration(chosen[kind]) for kind in pace.phases if kind in chosen}:
        pace = replace(pace, phases=pace.phases | lengths, seconds=pace.seconds or times.PACES["daily"])
    if hour := chosen.get(ENDS.name):
        pace = replace(pace, ends=None if hour == "off" else hours.read_fixed_hour(hour))
    meta.pace = pace
    meta.narration, meta.hints = wanted[NARRATION.name] == "on", wanted[HINTS.name] == "on"
    meta.planner_plays_missed = wanted[MISSED.name] == "planner"
