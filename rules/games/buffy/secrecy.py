"""What each side may not know."""

from rules.games.buffy.content import EVIL, deck_of
from rules.games.buffy.scenario import rules
from rules.games.buffy.seats import side_of
from rules.games.buffy.state import UNSEEN, BuffyGame
from rules.kit import GM, HIDDEN, SeatId


def conceal(g: BuffyGame, viewer: SeatId | None) -> None:
    state = g.state
    for deck in state.decks.values():
        deck.conceal()
    if viewer == GM:
        return
    side = side_of(g, viewer)
    if side != EVIL:
        state.hand, state.seen_by_evil = [HIDDEN] * len(state.hand), []
        if state.active and state.pawns[state.active.pawn].side == EVIL:
            state.active.readied = []
    known = ["", *state.shown, *state.seen_by_evil]

    def veiled(artifact: str) -> str:
        return artifact if artifact in known else HIDDEN

    state.corners = {corner: veiled(artifact) for corner, artifact in state.corners.items()}
    state.waiting_artifacts = [HIDDEN] * len(state.waiting_artifacts)
    state.lost_artifacts = list(map(veiled, state.lost_artifacts))
    for pawn in state.pawns.values():
        pawn.artifact = veiled(pawn.artifact)
        if pawn.side != side:
            if pawn.cards and pawn.side == EVIL:
                pawn.cards = [HIDDEN if deck_of(card) == EVIL else card for card in pawn.cards]
            if UNSEEN in pawn.marks and pawn.cell:
                pawn.cell = HIDDEN
    rules(g).conceal(g, side)
