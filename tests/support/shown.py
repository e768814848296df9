"""How things read once they are laid out, for tests of the rules."""

from bot.render import pages, split
from bot.render.dialect import dialect


def markdown(*lines):
    return dialect("discord").render("reply.j2", {}, blocks=[("", lines)], footnote=None)


def sheet_lines(ruleset, sheet):
    return dialect("plain").render(f"{ruleset.name}/sheet.j2", {}, **sheet.fields).split("\n")


def status_text(game):
    return str(pages.status_text(dialect("discord"), game))


def status_pages(game):
    return split.pages(status_text(game))


length = split.length
