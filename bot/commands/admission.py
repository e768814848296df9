"""Whether a ruleset can join the others. All that every game's commands depend on is tried here, once."""

from collections.abc import Iterator
from typing import Any

from bot.commands import registry
from bot.commands.command_limits import LONGEST_HELP, NAME, NAME_RULE, past_limits, too_long
from bot.commands.lobby import table_options
from bot.documents.controls import MOST_IN_MENU
from bot.plugins.sources import Unfit
from rules import catalog
from rules.engine import Action, AnyRuleset, GameOption, Option, Preset, Ruleset, Story, Topic

MOST_RULESETS = MOST_IN_MENU  # The choices of `/game new`, and its menu. It keeps the commands under 100 too.
LONGEST_TITLE = 80
LONGEST_ICON = 16
_LISTS = {"actions": Action, "preset_kinds": Preset, "options": GameOption, "scenarios": Option}


def check_declarations(offered: Any) -> None:
    if isinstance(offered, type) and issubclass(offered, Ruleset):
        raise Unfit(f"its RULESET is a class; write RULESET = {offered.__name__}()")
    if not isinstance(offered, Ruleset):
        raise Unfit("its RULESET is not a rules.kit.Ruleset")
    if offered.needs_kit > catalog.KIT_VERSION:
        raise Unfit(
            f"it needs version {offered.needs_kit} of rules.kit, and this Turnpost has version "
            f"{catalog.KIT_VERSION}; upgrade Turnpost"
        )
    catalog.check_complete(offered)
    for find_problems in (_in_fields, _in_commands, _in_shared_views):
        if problems := list(dict.fromkeys(find_problems(offered))):
            raise Unfit("; ".join(problems[:5]))


def why_taken(name: str) -> str:
    if name in catalog.names():
        return f"another ruleset is named {name}"
    return f"/{name} is one of Turnpost's own commands" if name in registry.own_names() else ""


def check_room(name: str) -> None:
    if reason := why_taken(name):
        raise Unfit(reason)
    if len(catalog.names()) >= MOST_RULESETS:
        raise Unfit(f"Discord's menus hold {MOST_RULESETS} games, and that many are loaded already")


def _in_fields(ruleset: AnyRuleset) -> Iterator[str]:
    if not isinstance(ruleset.name, str) or not NAME.fullmatch(ruleset.name):
        yield f"its name, {ruleset.name!r}, must be {NAME_RULE}"
    yield from too_long("its title", ruleset.title, LONGEST_TITLE)
    yield from too_long("its blurb", ruleset.blurb, LONGEST_HELP)
    for field, kind in (_LISTS | {"how_to_play": str}).items():
        items = getattr(ruleset, field)
        if not isinstance(items, list | tuple) or not all(isinstance(item, kind) for item in items):
            yield f"its {field} must be a tuple or list of {kind.__name__}"
    if not 0 <= ruleset.min_players <= ruleset.max_players:
        yield f"it needs {ruleset.min_players} players, but seats only {ruleset.max_players}"


def _in_commands(ruleset: AnyRuleset) -> Iterator[str]:
    commands = registry.commands_of(ruleset)
    groups = {command.name.rpartition(" ")[0] for command in commands}
    helps = {group: registry.group_help(group) for group in sorted(groups)}
    yield from past_limits(commands, helps | {ruleset.name: registry.ruleset_help(ruleset)})
    yield from ("the action name “choose” is taken" for action in ruleset.actions if action.name == "choose")
    for option in ruleset.options:
        if not option.values or not all(isinstance(value, str) for value in (option.name, *option.values)):
            yield f"the option {option.name!r} needs a name and values, all of them text"
        if option.name in (*table_options.names(ruleset), "invite"):
            yield f"the option name “{option.name}” is taken by every table"


def _in_shared_views(ruleset: AnyRuleset) -> Iterator[str]:
    """`/game new`, and `/rules` where no game is on, ask every ruleset for these."""
    story = ruleset.story()
    if not isinstance(story, Story):
        yield "its story() must give a Story"
    else:
        yield from too_long("its story's icon", story.icon, LONGEST_ICON)
    topics = [*ruleset.topics(ruleset.builtin_content()), *ruleset.glossary(None)]
    for topic in topics:
        names = [topic.name, *topic.aliases] if isinstance(topic, Topic) else []
        if (
            not names
            or not all(isinstance(name, str) for name in names)
            or not isinstance(topic.lines, list | tuple)
        ):
            yield "its topics() and glossary() must give a list of Topic, each with a name and a list of lines"
    for option in ruleset.scenarios:
        yield from too_long("a scenario's value", option.value, LONGEST_HELP)
        yield from too_long(f"the label of {option.value}", option.name, LONGEST_HELP)
