"""Skill checks: a pool of d6, its arithmetic and its odds. Each 4, 5 or 6 is a success."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.games.scoobies.content.loading import load
from rules.games.scoobies.content.model import Character
from rules.games.scoobies.keys import (
    EventTopic,
    RollKey,
)
from rules.games.scoobies.state import Scooby, TownGame, TownMove
from rules.kit import Args, Kind, Option, Outcome, Param, Roll, SeatId, Text, odds, plural, signed, text
from rules.kit.sums import Pool

SUCCESS = 4
EACH_DIE = 0.5


def pool_of(reason: str, dice: int, minimum: int = 0) -> Pool:
    return Pool((reason, dice), each=EACH_DIE, minimum=minimum)


def describe_odds(pool: Pool, successes: int = 1, of: str = "") -> str:
    """Reads "3 dice, 88%"."""
    if not pool.total:
        return "no dice, so it fails"
    return f"{plural(pool.total, 'die', 'dice')}, {odds.percent(pool.chance(successes))} {of}".strip()


def skill_odds(g: TownGame, scooby: Scooby, skill: str) -> str:
    return describe_odds(check(g, scooby, skill))


@dataclass(frozen=True, slots=True)
class Result:
    pool: Pool
    roll: Roll

    @property
    def successes(self) -> int:
        return self.roll.at_least(SUCCESS)

    def successes_in_first(self, dice: int) -> int:
        return sum(face >= SUCCESS for face in self.roll.faces[:dice])

    @property
    def outcome(self) -> Outcome:
        return "success" if self.successes else "failure"

    @property
    def no_dice(self) -> str:
        """For a story line, which would otherwise show a failure with no roll and no reason."""
        return "" if self.roll.dice else " (no dice to roll)"

    def as_text(self) -> Text:
        if not self.roll.dice:
            return text("{} leaves no dice", self.pool)
        count = plural(self.successes, "success", "successes") if self.successes else "no success"
        return text("{} {}, {}", self.pool, self.roll, count)


def character(g: TownGame, scooby: Scooby) -> Character:
    return g.content.characters[scooby.name]


def score(g: TownGame, scooby: Scooby, skill: str) -> int:
    """The skill on the sheet, with lasting gains but no gear."""
    return character(g, scooby).skills[skill] + scooby.raised.get(skill, 0) + scooby.inspired


def check(g: TownGame, scooby: Scooby, skill: str, cards: Iterable[str] = (), place: str = "") -> Pool:
    """The pool before the task's own penalties. `place` is where it will be rolled, if not here."""
    pool = pool_of(skill, score(g, scooby, skill), 1 if g.option("zero-dice") == "one" else 0)
    if scooby.teammates and skill in ("Combat", "Evade"):
        friends = g.state.at(place or scooby.place)
        pool = pool.plus("Teamwork", sum(friend.name in scooby.teammates for friend in friends))
    for name in dict.fromkeys(cards):
        if g.content.gear[name].skill == skill:
            pool = pool.plus(name, g.content.gear[name].bonus)
    return pool


def roll(t: TownMove, scooby: Scooby, key: RollKey, label: str, pool: Pool, subject: str = "") -> Result:
    return Result(pool, t.roll(key, label, pool.total, by=scooby.seat, subject=subject))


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


def spend_cards(t: TownMove, scooby: Scooby, names: Sequence[str]) -> None:
    for name in dict.fromkeys(names):
        card = t.content.gear[name]
        if not card.uses:
            continue
        item = max((item for item in scooby.gear if item.name == name), key=lambda item: item.used)
        item.used += 1
        if item.used < card.uses:
            t.aside(
                "{}: {} left.",
                name,
                plural(card.uses - item.used, "use"),
                topic=EventTopic.GEAR,
                subject=scooby.name,
                weight="routine",
                beat="used",
                facts={"item": name, "uses": plural(card.uses - item.used, "use")},
            )
        else:
            scooby.gear.remove(item)
            t.state.decks[card.deck].discards.append(name)
            t.aside(
                "{} is used up.",
                name,
                topic=EventTopic.GEAR,
                subject=scooby.name,
                weight="routine",
                beat="spent",
                facts={"item": name},
            )


AIDS = [card.name for card in load().gear.values() if card.uses and not card.is_weapon]
