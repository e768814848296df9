"""Keeps what people type from becoming markup, a ping or a terminal command."""

import re

ZERO_WIDTH = "\u200b"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAK = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
_DISCORD_MARK = re.compile(r"[\\*_~|`\[<]|:(?=//|[\w+-]+:)|^\s*(?:[#>]|-(?=[#\s]|$)|\+(?=\s))")
_HARMLESS = re.compile(r"(?!\d+[.)])[A-Za-z0-9][A-Za-z0-9 ,.'/()%;+·→−-]*")
_DISCORD_LIST = re.compile(r"^(\s*\d+)([.)])(?=\s)")
_DISCORD_PING = re.compile(r"@(?=everyone|here|[!&]?\d{6})|(?<=<)@")


def clean(typed: str) -> str:
    """What is stored of typed text: no control characters, and one kind of line break."""
    return _CONTROL.sub("", re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", typed)).strip()


def one_line(value: str) -> str:
    return _CONTROL.sub("", _BREAK.sub(" ", value))


def markdown(value: str) -> str:
    if _HARMLESS.fullmatch(value):
        return value
    value = _DISCORD_PING.sub(f"@{ZERO_WIDTH}", one_line(value))
    return _DISCORD_LIST.sub(
        r"\1\\\2", _DISCORD_MARK.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", value)
    )


def markdown_code(value: str) -> str:
    # A backslash shows inside code, yet two pipes there would still close a spoiler.
    value = one_line(value).replace("`", "ˋ").replace("|", f"|{ZERO_WIDTH}")
    return _DISCORD_PING.sub(f"@{ZERO_WIDTH}", value) or " "


def bbcode(value: str) -> str:
    # Forums share no escape syntax, but none reads a tag whose name starts with this character.
    return one_line(value).replace("[", f"[{ZERO_WIDTH}")
