"""What a button or menu carries. It holds all that a tap needs, so taps outlive restarts.

Old posts keep their buttons for good, so every verb and this layout must stay readable.
"""

import base64
import hashlib
from dataclasses import dataclass
from functools import lru_cache

from bot.documents.controls import Button, Row
from bot.store.records import Post

LONGEST = 100


@dataclass(frozen=True)
class Token:
    verb: str
    game_id: int = 0
    stamp: int = 0
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.verb}|{self.game_id}|{self.stamp}|{self.detail}"

    @classmethod
    def read(cls, token: str) -> "Token":
        try:
            verb, game_id, stamp, detail = token.split("|", 3)
            return cls(verb, int(game_id), int(stamp), detail)
        except ValueError:
            return cls("unknown")


@lru_cache(maxsize=2048)
def tag(value: str) -> str:
    """A short stand-in for a value, which is found again among the options of the moment."""
    return base64.urlsafe_b64encode(hashlib.blake2b(value.encode(), digest_size=6).digest()).decode()[:5]


def command_button(label: str, game_id: int, name: str, *, primary: bool = False) -> Button:
    return Button(label, str(Token("run", game_id, 0, name)), "primary" if primary else "secondary")


def turn_button(game_id: int, room: str = "") -> Button:
    if room:
        return Button("Take my turn", str(Token("room", game_id, 0, room)), "primary")
    return command_button("Take my turn", game_id, "turn", primary=True)


_NEXT_STEPS = {
    "lobby": {"Join": "game join", "Start": "game start", "Add a bot": "game add-bot", "Help": "help"},
    "join": {"Join": "game join"},
    "start": {"Start": "game start"},
    "turn": {"Take my turn": "turn", "Catch me up": "recap"},
    "end": {"Export": "game export", "Status": "status"},
}


def next_rows(game_id: int, post: Post) -> list[Row]:
    """What there is to do after a post."""
    buttons = enumerate(_NEXT_STEPS.get(post.buttons, {}).items())
    is_end = post.buttons == "end"
    row = [command_button(label, game_id, name, primary=not (at or is_end)) for at, (label, name) in buttons]
    if post.buttons == "turn":
        row[0] = turn_button(game_id, post.room_key)
    if is_end:
        row.insert(0, Button("Rematch", str(Token("rematch", game_id)), "primary"))
    if post.answer:
        row.insert(0, Button(post.answer[1], str(Token("answer", game_id, post.answer[0]))))
    return [row] if row else []


def map_buttons(game_id: int, *, has_map: bool) -> list[Button]:
    return [command_button("Map", game_id, "map")] if has_map else []


def set_up_button(game_id: int) -> Button:
    return Button("Set up", str(Token("setup", game_id)))


def how_to_play_button(game_id: int) -> Button:
    return Button("How to play", str(Token("how", game_id)))


def details_button(game_id: int, number: int, *, by_entry: bool = False) -> Button:
    """`number` is the post's id, or else its last entry."""
    return Button("Details", str(Token("details", game_id, number, "entry" if by_entry else "")))
