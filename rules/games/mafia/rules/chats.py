"""Who shares a private chat, and who may speak in public."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.games.mafia.content import ROLES, role_of, theme_of
from rules.games.mafia.keys import Chat, EventTopic
from rules.games.mafia.state import MafiaGame, MafiaMove
from rules.kit import GM, Room, SeatId, series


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
    chats = {seat: chat_of(g, seat) for seat in g.state.players}
    return [
        Room(chat.value, name, [*(seat for seat in chats if chats[seat] is chat), GM], private=True)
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


def welcome(t: MafiaMove, chat: Chat, seats: list[SeatId]) -> None:
    who = series(map(t.seat, seats))
    where = "joins the dead" if chat is Chat.DEAD else "may talk here in private"
    with posting_in(t, chat):
        t.log(
            "**{}** {}. `/mafia team` writes to this chat from anywhere.",
            who,
            where,
            topic=EventTopic.WELCOME,
            beat=chat.value,
            facts={"names": who},
        )


def why_silent(g: MafiaGame, seat: SeatId, *, whisper: bool) -> str | None:
    if g.ending or seat not in g.state.players:
        return None
    if not g.state.players[seat].alive:
        return "The dead cannot speak to the living. /mafia team reaches the other dead."
    if whisper and g.option("whispers") == "off":
        return "Whispers are off in this game. Speak to the whole table, or to your team with /mafia team."
    return None
