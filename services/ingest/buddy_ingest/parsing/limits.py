"""What one file may hold. Each limit is far beyond real use, and is checked before the work."""

from buddy_shared.errors import TooLargeError

MEGABYTE = 1_000_000

MAX_PAGES = 20_000
# Of a life log's archive.
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
# Of a document's text and markup. The pictures in an EPUB or a DOCX are never unpacked.
MAX_TEXT_BYTES = 200 * MEGABYTE
# A tag costs some forty times its bytes once it is parsed.
MAX_TAGS = 5_000_000
# These two are libxml2's. A web page may go deeper, as each tag that it leaves open adds a level.
MAX_NESTING = 256
MAX_HTML_NESTING = 2048
# Of a picture in a PDF that OCR is to read. A2 at 600 dots an inch has 139 million.
MAX_PICTURE_PIXELS = 250_000_000

# Life logs. The records of one file are all in memory at once.
MAX_FILE_RECORDS = 500_000
MAX_RECORD_NESTING = 32
# Of a row of a table, and of a record's fields other than its text.
MAX_RECORD_CHARS = 100_000
MAX_MAIL_CONTAINERS = 100
# A few lines of a calendar can ask for any number of repeats, or for a search that finds none.
MAX_EVENT_REPEATS = 5000
MAX_FILE_REPEATS = 200_000
MAX_REPEAT_STEPS = 1_000_000


def too_many_pages() -> TooLargeError:
    return TooLargeError(f"This file has more than {MAX_PAGES:,} pages. Add it in parts.")


def too_much_text() -> TooLargeError:
    return TooLargeError(
        f"This file holds more than {MAX_TEXT_BYTES // MEGABYTE} MB of text. Add it in parts."
    )


def too_deep(limit: int = MAX_NESTING) -> TooLargeError:
    return TooLargeError(
        f"This file is nested more than {limit:,} levels deep. Export it again, and add the copy."
    )


def no_room(room: int) -> TooLargeError:
    cause = (
        f"This file has more records than the {room:,} that the space has room for."
        if room
        else "The space has no room for more records."
    )
    return TooLargeError(
        f"{cause} Add the file to another space, delete an import, or raise BUDDY_MAX_RECORDS."
    )


class TagAllowance:
    """Counts the tags of a file's parts, each before it is parsed."""

    def __init__(self) -> None:
        self._left = MAX_TAGS

    def spend(self, markup: bytes) -> None:
        self._left -= markup.count(b"<")
        if self._left < 0:
            raise TooLargeError(f"This file has more than {MAX_TAGS:,} tags. Add it in parts.")
