"""Rolls damage, and works out what one target takes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rules.games.open_table.combat import rulebooks
from rules.games.open_table.combat.keys import FightRoll
from rules.games.open_table.combat.resolving import dice
from rules.games.open_table.combat.resolving.dice import DIE, Dice
from rules.games.open_table.combat.resolving.plans import Deed, Portion
from rules.games.open_table.combat.rulebooks.model import Degree, Rulebook
from rules.games.open_table.combat.sheets import defences, lines
from rules.games.open_table.state import Character, TabletopMove
from rules.kit import Piece, Text, UserText, join, text


@dataclass
class Pool:
    """Damage as it was rolled, by type."""

    amounts: dict[str, int] = field(default_factory=dict)
    terms: list[Text] = field(default_factory=list)

    def add(self, kind: str, amount: int) -> None:
        self.amounts[kind] = self.amounts.get(kind, 0) + amount

    def include(self, other: "Pool", share: Fraction | int = 1, least: int = 0) -> None:
        """A share is rounded down once, over all its types."""
        owed = max(int(other.total * share), least if share and other.total else 0)
        for at, (kind, amount) in enumerate(reversed(other.amounts.items()), 1):
            taken = owed if at == len(other.amounts) else int(amount * share)
            owed -= taken
            self.add(kind, taken)
        self.terms += other.terms

    @property
    def total(self) -> int:
        return sum(self.amounts.values())

    @property
    def working(self) -> Text:
        return join(self.terms, ", plus ")

    def called(self, amount: int) -> Text:
        kinds = list(self.amounts)
        return text("**{}** {}", amount, kind_of(kinds[0]) if len(kinds) == 1 else "damage")


def kind_of(kind: str) -> Piece:
    return kind or "damage" if kind in ("", *defences.TYPES) else UserText(kind)


def roll(
    t: TabletopMove, deed: Deed, portions: Sequence[Portion], subject: str, *, critical: bool = False
) -> Pool:
    book, action, pool = rulebooks.of(t), deed.action, Pool()
    doubles = book.critical_doubles if critical else ""
    for at, portion in enumerate(portions):
        own, after = portion.dice, []
        if doubles == "dice":
            own = own.doubled()
        elif doubles and not at and (die := DIE.search(own.words)):
            own = Dice(DIE.sub(rf"\g<1>d{action.fatal or die[2]}", own.words, count=1), own.is_public)
            # Deadly has two dice on a weapon of three, and three on one of four.
            deadly = f"{min(max(int(die[1] or 1) - 1, 1), 3)}d{action.deadly}"
            after = [("fatal", f"1d{action.fatal}")] * bool(action.fatal) + [("deadly", deadly)] * bool(
                action.deadly
            )
        rolled = dice.roll(t, own, FightRoll.DAMAGE, "Damage", deed.user, f"{subject} {at}")
        amount = max(rolled.total, 0 if at else book.least_damage)
        term = text("{} {}", rolled.working, kind_of(portion.kind))
        term = term if amount == rolled.total else text("{}, raised to {}", term, amount)
        if doubles == "total":
            amount *= 2
            term = text("{}, doubled to {}", term, amount)
        pool.add(portion.kind, amount)
        pool.terms.append(text("{} ({})", term, portion.source) if portion.source else term)
        for name, words in after:
            more = Dice(words, own.is_public)
            rolled = dice.roll(t, more, FightRoll.DAMAGE, name.title(), deed.user, f"{subject} {name}")
            pool.add(portion.kind, rolled.total)
            pool.terms.append(text("{} ({})", rolled.working, name))
    return pool


def share(book: Rulebook, deed: Deed, degree: Degree) -> Fraction | int:
    """Of a save's damage."""
    halves = deed.action.save is not None and deed.action.save.on_success != "none"
    return book.shares[degree] if halves else int(degree < Degree.SUCCESS)


def taken(t: TabletopMove, deed: Deed, target: Character, pool: Pool) -> tuple[int, list[str]]:
    traits = {"magical", "silvered", "adamantine"}.intersection(deed.action.traits)
    traits |= {"magical"} if lines.is_spell(deed.action) else set()
    return defences.against(rulebooks.of(t), target, pool.amounts, traits)
