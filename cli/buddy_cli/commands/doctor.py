"""`buddy doctor`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from buddy_cli import terminal
from buddy_cli.client import Client
from buddy_cli.commands.options import Json, Space, Url, connect
from buddy_shared.contracts.health import Diagnosis, Health, ModelReport, Replay
from buddy_shared.contracts.ingest import Documents
from buddy_shared.errors import BuddyError


class Report(Diagnosis):
    """A problem needs mending; a warning names something that Buddy works without."""

    services: dict[str, str] = {}
    model: ModelReport = ModelReport()
    problems: list[str]
    warnings: list[str] = []


def doctor(
    replay: Annotated[
        int | None, typer.Option(metavar="ID", min=1, help="Send this dead letter again.")
    ] = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Check that Buddy is well, and say what to do where it is not."""
    if replay:
        _replay(connect(url, space), replay, as_json)
        return
    report = _examine(connect(url, space))
    if as_json:
        terminal.show_json(report)
    else:
        _show_tables(report)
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


def _replay(client: Client, letter_id: int, as_json: bool) -> None:
    done = client.post(Replay, f"/api/dead-letters/{letter_id}/replay")
    if as_json:
        terminal.show_json(done)
    elif done.outcome == "obsolete":
        terminal.say(f"Dropped dead letter {done.id}: its document was deleted or begun anew.")
    else:
        terminal.say(f"Sent dead letter {done.id} to {done.consumer}. `buddy list` shows progress.")


def _show_tables(report: Report) -> None:
    services = [(n, state, report.replicas.get(n, "?")) for n, state in report.services.items()]
    queues = [(b.consumer, b.waiting, b.under_way) for b in report.backlogs]
    letters = [
        (each.id, terminal.local(each.at), each.consumer, each.cause)
        for each in report.dead_letters
    ]
    if services:
        terminal.show_table(("Service", "State", "Replicas"), services)
        terminal.say()
    if busy := [row for row in queues if any(row[1:])]:
        terminal.show_table(("Queue", "Waiting", "Under way"), busy)
        terminal.say()
    elif queues:
        terminal.say(f"All {len(queues)} queues are empty.")
    if letters:
        terminal.show_table(("Dead letter", "When", "Consumer", "Cause"), letters)


def _examine(client: Client) -> Report:
    try:
        health = client.health()
    except BuddyError as error:
        return Report(problems=[str(error)])
    model = client.get(ModelReport, "/api/model") if health.services.get("chat") == "ok" else None
    problems = [*_problems(health), *([model.problem] if model and model.problem else [])]
    diagnosis = Diagnosis()
    if health.services.get("gateway") == "ok":
        try:
            diagnosis = client.get(Diagnosis, "/api/diagnosis")
        except BuddyError as error:
            problems.append(str(error))
    return Report(
        **diagnosis.model_dump(),
        services=dict(health.services),
        model=model or ModelReport(),
        problems=problems,
        warnings=list(_warnings(client, health)),
    )


def _problems(health: Health) -> Iterator[str]:
    down = [name for name, state in health.services.items() if state != "ok"]
    # The gateway has just answered over HTTP, so if it cannot hear even itself, the broker is out.
    for name in ["broker"] if "gateway" in down else down:
        yield (
            f"{name} is down. `buddy up` restarts it; if it stays down, "
            f"read logs/{name}.log in the data folder, or `docker compose logs`."
        )


def _warnings(client: Client, health: Health) -> Iterator[str]:
    yield from health.warnings
    if health.dead_letters:
        count = terminal.counted(health.dead_letters, "message")
        yield f"Buddy gave up on {count}. Mend the cause, then run `buddy doctor --replay ID`."
    if health.services.get("ingest") == "ok":
        for document in client.get(Documents, "/api/documents").documents:
            if document.error:
                yield f"{document.filename} failed: {document.error}"
            elif document.held_up:
                yield f"{document.filename} is held up. {document.held_up}"
