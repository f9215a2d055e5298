"""The `buddy` command."""

import sys

import typer

from buddy_cli.commands import adding, asking, doctor, library, running
from buddy_cli.terminal import complain
from buddy_shared.errors import BuddyError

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
app.command()(asking.ask)
app.command()(asking.search)
app.command()(asking.stuck)
app.command()(library.remove)
app.command()(doctor.doctor)
app.command()(running.serve)


def main() -> None:
    try:
        app(prog_name="buddy")
    except BuddyError as error:
        complain(str(error))
        sys.exit(1)
