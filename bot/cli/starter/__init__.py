"""Writes the small game that `turnpost ruleset new` starts an author with."""

import re
from importlib.resources import files
from pathlib import Path

from bot.commands import admission
from bot.commands.command_limits import NAME, NAME_RULE
from bot.runtime import plugins, settings
from rules import catalog
from rules.engine import Refusal
from rules.engine.names import quote

# Each has a suffix here, so that no tool takes it for a part of Turnpost.
FILES = ("__init__.py", "story.toml", "templates/sheet.j2", "README.md", "pyproject.toml")


def write(name: str, parent: Path) -> str:
    """Gives what to tell its author."""
    folder = parent / name
    _check_name(name, folder)
    words = re.findall(r"[a-z0-9]+", name)
    values = {
        "@NAME@": name,
        "@TITLE@": " ".join(map(str.capitalize, words)),
        "@PROJECT@": "-".join(["turnpost", *words]),
        "@PACKAGE@": "_".join(["turnpost", *words]),
        "@KIT@": str(catalog.KIT_VERSION),
    }
    try:
        folder.mkdir()
        for file in FILES:
            content = (files(__name__) / "files" / f"{file}.txt").read_text("utf-8")
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_text(re.sub(r"@[A-Z]+@", lambda mark: values[mark[0]], content), "utf-8")
    except OSError as error:
        raise Refusal(f"Cannot write {error.filename}: {error.strerror}.") from None
    return (
        f"Wrote a small game into {folder}. Its rules are in {folder / FILES[0]}. Next:\n"
        f"  turnpost ruleset check {folder}\n"
        f"  TURNPOST_RULESETS={folder} turnpost simulate {name}\n"
        f"  TURNPOST_RULESETS={folder} turnpost play --db try.db    then: ann: /game new ruleset:{name}"
    )


def _check_name(name: str, folder: Path) -> None:
    if not NAME.fullmatch(name):
        raise Refusal(f"{quote(name)} cannot be a slash command. Give a name of {NAME_RULE}, such as heist.")
    if folder.exists() or folder.is_symlink():
        raise Refusal(f"{folder} exists already, and was left as it is. Choose another name, or move it.")
    plugins.install_all(settings.rulesets_folder())
    if reason := admission.why_taken(name):
        raise Refusal(f"That name is taken: {reason}. Choose another.")
