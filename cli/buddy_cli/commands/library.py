"""`buddy list`, `concepts` and `remove`."""

from collections import defaultdict
from collections.abc import Sequence

import typer

from buddy_cli import terminal
from buddy_cli.commands import options
from buddy_cli.commands.options import Json, Label, Page, Space, Url, Which, Yes, connect
from buddy_shared.contracts.graph import Concept, Graph, PageView
from buddy_shared.contracts.ingest import Document, Documents


def list_documents(url: Url = None, space: Space = None, as_json: Json = False) -> None:
    """List the documents in the library."""
    found = connect(url, space).get(Documents, "/api/documents")
    if as_json:
        terminal.show_json(found)
    elif not found.documents:
        terminal.say("The library is empty. Add a book with `buddy add FILE`.")
    else:
        rows = [(each.id, _status(each), each.pages or "", each.title) for each in found.documents]
        terminal.show_table(("Id", "Status", "Pages", "Title"), rows)
        troubles = ((each.filename, each.error or each.held_up) for each in found.documents)
        terminal.warn(f"{filename}: {trouble}" for filename, trouble in troubles if trouble)


def concepts(
    document: Which = "",
    page: Page = None,
    label: Label = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Show the concepts that a document defines, or those on one page, and what each needs."""
    client = connect(url, space)
    book = client.document(document)
    graph = client.get(Graph, f"/api/documents/{book.id}/graph")
    view = None
    if number := options.chosen_page(client, book, page, label):
        view = client.get(PageView, f"/api/documents/{book.id}/pages/{number}")
    if as_json:
        terminal.show_json(view or graph)
        return
    place = [book.title, *((view.ref.place, view.section) if view else ())]
    terminal.say(", ".join(filter(None, place)), "bold underline")
    shown = (
        view.concepts
        if view
        else [each for each in graph.concepts if each.definition or each.plain]
    )
    if not shown:
        waiting = book.stages.get("concepts") in ("pending", "running")
        terminal.say("Its concepts are still being found." if waiting else "No concepts found.")
    _show(shown, graph)


def remove(
    document: Which,
    yes: Yes = False,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Delete a document, with its notes and reading history."""
    client = connect(url, space)
    book = client.document(document)
    if not yes:
        question = f"Delete {terminal.plain(book.title)}, with its notes and reading history?"
        typer.confirm(question, abort=True, err=True)
    deleted = client.delete(Document, f"/api/documents/{book.id}")
    if as_json:
        terminal.show_json(deleted)
    else:
        terminal.say(f"Deleted {deleted.title}.")


def _status(document: Document) -> str:
    if document.held_up:
        return f"{document.status} (held up)"
    running = [stage for stage, state in document.stages.items() if state == "running"]
    if document.status != "failed" and running:
        return f"{document.status} ({running[0]} {document.progress[running[0]]:.0%})"
    return document.status


def _show(shown: Sequence[Concept], graph: Graph) -> None:
    names = {concept.id: concept.name for concept in graph.concepts}
    needs = defaultdict(list)
    for edge in graph.edges:
        if edge.type == "depends_on":
            needs[edge.source].append(names[edge.target])
    for concept in shown:
        terminal.say()
        terminal.say(f"{concept.name} ({concept.ref.place})", "bold")
        if concept.definition:
            terminal.say(concept.definition, indent=2)
        if concept.plain:
            terminal.say(f"In plain words: {concept.plain}", indent=2)
        if needs[concept.id]:
            terminal.say(f"Needs: {', '.join(needs[concept.id])}", "dim", indent=2)
