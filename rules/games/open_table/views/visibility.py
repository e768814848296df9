"""Who may see what."""

from collections.abc import Iterable

from rules.games.open_table.battle_map import visibility as map_visibility
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.state import Character, TabletopGame
from rules.kit import GM, HIDDEN, SeatId, UserText, zones
from rules.kit.zones import EVERYONE, CardSet, Slot, Zone

_UNKNOWN = UserText.builtin(HIDDEN)


def card_sets(g: TabletopGame, holders: Iterable[Character]) -> list[CardSet]:
    """Each deck, with these sheets' hands. What a deck holds was typed, so it is never guessed at."""
    by_deck: dict[str, list[Slot]] = {deck.id: [] for deck in g.state.decks}
    for sheet in holders:
        for card in sheet.hand:
            by_deck[card.deck].append(Slot(card, "name", (sheet.keeper, GM)))
    return [
        CardSet(
            deck.name,
            [
                Zone(deck.cards, deck=deck.id),
                Zone(deck.played, EVERYONE),
                Zone(deck.discards, (GM,)),
                *by_deck[deck.id],
            ],
            blank=_UNKNOWN,
        )
        for deck in g.state.decks
    ]


def conceal(g: TabletopGame, viewer: SeatId | None) -> None:
    map_visibility.conceal(g, viewer)
    if viewer == GM:
        zones.conceal(card_sets(g, ()), GM)  # All that a GM may not see is what lies in the decks.
        return
    zones.conceal(card_sets(g, g.state.sheets), viewer)
    state, in_sight = g.state, []
    for sheet in state.sheets:
        if people.knows(viewer, sheet):
            in_sight.append(sheet)
        elif not sheet.hidden:
            in_sight.append(sheet)
            sheet.fields, sheet.fight = fields.concealed(sheet.fields), None
            if sheet.hand:
                # Or its sequence would tell which was drawn when.
                sheet.hand.sort(key=lambda card: card.deck)
    state.sheets, state.ids, state.counters = in_sight, 0, fields.concealed(state.counters)
    for table in state.tables:
        table.results = []
