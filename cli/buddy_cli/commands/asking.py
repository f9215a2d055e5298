"""`buddy ask` and `search`."""

from collections.abc import Mapping
from contextlib import nullcontext
from enum import StrEnum
from typing import Annotated

import typer
from rich.live import Live

from buddy_cli import terminal
from buddy_cli.client import Client
from buddy_cli.commands.options import AsOf, Json, Space, Url, Within, connect, kept_to
from buddy_shared.contracts.base import Done, Model
from buddy_shared.contracts.chat import Answer, Delta
from buddy_shared.contracts.memory import Findings, MemoryHit
from buddy_shared.contracts.retrieve import MAX_RESULTS, Hit
from buddy_shared.errors import UnavailableError
from buddy_shared.text.keywords import keywords
from buddy_shared.text.sentences import sentence_spans

Words = Annotated[list[str], typer.Argument(help="In your own words.")]

Scope = StrEnum("Scope", ["all", "documents", "memories"])
Searched = Annotated[Scope, typer.Option("--in", help="Where to look.")]

SNIPPET_CHARS = 300


def ask(
    question: Words,
    document: Within = None,
    scope: Searched = Scope.all,
    as_of: AsOf = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Answer a question from the library, with the pages that say so."""
    client = connect(url, space)
    within = kept_to(client, document)
    asked = {"message": " ".join(question), "document_id": within, "scope": scope, "as_of": as_of}
    answer = _awaited(client, asked, shown=terminal.out.is_terminal and not as_json)
    if as_json:
        terminal.show_json(answer)
        return
    terminal.say(answer.answer)
    if answer.citations:
        terminal.say()
    for ref in dict.fromkeys(citation.ref for citation in answer.citations):
        terminal.say(f"Source: {terminal.source(ref)}", "dim")
    terminal.warn(answer.warnings)


def search(
    query: Words,
    count: Annotated[
        int, typer.Option("--count", "-k", min=1, max=MAX_RESULTS, help="How many passages.")
    ] = 5,
    document: Within = None,
    scope: Searched = Scope.all,
    as_of: AsOf = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Find the passages nearest to some words."""
    client = connect(url, space)
    within, words = kept_to(client, document), " ".join(query)
    found = client.get(
        Findings, "/api/search", q=words, k=count, document_id=within, scope=scope, as_of=as_of
    )
    if as_json:
        terminal.show_json(found)
        return
    for hit in found.results:
        section = hit.section if isinstance(hit, Hit) else ""
        terminal.say(": ".join(filter(None, (terminal.source(hit.ref), section))), "bold")
        terminal.say(_snippet(hit, words), indent=2)
        terminal.say()
    if not found.results:
        terminal.say("Nothing found.")
    terminal.warn(found.warnings)


def _awaited(client: Client, question: Mapping[str, str | None], *, shown: bool) -> Answer:
    """In a terminal, show the answer as it is written. A draft may yet be taken back."""
    kinds: dict[str, type[Model]] = {"delta": Delta, "reset": Done, "answer": Answer}
    body = {**question, "stream": True}
    draft = ""
    with Live(console=terminal.out, transient=True) if shown else nullcontext() as live:
        for event in client.events(kinds, "POST", "/api/chat", **body):
            if isinstance(event, Answer):
                return event
            draft = draft + event.text if isinstance(event, Delta) else ""
            if live:
                live.update(terminal.plain(draft))
    raise UnavailableError("Buddy stopped before the answer was complete. Ask again.")


def _snippet(hit: Hit | MemoryHit, query: str) -> str:
    """Show a passage from its sentence that has the most words of the query."""
    wanted = set(keywords(query))
    start, _ = max(
        [*sentence_spans(hit.text), (0, 0)],
        key=lambda s: len(wanted & set(keywords(hit.text[s[0] : s[1]]))),
    )
    text = " ".join(hit.text[start:].split())
    return text if len(text) <= SNIPPET_CHARS else text[:SNIPPET_CHARS].rsplit(" ", 1)[0] + " …"
