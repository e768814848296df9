"""How cards, rooms and sums read."""

from collections import Counter
from collections.abc import Iterable

from rules.games.dungeon.cards import LOOT_EFFECTS, ONE_USE, ROOM_EFFECTS, Loot, Monster, RoomCard
from rules.games.dungeon.printed import RULES, TRICKS, UNLIMITED, Schtick
from rules.games.dungeon.stacks import Threat
from rules.games.dungeon.state import ENTRANCE, DungeonGame
from rules.kit import signed

_RESULTS = {
    "draw": "the battle is a draw",
    "move": "you may move beaten monsters, but not Xykon, to an adjacent explored room",
}
_WINDOWS = {
    "before": "before a battle roll",
    "after": "after your battle roll",
    "start": "as your turn starts",
}
_AMOUNTS = {
    "help": "+{} Atk or Def when helping",
    "cleave": "+{} Atk for each kill",
    "cure": "+{} Hp healed",
    "evade": "+{} to Evade",
    "tip": "+{} loot",
    "refresh": "+{} unflipped",
}


def schtick_title(card: Schtick, held: int = 1) -> str:
    tags = ", ".join(tag for tag in ("flipping" * card.flips, card.kind) if tag)
    return card.name + f" ×{held}" * (held > 1) + f" ({tags})" * bool(tags)


def schtick_effect(card: Schtick) -> str:
    if not card.result:
        return card.text.format(atk=card.atk, defence=card.defence, range=card.range, amount=card.amount)
    atk, defence = ("n/a" if number is None else signed(number) for number in (card.atk, card.defence))
    parts = [f"{atk} Atk, {defence} Def, {'infinite' if card.range >= UNLIMITED else card.range} Rng"]
    if card.area > 1:
        parts.append(f"Area: {'all' if card.area >= UNLIMITED else card.area} monsters")
    if card.backfire:
        parts.append(f"At range 0 you lose {card.backfire} wound")
    victim = "each beaten foe" if card.area > 1 else "foe"
    wound = f"{victim} loses 1 wound" + f" ({card.wounds} if a hero)" * (card.wounds > 1)
    return " · ".join([*parts, f"Result: {_RESULTS.get(card.result, wound)}"])


def boost_effect(card: Schtick) -> str:
    if not (boost := card.boost):
        return ""
    gains = (
        ("+{} Atk", boost.atk),
        ("+{} Def", boost.defence),
        ("+{} Rng", boost.range),
        ("+{} monster in the area", boost.area),
        ("+{} wound to a hero", boost.wounds),
        (_AMOUNTS.get(card.power, ""), boost.amount),
    )
    return ", ".join(form.format(amount) for form, amount in gains if amount)


def schtick_rules(card: Schtick) -> str:
    return schtick_effect(card) + f" · Boost: {boost_effect(card)}" * bool(card.boost)


def monster_numbers(card: Monster) -> str:
    return _numbers(card.atk, card.defence, card.range, card.abilities)


def threat_numbers(threat: Threat) -> str:
    numbers = _numbers(threat.number("defend"), threat.number("attack"), threat.range, threat.card.abilities)
    return numbers + f" · supported by {threat.supporters}" * bool(threat.supporters)


def _numbers(atk: int, defence: int, reach: int, abilities: tuple[str, ...]) -> str:
    return (
        f"Atk {atk}, Def {defence}"
        + f", Rng {reach}" * bool(reach)
        + f" · {', '.join(abilities)}" * bool(abilities)
    )


def loot_rules(card: Loot) -> str:
    faces = f"face{'s' * (len(card.faces) > 1)}: {counted(card.faces)}" if card.faces else "no face"
    if not card.effect:
        return faces
    how = "use" if card.effect in ONE_USE else "equip"
    return f"{faces}; {how}: {LOOT_EFFECTS[card.effect].format(card.amount)}"


def room_rules(card: RoomCard) -> str:
    return ROOM_EFFECTS.get(card.effect, "").format(card.amount)


def trick_rules(name: str) -> str:
    return f"{_WINDOWS[TRICKS[name].window]}, {TRICKS[name].text}"


def place(g: DungeonGame, key: str) -> str:
    return "the Entrance" if key == ENTRANCE else f"{key} {g.content.name(g.state.rooms[key].card)}"


def counted(names: Iterable[str]) -> str:
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in Counter(names).items())


def card_names(g: DungeonGame, keys: Iterable[str]) -> str:
    return counted(map(g.content.name, keys))


def added(parts: Iterable[tuple[str, int]]) -> str:
    """Reads " + 2 + 2 help − 4 resting"."""
    return "".join(f" {'+' if n > 0 else '−'} {abs(n)} {label}".rstrip() for label, n in parts if n)


def monster_sum(threat: Threat, role: str) -> str:
    (_, printed), *others = threat.against(role)
    extras = added(others)
    return f"{'Def' if role == 'attack' else 'Atk'} {threat.number(role)}" + f" ({printed}{extras})" * bool(
        extras
    )


def ability_rules(printed: str) -> str:
    """The name may end in a number or a hero."""
    return RULES.abilities.get(printed) or RULES.abilities[printed.split()[0]]
