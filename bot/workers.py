"""Keeps long work off the event loop, where it would hold up every other game.

A command is one coroutine that starts on the loop. Once it calls `leave_loop`, the rest of it runs on a
worker thread, but for calls marked `on_loop`: those that wait, or touch what commands share.
"""

import asyncio
import threading
import types
from collections.abc import Awaitable, Callable, Coroutine, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# Apart, so that short work never queues behind an export. Few, as they share one interpreter with the loop.
_SHORT = ThreadPoolExecutor(2, "short-work")
_LONG = ThreadPoolExecutor(3, "long-work")


class _ThisThread(threading.local):
    may_leave = False  # It is running a coroutine for `with_workers`.
    pool: ThreadPoolExecutor | None = None  # None on the loop.


_here = _ThisThread()
_stays = ContextVar("stays on the loop", default=False)


@dataclass
class _Finished:
    result: Any


@dataclass
class _Leave:
    pool: ThreadPoolExecutor


@dataclass
class _CallOnLoop:
    call: Callable[[], Awaitable[Any]]


@types.coroutine
def _ask(request: _Leave | _CallOnLoop) -> Generator[Any, Any, Any]:
    return (yield request)


def is_off_loop() -> bool:
    return _here.pool is not None


def can_leave_loop() -> bool:
    return _here.may_leave and not _here.pool


async def leave_loop(*, long: bool = False) -> None:
    """`long` is for work that may take more than a tenth of a second. Outside `with_workers` it does nothing."""
    if _here.may_leave and (not _here.pool or (long and _here.pool is _SHORT)):
        await _ask(_Leave(_LONG if long else _SHORT))


def on_loop(function: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Such a function must be quick, and must not call `leave_loop`."""

    @wraps(function)
    async def call(*args: P.args, **named: P.kwargs) -> T:
        if not _here.pool:
            return await function(*args, **named)
        result: T = await _ask(_CallOnLoop(partial(function, *args, **named)))
        return result

    return call


@on_loop
async def in_worker(work: Callable[[], T], *, long: bool = False) -> T:
    """For one piece of work that waits for nothing."""
    return await asyncio.get_running_loop().run_in_executor(_LONG if long else _SHORT, work)


@contextmanager
def staying_on_loop() -> Iterator[None]:
    """For a task that has the loop to itself, and so would change threads for nothing."""
    token = _stays.set(True)
    try:
        yield
    finally:
        _stays.reset(token)


async def with_workers(coroutine: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine that may call `leave_loop`. Its caller is back on the loop afterwards."""
    if _here.may_leave or _stays.get():
        return await coroutine
    outcome = await _run_on_loop(coroutine)
    result: T = outcome.result if isinstance(outcome, _Finished) else await _run_off_loop(coroutine, outcome)
    return result


def _step(resume: Callable[[], Any], pool: ThreadPoolExecutor | None) -> Any:
    _here.may_leave, _here.pool = True, pool
    try:
        return resume()
    except StopIteration as stop:
        return _Finished(stop.value)
    finally:
        _here.may_leave, _here.pool = False, None


@types.coroutine
def _run_on_loop(coroutine: Coroutine[Any, Any, Any]) -> Generator[Any, Any, _Finished | _Leave]:
    resume: Callable[[], Any] = partial(coroutine.send, None)
    while not isinstance(awaited := _step(resume, None), _Finished | _Leave):
        try:
            resume = partial(coroutine.send, (yield awaited))
        except BaseException as error:
            resume = partial(coroutine.throw, error)
    return awaited


async def _run_off_loop(coroutine: Coroutine[Any, Any, Any], request: Any) -> Any:
    pool, cancelled = _SHORT, False
    while not isinstance(request, _Finished):
        resume: Callable[[], Any] = partial(coroutine.send, None)
        try:
            if isinstance(request, _Leave):
                pool = request.pool
            elif isinstance(request, _CallOnLoop):
                resume = partial(coroutine.send, await request.call())
            else:
                raise RuntimeError("Off the loop, only a function marked `on_loop` may wait.")
        except BaseException as error:
            resume = partial(coroutine.throw, error)
        step = asyncio.get_running_loop().run_in_executor(pool, _step, resume, pool)
        while not step.done():
            try:
                await asyncio.wait([step])
            except asyncio.CancelledError:
                cancelled = True  # A thread cannot be stopped, and the coroutine may hold a game's lock.
        request = step.result()
    if cancelled:
        raise asyncio.CancelledError
    return request.result
