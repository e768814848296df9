"""`turnpost ruleset check`: runs every check on one plug-in, and says what is wrong and where."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bot.cli.checks import (
    declared,
    imports,
    moves,
    planning,
    private_lines,
    saves,
    secrecy,
    shapes,
    table,
    views,
)
from bot.cli.checks.faults import NOW, Fault
from bot.cli.checks.profiles import PluginTrial, can_guess, trials_of
from bot.cli.checks.trials import positions, viewers
from bot.plugins import blame, sources
from bot.plugins.homes import is_within, own_files
from bot.plugins.loaded import PLUGINS, Plugin
from bot.plugins.sources import Unfit
from bot.runtime import plugins
from rules.engine import codec

Test = Callable[[Any], object]


@dataclass(frozen=True)
class Check:
    title: str
    tests: Sequence[Test]
    most_games: int | None = None  # For a slow one.
    deals_again: bool = False
    comes_first: bool = False  # The later checks would only meet its fault again.


def _guesses(trial: PluginTrial) -> None:
    if can_guess(trial.ruleset):
        secrecy.check_guesses_fit(trial)
        secrecy.check_guesses_play_on(replace(trial, first_moves=3))


def _plans(trial: PluginTrial) -> None:
    if trial.ruleset.has_plans:
        planning.check_suggestions(positions(trial, "sensible"))


def _declarations(trial: PluginTrial) -> None:
    shapes.check_names(trial.ruleset, PLUGINS[trial.name].home)
    shapes.check_arguments(trial.ruleset)
    declared.check_ruleset(trial.ruleset)


WHOLE_GAMES = Check(
    "Whole games run to an end", [moves.check_characters, moves.check_whole_games], comes_first=True
)
CHECKS = (
    Check("Its declarations are complete", [_declarations, moves.check_sample_orders], 1, comes_first=True),
    WHOLE_GAMES,
    Check("Each turn is posted", [moves.check_turns_end], 2),
    Check(
        "Every offered move is accepted",
        [moves.check_offered_moves, moves.check_do_lines, moves.check_vocabularies],
    ),
    Check("Its plans and decks, if any, are sound", [_plans, planning.check_shuffles], 2),
    Check("A GM with no seat is answered", [moves.check_seatless_gm], 2),
    Check("Saves load, and a seed repeats", [moves.check_content, saves.check_repeats]),
    Check("A seed repeats after a restart", [saves.check_other_processes], 1),
    Check("Every view can be drawn", [views.check_views]),
    Check("What is told in private stays private", [private_lines.check_private_lines]),
    Check(
        "No hidden value shows",
        [
            *(_guesses, secrecy.check_conceal, secrecy.check_waiting_and_options),
            *(secrecy.check_refusals, secrecy.check_undo, secrecy.check_story),
        ],
        deals_again=True,
    ),
    Check("It plays at the table, and exports", [table.check_at_the_table], 2),
)
IN_THE_SOURCE = {
    "It imports only rules.kit": imports.wrong_imports,
    "Names are passed as arguments": imports.unescaped_names,
}


def run_checks(path: Path, games: int, checks: Sequence[Check] = CHECKS) -> bool:
    """Prints as it goes. True if it found no fault."""
    source = sources.at(path)
    try:
        plugins.add(plugin := plugins.open_plugin(source))
        setups = trials_of(source.target)
    except (Exception, SystemExit) as error:
        why = (
            str(error) if isinstance(error, Unfit) else f"its SETUPS or conformance.py: {blame.cause(error)}"
        )
        print(f"FAIL It does not load: {why}.")
        return False
    print(f"ok   {plugin.ruleset.title} loads as /{plugin.ruleset.name}, within Discord's limits")
    count = 0
    for title, find in IN_THE_SOURCE.items():
        count += _say(
            title, "\n     ".join(f"{fault}\n     at {place}" for fault, place in find(plugin.home))
        )
    shapes.watch_results(plugin.ruleset)
    trials = [replace(setup, seed=seed) for seed in range(1, games + 1) for setup in setups]
    for each in checks:
        count += _say(each.title, fault := _first_fault(plugin, each, trials))
        if fault and each.comes_first:
            print("     The other checks play games too, so mend that first.")
            break
    if not count:
        for doubt in private_lines.doubts_about(trials if any(each.deals_again for each in checks) else ()):
            print(f"look {_sentence(doubt)}\n     at {_place(plugin, doubt)}")
        print(f"note {_note_on_secrets(setups[0])}")
    print(
        f"{count} of the checks failed." if count else f"No fault found, in {len(trials)} games of each kind."
    )
    return not count


def _say(title: str, fault: str) -> bool:
    print(f"FAIL {title}\n     {fault}" if fault else f"ok   {title}", flush=True)
    return bool(fault)


def _first_fault(plugin: Plugin, check: Check, trials: Sequence[PluginTrial]) -> str:
    cut_short = False
    for trial, test in ((trial, test) for trial in trials[: check.most_games] for test in check.tests):
        NOW.reach(None, 0)
        try:
            test(trial)
        except (Exception, SystemExit) as error:
            # Borrowed secrets may make a state that the rules never meet. Other checks find true crashes.
            if isinstance(error, Fault) or not (check.deals_again and trial.borrows_secrets):
                return _told(plugin, trial, error)
            cut_short = True
    if cut_short:
        print(
            "note Secrets were checked only in part, as the rules failed on another deal. Write a `scramble`."
        )
    return ""


def _sentence(error: BaseException) -> str:
    what = str(error) if isinstance(error, Fault) else blame.cause(error)
    return what[:1].upper() + what[1:]


def _told(plugin: Plugin, trial: PluginTrial, error: BaseException) -> str:
    error = error.__cause__ if isinstance(error.__cause__, Fault) else error  # The table passed it on.
    lines = [_sentence(error), f"at {_place(plugin, error)}"]
    if str(NOW):
        setup = [
            f"{trial.players} players",
            "a GM with no seat" * trial.has_gm,
            trial.scenario,
            trial.typed_options,
        ]
        lines.append(f"with {', '.join(filter(None, setup))}; {NOW}")
    return "\n     ".join(lines)


def _place(plugin: Plugin, error: BaseException) -> str:
    """The line that raised it, else the hook or the words that it is about, else the latest move's action."""
    for each in (error, error.__cause__):
        if each and (line := blame.line_in(each, plugin.home)):
            return line
    ruleset, about = plugin.ruleset, error.about if isinstance(error, Fault) else ""
    if callable(about):
        return _line_of(about, plugin.home) or str(plugin.home)
    if about.isidentifier() and (line := _line_of(getattr(ruleset, about, None), plugin.home)):
        return line
    for file in own_files(plugin.home, ".py") if about else ():
        for number, written in enumerate(file.read_text("utf-8", "replace").splitlines(), 1):
            if about in written or about.replace('"', "'") in written:
                return f"{file}:{number}"
    name = move[1].action if (move := NOW.trying or NOW.made) else ""
    effect = next((action.effect for action in ruleset.actions if action.name == name), ruleset.start)
    if not move and NOW.number:
        return str(plugin.home)  # At the table, where no one line is known to be at fault.
    return _line_of(effect, plugin.home) or str(plugin.home)


def _line_of(function: Any, home: Path) -> str:
    code = (
        inspect.unwrap(function).__code__
        if inspect.isfunction(function) or inspect.ismethod(function)
        else None
    )
    return f"{code.co_filename}:{code.co_firstlineno}" if code and is_within(code.co_filename, home) else ""


def _note_on_secrets(trial: PluginTrial) -> str:
    """How far the checks of secrets reached."""
    hides = dealt = False
    for number, g in enumerate(positions(trial, "sensible")):
        for viewer in viewers(g):
            hides |= codec.seen_by(g, viewer).state != g.state
            dealt |= secrecy.scrambled(trial, g, viewer, number).state != g.state
    if not hides:
        return (
            "Secrets could not be checked: `conceal` hides nothing. That is right only for a game with none."
        )
    if not dealt:
        return "Secrets could not be checked: no other deal was found for what `conceal` hides. Write a `scramble`."
    if not getattr(trial.profile, "scramble", None):
        return (
            "The secrets checked were those that `conceal` hides or a move tells in private. "
            "To check any other, write a `scramble`."
        )
    return "The secrets checked were those that `scramble` deals again."
