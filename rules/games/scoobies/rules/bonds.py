"""Bonds are health. A bond is the health of whoever holds it, not of the friend who gave it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.games.scoobies.content.model import FUN
from rules.games.scoobies.keys import EventTopic
from rules.games.scoobies.rules.checks import character, score
from rules.games.scoobies.rules.town.facts import Facts, health_change
from rules.games.scoobies.state import Bond, Scooby, TownGame, TownMove
from rules.kit import Meaning, Text, plural, series, text


def is_friendship(g: TownGame, bond: Bond) -> bool:
    return bond.tie in g.content.characters


def tally(names: Iterable[str]) -> str:
    """Reads "Xander ×2, Fun"."""
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items())


# Which bond goes, where the owner is not asked


def next_to_deplete(g: TownGame, scooby: Scooby, among: Sequence[Bond]) -> Bond:
    """By standing order, else from the biggest giver, then Fun, then the job."""
    held, printed = Counter(bond.tie for bond in among), [*g.content.characters, FUN]

    def rank(bond: Bond) -> tuple[int, int]:
        given = held[bond.tie] if is_friendship(g, bond) else 0
        return -given, [*printed, bond.tie].index(bond.tie)

    return _preferred(g, scooby, "deplete-first", among) or min(among, key=rank)


def next_to_break(g: TownGame, scooby: Scooby, among: Sequence[Bond]) -> Bond:
    """By standing order, else a depleted one first."""
    depleted = [bond for bond in among if bond.depleted]
    wish = _preferred(g, scooby, "break-first", [*depleted, *among])
    return wish or next_to_deplete(g, scooby, depleted or among)


def breaking_hurts(g: TownGame, scooby: Scooby, spared: Sequence[str] = ()) -> bool:
    """Whether the next bond to break is a filled one."""
    whole = [bond for bond in scooby.bonds if not bond.broken and bond.tie not in spared]
    return bool(whole) and next_to_break(g, scooby, whole).filled


def _preferred(g: TownGame, scooby: Scooby, preset: str, among: Sequence[Bond]) -> Bond | None:
    wishes = g.preset_list(scooby.seat, preset)
    return next((bond for tie in wishes for bond in among if bond.tie == tie), None)


def _decided(g: TownGame, scooby: Scooby, preset: str, picked: Sequence[Bond], left: Sequence[Bond]) -> str:
    """Says what chose for the owner, if the choice could have gone another way."""
    if not left or len({bond.tie for bond in (*picked, *left)}) == 1:
        return ""
    return "; by standing order" if _preferred(g, scooby, preset, picked) else "; by default"


# Harm. Deaths follow in `aftermath`.


@dataclass(frozen=True)
class Harm:
    """What a scooby lost: its working for the post, and its facts for the story."""

    working: Text
    facts: Facts

    def as_text(self) -> Text:
        return self.working


def _harm(scooby: Scooby, had: int, working: Text, note: str = "") -> Harm:
    return Harm(
        working, {"who": scooby.name, "health": text("{}{}", health_change(had, scooby.health), note)}
    )


def deplete(
    t: TownMove, scooby: Scooby, count: int, among: Sequence[Bond] | None = None, *, breaking: bool = False
) -> Harm:
    had, lost = scooby.health, list[Bond]()
    pool = scooby.bonds if among is None else among
    while len(lost) < count and (filled := [bond for bond in pool if bond.filled]):
        lost.append(next_to_deplete(t, scooby, filled))
        lost[-1].state = "depleted"
    if not lost:
        return _harm(scooby, had, text("{} has no such bond to lose", scooby.name))
    broke = ""
    if breaking:
        bond = next_to_break(t, scooby, lost)
        bond.state, broke = "broken", f"; one {bond.tie} bond breaks"
    left = [bond for bond in pool if bond.filled]
    ties = tally(bond.tie for bond in lost) + _decided(t, scooby, "deplete-first", lost, left)
    working = text(
        "{} depletes {} ({}{}), health {} → {}",
        *(scooby.name, plural(len(lost), "bond"), ties, broke, had, scooby.health),
    )
    return _harm(scooby, had, working, ", and a bond breaks" if breaking else "")


def break_bond(t: TownMove, scooby: Scooby, state: Literal["broken", "cursed"]) -> Harm:
    had = scooby.health
    whole = [bond for bond in scooby.bonds if not bond.broken]
    if not whole:
        return _harm(scooby, had, text("{} has no bond left to break", scooby.name))
    bond = next_to_break(t, scooby, whole)
    bond.state = state
    why = _decided(t, scooby, "break-first", [bond], whole)
    working = text("{} has a bond broken ({}{}){}", scooby.name, bond.tie, why, _health_change(scooby, had))
    return _harm(scooby, had, working)


def charge(t: TownMove, scooby: Scooby, price: int, reason: str = "") -> tuple[Text, Meaning]:
    """Takes day tokens. Any shortfall becomes a failure token."""
    had, paid = scooby.health, min(price, scooby.tokens)
    scooby.tokens -= paid
    spared = character(t, scooby).unfailing_bonds
    failed = []
    for _ in range(price - paid if t.option("failures") == "each" else min(1, price - paid)):
        if legal := [bond for bond in scooby.bonds if not bond.broken and bond.tie not in spared]:
            failed.append(next_to_break(t, scooby, legal))
            failed[-1].failure = True
    meaning = Meaning(
        topic=EventTopic.PAYMENT,
        subject=scooby.name,
        outcome="success" if paid == price else "failure",
        weight="routine",
        beat="paid" if paid == price else "behind" if failed else "short",
        facts={
            "who": scooby.name,
            "price": price,
            "token": character(t, scooby).job.token,
            "reason": reason,
            "health": health_change(had, scooby.health),
        },
    )
    if paid == price:
        return text("{} pays {} ({} left)", scooby.name, paid, scooby.tokens), meaning
    short = f"pays {paid} of {price}" if paid else "cannot pay"
    if not failed:
        return text("{} {}, and has no bond for a failure token", scooby.name, short), meaning
    tokens = "a failure token" if len(failed) == 1 else plural(len(failed), "failure token")
    left = [bond for bond in scooby.bonds if not bond.broken and bond.tie not in spared]
    ties = tally(bond.tie for bond in failed) + _decided(t, scooby, "break-first", failed, left)
    health = _health_change(scooby, had)
    return text("{} {} and takes {} ({}){}", scooby.name, short, tokens, ties, health), meaning


def _health_change(scooby: Scooby, had: int) -> str:
    return f", health {had} → {scooby.health}" if scooby.health != had else ""


# Giving


def may_give(g: TownGame, giver: Scooby, receiver: Scooby) -> bool:
    return receiver is not giver and receiver.name not in character(g, giver).never_bonds


def bonds_to_give(g: TownGame, scooby: Scooby) -> int:
    return (len(g.seats) + 1) // 2 + score(g, scooby, "Support")


def give_bonds(t: TownMove, newcomers: Sequence[Scooby] = ()) -> None:
    """Everyone gives what they have to give, evenly. A bond that nobody may take waits."""
    printed = list(t.content.characters)
    living = sorted(t.state.living, key=lambda scooby: printed.index(scooby.name))
    for giver in living:
        friends = [friend for friend in living if may_give(t, giver, friend)]
        given = []
        while giver.spare_bonds and friends:
            friend = min(friends, key=lambda friend: sum(bond.tie == giver.name for bond in friend.bonds))
            friend.bonds.append(Bond(giver.name))
            giver.spare_bonds -= 1
            giver.shiftable.append(friend.name)
            given.append(friend.name)
        for friend in friends:
            if friend.name in character(t, giver).free_bonds and (giver in newcomers or friend in newcomers):
                friend.bonds.append(Bond(giver.name))
                given.append(friend.name)
        if given and not (t.round == 1 and newcomers):  # The opening post gives only the totals.
            shares = series(f"{name} {count}" for name, count in Counter(given).items())
            t.log(
                "**Bonds** {} gives {}.",
                giver.name,
                shares,
                topic=EventTopic.BONDS,
                subject=giver.name,
                weight="routine",
                beat="given",
                facts={"who": giver.name, "friends": series(dict.fromkeys(given))},
            )


def refund_bonds(t: TownMove, dead: Scooby) -> None:
    for bond in dead.bonds:
        giver = t.state.scooby(bond.tie)
        if giver and giver.alive and not bond.broken:
            giver.spare_bonds += 1
    for giver in t.state.living:
        giver.shiftable = [name for name in giver.shiftable if name != dead.name]
