"""The turn of several monsters, in one tap."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.battle_map.geometry.cells import Cell
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character
from rules.games.open_table.views.suggestions import alone, attacks, fighters, places
from rules.games.open_table.views.suggestions.attacks import Attack, Blast
from rules.games.open_table.views.suggestions.fighters import Fighter
from rules.kit import Order, Plan, if_legal
from rules.kit.odds import percent

MOST_AT_ONCE = 9  # So that their moves and attacks fit one line of orders, and one post.
MOST_AIMING = 2  # Aiming an area is slow.


def turns(group: Sequence[Fighter]) -> Iterator[Plan]:
    with_areas = (each for each in group if any(line.action.area for line in each.usable))
    if blast := next(filter(None, map(attacks.best_blast, islice(with_areas, MOST_AIMING))), None):
        rest = _attacks([fighter for fighter in group if fighter is not blast.fighter])
        yield _plan(group, f"{blast.line.name}, and the rest attack", rest, blast)
    if made := _attacks(group):
        is_mapped = measuring.is_on_map(group[0].g, group[0].sheet)
        yield _plan(group, "Each goes for the nearest" if is_mapped else "All attack, spread out", made)
    foes = sorted(group[0].foes, key=fighters.by_health)
    for foe in foes[:2] if foes[1:] else ():
        made = _attacks(group, foe)
        if any(attack.line for attack in made):
            yield _plan(group, f"All go for {foe.name}", made)


def _attacks(group: Sequence[Fighter], only: Character | None = None) -> list[Attack]:
    taken: set[Cell] = set()
    aimed: Counter[str] = Counter()
    made: list[Attack] = []
    for fighter in group:
        if len(made) == MOST_AT_ONCE:
            break
        foes = [foe for foe in fighter.foes if not only or foe is only]
        if not (attack := attacks.best(fighter, attacks.ranked(fighter, free=True), foes, taken)):
            continue

        def rank(foe: Character, fighter: Fighter = fighter) -> tuple[int, int]:
            return measuring.feet_between(fighter.g, fighter.sheet, foe) or 0, aimed[foe.id]

        target = min(attack.targets, key=rank)
        aimed[target.id] += 1
        taken.update(places.cells_of(fighter, attack.walk) if attack.walk else ())
        made.append(Attack(fighter, attack.line, [target], attack.walk))
    return made


def _alike(made: Sequence[Attack], name_of: Callable[[Fighter, Line], str]) -> list[tuple[str, list[Attack]]]:
    groups: dict[tuple[str, int, str], list[Attack]] = {}
    for attack in made:
        if attack.line:
            key = name_of(attack.fighter, attack.line), attack.times, attack.targets[0].id
            groups.setdefault(key, []).append(attack)
    return [(name, alike) for (name, _, _), alike in groups.items()]


def _usual_or_own(fighter: Fighter, line: Line) -> str:
    return lines.USUAL_ATTACK if lines.named(fighter.held, lines.USUAL_ATTACK) == line else line.name


def _orders(made: Sequence[Attack]) -> list[Order]:
    """One order stops once its target is down, so all who can share one do."""
    orders = [attack.walk.order(attack.fighter) for attack in made if attack.walk]
    for name, alike in _alike(made, _usual_or_own):
        orders.append(fighters.use([each.fighter for each in alike], name, alike[0].targets, alike[0].times))
    return orders


def _told(made: Sequence[Attack]) -> str:
    sentences = []
    for name, (first, *others) in _alike(made, lambda _, line: line.name):
        names = people.names(each.fighter.sheet for each in (first, *others))
        chances = {each.chance for each in (first, *others)}
        chance = (
            f" ({percent(known)} to hit)"
            if len(chances) == 1 and (known := chances.pop()) is not None
            else ""
        )
        times = f" ×{first.times}" if first.times > 1 else ""
        sentences.append(f"{names}: {name}{times} at {first.targets[0].name}{chance}.")
    if late := [attack.fighter.sheet for attack in made if not attack.line]:
        sentences.append(f"{people.names(late)} can only come closer.")
    return " ".join(sentences)


def _plan(group: Sequence[Fighter], title: str, made: Sequence[Attack], blast: Blast | None = None) -> Plan:
    ends_turn = len(made) < MOST_AT_ONCE or made[-1].fighter is group[-1]
    first, *rest = [*([alone.blast_order(blast)] if blast else []), *_orders(made)]
    told = f"{blast.fighter.sheet.name}: {blast.line.name} at {people.names(blast.caught)}. " if blast else ""
    moves = "They move first." if any(attack.walk and attack.line for attack in made) else ""
    orders = [first, *map(if_legal, rest)]
    return alone.plan(
        orders, "💥" if blast else "⚔️", title, (told + _told(made)).strip(), moves, ends_turn=ends_turn
    )
