"""Tells whoever takes a seat over what only that seat has been told."""

from bot.referee import posting
from bot.store.loaded_game import LoadedGame
from bot.store.store import Store
from rules.engine import SeatId, Text, text

MOST_OF_THE_CHAT = 20


async def brief(store: Store, game: LoadedGame, seat: SeatId) -> None:
    """For a game that hides its movers, in which a seat's past may be all that there is to play by."""
    if not game.hides_movers or not (person := game.person_at(seat)):
        return
    lines, chat = list[Text](), 0
    async for entry, stands in store.log.backwards(game):
        if not stands or entry.readers is not None:
            continue
        for event in (each for each in reversed(entry.events) if seat in (each.audience or ())):
            chat += bool(event.room)
            if chat <= MOST_OF_THE_CHAT if event.room else not entry.hidden:
                lines.append(event.text)
    opening = text("**What {} knows so far**", game.current.seat(seat))
    closing = text("`/turn` shows where you stand, and `/recap since:round 1` has all of it.")
    posting.direct(game, person, [opening, *reversed(lines), closing], fallback=None)
