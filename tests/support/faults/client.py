"""A client that keeps trying, as the docs tell one to."""

import random
import re
import time

import httpx

GIVE_UP_SECONDS = 600
PAUSE_SECONDS = 0.3
# Buddy itself answers sooner, but for a question whose service died under it.
REPLY_SECONDS = 25
# So many replies are thrown away unread, and their requests sent again.
LOST_REPLIES = 0.15
_FELL_SHORT = re.compile("did not answer|is not running|does not answer|may be incomplete")


class Client:
    """`before_write` is told of each write once, however often that is sent."""

    def __init__(self, buddy, space, tally, before_write=lambda: None, *, lost_replies=0):
        self.space = space
        self.tally = tally
        self._http = buddy.http
        self._before_write = before_write
        self._lost_replies = lost_replies
        self._dice = random.Random(space)
        self._writes = 0

    def get(self, path, also=(), **query):
        return self.get_through("GET", path, also, params=query)

    def read(self, path, **query):
        return self.get(path, **query).json()

    def write(self, method, path, also=(), **content):
        self._before_write()
        self._writes += 1
        content["headers"] = {"Idempotency-Key": f"write-{self._writes}"}
        reply = self.get_through(method, path, also, **content)
        self.tally["writes acknowledged"] += 1
        if self._dice.random() < self._lost_replies:
            self.tally["writes repeated after they were acknowledged"] += 1
            reply = self.get_through(method, path, also, **content)
        return reply

    def post(self, path, **body):
        return self.write("POST", path, json=body).json()

    def delete(self, path, **query):
        """If the first reply was lost, the second finds nothing."""
        self.write("DELETE", path, also=[404], params=query)

    def get_through(self, method, path, also=(), params=None, **content):
        deadline, params = (
            time.monotonic() + GIVE_UP_SECONDS,
            {"space": self.space, **(params or {})},
        )
        while True:
            try:
                reply = self._http.request(
                    method, path, params=params, timeout=REPLY_SECONDS, **content
                )
            except httpx.TransportError as error:
                fault = repr(error)
            else:
                if reply.status_code != 503 and not _fell_short(path, reply):
                    fine = reply.is_success or reply.status_code in also
                    assert fine, f"{method} {path} in {self.space}: {reply.text}"
                    return reply
                fault = reply.text
            assert time.monotonic() < deadline, f"{method} {path} never got through: {fault}"
            self.tally["requests that failed and were sent again"] += 1
            time.sleep(PAUSE_SECONDS)


def _fell_short(path, reply):
    """An answer says so if a service was away, and a reader would then ask again."""
    warnings = reply.json()["warnings"] if path == "/api/chat" and reply.is_success else []
    return any(map(_FELL_SHORT.search, warnings))
