"""Keeps a game readable when its ruleset or content is not here. Its stored state is never touched."""

from collections.abc import Sequence
from typing import Any, NoReturn

import msgspec

from rules.engine import AnyGame, Passage, Piece, Refusal, Ruleset, SeatId, Sheet, Text, Topic, passage, text
from rules.engine.codec import DecodeHook
from rules.engine.model.position import AnyPosition, Position


class Unavailable(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"This game cannot be played: {cause}. Nothing is lost, and the host can mend it (turnpost doctor). "
            "/game export still gives its record, and /game new starts another once this one is ended."
        )
        self.cause = cause


def read_outline(data: bytes, hook: DecodeHook) -> AnyPosition:
    """The part of a position that is the same in every ruleset: its seats, round and ending."""
    position = msgspec.json.decode(data, type=Position[Any, Any, Any], dec_hook=hook)
    position.state, position.agenda, position.questions = None, [], []
    return position


class MissingRules(Ruleset[None, None]):
    """Takes the real ruleset's place. It has no moves, and every view says why."""

    actions = ()
    credit = ""

    def __init__(self, name: str, title: str, problem: Unavailable) -> None:
        self.name, self.title, self.problem = name, title, problem

    def builtin_content(self) -> None:
        return None

    def new_state(self) -> None:
        return None

    def characters(self, g: AnyGame) -> Sequence[str]:
        return ()

    def start(self, t: object) -> NoReturn:
        raise self.problem

    def turn_of(self, g: AnyGame) -> Sequence[SeatId]:
        return ()

    def conceal(self, g: AnyGame, viewer: SeatId | None) -> None:
        """An outline holds no secret."""

    def opening(self, g: AnyGame) -> Passage:
        return passage(self.title)

    def headline(self, g: AnyGame) -> Text:
        return text("This game cannot be played: {}.", self.problem.cause)

    def lobby(self, g: AnyGame) -> Sequence[Piece]:
        return [self.headline(g)]

    def sheets(self, g: AnyGame, viewer: SeatId | None) -> Sequence[Sheet]:
        return ()

    def panel(self, g: AnyGame, seat: SeatId) -> Sequence[Piece]:
        return [self.headline(g)]

    def topics(self, content: None) -> Sequence[Topic]:
        return ()
