"""`/rules`."""

from functools import cache

from rules.games.mafia.content import PACKAGE, PRESETS, ROLES, THEMES
from rules.games.mafia.rules import ending, role_list
from rules.kit import Topic, load_toml


def _role(key: str) -> Topic:
    role, theme, (name, *aliases) = ROLES[key], THEMES["mafia"], role_list.names_of(key)
    lines = [f"{role.icon} {theme.sides[role.side]}. {theme.say(role.does)}", theme.say(ending.goal_of(role))]
    lines += [
        f"With theme={n}: the {each.roles[key]}." for n, each in THEMES.items() if each.roles[key] != name
    ]
    return Topic(name, lines, [alias for alias in aliases if alias not in theme.sides.values()])


@cache
def topics() -> list[Topic]:
    pages = load_toml(PACKAGE, "data/topics.toml", dict[str, dict[str, list[str]]])
    written = [Topic(name, page["lines"], page.get("aliases", ())) for name, page in pages.items()]
    presets = [f"{players}: {roles}" for players, roles in PRESETS.items()]
    return [
        *written,
        *map(_role, ROLES),
        Topic("Presets", ["By head count. The rest are Townies.", *presets]),
    ]
