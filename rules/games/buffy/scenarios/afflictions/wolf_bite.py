"""Scenario 8: a werewolf's bite is catching."""

from msgspec.structs import replace

from rules.games.buffy.content.basics import BASICS
from rules.games.buffy.content.cards import CHIP
from rules.games.buffy.content.characters import Profile
from rules.games.buffy.hooks import BuffyMove, Scenario
from rules.games.buffy.keys import EventTopic
from rules.games.buffy.rules import facts, life, pawns
from rules.games.buffy.state import WOLF, Pawn
from rules.kit import Roll

BITTEN, FANGS_TO_BITE = "bitten", 2


class WolfBite(Scenario):
    slug, title = "wolf-bite", "Wolf Bite"
    evil = ("Adam", "Kathy on Darla", "Harmony on Drusilla", "Veruka on Hellmouth")
    artifacts = (CHIP,)
    evil_goal, evil_targets = "Destroy Oz.", ("Oz",)
    good_goal, good_targets = "Destroy Veruka.", ("Veruka",)
    rules = (
        "A wolf that rolls 2 Fangs makes its victim a werewolf, unless that is a vampire.",
        "In a Full Moon the bitten start at full life, double their fight dice and moves, "
        "and have no cards or Majik.",
    )

    def profile(self, pawn: Pawn, usual: Profile) -> Profile:
        if BITTEN not in pawn.marks:
            return usual
        return replace(usual, kind="werewolf", fight=usual.fight * (2 if WOLF in pawn.marks else 1))

    def after_attack(self, t: BuffyMove, attacker: Pawn, target: Pawn, roll: Roll, dealt: int) -> None:
        bites = WOLF in attacker.marks and roll.shown.count(BASICS.fang) >= FANGS_TO_BITE
        if bites and target.cell and pawns.profile(t, target).kind not in ("vampire", "werewolf"):
            t.log(
                "🐺 **{} is bitten**, and is a wolf in every Full Moon.",
                pawns.name(t, target),
                topic=EventTopic.INFECTION,
                subject=target.id,
                outcome="failure",
                weight="major",
                beat="bite",
                facts=facts.about(t, target, by=facts.name(t, attacker)),
            )
            target.mark(BITTEN)
            life.become_wolf(t, target)
