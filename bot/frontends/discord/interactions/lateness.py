"""Tells an interaction that is still waiting for its answer from one that a resumed gateway replays."""

from collections.abc import Awaitable, Callable
from typing import Literal

import discord

Standing = Literal["waiting", "acknowledged", "expired"]
LONGEST_TRUSTED_SECONDS = 2.5  # Its player is told after 3 that it failed, and gives it again.


class Lateness:
    """An id holds its time by Discord's clock. The host's may be wrong, so it only raises the doubt."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._usual_age: float | None = None  # The quickest trip, plus however far the host's clock is ahead.

    async def of(self, interaction: int, ask_discord: Callable[[], Awaitable[Standing]]) -> float | None:
        """In seconds, or None if it has expired."""
        age = self._now() - discord.utils.snowflake_time(interaction).timestamp()
        late = age - (self._usual_age or 0)
        if abs(late) > LONGEST_TRUSTED_SECONDS:
            # One that was acknowledged before a crash can still be answered, but says nothing of the clock.
            if (standing := await ask_discord()) != "waiting":
                return 0 if standing == "acknowledged" else None
        elif late > 0 and self._usual_age is not None:
            return late
        self._usual_age = age
        return 0
