"""What the parts of the fake Discord share."""

import itertools
import json
import time

from aiohttp import web

APPLICATION = "900"
GUILD = "800"
BOT_USER = {"id": APPLICATION, "username": "Turnpost", "discriminator": "0", "avatar": None, "bot": True}
EPOCH = 1_420_070_400
_sequence = itertools.count()


def snowflake(seconds_ago=0):
    return (int((time.time() - seconds_ago - EPOCH) * 1000) << 22) + next(_sequence) % (1 << 22)


def time_of(number):
    return (number >> 22) / 1000 + EPOCH


def reply(body, status=200, **headers):
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def refusal(status, code, message="Refused"):
    return reply({"message": message, "code": code}, status)


def user(number):
    return {"id": str(number), "username": f"player{number}", "discriminator": "0", "avatar": None}


def message(channel, number, body):
    return {
        "id": str(number), "channel_id": str(channel), "type": 0, "content": (body.get("content") or "").strip(),
        "author": body.get("author", BOT_USER), "attachments": [], "embeds": [], "mentions": [],
        "mention_roles": [], "pinned": False, "mention_everyone": False, "tts": False, "edited_timestamp": None,
        "components": body.get("components") or [],
    }  # fmt: skip
