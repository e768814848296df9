"""Runs the templates for one dialect. Whatever a template prints is escaped, unless a macro made it."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cache, lru_cache
from string import Formatter

from jinja2 import Environment, PackageLoader, StrictUndefined, Undefined
from markupsafe import Markup

from bot.render import speech
from bot.render.escape import ESCAPES
from bot.store.records import LOCAL, Person, PersonId
from rules.engine import Text
from rules.engine.text import Faces, Moment, Quoted, Who

People = Mapping[PersonId, Person]
_MARKS = (("bold", r"\*\*(.+?)\*\*"), ("strike", r"~~(.+?)~~"), ("italic", r"\*(.+?)\*"))
_LONGEST_REMEMBERED = 200
_SLOT = "\ue000"
_CODE = "\ue001"
_BLANK_LINE = "\x00"  # Other blank lines are dropped, and no escaped text holds this.


class Dialect:
    def __init__(self, name: str, *, live: bool) -> None:
        """`live` text is read in Discord itself, which turns timestamps into each reader's own time."""
        self.name = name
        self._live = live
        self._escapes = ESCAPES[name]
        self._escape_short = lru_cache(maxsize=4096)(self._escapes.text)
        self._people: People = {}
        self._marks: dict[str, list[str]] = {}
        self._env = Environment(
            loader=PackageLoader("templates", "."),
            autoescape=True,
            finalize=self._finalize,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._env.filters |= {
            "join": self._join,
            "commas": lambda items: self._join(items, ", "),
            "verbatim": lambda value: (
                value if isinstance(value, Markup) else Markup(self._escapes.code(str(value)))
            ),
            "speech": self._speech,
            "mention": self._mention,
            "moment": Moment,
        }
        self._env.globals["blank_line"] = Markup(_BLANK_LINE)
        self._env.globals["ansi"] = lambda code: Markup(f"\x1b[{code}m")
        self._macros = self._env.get_template(f"dialects/{name}.j2").module
        self._env.globals["m"] = self._macros
        self._layout = lru_cache(maxsize=2048)(self._compile)

    def render(self, template: str, people: People, /, **context: object) -> str:
        self._people = people
        try:
            lines = self._env.get_template(template).render(context).split("\n")
        finally:
            self._people = {}
        return "\n".join("" if line == _BLANK_LINE else line for line in lines if line.strip()).rstrip()

    def _finalize(self, value: object) -> Markup:
        # Markup's own constructor is a tenth of the time that a status block takes.
        return value if isinstance(value, Markup) else str.__new__(Markup, self._show(value))

    def _show(self, value: object) -> str:
        if type(value) is str and len(value) < _LONGEST_REMEMBERED:
            return self._escape_short(value)
        if type(value) is int:
            return str(value)
        match value:
            case Markup():
                return str(value)
            case str():
                return self._escapes.text(value)
            case Text():
                layout, slots = self._layout(value.form)
                args = value.args
                return layout.format(
                    *[self._in_code(args[at]) if code else self._show(args[at]) for at, code in slots]
                )
            case Quoted():
                return self._show(str(value.words))
            case Faces():
                mark = f", {value.mark}" if value.mark else ""
                return f"🎲 {self._style('code', self._escapes.code(value.shown))} (#{value.number}{mark})"
            case Who():
                return self._name(value.person)
            case Moment():
                return self._moment(value.unix)
        return self._show_other(value)

    def _show_other(self, value: object) -> str:
        if value is None or isinstance(value, Undefined):
            return str(value or "")
        as_text = getattr(value, "as_text", None)
        return self._show(as_text() if as_text else str(value))

    def _in_code(self, value: object) -> str:
        return self._escapes.code(str(Text("{}", (value,))))  # type: ignore[arg-type]

    def _compile(self, form: str) -> tuple[str, list[tuple[int, bool]]]:
        """A format string in this dialect, and for each slot its argument and whether it is inside code."""
        marked, slots, in_code, code_spans = "", list[tuple[int, bool]](), False, list[str]()
        for literal, name, _, _ in Formatter().parse(form):
            in_code ^= literal.count("`") % 2 == 1
            marked += literal if self.name != "bbcode" else self._escapes.text(literal)
            if name is not None:
                marked += _SLOT
                slots.append((int(name) if name else len(slots), in_code))

        def set_aside(span: re.Match[str]) -> str:
            code_spans.append(self._style("code", span[1]))
            return _CODE

        marked = re.sub(r"`([^`]+)`", set_aside, marked)
        if self.name != "discord":  # Format strings are written in Discord's own marks.
            for style, pattern in _MARKS:
                marked = re.sub(pattern, lambda span, style=style: self._style(style, span[1]), marked)  # type: ignore[misc]
        marked = re.sub(_CODE, lambda _: code_spans.pop(0), marked)
        return marked.replace("{", "{{").replace("}", "}}").replace(_SLOT, "{}"), slots

    def _style(self, name: str, marked: str) -> str:
        if name not in self._marks:
            self._marks[name] = str(getattr(self._macros, name)(Markup(_SLOT))).split(_SLOT)
        return marked.join(self._marks[name])

    def _join(self, items: Iterable[object], separator: str = "") -> Markup:
        return Markup(str(separator).join(map(self._show, items)))

    def _speech(self, words: str) -> list[Markup]:
        return list(map(Markup, speech.lines(words, self._escapes.text, self._style)))

    def _name(self, number: PersonId) -> str:
        person = self._people.get(number)
        if person and not person.name:
            return self._mention(number)  # Invited by mention, and not seen since.
        return self._escapes.text(person.name if person else "someone")

    def _mention(self, number: PersonId) -> Markup:
        person = self._people.get(number)
        if not person or not person.account:
            return Markup(self._name(number))
        if self._live and not person.account.startswith(LOCAL):
            return Markup(f"<@{person.account}>")
        return Markup(self._escapes.text(f"@{person.name or 'someone'}"))

    def _moment(self, unix: int) -> str:
        if self._live:
            minute = unix - unix % 60
            return f"<t:{minute}:f> (<t:{minute}:R>)"
        moment = datetime.fromtimestamp(unix, UTC)
        moment = moment.astimezone() if self.name == "plain" else moment
        return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M %Z}"


@cache
def dialect(name: str) -> Dialect:
    """One of discord, markdown (the same marks, for a file), bbcode and plain."""
    return Dialect("discord" if name == "markdown" else name, live=name == "discord")
