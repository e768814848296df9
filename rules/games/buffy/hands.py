"""Holding, drawing and losing cards and Artifacts."""

from collections.abc import Iterable, Iterator

from rules.games.buffy import board, cast
from rules.games.buffy.content import (
    ARTIFACT,
    BASICS,
    CARDS,
    EVIL,
    GOOD,
    TRAY_DECKS,
    Card,
    Side,
    deck_of,
    other,
)
from rules.games.buffy.outcome import judge
from rules.games.buffy.questions import Tie
from rules.games.buffy.scenario import rules
from rules.games.buffy.seats import seat_of, seats_of, speaker
from rules.games.buffy.state import BOUND, USED_UP, BuffyGame, BuffyTable, Pawn
from rules.kit import HIDDEN, Ask, Option, SeatId, Step, Text, plural, series, text

ALL_CARDS = tuple(Option(card.name, aliases=card.aliases) for card in CARDS.values())


def held(g: BuffyGame, pawn: Pawn) -> list[str]:
    """Every card within the pawn's reach: its tray, Evil's hand and its Artifact."""
    cards = pawn.cards + g.state.hand if cast.profile(g, pawn).shares_hand else list(pawn.cards)
    return [*cards, pawn.artifact] if pawn.artifact else cards


def playable(g: BuffyGame, pawn: Pawn) -> list[Card]:
    """The cards that would have their printed effect."""
    scenario = rules(g)
    idle = (HIDDEN, pawn.artifact if USED_UP in pawn.marks else "")
    return [scenario.cards[c] for c in held(g, pawn) if c not in idle and scenario.usable(g, pawn, c)]


def has_working(g: BuffyGame, pawn: Pawn, card: str) -> bool:
    return card in pawn.cards and rules(g).usable(g, pawn, card)


def card_option(g: BuffyGame, card: str) -> Option:
    if card == HIDDEN:
        return Option(card)
    return Option(card, note=rules(g).cards[card].text, aliases=CARDS[card].aliases)


def capacity(g: BuffyGame, pawn: Pawn, deck: str) -> int:
    who = cast.profile(g, pawn)
    if deck == EVIL:
        return BASICS.evil_hand if who.shares_hand else who.own_hand
    return who.tray[TRAY_DECKS.index(deck)]


def pile(g: BuffyGame, pawn: Pawn, deck: str) -> list[str]:
    """The list in which this pawn keeps cards of that deck."""
    return g.state.hand if deck == EVIL and cast.profile(g, pawn).shares_hand else pawn.cards


def of_deck(g: BuffyGame, pawn: Pawn, deck: str) -> list[str]:
    return [card for card in pile(g, pawn, deck) if deck_of(card) == deck]


def may_draw(g: BuffyGame, pawn: Pawn, deck: str) -> bool:
    stock = g.state.decks[deck]
    allowed = capacity(g, pawn, deck) > 0 and (deck != EVIL or pawn.side == EVIL)
    return allowed and bool(stock.cards or stock.discards)


def draw(t: BuffyTable, pawn: Pawn, deck: str, count: int = 1) -> None:
    drawn = [card for _ in range(count) if (card := t.draw(t.state.decks[deck], deck))]
    if not drawn:
        return
    pile(t, pawn, deck).extend(drawn)
    cards = series(text("{} ({})", card, rules(t).cards[card].text) for card in drawn)
    if deck == EVIL:
        t.log("**Draw** {} takes {}.", cast.name(t, pawn), plural(len(drawn), "Evil card"))
        t.tell(seats_of(t, EVIL), "You draw {}.", cards)
    else:
        t.log("**Draw** {} takes {}.", cast.name(t, pawn), cards)
    for card in drawn:
        rules(t).on_gain(t, pawn, card, True)
    t.then(Trim(pawn.id, deck))


def discard(t: BuffyTable, pawn: Pawn, card: str) -> None:
    deck = deck_of(card)
    (pawn.cards if card in pawn.cards else t.state.hand).remove(card)
    t.state.decks[deck].discards.append(card)


def discard_all(t: BuffyTable, pawn: Pawn, cards: Iterable[str]) -> None:
    if lost := list(cards):
        t.log("**Discard** {} loses {}.", cast.name(t, pawn), series(lost))
    for card in lost:
        discard(t, pawn, card)


def shed(t: BuffyTable, pawn: Pawn) -> None:
    """Drops the cards for which a changed pawn has no slot at all."""
    discard_all(t, pawn, [card for card in pawn.cards if not capacity(t, pawn, deck_of(card))])


class Trim(Step, tag="Trim"):
    pawn: str
    deck: str

    def run(self, t: BuffyTable) -> None:
        judge(t)
        pawn = t.state.pawns[self.pawn]
        cards = of_deck(t, pawn, self.deck)
        if len(cards) <= capacity(t, pawn, self.deck):
            return
        # Evil is asked even when its cards are all alike, or the lack of a question would say so.
        if self.deck != EVIL and cards.count(cards[0]) == len(cards):
            discard_all(t, pawn, cards[:1])
        else:
            t.ask(seat_of(t, pawn), Discard(self.pawn, self.deck))
        t.then(self)


class Discard(Ask, tag="Discard"):
    pawn: str
    deck: str

    def prompt(self, g: BuffyGame, seat: SeatId) -> Text:
        pawn = g.state.pawns[self.pawn]
        room = plural(capacity(g, pawn, self.deck), f"{self.deck} card")
        return text("{} has room for {}. Which one goes?", cast.name(g, pawn), room)

    def options(self, g: BuffyGame, seat: SeatId) -> list[Option]:
        cards = of_deck(g, g.state.pawns[self.pawn], self.deck)
        return [card_option(g, card) for card in dict.fromkeys(cards)] or [Option("Nothing")]

    def resolve(self, t: BuffyTable, answers: dict[SeatId, str]) -> None:
        pawn = t.state.pawns[self.pawn]
        discard_all(t, pawn, [card for card in answers.values() if card in held(t, pawn)])


def show(t: BuffyTable, artifact: str) -> None:
    if artifact not in t.state.shown:
        t.state.shown.append(artifact)


def public_name(g: BuffyGame, card: str) -> str:
    if deck_of(card) == ARTIFACT:
        return card if card in g.state.shown else "a face-down Artifact"
    return "an Evil card" if deck_of(card) == EVIL else card


def take_artifact(t: BuffyTable, pawn: Pawn, artifact: str) -> None:
    pawn.artifact = artifact
    if pawn.side == GOOD:
        show(t, artifact)
    elif artifact not in t.state.seen_by_evil:
        t.state.seen_by_evil.append(artifact)


def release_artifact(pawn: Pawn) -> str:
    artifact, pawn.artifact = pawn.artifact, ""
    pawn.unmark(BOUND, USED_UP)
    return artifact


def spend_artifact(t: BuffyTable, pawn: Pawn) -> None:
    """It leaves the game."""
    show(t, pawn.artifact)
    t.state.spent_artifacts.append(release_artifact(pawn))


def lose_artifact(t: BuffyTable, pawn: Pawn, chooser: Side | None = None) -> None:
    """It goes back to an empty corner. Unless told otherwise, the other side says which."""
    if pawn.artifact:
        t.state.lost_artifacts.append(release_artifact(pawn))
        t.then(Rehide(chooser or other(pawn.side)))


def empty_corners(g: BuffyGame) -> list[str]:
    return [corner for corner in board.CORNERS if corner not in g.state.corners]


def hide(t: BuffyTable, artifact: str, corner: str) -> None:
    t.state.corners[corner] = artifact
    t.log("**Artifact** Hidden at {}: {}.", board.where(corner), public_name(t, artifact))


class Rehide(Step, tag="Rehide"):
    chooser: Side

    def run(self, t: BuffyTable) -> None:
        judge(t)
        corners = empty_corners(t) if t.state.lost_artifacts else []
        if len(corners) == 1:
            hide(t, t.state.lost_artifacts.pop(0), corners[0])
        elif corners:
            pawn = rules(t).corner_chooser(t, t.state.lost_artifacts[0], self.chooser)
            t.ask(seat_of(t, pawn) if pawn else speaker(t, self.chooser), ChooseCorner())


class ChooseCorner(Tie, tag="ChooseCorner"):
    def prompt(self, g: BuffyGame, seat: SeatId) -> Text:
        artifact = g.state.lost_artifacts[0]
        return text("Where do you hide {}?", "the lost Artifact" if artifact == HIDDEN else artifact)

    def options(self, g: BuffyGame, seat: SeatId) -> Iterator[Option]:
        for corner in empty_corners(g) or board.CORNERS:
            yield Option(corner, board.area_name(corner), corner)

    def resolve(self, t: BuffyTable, answers: dict[SeatId, str]) -> None:
        hide(t, t.state.lost_artifacts.pop(0), *answers.values())
