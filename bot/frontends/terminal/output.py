"""Prints what a line caused, as text, JSON or a forum post."""

import json
import sys

from rich.console import Console
from rich.text import Text

from bot.frontends.terminal.session import Result
from bot.render.escape import ESCAPES, one_line


def show(result: Result, style: str) -> None:
    if style == "json":
        print(json.dumps(result.as_json()))
    elif style == "bbcode":
        _show_forum(result)
    else:
        _show_text(result)
    sys.stdout.flush()


def _show_forum(result: Result) -> None:
    sections = [
        ("POST", "\n\n".join(result.public)),
        *(("EDIT AN EARLIER POST TO READ", post) for post in result.edited),
    ]
    sections += [
        (f"PRIVATE, FOR {ESCAPES['bbcode'].text(name)}", "\n".join(texts))
        for name, texts in result.private.items()
    ]
    sections += [("FILE", path) for path in result.files]
    for heading, body in sections:
        if body:
            print(f"----- {heading} -----\n{body}\n")


def _show_text(result: Result) -> None:
    console = Console(highlight=False)
    console.soft_wrap = not console.is_terminal  # A pipe gets whole lines.
    for post in result.public:
        console.print(Text.from_ansi(post), end="\n\n")
    if result.edited:
        console.print(Text(f"({len(result.edited)} earlier post(s) edited)", "dim"), end="\n\n")
    for name, texts in result.private.items():
        colour = "magenta" if result.reply.ok else "red"
        console.print(Text(f"┌ for {one_line(name)} only", colour))
        whole = Text.from_ansi("\n".join(texts))
        for line in whole.split() if console.soft_wrap else whole.wrap(console, console.width - 2):
            console.print(Text.assemble(("│ ", colour), line))
        console.print()
    for path in result.files:
        console.print(Text(f"File: {path}", "dim"), end="\n\n")
