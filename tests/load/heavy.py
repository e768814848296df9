"""Sends the heaviest legal form of each command, while timing replies in another channel.

scripts/dev tests.load.heavy [all]     # With `all`, every command's figures, and not only the worst.
"""

import asyncio
import itertools
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bot.commands import registry
from bot.frontends.terminal.lines import read_command, split_speaker
from rules import catalog
from tests.load import heavy_fight as fight
from tests.load import heavy_inputs as inputs
from tests.load.fake_discord import FakeDiscord
from tests.load.fake_interactions import Upload, User
from tests.load.recording import GM_USER, Recorder

METERED = (sys.executable, "-m", "tests.load.heavy_meter", "serve")
LONG_GAME, BYSTANDERS, BYSTANDER = 1, 2, 500
LIMITS = {"loop": 50, "database": 250}
LAST = ("game leave", "gm remove", "me forget", "game end")
PICTURE = b"\x89PNG\r\n\x1a\n" + os.urandom(7_990_000)


@dataclass
class Figures:
    name: str
    seconds: float
    loop: float
    database: float
    bystander: float


class Driver:
    def __init__(self, discord, database):
        self.discord, self.figures = discord, []
        self._holds = Path(f"{database}.holds").open()  # noqa: SIM115

    async def measure(self, name, channel, user, command, options, focused=""):
        """Until it is answered, and its posts and status block have had a moment."""
        discord, waits = self.discord, [0]
        sent = asyncio.create_task(discord.send(discord.call(channel, user, command, options, focused), 300))
        while not sent.done():
            await asyncio.wait([sent], timeout=0.05)
            call = discord.call(BYSTANDERS, BYSTANDER, "table sheet set", {"change": "Hp +1"})
            waits.append((await discord.send(call)).seconds)
        assert "Reference" not in sent.result().text, f"{name}: {discord.log.read_text()}"
        self.note(name, sent.result().seconds, max(waits))

    def note(self, name, seconds=0, bystander=0):
        held = [line.split() for line in self._holds.readlines()]
        worst = [max((float(s) for k, s in held if k == kind), default=0) * 1000 for kind in LIMITS]
        self.figures.append(Figures(name, seconds, *worst, bystander * 1000))
        if "all" in sys.argv:
            print(
                f"{worst[0]:6.1f} {worst[1]:6.1f} {bystander * 1000:7.1f} {seconds:6.2f}  {name}", flush=True
            )

    async def line(self, name, channel, line, pack=b""):
        speaker, typed = split_speaker(line)
        user = user_of(speaker)
        if line == inputs.PACK_LINE:
            await self.measure(name, channel, user, "gm pack", {"file": Upload("pack.csv", pack)})
        else:
            command, options = read_command(typed)
            assert not options.pop("loose", ""), line
            await self.measure(name, channel, user, command.name, options)

    async def game(self, title, channel, lines, pack=b"", commands=None):
        for line in lines:
            await self.line(f"{title}: {line[:40]}", channel, line, pack)
        for name, line in (commands or {}).items():
            await self.line(f"{title}: {name}", channel, line)

    async def every_command(self, title, channel, ruleset, *, short_too=True):
        """With each text at its longest, and as long as may be on the event loop. Each autocomplete too."""
        typings, seen = ("", "ab ab x" * 11, "ab " * 33) if short_too else ("ab " * 33,), set()
        others = set(catalog.names()) - {ruleset}
        commands = [c for c in registry.commands().values() if c.name.split()[0] not in others]
        for command in sorted(commands, key=lambda c: LAST.index(c.name) if c.name in LAST else -1):
            name = f"{title}: /{command.name}"
            user = GM_USER if command.name.startswith(("gm", "game end")) else 1
            for opt, typed in itertools.product(command.opts, typings):
                if opt.complete and (opt.name, opt.help, typed) not in seen:
                    seen.add((opt.name, opt.help, typed))
                    await self.measure(
                        f"{name}, autocomplete", channel, user, command.name, {opt.name: typed}, opt.name
                    )
            for opts, longest in (([o for o in command.opts if o.required], 80), (command.opts, 6000)):
                if all(opt.kind != "channel" for opt in opts) and (short_too or opts is command.opts):
                    options = {opt.name: fullest(opt, longest // len(opts)) for opt in opts}
                    await self.measure(name, channel, user, command.name, options)


def user_of(speaker):
    return GM_USER if speaker == "gm" else int(speaker[1:])


def fullest(opt, room):
    if opt.choices:
        return opt.choices[0]
    words = ("ab, *a* " * 750)[: min(opt.longest, room)]
    values = {"number": 999, "flag": True, "user": User(77), "file": Upload("map.png", PICTURE)}
    return values.get(opt.kind, words)


async def record_long_game(folder):
    """A roll on a sheet, 3,000 changes after it, and then speech and rolls up to 13,000 entries."""
    async with Recorder(folder / "recording.db") as recorder:
        for user, line in ((GM_USER, "/game new ruleset:table"), (1, "/game join"), (GM_USER, "/game start")):
            await recorder.run(user, line)
        for line in (
            "paste text:Hp: 9000\\nGold: 0",
            "set change:Hp -1d6",
            *["set change:Hp -1", "set change:Gold +1"] * 1500,
        ):
            await recorder.run(1, f"/table sheet {line}")
        for words in ["[[1d20+5]] " * 10] * 875 + ["A *long* ||speech||. " * 190] * 400:
            await recorder.run(1, f"/say text:{words}")
        return await recorder.snapshot(folder / "bot.db")


LONG_GAME_COMMANDS = {
    **{
        f"export as {style}": f"p1: /game export format:{style}"
        for style in ("json", "markdown", "bbcode", "html")
    },
    "recap of 400 long posts": "p1: /recap since:move 1",
    "words on an old move": "p1: /words move:9 text:At last.",
    "override, asking": "gm: /gm override roll:1 faces:1",
    "override, 3,000 moves back": "gm: /gm override roll:1 faces:1 confirm:True",
    "rewind, 3,000 moves back": "gm: /gm rewind to:9 confirm:True",
    "forget": "p1: /me forget confirm:True",
}


async def d20_fight(driver, channel):
    await driver.game("Fight", channel, fight.game())
    for name, (speaker, file) in fight.imports().items():
        await driver.measure(
            f"Fight: import, {name}", channel, user_of(speaker), "table sheet import", {"file": file}
        )
    await driver.game("Fight", channel, fight.monsters())
    grid = {"size": "40x40", "image": fight.largest_picture()}
    await driver.measure("Fight: a grid over the largest picture", channel, GM_USER, "table grid new", grid)
    await driver.game("Fight", channel, [], commands=fight.commands())
    await driver.every_command("Fight", channel, "table", short_too=False)


async def run(folder):
    database = await record_long_game(folder)
    async with FakeDiscord(keep_bodies=False) as discord:
        await discord.start(database, METERED)
        for command, options in (("game new", {"ruleset": "table"}), ("game join", {}), ("game start", {})):
            await discord.slash(BYSTANDERS, BYSTANDER, command, **options)
        await discord.slash(BYSTANDERS, BYSTANDER, "table sheet paste", text="Hp: 1")
        await discord.quiet(1)
        driver = Driver(discord, database)
        driver.note("Starting")
        driver.figures.clear()
        await driver.game("Long game", LONG_GAME, [], commands=LONG_GAME_COMMANDS)
        crowded = inputs.crowded_table_commands() | inputs.dice_commands()
        await driver.game("Crowded table", 10, inputs.crowded_table_game(), commands=crowded)
        await driver.every_command("Crowded table", 10, "table")
        full = inputs.full_table_commands()
        await driver.game("Full table", 11, inputs.full_table_game(), inputs.table_pack(), full)
        await driver.every_command("Full table", 11, "table", short_too=False)
        await d20_fight(driver, 13)
        await driver.game("Odd packs", 12, ["gm: /game new ruleset:table"])
        for name, pack in inputs.wide_packs().items():
            await driver.line(f"Odd packs: {name}", 12, inputs.PACK_LINE, pack)
        packs = {"dungeon": inputs.dungeon_pack(), "anima": inputs.anima_pack()}
        for channel, ruleset in enumerate(("dungeon", "anima", "buffy", "scoobies"), 20):
            lines = inputs.packed_game(ruleset, catalog.ruleset(ruleset).max_players)
            wanted = (line for line in lines if ruleset in packs or line != inputs.PACK_LINE)
            await driver.game(ruleset, channel, wanted, packs.get(ruleset))
            await driver.every_command(ruleset, channel, ruleset, short_too=ruleset not in packs)
        await discord.quiet(4)
        driver.note("The last posts")
        assert "ERROR" not in discord.log.read_text(), discord.log.read_text()
    return driver.figures


def main():
    # The quotas would refuse much of this, which is not what is measured here.
    for quota in ("HEAVY_COMMANDS_PER_PERSON", "UPLOAD_MB_PER_PERSON"):
        os.environ[f"TURNPOST_{quota}"] = "0"
    with tempfile.TemporaryDirectory() as scratch:
        figures = asyncio.run(run(Path(scratch)))
    print(f"| Worst of {len(figures):,} commands | Limit, ms | ms | In |\n|---|---|---|---|")
    titles = {
        "loop": "A callback's CPU",
        "database": "A trip to the database",
        "bystander": "A move elsewhere",
    }
    for column, title in titles.items():
        worst = max(figures, key=lambda each: getattr(each, column))
        print(f"| {title} | {LIMITS.get(column, '')} | {getattr(worst, column):.0f} | {worst.name} |")
    sys.exit(any(getattr(each, kind) > limit for each in figures for kind, limit in LIMITS.items()))


if __name__ == "__main__":
    main()
