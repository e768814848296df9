"""Checks the dice of an exported game against its keys."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from bot.commands.player.export import FORMAT
from rules.engine import Refusal
from rules.engine.decoding import decode_text
from rules.engine.dice import face_of, key_hash


class _Die(Struct):
    face: int
    source: Literal["key", "gm", "override"]
    key: str
    counter: int
    was: int


class _Roll(Struct):
    id: int
    sides: Annotated[int, Meta(ge=1, le=10**9)]
    faces: list[int]
    dice: list[_Die]


class _Key(Struct):
    name: str
    hash: str
    key: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")] | None


class _Override(Struct):
    roll: int
    text: str
    after: list[int] = []


class _Entry(Struct):
    dice_set: int


class _Export(Struct):
    format: int
    over: bool
    keys: list[_Key]
    rolls: list[_Roll]
    abandoned_rolls: list[_Roll]
    overrides: list[_Override]
    log: list[_Entry]


@dataclass
class Verdict:
    recomputed: int = 0
    sealed: int = 0
    set_by_gm: int = 0
    hashes: dict[str, str] = field(default_factory=dict)
    overrides: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def _read(data: bytes) -> _Export:
    try:
        export = msgspec.json.decode(decode_text(data), type=_Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That is not a game exported with /game export format:json. {error}.") from None
    if export.format > FORMAT:
        raise Refusal("That export comes from a newer release. Upgrade Turnpost to check it.")
    return export


def verify(data: bytes) -> Verdict:
    export = _read(data)
    verdict = Verdict(hashes={key.name: key.hash for key in export.keys})
    verdict.overrides = [override.text for override in export.overrides]
    keys = {key.name: bytes.fromhex(key.key) for key in export.keys if key.key}
    verdict.failures += [
        f"Key {name} does not match its hash."
        for name, key in keys.items()
        if key_hash(key) != verdict.hashes[name]
    ]
    users: dict[tuple[str, int], tuple[int, int]] = {}
    set_by_gm = set()
    for roll in (*export.rolls, *export.abandoned_rolls):
        if roll.faces != [die.face for die in roll.dice]:
            verdict.failures.append(
                f"Roll #{roll.id} shows {roll.faces}, but its dice were {[d.face for d in roll.dice]}."
            )
        for index, die in enumerate(roll.dice):
            if not die.key:
                set_by_gm.add((roll.id, index))
            elif users.setdefault((die.key, die.counter), (roll.id, index)) != (roll.id, index):
                verdict.failures.append(f"Roll #{roll.id} uses a die that was already used.")
            if problem := _check_die(export, keys, roll, index):
                verdict.failures.append(f"Roll #{roll.id}, die {index + 1}: {problem}.")
    verdict.recomputed = sum(name in keys for name, _ in users)
    verdict.sealed, verdict.set_by_gm = len(users) - verdict.recomputed, len(set_by_gm)
    if verdict.set_by_gm > sum(entry.dice_set for entry in export.log):
        verdict.failures.append(
            f"{verdict.set_by_gm} dice are marked as set by the GM, which is more than were announced."
        )
    return verdict


def _check_die(export: _Export, keys: dict[str, bytes], roll: _Roll, index: int) -> str | None:
    die = roll.dice[index]
    if die.source == "override" and not any(
        override.roll == roll.id and override.after[index : index + 1] == [die.face]
        for override in export.overrides
    ):
        return f"it shows {die.face}, and no override set that"
    if not die.key:
        return "it names no key" if die.source == "key" else None
    if die.key not in keys:
        listed = any(key.name == die.key for key in export.keys)
        return None if listed and not export.over else f"its key, {die.key}, is missing"
    rolled, claimed = (
        face_of(keys[die.key], die.counter, roll.sides),
        die.was if die.source == "override" else die.face,
    )
    return None if rolled == claimed else f"it is recorded as {claimed}, but its key rolls {rolled}"
