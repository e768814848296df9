"""When dice keys change, when their hashes are posted, and when they come out."""

from bot.store.loaded_game import LoadedGame
from rules.engine.dice import key_hash


def follow_round(game: LoadedGame) -> None:
    """Moves to the next public key once a round has closed, provided that its hash is out."""
    meta = game.meta
    if (
        game.current.started
        and game.current.position.round != meta.key_round
        and meta.keys_published[0] > meta.counters.public
    ):
        meta.counters.public += 1
        meta.key_round = game.current.position.round


def retire_revealed(game: LoadedGame) -> None:
    """Before a finished game is reopened: its keys are out, and must never roll again."""
    if game.over:
        game.meta.counters.public += 1
        game.meta.counters.secret += 1


def publish(game: LoadedGame) -> list[tuple[str, str]]:
    """The hashes that the next post must carry. Each is out one turn of the key ahead."""
    counters = game.meta.counters
    public, secret = game.meta.keys_published
    ahead = max(public, counters.public + 1), max(secret, counters.secret + game.over)
    game.meta.keys_published = ahead
    names = [f"public-{number}" for number in range(public + 1, ahead[0] + 1)]
    names += [f"secret-{number}" for number in range(secret + 1, ahead[1] + 1)]
    return [(name, key_hash(counters.key(name))) for name in names]


def first_seals(game: LoadedGame) -> list[tuple[str, str]]:
    """What `publish` gave as the game was opened."""
    return [(name, key_hash(game.meta.counters.key(name))) for name in ("public-1", "public-2", "secret-1")]


def listing(game: LoadedGame) -> list[dict[str, str | None]]:
    """Every published hash, with its key if that is out."""
    counters = game.meta.counters
    public, secret = game.meta.keys_published
    out = {f"public-{n}": n < counters.public + game.over for n in range(1, public + 1)}
    out |= {f"secret-{n}": game.over and n <= counters.secret for n in range(1, secret + 1)}
    return [
        {
            "name": name,
            "hash": key_hash(counters.key(name)),
            "key": counters.key(name).hex() if revealed else None,
        }
        for name, revealed in out.items()
    ]
