"""Every route, from the application's own table, and every MCP tool, with each kind of token."""

import io
import json
import os
import re
import zipfile
from types import SimpleNamespace
from uuid import uuid4

import pytest
from fastapi.routing import iter_route_contexts
from mcp import Client, StdioServerParameters
from typer.testing import CliRunner

from buddy_cli.main import app
from buddy_gateway.api import build_api
from buddy_shared.bus.client import Bus
from buddy_shared.settings import Settings
from buddy_shared.tools import tools
from tests.support.buddy import COMMAND
from tests.support.lectures import srt

# In all that the private space holds, and in nothing that is sent to it.
SECRET = "quillwort"
TALK = srt(["A quillwort is a plant that grows under water.", "Each quillwort has hollow leaves."])
DIARY = "I live in Quillwort Lane."
QUESTIONS = ("Where do I live?", "What grows under water?", "Remember that I own a red kayak.")

OPEN_TO_ALL = {"/", "/app", "/healthz", "/api/sign-out"}
OPEN_TO_ANY_TOKEN = {"/openapi.json", "/api/access", "/api/sign-in", "/api/spaces", "/sites"}
ACCEPT = {"Accept": "application/json, text/event-stream"}


@pytest.fixture(scope="module")
def routes():
    settings = Settings(_env_file=None)
    table = iter_route_contexts(build_api(Bus("gateway", settings), settings).routes)
    found = [(method, each.path) for each in table for method in each.methods or ["GET"]]
    assert len(found) > 70
    # The visitor's own space must last until the end of the walk.
    return sorted(found, key=lambda route: route[0] == "DELETE")


@pytest.fixture(scope="module")
def private(guarded):
    """A space with one of everything, and the means to ask each route for it."""
    guarded.space = space = f"private{uuid4().hex}"
    talk = guarded.add("quillwort.srt", TALK.encode())
    at = f"/api/documents/{talk['id']}"
    video = {"file": ("a.mp4", b"\0\0\0\x18ftypisom" + SECRET.encode())}
    guarded.request("PUT", f"{at}/media", files=video).raise_for_status()
    session = guarded.session(talk)
    guarded.signal(session, 1, "view")
    guarded.ask("What is a quillwort?", session_id=session)
    concept = guarded.get(f"{at}/graph")["concepts"][0]["id"]
    correction = {"action": "understood", "concept_id": concept}
    attempt = {"concept_id": concept, "kind": "self", "rating": "again"}
    ids = {
        "document_id": talk["id"],
        "session_id": session,
        "concept_id": concept,
        "annotation_id": guarded.post(f"{at}/annotations", page=1, note=SECRET)["id"],
        "correction_id": guarded.post("/api/corrections", **correction)["id"],
        "memory_id": guarded.post("/api/records", text=DIARY)["memory_id"],
        "fact_id": guarded.get("/api/facts")["facts"][0]["id"],
        "review_id": guarded.post("/api/reviews", **attempt, at="2024-05-01T12:00Z")["id"],
        "name": "owner",
    }
    # One body suits every route, since each ignores the fields that it does not know.
    body = ids | correction | {"page": 1, "event": "stuck", "note": "Mine", "text": "I am rich."}
    body |= attempt
    body |= {"message": QUESTIONS[1], "query": QUESTIONS[0], "names": ["Eve"], "spaces": None}

    def ask(visitor, route, in_space):
        method, path = route
        filled = re.sub(r"{(\w+)}", lambda name: ids.get(name[1], "1"), path)
        filled += "/icon.svg" * (path == "/app")
        query = {"space": in_space, "page": 1, "q": "hollow leaves", "query": QUESTIONS[0]}
        given = body if method in ("POST", "PUT", "PATCH") else None
        return visitor.request(method, filled, params=query, json=given, headers=ACCEPT)

    def state():
        guarded.space = space
        with zipfile.ZipFile(io.BytesIO(guarded.request("GET", "/api/export").content)) as archive:
            kept = {n: archive.read(n) for n in archive.namelist() if n.startswith(("j", "d"))}
        assert SECRET.encode() in kept["journal.jsonl"]
        return kept, guarded.get("/api/facts"), guarded.get(at)["generation"]

    return SimpleNamespace(space=space, ids=ids, ask=ask, state=state)


@pytest.fixture
def visitor(guarded, private):
    """Gives clients, and fails the test if the private space has changed."""
    clients, before = [], private.state()

    def holding(access=None, *spaces):
        clients.append(guarded.visitor(access and guarded.issue(uuid4().hex, access, *spaces)))
        return clients[-1]

    yield holding
    for each in clients:
        each.close()
    assert private.state() == before


def call(client, tool, space=None, **arguments):
    given = {"query": QUESTIONS[0], "text": "I own a kayak.", "concept": "plant", "page": 1}
    given |= {"card": "any", "rating": "good"}
    params = {"name": tool, "arguments": given | arguments}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    return client.post("/mcp", params=space and {"space": space}, json=request, headers=ACCEPT)


def told_by(reply):
    if reply.headers.get("content-type") != "application/zip":
        return reply.text.lower()
    with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode(errors="replace").lower()


def tells(reply):
    return SECRET in told_by(reply)


def test_with_no_token_no_route_or_tool_gives_anything(routes, private, visitor):
    stranger = visitor()
    replies = {route: private.ask(stranger, route, private.space) for route in routes}
    assert {path for (_, path), each in replies.items() if each.status_code != 401} == OPEN_TO_ALL
    assert not any(map(tells, replies.values()))
    assert replies["GET", "/healthz"].json() == {"status": "ok"}
    assert {call(stranger, tool, private.space).status_code for tool in tools()} == {401}


def test_another_spaces_token_is_refused_by_every_route(routes, private, visitor):
    neighbour = visitor("write", uuid4().hex)
    replies = {route: private.ask(neighbour, route, private.space) for route in routes}
    let_in = {route: each for route, each in replies.items() if each.status_code != 403}
    assert {path for _, path in let_in} == OPEN_TO_ALL | OPEN_TO_ANY_TOKEN
    assert not any(map(tells, replies.values()))
    assert not any(private.space in each.text for each in let_in.values())
    assert replies["GET", "/healthz"].json() == {"status": "ok"}


def test_another_spaces_ids_open_nothing_from_ones_own(routes, private, visitor):
    neighbour = visitor("write", own := uuid4().hex)
    replies = {route: private.ask(neighbour, route, own) for route in routes}
    # An error may repeat the id that it was given, and a concept's holds its name.
    told = {r: told_by(e).replace(private.ids["concept_id"], "") for r, e in replies.items()}
    assert [route for route, text in told.items() if SECRET in text or private.space in text] == []
    assert [route for route, each in replies.items() if each.status_code >= 500] == []


def test_no_tool_or_dialect_reaches_a_space_that_is_named_in_its_body(private, visitor):
    neighbour, space = visitor("write", own := uuid4().hex), private.space
    for tool in tools():
        assert call(neighbour, tool, space).status_code == 403
        for site in (space, f"{own},{space}"):
            reply = call(neighbour, tool, site=site)
            assert not tells(reply)
            if tool == "list_sites":
                assert set(reply.json()["result"]["structuredContent"]["sites"]) <= {own}
            else:
                assert "is not for the space" in reply.text, tool
    assert "is not for the space" in call(neighbour, "comparison", other=space).text

    for named in ({"site": space}, {"site": [own, space]}, {"tool": "comparison", "other": space}):
        flat, structured = named | {"query": "Who?"}, {"query": named | {"text": "Who?"}}
        for body in (flat, flat | {"streaming": False}, structured):
            assert neighbour.post("/ask", json=body).status_code == 403


def test_no_question_reads_or_names_another_space(guarded, private, visitor):
    own, empty, question = uuid4().hex, uuid4().hex, f"Compare me with {private.space}"
    neighbour = visitor("write", own, empty)
    for client, reaches in ((neighbour, False), (guarded.http, True)):
        assert (private.space in call(client, "ask", empty).text) is reaches
        compared = call(client, "comparison", own, query=None).json()["result"]
        assert (private.space in str(compared)) is reaches
        asked = {"query": {"text": question, "tool": "comparison"}, "prefer": {"streaming": False}}
        reply = client.post("/ask", params={"space": own}, json=asked).json()
        assert ("elicitation" not in reply) is reaches
        chat = client.post("/api/chat", params={"space": own}, json={"message": question}).json()
        assert chat["answer"].startswith("Which earlier time") is not reaches


def test_a_read_token_reads_everything_and_writes_nothing(routes, private, visitor):
    reader = visitor("read", private.space)
    replies = {route: private.ask(reader, route, private.space) for route in routes}
    changing = {
        path
        for (method, path), each in replies.items()
        if method not in ("GET", "HEAD") and each.status_code != 403
    }
    assert changing == {"/api/chat", "/ask", "/mcp", "/api/sign-in", "/api/sign-out"}
    # So the walks above did ask in a way that would have found the secret.
    telling = {path for (_, path), each in replies.items() if each.is_success and tells(each)}
    assert {"/api/chat", "/ask", "/api/search", "/api/documents/{document_id}/media"} < telling
    assert {"/api/cards/due", "/api/cards/anki", "/api/documents/{document_id}/notes.zip"} < telling
    assert len(telling) > 20

    for question in QUESTIONS:
        chat = {"message": question, "session_id": private.ids["session_id"], "stream": True}
        assert "event: answer" in reader.post("/api/chat", json=chat).text
        assert reader.get("/ask", params={"query": question}).is_success
    assert "not kept" in reader.get("/ask?query=I+am+rich&tool=remember").text
    answers = {tool: call(reader, tool) for tool in tools()}
    assert tells(answers["memory_query"])
    assert all("only reads" in answers[tool].text for tool in ("remember", "answer_card"))
    assert answers["due_cards"].json()["result"]["structuredContent"]["cards"]


def test_the_browsers_cookie_opens_its_spaces_files_and_nothing_else(routes, private, visitor):
    for space, opens in ((private.space, {"file", "media"}), (uuid4().hex, set())):
        browser = visitor("write", space)
        cookie = browser.post("/api/sign-in").headers["set-cookie"].partition(";")[0]
        browser.headers = {"Cookie": cookie}
        closed = [route for route in routes if route[1] not in OPEN_TO_ALL]
        opened = [r for r in closed if private.ask(browser, r, private.space).is_success]
        assert {path.rpartition("/")[2] for _, path in opened} == opens
        as_a_token = {"Authorization": f"Bearer {cookie.partition('=')[2]}"}
        assert browser.get("/api/access", headers=as_a_token).status_code == 401


async def test_a_token_is_made_used_and_revoked_from_the_command_line(guarded, private):
    def run(token, *words):
        return CliRunner().invoke(app, words, env={"BUDDY_URL": guarded.url, "BUDDY_TOKEN": token})

    made = run(guarded.token, "token", "create", "Agent", "--space", private.space).output
    (token,) = re.findall(rf"{guarded.url}/#token=(\w+)\n", made)
    listed = json.loads(run(guarded.token, "token", "list", "--json").output)["tokens"]
    assert ("agent", "read", [private.space]) in [
        (each["name"], each["access"], each["spaces"]) for each in listed
    ]
    assert SECRET in run(token, "list").output
    assert "needs an owner's token" in str(run(token, "token", "create", "more").exception)
    assert "Set BUDDY_TOKEN" in str(run("", "list").exception)

    env = os.environ | {"BUDDY_URL": guarded.url, "BUDDY_TOKEN": token}
    stdio = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=env)
    async with Client(stdio) as agent:
        assert "remember" not in {tool.name for tool in (await agent.list_tools()).tools}
        assert "Quillwort" in str(await agent.call_tool("ask", {"query": QUESTIONS[0]}))
        assert "Revoked" in run(guarded.token, "token", "revoke", "agent").output
        refused = await agent.call_tool("ask", {"query": QUESTIONS[0]})
        assert (refused.is_error, "revoked" in refused.content[0].text) == (True, True)


def test_an_archive_of_another_space_is_not_sent_unless_a_space_is_named(
    guarded, private, tmp_path
):
    guarded.space = private.space
    (archive := tmp_path / "a.zip").write_bytes(guarded.request("GET", "/api/export").content)
    env = {"BUDDY_URL": guarded.url, "BUDDY_TOKEN": guarded.issue("mover", "write", "new-home")}
    assert "--space new-home" in str(
        CliRunner().invoke(app, ["import", str(archive)], env=env).exception
    )


def test_a_lost_owners_token_is_replaced_from_the_machine_and_no_log_holds_it(guarded):
    lost, behind = guarded.token, guarded.behind
    told = CliRunner().invoke(app, ["token", "recover", "--data", str(behind.data)]).output
    guarded.sign_in(*re.findall(rf"{behind.url}/#token=(\w+)\n", told))
    assert guarded.get("/api/access")["access"] == "owner"
    with guarded.visitor(lost) as thief:
        assert thief.get("/api/access").status_code == 401
    logs = [guarded.folder / "log", *(behind.data / "logs").iterdir()]
    assert not any(guarded.token in each.read_text() for each in logs)
