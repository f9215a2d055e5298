"""`buddy correct`, `corrections`, `rebuild` and `enrich`."""

from typing import Annotated
from urllib.parse import quote

import typer

from buddy_cli import terminal
from buddy_cli.commands import options
from buddy_cli.commands.adding import follow
from buddy_cli.commands.options import Json, Name, Space, Url, Which, Within, connect
from buddy_shared.contracts.corrections import WITH_ANOTHER, Action, Correction, Corrections
from buddy_shared.contracts.ingest import Document, Documents
from buddy_shared.errors import InvalidError


def correct(
    concept: Name,
    rename: Annotated[str | None, typer.Option(help="Its new name.")] = None,
    merge_into: Annotated[str | None, typer.Option(help="The concept that it really is.")] = None,
    needs: Annotated[str | None, typer.Option(help="A prerequisite to add.")] = None,
    not_needs: Annotated[str | None, typer.Option(help="A prerequisite to remove.")] = None,
    hide: Annotated[bool, typer.Option("--hide", help="It is no concept.")] = False,
    understood: Annotated[bool, typer.Option("--understood", help="You know it.")] = False,
    document: Within = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Correct Buddy about a concept."""
    flags: dict[Action, str | bool | None] = {
        "rename": rename,
        "merge": merge_into,
        "add_prerequisite": needs,
        "remove_prerequisite": not_needs,
        "hide": hide or None,
        "understood": understood or None,
    }
    given = [(action, value) for action, value in flags.items() if value is not None]
    if len(given) != 1:
        raise InvalidError(
            "Give one of --rename, --merge-into, --needs, --not-needs, --hide and --understood."
        )
    ((action, value),) = given
    client = connect(url, space)
    book = client.document(document or "")
    other = options.chosen_concept(client, book, str(value)) if action in WITH_ANOTHER else None
    made = client.post(
        Correction,
        "/api/corrections",
        action=action,
        concept_id=options.chosen_concept(client, book, concept).id,
        other_id=other.id if other else None,
        name=rename,
    )
    if as_json:
        terminal.show_json(made)
    else:
        terminal.say(made.description)


def corrections(
    document: Which = "",
    undo: Annotated[str | None, typer.Option(help="The id of a correction to take back.")] = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """List your corrections to a document's concepts, or take one back."""
    client = connect(url, space)
    book = client.document(document)
    if undo:
        client.discard(f"/api/corrections/{quote(undo, safe='')}")
    found = client.get(Corrections, f"/api/documents/{book.id}/corrections")
    if as_json:
        terminal.show_json(found)
    elif found.corrections:
        rows = [(each.id, each.description) for each in found.corrections]
        terminal.show_table(("Id", "Correction"), rows)
    else:
        terminal.say(f"{book.title} has no corrections.")


def rebuild(url: Url = None, space: Space = None, as_json: Json = False) -> None:
    """Remake the concepts and the search index from your files. History and corrections stay."""
    client = connect(url, space)
    started = client.post(Documents, "/api/rebuild").documents
    ended = [follow(client, each, quietly=as_json) for each in started]
    failed = [each for each in ended if each.error]
    if as_json:
        terminal.show_json(Documents(documents=ended))
    else:
        terminal.say(f"Rebuilt {terminal.counted(len(ended) - len(failed), 'document')}.")
    for each in failed:
        terminal.complain(f"{each.filename} failed: {each.error}")
    if failed:
        raise typer.Exit(1)


def enrich(
    document: Which = "", url: Url = None, space: Space = None, as_json: Json = False
) -> None:
    """Have the language model work on more of a document, in the background."""
    client = connect(url, space)
    started = client.post(Document, f"/api/documents/{client.document(document).id}/enrich")
    if as_json:
        terminal.show_json(started)
    else:
        terminal.say(f"The model is working on {started.title}. `buddy list` shows how far it is.")
