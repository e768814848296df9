"""Finds a stored game that names a card, place or monster which its ruleset no longer has."""

from bot.documents.status import picture_of, status_document
from bot.store.loaded_game import LoadedGame
from bot.store.unavailable import Unavailable


def missing_content(game: LoadedGame) -> Unavailable | None:
    """It draws every seat's views, so it is for after a fault and for the doctor, not for each load."""
    if game.unavailable or not game.current.started:
        return game.unavailable
    try:
        for viewer in (None, *(seat.id for seat in game.current.seats)):
            status_document(game, viewer)
            picture_of(game, viewer)
            if viewer and not game.over:
                game.ruleset.panel(game.seen_by(viewer), viewer)
    except LookupError:
        return Unavailable("it uses a card, place or other content that its ruleset no longer has")
    return None
