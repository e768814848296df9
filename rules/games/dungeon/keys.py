"""The keys that are stored with a game. Their values must never change."""

from enum import StrEnum


class RollKey(StrEnum):
    """Each is also what `Ruleset.upgrade_roll` makes of the label that schema 1 stored."""

    ATTACK = "attack"
    DEFEND = "defend"
    REROLL = "reroll"
    EVADE = "evade"
    STAIRS = "stairs"


class DrawKey(StrEnum):
    """A hero's deck of schticks goes by the hero's id."""

    BATTLE_DECK = "battle"
    LOOT_DECK = "loot"
    ROOM_DECK = "rooms"
    LAIR_DECK = "lair"
    GUARDS = "guards"
    LAIR_MONSTERS = "lair monsters"
    SEQUENCE = "seats"

    COLLAPSE = "collapse"
    OUTSMART = "outsmart"
    TRAP = "trap"

    HEALING = "healing"
    HELP = "help"
    MONSTER = "monster"
    PILE = "pile"
    ROOM = "room"
    SCHTICKS = "schticks"

    # These three are stored with a hero's id after them: see `for_hero`.
    HAND_OF = "hand of"
    LOOT_OF = "loot of"
    MONSTER_OF = "monster of"

    def for_hero(self, hero: str) -> str:
        return f"{self} {hero}"


class EventTopic(StrEnum):
    """A subject is a hero, unless a comment says otherwise."""

    OPENING = "opening"  # None.
    SCORE = "score"

    MOVE = "move"
    EXPLORE = "explore"
    SPECIAL_ROOM = "special-room"  # The room's card.
    STAY = "stay"
    WAIT = "wait"
    SEARCH = "search"
    STAIRS = "stairs"  # The room.
    REST = "rest"
    RECOVERY = "recovery"
    MISSED_TURN = "missed-turn"

    ARRIVAL = "arrival"  # The monster.
    NO_MONSTERS = "no-monsters"  # The room.
    MONSTER_MOVE = "monster-move"  # The monster, if it is only one.
    CHALLENGE = "challenge"
    FIGHT = "fight"
    HERO_FIGHT = "hero-fight"
    HELP = "help"
    TRICK = "trick"
    BARRED = "barred"
    KILL = "kill"  # The monster.
    WOUND = "wound"
    FLIGHT = "flight"
    HEALING = "healing"

    HAND = "hand"
    LOOT_GAINED = "loot-gained"
    LOOT_LOST = "loot-lost"
    LOOT_USED = "loot-used"
    EQUIPMENT = "equipment"
    THEFT = "theft"
    TRAP = "trap"  # The trap.
    EVADE = "evade"
    TRADE = "trade"
    NEW_SCHTICK = "new-schtick"
    UNFLIP = "unflip"

    XYKON_SLAIN = "xykon-slain"
    COLLAPSE = "collapse"  # The room.
    PUSHED = "pushed"
    EXIT = "exit"
