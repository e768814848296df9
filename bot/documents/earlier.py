"""A game as it stood after an earlier commit."""

from bot.documents.blocks import Board
from bot.documents.status import picture_of
from bot.referee.referee import Referee
from bot.store.loaded_game import LoadedGame
from bot.workers import leave_loop
from rules.engine import Picture


async def game_after(referee: Referee, game_id: int, commit: int) -> LoadedGame | None:
    """None if its ruleset or content is missing. It belongs in `with_workers`."""
    await leave_loop()
    game = await referee.load(game_id)
    if not game or game.unavailable:
        return None
    if game.meta.head != commit:
        await referee.store.games.check_out(game, commit)
    return game


async def board_picture(referee: Referee, board: Board) -> Picture | None:
    game = await game_after(referee, board.game_id, board.commit)
    if not game or (board.room and not game.room_at(board.room)):
        return None
    game.enter(board.room)
    return picture_of(game)
