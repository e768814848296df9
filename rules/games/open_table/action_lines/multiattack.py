"""Reads what follows `Multiattack:`, and finds the actions that it names."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from rules.games.open_table.action_lines import words
from rules.games.open_table.action_lines.details import MOST_TIMES
from rules.games.open_table.action_lines.model import SheetAction, Use
from rules.games.open_table.action_lines.words import COUNT
from rules.kit import typed

NAME = re.compile(r"(?:multi-?attack|full attack|extra attack|attack routine)\b", re.IGNORECASE)
_ANY = "any"
_LONGEST = 400
_OWN = r"(?:its|his|her|their|the|an?)"
_PARTS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<count>{COUNT})(?: (?:melee |ranged |weapon )*attacks?)?,? (?:with|using|to) (?:{_OWN} )?(?P<name>.+)",
        rf"(?P<count>{COUNT}) ?(?:[x×] )?(?:(?P<name>.+?) )??attacks?",
        rf"(?P<count>{COUNT}) (?:[x×] )?(?P<name>.+)",
    )
]


@lru_cache(maxsize=1024)
def read(value: str) -> SheetAction | None:
    """`Bite, Claw x2`, or "The troll makes three attacks: one with its bite and two with its claws."."""
    sentences = re.split(r"\. ", typed.tidy(typed.normalise(value)).rstrip("."))
    at = next((at for at, each in enumerate(sentences) if re.search(" makes? ", each)), 0)
    listed, *others = re.split(r",? (?=or (?:it|makes|two|three|uses) )", sentences.pop(at), maxsplit=1)
    others += [first[0] for first in re.finditer(r"\buses? .+?(?= and makes)", listed)]
    listed = re.sub(r"^.*? makes? (?:either )?(?:\w+ (?:\w+ )?attacks(?::| -|-) ?(?:either )?)?", "", listed)
    parts = typed.split_outside_brackets(listed, r",(?! using) (?:and )?| and | ?[+&] ?")
    uses = [_use(part.removeprefix("makes ")) for part in parts if part]
    if len(listed) > _LONGEST or not uses or not all(0 < use.times <= MOST_TIMES for use in uses):
        return None
    return SheetAction(uses=tuple(uses), remarks=(*others, *sentences))


def _use(part: str) -> Use:
    for form in _PARTS:
        if found := form.fullmatch(part):
            return Use(found["name"] or _ANY, words.count(found["count"]))
    name, count = typed.split_count(part)
    return Use(name, 1 if count is None else count)


def resolved(action: SheetAction, others: Mapping[str, SheetAction]) -> SheetAction | None:
    """Each part under the exact name of one of `others`. A part that is none of them is left to the GM."""
    uses, remarks = [], []
    for use in action.uses:
        first, *choices = [use.name] if use.name in others else use.name.split(" or ")
        if name := _named(first, others):
            uses.append(Use(name, use.times))
            remarks += [f"or {choice}" for choice in choices]
        else:
            remarks.append(use.name if use.times == 1 else f"{use.name} x{use.times}")
    return replace(action, uses=tuple(uses), remarks=(*remarks, *action.remarks)) if uses else None


def _stem(name: str) -> str:
    return re.sub(r"(?:ves|fs|e?s|e|f)$", "", typed.normalise(name).casefold().partition(" (")[0])


def _named(wanted: str, others: Mapping[str, SheetAction]) -> str | None:
    if wanted in others:
        return wanted
    if alike := [name for name in others if _stem(name) == _stem(wanted)]:
        return alike[0]
    if len(longer := [name for name in others if _stem(name).endswith(f" {_stem(wanted)}")]) == 1:
        return longer[0]  # "Stinger" for Tail Stinger.
    kind = wanted.casefold()
    attacks = (name for name, other in others.items() if other.to_hit)
    if kind in (_ANY, "weapon", "melee", "melee weapon"):
        return next(
            (name for name in attacks if "melee" not in kind or others[name].reach or not others[name].range),
            None,
        )
    return next((name for name in attacks if others[name].range), None) if kind == "ranged" else None
