"""Saves games of the current formats as fixtures: scripts/dev tests.saves.make

It never overwrites one. A fixture stands for what a user stored, and must load in every later release.
"""

import asyncio
import gzip
import json
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from PIL import Image

from bot.store.file.database import migration_scripts
from bot.store.records import move_number
from rules import catalog
from tests.conformance.test_stalls import at_a_question
from tests.saves.forum_game import save_forum_game
from tests.support.room import Room
from tests.support.setups import setups_of

FOLDER = Path(__file__).parent
SHEET_FILE = FOLDER.parent / "rules/games/open_table/sheet_files/version_1.turnpost.json"
SAVES = sorted(path.name.removesuffix(".db.gz") for path in FOLDER.glob("*.db.gz"))


@asynccontextmanager
async def opened(stem, folder):
    """A room on a copy of a fixture, and the facts that were noted when it was saved."""
    facts = json.loads(gzip.decompress((FOLDER / f"{stem}.json.gz").read_bytes()))
    room = Room(folder)
    room.path.write_bytes(gzip.decompress((FOLDER / f"{stem}.db.gz").read_bytes()))
    room.gm = facts["gm"]
    async with room:
        yield room, facts


async def mid_game(room, setup):
    """With its own pack where it takes one, words, a whisper, a portrait, an override and a rewind."""
    await room.ok(f"ann: /game new ruleset:{setup.name}")
    pack = (await room.send("ann: /gm pack")).files
    await room.ok("ann: /game end")
    loading, late = [f"/gm pack file:{path}" for path in pack], setup.ruleset.late_packs
    await room.begin(setup, before_start=[] if late else loading)
    for line in loading if late else []:
        await room.ok(f"{room.gm}: {line}")
    await room.play(8)
    head = move_number((await room.game()).meta.head)
    await room.move(say="Words to *keep*.")
    await room.ok(f"{room.gm}: /gm rewind to:{head} confirm:True")
    if not setup.ruleset.phase_hours:
        await room.ok("bo: /whisper to:ann text:psst")
    [roll] = (await room.ok("ann: /roll 1d20+3 luck")).rolls
    await room.ok(f"{room.gm}: /gm override roll:{roll['id']} faces:20")
    Image.new("RGB", (4, 4), "teal").save(picture := room.folder / "face.png")
    await room.ok(f"ann: /portrait image:{picture}", "bo: /say text:Who goes there? as:A sentry")
    await room.move(say="And on.")


async def in_a_campaign(room, setup):
    """With an import, a map under fog, a hit that Shield may answer, a result to approve and a private scene."""
    Image.new("RGB", (40, 30), "tan").save(floor := room.folder / "floor.png")
    room.gm = "gm"
    await room.ok(
        "gm: /game new ruleset:table options:system=5e, approval=on",
        *("ann: /game join character:Mira", "bo: /game join character:Tor", "cy: /game join character:Wren"),
        "gm: /game start",
        f"cy: /table sheet import file:{SHEET_FILE} replace:True",
        r"ann: /table sheet paste text:Hp 16/16\nAC 12\nSlots 1: 3/3\nShield: reaction, +5 AC, costs Slots 1",
        r"bo: /table sheet paste text:Hp 24/24\nAC 18\nAxe: +5 to hit, 1d8+3 slashing",
        "bo: /table npc companion name:Fang from:wolf",
        "gm: /table scene new name:The cellar who:Wren private:True",
        "cy: /say text:It is dark down here.",
        "gm: /table npc add name:Goblin x2 from:goblin",
        f"gm: /table grid new size:8x6 image:{floor}",
        *("gm: /table grid wall cells:E1-E3", "gm: /table grid hide cells:G1-H6"),
        *("gm: /table grid place who:Players at:B4", "gm: /table grid place who:Goblin at:D4, G2"),
        "gm: /table order start kind:fixed who:Goblin, Mira, Tor",
        "gm: /table condition add name:Poisoned who:Tor until:end of Tor's next turn",
        *("gm: /gm dice faces:10", "gm: /do orders:use Scimitar targets:Mira who:Goblin 1"),
        *("bo: /table move to:Goblin 1", "gm: /gm dice faces:18 18"),
        "bo: /table use action:Axe targets:Goblin 1",
    )


async def at_night(room, setup):
    """With a vote, a flip, a result, team chat, tonight's orders and one player ready."""
    room.gm = "gm"
    await room.ok(
        "gm: /game new ruleset:mafia options:roles=Goon + Roleblocker + 1-shot Cop + Doctor, deal=listed, "
        "setup=closed, night=12h, ends=20:00 Europe/London",
        *(f"{name}: /game join" for name in ("ann", "bo", "cy", "di", "ed", "flo", "gus", "hal")),
        *("gm: /game start", "ann: /mafia vote target:hal say:Too quiet.", "gm: /gm skip"),
        *("cy: /mafia act target:ann", "gm: /gm skip", "gm: /gm skip"),
        *(
            "ann: /mafia team text:The Doctor first.",
            "ann: /mafia kill target:di",
            "bo: /mafia act target:cy",
        ),
        "ed: /mafia ready",
    )


async def save(stem, setup, reach):
    with tempfile.TemporaryDirectory() as scratch:
        async with Room(scratch) as room:
            await reach(room, setup)
            game, record = await room.game(), await room.export()
            facts = {
                "round": game.current.round,
                "waiting": (await room.ok("ann: /status")).waiting,
                "gm": room.gm,
            }
            facts |= {"questions": len(game.current.position.questions), "export": record}
            await room.store.db.execute("VACUUM")
        (FOLDER / f"{stem}.db.gz").write_bytes(gzip.compress(room.path.read_bytes(), mtime=0))
        (FOLDER / f"{stem}.json.gz").write_bytes(gzip.compress(json.dumps(facts).encode(), mtime=0))


OTHERS = {"campaign": (("table",), in_a_campaign), "night": (("mafia",), at_night)}


def stems(name):
    versions = f"{name}-state{catalog.ruleset(name).version}-schema{len(migration_scripts())}"
    at_question = {f"{versions}-question": at_a_question} if setups_of(name)[0].asks_questions else {}
    others = {f"{versions}-{what}": reach for what, (names, reach) in OTHERS.items() if name in names}
    return {f"{versions}-mid-game": mid_game, **at_question, **others}


if __name__ == "__main__":
    for name in catalog.names():
        for stem, reach in stems(name).items():
            if not (FOLDER / f"{stem}.db.gz").exists():
                asyncio.run(save(stem, next(s for s in setups_of(name) if s.players > 1), reach))
                print("Saved", stem)
    asyncio.run(save_forum_game())
