"""Asks the planner's process, and remembers its latest advice to each seat."""

import asyncio
import hashlib
import logging
from collections import OrderedDict
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import msgspec
from cachetools import LRUCache

from bot.planner.process import WorkerProcess
from bot.planner.worker import Request, Response
from bot.plugins import blame
from bot.workers import on_loop
from rules import catalog
from rules.engine import AnyGame, SeatId, UserText, codec
from rules.engine.model.ruleset import rules_of
from rules.engine.planning.advice import Suggestion, Wanted

log = logging.getLogger("turnpost")

BYTES_KEPT = 4_000_000
MOST_WAITING = 8  # With more than this in line, an answer would be late.

_DECODER = msgspec.json.Decoder(Response, dec_hook=lambda _, typed: UserText(typed))


@dataclass(frozen=True, slots=True)
class Query:
    game_id: int
    seen: AnyGame
    seat: SeatId
    seed: str
    wanted: Wanted

    def request(self) -> Request:
        """Without its pack, which the position names."""
        seen, module = self.seen, catalog.installed().modules[rules_of(self.seen).name]
        position = msgspec.Raw(codec.encode(seen.position))
        return Request(module, self.seat, position, seen.presets, [*seen.gm_seats], self.seed, self.wanted)


class Planner:
    def __init__(self) -> None:
        self.games_to_plan = OrderedDict[int, None]()  # Changed since their advice was worked out.
        self._process = WorkerProcess()
        self._thread = ThreadPoolExecutor(1, "planner")
        self._jobs: dict[bytes, asyncio.Future[bytes | None]] = {}
        self._latest = LRUCache[Hashable, tuple[bytes, bytes]](BYTES_KEPT, lambda kept: len(kept[1]) + 400)

    @property
    def is_rushed(self) -> bool:
        return len(self._jobs) + len(self.games_to_plan) > MOST_WAITING

    @on_loop
    async def advise(self, query: Query, seconds: float | None = None) -> list[Suggestion] | None:
        """None if there is no answer in that time. With 0, it only looks for one that it has already."""
        request = query.request()
        digest = hashlib.blake2b(msgspec.json.encode(request), digest_size=16).digest()
        slot = query.game_id, query.seat, query.wanted.ahead
        known, line = self._latest.get(slot, (b"", b""))
        if known != digest:
            if query.game_id in self.games_to_plan:
                self.games_to_plan.move_to_end(query.game_id, last=False)  # Someone is there now.
            if seconds == 0 or (digest not in self._jobs and len(self._jobs) > MOST_WAITING):
                return None
            job = self._jobs.get(digest) or self._start(query, request, digest, slot)
            await asyncio.wait([job], timeout=seconds)
            if not job.done() or job.cancelled() or not (line := job.result() or b""):
                return None
        response = _DECODER.decode(line)
        if response.fault and known != digest:
            log.error("Fault: %s", response.fault)
            blame.note(rules_of(query.seen).name, response.fault.partition(":")[0])
        return None if response.fault else response.suggestions

    def _start(
        self, query: Query, request: Request, digest: bytes, slot: Hashable
    ) -> asyncio.Future[bytes | None]:
        def ask() -> bytes | None:
            if query.seen.position.setup.pack:
                request.pack = msgspec.json.encode(query.seen.content).decode()
            return self._process.answer(msgspec.json.encode(request))

        def keep(job: asyncio.Future[bytes | None]) -> None:
            if self._jobs.pop(digest, None) and not job.cancelled() and (line := job.result()):
                self._latest[slot] = digest, line

        job = self._jobs[digest] = asyncio.get_running_loop().run_in_executor(self._thread, ask)
        job.add_done_callback(keep)
        return job

    def forget(self) -> None:
        """Advice may hold names that have been erased."""
        self._latest.clear()
        self._jobs.clear()

    def close(self) -> None:
        self._process.close()
        self._thread.submit(self._process.stop)
        self._thread.shutdown(wait=False)
