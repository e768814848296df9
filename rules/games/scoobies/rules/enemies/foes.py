"""Enemies as a scooby meets them: who is where, their stats after research, and their coming and going."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.games.scoobies.content.model import BOSS, FRESH, NESTED, WANDERING, Species
from rules.games.scoobies.keys import DrawKey, EventTopic
from rules.games.scoobies.rules.enemies.hooks import behaviour
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.rules.town.facts import of_monster
from rules.games.scoobies.state import Findings, Monster, Scooby, TownGame, TownMove
from rules.kit import Text, plural, series

_CUBE_KINDS = {"cemetery": FRESH, "site": NESTED}


@dataclass(slots=True)
class Foe:
    """One monster, or a group of like cubes from `home` or in the crew of a `leader`."""

    species: Species
    count: int = 1
    monster: Monster | None = None
    home: str = ""
    leader: Monster | None = None

    @property
    def name(self) -> str:
        return self.species.name

    @property
    def key(self) -> str:
        return f"{self.name} {self.monster.number}" if self.monster else self.name

    @property
    def hostile(self) -> bool:
        return not self.species.passive or bool(self.monster and self.monster.provoked)


def as_foe(g: TownGame, monster: Monster) -> Foe:
    return Foe(g.content.species[monster.kind], monster=monster)


def foes_at(g: TownGame, place: str) -> list[Foe]:
    foes = _residents(g, place)
    for site in g.state.ambushes:
        if site == place:
            foes = [foe for foe in foes if foe.name not in (NESTED, BOSS)]
        elif g.content.places[site].hood == place:
            foes += nest_at(g, site)
    return foes


def _residents(g: TownGame, place: str) -> list[Foe]:
    foes = []
    if count := g.state.vampires.get(place):
        kind = _CUBE_KINDS.get(g.content.places[place].kind, WANDERING)
        foes.append(Foe(g.content.species[kind], count, home=place))
    for monster in g.state.monsters:
        if monster.place == place:
            foes.append(as_foe(g, monster))
            if monster.crew:
                foes.append(Foe(g.content.species[WANDERING], monster.crew, leader=monster))
    return foes


def nest_at(g: TownGame, site: str) -> list[Foe]:
    return [foe for foe in _residents(g, site) if foe.name in (NESTED, BOSS)]


def hostiles_at(g: TownGame, place: str) -> list[Foe]:
    return [foe for foe in foes_at(g, place) if foe.hostile]


def roster(foes: Iterable[Foe]) -> Text:
    """Reads "3 Wandering Vampires and Luke"."""
    counts: dict[tuple[str, bool], int] = {}
    for foe in foes:
        kind = foe.name, foe.species.many
        counts[kind] = counts.get(kind, 0) + foe.count
    return series(plural(count, name) if many else name for (name, many), count in counts.items())


def crowd(foes: Iterable[Foe]) -> Text:
    """A roster for the story, in which red cubes are all alike: "the Master and 3 vampires"."""
    counts = Counter[str]()
    names = {"": ("a vampire", "vampires")}
    for foe in sorted(foes, key=lambda foe: not foe.monster):  # "A vampire, Luke" would read as one.
        kind = foe.name if foe.monster else ""
        counts[kind] += foe.count
        names.setdefault(kind, (foe.species.spoken, f"{kind}s"))
    return series(
        names[kind][0] if count == 1 else f"{count} {names[kind][1]}" for kind, count in counts.items()
    )


# Stats and qualities


def findings(t: TownMove, species: Species) -> Findings:
    """A trick against common vampires is saved until someone declares it."""
    return t.state.research.setdefault(species.subject, Findings(in_use=not species.generic))


def stat(g: TownGame, foe: Foe, name: str, against: Scooby | None = None) -> int:
    value = foe.species.stats[name]
    known = g.state.research.get(foe.species.subject)
    if known and (known.in_use or name == "Obscurity"):
        value = max(least(name), value - known.cuts.get(name, 0))
    if monster := foe.monster:
        value += behaviour(monster.kind).stat_bonus(g, monster, name, against)
        if name == "Combat":
            allies = (ally for ally in g.state.monsters if ally.place == monster.place)
            value += sum(behaviour(ally.kind).ally_combat(g, ally, monster) for ally in allies)
    return max(0, value)


def least(stat_name: str) -> int:
    """How low research can take a stat."""
    return 1 if stat_name in ("Damage", "Health") else 0


def health_left(g: TownGame, foe: Foe) -> int:
    return max(1, stat(g, foe, "Health") - (foe.monster.wounds if foe.monster else 0))


def has(g: TownGame, monster: Monster, quality: str) -> bool:
    species = g.content.species[monster.kind]
    known = g.state.research.get(species.subject)
    if known and quality in known.removed:
        return False
    return not species.qualities[quality].gained or quality in monster.gained


def disguises(g: TownGame, monster: Monster) -> list[str]:
    """The qualities that keep it from being attacked."""
    qualities = g.content.species[monster.kind].qualities.values()
    return [quality.name for quality in qualities if quality.hides and has(g, monster, quality.name)]


def remove_quality(t: TownMove, kind: str, quality: str) -> None:
    removed = findings(t, t.content.species[kind]).removed
    if quality not in removed:
        removed.append(quality)
        if monster := t.state.monster(kind):
            behaviour(kind).on_quality_removed(t, monster, quality)


# Coming and going


def add_monster(t: TownMove, kind: str, place: str) -> Monster:
    t.state.monsters_made += 1
    monster = Monster(t.state.monsters_made, kind, place)
    printed = list(t.content.species)
    t.state.monsters.append(monster)
    t.state.monsters.sort(key=lambda other: printed.index(other.kind))
    return monster


def defeat(t: TownMove, monster: Monster) -> None:
    t.state.monsters.remove(monster)
    unique = not t.content.species[monster.kind].many
    if unique:
        t.state.defeated.append(monster.kind)
    behaviour(monster.kind).on_defeat(t, monster)
    if unique:
        t.state.research.pop(monster.kind, None)


def destroy_cubes(t: TownMove, foe: Foe, count: int) -> None:
    t.state.dusted += count
    if foe.leader:
        foe.leader.crew -= count
    else:
        board.add_cubes(t, foe.home, -count)


def expire_research(t: TownMove, species: Species) -> None:
    """The rest of its kind learn the trick that killed one."""
    known = t.state.research.get(species.subject)
    if species.many and known and known.in_use:
        del t.state.research[species.subject]
        t.aside(
            "The research on {} is used up.",
            species.subject,
            topic=EventTopic.RESEARCH,
            weight="routine",
            beat="expired",
            facts={"target": species.subject},
        )


def return_card(t: TownMove, kind: str) -> None:
    """Shuffles a defeated monster's card back into the evil deck, leaving the discards be."""
    t.state.defeated = [name for name in t.state.defeated if name != kind]
    for card in [card for card in t.state.set_aside if kind in t.content.evil[card].brings]:
        t.state.set_aside.remove(card)
        t.state.decks[DrawKey.EVIL].cards.append(card)
        t.shuffle(t.state.decks[DrawKey.EVIL].cards, DrawKey.EVIL)
        t.log(
            "**{}** is shuffled back into the evil deck.",
            card,
            topic=EventTopic.RETURN,
            subject=kind,
            weight="routine",
            beat="card",
            facts=of_monster(t, kind),
        )
