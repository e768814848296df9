"""Games of Mafia whose roles the test knows, since a GM with no seat deals them in joining order."""

import re

from tests.support.room import MONDAY, NAMES

ROLES = "Goon + Roleblocker + Cop + Doctor"


async def begin(room, options="", pace="", roles=ROLES, names=NAMES, bots=0):
    await room.ok(f"gm: /game new ruleset:mafia pace:{pace} options:roles={roles}, deal=listed, {options}")
    await room.ok(*(f"{name}: /game join" for name in names), *["gm: /game add-bot"] * bots)
    return await room.ok("gm: /game start")


def hours_to_deadline(text):
    """From the Monday on which the test began."""
    return (int(re.findall(r"<t:(\d+)", text)[-1]) - MONDAY) / 3600


async def deadline(room):
    return hours_to_deadline((await room.ok("flo: /mafia count")).told("flo"))


async def phase(room):
    return (await room.game()).phase.name
