"""A game as rules see it during one move: they change it, roll, and say what happened."""

from collections.abc import Sequence
from typing import Any, Literal, LiteralString, NoReturn, TypeVar

from rules.engine.chance import Chance
from rules.engine.dice import Roll
from rules.engine.errors import GameOver
from rules.engine.game import Game
from rules.engine.position import C, Deck, Ending, Question, S, Saved, SeatId, order
from rules.engine.steps import Ask, Step
from rules.engine.text import Piece, Text, as_text, text

T = TypeVar("T")


class Event(Saved, array_like=True, omit_defaults=True):
    text: Text
    kind: Literal["line", "heading", "aside", "notice"] = "line"
    audience: tuple[SeatId, ...] | None = None

    def seen_by(self, seat: SeatId | None) -> bool:
        return self.audience is None or seat in self.audience


class Table(Game[S, C]):
    def __init__(self, game: Game[S, C], chance: Chance, actor: SeatId) -> None:
        super().__init__(game.ruleset, game.position, game.content, game.orders, game.gm_seats)
        self.chance = chance
        self.actor = actor
        self.events: list[Event] = []
        self.scheduled: list[Step] = []
        self.turns_ended: list[SeatId] = []
        self.post_due = False
        self.stopped = ""  # Why the actor's remaining orders were dropped.

    def log(self, form: LiteralString, *args: Piece) -> None:
        """One line of the public post."""
        self.events.append(Event(text(form, *args)))

    def heading(self, form: LiteralString, *args: Piece) -> None:
        """Opens a new part of the post, such as a foe's turn."""
        self.events.append(Event(text(form, *args), "heading"))

    def aside(self, form: LiteralString, *args: Piece) -> None:
        """Public small print."""
        self.events.append(Event(text(form, *args), "aside"))

    def tell(self, seats: SeatId | Sequence[SeatId], form: LiteralString, *args: Piece) -> None:
        """A private line. Telling anyone but the actor cannot be undone."""
        audience = (seats,) if isinstance(seats, str) else tuple(seats)
        self.events.append(Event(text(form, *args), "line", audience))

    def notice(self, seat: SeatId, form: LiteralString, *args: Piece) -> None:
        """Private advice of the moment, such as a warning. It is no part of the game's record."""
        self.events.append(Event(text(form, *args), "notice", (seat,)))

    def roll(
        self,
        label: Piece,
        count: int,
        sides: int = 6,
        *,
        by: SeatId | None = None,
        subject: str = "",
        names: Sequence[str] = (),
        audience: Sequence[SeatId] | None = None,
    ) -> Roll:
        """A numbered roll. Pass it to `log` to show it.

        An override finds it again by `label`, `subject` (an id) and `by`, so keep changing numbers out
        of them. `by` defaults to the actor; "" is nobody. `names` label the faces of a special die.
        With an `audience` the roll is secret.
        """
        roller = self.actor if by is None else by
        return self.chance.roll(
            label, count, sides, by=roller, subject=subject, names=names, audience=audience
        )

    def shuffle(self, items: list[T], label: str) -> None:
        self.chance.stream(f"shuffle {label}").shuffle(items)

    def pick(self, items: Sequence[T], label: str) -> T:
        """An unnumbered, secret choice at random, such as the card that a thief takes."""
        return self.chance.stream(f"pick {label}").choice(items)

    def draw(self, deck: Deck, label: str) -> str | None:
        """The top card, after shuffling the discards in if need be. None if there is no card at all."""
        if not deck.cards and deck.discards:
            deck.cards, deck.discards = deck.discards, []
            self.shuffle(deck.cards, label)
        if not deck.cards:
            return None
        self.reveal(label)
        return deck.cards.pop()

    def reveal(self, label: str) -> None:
        """Marks that the actor learnt something hidden, other than by a roll or a draw. Bars undo."""
        self.chance.reveal(f"reveal {label}")

    def then(self, *steps: Step) -> None:
        """Runs these next, in the order given, ahead of whatever was already on the agenda."""
        self.scheduled += steps

    def ask(self, seats: SeatId | Sequence[SeatId], ask: Ask) -> None:
        """Ends a step. The answer is resolved before any scheduled step runs.

        The post names whoever is asked, so decide that from public facts alone.
        """
        self.chance.counters.questions += 1
        question = Question(
            self.chance.counters.questions, ask, [seats] if isinstance(seats, str) else [*seats]
        )
        for seat in question.seats:
            answer = ask.standing(self, seat)
            if answer is not None:
                question.answers[seat] = order("choose", option=answer)
                self.aside("A standing order answers for {}.", self.seat(seat))
            if seat != self.actor:
                self.post_due |= answer is None
                self.reveal("question")
        self.position.questions.append(question)

    def clear_standing(self, seat: SeatId, name: str) -> None:
        self.orders.get(seat, {}).pop(name, None)

    def interrupt(self, seat: SeatId, why: str) -> None:
        """Drops the rest of this seat's `/do` line, because it has become unwise. The turn stays open."""
        for pending in [pending for pending in self.position.pending if pending.seat == seat]:
            self.position.pending.remove(pending)
            if pending.orders or pending.ends_turn:
                self.notice(seat, "Your orders stop here: {}", why)
                self.stopped = why

    def end_turn(self, seat: SeatId) -> None:
        """The turn's post is due, and the next player's clock starts."""
        self.position.turns += 1
        self.turns_ended.append(seat)
        self.post_due = True
        for pending in self.position.pending:
            if pending.seat == seat:
                pending.ends_turn = False
                pending.orders = [order for order in pending.orders if order.action != "done"]
        self.interrupt(seat, "your turn is over.")

    def post(self) -> None:
        """Posts what has happened so far, for a move that is no part of a turn."""
        self.post_due = True

    def next_round(self, *summary: Piece) -> None:
        """Closes the round with a short summary of what changed. Round numbers only ever rise."""
        if summary:
            self.heading("End of round {}", self.round)
            self.events += [Event(as_text(line)) for line in summary]
        self.position.round += 1
        for order_kind in self.ruleset.standing_orders:
            if order_kind.one_round:
                for seat in self.seats:
                    self.clear_standing(seat.id, order_kind.name)

    def finish(self, outcome: str, summary: Text, winners: Sequence[SeatId] = ()) -> NoReturn:
        """Ends the game at once. `outcome` is a short name that simulations count."""
        self.position.ending = Ending(outcome, summary, list(winners))
        raise GameOver


AnyTable = Table[Any, Any]
