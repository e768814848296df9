"""The plug-ins of this process, and their templates."""

from dataclasses import dataclass
from pathlib import Path

from bot.plugins.homes import is_within
from bot.plugins.sources import Source
from rules.engine import AnyRuleset
from rules.engine.decoding import decode_text


@dataclass(frozen=True)
class Plugin:
    ruleset: AnyRuleset
    source: Source
    home: Path  # Its folder, or its single file.
    edition: str

    def template(self, name: str) -> Path | None:
        """Files that lie side by side share a `templates` folder, so each has its own within it."""
        folder = (self.home if self.home.is_dir() else self.home.parent) / "templates"
        places = [*([folder] if self.home.is_dir() else []), folder / self.ruleset.name]
        return next((place / name for place in places if (place / name).is_file()), None)


PLUGINS: dict[str, Plugin] = {}  # By their rulesets' names.


def owner_of(filename: str) -> Plugin | None:
    return next((plugin for plugin in PLUGINS.values() if is_within(filename, plugin.home)), None)


def template_source(name: str) -> tuple[str, str, None] | None:
    """For Jinja: the text and the file of `RULESET/sheet.j2` and the like."""
    owner, _, rest = name.partition("/")
    if not (plugin := PLUGINS.get(owner)):
        return None
    if rest == "sheet.j2" and plugin.ruleset.sheet_template:
        return plugin.ruleset.sheet_template, f"sheet_template of {owner}", None
    file = plugin.template(rest)
    return (decode_text(file.read_bytes()), str(file), None) if file else None
