"""What `/gm set` may not leave behind."""

from collections.abc import Iterator

from rules.games.open_table.rules import stages
from rules.games.open_table.state import TabletopGame
from rules.kit import GM


def problems(g: TabletopGame) -> Iterator[str]:
    state = g.state
    ids, seats = [sheet.id for sheet in state.sheets], [GM, *(seat.id for seat in g.seats)]
    if len(dict.fromkeys(ids)) < len(ids) or sorted(seats) != sorted(
        s.id for s in state.sheets if not s.is_npc
    ):
        yield "each seat needs one sheet, and each sheet an id of its own."
    if any(sheet.keeper not in seats or (sheet.hidden and not sheet.is_npc) for sheet in state.sheets):
        yield "a sheet's keeper must be a seat or gm, and only an NPC can be hidden."
    if any(card.deck not in [deck.id for deck in state.decks] for s in state.sheets for card in s.hand):
        yield "a card in a hand must come from a deck on the table."
    if any(not table.results or not 0 < table.results[-1].high <= 1_000_000 for table in state.tables):
        yield "a random table needs results, numbered from 1 to at most 1,000,000."
    if any(counter.amount is None or counter.visibility == "counted" for counter in state.counters):
        yield "a counter is a number, and public or private."
    seen = [sheet.id for sheet in state.sheets if not sheet.hidden]
    for place in (place for stage in stages.every(g) if stage.sequence for place in stage.sequence.places):
        if not place.members or any(member not in seen for member in place.members):
            yield "each place in the order needs sheets that are on the table."
