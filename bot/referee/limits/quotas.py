"""Keeps one person or server from using up a shared bot. No move is ever counted."""

import math
from dataclasses import dataclass

from cachetools import TTLCache

from bot.protocol import Address
from bot.store.accounts.usage import Usage, Uses
from bot.store.records import PersonId
from rules.engine import Refusal, plural

DAY = 86400
IDLE_GAME_DAYS = 90  # After which an open game no longer counts.
UPLOAD_DAYS = 30
HEAVY_MINUTES = 10
MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Quotas:
    """Each is a setting, named TURNPOST_ and its own name in capitals. 0 is no limit."""

    games_per_person: int = 50
    games_per_server: int = 1000
    upload_mb_per_person: int = 150
    upload_mb_per_server: int = 2000
    heavy_commands_per_person: int = 60
    heavy_commands_per_server: int = 1000


def _wait_for_room(uses: Uses, wanted: int, limit: int, lasts: float, now: float) -> str | None:
    """How long until enough of the uses, oldest first, have run out. None if there is room now."""
    excess = sum(amount for _, amount in uses) + wanted - limit
    if not limit or excess <= 0:
        return None
    for at, amount in uses:
        if (excess := excess - amount) <= 0:
            seconds = max(at + lasts - now, 1)
            size, unit = (
                (DAY, "day") if seconds > DAY else (3600, "hour") if seconds > 3600 else (60, "minute")
            )
            return f"in {plural(math.ceil(seconds / size), unit)}"
    return "only if the host raises it"


async def check_new_game(usage: Usage, quotas: Quotas, person: PersonId, server: str, now: float) -> None:
    lasts = IDLE_GAME_DAYS * DAY
    own, here = await usage.open_games(person, server, since=now - lasts)
    for uses, limit, who in (
        (own, quotas.games_per_person, "One person"),
        (here, quotas.games_per_server, "A server"),
    ):
        if when := _wait_for_room(uses, 1, limit, lasts, now):
            raise Refusal(
                f"{who} can have {plural(limit, 'game')} open at once. That lifts as soon as one ends "
                f"(/game end), or {when} if the oldest stays idle."
            )


async def check_upload(
    usage: Usage, quotas: Quotas, person: PersonId, server: str, size: int, now: float
) -> None:
    lasts = UPLOAD_DAYS * DAY
    own, here = await usage.uploads(person, server, since=now - lasts)
    limits = (
        (own, quotas.upload_mb_per_person, "One person"),
        (here, quotas.upload_mb_per_server, "A server"),
    )
    for uses, limit, who in limits:
        if when := _wait_for_room(uses, size, limit * MEGABYTE, lasts, now):
            raise Refusal(
                f"{who} can store {limit:,} MB of pictures, packs and sheets in {UPLOAD_DAYS} days, and this file "
                f"would pass that. There is room for it {when}. A smaller file may fit now."
            )


class HeavyCommands:
    """Counted in memory, by account, so that `/me forget` does not start the count again."""

    def __init__(self) -> None:
        self._uses = TTLCache[str, Uses](100_000, HEAVY_MINUTES * 60)

    def count(self, quotas: Quotas, account: Address, server: str, now: float) -> None:
        lasts = HEAVY_MINUTES * 60
        limits = [(account, quotas.heavy_commands_per_person, "One person")]
        limits += [(f"server {server}", quotas.heavy_commands_per_server, "A server")] if server else []
        counted = {}
        for key, limit, who in limits:
            uses = [use for use in self._uses.get(key, ()) if now - lasts < use[0] <= now]
            if when := _wait_for_room(uses, 1, limit, lasts, now):
                raise Refusal(
                    f"{who} can give {plural(limit, 'heavy command')} in {HEAVY_MINUTES} minutes: exports, "
                    f"recaps, overrides, rewinds, uploads and erasures. That lifts {when}. "
                    "Moves are not counted."
                )
            counted[key] = [*uses, (now, 1)] if limit else []
        self._uses.update(counted)

    def refund(self, server: str) -> None:
        """A refused command is its giver's loss alone."""
        if uses := self._uses.get(f"server {server}"):
            uses.pop()
