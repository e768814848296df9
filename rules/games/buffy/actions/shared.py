"""What several actions need: the active pawn, and lists of bonus cards."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.games.buffy import cast
from rules.games.buffy.content import Card
from rules.games.buffy.seats import seat_of
from rules.games.buffy.state import BuffyGame, BuffyTable, Pawn
from rules.kit import Args, Option, Options, Refusal, SeatId

Reason = Callable[[BuffyGame, Pawn], str | None]


def unless(reason: Reason) -> Callable[[BuffyGame, SeatId], str | None]:
    def barred(g: BuffyGame, seat: SeatId) -> str | None:
        active = g.state.active
        if not active or active.over or not g.state.alive(active.pawn):
            return "No pawn is ready to act."
        return reason(g, cast.active_pawn(g))

    return barred


def unless_moved(g: BuffyGame, advice: str) -> str:
    """How a refusal ends: advice to move is no use to a pawn that has."""
    return "Take another action, or end the turn with /done." if cast.activation(g).moved else advice


def take_up(t: BuffyTable) -> Pawn:
    """The active pawn, for a deed that leaves its turn open. From now on `/done` can only mean this pawn."""
    t.state.spare_done = ""
    return cast.active_pawn(t)


def on_turn(options: Options) -> Options:
    """A queued turn is spelt out while another's pawn is active, and must learn nothing from its cards."""

    def guarded(g: BuffyGame, seat: SeatId, args: Args) -> Iterable[Option | str]:
        pawn = g.state.alive(g.state.active.pawn) if g.state.active else None
        return options(g, seat, args) if pawn and seat_of(g, pawn) == seat else ()

    return guarded


def copies(cards: Sequence[Card], note: Callable[[Card], str]) -> Iterator[Option]:
    """A menu cannot pick one entry twice, so a second copy has an entry of its own."""

    def option(card: Card, copy: int) -> Option:
        value = f"{card.name} #{copy}" if copy > 1 else card.name
        return Option(value, note=lambda: note(card), aliases=card.aliases if copy == 1 else ())

    for index, card in enumerate(cards):
        yield option(card, cards[: index + 1].count(card))


def declared(values: Sequence[str], available: Sequence[Card]) -> list[Card]:
    left, chosen = list(available), []
    for value in values:
        name = value.partition(" #")[0]
        card = next((card for card in left if card.name == name), None)
        if not card:
            raise Refusal(f"You named {name} more often than you hold it. Name each card once.")
        left.remove(card)
        chosen.append(card)
    return chosen
