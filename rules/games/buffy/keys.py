"""The keys that stored rolls, draws and events are known by. No value may ever change."""

from enum import StrEnum


class RollKey(StrEnum):
    """Each is the slug of its label under schema 1, so the default `upgrade_roll` finds it."""

    MOVEMENT = "movement"
    EVIL_DIE = "evil-die"
    FIGHT = "fight"
    MAJIK = "majik"
    BLAST = "blast"
    CORNER = "corner"
    FIREBALLS = "fireballs"
    VOLUNTEER = "volunteer"


class DrawKey(StrEnum):
    """A deck is shuffled and drawn from under its own id."""

    SPARE_ARTIFACTS = "spare Artifacts"
    HIDDEN_ARTIFACTS = "Artifacts"
    FOUND_ARTIFACT = "Artifact"
    INVISIBLE_PAWN = "invisible pawn"
    PATH = "path"
    GUESS = "guess"
    BOMB = "bomb"


class EventTopic(StrEnum):
    """An event's subject is a pawn's id (or the First), unless it is noted here."""

    OPENING = "opening"  # The scenario.
    SEATING = "seating"  # The seat.
    UP_NEXT = "up-next"
    EVIL_DIE = "evil-die"
    MOVEMENT_ROLL = "movement-roll"
    MOON = "moon"  # The phase.
    WOLF_FORM = "wolf-form"
    HUMAN_FORM = "human-form"
    MOVE = "move"
    FORCED_MOVE = "forced-move"
    SHELTER = "shelter"
    PASS = "pass"
    ATTACK = "attack"  # The attacker, which may be the Judge's Arm.
    GARLIC = "garlic"
    DAMAGE = "damage"
    SUNLIGHT = "sunlight"
    HEALING = "healing"
    DEATH = "death"
    DUSTING = "dusting"
    SIRING = "siring"
    SOUL_RESTORED = "soul-restored"
    SIDE_CHANGE = "side-change"
    EMPOWERMENT = "empowerment"
    ARRIVAL = "arrival"
    DRAW = "draw"
    DISCARD = "discard"
    CARD_PLAY = "card-play"
    TRADE = "trade"
    SEARCH = "search"
    SPELL = "spell"
    ARTIFACT_FOUND = "artifact-found"
    ARTIFACT_LOST = "artifact-lost"
    ARTIFACT_HIDDEN = "artifact-hidden"  # The corner.
    ARTIFACT_BURNT = "artifact-burnt"  # The Artifact.

    # Only in some scenarios
    BARRIER_RAISED = "barrier-raised"  # The area.
    BARRIER_LIFTED = "barrier-lifted"
    BOMB_CHOICE = "bomb-choice"  # The deck.
    DELIVERY = "delivery"
    EXPLOSION = "explosion"
    EXPOSURE = "exposure"
    FIREBALLS = "fireballs"
    INFECTION = "infection"
    POSSESSION = "possession"
    SEPARATION = "separation"
    VANISHING = "vanishing"
