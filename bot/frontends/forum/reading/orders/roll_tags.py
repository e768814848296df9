"""Dice tags that a forum left as text. A forum that rolls one shows the result in its place."""

import re

# `tag` ends at its closing tag, or stands alone if it holds its own dice.
TAG = re.compile(
    r"\[(?P<name>rollv?|dice|die)(?:(?:=| |:)(?P<option>[^\[\]\n]{0,200}))?\]"
    r"(?:(?P<body>(?:[^\[\]\n]|\[(?!/?(?:roll|di[ce]))[^\[\]\n]{0,60}\]){0,500}+)\[/(?P=name)\])?",
    re.IGNORECASE,
)
LOST = re.compile(
    r"\[roll\d{1,2}\]", re.IGNORECASE
)  # What a preview or an edit leaves of a tag on vBulletin.
_DICE = re.compile(r"(?<![a-z])\d*d(?:\d|[f%](?![a-z]))", re.IGNORECASE)
_LABEL_FIRST = re.compile(r"(?:\{([^{}]+)\}|([^:]+):+) ?(.+)")
_ROLLED = re.compile(r"\b(?:seed|secure|result)=|^\d+(?::\w+)?$", re.IGNORECASE)


def dice_of(tag: re.Match[str]) -> str | None:
    """The dice and their label, as `/roll` takes them. None if it is no tag, or the forum has rolled it."""
    option, body = (" ".join((tag[part] or "").split()).strip("\"'“”") for part in ("option", "body"))
    if _ROLLED.search(option) or re.search(r"\d ?= ?[-\d(\[]", re.sub(r"[<>!]=", "", body)):
        return None
    option = re.sub(r"(?i)\Alabel=[\"“]?", "", option)
    if (
        not option
        and (labelled := _LABEL_FIRST.fullmatch(body))
        and not _DICE.search(labelled[1] or labelled[2])
    ):
        option, body = labelled[1] or labelled[2], labelled[3]
    if option.casefold() in ("hidden", "secret") and body:
        return f"{body} secret:yes"
    dice, label = (option, body) if _DICE.search(option) and not _DICE.search(body) else (body, option)
    if not dice:
        return None
    return f"{dice} # {label}" if label else dice


def as_inline(command: str) -> str:
    """Inside a command's speech, a tag becomes the inline roll of `say`."""
    return TAG.sub(lambda tag: f"[[{dice}]]" if (dice := dice_of(tag)) else tag[0], command)
