"""`buddy doctor`."""

from collections.abc import Iterator

import typer

from buddy_cli import terminal
from buddy_cli.client import Client
from buddy_cli.commands.options import Json, Space, Url, connect
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.health import Health, ModelReport
from buddy_shared.contracts.ingest import Documents
from buddy_shared.errors import BuddyError


class Report(Model):
    """A problem needs mending; a warning names something that Buddy works without."""

    services: dict[str, str] = {}
    model: ModelReport = ModelReport()
    problems: list[str]
    warnings: list[str] = []


def doctor(url: Url = None, space: Space = None, as_json: Json = False) -> None:
    """Check that Buddy is well, and say what to do where it is not."""
    report = _examine(connect(url, space))
    if as_json:
        terminal.show_json(report)
    else:
        if report.services:
            terminal.show_table(("Service", "State"), report.services.items())
        if report.model.context_tokens:
            size = report.model.context_tokens
            terminal.say(f"The model {report.model.name} answers, with a context of {size} tokens.")
        terminal.warn(report.warnings)
        for problem in report.problems:
            terminal.complain(problem)
        if not report.problems:
            terminal.say("Buddy is well.")
    if report.problems:
        raise typer.Exit(1)


def _examine(client: Client) -> Report:
    try:
        health = client.health()
    except BuddyError as error:
        return Report(problems=[str(error)])
    model = client.get(ModelReport, "/api/model") if health.services.get("chat") == "ok" else None
    return Report(
        services=dict(health.services),
        model=model or ModelReport(),
        problems=[*_problems(health), *([model.problem] if model and model.problem else [])],
        warnings=list(_warnings(client, health)),
    )


def _problems(health: Health) -> Iterator[str]:
    down = [name for name, state in health.services.items() if state != "ok"]
    # The gateway has just answered over HTTP, so if it cannot hear even itself, the broker is out.
    for name in ["broker"] if "gateway" in down else down:
        yield (
            f"{name} is down. `buddy up` restarts it; if it stays down, "
            f"read logs/{name}.log in the data folder."
        )


def _warnings(client: Client, health: Health) -> Iterator[str]:
    yield from health.warnings
    if health.dead_letters:
        count = terminal.counted(health.dead_letters, "message")
        yield f"Buddy gave up on {count} in the last 30 days. Look for 'dead letter' in its logs."
    if health.services.get("ingest") == "ok":
        for document in client.get(Documents, "/api/documents").documents:
            if document.error:
                yield f"{document.filename} failed: {document.error}"
