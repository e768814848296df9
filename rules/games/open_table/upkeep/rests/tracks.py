"""Which rest refills a track, going by its unit or else its name."""

import re
from functools import lru_cache
from typing import Literal

from rules.games.open_table.rules.sheet import field_names, fields, hit_points
from rules.games.open_table.state import Character, Field

Refill = Literal["turn", "short", "long", "never"]

_BY_UNIT: list[tuple[re.Pattern[str], Refill]] = [
    (re.compile(r"\b(?:no|not by|never by) rest\b"), "never"),
    (re.compile(r"(?:\bper |/ ?)(?:round|turn)\b"), "turn"),
    (re.compile(r"\bshort(?: or long)? rest\b|\bsr\b|\bper (?:encounter|hour|10 minutes)\b"), "short"),
    (re.compile(r"\blong rest\b|\blr\b|\bper day\b|\bdaily\b|\bdawn\b"), "long"),
]
_SHORT = re.compile(
    r"(?:pact|warlock)\b.*|(?:ki|focus|second wind|action surge|channel divinity|wild ?shape|superiority)"
    r"(?: (?:uses|points?|pool|dice))?"
)
_USED_UP = re.compile(r"\b(?:charge|potion|scroll|elixir|kit|ration|torch)(?:e?s)?\b")
_NOT_RESTORED = re.compile(
    r"\b(?:exhaust\w*|fatigue|stress|strain|trauma|corruption|madness|sanity|doom(?:ed)?|dying|wound(?:s|ed)"
    r"|death|success(?:es)?|failures?|temp(?:orary)?|thp|xp|exp|experience|level|progress|clock|hero points?"
    r"|ammo|ammunition|arrows?|bolts?|bullets?|darts?|javelins?|daggers?|needles?|quiver|shots?"
    r"|food|water(?:skin)?|oil|suppl(?:y|ies)|encumbrance|load|bulk|weight|carry\w*|capacity|inventory"
    r"|attune\w*|shield|durability)\b|^(?:heroic )?inspiration$"
)


@lru_cache(maxsize=1024)
def _refill(name: str, unit: str) -> Refill:
    name = " ".join(re.findall(r"[^\W_]+|/", name.casefold()))
    for pattern, refill in _BY_UNIT:
        if pattern.search(f"{name} {unit.casefold()}"):
            return refill
    if _SHORT.fullmatch(name):
        return "short"
    if _USED_UP.search(f"{name} {unit.casefold()}") or field_names.is_ability(name):
        return "never"
    is_power = name.endswith(" uses") or re.search(r"^slots|\bspells?\b|\blevel \d|\d\w\w level", name)
    return "never" if _NOT_RESTORED.search(name) and not is_power else "long"


def refill_of(track: Field) -> Refill:
    return "never" if fields.coin_of(track) else _refill(str(track.name), " ".join(track.items))


def refill_for_turn(sheet: Character) -> None:
    """For such as `Legendary Actions: 3/3 per round`."""
    for track in sheet.fields:
        if track.most and track.items and (track.amount or 0) < track.most and refill_of(track) == "turn":
            hit_points.change(sheet, track, track.most)
