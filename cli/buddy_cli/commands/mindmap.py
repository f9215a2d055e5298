"""`buddy mindmap`."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from buddy_cli import terminal
from buddy_cli.client import Client
from buddy_cli.commands.options import Json, Space, Url, Which
from buddy_shared.contracts.mindmap import MindMap, Progress
from buddy_shared.settings import load_settings

Format = StrEnum("Format", ["markdown", "mermaid", "opml", "json"])
Language = StrEnum("Language", ["auto", "en", "zh"])
Method = StrEnum("Method", ["rules", "llm"])


def mindmap(
    document: Which = "",
    form: Annotated[
        Format | None, typer.Option("--format", "-f", show_default="MINDMAP_FORMAT, or markdown")
    ] = None,
    regenerate: Annotated[bool, typer.Option("--regenerate", help="Make it again.")] = False,
    language: Annotated[Language | None, typer.Option(help="Make it again in a language.")] = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="Wait for a map that is being made.")
    ] = False,
    method: Annotated[Method | None, typer.Option(show_default="the best there is")] = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Print a document's mind map, in which each point has its page or time."""
    settings = load_settings(url=url, space=space)
    client = Client(settings)
    book = client.document(document)
    route = f"/api/documents/{book.id}/mindmap"
    if anew := regenerate or language:
        client.post(Progress, route, language=language or "auto")
    if anew or wait:
        for progress in client.events({"progress": Progress}, "GET", f"{route}/progress"):
            terminal.err.print(terminal.plain(f"Mind map: {progress.step}", "dim"))
    found = client.get(MindMap, route, method=method)
    chosen = "json" if as_json else form or settings.mindmap_format
    if chosen == "json":
        terminal.show_json(found)
        return
    terminal.warn(found.warnings)
    sys.stdout.write(client.text(route, format=chosen, method=found.method))
