"""Printing. A document's words are shown as they are, never as markup or terminal codes."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from buddy_shared.contracts.base import Model
from buddy_shared.contracts.graph import ReadingPath
from buddy_shared.contracts.memory import RecordRef
from buddy_shared.contracts.refs import Ref

NO_CARDS = "There are no cards yet. They come from what you are stuck on, ask about or highlight."

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

out = Console()
err = Console(stderr=True)


def plain(text: object, style: str = "") -> Text:
    return Text(_CONTROL.sub(" ", str(text)), style)


def say(text: str = "", style: str = "", indent: int = 0) -> None:
    """Wrap lines for a terminal, but leave them whole in a pipe."""
    # Padded, an empty line has no width, and is not printed.
    if out.is_terminal and text:
        out.print(Padding(plain(text, style), (0, 0, 0, indent), expand=False))
    else:
        out.print(plain(" " * indent + text), soft_wrap=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        err.print(plain(f"Note: {warning}", "yellow"), soft_wrap=True)


def complain(text: str) -> None:
    err.print(plain(f"Error: {text}", "red"), soft_wrap=True)


def show_json(value: Model) -> None:
    print(value.model_dump_json(), flush=True)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Only the last column is wrapped."""
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, no_wrap=heading != headings[-1], overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    (out if out.is_terminal else Console(width=10_000)).print(table)


def show_path(path: ReadingPath, document_id: str) -> None:
    for count, step in enumerate(path.steps, 1):
        place = ": ".join(filter(None, (step.ref.place_from(document_id), step.section)))
        say(f"{count}. {place}", "bold")
        say(", ".join(each.name for each in step.concepts), indent=3)


def local(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def source(ref: Ref | RecordRef) -> str:
    if isinstance(ref, RecordRef):
        return f"{ref.source or 'A record'}, {ref.place} (memory {ref.memory_id})"
    is_enough = ref.type == "video" or ref.label == str(ref.page)
    physical = "" if is_enough else f" (page {ref.page} of the file)"
    return f"{ref.title}, {ref.place}{physical}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
