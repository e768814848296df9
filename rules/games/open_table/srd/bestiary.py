"""The SRD's monsters, kept as text until one is wanted."""

import re
from functools import cache

from rules.games.open_table.rules.sheet import values
from rules.games.open_table.state import Field
from rules.kit import Option, UserText, data_bytes

# The form that is meant by a shapechanger's bare name.
_USUAL_FORM = re.compile(r"(\w+), (?:Hybrid|Vampire) Form")
# The first page of a menu.
_COMMON = (
    *("bandit", "bandit-captain", "bugbear", "commoner", "cultist", "dire-wolf", "ghoul", "giant-rat"),
    *("giant-spider", "gnoll", "goblin", "guard", "hobgoblin", "kobold", "mage", "ogre", "orc", "owlbear"),
    *("skeleton", "thug", "troll", "wolf", "zombie"),
)


@cache
def _blocks() -> dict[str, str]:
    """Each starts with its name, and has a field to a line."""
    _notice, *blocks = data_bytes("rules.games.open_table.srd", "data/monsters.txt").decode().split("\n\n")
    return {index: rest for index, _, rest in (block.removeprefix("# ").partition(": ") for block in blocks)}


def title_of(index: str) -> str:
    return _blocks()[index].partition("\n")[0]


def plain_name(title: str) -> str:
    """What the table calls it: Werewolf, in any form."""
    return re.split(r", | \(|/", title)[0]


@cache
def options() -> list[Option]:
    made = []
    for index, block in _blocks().items():
        title, rating = title_of(index), re.search(r"\nCR: (.*)", block)
        aliases = [found[1]] if (found := _USUAL_FORM.fullmatch(title)) else re.split(r" \(|/", title)
        aliases = [] if index == "giant-rat-diseased" else aliases
        made.append(Option(index, title, note=f"CR {rating[1]}" if rating else "", aliases=aliases))
    return sorted(made, key=lambda option: option.value not in _COMMON)


@cache
def _by_name() -> dict[str, Option]:
    return {name.casefold(): option for option in options() for name in (*option.aliases, option.name)}


def called(name: str) -> Option | None:
    """The monster of just this name, or its plural."""
    name = name.casefold()
    return _by_name().get(name) or _by_name().get(re.sub("ves$", "f", name).removesuffix("s"))


def fields_of(index: str) -> list[Field]:
    made = []
    for line in _blocks()[index].splitlines()[1:]:
        name, _, value = line.partition(": ")
        field = values.read_value(UserText.builtin(name), value)
        field.items = [UserText.builtin(item) for item in field.items]
        made.append(field)
    return made
