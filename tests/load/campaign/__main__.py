"""Plays a long 5e campaign, and measures its file and what its last moves cost.

scripts/dev tests.load.campaign [COMMANDS] [--keep FOLDER]
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from tests.load.campaign.measuring import measure

COMMANDS, MOST_MB, MOST_TIMES = 30_000, 40, 1.2


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "commands", nargs="?", type=int, default=COMMANDS, help="the size's target is in proportion"
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="an empty folder to leave the files in")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        found = asyncio.run(measure(given.keep or Path(scratch), given.commands))
    size, most_mb = found.size / 1e6, MOST_MB * found.commands / COMMANDS
    early, late = (sum(costs.values()) for costs in (found.early, found.late))
    print(f"| {found.commands:,} commands, {found.sheets} sheets | Target | Measured |\n|---|---|---|")
    print(f"| The file, MB | {most_mb:.3g} | {size:.1f} |")
    print(f"| The last moves against early ones, CPU | {MOST_TIMES} | {late / early:.2f} |\n")
    print("MB:", ", ".join(f"{part} {count / 1e6:.1f}" for part, count in found.parts.items()))
    for name, count in found.timed.items():
        before, after = (costs[name] / count * 1000 for costs in (found.early, found.late))
        print(f"{count:4} × {name}: {before:.1f} ms early, {after:.1f} ms late")
    sys.exit(size >= most_mb or late / early > MOST_TIMES)


if __name__ == "__main__":
    main()
