"""The open table, as the engine sees it."""

from collections.abc import Iterator, Sequence
from itertools import count

from rules.games.open_table import cards, pack, rolling, topics, turns, views
from rules.games.open_table.actions import (
    asking,
    conditions,
    counters,
    decks,
    npcs,
    order,
    random_tables,
    sheets,
)
from rules.games.open_table.pack import Pack
from rules.games.open_table.questions import RollCall, SealedOrders, Vote
from rules.games.open_table.state import Character, OpenGame, OpenTable, Place, Tabletop
from rules.kit import GM, Piece, Roll, Ruleset, Seat, SeatId, Sheet, Text, Topic, series

_NO_PACK = Pack()


class OpenTableRules(Ruleset[Tabletop, Pack]):
    name = "table"
    title = "The open table"
    blurb = "Any other game: you make the rulings, and the bot keeps sheets, dice, cards and turns"
    credit = "The open table has no rules of its own. Bring any game."
    how_to_play = (
        "Join under your character's name, then fill in a sheet with /table sheet paste.",
        "Post whenever you like. /roll 1d20+@Dex rolls, and /table sheet set Hp -2 does the arithmetic.",
        "The GM adds NPCs and decks, calls for rolls and votes, and starts turns for a fight.",
    )
    sample_orders = "set Hp -2; set Gold +1d6"
    state_type = Tabletop
    steps = (SealedOrders, Vote, RollCall)
    min_players = 0
    max_players = 24
    late_joins = own_names = players_names = endless = late_packs = True
    has_stand_in = False
    actions = (
        *(sheets.set_field, sheets.paste, sheets.rest, conditions.add, conditions.remove),
        *(asking.call, asking.vote, asking.sealed, asking.close),
        *(order.start, order.end, order.add, order.remove, order.next_round),
        *(npcs.add, npcs.reveal, npcs.remove),
        *(decks.draw, decks.play, decks.discard, decks.give, decks.deal, decks.peek, decks.shuffle),
        *(random_tables.roll, counters.set_counter, sheets.set_visibility, sheets.remove_field),
        *(decks.new, decks.remove, random_tables.new, random_tables.remove, counters.remove_counter),
        order.done,
    )

    def builtin_content(self) -> Pack:
        return _NO_PACK

    def read_pack(self, data: bytes, *, judge: bool = True) -> Pack:
        return pack.read(data)

    def write_pack(self, content: Pack) -> bytes:
        return pack.write(content)

    def upgrade_roll(self, roll: Roll) -> None:
        roll.key = "free"

    def on_pack(self, t: OpenTable) -> None:
        cards.load_pack(t)
        loaded = [name.casefold() for name in t.content.tables]
        t.state.tables = [table for table in t.state.tables if table.name.casefold() not in loaded]
        if loaded:
            t.log("**Random tables** {}.", series(t.content.tables))

    def new_state(self) -> Tabletop:
        return Tabletop()

    def characters(self, g: OpenGame) -> list[str]:
        taken = [seat.character for seat in g.seats]
        return [next(name for number in count(len(taken) + 1) if (name := f"Player {number}") not in taken)]

    def on_join(self, t: OpenTable, seat: Seat) -> None:
        seat.side = "players"
        t.state.sheets.append(Character(seat.id, seat.character, seat.id))
        if t.state.order:
            t.state.order.places.append(Place([seat.id]))
            t.log("**Order** {} goes last.", seat)

    def on_leave(self, t: OpenTable, seat: Seat) -> None:
        t.state.sheets.remove(t.state.sheet(seat.id))
        for sheet in t.state.sheets:
            sheet.keeper = GM if sheet.keeper == seat.id else sheet.keeper

    def start(self, t: OpenTable) -> None:
        t.log("**Free play** Post whenever you like; no clock runs. `/turn` shows all that you can do.")

    def turn_of(self, g: OpenGame) -> list[SeatId]:
        return turns.turn_of(g)

    def settle(self, t: OpenTable) -> None:
        turns.settle(t)
        # Only someone's own turn is gathered into one post. Anything else would wait for days.
        if t.actor not in turns.turn_of(t) and any(event.audience is None for event in t.events):
            t.post()

    def shared_clock(self, g: OpenGame) -> str | None:
        block = turns.block(g)
        return f"{g.state.order.id} {g.round} {block[0].members[0]}" if g.state.order and block else None

    def problems(self, g: OpenGame) -> Iterator[str]:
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
        for place in state.order.places if state.order else ():
            if not place.members or any(member not in seen for member in place.members):
                yield "each place in the order needs sheets that are on the table."

    def conceal(self, g: OpenGame, viewer: SeatId | None) -> None:
        views.conceal(g, viewer)

    def headline(self, g: OpenGame) -> Text:
        return views.headline(g)

    def overview(self, g: OpenGame, viewer: SeatId | None) -> Sequence[Piece]:
        return list(views.overview(g))

    def sheets(self, g: OpenGame, viewer: SeatId | None) -> Sequence[Sheet]:
        return views.sheets(g, viewer)

    def turn_sequence(self, g: OpenGame) -> Sequence[tuple[Piece, SeatId | None]]:
        return list(views.turn_sequence(g))

    def panel(self, g: OpenGame, seat: SeatId) -> Sequence[Piece]:
        return list(views.panel(g, seat))

    def topics(self, content: Pack) -> Sequence[Topic]:
        return topics.TOPICS

    def roll_field(self, g: OpenGame, seat: SeatId, name: str) -> str:
        return rolling.read_field(g, seat, name, turns.npcs_due(g) if g.is_gm(seat) else ())
