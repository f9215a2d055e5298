"""The data folder's own format. It rises with that of any store in it."""

from pathlib import Path

from buddy_shared.errors import SetupError

FORMAT = 1
FILE = "format"


def check_format(data: Path) -> None:
    """Each store refuses newer data too, but by then the others would have been written to."""
    try:
        found = (data / FILE).read_text(errors="replace").strip()
    except OSError:
        return
    if found.isdecimal() and int(found) > FORMAT:
        raise SetupError(
            f"The data in {data} is in format {found}, from a newer Buddy; this one reads formats "
            f"up to {FORMAT}. Upgrade Buddy. Nothing was changed."
        )


def record_format(data: Path) -> None:
    """Only if it has changed, since a write that fails would leave the file empty."""
    file, text = data / FILE, f"{FORMAT}\n".encode()
    if not file.exists() or file.read_bytes() != text:
        file.write_bytes(text)
