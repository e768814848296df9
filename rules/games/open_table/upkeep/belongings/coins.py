"""Coins: `Gold: 31`, `Silver 4`, `Purse: 31 gp, 5 sp`, or `15 gp` among the gear."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.games.open_table.rules.sheet import hit_points, values
from rules.games.open_table.state import Character, Field
from rules.kit import Refusal, UserText

WORTH = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000}  # The same in both systems.
NAMES = {"cp": "Copper", "sp": "Silver", "ep": "Electrum", "gp": "Gold", "pp": "Platinum"}
_COIN = re.compile(r"(?:[cesgp]p|copper|electrum|silver|gold|platinum)s?(?: (?:pieces?|coins?))?\.?", re.I)
_HEAP = re.compile(r"(-?[0-9][0-9,]{0,14}) ?(\D+)")


def kind_of(words: str) -> str:
    """`sp` for "silver pieces". Empty for a silver dagger."""
    return values.coin_in(words) if _COIN.fullmatch(words) else ""


@dataclass
class Purse:
    """One kind of coin in one field: its number, or the item `at`."""

    field: Field
    coin: str
    amount: int
    at: int | None = None

    def set(self, sheet: Character, amount: int) -> None:
        self.amount = amount
        if self.at is None:
            hit_points.change(sheet, self.field, amount)
            self.field.most = self.field.most and max(self.field.most, amount)
        else:
            self.field.items[self.at] = UserText.builtin(f"{amount} {self.coin}")


def purses(held: Sequence[Field]) -> list[Purse]:
    found = []
    for field in held:
        if field.amount is not None and not field.signed:
            coin = kind_of("".join(field.items[:1])) or kind_of(field.name)
            found += [Purse(field, coin, field.amount)] if coin else []
        for at, item in enumerate(field.items):
            if item[:1].isdigit() and (heap := _HEAP.fullmatch(item)) and (coin := kind_of(heap[2])):
                found.append(Purse(field, coin, int(heap[1].replace(",", "")), at))
    return found


def payment(held: Sequence[Purse], coin: str, count: int, *, may_change: bool) -> dict[str, int]:
    """How many of each coin the payer gains or loses. Other coins are used only if these run short."""
    have = {kind: sum(max(0, p.amount) for p in held if p.coin == kind) for kind in WORTH}
    moved = {coin: -min(count, have[coin])}
    owed = (count + moved[coin]) * WORTH[coin]
    larger = [kind for kind in WORTH if WORTH[kind] > WORTH[coin]]
    smaller = [kind for kind in reversed(WORTH) if WORTH[kind] < WORTH[coin]]
    for kind in [*larger, *smaller] if may_change else ():
        if owed > 0 and (spent := min(have[kind], -(-owed // WORTH[kind]))):
            moved[kind], owed = -spent, owed - spent * WORTH[kind]
    if owed > 0:
        carried = ", ".join(f"{have[kind]} {kind}" for kind in reversed(WORTH) if have[kind]) or "no coins"
        raise Refusal(f"{count} {coin} is more than there is to give: {carried}.")
    for kind in [coin, *(kind for kind in smaller if kind != "ep")]:
        change, rest = divmod(-owed, WORTH[kind])
        moved[kind], owed = moved.get(kind, 0) + change, -rest
    return {kind: number for kind, number in moved.items() if number}
