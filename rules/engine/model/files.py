"""Files that come with an action, and files that an action gives back."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.text import Text


@dataclass(frozen=True)
class FileReader:
    """What a `Param` does with an upload. The bot checks its size, and runs `read` on a worker.

    `read` refuses a bad file, or gives a short text. Only that is stored, and the effect gets it as a
    `UserText`, so an override replays the move without the file.
    """

    noun: str  # What a refusal calls the file: "character file".
    read: Callable[[bytes], str] | None
    largest: int = 4_000_000  # Bytes.


IMAGE = FileReader("picture", None, 8_000_000)  # The bot keeps the picture, and the effect gets its id.


@dataclass(frozen=True)
class Download:
    """A private file, and the words that go with it."""

    name: str
    data: bytes
    note: Text


# A ruleset's own picture files, by the id that a `Photo` names. Each function reads one.
OWN_PICTURES: dict[str, Callable[[], bytes]] = {}
