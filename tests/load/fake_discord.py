"""Enough of Discord, on the loopback interface, to run an unmodified bot process against."""

import asyncio
import json
import os
import re
import signal
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from bot.frontends.discord.pages import text_in
from tests.load.fake_channels import Channels
from tests.load.fake_gateway import Gateway
from tests.load.fake_interactions import INVITED_PERMISSIONS, VIEW_CHANNEL, Answer, Call, Interactions
from tests.load.fake_limits import RateLimits, too_many
from tests.load.fake_parts import APPLICATION, BOT_USER, refusal, reply, snowflake, user

ROOT = Path(__file__).resolve().parents[2]
TOKEN = "loopback.only.token-0123456789"
DM_BASE = 7_000_000
SERVE = (sys.executable, "-m", "bot", "serve")
SPEECH = re.compile(r"### .*\n-# [^·\n]* · move \d+\n> ")
NO_LIMIT = 1_000_000


@dataclass
class Fault:
    method: str  # A pattern, as is `path`.
    path: str
    status: int  # 0 drops the connection.
    code: int = 0
    times: int = 1
    after_effect: bool = False  # The request takes effect, and only its reply is lost.
    retry_after: float = 0.1
    message: str = "injected"

    def matches(self, method, path):
        return self.times and re.fullmatch(self.method, method) and re.fullmatch(self.path, path)


class FakeDiscord:
    def __init__(self, keep_bodies=True, *, rate_limits=False):
        """Without `rate_limits`, the bot is also told that it need not pace itself."""
        self.requests = []
        self.faults = []
        self.commands = []
        self.permissions = {}  # The bot's, by channel, where they are not those that it asks for.
        self.limits = RateLimits() if rate_limits else None
        self.gateway, self.channels, self.interactions = Gateway(), Channels(keep_bodies), Interactions()
        self.messages, self.pins, self.ready = self.channels.messages, self.channels.pins, self.gateway.ready
        self.process = self.log = None
        self.last_request = 0.0
        self._keep_bodies = keep_bodies

    async def __aenter__(self):
        app = web.Application(client_max_size=30_000_000)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/gateway/", self.gateway.serve)
        app.router.add_get("/files/{number}", self._file)
        app.router.add_route("*", "/api/v10/{path:.*}", self._api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway.url = f"http://{self.address}/api/v10", f"ws://{self.address}/gateway"
        self.interactions.files_url = f"http://{self.address}/files"
        return self

    async def __aexit__(self, *error):
        await self.stop(signal.SIGKILL)
        await self._runner.cleanup()

    def environment(self, database, token=TOKEN):
        return os.environ | {
            "DISCORD_TOKEN": token,
            "TURNPOST_DB": str(database),
            "DISCORD_API_URL": self.api_url,
            "DISCORD_GATEWAY_URL": self.gateway.url,
            "TURNPOST_REQUESTS_PER_SECOND": "" if self.limits else str(NO_LIMIT),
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

    def call(self, channel, user, name, options=None, focused="", seconds_ago=0):
        """An option's value may also be an `Upload` or a `User`."""
        return Call(snowflake(seconds_ago), channel, user, name, options or {}, focused)

    async def send(self, call, patience=20):
        """The reply that holds the result. A "thinking" placeholder does not count."""
        permissions = self.permissions.get(call.channel, INVITED_PERMISSIONS)
        permissions &= ~VIEW_CHANNEL if call.channel in self.channels.hidden else ~0
        payload, answered = self.interactions.payload(call, permissions), self.interactions.expect(call)
        began = time.perf_counter()
        try:
            await self.gateway.dispatch("INTERACTION_CREATE", payload)
            body, ended = await asyncio.wait_for(answered, patience)
        finally:
            self.interactions.waiting.pop(call.id, None)
        return Answer(body, ended - began)

    async def slash(self, channel, user, name, /, **options):
        return await self.send(self.call(channel, user, name, options))

    def posts(self, channel):
        return [text_in(message) for message in self.messages[channel].values()]

    def said(self, channel=10):
        """The words of each speech."""
        return [post.rpartition("> ")[2] for post in self.posts(channel) if SPEECH.match(post)]

    async def until(self, condition, seconds=30):
        for _ in range(int(seconds * 200)):
            if condition():
                return
            await asyncio.sleep(0.005)
        raise AssertionError(f"It never happened. The bot's log:\n{self.log and self.log.read_text()}")

    async def quiet(self, seconds):
        self.last_request = time.monotonic()
        await self.until(lambda: time.monotonic() - self.last_request > seconds, 600)

    async def _file(self, request):
        return web.Response(body=self.interactions.files[request.match_info["number"]])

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
        headers, response = {}, None
        if not path.startswith(("/interactions", "/webhooks")):
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return refusal(401, 0, "401: Unauthorized")
            headers, response = self.limits.take(method, path) if self.limits else ({}, None)
        if response is None:
            response = self._answer_or_fail(request, path, body, arrived)
        response.headers.update(headers)
        return response

    def _answer_or_fail(self, request, path, body, arrived):
        fault = next((fault for fault in self.faults if fault.matches(request.method, path)), None)
        if not fault:
            return self._answer(request, path, body, arrived)
        fault.times -= 1
        if fault.after_effect:
            self._answer(request, path, body, arrived)
            if not fault.status:
                request.transport.abort()
        if fault.status == 429:
            return too_many(fault.retry_after, fault.code)
        return refusal(fault.status or 500, fault.code, fault.message)

    def _answer(self, request, path, body, arrived):
        parts = path.strip("/").split("/")
        if parts[0] in ("interactions", "webhooks"):
            return self.interactions.answer(parts, body, arrived)
        if parts[0] == "channels":
            return self.channels.answer(request.method, int(parts[1]), parts[2:], body, request.query)
        if path == "/users/@me/channels":
            recipient = int(body["recipient_id"])
            return reply({"id": str(DM_BASE + recipient), "type": 1, "recipients": [user(recipient)]})
        if path.endswith("/commands"):
            self.commands = body if request.method == "PUT" else self.commands
            return reply([command | {"id": "1", "application_id": APPLICATION} for command in self.commands])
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
                "url": self.gateway.url,
                "shards": 1,
                "session_start_limit": limit,
            },
        }
        return reply(known[path])
