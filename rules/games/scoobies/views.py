"""The status block, the sheets and the top of the `/turn` panel."""

from collections.abc import Iterator

from rules.games.scoobies import board, bonds, checks, evasion, foes
from rules.games.scoobies.actions import gear
from rules.games.scoobies.actions.move import uses_of
from rules.games.scoobies.cast import skill_line
from rules.games.scoobies.combat import Attack, best_attack
from rules.games.scoobies.content import BOSS, MASTER, SKILLS, TRIBUTE_TO_RISE
from rules.games.scoobies.hooks import behaviour
from rules.games.scoobies.keys import VICTORY
from rules.games.scoobies.state import Bond, Findings, Monster, Scooby, TownGame
from rules.games.scoobies.turns import may_go, may_still_move
from rules.kit import Piece, SeatId, Sheet, Text, join, plural, series, text


def headline(g: TownGame) -> Text:
    tribute = g.state.tribute
    master = "is free" if tribute >= TRIBUTE_TO_RISE else f"holds {tribute} of {TRIBUTE_TO_RISE} victims"
    if g.ending and g.ending.outcome == VICTORY:
        master = "is dust"
    return text(
        "Humans {} · Vampires {} · The Master {}", board.human_count(g), board.vampire_count(g), master
    )


def overview(g: TownGame) -> Iterator[Piece]:
    town = g.state
    crowds: dict[str, list[str]] = {}
    for monster in town.monsters:
        if not g.content.species[monster.kind].many:
            yield _monster_line(g, monster)
        elif monster.kind != BOSS:
            crowds.setdefault(monster.kind, []).append(monster.place)
    for kind, places in crowds.items():
        yield text("**{}** {}", plural(len(places), kind), bonds.tally(places))
    for subject, known in town.research.items():
        if g.content.species.get(subject, g.content.species[BOSS]).many or not town.monster(subject):
            yield text("**Research** {}: {}", subject, _findings(known))
    for place, items in town.lying.items():
        yield text("**Gear** {}: {}", board.at(g, place), bonds.tally(item.name for item in items))
    if town.fleeing:
        yield text("**Outnumbered** {}", series(town.fleeing))
    if town.radar:
        yield text("**Radar** is ready to expose a hidden monster.")
    if town.unsealed:
        yield text("**The Hellmouth** is unsealed.")


def _findings(known: Findings) -> str:
    gains = [
        *(f"{stat} −{cut}" for stat, cut in known.cuts.items()),
        *(f"no {name}" for name in known.removed),
    ]
    return ", ".join(gains) + ("" if known.in_use else " (saved)")


def _monster_line(g: TownGame, monster: Monster) -> Text:
    foe = foes.as_foe(g, monster)
    known = g.state.research.get(monster.kind)
    facts = [
        f"Health {foes.health_left(g, foe)}, Combat {foes.stat(g, foe, 'Combat')}",
        *([] if foe.hostile else ["passive"]),
        *foes.disguises(g, monster),
        *behaviour(monster.kind).status(g, monster),
        *([_findings(known)] if known else []),
    ]
    where = board.at(g, monster.place) if monster.place else "off the board"
    return text("**{}** {} · {}", monster.kind, where, join(facts, " · "))


def _whereabouts(g: TownGame, place: str) -> str:
    where = g.content.places[place]
    if where.kind == "streets":
        return f"{place}, {'corridors' if place == g.content.school.name else 'streets'}"
    return f"{place}, {where.hood}" if where.hood else place


def _bond_lines(scooby: Scooby) -> list[str]:
    """One entry for each tie, such as "Xander 2/4 (1 broken)"."""
    by_tie: dict[str, list[Bond]] = {}
    for bond in scooby.bonds:
        by_tie.setdefault(bond.tie, []).append(bond)
    lines = []
    for tie, held in by_tie.items():
        failed = sum(bond.failure for bond in held)
        broken = sum(bond.broken for bond in held) - failed
        flaws = [f"{broken} broken"] if broken else []
        if failed:
            flaws.append(plural(failed, "failure token"))
        detail = f" ({', '.join(flaws)})" if flaws else ""
        lines.append(f"{tie} {sum(bond.filled for bond in held)}/{len(held)}{detail}")
    return lines


def _conditions(scooby: Scooby) -> list[str]:
    conditions = {
        str(scooby.held): scooby.held,
        "cursed (each action breaks a bond)": scooby.cursed,
        f"friends' bonds belong to {scooby.possessed_by}": scooby.possessed_by,
        "immune to Hypnosis": scooby.immune,
        f"{plural(scooby.spare_bonds, 'bond')} to give": scooby.spare_bonds,
        **{f"Entanglement {p.successes} with {name}": True for name, p in scooby.entanglement.items()},
    }
    return [condition for condition, applies in conditions.items() if applies]


def _gear_lines(g: TownGame, scooby: Scooby) -> list[str]:
    lines = []
    for item in scooby.gear:
        card = g.content.gear[item.name]
        untrained = ", untrained −2" if card.training and card.training not in scooby.trained else ""
        lines.append(f"{item.name} ({gear.summary(card, item.used)}{untrained})")
    return [
        line if lines.count(line) == 1 else f"{lines.count(line)} × {line}" for line in dict.fromkeys(lines)
    ]


def sheet(g: TownGame, scooby: Scooby) -> Sheet:
    who = checks.character(g, scooby)
    fields = {
        "alive": scooby.alive,
        "replacement": g.state.entering.get(scooby.seat, ""),
        "place": _whereabouts(g, scooby.place),
        "health": scooby.health,
        "bond_count": len(scooby.bonds),
        "bonds": _bond_lines(scooby),
        "skills": skill_line({skill: checks.score(g, scooby, skill) for skill in SKILLS}),
        "token": who.job.token,
        "tokens": scooby.tokens,
        "workplace": board.spoken(g, who.job.place),
        "gear": _gear_lines(g, scooby),
        "abilities": bonds.tally(scooby.abilities),
        "trained": scooby.trained,
        "teammates": scooby.teammates,
        "conditions": _conditions(scooby),
        "special": who.special,
        "good": who.good,
        "evil": who.evil if g.option("evil-objectives") == "on" else "",
    }
    return Sheet(scooby.name, fields, scooby.seat)


def turn_sequence(g: TownGame) -> Iterator[tuple[Piece, SeatId]]:
    for seat in g.seats:
        scooby = g.state.played_by(seat.id)
        state = "dead" if not scooby.alive else "done" if scooby.finished else ""
        yield (text("{}, {}", scooby.name, state) if state else scooby.name), seat.id


def panel(g: TownGame, scooby: Scooby) -> Iterator[Piece]:
    if not scooby.alive:
        if g.question_for(scooby.seat):
            return
        entering = g.state.entering.get(scooby.seat)
        yield text(
            "**{} is dead.**{}", scooby.name, f" You play {entering} from next round." if entering else ""
        )
        return
    place, job = g.content.places[scooby.place], checks.character(g, scooby).job
    uses = [f"good for {', '.join(found)}"] if (found := uses_of(g, scooby, place)) else []
    if board.is_deserted(g, place.name):
        uses = ["deserted"]
    friends = [f"with {friend.name}" for friend in g.state.beside(scooby)]
    yield text("**At** {}", join([_whereabouts(g, place.name), *uses, *friends], " · "))
    yield text(
        "**Health** {}, in bonds: {} · {}",
        scooby.health,
        join(_bond_lines(scooby)),
        plural(scooby.tokens, f"{job.token} token"),
    )
    if held := [*_gear_lines(g, scooby), *filter(None, [bonds.tally(scooby.abilities)])]:
        yield text("**Holding** {}", join(held))
    if conditions := _conditions(scooby):
        yield text("**Now** {}", join(conditions))
    yield from _danger(g, scooby)
    if master := g.state.monster(MASTER):
        yield text("**Goal** Kill the Master. {}", _prospects(best_attack(g, scooby, foes.as_foe(g, master))))
    yield text("**Next** {}", _next_step(g, scooby))


def _prospects(attack: Attack) -> str:
    if attack.check.total:
        return f"Your attack today would be {attack.odds}."
    return "You have no dice against him yet. Research weakens him, and equip finds weapons: try the Library."


def _danger(g: TownGame, scooby: Scooby) -> Iterator[Piece]:
    if threats := evasion.threats(g, scooby):
        rest = evasion.bystanders(g, scooby)
        way_out = "you cannot evade"
        if rest and evasion.may_evade(scooby):
            way_out = f"last Evade: {checks.describe_odds(evasion.evade_check(g, scooby, rest))}"
        damage = evasion.damage_from(g, threats)
        harm = f"{damage} damage" + (", enough to kill you," if damage >= scooby.health else "")
        yield text("**Danger** {}: up to {} as your turn ends ({}).", foes.roster(threats), harm, way_out)
    elif others := foes.foes_at(g, scooby.place):
        yield text("**Here** {}, no threat for now.", foes.roster(others))


def _next_step(g: TownGame, scooby: Scooby) -> str:
    can_move = may_still_move(g, scooby)
    if g.state.active is scooby:
        if scooby.acted:
            return "Move if you like, or finish with Done." if can_move else "Finish with Done."
        return "Take one action, and move before or after it." if can_move else "Take one action here."
    if scooby in may_go(g):
        return "Evil moves first: draw a card, activate a hood or stall. Then you move and take one action."
    waiting = (
        "You have had this round's turn." if scooby.finished else "Your turn comes after someone else's."
    )
    return f"{waiting} You may still use your move." if can_move else waiting
