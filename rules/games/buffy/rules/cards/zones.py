"""Where each card and Artifact can be, and who may look at it there."""

from rules.games.buffy.content.basics import EVIL, GOOD
from rules.games.buffy.content.cards import DECKS, INVITATION, deck_of, full_deck
from rules.games.buffy.hooks import BuffyGame, scenario_of
from rules.games.buffy.keys import DrawKey
from rules.games.buffy.rules.seats import seats_of
from rules.games.buffy.state import INVITED
from rules.kit import GM
from rules.kit.zones import EVERYONE, Audience, CardSet, Slot, Zone

_COPIES = {deck: full_deck(deck) for deck in DECKS}
_NAMES = {deck: frozenset(copies) for deck, copies in _COPIES.items()}


def card_sets(g: BuffyGame) -> list[CardSet]:
    if not g.state.decks:
        return []
    evil = [GM, *seats_of(g, EVIL)]
    return [*_decks(g, evil), _artifacts(g, evil)]


def _decks(g: BuffyGame, evil: Audience) -> list[CardSet]:
    state = g.state
    face_up = list(scenario_of(g).out_of_play(g))
    evil_hands = [Zone(state.hand, evil)]
    for pawn in state.pawns.values():
        if pawn.side == GOOD:
            face_up += pawn.cards
        elif pawn.cards:
            face_up += [card for card in pawn.cards if deck_of(card) != EVIL]
            evil_hands.append(Zone(pawn.cards, evil, _NAMES[EVIL]))
        if pawn.cell and INVITED in pawn.marks:
            face_up.append(INVITATION)
    sets = []
    for name, copies in _COPIES.items():
        deck = state.decks[name]
        zones = [
            Zone(deck.cards, deck=name),
            Zone(deck.discards, EVERYONE),
            Zone(face_up, EVERYONE, _NAMES[name]),
        ]
        sets.append(CardSet(f"the {name} deck", zones + evil_hands if name == EVIL else zones, copies))
    return sets


def _artifacts(g: BuffyGame, evil: Audience) -> CardSet:
    state, scenario = g.state, scenario_of(g)

    def audience(artifact: str) -> Audience:
        return EVERYONE if artifact in state.shown else evil if artifact in state.seen_by_evil else [GM]

    def in_corner(corner: str, artifact: str) -> Slot:
        as_dealt = artifact not in state.shown and artifact not in state.seen_by_evil
        return Slot(
            state.corners, corner, audience(artifact), deck=DrawKey.HIDDEN_ARTIFACTS if as_dealt else ""
        )

    zones: list[Zone | Slot] = [
        *[in_corner(corner, name) for corner, name in state.corners.items()],
        *[Slot(pawn, "artifact", audience(pawn.artifact)) for pawn in state.pawns.values() if pawn.artifact],
        *[Slot(state.lost_artifacts, at, audience(name)) for at, name in enumerate(state.lost_artifacts)],
        Zone(state.waiting_artifacts, [GM], deck=DrawKey.HIDDEN_ARTIFACTS),
        Zone(state.spent_artifacts + state.burnt_artifacts, EVERYONE),
    ]
    chosen = scenario.chosen_artifacts(g) if state.artifacts() else ()
    return CardSet("the Artifacts", zones, chosen, scenario.spare_artifacts(g))
