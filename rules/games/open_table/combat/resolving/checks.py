"""The d20 of an attack or a save, with all that bears on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.combat import rounds, rulebooks
from rules.games.open_table.combat.keys import FightRoll
from rules.games.open_table.combat.resolving import dice
from rules.games.open_table.combat.resolving.dice import Dice
from rules.games.open_table.combat.resolving.plans import Deed
from rules.games.open_table.combat.rulebooks.model import (
    AC,
    ADVANTAGE,
    ALWAYS,
    ATTACK,
    FAR,
    NEAR,
    Degree,
    Verdict,
)
from rules.games.open_table.combat.sheets import lines, standing
from rules.games.open_table.combat.sheets.standing import Number, Reason
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.kit import Piece, Text, join, signed, text

CLOSE = 5  # Feet.


@dataclass(frozen=True, slots=True)
class Asked:
    """What the command itself adds to each d20."""

    edge: int = 0
    bonus: Dice | None = None


@dataclass(frozen=True, slots=True)
class Check:
    verdict: Verdict | None  # None if there was no number to roll against.
    working: Text
    total: int | None = None  # None if no die was rolled.
    why: Sequence[Piece] = ()
    roll: int = 0
    is_near: bool = False

    @property
    def degree(self) -> Degree | None:
        return self.verdict.degree if self.verdict else None


@dataclass(frozen=True, slots=True)
class Bearing:
    """All that the position adds to one attack."""

    edges: Sequence[Reason]
    shifts: Sequence[Reason]
    is_near: bool
    ac: Number | None = None  # With its guards counted in.
    guards: Sequence[Reason] = ()


def _edge(reasons: Sequence[Reason]) -> tuple[int, list[Piece]]:
    """However many there are of each, advantage and disadvantage cancel."""
    good, bad = ([why for why, edge in reasons if (edge > 0) == wanted] for wanted in (True, False))
    sides = [
        text("{}: {}", name, join(said)) if (said := [why for why in whys if why]) else text(name)
        for name, whys in (("advantage", good), ("disadvantage", bad))
        if whys
    ]
    return bool(good) - bool(bad), [*sides, *(["they cancel"] if sides[1:] else [])]


def _roll(
    t: TabletopMove,
    roller: Character,
    key: FightRoll,
    label: Piece,
    subject: str,
    bonus: Dice,
    asked: Asked,
    edges: Sequence[Reason],
    shifts: Sequence[Reason],
) -> tuple[int, Check]:
    """The natural roll, and the check without its verdict."""
    edge, why = _edge([*edges, *([("", asked.edge)] if asked.edge else [])])
    named, by = text("{}, {}", label, roller.name), people.controller(t, roller)
    die = t.roll(key, named, 2 if edge else 1, 20, by=by, subject=subject)
    total = natural = max(die.faces) if edge > 0 else min(die.faces)
    terms: list[Piece] = [die]
    for each in filter(None, (bonus, asked.bonus)):
        rolled = dice.roll(t, each, FightRoll.BONUS, "Bonus", roller, f"{roller.id} {die.number}")
        total += rolled.total
        if each.constant is None:
            terms.append(text("+ ({})", rolled.working))
        elif each.is_public:
            terms.append(signed(rolled.total))
    total += sum(amount for _, amount in shifts)
    terms += [signed(amount) for _, amount in shifts]
    why += [text("{} for {}", signed(amount), name) for name, amount in shifts]
    working = text("{} {} **{}**", join(terms, " "), "=" if bonus.is_public else "→", total)
    return natural, Check(None, working, total, why, die.number)


def _against(working: Text, name: str, number: Number) -> Text:
    return text("{} against {}", working, f"{name} {number.amount}") if number.is_public else working


def bearing(g: TabletopGame, deed: Deed, target: Character | None, made: int, feet: int | None) -> Bearing:
    """`made` counts the user's earlier attacks this turn, and `feet` is None off the map."""
    book, user, action = rulebooks.of(g), deed.user, deed.action
    edges, shifts = standing.edges(book, user, ATTACK), standing.shifts(book, user, ATTACK)
    penalties = book.agile_penalties if "agile" in action.traits else book.attack_penalties
    if penalty := penalties[min(made, len(penalties) - 1)]:
        shifts.append(("a second attack" if made == 1 else "a later attack", penalty))
    is_near = lines.is_melee(action) if feet is None else feet <= CLOSE
    if target:
        theirs = standing.edges(book, target, NEAR if is_near else FAR)
        edges += [(text("{} is {}", target.name, name), edge) for name, edge in theirs]
    if book.long_range_edge and action.long_range and (feet or 0) > (action.range or action.long_range):
        edges.append(("long range", book.long_range_edge))
    if not target or not (ac := standing.number(target, "AC")):
        return Bearing(edges, shifts, is_near)
    guards = standing.shifts(book, target, AC)
    return Bearing(edges, shifts, is_near, replace(ac, amount=ac.amount + sum(n for _, n in guards)), guards)


def attack(t: TabletopMove, deed: Deed, target: Character | None, asked: Asked) -> Check:
    book, user, action = rulebooks.of(t), deed.user, deed.action
    assert deed.to_hit
    feet = measuring.feet_between(t, user, target) if target else None
    on = bearing(t, deed, target, rounds.attacks_made(t, user), feet)
    rounds.count_attack(t, user)
    natural, check = _roll(
        t, user, FightRoll.ATTACK, deed.name, user.id, deed.to_hit, asked, on.edges, on.shifts
    )
    why, working, verdict, total = list(check.why), check.working, None, check.total or 0
    if ac := on.ac:
        why += [text("AC {} for {}", signed(amount), name) for name, amount in on.guards]
        verdict = book.judge_attack(natural, total, ac.amount, action.crits_from)
        working = _against(working, "AC", ac)
    else:
        # Some rolls come out the same against any AC.
        low, high = (book.judge_attack(natural, total, total + gap, action.crits_from) for gap in (-50, 50))
        verdict = low if low.degree == high.degree else None
    theirs_now = standing.conditions(book, target) if target and on.is_near else []
    helpless = [held.name for held in theirs_now if held.rule.critical_from_near]
    if helpless and verdict and verdict.degree == Degree.SUCCESS:
        verdict = Verdict(Degree.CRITICAL, verdict.margin)
        why.append(text("{} makes a close hit critical", helpless[0]))
    if natural in book.naturals:
        why.insert(0, f"natural {natural}")
    return Check(verdict, working, total, why, check.roll, on.is_near)


def save(t: TabletopMove, deed: Deed, target: Character, asked: Asked, *, after: int = 0) -> Check:
    """`after` is the number of the attack roll that it follows."""
    assert deed.action.save
    assert deed.dc
    book, action = rulebooks.of(t), deed.action
    name = standing.save_name(book, deed.action.save.against)
    if failing := [held for held in standing.conditions(book, target) if name in held.rule.fails]:
        return Check(Verdict(Degree.FAILURE, -ALWAYS), text("no roll"), why=[text("{}", failing[0].name)])
    edges = standing.edges(book, target, name)
    is_magic = lines.is_spell(action) or "magical" in action.traits
    if book.magic_resistance and is_magic and standing.has_trait(target, "Magic Resistance"):
        edges.append(("Magic Resistance", ADVANTAGE))
    found = standing.save_bonus(book, target, name)
    bonus = Dice(str(found.amount), found.is_public) if found else Dice("0")
    subject, shifts = f"{target.id} {after or deed.user.id}", standing.shifts(book, target, name)
    natural, check = _roll(t, target, FightRoll.SAVE, f"{name} save", subject, bonus, asked, edges, shifts)
    why = [*check.why, *([] if found else [f"no {name} save on the sheet, so no bonus"])]
    verdict = book.judge_save(natural, check.total or 0, deed.dc.amount)
    return Check(verdict, _against(check.working, "DC", deed.dc), check.total, why, check.roll)
