"""Who shares a private chat, and who may speak in public."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.games.mafia.content import ROLES, role_of, theme_of
from rules.games.mafia.keys import Chat
from rules.games.mafia.state import MafiaGame, MafiaMove
from rules.kit import GM, Room, SeatId


def chat_of(g: MafiaGame, seat: SeatId) -> Chat | None:
    return role_of(g, seat).chat if g.state.players[seat].alive else Chat.DEAD


def partners(g: MafiaGame, seat: SeatId) -> list[SeatId]:
    """Alive or dead."""
    chat = role_of(g, seat).chat
    return [other for other in g.state.players if chat and other != seat and role_of(g, other).chat is chat]


def _is_open(g: MafiaGame, chat: Chat) -> bool:
    """From public facts alone: a closed set-up has every team's chat, whoever is in it."""
    if chat is Chat.DEAD:
        return bool(g.state.dead)
    return g.option("setup") == "closed" or any(ROLES[card.role].chat is chat for card in g.state.cards)


def rooms(g: MafiaGame) -> list[Room]:
    if not g.state.players:
        return []
    chats, readers = {seat: chat_of(g, seat) for seat in g.state.players}, [GM] if g.has_gm else []
    return [
        Room(chat.value, name, [*(seat for seat in chats if chats[seat] is chat), *readers], private=True)
        for chat, name in theme_of(g).chats.items()
        if _is_open(g, chat)
    ]


@contextmanager
def posting_in(t: MafiaMove, chat: Chat) -> Iterator[None]:
    t.room = chat.value
    if not t.room:  # What follows would be public.
        raise LookupError(f"The chat {chat} is not open.")
    yield
    t.room = ""


def why_silent(g: MafiaGame, seat: SeatId, *, whisper: bool) -> str | None:
    if g.ending or seat not in g.state.players:
        return None
    if not g.state.players[seat].alive:
        return "The dead cannot speak to the living. /mafia team reaches the other dead."
    if whisper and g.option("whispers") == "off":
        return "Whispers are off in this game. Speak to the whole table, or to your team with /mafia team."
    return None
