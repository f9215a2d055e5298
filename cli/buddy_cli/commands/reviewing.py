"""`buddy review`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

import typer

from buddy_cli import terminal
from buddy_cli.client import Client
from buddy_cli.commands import options
from buddy_cli.commands.options import Json, Label, Page, Space, Url, Which, connect
from buddy_cli.quiz import Quiz
from buddy_cli.terminal import counted
from buddy_shared.contracts.review import MAX_CARDS, Due, Readiness
from buddy_shared.errors import InvalidError

_STANDINGS = {"known": "known", "unsure": "not checked", "missed": "missed"}


def review(
    document: Which = "",
    limit: Annotated[int, typer.Option(min=1, max=MAX_CARDS, help="The most cards to ask.")] = 20,
    ready: Annotated[
        bool, typer.Option("--ready", help="Am I ready for the chapter that holds a page?")
    ] = False,
    page: Page = None,
    label: Label = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Answer the recall cards that are due, of one document or all. --json only lists them."""
    client = connect(url, space)
    if ready:
        book = client.document(document)
        _am_i_ready(
            client, book.id, options.needed_page(client, book, page, label), as_json=as_json
        )
    elif page or label is not None:
        raise InvalidError("--page and --label go with --ready.")
    else:
        _round(client, options.kept_to(client, document), limit, as_json=as_json)


def _round(client: Client, document_id: str | None, limit: int, *, as_json: bool) -> None:
    fetch = partial(client.get, Due, "/api/cards/due", document_id=document_id)
    due = fetch(limit=limit)
    if as_json:
        terminal.show_json(due)
        return
    if due.cards:
        with _quiz(client) as quiz:
            for number, card in enumerate(due.cards, 1):
                # A walk may have come to it already.
                if card.concept_id not in quiz.passed:
                    quiz.ask(card, f"Card {number} of {len(due.cards)}")
        due = fetch(limit=0)
    terminal.say(_outlook(due))


def _am_i_ready(client: Client, document_id: str, page: int, *, as_json: bool) -> None:
    fetch = partial(client.get, Readiness, f"/api/documents/{document_id}/readiness", page=page)
    found = fetch()
    if as_json:
        terminal.show_json(found)
        return
    if found.cards:
        with _quiz(client) as quiz:
            while card := next((c for c in found.cards if c.concept_id not in quiz.passed), None):
                quiz.ask(card, "Before you read on")
                found = fetch()
    terminal.say(found.message, "bold")
    unasked = {each.concept_id for each in found.cards}
    for each in found.prerequisites:
        if each.concept_id not in unasked:
            standing = _STANDINGS.get(each.standing, each.standing)
            terminal.say(f"{each.name}: {standing} ({each.ref.place_from(document_id)})", indent=2)


@contextmanager
def _quiz(client: Client) -> Iterator[Quiz]:
    """Each answer is kept as it is given, so a round can be left at any point."""
    quiz, stopped = Quiz(client), False
    try:
        yield quiz
    except (KeyboardInterrupt, EOFError):
        stopped = True
        terminal.say()
    terminal.say()
    score = f"You passed {sum(quiz.passed.values())} of {counted(len(quiz.passed), 'card')}."
    terminal.say(" ".join(["Stopped."] * stopped + [score] * bool(quiz.passed)))
    if stopped:
        raise typer.Exit


def _outlook(due: Due) -> str:
    if due.due:
        return f"Still due: {counted(due.due, 'card')}."
    if due.next_at:
        return f"Nothing is due until {terminal.local(due.next_at)}."
    return terminal.NO_CARDS
