"""Slipping past monsters, and what they do to a scooby who does not."""

from collections.abc import Sequence
from dataclasses import replace

from rules.games.scoobies.keys import (
    EventTopic,
    RollKey,
)
from rules.games.scoobies.rules import bonds, checks
from rules.games.scoobies.rules.enemies import costs
from rules.games.scoobies.rules.enemies.foes import Foe, crowd, hostiles_at, roster, stat
from rules.games.scoobies.rules.enemies.hooks import behaviour
from rules.games.scoobies.rules.town import board, facts
from rules.games.scoobies.state import Scooby, TownGame, TownMove
from rules.kit import join, text
from rules.kit.sums import Pool


def evade_check(g: TownGame, scooby: Scooby, foes: Sequence[Foe], place: str = "") -> Pool:
    keenest = max(stat(g, foe, "Perception") for foe in foes)
    return checks.check(g, scooby, "Evade", place=place).minus("Perception", keenest)


def has_evaded(scooby: Scooby, foes: Sequence[Foe]) -> bool:
    """A success holds until a monster arrives."""
    return all(foe.count <= scooby.evaded.get(foe.key, 0) for foe in foes)


def threats(g: TownGame, scooby: Scooby) -> list[Foe]:
    foes = hostiles_at(g, scooby.place)
    return [] if has_evaded(scooby, foes) else foes


def try_evade(t: TownMove, scooby: Scooby, foes: Sequence[Foe]) -> bool:
    result = checks.roll(t, scooby, RollKey.EVADE, "Evade", evade_check(t, scooby, foes), scooby.place)
    success = result.successes > 0
    t.log(
        "**Evade** {} {} {} {}: {}.",
        *(scooby.name, "evades" if success else "is seen by", roster(foes)),
        *(board.at(t, scooby.place), result),
        topic=EventTopic.EVADE,
        subject=scooby.name,
        outcome=result.outcome,
        weight="routine",
        facts=facts.of_scooby(t, scooby) | {"foes": crowd(foes), "no_dice": result.no_dice},
    )
    scooby.spotted = not success
    scooby.evaded = {foe.key: foe.count for foe in foes} if success else {}
    for foe in foes:
        if foe.monster:
            behaviour(foe.name).on_evade(t, foe.monster, scooby, success=success)
    return success


def engaged(g: TownGame, scooby: Scooby) -> list[Foe]:
    """The survivors of this turn's attack, which cannot be evaded. Of a group of cubes, that is one."""
    turn = g.state.turn
    if not turn or turn.scooby != scooby.name or not turn.attacked:
        return []
    return [replace(foe, count=1) for foe in hostiles_at(g, scooby.place) if foe.key in turn.attacked]


def bystanders(g: TownGame, scooby: Scooby) -> list[Foe]:
    """The threats that the scooby did not attack."""
    attacked = [foe.key for foe in engaged(g, scooby)]
    rest = (replace(foe, count=foe.count - (foe.key in attacked)) for foe in threats(g, scooby))
    return [foe for foe in rest if foe.count]


def may_evade(scooby: Scooby) -> bool:
    return not scooby.spotted and not scooby.held


def damage_from(g: TownGame, foes: Sequence[Foe]) -> int:
    if g.option("damage") == "highest":
        return max((stat(g, foe, "Damage") for foe in foes), default=0)
    return sum(foe.count * stat(g, foe, "Damage") for foe in foes)


def evade_odds(g: TownGame, scooby: Scooby) -> str:
    rest = bystanders(g, scooby)
    return costs.priced(
        checks.describe_odds(evade_check(g, scooby, rest)), scooby, costs.of_targeting(g, scooby, rest)
    )


def _can_only_harm(g: TownGame, scooby: Scooby) -> bool:
    """Whether an Evade has a cost that no roll could make up for."""
    rest = bystanders(g, scooby)
    if not (cost := costs.of_targeting(g, scooby, rest)):
        return False
    spared = damage_from(g, hostiles_at(g, scooby.place)) - damage_from(g, engaged(g, scooby))
    return cost >= spared or not evade_check(g, scooby, rest).total


def declines_last_evade(g: TownGame, scooby: Scooby) -> bool:
    wish = g.preset(scooby.seat, "last-evade")
    return wish == "no" if wish else _can_only_harm(g, scooby)


def face_monsters(t: TownMove, scooby: Scooby) -> None:
    """The end of a turn: a last Evade, then damage."""
    strikers, rest = engaged(t, scooby), bystanders(t, scooby)
    tries = may_evade(scooby)
    if rest and tries and declines_last_evade(t, scooby):
        t.aside(
            "{}, {} does not try to evade.",
            "By standing order" if t.preset(scooby.seat, "last-evade") else "As it could only do harm",
            scooby.name,
            topic=EventTopic.EVADE,
            subject=scooby.name,
            weight="routine",
            beat="declined",
            facts={"who": scooby.name},
        )
        tries = False
    if rest and not (tries and try_evade(t, scooby, rest)):
        strikers = hostiles_at(t, scooby.place)
    if strikers and scooby.health:
        _strike(t, scooby, strikers)


def _strike(t: TownMove, scooby: Scooby, foes: Sequence[Foe]) -> None:
    monsters = [foe.monster for foe in foes if foe.monster]
    damage = damage_from(t, foes)
    blows = [text("{}{}", f"{foe.count} × " if foe.count > 1 else "", stat(t, foe, "Damage")) for foe in foes]
    adds_up = t.option("damage") == "sum" and sum(foe.count for foe in foes) > 1
    amount = text("{} = {}", join(blows, " + "), damage) if adds_up else damage
    breaking = any(behaviour(monster.kind).breaks_bond(t, monster) for monster in monsters)
    loss = bonds.deplete(t, scooby, damage, breaking=breaking)
    worst = max(foes, key=lambda foe: (bool(foe.monster), stat(t, foe, "Damage")))
    t.log(
        "**Damage** {} from {}. {}.",
        amount,
        roster(foes),
        loss,
        topic=EventTopic.DAMAGE,
        subject=scooby.name,
        outcome="failure",
        facts=loss.facts | {"foes": crowd(foes), "at": board.at(t, scooby.place), "monster": worst.name},
    )
    if not scooby.health:
        for monster in monsters:
            behaviour(monster.kind).on_kill(t, monster, scooby)
