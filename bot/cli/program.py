"""The `turnpost` program. Settings are read here and passed down.

Each command imports what it needs, so that the bot does not carry the terminal's libraries, nor they its.
"""

import asyncio
import io
import json
import logging
import os
import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot.cli import ruleset as ruleset_commands
from bot.cli.forum import forum
from bot.cli.service import settings_to_care_for
from bot.runtime import plugins, settings
from bot.store.file.database import StoreError, back_up, read_only, schema_version
from rules import catalog
from rules.engine import Refusal
from rules.engine.names import find

TOKEN_ADVICE = """\
To run on Discord, make an application at https://discord.com/developers/applications
Copy the token from its Bot page into a file named .env here, as DISCORD_TOKEN=...
Then run turnpost serve, which logs the link that invites the bot to your server."""

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(ruleset_commands.app, name="ruleset")
app.command()(forum)


class Format(StrEnum):
    text = "text"
    bbcode = "bbcode"
    json = "json"


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(1)


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    """The game master for play-by-post tabletop games. With no command: serve if there is a token, else play."""
    if context.invoked_subcommand not in ("verify", "backup", "restore", "doctor", "ruleset"):
        plugins.install_all(settings.rulesets_folder())
        for warning in catalog.installed().warnings():
            print(warning, file=sys.stderr)
    if context.invoked_subcommand:
        return
    found = settings.load()
    if found.token:
        serve()
        return
    from bot.frontends.terminal import console

    print(TOKEN_ADVICE, end="\n\n")
    asyncio.run(console.play(found.database, None, "table", None, "text", newcomer=True))


@app.command()
def serve() -> None:
    """Run the Discord bot."""
    from bot.cli import exits

    try:
        found = settings.load()
    except Refusal as refusal:
        exits.stop_for_good(str(refusal))
    if not found.token:
        exits.stop_for_good(f"DISCORD_TOKEN is not set.\n{TOKEN_ADVICE}")
    from bot.cli.doctor import address_problems
    from bot.frontends.discord import server

    if problem := next(address_problems(found), None):
        exits.stop_for_good(problem)
    try:
        asyncio.run(server.serve(found))
    except server.TokenRefused:
        exits.stop_for_good(
            f"Discord refused the token. It may have been reset, or copied in part.\n{TOKEN_ADVICE}"
        )
    except server.Unsupported as error:
        exits.stop_for_good(str(error))
    except server.Unreachable as error:
        fail(str(error))
    except StoreError as error:
        (exits.stop_for_good if exits.can_never_open(found.database) else fail)(str(error))


@app.command()
def play(
    script: Annotated[Path | None, typer.Argument(exists=True, dir_okay=False, help="Lines to run.")] = None,
    db: Annotated[
        Path | None, typer.Option(help="The database. Default: TURNPOST_DB, or turnpost.db.")
    ] = None,
    channel: Annotated[str, typer.Option(help="Each channel has its own game.")] = "table",
    seed: Annotated[int | None, typer.Option(help="Makes the same lines give the same game.")] = None,
    style: Annotated[Format, typer.Option("--format", help="How to print.")] = Format.text,
) -> None:
    """Play at the local table, with lines such as: ann: /help"""
    from bot.frontends.terminal import console

    asyncio.run(
        console.play(db or settings.load().database, script, channel.removeprefix("#"), seed, style.value)
    )


@app.command()
def simulate(
    ruleset: str,
    scenario: Annotated[str, typer.Option(help="For games that have several.")] = "",
    players: Annotated[
        int | None, typer.Option(help="Default: 4, or the nearest that the game seats.")
    ] = None,
    games: Annotated[int, typer.Option(min=1)] = 100,
    seed: Annotated[int, typer.Option(help="Of the first game; each later one adds 1.")] = 1,
    policy: Annotated[
        str,
        typer.Option(
            help="random, sensible or strong; or one for each seat, the last repeating: strong,sensible"
        ),
    ] = "sensible",
    options: Annotated[str, typer.Option(help="As for /game new.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Games at once. Default: 1, or every core for strong.")
    ] = None,
) -> None:
    """Play whole games with no players, and count how they end."""
    from rich.console import Console
    from rich.progress import track

    from bot.cli.simulate import POLICIES, Table, Tally
    from bot.commands.lobby.options import read_options

    rules = catalog.ruleset(find(ruleset, catalog.names(), "ruleset"))
    scenario = scenario and find(scenario, rules.scenarios, f"scenario of {rules.title}")
    chosen = read_options(rules, options)[0]
    players = min(max(4, rules.min_players), rules.max_players) if players is None else players
    if not max(rules.min_players, 1) <= players <= rules.max_players:
        fail(f"{rules.title} seats {max(rules.min_players, 1)} to {rules.max_players} players.")
    policies = [name.strip() for name in policy.split(",")]
    if unknown := [name for name in policies if name not in POLICIES]:
        raise typer.BadParameter(
            f"{unknown[0]!r} is not one of {', '.join(POLICIES)}.", param_hint="--policy"
        )
    if len(policies) > players:
        fail(f"That is {len(policies)} policies for {players} seats. Give fewer, or raise --players.")
    jobs = min(games, jobs or (os.cpu_count() or 1 if "strong" in policies else 1))
    table = Table(rules.name, players, ",".join(policies), scenario, chosen)
    tally, console, played = Tally(), Console(stderr=True), table.play_each(range(seed, seed + games), jobs)
    for each in track(
        played, "Playing", games, console=console, transient=True, disable=not console.is_terminal
    ):
        tally.add(each)
    report = tally.report()
    print(json.dumps(report) if as_json else "\n".join(f"{name}: {value}" for name, value in report.items()))
    if tally.failures:
        logging.getLogger("turnpost").error(
            "The first failure:", exc_info=next(iter(tally.failures.values()))
        )
        fail("\n".join(f"Seed {each} failed: {error!r}" for each, error in tally.failures.items()))


@app.command()
def verify(export: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Check the dice of a game exported as JSON."""
    from bot.cli import verify as verifier
    from bot.render.escape import one_line

    verdict = verifier.verify(export.read_bytes())
    lines = [f"Dice seal {name}: {digest}" for name, digest in verdict.hashes.items()]
    lines += [f"Override: {line}" for line in verdict.overrides]
    lines.append(
        f"{verdict.recomputed} dice recomputed, {verdict.sealed} under a key that is not out yet, "
        f"{verdict.set_by_gm} set by the GM, {len(verdict.overrides)} overrides."
    )
    print("\n".join(map(one_line, lines)))
    if verdict.failures:
        fail("\n".join(("FAILED: this record was altered.", *map(one_line, verdict.failures))))
    print("No altered die was found. Compare the seals above with those posted in the channel.")


@app.command()
def backup(file: Path) -> None:
    """Copy the database safely, even while the bot runs."""
    source = settings_to_care_for().database
    if os.path.lexists(file):
        fail(f"{file} exists already, and was left as it is. Choose a new name.")
    with closing(read_only(source)) as db:
        schema_version(db, source)
        back_up(db, file)
    print(f"Copied {source} to {file}.")


@app.command()
def restore(file: Path) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.store.file.restore import restore as put_back

    target = settings_to_care_for().database
    kept = put_back(file, target)
    print(f"Restored {target} from {file}." + (f" The file that it replaces is now {kept}." if kept else ""))


@app.command()
def doctor() -> None:
    """Check the settings, the rulesets, the database and every game."""
    from bot.cli.doctor import examine

    plugins.install_all((found := settings_to_care_for()).rulesets)
    findings = list(examine(found))
    print("\n".join(f"{'ok  ' if sound else 'FAIL'} {line}" for sound, line in findings))
    sys.exit(0 if all(sound for sound, _ in findings) else 1)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="turnpost")
    except (Refusal, StoreError) as error:
        fail(str(error))
