"""Discord's rate limits: a bucket for each route and channel, and one for the whole bot."""

import re
import time
from collections import deque

from tests.load.fake_parts import reply

GLOBAL_PER_SECOND = 50


def too_many(seconds, code=0, scope="user"):
    body = {"message": "You are being rate limited.", "code": code, "retry_after": seconds}
    headers = {"Via": "1.1 fake", "Retry-After": str(int(seconds) + 1), "X-RateLimit-Scope": scope}
    return reply(body | {"global": scope == "global"}, 429, **headers)


class RateLimits:
    def __init__(self):
        self.size, self.seconds = 5, 5.0  # Of a bucket. Discord promises no figures, but these are usual.
        self.broken = {"global": 0, "route": 0}
        self.busiest_second = 0
        self._buckets = {}
        self._last_second = deque()

    def take(self, method, path):
        """The headers for this request's answer, and a 429 if it gets no other."""
        now = time.monotonic()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if len(self._last_second) >= GLOBAL_PER_SECOND:
            self.broken["global"] += 1
            return {"X-RateLimit-Global": "true"}, too_many(self._last_second[0] + 1 - now, scope="global")
        self._last_second.append(now)
        self.busiest_second = max(self.busiest_second, len(self._last_second))
        if not (channel := re.match(r"/channels/(\d+)", path)):
            return {}, None
        route = method + re.sub(r"\d+", "", path)
        used, ends = self._buckets.get((route, channel[1]), (0, 0))
        used, ends = (used + 1, ends) if now < ends else (1, now + self.seconds)
        self._buckets[route, channel[1]] = used, ends
        headers = {
            "X-RateLimit-Bucket": route.encode().hex(),
            "X-RateLimit-Limit": str(self.size),
            "X-RateLimit-Remaining": str(max(self.size - used, 0)),
            "X-RateLimit-Reset": f"{time.time() + ends - now:.3f}",
            "X-RateLimit-Reset-After": f"{ends - now + 0.001:.3f}",
        }
        self.broken["route"] += used > self.size
        return headers, too_many(ends - now) if used > self.size else None
