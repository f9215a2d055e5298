"""Choose what a document is called."""

import re
from pathlib import PurePosixPath

from buddy_ingest.parsing.characters import one_line

LONGEST_TITLE = 200
# What authoring programs put in the title field when the author did not.
_PLACEHOLDER = re.compile(
    r"^(?:\(?(?:untitled|unknown|unspecified|anonymous|no title|none)\b.{0,12}|title"
    r"|(?:document|presentation|slide|book|layout) ?\d*|powerpoint presentation)$"
    r"|^microsoft \w+ - |^[a-z]:\\|^/|^\S*_\S*$|^[\W\d]*$|\ufffd"
    r"|\.(?:docx?|dvi|e?ps|indd|odt|pdf|pptx?|qx[dp]|rtf|tex|txt)$",
    re.IGNORECASE,
)


def choose_title(*candidates: str, filename: str) -> str:
    """Take the first candidate that reads as a title, or else the file's name."""
    for title in map(one_line, candidates):
        if len(title) <= LONGEST_TITLE and not _PLACEHOLDER.search(title):
            return title
    stem = PurePosixPath(filename.replace("\\", "/")).stem
    return one_line(stem.replace("_", " ")) or "Untitled"
