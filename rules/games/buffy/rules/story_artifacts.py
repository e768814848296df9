"""The story Artifacts, which act by themselves, and the review that follows every effect."""

from rules.games.buffy.content import board
from rules.games.buffy.content.basics import EVIL
from rules.games.buffy.content.cards import ARM, BOX, CARDS, MARK
from rules.games.buffy.hooks import BuffyMove, scenario_of
from rules.games.buffy.keys import EventTopic
from rules.games.buffy.rules import facts, life, pawns
from rules.games.buffy.rules.cards import artifacts
from rules.games.buffy.rules.ending import check_for_win
from rules.games.buffy.state import ANOINTED, Pawn


def review(t: BuffyMove) -> None:
    scenario = scenario_of(t)
    if scenario.story_powers:
        for pawn in t.state.living(EVIL):
            if pawn.artifact in (MARK, BOX, ARM) and scenario.usable(t, pawn, pawn.artifact):
                _take_effect(t, pawn)
    scenario.upkeep(t)
    check_for_win(t)


def _take_effect(t: BuffyMove, holder: Pawn) -> None:
    artifact = holder.artifact
    owner_id = CARDS[artifact].story
    owner = t.state.alive(owner_id)
    if artifact == ARM:
        start = board.STARTS[owner_id]
        if not owner and (holder.cell == start or holder.cell in board.BESIDE[start]):
            artifacts.spend(t, holder)
            life.arrive(t, Pawn(owner_id, owner_id, EVIL), start, ARM)
    elif owner and (owner is holder or owner.cell in board.BESIDE[holder.cell]):
        artifacts.spend(t, holder)
        t.log(
            "**{}** reaches {}.",
            artifact,
            pawns.name(t, owner),
            topic=EventTopic.EMPOWERMENT,
            subject=owner.id,
            outcome="success",
            weight="routine",
            beat="delivered",
            facts=facts.about(t, owner, artifact=facts.card(artifact)),
        )
        if artifact == MARK:
            owner.mark(ANOINTED)
            owner.life = pawns.profile(t, owner).life
            t.log(
                "He is back to {} life, and now rolls {} fight dice.",
                owner.life,
                pawns.profile(t, owner).fight,
                topic=EventTopic.EMPOWERMENT,
                subject=owner.id,
                outcome="success",
                weight="major",
                beat="anointed",
                facts=facts.about(t, owner, life=owner.life, dice=pawns.profile(t, owner).fight),
            )
        elif pawns.profile(t, owner).becomes:
            life.transform(t, owner)
