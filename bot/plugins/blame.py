"""Traces an error to a plug-in's own line, and keeps each one's latest fault for `turnpost doctor`."""

import traceback
from pathlib import Path
from types import FrameType

import msgspec

from bot.plugins.homes import is_within
from bot.plugins.loaded import PLUGINS, Plugin, owner_of
from bot.plugins.sources import Unfit
from bot.plugins.watchdog import NeverReturned
from rules import catalog
from rules.engine import Refusal, RuleError

META_PREFIX = "fault in "
KEPT_SECONDS = 7 * 24 * 3600


class Fault(msgspec.Struct):
    """It holds no error's message, which could quote a secret."""

    what: str
    edition: str
    at: float = 0


UNSAVED: dict[str, Fault] = {}  # By the ruleset's name.


def _as_written(frame: FrameType, line: int) -> tuple[str, int]:
    template = frame.f_globals.get("__jinja_template__")
    return frame.f_code.co_filename, template.get_corresponding_lineno(line) if template else line


def line_in(error: BaseException, home: Path | None) -> str:
    """The last line of the plug-in's own on the way to the error, as `file:number`, or ""."""
    places = [_as_written(frame, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places.append((getattr(error, "filename", None) or "", getattr(error, "lineno", None) or 0))
    own = [f"{file}:{line}" for file, line in places if home and line and is_within(str(file), home)]
    return own[-1] if own else ""


def cause(error: BaseException) -> str:
    if isinstance(error, Unfit | RuleError | Refusal | NeverReturned):
        return str(error)
    if isinstance(error, SystemExit):
        return "it called exit"
    said = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
    if isinstance(error, ImportError | AttributeError) and "'rules.kit" in said:
        return (
            f"{said.partition(' (')[0]}; this Turnpost has version {catalog.KIT_VERSION} of rules.kit, "
            "so mend the name or upgrade Turnpost"
        )
    return said


def behind(error: BaseException) -> Plugin | None:
    """Whose code raised it, or else whose game was in hand, as when a hook gave the wrong thing."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if found := next(filter(None, (owner_of(frame.f_code.co_filename) for frame in frames)), None):
        return found
    in_hand = (
        getattr(frame.f_locals.get(name), "ruleset", None) for frame in frames for name in ("game", "g")
    )
    return next((plugin for held in in_hand for plugin in PLUGINS.values() if plugin.ruleset is held), None)


def note_error(error: BaseException, reference: str = "") -> None:
    if PLUGINS and (plugin := behind(error)):
        what = " at ".join(filter(None, [type(error).__name__, line_in(error, plugin.home)]))
        note(plugin.ruleset.name, f"{what}, reference {reference}" if reference else what)


def note(ruleset: str, what: str) -> None:
    if plugin := PLUGINS.get(ruleset):
        UNSAVED[ruleset] = Fault(what, plugin.edition)


def take_unsaved(now: float) -> dict[str, str]:
    """As rows of the database's `meta`."""
    rows = {}
    while UNSAVED:
        name, fault = UNSAVED.popitem()
        rows[META_PREFIX + name] = msgspec.json.encode(msgspec.structs.replace(fault, at=now)).decode()
    return rows


def standing(meta: dict[str, str], now: float) -> dict[str, Fault]:
    """The recent faults of plug-ins that have not been changed since."""
    found: dict[str, Fault] = {}
    for name, plugin in PLUGINS.items():
        if row := meta.get(META_PREFIX + name):
            fault = msgspec.json.decode(row, type=Fault)
            found |= (
                {name: fault} if fault.edition == plugin.edition and now - fault.at < KEPT_SECONDS else {}
            )
    return found
