"""Prints the manual's table of win rates: `scripts/dev tests.rules.games.buffy.rates [SENSIBLE RANDOM [SLUG ...]]`."""

import sys
import traceback
from collections import Counter
from statistics import median

from bot.cli.simulate import Simulation, Tally
from rules.games.buffy import RULESET


def tally(slug, policy, games):
    result = Tally()
    for seed in range(1, games + 1):
        result.play(Simulation(RULESET, 2 + seed % 4, seed, slug), policy, seed)
    for seed, error in result.failures.items():
        print(f"{slug}, {policy}, seed {seed}:", *traceback.format_exception(error)[-4:], file=sys.stderr)
    return result


def main(sensible=100, random=30, *slugs):
    print(
        "| Scenario | Good | Evil | Draw | Median rounds | Random: Good, Evil, draw |\n|---|---|---|---|---|---|"
    )
    totals, failures = {"sensible": Counter(), "random": Counter()}, 0
    for slug in slugs or [option.value for option in RULESET.scenarios]:
        wise, wild = tally(slug, "sensible", int(sensible)), tally(slug, "random", int(random))
        totals["sensible"] += wise.outcomes
        totals["random"] += wild.outcomes
        failures += len(wise.failures) + len(wild.failures)
        good, evil, draw = (wise.outcomes[outcome] for outcome in ("good", "evil", "draw"))
        chance = ", ".join(str(wild.outcomes[outcome]) for outcome in ("good", "evil", "draw"))
        print(
            f"| `{slug}` | {good} | {evil} | {draw} | {median(wise.rounds or [0]):g} | {chance} |", flush=True
        )
    for policy, outcomes in totals.items():
        print(f"{policy}: {outcomes.total()} games ended, {outcomes['draw']} at the round limit")
    print(f"crashes and dead ends: {failures}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
