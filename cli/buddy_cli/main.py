"""The `buddy` command."""

from importlib.metadata import version
from typing import Annotated

import typer

from buddy_cli.commands import (
    adding,
    agents,
    asking,
    correcting,
    doctor,
    exporting,
    library,
    links,
    memory,
    mindmap,
    profile,
    reading,
    reviewing,
    running,
    spaces,
    tokens,
)

app = typer.Typer(
    help="Buddy: a reading companion with a long memory. Start it with `buddy up`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(running.up)
app.command()(adding.add)
app.command("list")(library.list_documents)
app.command()(library.concepts)
app.command()(mindmap.mindmap)
app.command()(asking.ask)
app.command()(asking.search)
app.command()(reading.where)
app.command()(links.links)
app.command()(links.path)
app.command()(reading.stuck)
app.command()(reading.understood)
app.command()(reading.timeline)
app.command()(reviewing.review)
app.command()(exporting.anki)
app.command()(exporting.notes)
app.command()(memory.facts)
app.command()(memory.fact)
app.command()(memory.owner)
app.command()(profile.profile)
app.command()(correcting.correct)
app.command()(correcting.corrections)
app.command()(correcting.rebuild)
app.command()(correcting.enrich)
app.command()(library.remove)
app.command()(spaces.export)
app.command("import")(spaces.import_archive)
app.command()(spaces.forget)
app.command()(agents.mcp)
app.command()(doctor.doctor)
app.command()(running.serve)
app.add_typer(tokens.app, name="token")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"buddy {version('buddy-reader')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_show_version)
    ] = False,
) -> None:
    pass
