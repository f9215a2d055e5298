import re

import pytest


def every_route(buddy):
    routes = [("GET", "/"), ("GET", "/openapi.json"), ("GET", "/nowhere")]
    for path, methods in buddy.get("/openapi.json")["paths"].items():
        routes += [(method.upper(), re.sub(r"{\w+}", "1", path)) for method in methods]
    return routes


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Origin": "https://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
    ids=str,
)
def test_every_route_refuses_another_website(buddy, headers):
    statuses = {buddy.request(*route, headers=headers).status_code for route in every_route(buddy)}
    assert statuses == {403}


def test_buddys_own_pages_are_let_in(buddy):
    headers = {"Host": f"localhost:{buddy.port}", "Origin": f"http://localhost:{buddy.port}"}
    assert buddy.request("GET", "/api/documents", headers=headers).status_code == 200


JSON = {"content-type": "application/json"}


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "cause"),
    [
        ("GET", "/nowhere", {}, 404, "no GET /nowhere"),
        ("GET", "/api/documents/x", {}, 404, "no document 'x'"),
        ("GET", "/api/documents", {"query": {"space": "../up"}}, 422, "lower-case letters"),
        ("GET", "/api/search", {"query": {"q": "a", "k": 0}}, 422, "k: "),
        ("GET", "/api/documents", {"query": {"space": "all"}}, 422, "is not 'all'"),
        ("GET", "/api/search", {"query": {"q": " "}}, 422, "q is blank"),
        ("GET", "/api/search", {"query": {"q": "a", "document_id": "x"}}, 404, "no document"),
        ("POST", "/api/upload", {}, 422, "file: Field required"),
        ("POST", "/api/chat", {"content": "{", "headers": JSON}, 422, "not valid JSON"),
        ("POST", "/api/chat", {"json": {"message": " "}}, 422, "message: "),
        (
            "POST",
            "/api/chat",
            {"content": r'{"message": "\ud800"}', "headers": JSON},
            422,
            "message",
        ),
        ("POST", "/api/chat", {"json": {"message": "a" * 2_000_000}}, 413, "over 1 MB"),
        ("POST", "/api/sessions", {"json": {"document_id": "x"}}, 404, "no document"),
        ("POST", "/api/sessions/x/end", {}, 404, "no session"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_is_a_problem_that_names_its_cause(buddy, method, path, options, status, cause):
    reply = buddy.request(method, path, **options)
    assert (reply.status_code, reply.headers["content-type"]) == (
        status,
        "application/problem+json",
    )
    assert cause in reply.json()["detail"]


def test_a_signal_must_fit_its_session(buddy, book):
    signal = {"session_id": buddy.session(book), "page": 1, "event": "stuck"}

    def refusal(**change):
        return buddy.request("POST", "/api/state", json=signal | change).json()["detail"]

    assert "no page 99" in refusal(page=99)
    assert "no concept 'x'" in refusal(concept_id="x")
    buddy.post(f"/api/sessions/{signal['session_id']}/end")
    assert "has ended" in refusal()
