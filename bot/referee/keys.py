"""When dice keys change, when their hashes are posted, and when they come out."""

from bot.store.match import Match
from rules.engine.dice import key_hash


def follow_round(m: Match) -> None:
    """Moves to the next public key once a round has closed, provided that its hash is out."""
    desk = m.desk
    if m.game.started and m.game.round != desk.key_round and desk.keys_published[0] > desk.counters.public:
        desk.counters.public += 1
        desk.key_round = m.game.round


def retire_revealed(m: Match) -> None:
    """Before a finished game is reopened: its keys are out, and must never roll again."""
    if m.over:
        m.desk.counters.public += 1
        m.desk.counters.secret += 1


def publish(m: Match) -> list[tuple[str, str]]:
    """The hashes that the next post must carry. Each is out one turn of the key ahead."""
    counters = m.desk.counters
    public, secret = m.desk.keys_published
    ahead = max(public, counters.public + 1), max(secret, counters.secret + m.over)
    m.desk.keys_published = ahead
    names = [f"public-{number}" for number in range(public + 1, ahead[0] + 1)]
    names += [f"secret-{number}" for number in range(secret + 1, ahead[1] + 1)]
    return [(name, key_hash(counters.key(name))) for name in names]


def listing(m: Match) -> list[dict[str, str | None]]:
    """Every published hash, with its key if that is out."""
    counters = m.desk.counters
    public, secret = m.desk.keys_published
    out = {f"public-{n}": n < counters.public + m.over for n in range(1, public + 1)}
    out |= {f"secret-{n}": m.over and n <= counters.secret for n in range(1, secret + 1)}
    return [
        {
            "name": name,
            "hash": key_hash(counters.key(name)),
            "key": counters.key(name).hex() if revealed else None,
        }
        for name, revealed in out.items()
    ]
