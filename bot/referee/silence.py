"""Whether the rules let someone speak."""

from bot.store.loaded_game import LoadedGame
from bot.store.records import PersonId
from rules.engine import GM, Refusal, SeatId


def why_silent(game: LoadedGame, seat: SeatId | None, *, whisper: bool = False) -> str | None:
    if not seat or seat == GM or game.over or game.unavailable or not game.current.started:
        return None
    return game.ruleset.why_silent(game.current, seat, whisper=whisper)


def need_voice(game: LoadedGame, person: PersonId) -> None:
    """A private room is not the table, so anyone in it may speak there."""
    if game.room_audience is None and (reason := why_silent(game, game.seat_of(person))):
        raise Refusal(reason)
