"""The fake Discord's websocket, which replays missed events on a resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.load.fake_parts import APPLICATION, BOT_USER, GUILD


class Gateway:
    def __init__(self):
        self.url = ""
        self.ready = asyncio.Event()
        self.identify = None
        self._socket = None
        self._lets_in = asyncio.Event()
        self._lets_in.set()
        self._events = deque(maxlen=1000)
        self._sequence = 0

    async def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self._sequence, "d": data})
        self._events.append((self._sequence, frame))
        if self._socket is not None:
            await self._socket.send_str(frame)

    async def close(self, code=4000):
        """The bot stays out until `let_back_in`."""
        socket, self._socket = self._socket, None
        self._lets_in.clear()
        self.ready.clear()
        await socket.close(code=code)

    async def let_back_in(self):
        self._lets_in.set()
        await asyncio.wait_for(self.ready.wait(), 30)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        with suppress(ConnectionError):
            async for frame in socket:
                said = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
                if said["op"] == 1:
                    await socket.send_json({"op": 11})
                elif said["op"] == 2:
                    self.identify, self._socket = said["d"], socket
                    await self._greet()
                elif said["op"] == 6:
                    await self._resume(socket, said["d"]["seq"])
        return socket

    async def _resume(self, socket, seen):
        await self._lets_in.wait()
        while missed := [(number, frame) for number, frame in self._events if number > seen]:
            seen, frame = missed[0]
            await socket.send_str(frame)
        self._socket = socket
        await self.dispatch("RESUMED", {})
        self.ready.set()

    async def _greet(self):
        session = {"session_id": "1", "resume_gateway_url": self.url, "shard": [0, 1]}
        guilds = [{"id": GUILD, "unavailable": True}]
        await self.dispatch(
            "READY",
            {"user": BOT_USER, "guilds": guilds, "application": {"id": APPLICATION, "flags": 0}} | session,
        )
        await self.dispatch(
            "GUILD_CREATE", {"id": GUILD, "name": "Loopback", "unavailable": False, "member_count": 1}
        )
        self.ready.set()
