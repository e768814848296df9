"""Enough of Discord, on the loopback interface, to run an unmodified bot process against."""

import asyncio
import itertools
import json
import os
import re
import signal
import sys
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import WSMsgType, web

ROOT = Path(__file__).resolve().parents[2]
TOKEN = "loopback.only.token-0123456789"
APPLICATION = "900"
GUILD = "800"
DM_BASE = 7_000_000
BOT_USER = {"id": APPLICATION, "username": "Turnpost", "discriminator": "0", "avatar": None, "bot": True}
SERVE = (sys.executable, "-m", "bot", "serve")


@dataclass
class Fault:
    method: str
    path: str
    status: int
    code: int = 0
    times: int = 1
    after_effect: bool = False  # The request takes effect, and only its reply is lost.


@dataclass
class Answer:
    body: dict
    seconds: float

    @property
    def text(self):
        return self.body.get("content") or ""


@dataclass
class Call:
    """An interaction. Sending the same one twice is a redelivery."""

    id: int
    channel: int
    user: int
    name: str
    options: dict = field(default_factory=dict)
    focused: str = ""


def reply(body, status=200, **headers):
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def user(number):
    return {"id": str(number), "username": f"player{number}", "discriminator": "0", "avatar": None}


class FakeDiscord:
    def __init__(self, keep_bodies=True):
        self.requests = []
        self.messages = defaultdict(dict)
        self.pins = set()
        self.faults = []
        self.archived = set()
        self.socket = None
        self.ready = asyncio.Event()
        self.process = None
        self.last_request = 0.0
        self._keep_bodies = keep_bodies
        self._ids = itertools.count(int((time.time() * 1000) - 1420070400000) << 22)
        self._sequence = itertools.count(1)
        self._nonces, self._waiting = {}, {}

    async def __aenter__(self):
        app = web.Application(client_max_size=30_000_000)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        await self.stop(signal.SIGKILL)
        await self._runner.cleanup()

    def environment(self, database, token=TOKEN):
        return os.environ | {
            "DISCORD_TOKEN": token,
            "TURNPOST_DB": str(database),
            "DISCORD_API_URL": f"http://{self.address}/api/v10",
            "DISCORD_GATEWAY_URL": f"ws://{self.address}/gateway",
        }

    async def spawn(self, database, command=SERVE, token=TOKEN, cwd=ROOT):
        self.log = Path(f"{database}.log")
        with self.log.open("ab") as log:
            env = self.environment(database, token)
            return await asyncio.create_subprocess_exec(*command, env=env, cwd=cwd, stdout=log, stderr=log)

    async def start(self, database, command=SERVE, cwd=ROOT):
        self.ready.clear()
        self.process = await self.spawn(database, command, cwd=cwd)
        waits = [asyncio.create_task(self.ready.wait()), asyncio.create_task(self.process.wait())]
        await asyncio.wait(waits, timeout=60, return_when=asyncio.FIRST_COMPLETED)
        for task in waits:
            task.cancel()
        assert self.ready.is_set(), self.log.read_text()

    async def stop(self, how=signal.SIGTERM):
        if self.process and self.process.returncode is None:
            self.process.send_signal(how)
            return await asyncio.wait_for(self.process.wait(), 30)
        return None

    def call(self, channel, user, name, options=None, focused=""):
        return Call(next(self._ids), channel, user, name, options or {}, focused)

    async def send(self, call, patience=20):
        """The reply that holds the result. A "thinking" placeholder does not count."""
        *path, leaf = call.name.split()
        kinds = {bool: 5, int: 4, str: 3}
        options = [
            {"name": name, "type": kinds[type(value)], "value": value}
            | ({"focused": True} if name == call.focused else {})
            for name, value in call.options.items()
        ]
        data = {"name": leaf, "type": 1, "options": options}
        for depth, name in reversed(list(enumerate(path))):
            data = {"name": name, "type": 2 if depth else 1, "options": [data]}
        member = {"user": user(call.user), "roles": [], "flags": 0, "joined_at": None, "permissions": "0"}
        channel = {"id": str(call.channel), "type": 0, "name": "game", "position": 0, "guild_id": GUILD}
        payload = {
            "id": str(call.id), "application_id": APPLICATION, "type": 4 if call.focused else 2, "version": 1,
            "token": f"interaction-secret-{call.id}", "attachment_size_limit": 10_000_000, "guild_id": GUILD,
            "channel": channel, "channel_id": channel["id"], "member": member, "data": data | {"id": "1"},
        }  # fmt: skip
        answered = self._waiting[str(call.id)] = asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        try:
            await self._dispatch("INTERACTION_CREATE", payload)
            body, ended = await asyncio.wait_for(answered, patience)
        finally:
            self._waiting.pop(str(call.id), None)
        return Answer(body, ended - began)

    async def slash(self, channel, user, name, /, **options):
        return await self.send(self.call(channel, user, name, options))

    def posts(self, channel):
        return [message["content"] for message in self.messages[channel].values()]

    async def until(self, condition, seconds=30):
        for _ in range(int(seconds * 50)):
            if condition():
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"It never happened. The bot's log:\n{self.log.read_text()}")

    async def quiet(self, seconds):
        self.last_request = time.monotonic()
        await self.until(lambda: time.monotonic() - self.last_request > seconds, 600)

    async def _dispatch(self, event, data):
        await self.socket.send_str(json.dumps({"op": 0, "t": event, "s": next(self._sequence), "d": data}))

    async def _gateway(self, request):
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        with suppress(ConnectionError):
            async for frame in socket:
                operation = json.loads(frame.data)["op"] if frame.type is WSMsgType.TEXT else None
                if operation == 1:
                    await socket.send_json({"op": 11})
                elif operation == 6:
                    await self._dispatch("RESUMED", {})
                    self.ready.set()
                elif operation == 2:
                    self.identify = json.loads(frame.data)["d"]
                    await self._greet()
        return socket

    async def _greet(self):
        session = {"session_id": "1", "resume_gateway_url": f"ws://{self.address}/gateway", "shard": [0, 1]}
        guilds = [{"id": GUILD, "unavailable": True}]
        await self._dispatch(
            "READY",
            {"user": BOT_USER, "guilds": guilds, "application": {"id": APPLICATION, "flags": 0}} | session,
        )
        await self._dispatch(
            "GUILD_CREATE", {"id": GUILD, "name": "Loopback", "unavailable": False, "member_count": 1}
        )
        self.ready.set()

    async def _api(self, request):
        method, path = request.method, "/" + request.match_info["path"]
        try:
            raw = await request.read()
        except ConnectionError:
            return reply({}, 400)
        arrived = time.perf_counter()
        if request.content_type.startswith("multipart"):
            raw = re.search(rb'name="payload_json".*?\r\n\r\n(.*?)\r\n--', raw, re.DOTALL)[1]
        body = json.loads(raw) if raw else None
        self.requests.append((method, path, body if self._keep_bodies else None))
        self.last_request = time.monotonic()
        if (
            not path.startswith(("/interactions", "/webhooks"))
            and request.headers.get("Authorization") != f"Bot {TOKEN}"
        ):
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        fault = next(
            (f for f in self.faults if f.times and f.method == method and re.fullmatch(f.path, path)), None
        )
        if not fault:
            return self._answer(method, path, body, arrived)
        fault.times -= 1
        if fault.after_effect:
            self._answer(method, path, body, arrived)
            request.transport.abort()
        return reply(
            {"message": "injected", "code": fault.code, "retry_after": 0.1, "global": False},
            fault.status,
            Via="1.1 fake",
        )

    def _answer(self, method, path, body, arrived):
        parts = path.strip("/").split("/")
        if parts[0] in ("interactions", "webhooks"):
            number, is_callback = parts[2].rpartition("-")[2], parts[0] == "interactions"
            waiter = self._waiting.get(number)
            if waiter and not waiter.done() and not (is_callback and body["type"] == 5):
                waiter.set_result((body["data"] if is_callback else body, arrived))
            return reply(
                {"interaction": {"id": number, "type": 2}} if is_callback else self._message(0, 1, body)
            )
        if parts[0] == "channels":
            return self._channel(method, int(parts[1]), parts[2:], body)
        if path == "/users/@me/channels":
            return reply(
                {
                    "id": str(DM_BASE + int(body["recipient_id"])),
                    "type": 1,
                    "recipients": [user(body["recipient_id"])],
                }
            )
        if path.endswith("/commands"):
            return reply([command | {"id": "1", "application_id": APPLICATION} for command in body])
        limit = {"total": 1000, "remaining": 1000, "reset_after": 1, "max_concurrency": 1}
        application = {
            "id": APPLICATION,
            "name": "Turnpost",
            "description": "",
            "icon": None,
            "owner": user(1),
        }
        known = {
            "/users/@me": BOT_USER,
            "/oauth2/applications/@me": application
            | {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""},
            "/gateway/bot": {
                "url": f"ws://{self.address}/gateway",
                "shards": 1,
                "session_start_limit": limit,
            },
        }
        return reply(known[path])

    def _channel(self, method, channel, rest, body):
        messages = self.messages[channel]
        if not rest:
            self.archived.discard(channel)
            return reply({"id": str(channel)})
        if method == "POST":
            self.archived.discard(channel)
            key = (channel, body["nonce"]) if body.get("enforce_nonce") else object()
            number = self._nonces.setdefault(key, next(self._ids))
            messages.setdefault(number, body if self._keep_bodies else {})
            return reply(self._message(channel, number, body))
        number = int(rest[-1])
        if channel in self.archived:
            return reply({"message": "Thread is archived", "code": 50083}, 400)
        if number not in messages:
            return reply({"message": "Unknown Message", "code": 10008}, 404)
        if "pins" in rest:
            (self.pins.add if method == "PUT" else self.pins.discard)(number)
        elif method == "DELETE":
            del messages[number]
        else:
            messages[number] |= body if self._keep_bodies else {}
            return reply(self._message(channel, number, body))
        return web.Response(status=204)

    @staticmethod
    def _message(channel, number, body):
        return {
            "id": str(number), "channel_id": str(channel), "type": 0, "content": body.get("content") or "",
            "author": BOT_USER, "attachments": [], "embeds": [], "mentions": [], "mention_roles": [],
            "pinned": False, "mention_everyone": False, "tts": False, "edited_timestamp": None,
            "components": body.get("components") or [],
        }  # fmt: skip
