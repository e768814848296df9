"""A pack is judged once, when it is sent. What it was read as is stored, so no later rule can refuse it."""

from typing import Any

import msgspec

from bot.store.loaded_game import LoadedGame
from bot.store.unavailable import Unavailable
from rules.engine import AnyRuleset, Refusal

READ_ALREADY = "json:"  # Before the hash of such a pack. Schema 1 stored the CSV file, under a bare hash.


class PackErased(Unavailable):
    def __init__(self) -> None:
        super().__init__("its pack was erased at its sender's wish")
        self.args = (
            f"This game is over, and {self.cause}. /game export gives its record, and /game new starts another.",
        )


def keep_pack(game: LoadedGame) -> str:
    """Stores the game's content, and gives the key that its position will know it by."""
    digest = game.keep_file(msgspec.json.encode(game.current.content))
    game.changes.packs.append(digest)
    game.meta.erased_packs = [other for other in game.meta.erased_packs if other != digest]
    return READ_ALREADY + digest


def file_of(pack: str) -> str:
    return pack.removeprefix(READ_ALREADY)


def still_stored(game: LoadedGame, pack: str) -> str:
    """The pack to load for a position that names `pack`. A game that can change packs goes on with none."""
    if file_of(pack) not in game.meta.erased_packs:
        return pack
    if game.ruleset.late_packs:
        return ""
    raise PackErased


def decode(ruleset: AnyRuleset, pack: str, data: bytes | None) -> Any:
    if data is None:
        raise Unavailable("the pack that it was given is missing from the database")
    try:
        if pack.startswith(READ_ALREADY):
            return msgspec.json.decode(data, type=ruleset.content_type)
        return ruleset.read_pack(data, judge=False)
    except (Refusal, msgspec.DecodeError, LookupError):
        raise Unavailable("the pack that it was given cannot be read") from None
