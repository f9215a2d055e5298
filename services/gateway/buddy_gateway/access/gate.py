"""Lets a request in or refuses it, before any of its body is read."""

import math
from functools import cached_property

from fastapi import FastAPI
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from buddy_gateway.access import credentials
from buddy_gateway.access.fence import check_space
from buddy_gateway.access.keys import Keys
from buddy_gateway.access.pace import Allowance
from buddy_gateway.access.rules import Need, Rules
from buddy_gateway.access.watch import watched
from buddy_gateway.problems import no_route, refusal
from buddy_shared.contracts.access import Grant, digest_of, digest_of_pass
from buddy_shared.errors import (
    BuddyError,
    ForbiddenError,
    NotFoundError,
    TooFastError,
    UnauthorizedError,
    UnavailableError,
)
from buddy_shared.settings import Settings

# Whoever asks with no token, where none is demanded.
LOCAL = Grant(name="local", access="owner", spaces=None)
GUESSES_A_MINUTE = 20

NO_TOKEN = (
    "Buddy demands a token. Set BUDDY_TOKEN, or send it as `Authorization: Bearer TOKEN`. "
    "The owner makes one with `buddy token create`."
)
WRONG_TOKEN = (
    "The token is not one of this Buddy's, or has been revoked. Ask Buddy's owner for another, "
    "or run `buddy token recover` where Buddy runs."
)


class Gate:
    def __init__(self, app: ASGIApp, api: FastAPI, keys: Keys, settings: Settings) -> None:
        self._app = app
        self._api = api
        self._keys = keys
        self._demands_token = settings.demands_token
        self._requests = Allowance(settings.max_requests_per_minute)
        self._guesses = Allowance(GUESSES_A_MINUTE)

    @cached_property
    def _rules(self) -> Rules:
        return Rules(self._api)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            way = self._app
        else:
            try:
                way = await self._way(HTTPConnection(scope))
            except BuddyError as error:
                way = refusal(error)
        await way(scope, receive, send)

    async def _way(self, request: HTTPConnection) -> ASGIApp:
        address = request.client.host if request.client else ""
        secret = credentials.bearer(request)
        if secret is None and not self._demands_token:
            self._count(address)
            request.state.caller = LOCAL
            return self._app

        need = self._rules.need(request.scope)
        digest = None if secret is None else digest_of(secret)
        if not digest and need is Need.FILE and (file_pass := credentials.file_pass(request)):
            digest = digest_of_pass(file_pass)
        if not digest or need is Need.NOTHING:
            self._count(address)
            if need not in (Need.NOTHING, Need.STATUS):
                raise UnauthorizedError(NO_TOKEN)
            return _status_alone(self._app) if need is Need.STATUS else self._app

        request.state.caller = caller = await self._caller(digest, address)
        self._count(digest)
        _check(caller, need, request)
        if need is Need.STATUS and caller.access != "owner":
            return _status_alone(self._app)
        return watched(self._app, lambda: self._is_revoked(digest))

    async def _caller(self, digest: str, address: str) -> Grant:
        """Behind a proxy all share one address, so only a token not met before is held back."""
        is_new = not self._keys.has_met(digest)
        if is_new and (seconds := self._guesses.wait(address)):
            raise TooFastError("Too many wrong tokens have come from here.", math.ceil(seconds))
        if token := await self._keys.token(digest):
            return token
        if is_new:
            self._guesses.spend(address)
        raise UnauthorizedError(WRONG_TOKEN)

    async def _is_revoked(self, digest: str) -> bool:
        try:
            return not await self._keys.token(digest)
        except UnavailableError:
            return False

    def _count(self, caller: str) -> None:
        if seconds := self._requests.wait(caller):
            raise TooFastError(
                f"That is over {self._requests.per_minute:,} requests a minute, "
                "the limit set by BUDDY_MAX_REQUESTS_PER_MINUTE.",
                math.ceil(seconds),
            )
        self._requests.spend(caller)


def _check(caller: Grant, need: Need | None, request: HTTPConnection) -> None:
    if caller.access == "owner" or need in (Need.STATUS, Need.ANY_TOKEN):
        return
    if need is None:
        raise NotFoundError(no_route(request.scope))
    if need is Need.OWNER:
        raise ForbiddenError(f"That needs an owner's token, and {caller.name!r} is not one.")
    check_space(caller, request.query_params.get("space", caller.home))
    if need is Need.WRITE and not caller.writes:
        raise ForbiddenError(f"The token {caller.name!r} can only read.")


def _status_alone(app: ASGIApp) -> ASGIApp:
    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        status = 503

        async def note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)

        await app(scope, receive, note)
        reply = JSONResponse({"status": "ok" if status == 200 else "down"}, status)
        await reply(scope, receive, send)

    return run
