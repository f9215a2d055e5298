"""Read a life log of any format."""

from pathlib import Path

from buddy_ingest.parsing.logs.archive import conversation_files
from buddy_ingest.parsing.logs.bank.statement import read_statement
from buddy_ingest.parsing.logs.calendar.agenda import read_calendar
from buddy_ingest.parsing.logs.collecting import Collector
from buddy_ingest.parsing.logs.json_items import read_json
from buddy_ingest.parsing.logs.mail.mbox import read_mailbox
from buddy_ingest.parsing.logs.sniffing import log_format
from buddy_ingest.parsing.titles import choose_title
from buddy_shared.contracts.records import DateOrder, Log
from buddy_shared.errors import InvalidError, UnsupportedError

_HEAD = 4096


def read_log(
    path: Path, filename: str, dates: DateOrder | None = None, room: int | None = None
) -> Log:
    """Give the file's records, or raise `InvalidError` with a reason for the user.

    `dates` is for a file that does not show whether its days or its months come first.
    `room` is the most records that are wanted.
    """
    with path.open("rb") as file:
        head = file.read(_HEAD)
    if not head:
        raise InvalidError("The file is empty.")
    found, name = Collector(room), ""
    match log_format(filename, head):
        case "json":
            read_json(path.read_bytes(), dates, found)
        case "archive":
            for data in conversation_files(path):
                read_json(data, dates, found)
        case "calendar":
            name = read_calendar(path.read_bytes(), found)
        case "mail":
            read_mailbox(path, found)
        case "bank":
            read_statement(path.read_bytes(), dates, found)
        case None:
            raise UnsupportedError(
                "This file is not a life log. Buddy imports JSON Lines (.jsonl), calendars (.ics), "
                "mail (.mbox, .eml), bank statements (.csv) and ChatGPT's export (.json, .zip)."
            )
    return found.log(choose_title(name, filename=filename))
