from typing import Annotated, Literal

import pytest
from fastapi import FastAPI
from pydantic import Field, create_model

import openapi
from api_breaks import breaks


def test_the_api_keeps_what_the_committed_document_promises():
    offered, promised = openapi.offered(), openapi.promised()
    assert breaks(promised, offered) == []
    is_current = offered == promised
    assert is_current, f"docs/openapi.json is stale. Run `{openapi.COMMAND}`."


def api(sent=(), reply=(), path="/notes", status=200):
    def model(name, fields):
        return create_model(name, **{key: each for key, each in fields.items() if each})

    usual = {"text": (str, ...), "kind": (Literal["a", "b"], "a")}
    body = model("Sent", usual | dict(sent))
    note = model("Note", {"text": (str, ...), "page": (int, ...)} | dict(reply))
    app = FastAPI()

    @app.post(path, status_code=status)
    def add(given: body) -> list[note]: ...

    return app.openapi()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"path": "/remarks"}, "POST /notes: is gone"),
        ({"status": 201}, "reply.200 is gone"),
        ({"sent": {"page": (int, ...)}}, "page is now required"),
        ({"sent": {"kind": None}}, "kind is gone"),
        ({"sent": {"kind": (Literal["a"], "a")}}, "kind takes fewer values"),
        ({"sent": {"kind": (Literal["a", "b"], "b")}}, "kind has another default"),
        ({"sent": {"text": (int, ...)}}, "text may no longer be string"),
        ({"sent": {"text": (Annotated[str, Field(max_length=9)], ...)}}, "stricter maxLength"),
        ({"reply": {"page": None}}, "page is gone"),
        ({"reply": {"page": (int | None, ...)}}, "page may now be null"),
        ({"reply": {"page": (int, 1)}}, "page may now be missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_breaking_change_is_named(change, fault):
    (found,) = breaks(api(), api(**change))
    assert found.endswith(fault)


def test_taking_more_and_giving_more_breaks_nothing():
    sent = {"page": (int, 1), "kind": (Literal["a", "b", "c"], "a"), "text": (str | None, None)}
    assert breaks(api(), api(sent, reply={"label": (str, ...)})) == []
