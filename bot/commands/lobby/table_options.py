"""The options that every game has. They are no part of its rules, so a GM may change them at any time."""

from bot.store.records import GameMeta, Pace
from rules.engine import AnyRuleset, GameOption

WEEKENDS = GameOption("weekends", "Whether Saturday and Sunday count toward deadlines", ("on", "off"))
NARRATION = GameOption("narration", "Whether posts tell a story, or give only the plain facts", ("on", "off"))
HINTS = GameOption("hints", "Whether each player's panel suggests turns", ("on", "off"))
MISSED = GameOption(
    "missed", "What plays a missed turn: the default move, or the planner", ("default", "planner")
)
NAMES = [option.name for option in (WEEKENDS, NARRATION, HINTS, MISSED)]


def offered(ruleset: AnyRuleset) -> list[GameOption]:
    hints = [HINTS] if ruleset.has_stand_in or ruleset.has_ready_turns else []
    return [WEEKENDS, NARRATION, *hints, *([MISSED] if ruleset.has_stand_in else [])]


def values(meta: GameMeta) -> dict[str, str]:
    switches = {WEEKENDS.name: meta.pace.weekends, NARRATION.name: meta.narration, HINTS.name: meta.hints}
    chosen = {name: "on" if is_on else "off" for name, is_on in switches.items()}
    return chosen | {MISSED.name: "planner" if meta.planner_plays_missed else "default"}


def apply(meta: GameMeta, chosen: dict[str, str]) -> None:
    wanted = values(meta) | chosen
    meta.pace = Pace(meta.pace.seconds, wanted[WEEKENDS.name] == "on")
    meta.narration, meta.hints = wanted[NARRATION.name] == "on", wanted[HINTS.name] == "on"
    meta.planner_plays_missed = wanted[MISSED.name] == "planner"
