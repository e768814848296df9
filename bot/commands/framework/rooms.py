"""Which room a command is about, and what to tell someone who may expect another."""

from bot.commands.framework.reply import Reply
from bot.documents.blocks import SmallPrint
from bot.documents.inline import Inline, Phrase, Place
from bot.store.loaded_game import LoadedGame
from bot.store.posts.threads import Thread
from bot.store.store import Store
from rules.engine import Refusal, Room, series, text

MAIN = "Main"


def own_room(game: LoadedGame) -> str:
    """Outside the threads: the scene that a player is in, or that a GM has picked."""
    if game.actor in game.meta.gms:
        key = game.meta.focus.get(game.actor, "")
        return key if game.room_at(key) else ""
    return game.current.room_of(seat) if (seat := game.seat_of(game.actor)) else ""


def _may_read(game: LoadedGame, room: Room) -> bool:
    return not room.private or game.seat_of(game.actor) in room.audience


def to_look_at(game: LoadedGame, thread: Thread | None, *, public: bool) -> str:
    room = game.room_at(thread.room) if thread else None
    if room and room.players is not None and _may_read(game, room):
        return room.key
    own = game.room_at(own_room(game))
    return own.key if own and not (public and own.private) else ""


def to_act_in(game: LoadedGame, thread: Thread | None, *, talking: bool) -> str:
    if not thread:
        return own_room(game)
    if not (room := game.room_at(thread.room)):
        raise Refusal("This scene is over. Play goes on in the game's own channel; /me games links to it.")
    is_player = game.seat_of(game.actor) and game.actor not in game.meta.gms
    if not _may_read(game, room) or (is_player and room.players is not None and own_room(game) != room.key):
        raise Refusal(
            "You are not in this scene. Give that command in the game's own channel, or your own thread."
        )
    return room.key if talking or room.players is not None else own_room(game)


async def add_directions(store: Store, game: LoadedGame, reply: Reply) -> None:
    """For a command that was given outside the threads, while the party is split."""
    scenes = [room for room in game.rooms if room.players is not None]
    if not scenes or reply.public or reply.form or not reply.document.blocks:
        return
    own, lines = game.room_at(own_room(game)), list[Inline]()
    threads = {room.key: await store.threads.of_room(game.id, room.key) for room in scenes}
    if game.actor not in game.meta.gms:
        if own and (address := threads[own.key].usable):
            lines.append(
                Phrase("You are in **{}**, so your moves and words go to {}", (own.name, Place(address)))
            )
    else:
        lacks_thread = not game.frontend.capabilities.threads or any(
            t.state == "none" for t in threads.values()
        )
        if own or lacks_thread:
            lines.append(
                text(
                    "Your commands here are for **{}**. `/gm scene` picks another.", own.name if own else MAIN
                )
            )
        names = {"": MAIN} | {room.key: room.name for room in scenes}
        names.pop(own.key if own else "")
        waiting = [(key, game.person_at(seat)) for key, seat in game.waiting_anywhere() if key in names]
        due = list(dict.fromkeys(names[key] for key, person in waiting if person == game.actor or not person))
        lines += [text("Waiting for you in {}.", series(due))] if due else []
        if isinstance(options := reply.extras.get("options"), list):
            options += [f"/gm scene name:{name}" for name in due]
    reply.adding(*map(SmallPrint, lines))
