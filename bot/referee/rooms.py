"""Keeps the outbox in step with the rooms that a ruleset declares."""

from msgspec.structs import replace

from bot.store.loaded_game import LoadedGame
from bot.store.records import Destination, Entry, Post
from rules.engine import UserText


def destination(game: LoadedGame, key: str) -> Destination:
    kept = game.room_meta(key)
    people = dict.fromkeys(person for seat in kept.audience for person in game.people_at(seat))
    return Destination(key, kept.name, list(people), kept.private, kept.has_turns)


def send(game: LoadedGame, post: Post) -> Post:
    """Posts in the room that the game is in."""
    post.room = destination(game, game.room) if game.room else None
    game.changes.posts.append(post)
    return post


def posts_here(game: LoadedGame) -> list[Post]:
    return [post for post in game.changes.posts if post.room_key == game.room and not post.to]


def recall(game: LoadedGame, entry: Entry) -> None:
    """Lets a room that has closed be told something more about an entry, by those who read that."""
    for key in [entry.room, *entry.posted_in]:
        if key and not game.room_at(key):
            kept = game.room_meta(key)
            heard = [event.audience for event in entry.events if event.room == key]
            audience = entry.audience if key == entry.room else heard[0]
            kept.name = (key == entry.room and entry.room_name) or kept.name
            kept.audience, kept.private, kept.has_turns = audience or (), audience is not None, True


def follow(game: LoadedGame) -> None:
    """Ends a command: each thread is opened or has its members changed before its posts, and closed after them."""
    posts = game.changes.posts
    for room in game.rooms:
        kept, to = game.room_meta(room.key), destination(game, room.key)
        if kept.people is None or set(kept.people) != set(to.people):
            to.errand = "open" if kept.people is None else "members"
            first = next((at for at, post in enumerate(posts) if post.room_key == room.key), len(posts))
            posts.insert(first, Post(room=to))
            kept.people = to.people
    for key in [key for key in game.meta.rooms if not game.room_at(key)]:
        posts.append(Post(room=replace(destination(game, key), errand="close")))
        del game.meta.rooms[key]
    game.meta.focus = {gm: key for gm, key in game.meta.focus.items() if key in game.meta.rooms}


def rename(game: LoadedGame, key: str) -> None:
    """For a thread whose name has been erased."""
    to = Destination(key, UserText.builtin("A scene"), [], errand="rename")
    game.changes.posts.append(Post(room=to))
