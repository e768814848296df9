"""The fake Discord's interactions, whose tokens expire."""

import asyncio
import time
from dataclasses import dataclass, field

from bot.frontends.discord.pages import text_in
from tests.load.fake_parts import APPLICATION, GUILD, message, refusal, reply, snowflake, time_of, user

VIEW_CHANNEL = 1 << 10
INVITED_PERMISSIONS = 2252177770925056
FOLLOW_UP_SECONDS = 15 * 60
DEFERRALS = (5, 6)


class Expired(Exception):
    """The bot answered too late, and the player saw "The application did not respond"."""


@dataclass
class Upload:
    """The value of a file option."""

    name: str
    data: bytes


@dataclass
class User:
    """The value of a user option."""

    number: int


@dataclass
class Answer:
    body: dict
    seconds: float

    @property
    def text(self):
        return text_in(self.body)


@dataclass
class Call:
    """An interaction. Sending the same one twice is a redelivery."""

    id: int
    channel: int
    user: int
    name: str
    options: dict = field(default_factory=dict)
    focused: str = ""


class Interactions:
    def __init__(self):
        self.files_url = ""
        self.files = {}
        self.token_seconds = 3
        self.file_limit = 10_000_000
        self.private_threads = set()
        self.waiting = {}
        self._answered = set()

    def payload(self, call, permissions):
        *path, leaf = call.name.split()
        resolved = {}
        options = [
            {"name": name, **self._option(value, resolved)}
            | ({"focused": True} if name == call.focused else {})
            for name, value in call.options.items()
        ]
        data = {"name": leaf, "type": 1, "options": options}
        for depth, name in reversed(list(enumerate(path))):
            data = {"name": name, "type": 2 if depth else 1, "options": [data]}
        data |= {"id": "1"} | ({"resolved": resolved} if resolved else {})
        member = {"user": user(call.user), "roles": [], "flags": 0, "joined_at": None, "permissions": "0"}
        channel = {"id": str(call.channel), "type": 0, "name": "game", "position": 0, "guild_id": GUILD}
        if call.channel in self.private_threads:
            kept = {
                "archived": False,
                "auto_archive_duration": 60,
                "archive_timestamp": "2026-01-01T00:00:00Z",
            }
            channel |= {"type": 12, "parent_id": "1", "owner_id": "1", "thread_metadata": kept}
            channel |= {"message_count": 0, "member_count": 1}
        return {
            "id": str(call.id), "application_id": APPLICATION, "type": 4 if call.focused else 2, "version": 1,
            "token": f"interaction-secret-{call.id}", "attachment_size_limit": self.file_limit, "guild_id": GUILD,
            "channel": channel, "channel_id": channel["id"], "member": member, "data": data,
            "app_permissions": str(permissions),
        }  # fmt: skip

    def _option(self, value, resolved):
        if isinstance(value, User):
            resolved.setdefault("users", {})[str(value.number)] = user(value.number)
            return {"type": 6, "value": str(value.number)}
        if isinstance(value, Upload):
            number = str(snowflake())
            self.files[number], url = value.data, f"{self.files_url}/{number}"
            described = {"id": number, "filename": value.name, "size": len(value.data)}
            resolved.setdefault("attachments", {})[number] = described | {"url": url, "proxy_url": url}
            return {"type": 11, "value": number}
        return {"type": {bool: 5, int: 4, str: 3}[type(value)], "value": value}

    def expect(self, call):
        self._answered.discard(call.id)
        self.waiting[call.id] = asyncio.get_running_loop().create_future()
        return self.waiting[call.id]

    def answer(self, parts, body, arrived):
        number, is_callback = int(parts[2].rpartition("-")[2]), parts[0] == "interactions"
        age, waiter = time.time() - time_of(number), self.waiting.get(number)
        waiter = waiter if waiter and not waiter.done() else None
        if not is_callback and (number not in self._answered or age > FOLLOW_UP_SECONDS):
            return refusal(404, 10015, "Unknown Webhook")
        if is_callback and number in self._answered:
            return refusal(400, 40060, "Interaction has already been acknowledged.")
        if is_callback and age > self.token_seconds:
            if waiter:
                waiter.set_exception(Expired())
            return refusal(404, 10062, "Unknown interaction")
        self._answered.add(number)
        if waiter and not (is_callback and body["type"] in DEFERRALS):
            waiter.set_result((body["data"] if is_callback else body, arrived))
        return reply({"interaction": {"id": str(number), "type": 2}} if is_callback else message(0, 1, body))
