"""Read a life log of any format."""

import json
from pathlib import Path

from buddy_ingest.parsing.decoding import decode
from buddy_ingest.parsing.logs.collecting import Collector
from buddy_ingest.parsing.logs.native import native_record
from buddy_ingest.parsing.titles import choose_title
from buddy_shared.contracts.records import DateOrder, Log


def read_log(path: Path, filename: str, dates: DateOrder | None = None) -> Log:
    """Give the file's records, or raise `InvalidError` with a reason for the user."""
    found = Collector()
    for number, line in enumerate(decode(path.read_bytes()).text.split("\n"), 1):
        try:
            if line.strip():
                found.add(f"Line {number}", native_record(json.loads(line)))
        except ValueError as error:
            found.skip(f"Line {number}", error)
    return found.log(choose_title(filename=filename))
