"""Stops a plug-in's function that does not return, by raising an error inside it.

Python raises it between two instructions, so a wait inside one call, such as `time.sleep`, is sat out first.
"""

import sys
import threading
import time
from pathlib import Path
from types import CodeType, FrameType

from bot.plugins.homes import is_within

LOOK_EVERY_SECONDS = 0.5
MOST_LOOKS = 10
MOST_LOOKS_AGAIN = 2  # For a function that has been stopped before.

_homes: set[Path] = set()
_thread: threading.Thread | None = None


class NeverReturned(Exception):
    def __str__(self) -> str:
        return f"it was stopped after {LOOK_EVERY_SECONDS * MOST_LOOKS:g} seconds without returning"


def watch(home: Path) -> None:
    """All code in this folder or file, from now on."""
    global _thread
    _homes.add(home)
    if not _thread or not _thread.is_alive():
        _thread = threading.Thread(target=_keep_watch, name="watchdog", daemon=True)
        _thread.start()


def _outermost_call(frame: FrameType | None, homes: tuple[Path, ...]) -> FrameType | None:
    found = None
    while frame:
        found = frame if any(is_within(frame.f_code.co_filename, home) for home in homes) else found
        frame = frame.f_back
    return found


def _keep_watch() -> None:
    """It counts looks and not seconds, so a machine that was asleep stops nothing."""
    calls, stopped = dict[FrameType, int](), set[CodeType]()
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        calls = _look(calls, stopped)


def _look(before: dict[FrameType, int], stopped: set[CodeType]) -> dict[FrameType, int]:
    calls = {}
    for thread, frame in sys._current_frames().items():
        if not (call := _outermost_call(frame, tuple(_homes))):
            continue
        calls[call] = before.get(call, 0) + 1
        # An import takes as long as its libraries do, on a cold disk.
        patience = 4 if call.f_code.co_name == "<module>" else 1
        if calls[call] > patience * (MOST_LOOKS_AGAIN if call.f_code in stopped else MOST_LOOKS):
            stopped.add(call.f_code)
            _stop(thread)
    return calls


def _stop(thread: int) -> None:
    import ctypes  # Here, so that a start is spared it.

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(NeverReturned))
