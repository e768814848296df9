"""Plays at a local table with a scratch database, so that every post, panel and export is really made."""

import asyncio
import logging
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from bot.cli.checks.faults import NOW, Fault
from bot.cli.checks.trials import Trial
from bot.frontends.terminal.output import as_json
from bot.frontends.terminal.session import TerminalSession
from bot.runtime.runtime import Runtime
from rules.engine import GM

MOST_MOVES = 30
LOOK_UPS = ("/status", "/sheet", "/map", "/recap", "/help", "/rules How to play")
EXPORTS = ("json", "markdown", "bbcode")


class _Faults(logging.Handler):
    """The bot turns a fault into a polite answer and a line in its log."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)


def _planner_fault(record: logging.LogRecord) -> str:
    """The kind of error, and the last place in its traceback."""
    first, *rest = record.getMessage().removeprefix("Fault: ").splitlines()
    return " ".join([first, *[line.strip() for line in rest if line.startswith('  File "')][-1:]])


class _Table:
    def __init__(self, session: TerminalSession, faults: _Faults) -> None:
        self.session, self.faults = session, faults

    async def send(self, line: str, *, must_pass: bool = True) -> dict[str, Any]:
        answer: dict[str, Any] = as_json(await self.session.run(line))
        for record in self.faults.records:
            error = getattr(record, "error", None)
            said = f"{type(error).__name__}: {error}" if error else _planner_fault(record)
            raise Fault(f"“{line}” fails: {said}") from error
        if must_pass and not answer["ok"]:
            reason = " ".join(text for texts in answer["private"].values() for text in texts)
            raise Fault(f"“{line}” is refused: {reason}")
        return answer

    async def play(self, trial: Trial) -> None:
        names, luck = [f"p{number + 1}" for number in range(trial.players)], Random(trial.seed)
        NOW.reach(trial.seed, 0)
        gm = "gm" if trial.has_gm else names[0]
        has_bot = trial.ruleset.has_stand_in and names[1:] and not trial.opening
        await self.send(
            f"{gm}: /game new {trial.name} scenario:{trial.scenario} options:{trial.typed_options}"
        )
        for name in names:
            await self.send(
                f"{gm}: /game add-bot" if has_bot and name == names[-1] else f"{name}: /game join"
            )
        answer = await self.send(f"{gm}: /game start")
        for who, line in trial.opening:
            answer = await self.send(f"{gm if who == GM else names[who]}: /do orders:{line}; wait")
        for number in range(MOST_MOVES):
            NOW.reach(trial.seed, number + 1)
            if answer["over"]:
                break
            name = luck.choice(answer["waiting"] or names[:1])
            for line in LOOK_UPS if number in (0, 10) else ():
                await self.send(f"{name}: {line}", must_pass=False)
            if options := (await self.send(f"{name}: /turn")).get("options"):
                skips = number == 2 and answer["waiting"]
                answer = await self.send(
                    f"{gm}: /gm skip {name}" if skips else f"{name}: {luck.choice(options)}"
                )
        await self.send(f"{gm}: /game end confirm:True", must_pass=False)
        for line in (*LOOK_UPS, *(f"/game export {style}" for style in EXPORTS)):
            await self.send(f"{gm}: {line}", must_pass=False)


async def _play(trial: Trial, folder: Path, faults: _Faults) -> None:
    runtime = await Runtime.open(folder / "check.db", time.time, trial.seed)
    try:
        await runtime.store.db.execute("PRAGMA synchronous = OFF")
        await _Table(TerminalSession(runtime, "table", "json", folder), faults).play(trial)
    finally:
        await runtime.close()


def check_at_the_table(trial: Trial) -> None:
    log, faults = logging.getLogger("turnpost"), _Faults()
    log.addHandler(faults)
    passes_on, log.propagate = log.propagate, False
    try:
        with TemporaryDirectory() as folder:
            asyncio.run(_play(trial, Path(folder), faults))
    finally:
        log.removeHandler(faults)
        log.propagate = passes_on
