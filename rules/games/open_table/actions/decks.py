"""Making decks, and moving cards between them and people's hands."""

from collections.abc import Callable, Sequence

from rules.games.open_table.content import pack, standard_deck
from rules.games.open_table.keys import DrawKey, EventTopic
from rules.games.open_table.rules import card_lists, cards, guards, parsing
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.edits import old_lists
from rules.games.open_table.state import Card, Character, Pile, TabletopGame, TabletopMove
from rules.kit import (
    GM,
    Args,
    Kind,
    Option,
    Param,
    Piece,
    Refusal,
    SeatId,
    UserText,
    action,
    join,
    plural,
    text,
)
from rules.kit.guards import only_if, requires

MOST_AT_ONCE = 60
MOST_SHOWN = 12
Usable = Callable[[Pile], object]


def _decks(g: TabletopGame, usable: Usable) -> dict[str, Pile | None]:
    """The latest used comes first. None is the standard deck, which is laid out when it is first wanted."""
    decks: list[tuple[str, Pile | None]] = [
        (deck.name, deck) for deck in reversed(g.state.decks) if usable(deck)
    ]
    if not cards.deck_named(g, standard_deck.NAME) and len(g.state.decks) < pack.MOST_DECKS:
        decks.append((standard_deck.NAME, None))
    return parsing.by_name(decks)


class _DeckChoice:
    """The `deck` option of an action that needs a deck in a certain state."""

    def __init__(self, usable: Usable) -> None:
        self._usable = usable
        self.param = Param(
            "deck", "The last one used, if left out", self._options, required=False, free_form=True
        )

    def _options(self, g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
        return [
            Option(
                name, note=plural(len(deck.cards) if deck else 52, "card"), aliases=() if deck else ("52",)
            )
            for name, deck in _decks(g, lambda _: True).items()
            if not deck or self._usable(deck)
        ]

    def has_cards(self, g: TabletopGame, seat: SeatId) -> str | None:
        if not g.state.decks or any(map(self._usable, g.state.decks)):
            return None
        return "No deck has a card left. /table deck shuffle gathers them, and /table deck new makes another."

    def take(self, t: TabletopMove, name: str) -> Pile:
        deck = _decks(t, lambda _: True)[name] if name else next(iter(_decks(t, self._usable).values()))
        deck = deck or cards.create_deck(t, UserText.builtin(standard_deck.NAME), standard_deck.cards())
        t.state.decks.sort(key=lambda other: other is deck)
        return deck


ANY_DECK = _DeckChoice(lambda deck: True)
TO_DRAW = _DeckChoice(lambda deck: deck.drawable)
TO_PEEK = _DeckChoice(lambda deck: deck.cards)


def _count(about: str) -> Param:
    return Param("count", about, kind=Kind.NUMBER, required=False, low=1, high=MOST_AT_ONCE)


def _facts(t: TabletopMove, seat: SeatId, count: int, **more: Piece) -> dict[str, Piece]:
    return {"who": t.seat(seat), "count": plural(count, "card"), **more}


def _face_up(t: TabletopMove, seat: SeatId, shown: Sequence[Card]) -> dict[str, Piece]:
    few = plural(len(shown), "card") if shown[1:] else facts.for_headline(shown[0].name, "a card")
    return {"who": t.seat(seat), "few": few, "cards": cards.shown(t, shown)}


def _need(deck: Pile, wanted: int, there: int) -> None:
    if wanted > there:
        raise Refusal(
            f"{deck.name} has {plural(there, 'card')} left, not {wanted}. Ask for fewer, or shuffle it."
        )


def _unused_name(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    names = (f"Deck {number}" for number in range(1, pack.MOST_DECKS + 2))
    return [next(name for name in names if not cards.deck_named(g, name))]


def _has_room(g: TabletopGame, seat: SeatId) -> str | None:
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
    blocked_reason=_has_room,
    label="New deck",
    anytime=True,
    gm=True,
    lobby=True,
)
def new(t: TabletopMove, seat: SeatId, name: UserText, **given: str) -> None:
    name = parsing.name_of(name, pack.LONGEST_NAME)
    if cards.deck_named(t, name):
        raise Refusal(f"There is a deck called {name}. Pick another name, or use /table deck remove first.")
    listed: list[UserText] = []
    typed = given.get("cards", standard_deck.NAME)
    counted = old_lists.counted(typed) if t.is_old_move else card_lists.read_cards(typed, pack.MOST_CARDS)
    for card, count in counted:
        is_standard = card.casefold() == standard_deck.NAME.casefold()
        listed += (
            standard_deck.cards() if is_standard else [parsing.name_of(card, pack.LONGEST_CARD)]
        ) * count
        if len(listed) > pack.MOST_CARDS:
            raise Refusal(f"A deck holds at most {pack.MOST_CARDS} cards.")
    cards.create_deck(t, name, listed)
    if "cards" in given:
        shown = [text("{} ×{}", UserText(card), count) for card, count in counted[:MOST_SHOWN]]
        more = f" and {len(counted) - MOST_SHOWN} more" if counted[MOST_SHOWN:] else ""
        t.notice(seat, "**Read as** {}{}", join(shown, " · "), more)


def _on_table(g: TabletopGame) -> dict[str, Pile]:
    return parsing.by_name((deck.name, deck) for deck in g.state.decks)


@action(
    "deck remove",
    "Put a deck away, with its cards in hands",
    Param("deck", "Which", lambda g, seat, _: _on_table(g)),
    blocked_reason=only_if(lambda g, _: g.state.decks, "There is no deck on the table."),
    label="Remove a deck",
    anytime=True,
    gm=True,
    lobby=True,
)
def remove(t: TabletopMove, seat: SeatId, deck: str) -> None:
    cards.remove_deck(t, pile := _on_table(t)[deck])
    t.log(
        "**Put away** {}, with all its cards.",
        pile.name,
        topic=EventTopic.DECK_REMOVED,
        subject=pile.id,
        weight="routine",
        facts={"deck": pile.name},
    )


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
def shuffle(t: TabletopMove, seat: SeatId, deck: str = "", hands: bool = False) -> None:
    if hands and not t.is_gm(seat):
        raise Refusal("Only a GM can gather everyone's hands. Leave that option out.")
    pile = ANY_DECK.take(t, deck)
    pile.cards += cards.recall(t, pile) if hands else []
    cards.reshuffle(t, pile)
    with_hands = ", hands and all" if hands else ""
    t.log(
        "**Shuffle** {}{}: {}.",
        pile.name,
        with_hands,
        plural(len(pile.cards), "card"),
        topic=EventTopic.SHUFFLE,
        subject=pile.id,
        weight="routine",
        facts=_facts(t, seat, len(pile.cards), deck=pile.name, hands=with_hands),
    )


def _hand_over(t: TabletopMove, sheet: Character, received: Sequence[Card]) -> None:
    sheet.hand += received
    t.tell(
        list(dict.fromkeys([sheet.keeper, GM])),
        "**{}** gets {}",
        sheet.name,
        cards.shown(t, received),
        topic=EventTopic.CARD_RECEIVED,
        subject=sheet.id,
    )


@action(
    "deck deal",
    "Deal cards face down",
    TO_DRAW.param,
    _count("Cards each"),
    who_param("To whom; all players if left out", people.players),
    blocked_reason=requires(guards.a_player_in_play, TO_DRAW.has_cards),
    label="Deal",
    aliases=("deal",),
    anytime=True,
    gm=True,
)
def deal(t: TabletopMove, seat: SeatId, deck: str = "", count: int = 1, who: Sequence[str] = ()) -> None:
    pile, sheets = TO_DRAW.take(t, deck), people.picked_or_in_play(people.players(t), who)
    if count > 1:
        _need(pile, count * len(sheets), pile.drawable)
    served, unserved = sheets[: pile.drawable], sheets[pile.drawable :]
    t.log(
        "**Deal** {} each from {} to {}.",
        plural(count, "card"),
        pile.name,
        people.names(served),
        topic=EventTopic.DEAL,
        subject=pile.id,
        facts=_facts(
            t,
            seat,
            count,
            deck=pile.name,
            to=people.names(served),
            few=facts.few([sheet.name for sheet in served]),
        ),
    )
    for sheet in served:
        _hand_over(t, sheet, [cards.take(t, pile) for _ in range(count)])
    if unserved:
        t.log(
            "**No card is left** for {}.",
            people.names(unserved),
            topic=EventTopic.DEAL,
            subject=people.subject(unserved),
            outcome="failure",
            facts={"to": people.names(unserved)},
        )


@action(
    "deck draw",
    "Draw cards into your hand",
    TO_DRAW.param,
    _count("How many"),
    Param("public", "Turn them face up on the table instead", kind=Kind.FLAG, required=False),
    blocked_reason=TO_DRAW.has_cards,
    label="Draw",
    aliases=("draw",),
    anytime=True,
    seatless=True,
)
def draw(t: TabletopMove, seat: SeatId, deck: str = "", count: int = 1, public: bool = False) -> None:
    pile = TO_DRAW.take(t, deck)
    _need(pile, count, pile.drawable)
    drawn = [cards.take(t, pile) for _ in range(count)]
    if public:
        pile.played += [card.name for card in drawn]
        t.log(
            "**Turned up** from {}: {}",
            pile.name,
            cards.shown(t, drawn),
            topic=EventTopic.CARD_PLAYED,
            subject=seat,
            beat="turned",
            facts=_face_up(t, seat, drawn) | {"deck": pile.name},
        )
    else:
        t.log(
            "**Draw** {} from {}.",
            plural(count, "card"),
            pile.name,
            topic=EventTopic.DRAW,
            subject=seat,
            facts=_facts(t, seat, count, deck=pile.name),
        )
        _hand_over(t, t.state.sheet(seat), drawn)


@action(
    "deck peek",
    "Look at the top cards. The table is told",
    TO_PEEK.param,
    _count("How many"),
    blocked_reason=TO_PEEK.has_cards,
    label="Peek",
    aliases=("peek",),
    anytime=True,
    seatless=True,
)
def peek(t: TabletopMove, seat: SeatId, deck: str = "", count: int = 1) -> None:
    pile = TO_PEEK.take(t, deck)
    _need(pile, count, len(pile.cards))
    t.reveal(pile.id)
    t.log(
        "**Peek** at the top {} of {}.",
        plural(count, "card"),
        pile.name,
        topic=EventTopic.PEEK,
        subject=seat,
        facts=_facts(t, seat, count, deck=pile.name),
    )
    top = [Card(pile.id, name) for name in reversed(pile.cards[-count:])]
    t.tell(
        seat, "**{}**, from the top: {}", pile.name, cards.shown(t, top), topic=EventTopic.PEEK, subject=seat
    )


def _held(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    hand = {card.name: card for card in g.state.sheet(seat).hand}
    return [
        Option(name, note=g.state.deck(card.deck).name, aliases=standard_deck.SHORT_NAMES.get(name, ()))
        for name, card in hand.items()
    ]


def _holds_a_card(g: TabletopGame, seat: SeatId) -> str | None:
    return None if g.state.sheet(seat).hand else "You hold no card. /table deck draw takes one."


def _from_hand(t: TabletopMove, seat: SeatId, names: Sequence[str]) -> list[Card]:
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
    blocked_reason=_holds_a_card,
    label="Play a card",
    aliases=("play",),
    anytime=True,
    seatless=True,
)
def play(t: TabletopMove, seat: SeatId, card: Sequence[str]) -> None:
    played = _from_hand(t, seat, card)
    for each in played:
        t.state.deck(each.deck).played.append(each.name)
    t.reveal(DrawKey.CARD)
    t.log(
        "**Play** {}",
        cards.shown(t, played),
        topic=EventTopic.CARD_PLAYED,
        subject=seat,
        facts=_face_up(t, seat, played),
    )


@action(
    "deck discard",
    "Discard cards face down",
    CARD,
    blocked_reason=_holds_a_card,
    label="Discard",
    aliases=("discard",),
    anytime=True,
    seatless=True,
)
def discard(t: TabletopMove, seat: SeatId, card: Sequence[str]) -> None:
    dropped = _from_hand(t, seat, card)
    for each in dropped:
        t.state.deck(each.deck).discards.append(each.name)
    t.log(
        "**Discard** {}, face down.",
        plural(len(dropped), "card"),
        topic=EventTopic.CARD_DISCARDED,
        subject=seat,
        facts=_facts(t, seat, len(dropped)),
    )
    t.tell(
        seat,
        "You discard {}.",
        join(each.name for each in dropped),
        topic=EventTopic.CARD_DISCARDED,
        subject=seat,
        weight="routine",
    )


def _others(g: TabletopGame, seat: SeatId) -> list[Character]:
    sheets = [*people.players(g), g.state.sheet(GM)] if g.has_gm else people.players(g)
    return [sheet for sheet in sheets if sheet.id != seat]


@action(
    "deck give",
    "Pass cards face down",
    CARD,
    Param(
        "to",
        "Who gets them",
        lambda g, seat, _: people.options(_others(g, seat), seat, groups=False),
    ),
    blocked_reason=requires(_holds_a_card, only_if(_others, "Nobody else is here.")),
    label="Give a card",
    anytime=True,
    seatless=True,
)
def give(t: TabletopMove, seat: SeatId, card: Sequence[str], to: str) -> None:
    given, [sheet] = _from_hand(t, seat, card), people.picked(_others(t, seat), [to])
    t.log(
        "**Give** {} to {}.",
        plural(len(given), "card"),
        sheet.name,
        topic=EventTopic.CARD_GIVEN,
        subject=seat,
        facts=_facts(t, seat, len(given), to=sheet.name),
    )
    _hand_over(t, sheet, given)
