"""Makes tokens with no token, for whoever can reach the broker: Buddy's own user on its machine."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from buddy_cli import terminal
from buddy_cli.launcher.broker import last_url
from buddy_cli.launcher.claims import last_address
from buddy_shared.contracts.access import AddToken, Grant, RevokeToken, digest_of, new_secret
from buddy_shared.contracts.base import ReplyT, Request
from buddy_shared.errors import BuddyError, ConflictError, InvalidError
from buddy_shared.settings import Settings

OWNER = Grant(name="owner", access="owner", spaces=None)
LAUNCHER = Grant(name="buddy-up", access="write", spaces=None)
PAUSE_SECONDS = 1


def beside_buddy_up(settings: Settings) -> Settings:
    """Give the settings with the addresses that `buddy up` left in its data folder."""
    try:
        nats_url, url = last_url(settings.data / "broker"), last_address(settings.data)
    except OSError as error:
        raise InvalidError(
            f"Cannot read the data in {settings.data}: {error.strerror}. "
            "Run this as the user who runs Buddy."
        ) from error
    if not nats_url:
        raise InvalidError(
            f"Buddy has not run on the data in {settings.data}. Name its folder with --data, "
            "or under Compose run `docker compose exec gateway buddy token recover`."
        )
    return settings.model_copy(update={"nats_url": nats_url, "url": settings.url or url})


def welcome(settings: Settings, secret: str | None = None) -> None:
    """Make and show the owner's token, unless there is one. Of two replicas, one makes it."""
    secret = secret or new_secret()
    try:
        _ask(settings, AddToken(grant=OWNER, digest=digest_of(secret), mode="first"))
    except ConflictError:
        terminal.say("Buddy demands a token. If the owner's is lost, run `buddy token recover`.")
    else:
        terminal.say("Buddy demands a token, and has made the owner's.")
        show(secret, sign_in_link(settings, secret))


def welcome_when_ready(settings: Settings) -> None:
    """The secret stays the same, since a try that seemed to fail may have stored it."""
    secret = new_secret()
    while True:
        time.sleep(PAUSE_SECONDS)
        with suppress(BuddyError):
            return welcome(settings, secret)


def recover(settings: Settings) -> str:
    """Give a new token in place of the one named `owner`."""
    secret = new_secret()
    _ask(settings, AddToken(grant=OWNER, digest=digest_of(secret), mode="replace"))
    return secret


@contextmanager
def admitted(settings: Settings) -> Iterator[Settings]:
    """Give settings with which `buddy up` can add files to the Buddy that it has started."""
    secret = new_secret() if settings.demands_token else None
    if secret:
        _ask(settings, AddToken(grant=LAUNCHER, digest=digest_of(secret), mode="replace"))
    try:
        yield settings.model_copy(update={"token": secret})
    finally:
        if secret:
            with suppress(BuddyError):
                _ask(settings, RevokeToken(name=LAUNCHER.name))


def sign_in_link(settings: Settings, secret: str) -> str:
    """A browser sends the fragment to no server, so no log can hold it."""
    return f"{settings.public_url or settings.gateway_url.rstrip('/')}/#token={secret}"


def show(secret: str, link: str) -> None:
    # Printed bare, since a wrapped line could not be copied or clicked.
    print(f"It is shown only this once.\n\n  Sign in:  {link}", flush=True)
    print(f"  Commands: export BUDDY_TOKEN={secret}\n", flush=True)


def _ask(settings: Settings, request: Request[ReplyT]) -> ReplyT:
    # Imported late: most commands have no use for the broker's client.
    from buddy_shared.bus.visit import ask_once

    return asyncio.run(ask_once(settings.nats_url, request))
