"""Scenario 25: wounds spread a virus that the moons set off."""

from rules.games.buffy.content.basics import EVIL, GOOD
from rules.games.buffy.content.cards import GEM, MARK
from rules.games.buffy.hooks import BuffyMove, Scenario
from rules.games.buffy.keys import EventTopic, RollKey
from rules.games.buffy.rules import facts, life, pawns
from rules.games.buffy.rules.seats import seats_of
from rules.games.buffy.state import Pawn
from rules.kit import Roll

INFECTED = "infected"
VOLUNTEERS = ("Spike", "Drusilla", "Darla")  # For a 1 or 4, a 2 or 5, and a 3 or 6.


def _is_immune(pawn: Pawn) -> bool:
    return pawn.side == GOOD and pawn.artifact == GEM


class Virus(Scenario):
    slug, title = "virus", "The Virus"
    evil = ("Master", *VOLUNTEERS)
    artifacts = (MARK, GEM)
    evil_goal, evil_targets = "Destroy or sire Buffy.", ("Buffy",)
    good_goal, good_targets = "Destroy the Master.", ("Master",)
    rules = (
        "One servant starts infected. Anyone damaged by an infected attacker catches it.",
        "Whoever rolls it, the moon on the 1 costs each infected Evil character 1 life, "
        "and the moon on the 6 each infected Good one.",
        "The Gem of Amarra shields a Good holder from the virus, but does not cure it.",
    )

    def after_deal(self, t: BuffyMove) -> None:
        roll = t.roll(RollKey.VOLUNTEER, "Volunteer", 1, by=seats_of(t, EVIL)[0])
        volunteer = VOLUNTEERS[(roll.total - 1) % len(VOLUNTEERS)]
        t.state.pawns[volunteer].mark(INFECTED)
        t.log(
            "🦠 **Virus** {}: {} is infected.",
            roll,
            volunteer,
            topic=EventTopic.INFECTION,
            subject=volunteer,
            outcome="failure",
            weight="routine",
            beat="first",
            facts={"who": volunteer},
        )

    def after_attack(self, t: BuffyMove, attacker: Pawn, target: Pawn, roll: Roll, dealt: int) -> None:
        catching = dealt and INFECTED in attacker.marks and INFECTED not in target.marks
        if catching and target.cell and not _is_immune(target):
            target.mark(INFECTED)
            t.log(
                "🦠 **Virus** {} is infected.",
                pawns.name(t, target),
                topic=EventTopic.INFECTION,
                subject=target.id,
                outcome="failure",
                beat="caught",
                facts=facts.about(t, attacker, foe=facts.name(t, target)),
            )

    def on_roll(self, t: BuffyMove, pawn: Pawn, low_moon: bool, high_moon: bool) -> None:
        for sick in t.state.living():
            if (
                INFECTED in sick.marks
                and (low_moon if sick.side == EVIL else high_moon)
                and not _is_immune(sick)
            ):
                life.hurt(t, sick, 1, "Virus")
