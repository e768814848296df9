"""Logs an unexpected error under a short reference that a player can pass on."""

import logging
import secrets
import sqlite3
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from bot.plugins import blame

log = logging.getLogger("turnpost")

CAUGHT = (Exception, SystemExit)  # A ruleset that calls `sys.exit` must not end the bot.


def record(error: BaseException, doing: str) -> str:
    reference = secrets.token_hex(3)
    # The message of an error in a rule may quote a hidden card, so only the database's are logged.
    detail = f": {error}" if isinstance(error, sqlite3.Error) else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error(
        "Fault %s in %s: %s%s\n%s",
        reference,
        doing,
        type(error).__name__,
        detail,
        frames,
        extra={"error": error},
    )
    if not detail:
        blame.note_error(error, reference)
    return reference


@contextmanager
def passing_over(doing: str) -> Iterator[None]:
    """For a ruleset's part of some work that can go on without it."""
    try:
        yield
    except CAUGHT as error:
        record(error, doing)
