"""The arguments and options that the gateway's clients share."""

import re
from difflib import get_close_matches
from typing import Annotated
from urllib.parse import quote

import typer

from buddy_cli.client import Client
from buddy_shared.contracts.graph import Concept, Graph, Outline, concept_id
from buddy_shared.contracts.ingest import Document
from buddy_shared.contracts.refs import clock
from buddy_shared.errors import InvalidError, NotFoundError
from buddy_shared.settings import load_settings
from buddy_shared.text.terms import term_key

Url = Annotated[str | None, typer.Option(help="Where Buddy runs.", show_default="this machine")]
Space = Annotated[str | None, typer.Option(help="Whose library to use.", show_default="me")]
Json = Annotated[bool, typer.Option("--json", help="Print the reply as JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file of that name.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Which = Annotated[str, typer.Argument(help="A document's id, or part of its title or file name.")]
Within = Annotated[str | None, typer.Option("--document", "-d", help="Keep to one document.")]
Name = Annotated[str, typer.Argument(help="A concept's name.")]
Page = Annotated[int | None, typer.Option(min=1, help="A page by its place in the file, from 1.")]
AsOf = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="As things stood that day.")]
Label = Annotated[
    str | None, typer.Option(help="A page by its printed number, or a lecture's time.")
]

_TIME = re.compile(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?")


def connect(url: str | None, space: str | None) -> Client:
    return Client(load_settings(url=url, space=space))


def kept_to(client: Client, document: str | None) -> str | None:
    """The id of the document that a command keeps to, if one was named."""
    return client.document(document).id if document else None


def chosen_page(client: Client, book: Document, page: int | None, label: str | None) -> int | None:
    if label is None:
        return page
    if page is not None:
        raise InvalidError("Give --page or --label, not both.")
    outline = client.get(Outline, f"/api/documents/{book.id}/outline")
    if times := [each for each in outline.spoken if each]:
        return _page_at(label, times, book.title)
    labels = outline.labels
    pages = [n for n, each in enumerate(labels, 1) if each.casefold() == label.casefold()]
    if not pages:
        raise NotFoundError(
            f"No page of {book.title!r} is labelled {label!r}. Try {labels[0]} to {labels[-1]}."
        )
    if len(pages) > 1:
        choices = " or ".join(f"--page {n}" for n in pages)
        raise InvalidError(f"Several pages are labelled {label!r}. Use {choices}.")
    return pages[0]


def _page_at(time: str, pages: list[tuple[float, float]], title: str) -> int:
    """A pause belongs to the page before it, and the opening silence to the first."""
    end = max(end for _, end in pages)
    hint = f"Try 0:00 to {clock(end)}."
    if not (parts := _TIME.fullmatch(time.strip())):
        raise InvalidError(f"{time!r} is not a time such as 12:30 or 1:02:03. {hint}")
    numbers = [int(each) for each in parts.groups() if each]
    second = sum(number * 60**place for place, number in enumerate(reversed(numbers)))
    if second > end:
        raise NotFoundError(f"{title!r} ends before {time}. {hint}")
    return max(1, sum(int(start) <= second for start, _ in pages))


def needed_page(client: Client, book: Document, page: int | None, label: str | None) -> int:
    if number := chosen_page(client, book, page, label):
        return number
    raise InvalidError("Say which page, with --page or --label.")


def chosen_concept(client: Client, book: Document, name: str) -> Concept:
    """Find a concept by any of its names, or else suggest some that are spelt nearly so."""
    identifier = concept_id(book.id, term_key(name))
    try:
        return client.get(Concept, f"/api/concepts/{quote(identifier, safe='')}")
    except NotFoundError:
        concepts = client.get(Graph, f"/api/documents/{book.id}/graph").concepts
    near = " or ".join(map(repr, get_close_matches(name, [each.name for each in concepts])))
    hint = f"Did you mean {near}?" if near else "`buddy concepts` lists them."
    raise NotFoundError(f"{book.title!r} has no concept {name!r}. {hint}")
