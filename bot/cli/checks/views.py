"""Every view can be drawn, for every viewer, from the start to the end."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from jinja2 import TemplateNotFound, UndefinedError

from bot.cli.checks.faults import Fault, called
from bot.cli.checks.trials import Trial, started, viewers
from bot.documents.status import sheet_lines
from bot.render import pictures
from rules.engine import (
    GM,
    AnyGame,
    AnyRuleset,
    Icon,
    Label,
    Passage,
    Picture,
    SeatId,
    Sheet,
    Text,
    codec,
    legal,
)
from rules.engine.text import as_text

MOST_MOVES = 2000
LONGEST_VALUE = 100
LONGEST_ALT = 1024
FOR_THE_TABLE = ("headline", "opening", "goal", "threat")
AT_THE_END = ("finale", "standings")
FOR_A_VIEWER = ("overview", "sheets", "full_sheets", "picture")


def check_views(trial: Trial) -> None:
    simulation = started(trial, trial.seed)
    _check_position(trial.ruleset, simulation.game)
    for number, g in enumerate(islice(simulation.moves("sensible"), MOST_MOVES)):
        if number < trial.first_moves or g.ending or not number % 25:
            _check_position(trial.ruleset, g)
    if picture := trial.ruleset.picture(codec.seen_by(simulation.game, None), None):
        _show(trial.ruleset, "picture", "a spectator", partial(_draw, picture))


def _check_position(ruleset: AnyRuleset, g: AnyGame) -> None:
    for viewer in (*viewers(g), GM):
        seen = codec.seen_by(g, viewer)
        for hook, args in _calls(ruleset, seen, viewer):
            _show(ruleset, hook, called(g, viewer), partial(getattr(ruleset, hook), seen, *args))
        if viewer and not g.ending:
            _check_menus(seen, viewer)


def _calls(ruleset: AnyRuleset, g: AnyGame, viewer: SeatId | None) -> Iterator[tuple[str, list[Any]]]:
    yield from ((hook, [viewer]) for hook in FOR_A_VIEWER)
    if viewer is None:
        yield from ((hook, []) for hook in (*FOR_THE_TABLE, *(AT_THE_END if g.ending else ())))
        yield from (("meters", [seat]) for seat in viewers(g))
        yield from (("why_won", [seat]) for seat in (g.ending.winners if g.ending else ()))
    elif viewer != GM or any(action.seatless and not action.shows_card for action in ruleset.actions):
        yield "panel", [viewer]


def _show(ruleset: AnyRuleset, hook: str, viewer: str, view: Callable[[], Any]) -> None:
    try:
        shown = view()
        for part in shown if isinstance(shown, list | tuple) else [shown]:
            _lay_out(ruleset, part)
    except TemplateNotFound as error:
        file = str(error.name).partition("/")[2] or error.name
        raise Fault(
            f"there is no template {file}. Write templates/{file} in the game's folder"
            + (", or give the ruleset a `sheet_template`" if file == "sheet.j2" else ""),
            hook,
        ) from None
    except UndefinedError as error:
        raise Fault(f"a template needs a field that `{hook}` does not give: {error}", hook) from error
    except Fault:
        raise
    except Exception as error:
        raise Fault(f"`{hook}` fails for {viewer}: {type(error).__name__}: {error}", hook) from error


def _lay_out(ruleset: AnyRuleset, part: Any) -> None:
    if isinstance(part, Sheet):
        list(map(str, [as_text(part.summary), *sheet_lines(ruleset, part)]))
    elif isinstance(part, Passage):
        list(map(str, [part.title, *part.lines]))
    elif isinstance(part, Picture):
        if len(part.alt) > LONGEST_ALT:
            raise Fault(
                f"a picture's alt text has {len(part.alt):,} characters, and Discord allows 1,024", "picture"
            )
    elif part is not None:
        str(part if isinstance(part, Text) else as_text(part))


def _draw(picture: Picture) -> None:
    for label in (shape for shape in picture.shapes if isinstance(shape, Label)):
        if label.align not in ("left", "centre", "right"):
            raise Fault(f"a label's `align` is 'left', 'centre' or 'right', not {label.align!r}", "picture")
    pictures.draw(picture)
    for icon in (shape.emoji for shape in picture.shapes if isinstance(shape, Icon)):
        if not pictures.icon_file(icon):
            raise Fault(f"there is no picture for the emoji “{icon}”", "picture")


def _check_menus(seen: AnyGame, seat: SeatId) -> None:
    if question := seen.question_for(seat):
        str(question.ask.prompt(seen, seat))
    for action in legal.open_actions(seen, seat):
        if action.note:
            action.note(seen, seat)
        for option in action.params[0].legal(seen, seat, {}) if action.params else ():
            if not isinstance(option.value, str) or not 0 < len(option.value) <= LONGEST_VALUE:
                raise Fault(
                    f"“{action.name}” offers {option.value!r}, and Discord needs text of 1 to 100 characters",
                    f'"{action.name}"',
                )
