"""Remakes the pictures of the README and of docs/battle-maps.md: scripts/dev tests.look.showcase

It needs what tests.look.screenshots does. The heroes and the maps come from the manual's examples.
"""

import asyncio
import tempfile
from pathlib import Path
from unittest import mock

from PIL import Image, ImageChops

from bot.frontends.typed import read_command
from bot.runtime.planning_ahead import PlanningAhead
from tests.look.screenshots import WIDTH, has_picture, photograph, with_system_chromium
from tests.support.guild import simulated
from tests.support.setups import Setup

DOCS = Path(__file__).resolve().parents[2] / "docs"
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
TALLER_THAN_ANY_POST = 1600
GAP = 8
FIGHT = (
    "gm: /table grid wall cells:G1-G3, G5-G8",
    "gm: /table grid area cells:A7-C8 label:Water difficult:True",
    "gm: /table order start kind:fixed",
    "ann: /do orders:move G4; use Burning Hands east say:Mind your eyebrows.",
)


def first_example(page, up_to):
    lines = (DOCS / page).read_text("utf-8").split("```turnpost\n")[1].splitlines()
    last = next(at for at, line in enumerate(lines) if up_to in line)
    return [line for line in lines[: last + 1] if not line.startswith("#")]


async def type_lines(guild, lines):
    people = dict(zip(map(str.lower, NAMES), guild.players, strict=True)) | {"gm": guild.outsider}
    for line in lines:
        who, typed = line.split(": ", 1)
        command, args = read_command(typed, open_file=None)
        if loose := args.pop("loose", ""):
            args[command.opts[0].name] = loose
        await guild.slash(people[who], command.name, **args)


def latest_with(guild, picture):
    return next(post for post in reversed(guild.channel.history()) if has_picture(post.components, picture))


async def fight(guild):
    await type_lines(guild, first_example("d20-fights.md", up_to="place who:Players"))
    await type_lines(guild, ["gm: /table grid place who:Goblin, Wolf at:I4, J5, K2, L6, J7", *FIGHT])
    return latest_with(guild, "map"), guild.outsider


async def dawn(guild):
    await guild.begin(Setup("mafia", len(NAMES)))
    await type_lines(guild, ["ann: /mafia vote target:Flo", "ann: /gm skip"])
    game = await guild.game()
    g = game.current
    living = {g.state.players[seat].role: seat for seat in g.state.living}
    killer = guild.actor_at(game, living["goon"])
    await guild.slash(killer, "mafia kill", target=g.seat(living["townie"]).character)
    await guild.slash(guild.gm, "gm skip")
    return latest_with(guild, "art"), guild.outsider


async def suggested_turn(guild):
    await guild.begin(Setup("dungeon", 3))
    for _ in range(20):
        await guild.type_move()
    mover = next(iter((await guild.game()).waiting()))
    while mover in (game := await guild.game()).waiting():
        await guild.type_move()
    actor = guild.actor_at(game, next(iter(game.waiting())))
    return (await guild.slash(actor, "turn")).response, actor


async def map_under_fog(guild, viewer):
    await type_lines(guild, first_example("battle-maps.md", up_to="place who:Players"))
    return (await guild.slash(viewer, "map")).response, viewer


async def players_map(guild):
    return await map_under_fog(guild, guild.players[0])


async def gms_map(guild):
    return await map_under_fog(guild, guild.outsider)


async def shoot(scene):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "shot.png"
        async with simulated(Path(folder), NAMES) as guild:
            message, viewer = await scene(guild)
            await photograph(guild, path, message, viewer, layout="message", height=TALLER_THAN_ANY_POST)
        return Image.open(path).convert("RGB")


def scroll_to_end(shot, height):
    ground = Image.new("RGB", shot.size, shot.getpixel((0, shot.height - 1)))
    top = max(ImageChops.difference(shot, ground).getbbox()[3] + GAP - height, 0)
    return shot.crop((0, top, WIDTH, top + height))


def make(name, height, *scenes):
    sheet = Image.new("RGB", (len(scenes) * (WIDTH + GAP) - GAP, height), "#1e1f22")
    for at, scene in enumerate(scenes):
        sheet.paste(scroll_to_end(asyncio.run(shoot(scene)), height), (at * (WIDTH + GAP), 0))
    sheet.quantize(method=Image.Quantize.FASTOCTREE).save(DOCS / "images" / name, optimize=True)


def main():
    with with_system_chromium(), mock.patch.object(PlanningAhead, "wake"):
        make("turnpost.png", 750, fight, dawn, suggested_turn)
        make("battle-maps.png", 420, players_map, gms_map)


if __name__ == "__main__":
    main()
