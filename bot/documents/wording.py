"""Fills the Jinja templates, giving lines that any renderer can draw.

A template's own text is a trusted form, with **bold** and the like. Whatever it prints stays a value.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

from jinja2 import ChoiceLoader, FunctionLoader, PackageLoader, StrictUndefined, Undefined, pass_context
from jinja2.nativetypes import NativeEnvironment

from bot.documents.inline import Inline, Mention, Phrase, joined
from bot.plugins.loaded import template_source
from rules.engine import Text


def is_blank(value: object) -> bool:
    if isinstance(value, Text | Phrase):
        return not value.form.replace("{}", "") and all(map(is_blank, value.args))
    return value is None or (isinstance(value, str | Undefined) and not value)


def _join(items: Iterable[Inline], separator: str = "") -> Inline:
    listed = list(items)
    return joined(listed, _as_form(separator)) if listed else ""


class _Captured(list[Any]):
    """What a macro or a `set` block wrote: the template's own text and its values, still apart."""

    def __str__(self) -> str:
        return "\n".join(map(str, _gather(self)))


class _Environment(NativeEnvironment):
    concat = _Captured  # type: ignore[assignment]


@pass_context  # Or Jinja would fold constant values into the template's own text.
def _keep_apart(context: object, value: object) -> tuple[object]:
    return (value,)


_ENVIRONMENT = _Environment(
    loader=ChoiceLoader([FunctionLoader(template_source), PackageLoader("templates", ".")]),
    finalize=_keep_apart,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.filters |= {
    "join": _join,
    "commas": partial(_join, separator=", "),
    "mention": Mention,
}
_ENVIRONMENT.tests["blank"] = is_blank


def lines(template: str, /, **values: object) -> list[Phrase]:
    found = _ENVIRONMENT.get_template(template)
    return list(_gather(found.root_render_func(found.new_context(values))))


def block(template: str, name: str, /, **values: object) -> list[Phrase]:
    """The lines of one `{% block %}`."""
    found = _ENVIRONMENT.get_template(template)
    return list(_gather(found.blocks[name](found.new_context(values))))


def line(template: str, name: str, /, **values: object) -> Phrase:
    [only] = block(template, name, **values)
    return only


def _as_form(own: str) -> str:
    return own.replace("{", "{{").replace("}", "}}")


@lru_cache(maxsize=1024)
def _own_lines(own: str) -> list[str]:
    return _as_form(own).split("\n")


def _opened(chunks: Iterable[Any]) -> Iterator[Any]:
    for chunk in chunks:
        if type(chunk) is tuple and type(chunk[0]) is _Captured:
            yield from _opened(chunk[0])
        else:
            yield chunk


def _gather(chunks: Iterable[Any]) -> Iterator[Phrase]:
    form, args = "", list[Inline]()
    for chunk in _opened(chunks):
        if isinstance(chunk, str):
            *ended, begun = _own_lines(chunk)
            for end in ended:
                if (form := form + end).strip():
                    yield Phrase(form, tuple(args))
                form, args = "", []
            form += begun
        elif not is_blank(value := chunk[0]):
            form += "{}"
            args.append(value.as_text() if hasattr(value, "as_text") else value)
    if form.strip():
        yield Phrase(form, tuple(args))
