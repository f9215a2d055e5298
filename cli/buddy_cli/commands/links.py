"""`buddy links` and `path`."""

from typing import Annotated
from urllib.parse import quote

import typer

from buddy_cli import terminal
from buddy_cli.commands import options
from buddy_cli.commands.options import Json, Label, Name, Page, Space, Url, Which, Within, connect
from buddy_shared.contracts.graph import ConceptLinks, ReadingPath
from buddy_shared.errors import InvalidError


def links(
    concept: Name,
    document: Within = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Show what a concept needs and what depends on it, each with its evidence."""
    client = connect(url, space)
    named = options.chosen_concept(client, client.document(document or ""), concept)
    found = client.get(ConceptLinks, f"/api/concepts/{quote(named.id, safe='')}")
    if as_json:
        terminal.show_json(found)
        return
    terminal.say(f"{found.name} ({found.ref.place})", "bold underline")
    if found.definition:
        terminal.say(found.definition)
    for heading, neighbours in (("It needs", found.depends_on), ("Needed by", found.needed_by)):
        terminal.say()
        terminal.say(f"{heading}:" if neighbours else f"{heading}: nothing known.", "bold")
        for each in neighbours:
            terminal.say(f"{each.name} ({each.ref.place})", indent=2)
            terminal.say(each.link.evidence, "dim", indent=4)


def path(
    document: Which = "",
    page: Page = None,
    label: Label = None,
    concept: Annotated[str | None, typer.Option(help="A concept's name.")] = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """List the earlier pages to read before a page or a concept, less what you understand."""
    client = connect(url, space)
    book = client.document(document)
    number = options.chosen_page(client, book, page, label)
    if bool(number) == bool(concept):
        raise InvalidError("Say what the path leads to, with one of --page, --label and --concept.")
    goal = options.chosen_concept(client, book, concept).id if concept else None
    found = client.get(ReadingPath, f"/api/documents/{book.id}/path", page=number, concept_id=goal)
    if as_json:
        terminal.show_json(found)
        return
    if not found.steps:
        terminal.say("You need read nothing first.")
    terminal.show_path(found, book.id)
