"""A game as queries see it: read it, and change nothing."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, Generic, Protocol

from msgspec.structs import replace

from rules.engine.model.position import GM, C, Ending, Order, Position, Question, S, Seat, SeatId
from rules.engine.model.rooms import Room
from rules.engine.text import UserText

Presets = dict[SeatId, dict[str, str]]


class GameRules(Protocol):
    """The part of its ruleset that a game itself needs. `ruleset.rules_of` gives the whole."""

    def turn_of(self, g: Any) -> Sequence[SeatId]: ...

    def rooms(self, g: Any) -> Sequence[Room]: ...

    def default_option(self, name: str) -> str: ...

    def one_round_presets(self) -> Sequence[str]: ...

    def can_save(self, step: object) -> bool: ...


class Game(Generic[S, C]):
    """What the engine hands a hook as `g`. Read it, and change nothing, except in `conceal` and `guess`.

    Not promised: `__init__`, `ruleset`, `position`, `presets`, `with_position`, `in_room`, `room_of`,
    `hide_rooms`, `every_question`.
    """

    room = ""  # The key of the room that this move or view is about. Empty for the game's own channel.

    def __init__(
        self,
        ruleset: GameRules,
        position: Position[S, Any, Any],
        content: C,
        presets: Presets,
        gm_seats: Collection[SeatId] = (),
    ) -> None:
        self.ruleset = ruleset
        self.position = position
        self.state: S = position.state  # Your own, of the ruleset's `state_type`.
        self.content: C = content  # From `builtin_content`, or the table's pack.
        self.presets = presets
        self.gm_seats = gm_seats  # The seats whose players are GMs.

    def with_position(self, position: Position[S, Any, Any]) -> Game[S, C]:
        game = Game(self.ruleset, position, self.content, self.presets, self.gm_seats)
        game.room = self.room
        return game

    def in_room(self, room: str) -> Game[S, C]:
        """The same game, as it is seen from another room. Nothing is copied."""
        game = self.with_position(self.position)
        game.room = room
        return game

    def with_state(self, state: S) -> Game[S, C]:
        """The same game with another state, for asking what would be so. Neither is copied."""
        return self.with_position(replace(self.position, state=state))

    @property
    def turns_taken(self) -> int:
        """How often `end_turn` has been called."""
        return self.position.turns

    @property
    def seats(self) -> list[Seat]:
        """In the order of joining."""
        return self.position.seats

    @property
    def round(self) -> int:
        """1 at the start. Only `next_round` raises it."""
        return self.position.room_rounds.get(self.room, 1) if self.room else self.position.round

    @property
    def started(self) -> bool:
        """False in the lobby."""
        return self.position.started

    @property
    def ending(self) -> Ending | None:
        """None until the game is over."""
        return self.position.ending

    @property
    def scenario(self) -> str:
        """The value of one of the ruleset's `scenarios`."""
        return self.position.setup.scenario

    @property
    def has_gm(self) -> bool:
        """Whether the game was started by a GM who holds no seat."""
        return self.position.has_gm

    def option(self, name: str) -> str:
        """The value of one of the ruleset's `options`."""
        chosen = self.position.setup.options.get(name)
        return chosen or self.ruleset.default_option(name)

    def hide_option(self, name: str) -> None:
        """For `conceal`: in this copy, a private option reads as if it had not been set."""
        self.position.setup.options.pop(name, None)

    def seat(self, seat: SeatId) -> Seat:
        """The seat with this id."""
        if seat == GM:
            return Seat(GM, UserText.builtin("The GM"))
        return next(found for found in self.seats if found.id == seat)

    def is_gm(self, seat: SeatId) -> bool:
        """Whether this seat has a GM's powers. Only `GM` itself may see a GM's secrets."""
        return seat == GM or seat in self.gm_seats

    def room_of(self, seat: SeatId) -> str:
        """The key of the room in which a seat plays."""
        return next((room.key for room in self.ruleset.rooms(self) if seat in (room.players or ())), "")

    def hide_rooms(self, keys: Collection[str]) -> None:
        """For `conceal`: drops these rooms' questions and rounds from this copy."""
        position = self.position
        position.questions = [question for question in position.questions if question.room not in keys]
        position.room_rounds = {
            key: number for key, number in position.room_rounds.items() if key not in keys
        }

    @property
    def every_question(self) -> Sequence[Question[Any]]:
        """Those that are open in any room."""
        return self.position.questions

    def preset(self, seat: SeatId, name: str) -> str | None:
        """The value of a standing order, as `/orders` set it."""
        return self.presets.get(seat, {}).get(name)

    def preset_list(self, seat: SeatId, name: str) -> list[str]:
        """The values of a standing order with `many`."""
        value = self.preset(seat, name)
        return value.split(", ") if value else []

    @property
    def questions(self) -> Sequence[Question[Any]]:
        """Those still open in this room, oldest first."""
        asked = self.position.questions
        return asked and [question for question in asked if question.room == self.room]

    @property
    def agenda(self) -> Sequence[object]:
        """The steps that wait to run, next first. A concealed copy has none."""
        return self.position.agenda

    def question_for(self, seat: SeatId) -> Question[Any] | None:
        """The oldest open question that the seat has yet to answer."""
        return next((q for q in self.questions if seat in q.unanswered), None)

    def changeable(self, seat: SeatId) -> list[Question[Any]]:
        """The open questions that the seat has answered, and may answer again."""
        return [q for q in self.questions if seat in q.answers and q.ask.may_change(self, seat)]

    def question_to_answer(self, seat: SeatId) -> Question[Any] | None:
        """What `choose` is for: the question that the seat owes, else the only answer that it may change."""
        changeable = self.changeable(seat)
        return self.question_for(seat) or (changeable[0] if len(changeable) == 1 else None)

    def in_order_line(self, seat: SeatId) -> bool:
        """Whether the seat's `/do` line has anything left to do, if only to end the turn."""
        return any(pending.seat == seat for pending in self.position.pending)

    def has_more_orders(self, seat: SeatId) -> bool:
        """Whether further orders follow in the seat's `/do` line."""
        return bool(self.orders_left(seat))

    def orders_left(self, seat: SeatId) -> list[Order]:
        """The rest of the seat's `/do` line."""
        return [each for pending in self.position.pending if pending.seat == seat for each in pending.orders]

    @property
    def blocked(self) -> bool:
        """Whether a question holds up the game."""
        return any(question.ask.blocking for question in self.position.questions)

    def waiting(self) -> list[SeatId]:
        """Who owes a move or an answer."""
        if self.ending or not self.started:
            return []
        asked = [seat for question in self.questions for seat in question.unanswered]
        return list(dict.fromkeys(asked if self.blocked else [*asked, *self.ruleset.turn_of(self)]))


AnyGame = Game[Any, Any]
