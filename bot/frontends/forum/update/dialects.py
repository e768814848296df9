"""Each forum's markup."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.render import escape
from bot.render.dialects import BBCODE, Dialect
from bot.render.escape import ZERO_WIDTH

_PING = re.compile(r"@(?=\S)")
_MARKDOWN = re.compile(r"[\\*_~`|$]|(?<!\S)#(?!\d+\b)|^\s*[-+=>]")
_LIST = re.compile(r"^(\s*\d+)([.)])(?=\s|$)")
_TITLE = str.maketrans({"[": "(", "]": ")", '"': "”", "'": "’", "<": "‹", ">": "›", "`": "ˋ", "\\": "∖"})


@dataclass(frozen=True)
class Markup:
    dialect: Dialect
    spoiler: tuple[str, str]  # The first has a place for the title.
    longest: int  # The characters of a post, as the forum is installed.
    mentions: str = ""  # The names that an @ before them notifies.

    def title(self, plain: str) -> str:
        return _no_ping(escape.one_line(plain)).translate(_TITLE)


def _no_ping(value: str) -> str:
    return _PING.sub(f"@{ZERO_WIDTH}", value)


def _bbcode(value: str) -> str:
    # No such forum takes the @ of 1d20+@Dex for a mention, and players copy it.
    return _no_ping(escape.bbcode(value)).replace(f"+@{ZERO_WIDTH}", "+@")


def _markdown(value: str) -> str:
    """Discourse reads markdown, some HTML and some BBCode."""
    value = _MARKDOWN.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", _no_ping(escape.bbcode(value)))
    return _LIST.sub(r"\1\\\2", value).replace("&", "&amp;").replace("<", "&lt;").replace("](", "]\\(")


def _markdown_code(value: str) -> str:
    return _no_ping(escape.bbcode(value)).replace("`", "ˋ").replace("<", f"<{ZERO_WIDTH}") or " "


def _own(escaped: Callable[[str], str]) -> Callable[[str], str]:
    """A form's own text may stand inside code, where an escape would show."""
    return lambda value: escaped(value) if "[" in value or "<" in value else _no_ping(value)


def _bbcode_forum(small: str, **styles: tuple[str, str]) -> Dialect:
    return replace(
        BBCODE,
        styles={name: styles.get(name, pair) for name, pair in BBCODE.styles.items()},
        heading=("[b]", "[/b]"),
        small_print=(f"[size={small}]", "[/size]"),
        escape=_bbcode,
        escape_code=_bbcode,
        escape_own=_bbcode,
    )


_DISCOURSE = Dialect(
    # Tags, as asterisks fail beside a space or a stop.
    styles={**BBCODE.styles, "code": ("`", "`")},
    heading=("[b]", "[/b]"),
    small_print=("<small>", "</small>"),
    spoiler=("[spoiler]", "[/spoiler]"),
    escape=_markdown,
    escape_code=_markdown_code,
    escape_own=_own(_markdown),
    blank_after_quote=True,
)
_NO_STRIKE = ("~", "~")
_TITLED = ("[spoiler={}]", "[/spoiler]")  # vBulletin and phpBB have it once an admin adds it.

MARKUPS = {
    "xenforo": Markup(
        _bbcode_forum("3", code=("[icode]", "[/icode]"), hidden=("[ispoiler]", "[/ispoiler]")),
        ('[spoiler="{}"]', "[/spoiler]"),
        10_000,
        mentions=r"[\w .-]+",
    ),
    "vbulletin": Markup(_bbcode_forum("1", strike=_NO_STRIKE), _TITLED, 10_000),
    "phpbb": Markup(_bbcode_forum("85", strike=_NO_STRIKE), _TITLED, 60_000),
    "discourse": Markup(
        _DISCOURSE,
        ('[details="{}"]\n', "\n[/details]"),
        32_000,
        mentions=r"(?!(?:all|here|everyone|staff|admins|moderators)$)[\w.-]+",
    ),
}
FOR_THE_TEXT_FORM = "phpbb"  # Its tags are those that most forums have.
