"""Plays a game in the simulator, and takes what a phone would show: 400 by 800 pixels.

    scripts/dev tests.look.screenshots [RULESET ...] [--to FOLDER] [--seed N] [--scenario S] [--only SHOT ...]

It needs Chromium on the PATH, and `.venv/bin/pip install 'simcord[screenshot]'`. Each game's shots are also
put side by side, as RULESET.png. With --text it prints the channel instead, which needs neither.
"""

import argparse
import asyncio
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

from PIL import Image

from bot.frontends.discord.pages import CONTAINER
from bot.render.messages import length
from bot.runtime.planning_ahead import PlanningAhead
from rules import catalog
from tests.support import limits
from tests.support.guild import labels, simulated, text_of
from tests.support.setups import setups_of

SHOTS = (
    "lobby",
    "opening",
    "turn",
    "moment",
    "round",
    "panel",
    "ahead",
    "board",
    "status",
    "recap",
    "ending",
)
WIDTH = 400
ABOVE_PICTURE = {"moment": 330, "round": 200}
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
MOST_MOVES = 1500
ENDLESS_MOVES = 40


def has_picture(components, stem):
    items = (item for part in limits.walk(components) for item in part.get("items", ()))
    return any(stem in str(item["media"]) for item in items)


def scroll_to_picture(path, height, above):
    """The simulator cannot scroll, so a tall shot is cut where a wide picture begins."""
    shot = Image.open(path).convert("RGB")
    grounds = {colour for _, colour in sorted(shot.getcolors(1 << 24))[-2:]}
    is_wide = "".join(
        "x" if sum(shot.getpixel((x, y)) not in grounds for x in range(0, WIDTH, 4)) > 60 else " "
        for y in range(shot.height)
    )
    top = max(is_wide.find("x" * 60) - above, 0)
    shot.crop((0, top, WIDTH, top + height)).save(path)


async def photograph(guild, path, target, viewer, **view):
    async with guild.env.preview(guild.channel, viewers=[viewer], width=WIDTH, **view) as screen:
        await screen.screenshot(path, viewer=viewer, target=target, mode="viewport", allow_incomplete=True)


class Camera:
    def __init__(self, guild, name, options):
        self.guild, self.name, self.options = guild, name, options
        self.wanted = [] if options.text else [shot for shot in SHOTS if shot in options.only]
        self.taken = {}

    async def take(self, shot, target=None, viewer=None, *, at_picture=False):
        if shot not in self.wanted or shot in self.taken:
            return
        viewer, height = viewer or self.guild.outsider, self.options.height
        path = self.taken[shot] = self.options.to / f"{self.name}-{shot}.png"
        view = (
            {"layout": "message", "height": 3 * height}
            if at_picture
            else {"layout": "channel", "height": height}
        )
        await photograph(self.guild, path, target, viewer, **view)
        if at_picture:
            scroll_to_picture(path, height, ABOVE_PICTURE[shot])

    async def take_private(self, shot, actor, result):
        if self.options.text and shot not in self.taken:
            self.taken[shot] = None
            print(f"----- {shot}\n{text_of(result.response)}\n{labels(result.response)}\n")
        await self.take(shot, result.response, actor)

    def put_side_by_side(self):
        shots = [Image.open(self.taken[shot]) for shot in self.wanted if shot in self.taken]
        width, height, across = WIDTH, self.options.height, min(len(shots), 5)
        sheet = Image.new("RGB", (across * (width + 8), -(-len(shots) // across) * (height + 8)))
        for at, shot in enumerate(shots):
            sheet.paste(shot, (at % across * (width + 8), at // across * (height + 8)))
        sheet.save(self.options.to / f"{self.name}.png")


async def shoot_panels(guild, camera, game):
    seat = next((seat for seat in game.waiting() if game.person_at(seat)), None)
    if not seat or {"panel", "board"} <= set(camera.taken):
        return
    actor = guild.actor_at(game, seat)
    panel = await guild.slash(actor, "turn")
    if "panel" not in camera.taken:
        await camera.take_private("panel", actor, panel)
        await camera.take_private("recap", actor, await guild.slash(actor, "recap"))
        await camera.take("status", guild.channel.pinned_messages()[0])
        if "Plan ahead" in labels((panel := await guild.slash(actor, "turn")).response):
            await camera.take_private("ahead", actor, await guild.click(actor, panel.response, "Plan ahead"))
        panel = await guild.slash(actor, "turn")
    if "Other moves" in labels(panel.response):
        await guild.click(actor, panel.response, "Other moves")
    moves = [a.title for a in game.ruleset.actions if any(p.on_board for p in a.params)]
    if label := next((title for title in moves if title in labels(panel.response)), None):
        await camera.take_private("board", actor, await guild.click(actor, panel.response, label))


async def shoot_posts(camera, posts, move, is_endless):
    for message in posts:
        if has_picture(message.components, "art"):
            await camera.take("moment", message, at_picture=True)
        elif has_picture(message.components, "map") and "End of round" in text_of(message):
            await camera.take("round", message, at_picture=True)
        elif (
            move >= 12
            and sum(part["type"] == CONTAINER for part in limits.walk(message.components)) <= 2
            and (is_endless or "🎲" in text_of(message))
            and message.attachments
            and not has_picture(message.components, "map")
            and "End of round" not in text_of(message)
        ):
            await camera.take("turn", message)


async def play(name, options, folder):
    setup = max(
        (s for s in setups_of(name) if s.has_gm == options.gm),
        key=lambda s: -abs(s.players - 3),
        default=setups_of(name)[0],
    )
    setup = replace(setup, options={}, scenario=options.scenario or setup.scenario)
    async with simulated(folder, NAMES, options.seed) as guild:
        camera = Camera(guild, name, options)
        await guild.open_lobby(setup)
        await camera.take("lobby")
        await guild.start(setup, after_start=lambda: camera.take("opening"))
        mover = None
        for move in range(ENDLESS_MOVES if setup.ruleset.endless else options.moves):
            if (game := await guild.game()).over:
                break
            if move >= 20 and next(iter(game.waiting()), None) not in (mover, None):
                await shoot_panels(guild, camera, game)
            before, mover = len(guild.channel.history()), next(iter(game.waiting()), None)
            await guild.type_move()
            if not (await guild.game()).over:
                await shoot_posts(camera, guild.channel.history()[before:], move, setup.ruleset.endless)
            if camera.wanted and set(camera.wanted) <= set(camera.taken):
                break
        for command, given in getattr(setup.profile, "BIG_MOMENT", ()):
            before = len(guild.channel.history())
            await guild.slash(guild.gm, command, **given)
            await shoot_posts(camera, guild.channel.history()[before:], 0, is_endless=True)
        if not (await guild.game()).over:
            await guild.slash(guild.gm, "game end", confirm=True)
        await camera.take("ending")
        if options.text:
            for message in guild.channel.history():
                print(f"----- {length(text_of(message))}\n{text_of(message)}\n{labels(message) or ''}")
        elif camera.taken:
            camera.put_side_by_side()
            print(name, "lacks:", [shot for shot in camera.wanted if shot not in camera.taken] or "nothing")


def with_system_chromium():
    from playwright.async_api import BrowserType

    launch, path = BrowserType.launch, shutil.which("chromium") or shutil.which("chromium-browser")
    return mock.patch.object(
        BrowserType, "launch", lambda self, **given: launch(self, **given | {"executable_path": path})
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rulesets", nargs="*", default=catalog.names())
    parser.add_argument("--to", type=Path, default=Path("screenshots"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenario", default="")
    parser.add_argument("--height", type=int, default=800)
    parser.add_argument("--gm", action="store_true", help="With a GM who holds no seat")
    parser.add_argument("--moves", type=int, default=MOST_MOVES)
    parser.add_argument("--only", nargs="+", choices=SHOTS, default=SHOTS)
    parser.add_argument("--text", action="store_true")
    options = parser.parse_args()
    if not options.text:
        options.to.mkdir(parents=True, exist_ok=True)
        with_system_chromium().start()
    mock.patch.object(PlanningAhead, "wake").start()  # Only the panels that are shown need plans.
    for name in options.rulesets:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(play(name, options, Path(folder)))


if __name__ == "__main__":
    main()
