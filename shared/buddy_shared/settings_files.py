"""Files that the user edits by hand, in whatever way their editor saves them."""

import codecs
import difflib
import io
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import parse_stream

from buddy_shared.errors import SetupError

_MAX_BYTES = 1_000_000
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# However a line was meant to set a variable: for a shell, for Windows, or as YAML.
_MEANT = re.compile(r"(?i)\s*(?:(?:export|setx?|-)\s+|\$env:)?[\"']?(BUDDY_\w+)")
_CURLY_QUOTES = ("“", "”", "‘", "’", "„")
# docker-compose.yml reads this one from the same file.
_COMPOSE_ONLY = ("BUDDY_PORTS",)
_ALIKE = 0.88


def read_settings_file(path: Path) -> str:
    """Give text whose lines end in "\\n". Raises `OSError`."""
    data = _bytes_of(path)
    try:
        text = data.decode(_unicode_form(data))
    except UnicodeDecodeError:
        # Names and numbers are ASCII, so a wrong guess can spoil only a comment.
        text = data.decode("cp1252", "replace")
    return re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")


def checked_env_file(path: Path, fields: Collection[str]) -> str:
    """Give the file's encoding. Refuse a line of Buddy's that would be passed over in silence."""
    # A folder of this name is a virtual environment, and a pipe can be read only once.
    if not path.is_file():
        return "utf-8-sig"
    try:
        data = _bytes_of(path)
    except OSError as error:
        raise SetupError(f"Cannot read {path.absolute()}: {error.strerror}.") from error
    encoding = _unicode_form(data)
    text = re.sub(r"\r\n?", "\n", data.decode(encoding, "replace"))
    mixed = SetupError(f"{path.absolute()} is in more than one encoding. Save it as UTF-8.")
    if "\0" in text:
        raise mixed
    values = {each.key.upper(): each.value for each in parse_stream(io.StringIO(text)) if each.key}
    known = [*(f"BUDDY_{name.upper()}" for name in fields), *_COMPOSE_ONLY]
    for number, line in enumerate(text.split("\n"), 1):
        if meant := _MEANT.match(line.lstrip("\ufeff")):
            name = meant[1].upper()
            if fault := _fault(name, values.get(name), known):
                raise SetupError(f"Line {number} of {path.absolute()} {fault}.")
    if "\ufffd" not in text:
        return encoding
    # Only comments and other programs' lines are damaged, and Latin-1 can read any byte.
    ours = (value for name, value in values.items() if name in known and value)
    if encoding != "utf-8-sig" or data.startswith(codecs.BOM_UTF8) or not "".join(ours).isascii():
        raise mixed
    return "latin-1"


def _fault(name: str, value: str | None, known: Collection[str]) -> str:
    """The value is never shown, since it may be a password."""
    if name not in known:
        alike = difflib.get_close_matches(name[:100], known, 1, _ALIKE)
        return f"names {name}, which is no setting. Write {alike[0]}, or remove it" if alike else ""
    if value is None:
        return f"cannot be read. Write it as {name}=value, and close every quote above it"
    if "\ufffd" in value:
        return f"gives {name} a value that is not UTF-8. Save the file as UTF-8"
    if value.startswith(_CURLY_QUOTES):
        return f'has curly quotes around the value of {name}. Use " or none'
    return ""


def _bytes_of(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise SetupError(f"{path.absolute()} is over 1 MB, so it is hardly a file of settings.")
    return data


def _unicode_form(data: bytes) -> str:
    """Notepad's "Unicode" and PowerShell's `>` write UTF-16, whose ASCII has zero halves."""
    unmarked = {0: "utf-16-be", 1: "utf-16-le"}.get(data.find(0, 0, 2), "utf-8-sig")
    return next((form for mark, form in _MARKED.items() if data.startswith(mark)), unmarked)
