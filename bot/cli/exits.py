"""Exit statuses that tell a service manager whether to start the bot again."""

import sys
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from bot.store.file.database import StoreError, read_only, schema_version

NEEDS_MENDING = 78  # EX_CONFIG. The unit's RestartPreventExitStatus names it.


def stop_for_good(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(NEEDS_MENDING)


def can_never_open(database: Path) -> bool:
    """It is not ours, is damaged, or is from a later release. A lock or a full disk may pass."""
    if not database.is_file():
        return False
    try:
        with closing(read_only(database)) as db:
            schema_version(db, database)
    except StoreError as error:
        return "locked" not in str(error)
    return False
