"""Making decks, and moving cards between them and people's hands."""

from collections.abc import Callable, Sequence

from rules.games.open_table import cards, pack, people, typed
from rules.games.open_table.state import Card, Character, OpenGame, OpenTable, Pile
from rules.kit import (
    GM,
    Args,
    Kind,
    Option,
    Param,
    Refusal,
    SeatId,
    UserText,
    action,
    join,
    plural,
    series,
)

MOST_AT_ONCE = 60
Usable = Callable[[Pile], object]


def _decks(g: OpenGame, usable: Usable) -> dict[str, Pile | None]:
    """The latest used comes first. None is the standard deck, which is laid out when it is first wanted."""
    decks: list[tuple[str, Pile | None]] = [
        (deck.name, deck) for deck in reversed(g.state.decks) if usable(deck)
    ]
    if not cards.deck_named(g, cards.STANDARD) and len(g.state.decks) < pack.MOST_DECKS:
        decks.append((cards.STANDARD, None))
    return typed.by_name(decks)


class _Source:
    """The `deck` option of an action that needs a deck in a certain state."""

    def __init__(self, usable: Usable) -> None:
        self._usable = usable
        self.param = Param(
            "deck", "The last one used, if left out", self._options, required=False, free_form=True
        )

    def _options(self, g: OpenGame, seat: SeatId, args: Args) -> list[Option]:
        return [
            Option(
                name, note=plural(len(deck.cards) if deck else 52, "card"), aliases=() if deck else ("52",)
            )
            for name, deck in _decks(g, lambda _: True).items()
            if not deck or self._usable(deck)
        ]

    def barred(self, g: OpenGame, seat: SeatId) -> str | None:
        if not g.state.decks or any(map(self._usable, g.state.decks)):
            return None
        return "No deck has a card left. /table deck shuffle gathers them, and /table deck new makes another."

    def take(self, t: OpenTable, name: str) -> Pile:
        deck = _decks(t, lambda _: True)[name] if name else next(iter(_decks(t, self._usable).values()))
        deck = deck or cards.lay_out(t, UserText.builtin(cards.STANDARD), cards.standard())
        t.state.decks.sort(key=lambda other: other is deck)
        return deck


ANY_DECK = _Source(lambda deck: True)
TO_DRAW = _Source(lambda deck: deck.within_reach)
TO_PEEK = _Source(lambda deck: deck.cards)


def _count(about: str) -> Param:
    return Param("count", about, kind=Kind.NUMBER, required=False, low=1, high=MOST_AT_ONCE)


def _need(deck: Pile, wanted: int, there: int) -> None:
    if wanted > there:
        raise Refusal(
            f"{deck.name} has {plural(there, 'card')} left, not {wanted}. Ask for fewer, or shuffle it."
        )


def _unused_name(g: OpenGame, seat: SeatId, args: Args) -> list[str]:
    names = (f"Deck {number}" for number in range(1, pack.MOST_DECKS + 2))
    return [next(name for name in names if not cards.deck_named(g, name))]


def _full(g: OpenGame, seat: SeatId) -> str | None:
    is_full = len(g.state.decks) >= pack.MOST_DECKS
    return f"A table holds {pack.MOST_DECKS} decks. /table deck remove makes room." if is_full else None


@action(
    "deck new",
    "Make a shuffled deck",
    Param("name", "Its name", _unused_name, kind=Kind.TEXT, longest=pack.LONGEST_NAME),
    Param(
        "cards",
        "Such as Wolf, Villager x3. Left out, a standard 52",
        ("Wolf, Seer, Villager x3",),
        kind=Kind.TEXT,
        required=False,
        longest=4000,
    ),
    blocked_reason=_full,
    label="New deck",
    anytime=True,
    gm=True,
    lobby=True,
)
def new(t: OpenTable, seat: SeatId, name: UserText, **given: str) -> None:
    name = typed.name_of(name, pack.LONGEST_NAME)
    if cards.deck_named(t, name):
        raise Refusal(f"There is a deck called {name}. Pick another name, or use /table deck remove first.")
    listed: list[UserText] = []
    for entry in typed.entries(given.get("cards", cards.STANDARD)):
        card, count = typed.copies(entry, pack.MOST_CARDS)
        is_standard = card.casefold() == cards.STANDARD.casefold()
        listed += (cards.standard() if is_standard else [typed.name_of(card, pack.LONGEST_CARD)]) * count
        if len(listed) > pack.MOST_CARDS:
            raise Refusal(f"A deck holds at most {pack.MOST_CARDS} cards.")
    cards.lay_out(t, name, listed)


def _laid_out(g: OpenGame) -> dict[str, Pile]:
    return typed.by_name((deck.name, deck) for deck in g.state.decks)


@action(
    "deck remove",
    "Put a deck away, with its cards in hands",
    Param("deck", "Which", lambda g, seat, _: _laid_out(g)),
    blocked_reason=lambda g, seat: None if g.state.decks else "There is no deck on the table.",
    label="Remove a deck",
    anytime=True,
    gm=True,
    lobby=True,
)
def remove(t: OpenTable, seat: SeatId, deck: str) -> None:
    cards.put_away(t, pile := _laid_out(t)[deck])
    t.log("**Put away** {}, with all its cards.", pile.name)


@action(
    "deck shuffle",
    "Shuffle played and discarded cards back in",
    ANY_DECK.param,
    Param(
        "hands",
        "A GM may gather everyone's hands too",
        lambda g, seat, _: ("yes", "no") if g.is_gm(seat) else (),
        kind=Kind.FLAG,
        required=False,
    ),
    label="Shuffle",
    aliases=("shuffle",),
    anytime=True,
    seatless=True,
)
def shuffle(t: OpenTable, seat: SeatId, deck: str = "", hands: bool = False) -> None:
    if hands and not t.is_gm(seat):
        raise Refusal("Only a GM can gather everyone's hands. Leave that option out.")
    pile = ANY_DECK.take(t, deck)
    pile.cards += cards.recall(t, pile) if hands else []
    cards.reshuffle(t, pile)
    t.log("**Shuffle** {}{}: {}.", pile.name, ", hands and all" * hands, plural(len(pile.cards), "card"))


def _hand_over(t: OpenTable, sheet: Character, received: Sequence[Card]) -> None:
    sheet.hand += received
    t.tell(list(dict.fromkeys([sheet.keeper, GM])), "**{}** gets {}", sheet.name, cards.shown(t, received))


@action(
    "deck deal",
    "Deal cards face down",
    TO_DRAW.param,
    _count("Cards each"),
    people.who_param("To whom; all players if left out", people.players),
    blocked_reason=lambda g, seat: people.nobody_plays(g, seat) or TO_DRAW.barred(g, seat),
    label="Deal",
    aliases=("deal",),
    anytime=True,
    gm=True,
)
def deal(t: OpenTable, seat: SeatId, deck: str = "", count: int = 1, who: Sequence[str] = ()) -> None:
    pile, sheets = TO_DRAW.take(t, deck), people.picked_or_in_play(people.players(t), who)
    if count > 1:
        _need(pile, count * len(sheets), pile.within_reach)
    served, unserved = sheets[: pile.within_reach], sheets[pile.within_reach :]
    t.log("**Deal** {} each from {} to {}.", plural(count, "card"), pile.name, series(s.name for s in served))
    for sheet in served:
        _hand_over(t, sheet, [cards.take(t, pile) for _ in range(count)])
    if unserved:
        t.log("**No card is left** for {}.", series(sheet.name for sheet in unserved))


@action(
    "deck draw",
    "Draw cards into your hand",
    TO_DRAW.param,
    _count("How many"),
    Param("public", "Turn them face up on the table instead", kind=Kind.FLAG, required=False),
    blocked_reason=TO_DRAW.barred,
    label="Draw",
    aliases=("draw",),
    anytime=True,
    seatless=True,
)
def draw(t: OpenTable, seat: SeatId, deck: str = "", count: int = 1, public: bool = False) -> None:
    pile = TO_DRAW.take(t, deck)
    _need(pile, count, pile.within_reach)
    drawn = [cards.take(t, pile) for _ in range(count)]
    if public:
        pile.played += [card.name for card in drawn]
        t.log("**Turned up** from {}: {}", pile.name, cards.shown(t, drawn))
    else:
        t.log("**Draw** {} from {}.", plural(count, "card"), pile.name)
        _hand_over(t, t.state.sheet(seat), drawn)


@action(
    "deck peek",
    "Look at the top cards. The table is told",
    TO_PEEK.param,
    _count("How many"),
    blocked_reason=TO_PEEK.barred,
    label="Peek",
    aliases=("peek",),
    anytime=True,
    seatless=True,
)
def peek(t: OpenTable, seat: SeatId, deck: str = "", count: int = 1) -> None:
    pile = TO_PEEK.take(t, deck)
    _need(pile, count, len(pile.cards))
    t.reveal(pile.id)
    t.log("**Peek** at the top {} of {}.", plural(count, "card"), pile.name)
    top = [Card(pile.id, name) for name in reversed(pile.cards[-count:])]
    t.tell(seat, "**{}**, from the top: {}", pile.name, cards.shown(t, top))


def _held(g: OpenGame, seat: SeatId, args: Args) -> list[Option]:
    hand = {card.name: card for card in g.state.sheet(seat).hand}
    return [
        Option(name, note=g.state.deck(card.deck).name, aliases=cards.SHORT_NAMES.get(name, ()))
        for name, card in hand.items()
    ]


def _empty_handed(g: OpenGame, seat: SeatId) -> str | None:
    return None if g.state.sheet(seat).hand else "You hold no card. /table deck draw takes one."


def _from_hand(t: OpenTable, seat: SeatId, names: Sequence[str]) -> list[Card]:
    hand, taken = t.state.sheet(seat).hand, []
    for name in names:
        card = next((card for card in hand if card.name == name), None)
        if not card:
            raise Refusal(f"You named {name} more often than you hold it. /turn shows your hand.")
        hand.remove(card)
        taken.append(card)
    return taken


CARD = Param("card", "One or more from your hand", _held, kind=Kind.MANY, free_form=True)


@action(
    "deck play",
    "Play cards face up",
    CARD,
    blocked_reason=_empty_handed,
    label="Play a card",
    aliases=("play",),
    anytime=True,
    seatless=True,
)
def play(t: OpenTable, seat: SeatId, card: Sequence[str]) -> None:
    played = _from_hand(t, seat, card)
    for each in played:
        t.state.deck(each.deck).played.append(each.name)
    t.reveal("card")
    t.log("**Play** {}", cards.shown(t, played))


@action(
    "deck discard",
    "Discard cards face down",
    CARD,
    blocked_reason=_empty_handed,
    label="Discard",
    aliases=("discard",),
    anytime=True,
    seatless=True,
)
def discard(t: OpenTable, seat: SeatId, card: Sequence[str]) -> None:
    dropped = _from_hand(t, seat, card)
    for each in dropped:
        t.state.deck(each.deck).discards.append(each.name)
    t.log("**Discard** {}, face down.", plural(len(dropped), "card"))
    t.tell(seat, "You discard {}.", join(each.name for each in dropped))


def _others(g: OpenGame, seat: SeatId) -> list[Character]:
    return [sheet for sheet in (*people.players(g), *[g.state.sheet(GM)] * g.has_gm) if sheet.id != seat]


@action(
    "deck give",
    "Pass cards face down",
    CARD,
    Param(
        "to",
        "Who gets them",
        lambda g, seat, _: people.options(_others(g, seat), seat, groups=False),
    ),
    blocked_reason=lambda g, seat: (
        _empty_handed(g, seat) or (None if _others(g, seat) else "Nobody else is here.")
    ),
    label="Give a card",
    aliases=("give",),
    anytime=True,
    seatless=True,
)
def give(t: OpenTable, seat: SeatId, card: Sequence[str], to: str) -> None:
    given, [sheet] = _from_hand(t, seat, card), people.picked(_others(t, seat), [to])
    t.log("**Give** {} to {}.", plural(len(given), "card"), sheet.name)
    _hand_over(t, sheet, given)
