"""Prints what a line caused, as text, JSON or a forum post."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from bot.commands.framework.reply import could_not_show
from bot.commands.player.export import roll_summary
from bot.documents.blocks import Document
from bot.frontends.terminal.result import Result
from bot.render import escape, markup, terminal
from bot.render.dialects import BBCODE, DISCORD_MARKDOWN
from bot.render.messages import split

T = TypeVar("T")

PRIVATE_EDGE = "│ "


def show(result: Result, style: str) -> None:
    if style == "json":
        print(json.dumps(as_json(result)))
    elif style == "bbcode":
        _show_forum(result)
    else:
        _show_text(result)
    sys.stdout.flush()


def as_json(result: Result) -> dict[str, object]:
    def messages(documents: list[Document]) -> list[str]:
        drawn = _drawn(documents, lambda document: split(document, DISCORD_MARKDOWN))
        return [message.text for parts in drawn for message in parts]

    return {
        "ok": result.reply.ok,
        "public": messages(result.public),
        "private": {name: messages(documents) for name, documents in result.private.items()},
        "edited": messages(result.edited),
        "files": result.files,
        "waiting": result.waiting,
        "over": result.over,
        **result.reply.extras,
        "rolls": list(map(roll_summary, result.rolls)),
    }


def _drawn(documents: Iterable[Document], draw: Callable[[Document], T]) -> list[T]:
    """One that cannot be drawn must not end the session, or cost the others."""
    drawn = []
    for document in documents:
        try:
            drawn.append(draw(document))
        except Exception as error:
            drawn.append(draw(could_not_show(error, saved=False)))
    return drawn


def _show_forum(result: Result) -> None:
    def posts(documents: list[Document]) -> list[str]:
        return _drawn(documents, lambda document: markup.render(document, BBCODE))

    sections = [
        ("POST", "\n\n".join(posts(result.public))),
        *(("EDIT AN EARLIER POST TO READ", post) for post in posts(result.edited)),
    ]
    sections += [
        (f"PRIVATE, FOR {escape.bbcode(name)}", "\n".join(posts(documents)))
        for name, documents in result.private.items()
    ]
    sections += [("FILE", path) for path in result.files]
    for heading, body in sections:
        if body:
            print(f"----- {heading} -----\n{body}\n")


def _show_text(result: Result) -> None:
    console = Console(highlight=False)
    console.soft_wrap = not console.is_terminal  # A pipe gets whole lines.
    for post in _texts(result.public, console, console.width):
        console.print(post, end="\n\n")
    if result.edited:
        console.print(Text(f"({len(result.edited)} earlier post(s) edited)", "dim"), end="\n\n")
    for name, documents in result.private.items():
        colour, width = "magenta" if result.reply.ok else "red", console.width - len(PRIVATE_EDGE)
        console.print(Text(f"┌ for {escape.one_line(name)} only", colour))
        whole = Text("\n").join(_texts(documents, console, width))
        for line in whole.split() if console.soft_wrap else whole.wrap(console, width):
            console.print(Text.assemble((PRIVATE_EDGE if line else PRIVATE_EDGE.rstrip(), colour), line))
        console.print()
    for path in result.files:
        console.print(Text(f"File: {path}", "dim"), end="\n\n", soft_wrap=True)


def _texts(documents: list[Document], console: Console, width: int) -> list[Text]:
    if console.is_terminal and console.color_system and not console.no_color:
        return _drawn(documents, lambda document: terminal.render_with_bars(document, console, width))
    return _drawn(documents, terminal.render)
