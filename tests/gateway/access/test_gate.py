import asyncio
import errno
import sqlite3

import httpx
import pytest
from fastapi import UploadFile
from structlog.testing import capture_logs

from buddy_gateway.access.gate import GUESSES_A_MINUTE
from buddy_gateway.api import build_api
from buddy_gateway.routes.parameters import InSpace
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.access import RevokeToken, new_secret, pass_of
from buddy_shared.contracts.mindmap import GetProgress, Progress
from buddy_shared.errors import BuddyError, DiskFull
from buddy_shared.settings import Settings


def guess():
    return {"Authorization": f"Bearer {new_secret()}"}


@pytest.fixture
async def extended(premises):
    """A gateway with routes that whoever wrote the rules had never heard of."""
    settings = premises.settings.model_copy(update={"require_token": True})
    api = build_api(bus := Bus("gateway", settings, consumers=()), settings)
    faults = {
        "bug": KeyError("a secret"),
        "service": BuddyError("Ask failed with KeyError."),
        "full": DiskFull("The disk is full."),
        "enospc": OSError(errno.ENOSPC, "No space left on device"),
    }

    @api.get("/later/everything")
    async def everything():
        return "every space's secrets"

    @api.api_route("/later/some", methods=["GET", "PUT"])
    async def some(space: InSpace):
        return space

    @api.post("/later/upload")
    async def upload(space: InSpace, file: UploadFile):
        return space

    @api.get("/later/fault")
    async def fault(kind: str):
        raise faults[kind]

    transport = httpx.ASGITransport(api, raise_app_exceptions=False)
    async with bus, httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        with capture_logs():  # Printing a traceback takes a second.
            yield client


async def test_a_route_added_later_is_closed(premises, extended):
    callers = [
        {},
        await premises.token("other", "write", ["bob"]),
        await premises.token("reader", "read", ["ada"]),
        await premises.token("writer", "write", None),
        await premises.token("boss", "owner"),
    ]

    async def statuses(method, path):
        return [(await extended.request(method, path, headers=e)).status_code for e in callers]

    assert await statuses("GET", "/later/everything?space=ada") == [401, 403, 403, 403, 200]
    assert await statuses("GET", "/later/some?space=ada") == [401, 403, 200, 200, 200]
    assert await statuses("GET", "/later/some?space=bob&space=ada") == [401, 403, 200, 200, 200]
    assert await statuses("PUT", "/later/some?space=ada") == [401, 403, 403, 200, 200]
    assert await statuses("GET", "/nowhere") == [401, 404, 404, 404, 404]
    unnamed = [(await extended.get("/later/some", headers=each)).json() for each in callers[1:]]
    assert unnamed == ["bob", "ada", "me", "me"]


async def test_a_refusal_does_not_wait_for_the_body(premises, extended):
    async def body():
        raise AssertionError("The body was read.")
        yield

    form = {"Content-Type": "multipart/form-data; boundary=x"}
    for headers, status in (({}, 401), (await premises.token("reader"), 403)):
        reply = await extended.post("/later/upload", content=body(), headers=headers | form)
        assert reply.status_code == status


async def test_a_fault_gives_its_trace_and_a_full_disk_its_own_status(premises, extended):
    trace_id = "4bf92f3577b34da6a3ce929d0e0e4736"
    headers = await premises.token("boss", "owner")
    headers["traceparent"] = f"00-{trace_id}-00f067aa0ba902b7-01"
    for kind in ("bug", "service"):
        reply = await extended.get(f"/later/fault?kind={kind}", headers=headers)
        assert (reply.status_code, reply.json()["trace_id"]) == (500, trace_id)
        assert reply.headers["buddy-trace-id"] == trace_id
        assert "a secret" not in reply.text
    for kind in ("full", "enospc"):
        reply = await extended.get(f"/later/fault?kind={kind}", headers=headers)
        assert (reply.status_code, "full" in reply.json()["detail"]) == (507, True)


async def test_a_revocation_reaches_each_replica_and_ends_an_open_stream(premises):
    async def never_done(_):
        return Progress(step="drafting")

    mindmap = Bus("mindmap", premises.settings, consumers=())
    mindmap.answer(GetProgress, never_done)
    await premises.stack.enter_async_context(mindmap)
    first, second = await premises.gateway(), await premises.gateway()
    owner, reader = await premises.token("boss", "owner"), await premises.token("reader")

    async with second.stream("GET", "/api/documents/x/mindmap/progress", headers=reader) as stream:
        events = stream.aiter_text()
        assert "event: progress" in await anext(events)
        assert (await first.delete("/api/tokens/reader", headers=owner)).is_success
        rest = "".join([each async for each in events])

    assert rest.startswith("event: error")
    assert "revoked" in rest
    for gateway in (first, second):
        assert (await gateway.get("/api/access", headers=reader)).status_code == 401


async def test_a_revocation_ends_an_upload_that_is_under_way(premises):
    gateway, writer = await premises.gateway(), await premises.token("writer", "write")
    assert (await gateway.get("/api/access", headers=writer)).is_success
    reader, sender = await asyncio.open_connection("127.0.0.1", gateway.base_url.port)
    sender.write(
        f"POST /api/upload HTTP/1.1\r\nHost: localhost\r\nAuthorization: {writer['Authorization']}"
        "\r\nContent-Type: multipart/form-data; boundary=x\r\nExpect: 100-continue"
        "\r\nContent-Length: 999\r\n\r\n".encode()
    )
    assert b" 100 " in await reader.readuntil(b"\r\n\r\n")
    await premises.ingest.ask(RevokeToken(name="writer"))
    assert b" 401 " in await reader.readline()
    sender.close()


async def test_the_store_holds_nothing_that_opens_buddy(premises):
    gateway, owner = await premises.gateway(), await premises.token("boss", "owner")
    grant = {"name": "phone", "spaces": ["me"]}
    secret = (await gateway.post("/api/tokens", json=grant, headers=owner)).json()["token"]
    again = await gateway.post("/api/tokens", json=grant, headers=owner)
    assert (again.status_code, "already a token named 'phone'" in again.text) == (409, True)

    folder = premises.settings.data / "ingest"
    stored = b"".join(each.read_bytes() for each in folder.iterdir())
    listed = (await gateway.get("/api/tokens", headers=owner)).content
    assert b"phone" in stored
    assert b"phone" in listed
    assert all(each.encode() not in stored + listed for each in (secret[6:], pass_of(secret)))
    store = sqlite3.connect(folder / "tokens.sqlite")
    assert store.execute("PRAGMA user_version").fetchone() == (1,)
    (digest,) = store.execute("SELECT digest FROM tokens WHERE name = 'phone'").fetchone()
    store.close()
    cookie = f"buddy_pass_{gateway.base_url.port}={digest}"
    for headers in ({"Authorization": f"Bearer {digest}"}, {"Cookie": cookie}):
        assert (await gateway.get("/api/documents/x/file", headers=headers)).status_code == 401


async def test_guessing_is_slowed_and_locks_no_one_out_who_is_in(premises):
    gateway, reader = await premises.gateway(), await premises.token("reader")
    assert (await gateway.get("/api/access", headers=reader)).is_success
    stale = guess()
    repeated = [
        await gateway.get("/api/access", headers=stale) for _ in range(GUESSES_A_MINUTE + 5)
    ]
    assert {each.status_code for each in repeated} == {401}
    assert repeated[0].headers["www-authenticate"].startswith("Bearer")

    replies = [
        await gateway.get("/api/access", headers=guess()) for _ in range(3 * GUESSES_A_MINUTE)
    ]
    assert replies[0].status_code == 401
    assert {int(e.headers["retry-after"]) for e in replies if e.status_code == 429} & {1, 2, 3}
    assert (await gateway.get("/api/access", headers=reader)).is_success


async def test_one_tokens_flood_is_refused_and_spares_the_others(premises):
    gateway = await premises.gateway(max_requests_per_minute=2)
    loud, quiet = await premises.token("loud"), await premises.token("quiet")
    replies = [await gateway.get("/api/access", headers=each) for each in (*[loud] * 3, quiet)]
    assert [each.status_code for each in replies] == [200, 200, 429, 200]
    assert 1 <= int(replies[2].headers["retry-after"]) <= 30
    assert "BUDDY_MAX_REQUESTS_PER_MINUTE" in replies[2].json()["detail"]


async def test_where_no_token_is_demanded_one_that_is_given_still_binds(premises):
    gateway = await premises.gateway(require_token=False)
    callers = [{}, {"Authorization": "Basic eDp5"}, await premises.token("reader"), guess()]
    replies = [await gateway.get("/api/tokens", headers=each) for each in callers]
    assert [each.status_code for each in replies] == [200, 200, 403, 401]

    proxied = await gateway.get("/api/tokens", headers={"X-Forwarded-For": "192.0.2.1"})
    assert (proxied.status_code, "BUDDY_REQUIRE_TOKEN" in proxied.text) == (403, True)
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert (await gateway.get("/api/export", headers=link)).status_code == 403
    assert (await gateway.get("/", headers=link)).status_code != 403


async def test_behind_a_proxy_its_own_pages_are_let_in_and_no_others(premises):
    gateway = await premises.gateway(require_token=False, public_url="https://buddy.example")
    reader = await premises.token("reader")

    async def signed_in(headers):
        return await gateway.post("/api/sign-in", headers=reader | headers)

    reply = await signed_in({"Origin": "https://buddy.example", "X-Forwarded-For": "192.0.2.1"})
    assert {"Secure", "HttpOnly", "SameSite=strict"} < {*reply.headers["set-cookie"].split("; ")}
    assert (await signed_in({"Host": "nas.lan:80", "Origin": "http://nas.lan:80"})).is_success
    assert (await signed_in({"Origin": "https://other.example"})).status_code == 403
    assert (await gateway.get("/api/access")).status_code == 401


@pytest.mark.parametrize(
    ("listen", "demanded"), [("127.0.0.1", False), ("0.0.0.0", True), ("192.0.2.7", True)]
)
def test_beyond_loopback_no_setting_does_away_with_tokens(listen, demanded):
    assert Settings(_env_file=None, listen=listen, require_token=False).demands_token is demanded
