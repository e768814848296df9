"""Names that saved games hold. None may change its spelling."""

from enum import StrEnum

from rules.kit import Roll

SIDE = "Scoobies"
VICTORY, TOWN_OVERRUN, SCOOBIES_DEAD = "scoobies win", "town overrun", "scoobies dead"


class Figure(StrEnum):
    """What `Town.round_began` holds, besides each scooby's health."""

    HUMANS = "Humans"
    VAMPIRES = "Vampires"
    TRIBUTE = "Master's victims"


class RollKey(StrEnum):
    # A scooby's checks
    BIND = "bind"
    CONVERT = "convert"
    COUGAR = "cougar"
    ENTANGLE = "entangle"
    EQUIP = "equip"
    EVADE = "evade"
    FIGHT = "fight"
    HYPNOSIS = "hypnosis"
    MEND = "mend"
    NIGHTMARE_ATTACK = "nightmare-attack"
    REFRESH = "refresh"
    RESEARCH = "research"
    TRAIN = "train"
    UNSEAL = "unseal"
    WAKE = "wake"
    WORK = "work"
    # Setting up
    CEMETERIES = "cemeteries"
    UNDERGROUNDS = "undergrounds"
    LAIR = "lair"
    # Evil's dice
    CORRUPTOR = "corruptor"
    CURSE = "curse"
    EMPTY_HOOD = "empty-hood"
    HARVEST = "harvest"
    INVISIBLE_ASSAULT = "invisible-assault"
    MANTIS_HUNT = "mantis-hunt"
    NIGHTMARE_SPAWNING = "nightmare-spawning"
    NIGHTMARE_TRANSFORMATION = "nightmare-transformation"
    PACK_HUNT = "pack-hunt"
    # Their subject is the card, monster or quality that calls for the roll
    CARD_KILLS = "card-kills"
    RANDOM_HOOD = "random-hood"
    RANDOM_SITE = "random-site"
    RANDOM_SCHOOL_SITE = "random-school-site"
    RANDOM_SCOOBY = "random-scooby"


class DrawKey(StrEnum):
    """These are also the ids of the decks."""

    EVIL = "evil"
    EQUIPMENT = "equipment"
    ARMORY = "armory"
    ABILITY = "ability"


class EventTopic(StrEnum):
    """A subject is the printed name of a scooby, monster, card or hood."""

    OPENING = "opening"
    OBJECTIVE = "objective"
    # About a scooby
    RECRUIT = "recruit"
    DEATH = "death"
    BONDS = "bonds"
    STALL = "stall"
    PAYMENT = "payment"
    MOVE = "move"
    EVADE = "evade"
    CAUGHT = "caught"
    DAMAGE = "damage"
    FIGHT = "fight"
    BETRAYAL = "betrayal"
    RESEARCH = "research"
    SEARCH = "search"
    GEAR = "gear"
    TRAINING = "training"
    ABILITY = "ability"
    REST = "rest"
    WORK = "work"
    PASS = "pass"
    RITUAL = "ritual"
    RESCUE = "rescue"
    HYPNOSIS = "hypnosis"
    CURSE = "curse"
    POSSESSION = "possession"
    TRAP = "trap"
    NIGHTMARE = "nightmare"
    # About a card or a hood
    EVIL_CARD = "evil-card"
    ACTIVATION = "activation"
    FEEDING = "feeding"
    FLIGHT = "flight"
    # About a monster
    ARRIVAL = "arrival"
    ROAMING = "roaming"
    HUNT = "hunt"
    VICTIMS = "victims"
    HARVEST = "harvest"
    FEAR = "fear"
    EMPOWERMENT = "empowerment"
    UNMASKING = "unmasking"
    HIT = "hit"
    DEFEAT = "defeat"
    RETURN = "return"


# Schema 1 knew a roll by its label. These are the labels of that day, whatever posts say now.
_OLD_LABELS = {
    "Luke and Darla: hood": (RollKey.LAIR, ""),
    "Earthquake": (RollKey.CARD_KILLS, "Earthquake"),
    "She-Mantis": (RollKey.MANTIS_HUNT, ""),
    "The Pack": (RollKey.PACK_HUNT, ""),
}
_OLD_PICKS = {
    "hood": RollKey.RANDOM_HOOD,
    "hood and site": RollKey.RANDOM_SITE,
    "school site": RollKey.RANDOM_SCHOOL_SITE,
    "scooby": RollKey.RANDOM_SCOOBY,
}


def old_key_and_subject(roll: Roll) -> tuple[str, str] | None:
    """For a roll of schema 1. None if its label's slug is its key."""
    label = str(roll.label)
    subject, _, picked = label.partition(": ")
    if label in _OLD_LABELS:
        return _OLD_LABELS[label]
    return (_OLD_PICKS[picked], subject) if picked in _OLD_PICKS else None
