"""Turn each message of an mbox file into a record."""

import codecs
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from email.errors import MessageError
from email.utils import parsedate_to_datetime
from pathlib import Path

from buddy_ingest.parsing.decoding import decode
from buddy_ingest.parsing.logs.collecting import Collector, UnreadableError, check_count
from buddy_ingest.parsing.logs.mail.mime import Headers, body_of, parse_message
from buddy_ingest.parsing.logs.moments import parse_moment
from buddy_ingest.parsing.logs.words import folded
from buddy_shared.contracts.records import LogRecord

# The `mailbox` module starts a message at any line that opens with "From ", as a sentence may.
_ENVELOPE = re.compile(rb"From \S+ +(\w{3},? [\w ]{5,12} \d\d?:\d\d.*)")
_ESCAPED = re.compile(rb">+From ")
_MESSAGE_ID = re.compile(r"<[^<>\s]+>")
# Gmail writes its own labels in the account's language.
_SENT = frozenset({
    "sent", "gesendet", "envoyes", "messages envoyes", "enviados", "enviado", "inviati",
    "posta inviata", "verzonden", "wyslane", "skickat",
})  # fmt: skip
_UNWANTED = frozenset({
    "spam", "trash", "bin", "papierkorb", "corbeille", "papelera", "cestino", "prullenbak",
    "lixeira", "kosz", "draft", "drafts", "entwurfe", "brouillons", "borradores", "bozze",
})  # fmt: skip
_STATES = frozenset({"opened", "unread", "archived"})


def read_mailbox(path: Path, found: Collector) -> None:
    threads: dict[str, str] = {}
    unwanted = 0
    for number, (delivered, data) in enumerate(_messages(_lines(path)), 1):
        check_count(number, "messages")
        try:
            if record := _record(data, delivered, threads):
                found.add(f"Message {number}", record)
            else:
                unwanted += 1
        except UnreadableError as error:
            found.skip(f"Message {number}", error)
        except (MessageError, ValueError, LookupError, RecursionError):
            found.skip(f"Message {number}", "it is damaged")
    if unwanted:
        found.note(f"Spam, trash and drafts were left out ({unwanted:,} in all).")


def _lines(path: Path) -> Iterator[bytes]:
    """Stream the file, most of which is attachments, unless an editor has saved it its own way."""
    with path.open("rb") as file:
        first = file.readline(4096).removeprefix(codecs.BOM_UTF8)
        if b"\0" in first:
            yield from decode(path.read_bytes()).text.encode().splitlines(keepends=True)
        elif b"\r" in first.rstrip():
            yield from (first + file.read()).splitlines(keepends=True)
        else:
            yield first
            yield from file


def _messages(lines: Iterable[bytes]) -> Iterator[tuple[str, bytes]]:
    """Give each with the time on its envelope."""
    delivered, kept = "", list[bytes]()
    for line in lines:
        if envelope := _ENVELOPE.match(line):
            if kept:
                yield delivered, b"".join(kept)
            delivered, kept = envelope[1].decode("ascii", "replace"), []
        elif kept or line.strip():
            kept.append(line[1:] if _ESCAPED.match(line) else line)
    if kept:
        yield delivered, b"".join(kept)


def _record(data: bytes, delivered: str, threads: dict[str, str]) -> LogRecord | None:
    message = parse_message(data)
    if not message.keys():
        raise UnreadableError("it has no headers")
    headers = Headers(message)
    labels = [each.strip(' "') for each in headers.text("x-gmail-labels").split(",")]
    names = set(map(folded, labels))
    if names & _UNWANTED:
        return None
    shown = {
        "From": headers.people("from"),
        "To": headers.people("to"),
        "Subject": headers.text("subject"),
    }
    # A bar in a subject could pass for the start of the body.
    heading = " | ".join(f"{name}: {value.replace('|', '/')}" for name, value in shown.items())
    return LogRecord(
        id=headers.raw("message-id").strip("<>"),
        ts=_moment(headers.raw("date"), delivered),
        source="email",
        type="sent" if names & _SENT else "inbox",
        text=f"{heading} | Body: {body_of(message)}",
        tags=[label for label in labels if label and label.lower() not in _STATES],
        session=_thread(headers, threads),
    )


def _moment(*stamps: str) -> datetime:
    for stamp in stamps:
        try:
            moment = parsedate_to_datetime(stamp)
        except (ValueError, OverflowError):
            # Scripts that send mail often write ISO's form, where the year comes first.
            if stamp[:4].isdigit() and (written := parse_moment(stamp, lambda: "dmy")):
                return written
            continue
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise UnreadableError("it has no date")


def _thread(headers: Headers, threads: dict[str, str]) -> str:
    """`threads` has the thread of each message seen or referred to so far."""
    chain = " ".join(map(headers.raw, ["references", "in-reply-to", "message-id"]))
    ids = [each.strip("<>") for each in _MESSAGE_ID.findall(chain)]
    known = next((threads[each] for each in ids if each in threads), ids[0] if ids else "")
    thread = headers.raw("x-gm-thrid") or known
    threads.update(dict.fromkeys(ids, thread))
    return thread
