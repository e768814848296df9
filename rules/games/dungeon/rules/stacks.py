"""Stacks of monsters: which is on top, who supports whom, and what that makes of their numbers."""

from dataclasses import dataclass

from rules.games.dungeon.content.cards import Monster
from rules.games.dungeon.content.printed import MONSTER_BOOST, RULES
from rules.games.dungeon.rules import layout
from rules.games.dungeon.state import DungeonGame, DungeonMove, Foe, Role, Room
from rules.kit.sums import Sum

NEMESIS, AMBUSH, ASSIST, LONGSHOT, TRICKY = 3, 3, 2, 2, 10


@dataclass(slots=True)
class Threat:
    """A monster as one hero meets it."""

    foe: Foe
    card: Monster
    supporters: int
    atk: Sum
    defence: Sum
    range: int

    def has(self, ability: str) -> bool:
        return ability in self.card.abilities

    def against(self, role: Role) -> Sum:
        return self.defence if role == "attack" else self.atk

    def number(self, role: Role) -> int:
        return self.against(role).total


def supporters(g: DungeonGame, room: Room) -> list[int]:
    """How many each monster of the stack has."""
    monsters = g.content.monsters
    cards = [monsters[foe.card] for foe in room.stack]
    henchmen = sum(
        "Henchmen" in monsters[foe.card].abilities
        for other in layout.rooms_on(g.state, room.floor)
        for foe in other.stack
    )
    counts = [henchmen - ("Henchmen" in card.abilities) for card in cards]
    for giver, card in enumerate(cards):
        if "Henchmen" in card.abilities:
            continue
        for taker, other in enumerate(cards):
            if taker != giver and any(kind in other.supported_by for kind in card.kinds):
                counts[taker] += 1
                break
    return counts


def threats(g: DungeonGame, room: Room, hero: str = "", distance: int = 0, bonus: int = 0) -> list[Threat]:
    room_atk, room_def = (layout.feature(g, room.id, effect) for effect in ("monster atk", "monster def"))
    found = []
    for foe, count in zip(room.stack, supporters(g, room), strict=True):
        card = g.content.monsters[foe.card]
        abilities = card.abilities
        both = [
            ("Assist", ASSIST * count if "Assist" in abilities else 0),
            ("Nemesis", NEMESIS if f"Nemesis {hero}" in abilities else 0),
            (MONSTER_BOOST, bonus),
        ]
        ambush = AMBUSH * count if "Ambush" in abilities and foe.arrived == g.state.turn.number else 0
        longshot = LONGSHOT * count if "Longshot" in abilities else 0
        tricky = TRICKY if "Tricky" in abilities and distance > 0 else 0
        atk = Sum(("", card.atk), *both, ("Ambush", ambush), ("room", room_atk))
        defence = Sum(
            ("", card.defence), *both, ("Longshot", longshot), ("Tricky", tricky), ("room", room_def)
        )
        found.append(Threat(foe, card, count, atk, defence, card.range + longshot))
    return found


def battle_size(g: DungeonGame, room: Room) -> int:
    """How many monsters the stack that is being built should hold, given those in it so far."""
    size = room.floor + layout.feature(g, room.id, "battle size")
    for foe, count in zip(room.stack, supporters(g, room), strict=True):
        abilities = g.content.monsters[foe.card].abilities
        size += ("Leader" in abilities) + ("Horde" in abilities and count > 0)
    return min(size, room.floor + RULES.extra_monsters)


def sort_stack(g: DungeonGame, room: Room) -> None:
    """Xykon stays on top, and Henchmen at the bottom."""

    def place(foe: Foe) -> int:
        card = g.content.monsters[foe.card]
        return -1 if card.is_xykon else "Henchmen" in card.abilities

    room.stack.sort(key=place)


def add(t: DungeonMove, room: Room, card: str) -> None:
    room.stack.append(Foe(card, t.state.turn.number))
    sort_stack(t, room)


def discard(t: DungeonMove, card: str) -> None:
    """The lair's own monsters never join the battle deck."""
    if t.content.monsters[card].rank == "monster":
        t.state.battle_deck.discards.append(card)


def xykon_room(g: DungeonGame) -> Room | None:
    rooms = g.state.rooms.values()
    return next((r for r in rooms if r.stack and g.content.monsters[r.stack[0].card].is_xykon), None)
