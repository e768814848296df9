"""A seed always gives the same game, though it is saved and loaded, or played by another process."""

import json
import os
import subprocess
import sys
import zlib
from dataclasses import asdict
from itertools import islice, zip_longest

from bot.cli.checks.faults import NOW, Fault
from bot.cli.checks.profiles import PluginTrial
from bot.cli.checks.trials import Trial, started
from rules.engine import codec

MOST_MOVES = 250
HASH_SEEDS = ("4242", "7", "99")


def transcript(trial: Trial, *, reload: bool, most: int = MOST_MOVES) -> list[str]:
    """A line for each move, with what it said and the position that it left."""
    simulation, lines = started(trial, trial.seed + 1), []
    for t in islice(simulation.moves("sensible"), most):
        try:
            saved = codec.encode(t.position)
            if reload:
                simulation.game = t.with_position(codec.decode(trial.ruleset, saved))
        except Exception as error:
            raise Fault(f"the state cannot be saved and loaded: {error}") from error
        if reload and codec.encode(simulation.game.position) != saved:
            raise Fault("the state is not the same after it is saved and loaded")
        lines.append("\n".join([*(str(event.text) for event in t.events), str(zlib.crc32(saved))]))
    return lines


def _compare(trial: Trial, one: list[str], other: list[str], fault: str) -> None:
    for number, (here, there) in enumerate(zip_longest(one, other), len(trial.opening) + 1):
        if here != there:
            simulation = started(trial, trial.seed + 1)  # For the note of which move that is.
            list(islice(simulation.moves("sensible"), number - len(trial.opening)))
            NOW.number = number
            raise Fault(fault)


def check_repeats(trial: Trial) -> None:
    plain = transcript(trial, reload=False)
    again = transcript(trial, reload=False)
    _compare(
        trial,
        plain,
        again,
        "the same seed gave two different games. Take all chance from `t` or `luck`, "
        "and keep nothing outside the state",
    )
    reloaded = transcript(trial, reload=True)
    _compare(
        trial,
        plain,
        reloaded,
        "the game goes differently once it is saved and loaded. Does the state hold one list in two places?",
    )


def check_other_processes(trial: PluginTrial) -> None:
    """Python orders a set of strings anew in each process."""
    here, command = (
        transcript(trial, reload=False),
        [sys.executable, "-P", "-m", __name__, json.dumps(asdict(trial))],
    )
    paths = os.pathsep.join(map(os.path.abspath, sys.path))
    for seed in HASH_SEEDS:
        environment = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": paths}
        other = subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=300, check=False
        )
        if other.returncode:
            raise Fault(f"it fails in another process: {other.stderr.strip().rpartition(os.linesep)[2]}")
        _compare(
            trial,
            here,
            json.loads(other.stdout.splitlines()[-1]),
            "the same seed gives another game after a restart. Never iterate over a set or use `hash`",
        )


if __name__ == "__main__":
    print("\n" + json.dumps(transcript(PluginTrial(**json.loads(sys.argv[1])), reload=False)))
