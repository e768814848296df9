"""Hands out one move's dice and shuffles: fresh, set by the GM, or kept from a move being replayed."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from rules.engine.budget import Budget
from rules.engine.dice import Die, Roll, Stream, derive_key, face_of
from rules.engine.text import Piece, as_text


class FreshChance(Exception):
    """A preview reached a die or card that nobody has seen yet."""


class Forced(Struct, array_like=True):
    face: int
    seat: str = ""


class Draw(Struct, array_like=True):
    """A shuffle or pick (with its dice key and counter), or a card or secret that came to light."""

    key: str  # What a replay knows it by. It is never shown.
    dice_key: str = ""
    counter: int = 0


class Counters(Struct, forbid_unknown_fields=True):
    """What never rewinds. `master` is never shown; each key is derived from it by name."""

    master: str
    public: int = 1
    secret: int = 1
    used: dict[str, int] = field(default_factory=dict)
    rolls: int = 0
    questions: int = 0
    forced: list[Forced] = field(default_factory=list)

    def key_name(self, *, secret: bool) -> str:
        return f"secret-{self.secret}" if secret else f"public-{self.public}"

    def key(self, name: str) -> bytes:
        return derive_key(self.master, name)

    def spend(self, *, secret: bool) -> tuple[str, int]:
        name = self.key_name(secret=secret)
        self.used[name] = self.used.get(name, 0) + 1
        return name, self.used[name]


class Chance:
    def __init__(
        self,
        counters: Counters,
        old_rolls: Sequence[Roll] = (),
        old_draws: Sequence[Draw] = (),
        *,
        preview: bool = False,
        budget: Budget | None = None,
    ) -> None:
        """Give every `Chance` of one command the same `budget`."""
        self.counters = counters
        self.budget = budget or Budget()
        self.audience: tuple[str, ...] | None = None  # Of a roll that names none, as in a private room.
        self.numbered = True  # Otherwise each roll is number 0, which no post shows.
        self.rolls: list[Roll] = []
        self.draws: list[Draw] = []
        self._old_rolls = list(old_rolls)
        self._old_draws = list(old_draws)
        self._old_dice: dict[int, list[Die]] = {}
        self._preview = preview
        self._keys: dict[str, bytes] = {}

    def roll(
        self,
        key: str,
        label: Piece,
        count: int,
        sides: int = 6,
        *,
        by: str = "",
        subject: str = "",
        names: Sequence[str] = (),
        audience: Sequence[str] | None = None,
    ) -> Roll:
        seen_by = self.audience if audience is None else tuple(audience)
        roll = Roll(0, as_text(label), sides, [], subject, by, tuple(names), seen_by, key=str(key))
        if count <= 0:
            return roll
        old = next((old for old in self._old_rolls if _same_roll(old, roll)), None)
        if old:
            self._old_rolls.remove(old)
            roll.number, roll.bonus = old.number, old.bonus
            self._old_dice[roll.number] = [replace(die) for die in old.dice]
        elif self.numbered:
            self.counters.rolls += 1
            roll.number = self.counters.rolls
        self.rolls.append(roll)
        self.extend(roll, count)
        return roll

    def extend(self, roll: Roll, count: int = 1) -> list[int]:
        """Adds dice to a roll under its own number, as when one explodes."""
        kept = self._old_dice.get(roll.number, [])
        dice = [kept.pop(0) if kept else self._fresh_die(roll) for _ in range(count)]
        roll.dice += dice
        return [die.face for die in dice]

    def stream(self, key: str) -> Stream:
        draw = self._recall(key) or Draw(key, *self.counters.spend(secret=True))
        self.draws.append(draw)
        return Stream(self.counters.key(draw.dice_key), draw.counter)

    def reveal(self, key: str) -> None:
        self.draws.append(self._recall(key) or Draw(key))

    def _recall(self, key: str) -> Draw | None:
        old = next((draw for draw in self._old_draws if draw.key == key), None)
        if old:
            self._old_draws.remove(old)
        elif self._preview:
            raise FreshChance
        return old

    def _fresh_die(self, roll: Roll) -> Die:
        if self._preview:
            raise FreshChance
        queue = self.counters.forced
        forced = next((forced for forced in queue if forced.seat in ("", roll.by)), None) if queue else None
        if forced and forced.face <= roll.sides:
            queue.remove(forced)
            return Die(forced.face, "gm")
        name, counter = self.counters.spend(secret=roll.audience is not None)
        if name not in self._keys:
            self._keys[name] = self.counters.key(name)
        return Die(face_of(self._keys[name], counter, roll.sides), "key", name, counter)


def _same_roll(old: Roll, new: Roll) -> bool:
    return (old.key, old.sides, old.subject, old.by) == (new.key, new.sides, new.subject, new.by)
