"""The status block: its headline, its overview and who has still to go."""

from collections.abc import Iterator

from rules.games.scoobies.content.loading import story
from rules.games.scoobies.content.model import BOSS, TRIBUTE_TO_RISE
from rules.games.scoobies.keys import VICTORY
from rules.games.scoobies.rules import bonds
from rules.games.scoobies.rules.enemies import foes
from rules.games.scoobies.rules.enemies.hooks import behaviour
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.state import Findings, Monster, TownGame
from rules.kit import Piece, SeatId, Text, join, plural, series, text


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
        where = bonds.tally(board.at(g, place) for place in places)
        yield text("{} **{}** {}", story().face(kind).icon, plural(len(places), kind), where)
    for subject, known in town.research.items():
        if g.content.species.get(subject, g.content.species[BOSS]).many or not town.monster(subject):
            yield text("📖 **Research** {}: {}", subject, _findings(known))
    for place, items in town.lying.items():
        yield text("🎒 **Gear** {}: {}", board.at(g, place), bonds.tally(item.name for item in items))
    if town.fleeing:
        yield text("🏃 **Outnumbered** {}", series(town.fleeing))
    if town.radar:
        yield text("📡 **Radar** is ready to expose a hidden monster.")
    if town.unsealed:
        yield text("🔥 **The Hellmouth** is unsealed.")


def _findings(known: Findings) -> str:
    gains = [
        *(f"{stat} −{cut}" for stat, cut in known.cuts.items()),
        *(f"{name} removed" for name in known.removed),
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
        *([f"so far: {_findings(known)}"] if known else []),
    ]
    where = board.at(g, monster.place) if monster.place else "off the board"
    return text("{} **{}** {} · {}", story().face(monster.kind).icon, monster.kind, where, join(facts, " · "))


def turn_sequence(g: TownGame) -> Iterator[tuple[Piece, SeatId]]:
    for seat in g.seats:
        scooby = g.state.played_by(seat.id)
        state = "dead" if not scooby.alive else "done" if scooby.finished else ""
        yield (text("{}, {}", scooby.name, state) if state else scooby.name), seat.id
