"""`turnpost serve`, noting each long callback of its event loop and each long trip to its database's thread."""

import asyncio
import os
import time

from bot.cli.program import main
from bot.store.file.database import Database

WORTH_NOTING = 0.002


def metered(kind, function, clock, notes):
    def call(*args):
        began = clock()
        try:
            return function(*args)
        finally:
            if (seconds := clock() - began) > WORTH_NOTING:
                os.write(notes, f"{kind} {seconds}\n".encode())

    return call


if __name__ == "__main__":
    notes = os.open(f"{os.environ['TURNPOST_DB']}.holds", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    asyncio.Handle._run = metered("loop", asyncio.Handle._run, time.thread_time, notes)
    run = Database.run
    Database.run = lambda db, work: run(db, metered("database", work, time.perf_counter, notes))
    main()
