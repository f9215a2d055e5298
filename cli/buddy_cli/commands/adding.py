"""`buddy add`."""

import re
import time
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn

from buddy_cli import terminal
from buddy_cli.client import Client
from buddy_cli.commands.options import Json, Space, Url, connect
from buddy_shared.contracts.ingest import Document
from buddy_shared.errors import BuddyError, InvalidError, UnavailableError

POLL_SECONDS = 0.2
# Long enough for `buddy up` to restart a service that died.
PATIENCE_SECONDS = 20
# What is taken from a folder. A file that is named outright is judged by what it holds.
ENDINGS = frozenset({
    ".pdf", ".epub", ".docx", ".html", ".htm", ".xhtml", ".md", ".markdown", ".txt",
    ".srt", ".vtt", ".sbv", ".jsonl", ".ndjson", ".ics", ".mbox", ".eml", ".csv", ".tsv",
})  # fmt: skip

Dates = StrEnum("Dates", ["dmy", "mdy"])


def add(
    files: Annotated[
        list[Path], typer.Argument(help="Books, captions and life logs, or folders of them.")
    ],
    media: Annotated[
        str | None,
        typer.Option(metavar="FILE_OR_URL", help="The video or audio that the captions belong to."),
    ] = None,
    dates: Annotated[
        Dates | None,
        typer.Option(help="Whether a statement's dates have the day or the month first."),
    ] = None,
    wait: Annotated[bool, typer.Option(help="Follow each file until it is ready.")] = True,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Add files to the library."""
    files = [file for path in files for file in _files_in(path)]
    if media is not None and len(files) > 1:
        raise InvalidError("--media belongs to one file of captions. Add the others separately.")
    client = connect(url, space)
    added = [
        add_file(client, path, media=media, dates=dates, wait=wait, as_json=as_json)
        for path in files
    ]
    if not all(added):
        raise typer.Exit(1)


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = [
        each
        for each in sorted(path.rglob("*"))
        if each.is_file()
        and (each.suffix.lower() in ENDINGS or each.name.endswith("conversations.json"))
        and not _is_byproduct(each, path)
    ]
    if not found:
        raise InvalidError(f"The folder {path} holds no file of a type that Buddy reads.")
    return found


def _is_byproduct(file: Path, folder: Path) -> bool:
    """Hidden files, Word's locks, and what a browser saves beside a page."""
    inside = file.relative_to(folder)
    pages = [folder / each for each in inside.parents if each.name.endswith("_files")]
    return any(part.startswith((".", "~$")) for part in inside.parts) or any(
        Path(str(page).removesuffix("_files") + ending).is_file()
        for page in pages
        for ending in (".html", ".htm")
    )


def add_file(
    client: Client,
    path: Path,
    *,
    media: str | None = None,
    dates: str | None = None,
    wait: bool = True,
    as_json: bool = False,
) -> bool:
    """Add one file, report on it, and say whether all went well."""
    try:
        document = client.upload(path, dates)
        known = document.status == "ready"
        if wait and not known:
            document = follow(client, document, quietly=as_json)
    except UnavailableError:
        raise
    except BuddyError as error:
        terminal.complain(f"{path}: {error}")
        return False

    attached = True
    if media is not None and not document.error:
        document, attached = _with_media(client, document, media)
    if as_json:
        terminal.show_json(document)
    elif document.status == "processing":
        terminal.say(f"{path} is processing as {document.id}. `buddy list` shows how far it is.")
    elif document.status == "ready":
        size = terminal.counted(
            *((document.records, "record") if document.kind == "log" else (document.pages, "page"))
        )
        state = "was added before, and is ready" if known else "is ready"
        terminal.say(f"{document.title} {state}: {size}, id {document.id}.")
    if media is not None and attached and not (as_json or document.error):
        terminal.say(f"Its recording is {media}.")
    terminal.warn(document.warnings)
    if document.error:
        terminal.complain(f"{path} failed: {document.error}")
    return attached and document.error is None


def _with_media(client: Client, document: Document, media: str) -> tuple[Document, bool]:
    recording = media if re.match(r"\w+://", media) else Path(media).expanduser()
    try:
        return document.model_copy(update={"media": client.attach(document, recording)}), True
    except UnavailableError:
        raise
    except BuddyError as error:
        terminal.complain(f"{media}: {error}")
        return document, False


def follow(client: Client, first: Document, *, quietly: bool) -> Document:
    columns = (TextColumn("  {task.description:<9}"), BarColumn(), TaskProgressColumn())
    state = TextColumn("{task.fields[state]}")
    bars: dict[str, TaskID] = {}
    if not quietly:
        terminal.err.print(terminal.plain(first.filename, "bold"))
    with Progress(*columns, state, console=terminal.err, disable=quietly) as progress:
        said = None
        for document in _updates(client, first):
            if document.held_up and document.held_up != said:
                terminal.warn([document.held_up])
            said = document.held_up
            for stage, status in document.stages.items():
                if stage not in bars:
                    bars[stage] = progress.add_task(stage, total=1, state=status)
                share = 0 if status == "skipped" else document.progress[stage]
                progress.update(bars[stage], completed=share, state=status)
    return document


def _updates(client: Client, document: Document) -> Iterator[Document]:
    yield document
    heard = time.monotonic()
    while document.status == "processing":
        time.sleep(POLL_SECONDS)
        try:
            document = client.get(Document, f"/api/documents/{document.id}")
        except UnavailableError:
            if time.monotonic() - heard > PATIENCE_SECONDS:
                raise
        else:
            heard = time.monotonic()
            yield document
