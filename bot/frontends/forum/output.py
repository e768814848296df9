"""Prints an update for the GM to paste, or as JSON. Advice for the GM goes to standard error."""

import json
import sys
import textwrap

from bot.frontends.forum.files import Folder
from bot.frontends.forum.report import Update
from bot.render.escape import one_line

WORDS_SHOWN = 100


def as_json(update: Update) -> dict[str, object]:
    report = update.report
    return {
        "posts": [
            {"id": post.id, "author": post.author, "commands": post.commands, "ok": post.ok}
            for post in report.posts
        ],
        "update": "\n\n".join(update.parts),
        "private": update.messages,
        "files": _attachments(update),
        "waiting": update.waiting,
        "over": update.over,
    }


def as_text(update: Update) -> str:
    count = len(update.parts)
    sections = [
        (f"UPDATE, POST {at} OF {count}" if count > 1 else "UPDATE", part)
        for at, part in enumerate(update.parts, 1)
    ]
    sections.append(("ATTACH TO THE UPDATE", "\n".join(_attachments(update))))
    for name, message in update.messages.items():
        files = update.report.private_files.get(name, ())
        sections.append((f"PRIVATE, FOR {one_line(name)}", message))
        sections.append(("ATTACH TO THAT MESSAGE", "\n".join(files)))
    return "".join(f"----- {heading} -----\n{body}\n\n" for heading, body in sections if body)


def show(update: Update, folder: Folder, *, in_json: bool) -> None:
    text, advice = as_text(update), list(update.advice)
    if update.number:
        advice.append(f"A copy of this is in {folder.keep_update(update.number, text)}")
    elif last := folder.latest_update():
        advice.append(f"The last update is in {last}")
    if not update.has_news:
        advice.insert(0, "The thread has no news, so the update need not be posted.")
    _print(json.dumps(as_json(update)) if in_json else text.rstrip(), advice)


def show_reading(update: Update, *, in_json: bool) -> None:
    lines = []
    for post in update.report.posts:
        lines.append(f"Post {post.id} by {post.author}{'' if post.commands else ': no orders'}")
        lines += [f"    {line}" for line in post.commands]
        if post.commands and post.words:
            lines.append(f"    Words: {textwrap.shorten(post.words, WORDS_SHOWN, placeholder='…')}")
        lines += [f"    Note: {remark}" for remark in post.remarks]
    lines += [*update.advice, f"New posts: {len(update.report.posts)}. Nothing was rolled or changed."]
    text = json.dumps(as_json(update)) if in_json else "\n".join(map(one_line, lines))
    _print(text, update.advice if in_json else [])


def _attachments(update: Update) -> list[str]:
    return list(dict.fromkeys(filter(None, [update.picture, *update.report.files])))


def _print(text: str, advice: list[str]) -> None:
    print(text, flush=True)
    for line in advice:
        print(one_line(line), file=sys.stderr)
