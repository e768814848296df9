"""The slips that a type checker would find: a misspelt hook, a wrong argument, a result of the wrong kind.

Left alone, each fails far from its line, or does nothing at all.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import wraps
from pathlib import Path
from textwrap import shorten
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from bot.cli.checks.faults import Fault
from bot.plugins.homes import own_files
from rules.engine import GM, AnyGame, AnyRuleset, Ask, Option, Ruleset, Step, Text, legal
from rules.engine.model.move_context import AnyMoveContext
from rules.engine.model.ruleset import rules_of
from rules.engine.text import Piece, Showable

KEY_LISTS = ("roll_keys", "draw_keys", "event_topics")
_NOUNS = {Text: "a Text, made by `text`", Piece: "text", str: "a str", NoneType: "None"}


def _members(kind: type) -> set[str]:
    names = {*dir(kind), *(name for base in kind.__mro__ for name in inspect.get_annotations(base))}
    return {name for name in names if not name.startswith("_")}


def _own_classes(ruleset: AnyRuleset) -> Iterator[tuple[type, type]]:
    """Each with the kit's class that it extends."""
    yield type(ruleset), Ruleset
    yield from ((step, Ask if issubclass(step, Ask) else Step) for step in ruleset.steps)


def _hooks(kind: type, base: type) -> Iterator[tuple[str, Any]]:
    for name, usual in vars(base).items():
        if inspect.isfunction(usual) and name in _members(base) and getattr(kind, name) is not usual:
            yield name, usual


def check_names(ruleset: AnyRuleset, home: Path) -> None:
    """A name that nothing reads, and that is nearly one of the kit's, is a slip."""
    source = "".join(file.read_text("utf-8", "replace") for file in own_files(home, ".py"))
    for kind, base in _own_classes(ruleset):
        unset = [name for name in _members(base) if getattr(kind, name, None) is getattr(base, name, None)]
        for name in sorted(_members(kind) - _members(base)):
            words = (word for word in source.split(f".{name}")[1:] if not word[:1].isidentifier())
            if (meant := get_close_matches(name, unset, 1, 0.85)) and next(words, None) is None:
                raise Fault(f"nothing uses `{name}` of {kind.__name__}. Did you mean `{meant[0]}`?", name)
    for name in KEY_LISTS:
        if isinstance(keys := getattr(ruleset, name), str):
            raise Fault(f"`{name}` must be a tuple, so it needs a comma: ({keys!r},)", name)


def _check_takes(function: Any, what: str, arguments: str) -> None:
    if not callable(function):
        return
    try:
        inspect.signature(function).bind_partial(*arguments.split(", "))
    except TypeError:
        raise Fault(f"{what} must take ({arguments})", function) from None


def check_arguments(ruleset: AnyRuleset) -> None:
    for kind, base in _own_classes(ruleset):
        for name, usual in _hooks(kind, base):
            if inspect.isfunction(own := inspect.getattr_static(kind, name)):
                _check_takes(own, f"`{name}`", ", ".join(inspect.getfullargspec(usual).args))
    for action in ruleset.actions:
        _check_takes(action.blocked_reason, f"the `blocked_reason` of “{action.name}”", "g, seat")
        _check_takes(action.note, f"the `note` of “{action.name}”", "g, seat")
        _check_takes(action.forecast, f"the `forecast` of “{action.name}”", "g, seat, args")
        for param in action.params:
            _check_takes(param.options, f"the function that lists “{param.name}”", "g, seat, args")


def _fits(value: Any, hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if origin is Iterable and isinstance(value, Iterator):
        return True  # A look would use it up.
    if origin in (Sequence, Iterable):
        is_list = isinstance(value, origin) and not isinstance(value, str)
        return is_list and all(_fits(item, parts[0]) for item in value)
    if hint is Showable:
        return hasattr(value, "as_text")
    return hint is Any or not isinstance(kind := origin or hint, type) or isinstance(value, kind)


def _with_article(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


def _noun(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in _NOUNS:
        return _NOUNS[hint]
    if origin in (Sequence, Iterable):
        return f"a list, of which each is {_noun(parts[0])}"
    return " or ".join(map(_noun, parts)) if origin in (Union, UnionType) else _with_article(hint.__name__)


def _brief(value: Any) -> str:
    return shorten(repr(value), 70, placeholder="…")


def _check_result(value: Any, hint: Any, what: str, about: Any) -> None:
    if not _fits(value, hint):
        raise Fault(f"{what} must give {_noun(hint)}, but gave {_brief(value)}", about)


def _check_seats(g: AnyGame, seats: Iterable[Any], what: str, about: Any) -> None:
    known = [GM, *(seat.id for seat in g.seats)]
    for seat in (seat for seat in seats if seat not in known):
        raise Fault(f"{what} {_brief(seat)}, which is no seat's id. Give `seat.id`, such as 's1'", about)


def _watched(name: str, hook: Callable[..., Any], hint: Any) -> Callable[..., Any]:
    @wraps(hook)
    def watched(*args: Any, **named: Any) -> Any:
        result = hook(*args, **named)
        if name == "turn_of" and isinstance(result, list | tuple):
            _check_seats(args[0], result, "`turn_of` gives", name)
        if result is not None or hint is not str:
            _check_result(result, hint, f"`{name}`", name)
        return result

    return watched


def watch_results(ruleset: AnyRuleset) -> None:
    """From now on, a hook that gives the wrong kind of thing fails at once."""
    for name, usual in _hooks(type(ruleset), Ruleset):
        hint = get_type_hints(usual)["return"]
        if hint not in (NoneType, bool, int, float):
            vars(ruleset).setdefault(name, _watched(name, getattr(ruleset, name), hint))


def check_move(t: AnyMoveContext) -> None:
    """What the move said, asked and left to choose from."""
    for event in t.events:
        form = event.text.form
        _check_seats(t, event.audience or (), f"“{form}” is told to", form)
        try:
            str(event.text)
        except (LookupError, ValueError):
            raise Fault(
                f"“{form}” needs one argument for each {{}}, and has {len(event.text.args)}", form
            ) from None
    if t.ending:
        _check_seats(t, t.ending.winners, "`t.finish` is given the winner", ".finish(")
        if not isinstance(t.ending.summary, Text):
            raise Fault(f"the summary of `t.finish` must be {_noun(Text)}", ".finish(")
    elif t.started:
        _check_options(t)


def _check_options(g: AnyGame) -> None:
    for question in g.questions:
        ask = question.ask
        _check_seats(g, question.seats, "`t.ask` is given", ".ask(")
        for seat in question.unanswered:
            _check_result([*ask.options(g, seat)], Sequence[Option | str], "`options`", ask.options)
    for seat, action in ((s, each) for s in g.waiting()[:1] for each in rules_of(g).actions):
        for param in action.params[:1] if not legal.why_not(g, seat, action) else ():
            about = param.options if callable(param.options) else f'"{param.name}"'
            options = [*param.each_option(g, seat, {})]
            _check_result(options, Sequence[Option | str], f"the options of “{param.name}”", about)
