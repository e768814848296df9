"""How each kind of card reads."""

from collections import Counter
from collections.abc import Iterable

from rules.games.dungeon.content.cards import (
    LOOT_EFFECTS,
    ONE_USE,
    ROOM_EFFECTS,
    TRAP_EFFECTS,
    Loot,
    Monster,
    RoomCard,
    Trap,
)
from rules.games.dungeon.content.printed import RULES, TRICKS, UNLIMITED, Schtick
from rules.kit import signed

ONCE_PER_REST = "once per rest"  # What a sheet calls flipping.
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


def copies(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def schtick_title(card: Schtick, held: int = 1) -> str:
    title = copies(card.name, held)
    tags = ", ".join(tag for tag in ("flipping" if card.flips else "", card.kind) if tag)
    return f"{title} ({tags})" if tags else title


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
    wound = f"{victim} loses 1 wound"
    if card.wounds > 1:
        wound += f" ({card.wounds} if a hero)"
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
    effect = schtick_effect(card)
    return f"{effect} · Boost: {boost_effect(card)}" if card.boost else effect


def monster_numbers(card: Monster) -> str:
    return fighting_numbers(card.atk, card.defence, card.range, card.abilities)


def fighting_numbers(atk: int, defence: int, reach: int, abilities: tuple[str, ...]) -> str:
    numbers = f"Atk {atk}, Def {defence}"
    if reach:
        numbers += f", Rng {reach}"
    return f"{numbers} · {', '.join(abilities)}" if abilities else numbers


def loot_rules(card: Loot) -> str:
    noun = "faces" if len(card.faces) > 1 else "face"
    faces = f"{noun}: {counted(card.faces)}" if card.faces else "no face"
    if not card.effect:
        return faces
    how = "use" if card.effect in ONE_USE else "equip"
    return f"{faces}; {how}: {LOOT_EFFECTS[card.effect].format(card.amount)}"


def trap_rules(card: Trap) -> str:
    return TRAP_EFFECTS[card.effect].format(card.amount)


def room_rules(card: RoomCard) -> str:
    return ROOM_EFFECTS.get(card.effect, "").format(card.amount)


def trick_rules(name: str) -> str:
    return f"{_WINDOWS[TRICKS[name].window]}, {TRICKS[name].text}"


def counted(names: Iterable[str]) -> str:
    return ", ".join(copies(name, count) for name, count in Counter(names).items())


def ability_rules(printed: str) -> str:
    """The name may end in a number or a hero."""
    return RULES.abilities.get(printed) or RULES.abilities[printed.split()[0]]
