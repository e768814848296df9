"""A game as rules see it during one move: they change it, roll, and say what happened."""

from collections.abc import Sequence
from typing import Any, LiteralString, NoReturn, Protocol, TypeVar, Unpack

from rules.engine.chance import Chance
from rules.engine.dice import Roll, Stream
from rules.engine.errors import GameOver, RuleError
from rules.engine.model.events import CommonTopic, Event, Meaning, event
from rules.engine.model.game import Game
from rules.engine.model.position import C, Ending, Question, S, SeatId, order
from rules.engine.text import Piece, Text, as_text, text

T = TypeVar("T")


class Runnable(Protocol):
    """A `Step`."""

    def run(self, t: Any) -> None: ...


class Askable(Protocol):
    """An `Ask`."""

    def preset(self, g: Any, seat: SeatId) -> str | None: ...


class Drawable(Protocol[T]):
    """A `Deck`, or a game's own kind of deck. The top card is the last."""

    cards: list[T]

    def take_discards(self) -> list[T]:
        """Removes and returns the cards that refill the deck when it runs out."""


class MoveContext(Game[S, C]):
    """What an effect, step or hook gets as `t`: the true game, which it may change. It has all that `Game` has.

    Not promised: `__init__`, `chance`, `is_replay`, `events`, `rolls`, `scheduled`, `turns_ended`, `post_due`,
    `stopped`.
    """

    def __init__(self, game: Game[S, C], chance: Chance, actor: SeatId) -> None:
        super().__init__(game.ruleset, game.position, game.content, game.presets, game.gm_seats)
        self.chance = chance
        self.room = game.room
        self.actor = actor  # Whose command this is, or `GM`.
        # Whether an override is replaying a move from before schema 7, as it was typed then.
        self.is_old_move = False
        self.is_replay = False  # Whether an override is running this move again.
        self.events: list[Event] = []
        self.scheduled: list[Runnable] = []
        self.turns_ended: list[SeatId] = []
        self.post_due = False
        self.stopped = ""  # Why the actor's remaining orders were dropped.

    @property
    def room(self) -> str:
        """Set it to log and roll in another room. It takes a private room's audience as that stands then."""
        return self._room

    @room.setter
    def room(self, key: str) -> None:
        found = next((room for room in self.ruleset.rooms(self) if room.key == key), None) if key else None
        self._room, self.chance.audience = (key, found.secret_to) if found else ("", None)

    @property
    def rolls(self) -> Sequence[Roll]:
        """Those of this move so far."""
        return self.chance.rolls

    def _post(self, made: Event) -> None:
        made.room, made.audience = self._room, self.chance.audience
        self.events.append(made)

    def log(self, form: LiteralString, *args: Piece, **meaning: Unpack[Meaning]) -> None:
        """One line of the public post. `form` and `args` are as for `text`, and the keywords are a `Meaning`."""
        self._post(event(text(form, *args), "line", None, meaning))

    def heading(self, form: LiteralString, *args: Piece, **meaning: Unpack[Meaning]) -> None:
        """Opens a new part of the post, such as a foe's turn."""
        self._post(event(text(form, *args), "heading", None, meaning))

    def aside(self, form: LiteralString, *args: Piece, **meaning: Unpack[Meaning]) -> None:
        """Public small print."""
        self._post(event(text(form, *args), "aside", None, meaning))

    def narrate(self, form: LiteralString, *args: Piece, **meaning: Unpack[Meaning]) -> None:
        """Public prose that no rule rests on. A table with `narration=off` is not shown it."""
        self._post(event(text(form, *args), "prose", None, meaning))

    def tell(
        self, seats: SeatId | Sequence[SeatId], form: LiteralString, *args: Piece, **meaning: Unpack[Meaning]
    ) -> None:
        """A private line. Telling anyone but the actor cannot be undone."""
        audience = (seats,) if isinstance(seats, str) else tuple(seats)
        self.events.append(event(text(form, *args), "line", audience, meaning))

    def notice(self, seat: SeatId, form: LiteralString, *args: Piece) -> None:
        """Private advice of the moment, such as a warning. It is no part of the game's record."""
        self.events.append(Event(text(form, *args), "notice", (seat,)))

    def roll(
        self,
        key: str,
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

        An override finds it again by `key`, `subject` (an id) and `by`. The `label` is only for people.
        `by` defaults to the actor; "" is nobody. `names` label the faces of a special die.
        With an `audience` the roll is secret.
        """
        roller = self.actor if by is None else by
        return self.chance.roll(
            key, label, count, sides, by=roller, subject=subject, names=names, audience=audience
        )

    def spend(self, steps: int) -> None:
        """Before work that typed input can multiply. It refuses a command that asks for too much in all."""
        self.chance.budget.spend(steps)

    def shuffle(self, items: list[T], key: str) -> None:
        """In place. `key` is one of the ruleset's `draw_keys`, or an id."""
        self.chance.stream(f"shuffle {key}").shuffle(items)

    def pick(self, items: Sequence[T], key: str) -> T:
        """An unnumbered, secret choice at random, such as the card that a thief takes."""
        return self.chance.stream(f"pick {key}").choice(items)

    def vary(self, items: Sequence[T], key: str) -> T:
        """A choice of colour, such as which tale is told. It spends no die, and is the same all game for one key."""
        return Stream(self.chance.counters.key(f"vary {key}")).choice(items)

    def draw(self, deck: Drawable[T], key: str) -> T | None:
        """The top card, after shuffling the discards in if need be. None if there is no card at all."""
        if not deck.cards and (discards := deck.take_discards()):
            deck.cards = discards
            self.shuffle(deck.cards, key)
        if not deck.cards:
            return None
        self.reveal(key)
        return deck.cards.pop()

    def reveal(self, key: str) -> None:
        """Marks that the actor learnt something hidden, other than by a roll or a draw. Bars undo."""
        self.chance.reveal(f"reveal {key}")

    def then(self, *steps: Runnable) -> None:
        """Runs these next, in the order given, ahead of whatever was already on the agenda."""
        self.scheduled += map(self._savable, steps)

    def ask(self, seats: SeatId | Sequence[SeatId], ask: Askable) -> None:
        """Ends a step. The answer is resolved before any scheduled step runs.

        The post names whoever is asked, so decide that from public facts alone.
        """
        self.chance.counters.questions += 1
        question = Question(
            self.chance.counters.questions,
            self._savable(ask),
            [seats] if isinstance(seats, str) else [*seats],
            room=self.room,
        )
        for seat in question.seats:
            answer = ask.preset(self, seat)
            if answer is not None:
                question.answers[seat] = order("choose", option=answer)
                self.aside(
                    "A standing order answers for {}.",
                    self.seat(seat),
                    topic=CommonTopic.PRESET,
                    subject=seat,
                    weight="routine",
                )
            if seat != self.actor:
                self.post_due |= answer is None
                self.reveal("question")
        self.position.questions.append(question)

    def cancel(self, question: Question[Any]) -> None:
        """Drops one of `questions` and its answers, without resolving it."""
        self.position.questions.remove(question)

    def _savable(self, step: T) -> T:
        if not self.ruleset.can_save(step):
            if isinstance(step, type):
                raise RuleError(f"{step.__name__} is a class. Pass one of it, as in {step.__name__}().")
            raise RuleError(f"{type(step).__name__} cannot be saved. Add it to the ruleset's `steps`.")
        return step

    def clear_preset(self, seat: SeatId, name: str) -> None:
        """Takes back one of the seat's standing orders."""
        self.presets.get(seat, {}).pop(name, None)

    def interrupt(self, seat: SeatId, why: str) -> None:
        """Drops the rest of this seat's `/do` line, because it has become unwise. The turn stays open."""
        for pending in [pending for pending in self.position.pending if pending.seat == seat]:
            self.position.pending.remove(pending)
            if pending.orders or pending.ends_turn:
                self.notice(seat, "Your orders stop here: {}", why)
                self.stopped = why

    def keep_turn_open(self, seat: SeatId, why: str = "") -> None:
        """For a free action: a `/do` line that stops at it does not go on to end the turn.

        A line with more orders carries on as usual. With `why`, the player is told.
        """
        if self.has_more_orders(seat):
            return
        if why:
            self.interrupt(seat, why)
        for pending in self.position.pending:
            if pending.seat == seat:
                pending.ends_turn = False

    def end_turn(self, seat: SeatId) -> None:
        """The turn's post is due, and the next player's clock starts. Your state must say who is next."""
        self.position.turns += 1
        self.turns_ended.append(seat)
        self.post_due = True
        for pending in self.position.pending:
            if pending.seat == seat:
                pending.ends_turn = False
                pending.orders = [
                    each for each in pending.orders if not (each.action == "done" or each.if_legal)
                ]
        self.interrupt(seat, "your turn is over.")

    def post(self) -> None:
        """Posts what has happened so far, for a move that is no part of a turn."""
        self.post_due = True

    def next_round(self, *summary: Piece) -> None:
        """Closes the round with a short summary of what changed. Round numbers only ever rise."""
        if summary:
            self.heading("End of round {}", self.round, topic=CommonTopic.ROUND_END)
            for line in summary:
                self._post(Event(as_text(line), topic=CommonTopic.ROUND_END))
        if self.room:
            self.position.room_rounds[self.room] = self.round + 1
        else:
            self.position.round += 1
        for name in self.ruleset.one_round_presets():
            for seat in self.seats:
                self.clear_preset(seat.id, name)

    def finish(self, outcome: str, summary: Text, winners: Sequence[SeatId] = ()) -> NoReturn:
        """Ends the game at once, and does not return. `outcome` is a short name that simulations count."""
        self.position.ending = Ending(outcome, summary, list(winners))
        raise GameOver


AnyMoveContext = MoveContext[Any, Any]
