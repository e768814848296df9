"""Times the drawing of each game's boards, through a whole game: scripts/dev tests.look.boards"""

import time
from statistics import median

from bot.cli.checks.trials import positions
from bot.render import pictures
from bot.runtime.caches import empty_text_caches
from rules import catalog
from tests.support.setups import setups_of


def milliseconds(picture):
    began = time.perf_counter()
    pictures.draw(picture)
    return (time.perf_counter() - began) * 1000


def main():
    print("| Game | Boards | First, ms | Median of the rest | Slowest of the rest |\n|---|---|---|---|---|")
    for name in catalog.names():
        setup = max(setups_of(name), key=lambda setup: setup.players)
        if setup.ruleset.has_picture:
            empty_text_caches()  # And with them the icons and fonts.
            games = positions(setup, "sensible", every=8, most=60)
            first, *rest = [milliseconds(board) for g in games if (board := g.ruleset.picture(g, None))]
            print(f"| {name} | {len(rest) + 1} | {first:.0f} | {median(rest):.0f} | {max(rest):.0f} |")


if __name__ == "__main__":
    main()
