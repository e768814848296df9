"""The story Artifacts, which act by themselves, and the review that follows every effect."""

from rules.games.buffy import board, cast, hands, life
from rules.games.buffy.content import ARM, BOX, CARDS, EVIL, MARK
from rules.games.buffy.outcome import judge
from rules.games.buffy.scenario import rules
from rules.games.buffy.state import ANOINTED, BuffyTable, Pawn


def review(t: BuffyTable) -> None:
    scenario = rules(t)
    if scenario.story_powers:
        for pawn in t.state.living(EVIL):
            if pawn.artifact in (MARK, BOX, ARM) and scenario.usable(t, pawn, pawn.artifact):
                _stir(t, pawn)
    scenario.upkeep(t)
    judge(t)


def _stir(t: BuffyTable, holder: Pawn) -> None:
    artifact = holder.artifact
    owner_id = CARDS[artifact].story
    owner = t.state.alive(owner_id)
    if artifact == ARM:
        start = board.STARTS[owner_id]
        if not owner and (holder.cell == start or holder.cell in board.BESIDE[start]):
            hands.spend_artifact(t, holder)
            life.arrive(t, Pawn(owner_id, owner_id, EVIL), start, ARM)
    elif owner and (owner is holder or owner.cell in board.BESIDE[holder.cell]):
        hands.spend_artifact(t, holder)
        t.log("**{}** reaches {}.", artifact, cast.name(t, owner))
        if artifact == MARK:
            owner.mark(ANOINTED)
            owner.life = cast.profile(t, owner).life
            t.log(
                "He is back to {} life, and now rolls {} fight dice.",
                owner.life,
                cast.profile(t, owner).fight,
            )
        elif cast.profile(t, owner).becomes:
            life.transform(t, owner)
