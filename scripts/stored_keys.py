"""Adds new keys to docs/stored-keys.md, and never drops one: scripts/dev scripts.stored_keys"""

import ast
import importlib
import json
import re
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_origin

from msgspec import NODEFAULT
from msgspec import inspect as types

from bot.commands import dispatch, taps
from bot.commands.lobby import taps as lobby_taps
from bot.documents.tokens import Token
from bot.frontends.discord.errors import ADVICE
from bot.frontends.discord.frontend import NAME as DISCORD
from bot.frontends.typed import LOCAL
from bot.store import addresses, forum, packs, records
from bot.store.file import database
from bot.store.posts import outbox
from rules import catalog
from rules.dice import notation
from rules.engine import GM, AnyRuleset, Option, Order, Step, Text, UserText
from rules.engine.chance import Counters
from rules.engine.model.events import CommonTopic
from rules.engine.model.position import AnyPosition
from rules.engine.names import as_options

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "stored-keys.md"
MARKER = "<!-- The lists: scripts/dev scripts.stored_keys adds to them. -->\n"
SHARED: Mapping[type, str] = {Text: "text", Order: "order"}  # Found at many paths, and listed once.

Listing = Iterator[tuple[str, str]]  # A path or group, and one key of it.


class Key(NamedTuple):
    section: str
    path: str
    key: str

    def __str__(self) -> str:
        return f"{self.section}, `{self.path}`: `{self.key}`"


# What types store


def shape(path: str, annotation: Any) -> Listing:
    """Every field, tag and fixed value at or under `path`."""
    found: list[tuple[str, str]] = []
    _describe(types.type_info(annotation), path, found, {})
    yield from found


def _describe(kind: types.Type, path: str, found: list[tuple[str, str]], above: Mapping[type, str]) -> str:
    """The type as a field shows it. Whatever lies inside it goes to `found`, under paths of its own."""
    match kind:
        case types.Metadata():
            return _describe(kind.type, path, found, above)
        case types.UnionType():
            return " or ".join(sorted({_describe(each, path, found, above) for each in kind.types}))
        case types.CollectionType():
            return f"[{_describe(kind.item_type, f'{path}[]', found, above)}]"
        case types.TupleType():
            items = (_describe(each, f"{path}.{at}", found, above) for at, each in enumerate(kind.item_types))
            return f"({', '.join(items)})"
        case types.DictType():
            key = _describe(kind.key_type, f"{path} keys", found, above)
            return f"{{{key}: {_describe(kind.value_type, f'{path}{{}}', found, above)}}}"
        case types.LiteralType() | types.EnumType():
            values = kind.values if isinstance(kind, types.LiteralType) else [each.value for each in kind.cls]
            found += [(path, json.dumps(value, ensure_ascii=False)) for value in values]
            return "choice"
        case types.StructType() | types.DataclassType() | types.TypedDictType() | types.NamedTupleType():
            return _describe_record(kind, path, found, above)
    return _plain_type(kind)


def _plain_type(kind: types.Type) -> str:
    if isinstance(kind, types.CustomType) and kind.cls is UserText:
        return "words"
    bounds = ("ge", "gt", "le", "lt", "multiple_of", "min_length", "max_length", "pattern")
    limits = [f"{bound} {limit}" for bound in bounds if (limit := getattr(kind, bound, None)) is not None]
    name = type(kind).__name__.removesuffix("Type").lower()
    return " ".join(["null" if name == "none" else name, *limits])


def _describe_record(kind: Any, path: str, found: list[tuple[str, str]], above: Mapping[type, str]) -> str:
    if SHARED.get(kind.cls, path) != path:
        return SHARED[kind.cls]
    if kind.cls in above:
        return f"as {above[kind.cls]}"
    by_position = getattr(kind, "array_like", isinstance(kind, types.NamedTupleType))
    if (tag := getattr(kind, "tag", None)) is not None:
        found += [(path, f"tag in {0 if by_position else kind.tag_field}"), (path, f"({tag})")]
        path += f"({tag})"
    cls = get_origin(kind.cls) or kind.cls
    omits_defaults = isinstance(kind, types.StructType) and cls.__struct_config__.omit_defaults
    for at, field in enumerate(kind.fields, tag is not None):
        inner = f"{path}.{at if by_position else field.encode_name}"
        described = _describe(field.type, inner, found, {**above, kind.cls: path})
        # A position keeps its name too, or two of one type could change places unseen.
        name = f"{at} {field.encode_name}" if by_position else field.encode_name
        # Such a default is never written, so a new one would change what old games mean.
        matters = omits_defaults and field.default is not NODEFAULT and field.default
        default = f" = {json.dumps(field.default)}" if matters else ""
        found.append((path, f"{name}{'' if field.required else '?'}: {described}{default}"))
    return "array" if by_position else "object"


# What is stored as a bare string


def _group(path: str, keys: Iterable[Option | str]) -> Listing:
    return ((path, str(option.value)) for option in as_options(keys))


def _written_in(folders: Iterable[str], *uses: str) -> Iterator[str]:
    """The fixed strings in calls like `use("key")` or `use(key=1)`, and in `use["key"]` or `use == "key"`."""
    for file in (file for folder in folders for file in sorted((ROOT / folder).rglob("*.py"))):
        source = file.read_text("utf-8")
        if not re.search(rf"\b({'|'.join(uses)})(\(|\[| ==)", source):
            continue
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Call(used, [], named) if _last_name(used) in uses:
                    yield from (each.arg for each in named if each.arg)
                case (
                    ast.Call(used, [given, *_]) | ast.Subscript(used, given) | ast.Compare(used, _, [given])
                ) if _last_name(used) in uses:
                    yield from _fixed_string(given, module)


def _last_name(node: ast.expr) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")


def _fixed_string(node: ast.expr, module: str) -> Iterator[str]:
    match node:
        case ast.Constant(str(value)):
            yield value
        case ast.JoinedStr(parts):
            yield "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
        case ast.Name(name) if name.isupper():
            if isinstance(constant := getattr(importlib.import_module(module), name), str):
                yield str(constant)


def _constants(ruleset: AnyRuleset) -> Iterator[str]:
    """The strings that a game's `keys.py` and `state.py` hold, besides the keys that it declares."""
    declared = {*ruleset.roll_keys, *ruleset.draw_keys, *ruleset.event_topics}
    package = type(ruleset).__module__.rpartition(".")[0]
    for module in filter(None, (sys.modules.get(f"{package}.{name}") for name in ("keys", "state"))):
        for name, value in vars(module).items():
            if isinstance(value, type) and issubclass(value, StrEnum) and not declared.issuperset(value):
                yield from value
            elif name.isupper() and not name.startswith("_") and value != GM:
                yield from (v for v in (value if type(value) is tuple else [value]) if isinstance(v, str))


def _content_names(ruleset: AnyRuleset) -> Mapping[str, Iterable[str]]:
    """The names by which states and packs point into content. No type shows these."""
    content = ruleset.builtin_content()

    def part(name: str) -> Any:
        return importlib.import_module(f"{type(ruleset).__module__.rpartition('.')[0]}.{name}")

    match ruleset.name:
        case "mafia":
            return {"roles": part("content").ROLES, "abilities": part("rules.abilities").ABILITIES}
        case "anima":
            glossary, scenes = part("content.charts").GLOSSARY, part("rules.scenes")
            return {
                "heroes": part("content.charts").ready_made(),
                "difficulties": part("content.charts").DIFFICULTIES,
                **{name: getattr(content, name) for name in ("factions", "areas", "powers")},
                **{name: getattr(glossary, name) for name in ("passions", "conditions", "vulnerabilities")},
                "power effects": part("content.model").EFFECTS,
                "benefits": (scenes.HEAL, scenes.REFILL, *scenes.MARKS),
                "goal effects": part("rules.combat.goals").EFFECTS,
            }
        case "buffy":
            board, cards = part("content.board"), part("content.cards")
            return {
                "characters": part("content.characters").PROFILES,
                "decks": cards.DECKS,
                "cards": cards.CARDS,
                "areas": board.AREAS,
                "first and last cell": (board.CELLS[0], board.CELLS[-1]),
                "phases": [phase for scenario in content.values() for phase in scenario.phases],
                "marks": _written_in(["rules/games/buffy"], "mark"),
                "notes and tallies": _written_in(["rules/games/buffy"], "note", "notes", "tallies"),
            }
        case "dungeon":
            printed, cards = part("content.printed"), part("content.cards")
            return {
                "heroes": printed.CAST,
                "schticks": printed.SCHTICKS,
                "tricks": printed.TRICKS,
                "abilities": printed.RULES.abilities,
                "card effects": [*cards.LOOT_EFFECTS, *cards.TRAP_EFFECTS, *cards.ROOM_EFFECTS],
                **{name: getattr(content, name) for name in ("monsters", "loot", "traps", "rooms")},
            }
        case "scoobies":
            tables = ("characters", "places", "species", "evil", "gear", "abilities", "weapon_classes")
            return {
                **{name.replace("_", " "): getattr(content, name) for name in tables},
                "qualities": [name for kind in content.species.values() for name in kind.qualities],
                "stats": [name for kind in content.species.values() for name in kind.stats],
                "skills": part("content.model").SKILLS,
                "ties": part("settings").TIES,
            }
    return {}


# The sections of the page


def ruleset_keys(ruleset: AnyRuleset) -> Listing:
    yield "ruleset", ruleset.name
    yield from shape("state", ruleset.state_type)
    for step in ruleset.steps:
        yield from shape("agenda[]" if issubclass(step, Step) else "questions[].ask", step)
    if ruleset.content_type:
        yield from shape("pack", ruleset.content_type)
    yield from _group("actions", (action.name for action in ruleset.actions))
    yield from _group("parameters", (f"{a.name}.{param.name}" for a in ruleset.actions for param in a.params))
    yield from _group("scenarios", ruleset.scenarios)
    for option in ruleset.options:
        yield from _group(f"option {option.name}", [f"{option.values[0]} (default)", *option.values[1:]])
    names = [key for path, keys in _content_names(ruleset).items() for key in _group(path, list(keys))]
    yield from _group("presets", (kind.name for kind in ruleset.preset_kinds))
    known = {name for _, name in names}
    for kind in ruleset.preset_kinds:
        fixed = () if callable(kind.options) else as_options(kind.options)
        yield from _group(f"preset {kind.name}", (each for each in fixed if each.value not in known))
    yield from _group("roll keys", ruleset.roll_keys)
    yield from _group("draw keys", ruleset.draw_keys)
    yield from _group("event topics", ruleset.event_topics)
    yield from names
    yield from _group("other strings", (each for each in _constants(ruleset) if each not in known))


def engine_keys() -> Listing:
    yield from shape("position", AnyPosition)
    for kind, name in SHARED.items():
        yield from shape(name, kind)
    folders = ["bot", "rules/engine", "rules/kit", "rules/dice"]
    yield "roll keys", notation.FREE_ROLL
    yield from _group("draw keys", _written_in(folders, "stream", "reveal", "Draw"))
    yield from _group("event topics", CommonTopic)
    yield from _group("dice keys", (Counters("").key_name(secret=secret) for secret in (False, True)))
    yield "seats", GM


def bot_keys() -> Listing:
    yield from shape("desk", records.GameMeta)
    yield from shape("entry", records.Entry)
    yield from shape("post", records.Post)
    yield from shape("settings", records.Preferences)
    yield from shape("status_block", outbox.StatusBlock)
    yield from shape("forum progress", forum.Progress)
    yield from _group("desk.told[]", ADVICE)
    yield from shape("address roles", addresses.Role)
    yield from _group("address prefixes", (f"{name}:" for name in (DISCORD, LOCAL)))
    yield "queue prefix", outbox.DIRECT
    yield "pack prefix", packs.READ_ALREADY
    yield "button layout", str(Token("verb", 1, 2, "detail"))
    yield from _group(
        "button verbs", [*taps.HANDLERS, *lobby_taps.VERBS, *_written_in(["bot/commands"], "verb")]
    )
    yield from _group("button commands", dispatch.BUTTON_COMMANDS)


def database_keys() -> Listing:
    with closing(sqlite3.connect(":memory:")) as db:
        for script in database.migration_scripts():
            db.executescript(script)
        yield from db.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        )
        yield from db.execute("SELECT 'rows of meta', name FROM meta")
    yield from _group("rows of meta", _written_in(["bot"], "set_meta"))


def in_section(section: str, listing: Listing) -> list[Key]:
    return [Key(section, path, key) for path, key in dict.fromkeys(listing)]


@cache
def in_code() -> list[Key]:
    sections = {"Database": database_keys(), "Bot": bot_keys(), "Engine": engine_keys()}
    sections |= {f"Ruleset {name}": ruleset_keys(catalog.ruleset(name)) for name in catalog.names()}
    return [key for section, listing in sections.items() for key in in_section(section, listing)]


# The page


def read(page: str) -> list[Key]:
    keys, section = [], ""
    for line in page.partition(MARKER)[2].splitlines():
        if line.startswith("## "):
            section = line[3:]
        elif line.startswith("- "):
            paths, listed = (re.findall("`([^`]*)`", half) for half in line.split(" → ", 1))
            keys += [Key(section, path, key) for path in paths for key in listed]
    return keys


def render(page: str, keys: Iterable[Key]) -> str:
    """Paths that hold the same keys share a line, and what lies under a path follows it."""
    sections: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for section, path, key in keys:
        sections[section][path][key] = None
    lines = [page.partition(MARKER)[0] + MARKER]
    for section, by_path in sections.items():
        roots = list(dict.fromkeys(map(_root, by_path)))
        alike = defaultdict(list)
        for path in sorted(by_path, key=lambda path: (roots.index(_root(path)), path)):
            alike[", ".join(f"`{key}`" for key in by_path[path])].append(f"`{path}`")
        lines += [f"## {section}\n", *(f"- {', '.join(paths)} → {held}" for held, paths in alike.items()), ""]
    return "\n".join(lines)


def _root(path: str) -> str:
    return re.split(r"[.\[({]", path)[0]


def without_default(listed: list[Key], now: list[Key]) -> list[Key]:
    """New fields that games which are already stored lack, and cannot do without."""
    old = set(listed)
    paths = {(key.section, key.path + tag) for key in listed for tag in ("", key.key)}
    required = (key for key in now if key not in old and re.match(r"(\d+ )?[\w-]+: ", key.key))
    return [key for key in required if (key.section, key.path) in paths]


def problems(listed: list[Key], now: list[Key]) -> list[str]:
    old, current, required = set(listed), set(now), without_default(listed, now)
    gone = (
        "is stored, and the code no longer has it. Put it back; a renamed field keeps its key with "
        "field(name=...). For a deliberate change, see “When the test fails” in docs/stored-keys.md."
    )
    needs_default = "is new, and games stored without it would not load. Give it a default."
    unlisted = "is not listed. Run scripts/dev scripts.stored_keys"
    return [
        *(f"{key} {gone}" for key in listed if key not in current),
        *(f"{key} {needs_default if key in required else unlisted}" for key in now if key not in old),
    ]


def updated(page: str, now: list[Key]) -> str:
    listed = read(page)
    held_back = without_default(listed, now)
    return render(page, [*listed, *(key for key in now if key not in held_back)])


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text("utf-8"), in_code()), encoding="utf-8")
    sys.exit("\n".join(problems(read(PAGE.read_text("utf-8")), in_code())) or None)
