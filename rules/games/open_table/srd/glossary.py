"""What `/rules` says of conditions and spells. A monster's numbers are the GM's, so none is here."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from rules.games.open_table.combat.rulebooks import fifth_edition, pathfinder
from rules.games.open_table.combat.rulebooks.model import (
    AC,
    ADVANTAGE,
    ATTACK,
    DC,
    DISADVANTAGE,
    FAR,
    NEAR,
    ConditionRule,
)
from rules.games.open_table.rules import systems
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.srd import spells
from rules.kit import Topic, load_toml, series, signed, text

CREDIT = "From the SRD 5.1 by Wizards of the Coast (CC BY 4.0), changed. Turnpost is unofficial."
TOPICS = (
    Topic(
        "Bestiary",
        [
            text("`/table npc add name:Goblin x4 from:goblin` draws on the 334 monsters of D&D's SRD."),
            text(
                "The name is yours to choose, and players see nothing else. `sheet:Hp 12, AC 16` changes it."
            ),
            CREDIT,
        ],
        ("monsters", "srd"),
    ),
    Topic(
        "Spells",
        [
            text("`/table spell add Fire Bolt, Shield` puts D&D spells on your sheet, for `/table use`."),
            text(
                "They take your `Spell DC`, `Spell Attack`, `Spell Mod` and `Level`, and cost `Slots 1` and so on."
            ),
            text("Add them again when those change. `/rules Fireball` shows one."),
            CREDIT,
        ],
    ),
)


class Condition(Struct, forbid_unknown_fields=True):
    means: str
    also: str = ""  # What the bot does by itself, besides its rule in a fight.
    aliases: tuple[str, ...] = ()


@cache
def conditions() -> dict[str, dict[str, Condition]]:
    """By system, then by name."""
    return load_toml("rules.games.open_table.srd", "data/conditions.toml", dict[str, dict[str, Condition]])


def _applied(rule: ConditionRule) -> Iterator[str]:
    sides = {
        ATTACK: "on your attacks",
        NEAR: "to attacks on you from 5 ft",
        FAR: "to attacks on you from afar",
    }
    edges = dict(rule.edges)
    if NEAR in edges and edges.get(FAR) == edges[NEAR]:
        del edges[FAR]
        sides[NEAR] = "to attacks on you"
    for edge, word in ((DISADVANTAGE, "disadvantage"), (ADVANTAGE, "advantage")):
        saves = [on for on in edges if edges[on] == edge and on not in sides]
        places = [sides[on] for on in edges if edges[on] == edge and on in sides]
        places += ["on your saves" if saves[2:] else f"on {series(saves)} saves"] if saves else []
        if places:
            yield f"{word} {series(places)}" + (
                f" from level {rule.from_value}" if rule.from_value > 1 else ""
            )
    for shift in rule.shifts:
        what = series({ATTACK: "attacks", AC: "AC", DC: "your DCs"}.get(to, to) for to in shift.to)
        yield f"its value off {what}" if shift.per_value else f"{signed(shift.amount)} to {what}"
    yield from [f"failed {series(rule.fails)} saves"] if rule.fails else []
    yield from ["critical hits from 5 ft"] if rule.critical_from_near else []
    yield from ["half damage"] if rule.resists_all else []
    yield from ["no actions"] if rule.stops_actions else []


def _condition(name: str, condition: Condition, system: str) -> Topic:
    book = pathfinder.RULEBOOK if system == systems.PATHFINDER else fifth_edition.RULEBOOK
    rule = book.conditions.get(" ".join(condition_names.words(name)), ConditionRule())
    applied = "; ".join(filter(None, (*_applied(rule), condition.also)))
    if system == systems.NONE:
        lines = [text("In D&D 5e: {}", condition.means), text("With no `system` set, the GM applies it.")]
    elif applied:
        lines = [text("{}", condition.means), text("**The bot applies** {}. Any more is the GM's.", applied)]
    else:
        lines = [text("{}", condition.means), text("The bot only keeps it on the sheet. The GM applies it.")]
    return Topic(name, lines, condition.aliases)


def _readable(line: str) -> str:
    line = re.sub(r"DC @\{Spell DC\} (\w+ save)", r"\1 against your Spell DC", line)
    return re.sub(r"@\{(.*?)\}", r"\1", line.replace("+@{Spell Attack} to hit", "A spell attack"))


def _spell(name: str) -> Topic:
    level = spells.level_of(name)
    named = {"": name, "Later, at no cost: ": name + spells.AGAIN}
    lines = [lead + _readable(spells.lines()[each]) for lead, each in named.items() if each in spells.lines()]
    kind = f"A D&D spell of level {level}." if level else "A D&D cantrip. It grows at levels 5, 11 and 17."
    return Topic(name, [kind, *lines, text("`/table spell add {}` puts it on your sheet.", name)])


@cache
def topics(system: str) -> list[Topic]:
    is_pathfinder = system == systems.PATHFINDER
    listed = conditions()[system if is_pathfinder else systems.FIFTH_EDITION]
    made = [_condition(name, condition, system) for name, condition in listed.items()]
    return made if is_pathfinder else [*made, *map(_spell, spells.names())]
