"""What Discord's error codes and statuses mean."""

import discord

UNKNOWN_CHANNEL = 10003
UNKNOWN_SERVER = 10004
UNKNOWN_MESSAGE = 10008
OLD_EDITS_THROTTLED = 30046
DMS_OPENED_TOO_FAST = 40003
ALREADY_ANSWERED = 40060
NO_ACCESS = 50001
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
TEXT_FILTERS = 200000, 240000  # AutoMod, and the filter of harmful links.


def is_refusal(error: discord.HTTPException) -> bool:
    """Whether it is about this request or its channel, so that the same request would fail again."""
    too_soon = error.status == 429 or error.code in (OLD_EDITS_THROTTLED, DMS_OPENED_TOO_FAST)
    return 400 <= error.status < 500 and error.status not in (401, 408) and not too_soon


def refuses_content(error: discord.HTTPException) -> bool:
    """Whether another message might be taken in its place."""
    return is_refusal(error) and error.status in (400, 413) and error.code != THREAD_LOCKED


def may_be_the_files(error: discord.HTTPException) -> bool:
    return refuses_content(error) and error.code not in TEXT_FILTERS


def describe(error: BaseException) -> str:
    """For the log. Discord's own words may quote the message."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__
