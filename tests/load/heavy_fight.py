"""The heaviest d20 fight: 74 sheets on the largest map, and the largest files that it takes."""

import io
import json
import random

from PIL import Image

from tests.load.fake_interactions import Upload
from tests.load.heavy_inputs import PLAYERS

HEROES = [f"Hero {chr(ord('A') + number)}" for number in range(PLAYERS)]
GROUPS = {"Troll": 20, "Marilith": 20, "Lich": 10}
_SHEET = (
    "Hp: 9000/9000\\nAC: 15\\nInit: +2\\nSpeed: 300 ft\\nCon: +2\\nDex: +2\\nLevel: 20\\nHit Dice: 20/20 d10\\n"
    "Blast: DC 15 Dex save, 20d6 fire plus 20d6 bludgeoning, half, or Prone for 2 rounds, 200 ft burst\\n"
    "Flurry: +9 to hit, 2d6+5 slashing plus 2d6 fire, x20\\nShield: reaction, +5 AC"
)


def game():
    yield "gm: /game new ruleset:table options:system=5e"
    yield from (f"p{number}: /game join character:{name}" for number, name in enumerate(HEROES, 1))
    yield "gm: /game start"
    yield f"gm: /table sheet paste text:{_SHEET} who:everyone"


def _sheet_file(sheets):
    fields = [
        {"name": f"Strike {at}", "items": ["+5 to hit", f"1d8+{at} slashing", "or Prone"]} for at in range(90)
    ]
    filed = [{"name": f"Guest {at}", "fields": fields, "npc": sheets > 1} for at in range(sheets)]
    return {"format": "turnpost-sheet", "version": 1, "system": "5e", "sheets": filed}


def imports():
    """By name: who sends it, and the file. One that is refused must be quick too."""
    files = {
        "the longest sheet": ("p24", _sheet_file(1)),
        "most sheets": ("gm", _sheet_file(20)),
        "most parts": ("p24", {"notes": [{"a": "b" * 12}] * 199_000}),
        "most numbers": ("p24", {"notes": [1] * 1_600_000}),
    }
    return {name: (who, Upload("sheet.json", json.dumps(raw).encode())) for name, (who, raw) in files.items()}


def monsters():
    yield "gm: /table npc remove who:" + ", ".join(f"Guest {at}" for at in range(20))
    yield from (
        f"gm: /table npc add name:{name} x{count} from:{name} sheet:Hp 9000" for name, count in GROUPS.items()
    )


def largest_picture():
    noise = Image.frombytes("RGB", (600, 600), random.Random(1).randbytes(600 * 600 * 3))
    noise.resize((6000, 6000)).save(out := io.BytesIO(), "JPEG")
    return Upload("map.jpg", out.getvalue())


def commands():
    """By name, for a map of 40x40 that is already laid."""
    heroes, foes = ", ".join(HEROES), ", ".join(GROUPS)
    # Each wall leaves a gap at the other end from the last, so that a route winds through the whole map.
    maze = ", ".join(
        f"{'AB'[row // 2 % 2]}{row}-{('AM', 'AN')[row // 2 % 2]}{row}" for row in range(6, 38, 2)
    )
    return {
        "a maze": f"gm: /table grid wall cells:{maze}",
        "difficult ground": "gm: /table grid area cells:A1-AN40 label:Mud difficult:True",
        "place the heroes": f"gm: /table grid place who:{heroes} at:A39-AN40",
        "place the monsters": f"gm: /table grid place who:{foes} at:A1-AN5",
        "initiative": "gm: /table order start kind:initiative",
        "fog": "gm: /table grid hide cells:A10-AN20",
        "a player's map": "p1: /map",
        "no fog": "gm: /table grid reveal cells:all",
        "a move through the maze": "p1: /table move to:AN5",
        "20 monsters' move": "gm: /table move to:Hero B who:Troll",
        "20 monsters' multiattack": f"gm: /table use action:Multiattack targets:{heroes} who:Troll",
        "20 monsters' seven attacks": f"gm: /table use action:Multiattack targets:{heroes} who:Marilith",
        "50 monsters' attacks": f"gm: /table use action:Attack targets:{heroes} who:{foes}",
        "a reaction": "p1: /table use action:Shield",
        "most attacks": "p1: /table use action:Flurry targets:Troll",
        "an area on 50 targets": f"p1: /table use action:Blast targets:{foes}",
        "an area aimed at a cell": "p2: /table use action:Blast targets:T3",
        "50 saves": f"gm: /table save ability:Dex dc:15 who:{foes} damage:8d6 fire, half",
        "override of the initiative": "gm: /gm override roll:1 faces:20 confirm:True",
        "panel": "gm: /turn",
        "player's panel": "p1: /turn",
        "status": "p1: /status",
        "map": "gm: /map",
        "a scene": f"gm: /table scene new name:Apart who:{', '.join(HEROES[1:])}",
        "its end": "gm: /table scene end name:Apart",
        "a short rest": "gm: /table rest kind:short who:everyone",
    }
