"""The fake Discord's channels and their messages."""

import time
from collections import defaultdict

from aiohttp import web

from tests.load.fake_parts import message, refusal, reply, snowflake, time_of, user

TEXT_CHANNEL = 0


class Channels:
    def __init__(self, keep_bodies):
        self.messages = defaultdict(dict)
        self.pins = set()
        self.archived = set()
        self.hidden = set()  # The bot lacks View Channel.
        self.nonce_seconds = 120
        self._keep_bodies = keep_bodies
        self._nonces = {}

    def chat(self, channel, count):
        for _ in range(count):
            self.messages[channel][snowflake()] = {"content": "Table talk", "author": user(1)}

    def answer(self, method, channel, rest, body, query):
        if channel in self.hidden:
            return refusal(403, 50001, "Missing Access")
        if not rest:
            self.archived.discard(channel)
            return reply({"id": str(channel), "type": TEXT_CHANNEL})
        if rest == ["threads"]:
            return reply({"id": str(snowflake())})
        if rest[0] == "thread-members":
            return web.Response(status=204)
        if rest == ["messages"]:
            return self._post(channel, body) if method == "POST" else self._history(channel, query)
        messages, number = self.messages[channel], int(rest[-1])
        if channel in self.archived:
            return refusal(400, 50083, "Thread is archived")
        if number not in messages:
            return refusal(404, 10008, "Unknown Message")
        if "pins" in rest:
            (self.pins.add if method == "PUT" else self.pins.discard)(number)
        elif method == "DELETE":
            del messages[number]
            self.pins.discard(number)
        else:
            messages[number] |= body if self._keep_bodies else {}
            return reply(message(channel, number, body))
        return web.Response(status=204)

    def _post(self, channel, body):
        """A nonce is its author's, whatever the channel, and is forgotten after a while."""
        earlier = self._nonces.get(body["nonce"]) if body.get("enforce_nonce") else None
        if earlier and time.time() - time_of(earlier[1]) < self.nonce_seconds:
            return reply(message(*earlier))
        self.archived.discard(channel)
        number, kept = snowflake(), dict(body) if self._keep_bodies else {}
        self.messages[channel][number] = kept
        self._nonces[body.get("nonce")] = channel, number, kept
        return reply(message(channel, number, body))

    def _history(self, channel, query):
        """Newest first. Discord gives no nonces here."""
        before, messages = int(query.get("before", 1 << 64)), self.messages[channel]
        numbers = sorted((n for n in messages if n < before), reverse=True)[: int(query.get("limit", 50))]
        return reply([message(channel, n, messages[n]) | {"pinned": n in self.pins} for n in numbers])
