"""Rolls one group of dice, and applies its modifiers from left to right."""

from dataclasses import dataclass

from msgspec import Struct

from rules.dice.syntax import Dice, Modifier
from rules.engine.chance import Chance
from rules.engine.dice import Roll
from rules.engine.text import Piece

FATE_FACES = ("-", "0", "+")


class Face(Struct, eq=False, gc=False):
    shown: str
    natural: int
    value: int
    dropped: bool = False
    exploded: bool = False
    score: int = 0


@dataclass
class Roller:
    """Where one line's dice come from, and whose they are."""

    chance: Chance
    key: str
    by: str
    subject: str
    audience: tuple[str, ...] | None
    spare: int  # The dice that are left for rerolls and explosions.
    ran_out: bool = False

    def take_spare(self) -> bool:
        self.ran_out = not self.spare
        self.spare = max(0, self.spare - 1)
        return not self.ran_out


class Pool:
    def __init__(self, dice: Dice, label: Piece, roller: Roller) -> None:
        self.dice, self._roller = dice, roller
        self.roll: Roll = roller.chance.roll(
            roller.key,
            label,
            dice.count,
            dice.sides,
            by=roller.by,
            subject=roller.subject,
            names=FATE_FACES if dice.fate else (),
            audience=roller.audience,
        )
        self.roll.free = True
        self.faces = list(map(self._face, self.roll.faces))
        for modifier in dice.modifiers:
            self._apply(modifier)

    @property
    def kept(self) -> list[Face]:
        return [face for face in self.faces if not face.dropped]

    @property
    def total(self) -> int:
        counting = self.dice.counts_successes
        return sum(face.score if counting else face.value for face in self.kept)

    def _face(self, face: int) -> Face:
        worth = self.dice.worth(face)
        return Face(FATE_FACES[face - 1] if self.dice.fate else str(face), worth, worth)

    def _another(self) -> Face:
        self.faces.append(self._face(self._roller.chance.extend(self.roll)[0]))
        return self.faces[-1]

    def _apply(self, modifier: Modifier) -> None:
        verb = modifier.verb
        if verb.startswith(("keep", "drop")):
            ranked = sorted(self.kept, key=lambda face: face.value, reverse=verb.endswith("highest"))
            for face in ranked[modifier.number :] if verb.startswith("keep") else ranked[: modifier.number]:
                face.dropped = True
            return
        for face in self.kept:
            if verb.startswith("reroll"):
                self._reroll(face, modifier)
            elif verb in ("explode", "compound"):
                self._explode(face, modifier)
            elif verb in ("at least", "at most"):
                face.value = (max if verb == "at least" else min)(face.value, modifier.number)
            elif modifier.fits(face.value):
                face.score += 1 if verb == "succeed" else -1

    def _reroll(self, face: Face, modifier: Modifier) -> None:
        while modifier.fits(face.natural) and self._roller.take_spare():
            face.dropped = True
            face = self._another()
            if modifier.verb == "reroll once":
                return

    def _explode(self, first: Face, modifier: Modifier) -> None:
        face = first
        while modifier.fits(face.natural) and not face.exploded and self._roller.take_spare():
            face.exploded = True
            face = self._another()
            if modifier.verb == "compound":
                self.faces.pop()
                first.shown += f"+{face.shown}"
                first.value += face.value
