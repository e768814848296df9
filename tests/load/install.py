"""Installs from a wheel and from a git URL, each in a new environment, and runs both front ends and a plug-in there.

scripts/dev tests.load.install    (needs the package index, and checks the last commit)
"""

import asyncio
import json
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from rules import catalog
from tests.load.fake_discord import ROOT, FakeDiscord


def seats(name):
    return range(1, max(2, catalog.ruleset(name).min_players) + 1)


def check_play(program, folder):
    for name in catalog.names():
        joins = [f"player{number}: /game join" for number in seats(name)]
        last = ["/game start", "/status", "/roll 4d6kh3", "/map"]
        script = "\n".join(
            [f"player1: /game new ruleset:{name}", *joins, *(f"player1: {line}" for line in last)]
        )
        command = [program, "play", "--format", "json", "--channel", name]
        run = subprocess.run(command, input=script, text=True, capture_output=True, cwd=folder, check=True)
        *answers, picture = map(json.loads, run.stdout.splitlines())
        assert [answer["ok"] for answer in answers] == [True] * (len(joins) + 4), run.stdout + run.stderr
        assert picture["files"] or "no map" in str(picture["private"]), picture


async def check_serve(program, folder):
    async with FakeDiscord() as discord:
        await discord.start(folder / "bot.db", (program, "serve"), cwd=folder)
        for channel, name in enumerate(catalog.names(), 10):
            await discord.slash(channel, 1, "game new", ruleset=name)
            for user in seats(name):
                await discord.slash(channel, user, "game join")
            await discord.slash(channel, 1, "game start")
            await discord.until(lambda channel=channel: discord.pins & set(discord.messages[channel]))
        assert await discord.stop() == 0
        assert "ERROR" not in discord.log.read_text()


def check_plugin(program, folder):
    """A new game is checked as a folder, then played from its own wheel, by other processes too."""

    def turnpost(*args, **given):
        run = subprocess.run([program, *args], text=True, capture_output=True, cwd=folder, **given)
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout

    pip = program.with_name("pip")
    turnpost("ruleset", "new", "big-heist")
    assert "No fault found" in turnpost("ruleset", "check", "big-heist")
    subprocess.run([pip, "wheel", "-q", "-w", "wheels", "./big-heist"], cwd=folder, check=True)
    shutil.rmtree(folder / "big-heist")
    subprocess.run([pip, "install", "-q", *(folder / "wheels").glob("*.whl")], check=True)
    assert "Big Heist, from the package turnpost-big-heist" in turnpost("ruleset", "list")
    assert json.loads(turnpost("simulate", "big-heist", "--jobs", "2", "--json"))["finished"] == 100
    lines = "ann: /game new big-heist\n/game join\n/game add-bot\n/game start\n/do peek Fox"
    played = turnpost("play", "--channel", "heist", input=lines)
    assert "Prize: ?" in played
    assert "Played by a stand-in" in played
    assert "The ruleset big-heist is from" in turnpost("doctor")


def main(scratch):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", scratch, ROOT], check=True)
    for kind, source in {"wheel": str(next(scratch.glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}.items():
        folder = scratch / kind
        venv.create(folder / "env", with_pip=True)
        subprocess.run([folder / "env/bin/pip", "install", "-q", source], check=True)
        for decoy in ("templates", "migrations", "rules"):
            (folder / decoy).mkdir()
        check_play(folder / "env/bin/turnpost", folder)
        if kind == "wheel":
            check_plugin(folder / "env/bin/turnpost", folder)
        asyncio.run(check_serve(folder / "env/bin/turnpost", folder))
        print(f"From {kind}: play and serve work.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        main(Path(directory))
