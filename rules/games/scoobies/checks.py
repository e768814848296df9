"""Skill checks: a pool of d6, its arithmetic and its odds. Each 4, 5 or 6 is a success."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.games.scoobies.content import Character, load
from rules.games.scoobies.state import Scooby, TownGame, TownTable
from rules.kit import Args, Kind, Option, Param, Roll, SeatId, Text, odds, plural, signed, text

SUCCESS = 4
EACH_DIE = 0.5


@dataclass(frozen=True, slots=True)
class Check:
    terms: tuple[tuple[str, int], ...]
    fewest_dice: int = 0

    def plus(self, label: str, amount: int) -> "Check":
        return Check((*self.terms, (label, amount)), self.fewest_dice) if amount else self

    def minus(self, label: str, amount: int) -> "Check":
        return self.plus(label, -amount)

    @property
    def dice(self) -> int:
        return max(self.fewest_dice, sum(amount for _, amount in self.terms))

    def chance(self, successes: int = 1) -> float:
        return odds.at_least(successes, self.dice, EACH_DIE)

    def odds(self, successes: int = 1, of: str = "") -> str:
        """Reads "3 dice, 88%"."""
        if not self.dice:
            return "no dice, so it fails"
        return f"{plural(self.dice, 'die', 'dice')}, {odds.percent(self.chance(successes))} {of}".strip()

    def __str__(self) -> str:
        (first, base), *rest = self.terms
        steps = (f" {'+' if amount > 0 else '−'} {label} {abs(amount)}" for label, amount in rest)
        return f"{first} {base}{''.join(steps)}"


@dataclass(frozen=True, slots=True)
class Result:
    check: Check
    roll: Roll

    @property
    def successes(self) -> int:
        return self.roll.at_least(SUCCESS)

    def as_text(self) -> Text:
        if not self.roll.dice:
            return text("{} leaves no dice", str(self.check))
        count = plural(self.successes, "success", "successes") if self.successes else "no success"
        return text("{} {}, {}", str(self.check), self.roll, count)


def character(g: TownGame, scooby: Scooby) -> Character:
    return g.content.characters[scooby.name]


def score(g: TownGame, scooby: Scooby, skill: str) -> int:
    """The skill on the sheet, with lasting gains but no gear."""
    return character(g, scooby).skills[skill] + scooby.raised.get(skill, 0) + scooby.inspired


def check(g: TownGame, scooby: Scooby, skill: str, cards: Iterable[str] = (), place: str = "") -> Check:
    """The pool before the task's own penalties. `place` is where it will be rolled, if not here."""
    pool = Check(((skill, score(g, scooby, skill)),), int(g.option("zero-dice") == "one"))
    if scooby.teammates and skill in ("Combat", "Evade"):
        friends = g.state.at(place or scooby.place)
        pool = pool.plus("Teamwork", sum(friend.name in scooby.teammates for friend in friends))
    for name in dict.fromkeys(cards):
        if g.content.gear[name].skill == skill:
            pool = pool.plus(name, g.content.gear[name].bonus)
    return pool


def roll(t: TownTable, scooby: Scooby, label: str, pool: Check, subject: str = "") -> Result:
    return Result(
        pool,
        t.roll(
            "-".join(label.lower().replace(":", "").split()),
            label,
            pool.dice,
            by=scooby.seat,
            subject=subject,
        ),
    )


# Cards that help a roll. They are spent only when named, and copies do not stack.


def aids(g: TownGame, scooby: Scooby, skill: str) -> list[str]:
    cards = (g.content.gear[item.name] for item in scooby.gear)
    return list(dict.fromkeys(card.name for card in cards if card.skill == skill and not card.is_weapon))


def aid_options(g: TownGame, scooby: Scooby, skill: str) -> list[Option]:
    return [
        Option(name, note=f"{signed(g.content.gear[name].bonus)} {skill}") for name in aids(g, scooby, skill)
    ]


def use_param(skill: str | Callable[[TownGame, Scooby], str]) -> Param:
    def options(g: TownGame, seat: SeatId, _: Args) -> list[Option]:
        scooby = g.state.played_by(seat)
        return aid_options(g, scooby, skill if isinstance(skill, str) else skill(g, scooby))

    return Param("use", "Cards to spend on the roll", options, kind=Kind.MANY, required=False, names=AIDS)


def spend_cards(t: TownTable, scooby: Scooby, names: Sequence[str]) -> None:
    for name in dict.fromkeys(names):
        card = t.content.gear[name]
        if not card.uses:
            continue
        item = max((item for item in scooby.gear if item.name == name), key=lambda item: item.used)
        item.used += 1
        if item.used < card.uses:
            t.aside("{}: {} left.", name, plural(card.uses - item.used, "use"))
        else:
            scooby.gear.remove(item)
            t.state.decks[card.deck].discards.append(name)
            t.aside("{} is used up.", name)


AIDS = [card.name for card in load().gear.values() if card.uses and not card.is_weapon]
